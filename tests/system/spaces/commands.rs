//! `staffel space`.

use serde_json::json;

use super::{Field, call};

#[test]
fn each_operation_has_its_command() {
    let Field { worker, fleet, .. } = &Field::new();
    let space = |arguments: &[&str]| worker.staffel(&[&["space", arguments[0], "s"], &arguments[1..]].concat());
    assert_eq!(space(&["create"]).succeed(), "s exists already.\n");
    assert_eq!(
        space(&["write", r#"["job", 7]"#, r#"["job", 8]"#, r#"["paid", 8]"#, r#"["job", 9]"#]).succeed(),
        "Wrote 4.\n"
    );
    assert_eq!(
        fleet.column::<String>("SELECT tuple ->> 1 FROM staffel.tuples WHERE space = 's' ORDER BY position"),
        ["7", "8", "8", "9"]
    );
    let any = r#"["job", null]"#;
    assert_eq!(space(&["read", any]).succeed(), "[\"job\",7]\n");
    assert_eq!(
        space(&["sync", r#"["job", {"var": "n"}]"#, r#"["paid", {"var": "n"}]"#]).json(),
        json!([["job", 8], ["paid", 8]])
    );
    assert_eq!(space(&["update", any, "[null, 10]"]).json(), json!(["job", 7]));
    assert_eq!(space(&["readAll", any]).json(), json!([["job", 9], ["job", 10]]));

    let lease = space(&["take", any, "--lease-for", "1m"]).json()["lease"]["id"].as_str().unwrap().to_owned();
    space(&["extend", &lease, "1h"]).succeed();
    space(&["blacklist", r#"["job", 10]"#]).succeed();
    assert_eq!(
        worker.staffel(&["space", "list"]).json(),
        json!([{ "name": "s", "tuples": 2, "leased": 1, "blacklist": [["job", 10]] }])
    );
    assert!(space(&["take", any, "--timeout", "0.2"]).fail().contains("no match in time"));
    assert_eq!(space(&["finish", &lease]).succeed(), "Finished 1.\n");
    assert!(space(&["release", &lease]).fail().contains("is over"));
    assert_eq!(space(&["unblacklist"]).succeed(), "Removed 1.\n");

    let steps = r#"[{"op": "take", "template": ["job", 10]}, {"op": "write", "tuples": [["a"], ["b"], ["c"]]}]"#;
    assert_eq!(space(&["transaction", steps]).json()[1]["count"], 3);
    assert_eq!(space(&["destroy", r#"["a"]"#]).json(), json!({ "count": 1 }));
    assert_eq!(space(&["take-all", r#"["b"]"#]).succeed(), "[\"b\"]\n");
    assert!(space(&["take", "job"]).fail().contains("the template is not JSON"));
    assert_eq!(space(&["remove"]).succeed(), "Removed s with 1 tuples.\n");
    assert!(space(&["take", any]).fail().contains("there is no space s"));
    assert_eq!(fleet.count("staffel.tuples"), 0);
}

#[test]
fn take_waits_longer_than_a_worker_does() {
    let field = Field::new();
    let hasty = field.fleet.worker_with(&["--reply-timeout", "1s"], &[]);
    field.program.write(json!([["job", 7]]));
    field.program.operate("take", json!({ "template": ["job", 7], "lease_for": "3s" }));
    assert_eq!(hasty.staffel(&["space", "take", "s", r#"["job", null]"#]).json(), json!(["job", 7]));
}

#[test]
fn a_space_that_a_process_uses_is_not_removed() {
    let field = Field::with_caller(&call("tell"), "");
    assert!(field.worker.staffel(&["space", "remove", "field"]).fail().contains("caller uses the space field"));
    assert!(field.worker.staffel(&["space", "create", "a/b"]).fail().contains("cannot name a space"));
}

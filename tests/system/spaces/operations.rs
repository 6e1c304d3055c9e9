//! Each operation, on Postgres and on the twin in memory.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::{Field, Program, assert_refused, outcome};
use crate::support::{Request, Worker, eventually, staffel};

fn on_both_stores(check: impl Fn(&Program)) {
    check(&Field::new().program);
    let twin = Worker::try_in_memory_with("examples/loan-approval", &["--token", "twin"]).unwrap();
    staffel(&["space", "create", "s", "--token", "twin", "--url", &twin.url("")]).succeed();
    check(&Program::at(&twin, "twin"));
}

fn order(id: i64, total: i64) -> Value {
    json!(["order", id, { "xml": format!(r#"<order xmlns="urn:o"><total>{total}</total><line>a</line><line>b</line></order>"#) }])
}

#[test]
fn the_oldest_match_is_read_or_taken_and_types_count() {
    on_both_stores(|program| {
        program.write(json!([["job", 7], ["job", "7"], ["job", 7, 1], ["job", true], ["job", 8], ["job", 7]]));
        program.write(json!([["job", { "json": { "a": [null, "é"] } }]]));
        assert_eq!(program.matching("read", json!(["job", null])), json!([["job", 7]]));
        assert_eq!(program.matching("take", json!([null, { "type": "string" }])), json!([["job", "7"]]));
        assert_eq!(program.matching("take", json!(["job", "7"])), Value::Null);
        assert_eq!(program.matching("readAll", json!(["job", 7.0])), json!([["job", 7], ["job", 7]]));
        assert_eq!(program.matching("take", json!([null, null, null])), json!([["job", 7, 1]]));
        assert_eq!(
            program.matching("takeAll", json!(["job", { "type": "number" }])),
            json!([["job", 7], ["job", 8], ["job", 7]])
        );
        assert_eq!(
            program.matching("takeAll", json!([null, null])),
            json!([["job", true], ["job", { "json": { "a": [null, "é"] } }]])
        );
        assert_eq!(program.matching("readAll", json!([null, null])), Value::Null);
    });
}

#[test]
fn conditions_and_projections_look_into_xml() {
    on_both_stores(|program| {
        program.write(json!([["order", 0, "no XML"], order(1, 20), order(2, 70), order(3, 90)]));
        let large = |select: &str| json!(["order", null, { "where": "o:total > 50", "select": select, "namespaces": { "o": "urn:o" } }]);
        assert_eq!(program.matching("readAll", large("number(o:total)")), json!([["order", 2, 70], ["order", 3, 90]]));
        assert_eq!(program.matching("read", large("o:line/text()"))[0][2], json!({ "json": ["a", "b"] }));
        assert_eq!(
            program.matching("take", large("o:total"))[0][2],
            json!({ "xml": r#"<total xmlns="urn:o">70</total>"# })
        );
        assert_eq!(program.matching("take", large("xs:date(o:total)")), Value::Null);
        assert_eq!(
            program.matching("readAll", json!(["order", null, { "type": "xml" }])),
            json!([order(1, 20), order(3, 90)])
        );
    });
}

#[test]
fn update_replaces_one_tuple_and_destroy_removes_all() {
    on_both_stores(|program| {
        program.write(json!([order(1, 20), order(2, 30), ["other"]]));
        let change = json!({ "template": ["order", null, null], "tuple": [null, 9, { "at": "*:total", "set": 21 }] });
        assert_eq!(program.operate("update", change)["tuples"], json!([order(1, 20)]));
        let ambiguous =
            json!({ "template": ["order", 2, null], "tuple": [null, null, { "at": "*:line", "set": "c" }] });
        assert_refused(program.post("s/update", ambiguous), 400, "exactly one node");
        assert_eq!(program.matching("readAll", json!(["order", null, null])), json!([order(2, 30), order(9, 21)]));
        for count in [2, 0] {
            assert_eq!(
                program.operate("destroy", json!({ "template": ["order", null, null] })),
                json!({ "tuples": [], "count": count })
            );
        }
        assert_eq!(program.matching("read", json!([null])), json!([["other"]]));
    });
}

#[test]
fn sync_takes_a_tuple_for_each_template_or_none() {
    on_both_stores(|program| {
        let unpaid = (100..400).map(|id| json!(["order", id, "x"]));
        program.write(unpaid.chain([json!(["order", 2, "y"]), json!(["paid", 1]), json!(["paid", 2])]).collect());
        let paid = json!({ "templates": [["order", { "var": "id" }, null], ["paid", { "var": "id" }]] });
        assert_eq!(program.operate("sync", paid.clone())["tuples"], json!([["order", 2, "y"], ["paid", 2]]));
        assert_eq!(program.operate("sync", paid), Value::Null);
        assert_eq!(program.operate("sync", json!({ "templates": [["paid", null], ["paid", null]] })), Value::Null);
        assert_eq!(program.matching("readAll", json!(["paid", null])), json!([["paid", 1]]));

        program.write(json!([order(5, 1)]));
        let by_total = json!({ "templates": [["paid", { "var": "n" }], ["order", 5, { "select": "number(*:total)", "var": "n" }]] });
        assert_eq!(program.operate("sync", by_total)["tuples"], json!([["paid", 1], ["order", 5, 1]]));
    });
}

#[test]
fn a_transaction_takes_effect_whole_or_not_at_all() {
    on_both_stores(|program| {
        assert_eq!(program.authorised(Request::put(&format!("{}/t", program.url), &Value::Null)).send().status, 201);
        program.write(json!([["job", 1]]));
        let moving = |then: Value| {
            let steps = [
                json!({ "op": "take", "template": ["job", 1] }),
                json!({ "op": "write", "space": "t", "tuple": ["done", 1] }),
            ];
            json!({ "operations": [steps[0], steps[1], { "op": "blacklist", "template": ["job", null] }, then], "timeout": "0s" })
        };
        assert_eq!(program.post("s/transaction", moving(json!({ "op": "read", "template": ["absent"] }))).status, 204);
        let nowhere = json!({ "op": "write", "space": "u", "tuple": [1] });
        assert_refused(program.post("s/transaction", moving(nowhere)), 404, "there is no space u");
        assert_eq!(program.matching("read", json!(["job", null])), json!([["job", 1]]));

        let outcomes = outcome(
            program.post("s/transaction", moving(json!({ "op": "readAll", "space": "t", "template": [null, null] }))),
        );
        assert_eq!([&outcomes[0]["tuples"], &outcomes[3]["tuples"]], [&json!([["job", 1]]), &json!([["done", 1]])]);
    });
}

#[test]
fn a_leased_tuple_returns_to_its_place_unless_it_is_finished() {
    on_both_stores(|program| {
        program.write(json!([["job", 1], ["job", 2]]));
        let take = |time: &str| outcome(program.post("s/take", json!({ "template": ["job", 1], "lease_for": time })));
        let held = |taken: &Value| json!({ "lease": taken["lease"]["id"] });
        let (first, second) = (take("100ms"), take("1h"));
        assert_eq!([&first["attempt"], &second["attempt"]], [1, 2]);
        assert_refused(program.post("s/finish", held(&first)), 409, "is over");
        assert_eq!(program.matching("readAll", json!(["job", null])), json!([["job", 2]]));

        let longer = program.operate("extend", json!({ "lease": second["lease"]["id"], "lease_for": "2h" }));
        assert!(longer["lease"]["until"].as_str() > second["lease"]["until"].as_str());
        assert_eq!(program.operate("release", held(&second))["count"], 1);
        assert_eq!(program.matching("readAll", json!(["job", null])), json!([["job", 1], ["job", 2]]));

        let third = take("1h");
        assert_eq!(program.operate("finish", held(&third))["count"], 1);
        assert_refused(program.post("s/finish", held(&third)), 409, "is over");
        assert_eq!(program.matching("readAll", json!(["job", null])), json!([["job", 2]]));
    });
}

#[test]
fn a_blacklist_hides_tuples_until_its_entry_is_removed() {
    on_both_stores(|program| {
        program.write(json!([["job", 13], ["job", 14], ["job", 15]]));
        for id in [13, 15] {
            assert_eq!(program.operate("blacklist", json!({ "template": ["job", id] }))["count"], 1);
        }
        assert_eq!(program.matching("takeAll", json!(["job", null])), json!([["job", 14]]));
        assert_eq!(program.operate("destroy", json!({ "template": ["job", 15] }))["count"], 1);
        thread::scope(|threads| {
            let waiter = threads.spawn(|| outcome(program.post("s/take", json!({ "template": ["job", null] }))));
            assert_eq!(program.operate("unblacklist", json!({ "template": ["job", 13] }))["count"], 1);
            assert_eq!(waiter.join().unwrap()["tuples"], json!([["job", 13]]));
        });
        assert_eq!(program.operate("unblacklist", json!({}))["count"], 1);
    });
}

#[test]
fn many_matches_come_in_pages() {
    on_both_stores(|program| {
        program.write((0..900).map(|number| json!(["n", number])).collect());
        let (mut body, mut seen) = (json!({ "template": ["n", null], "limit": 300 }), Vec::new());
        loop {
            let page = program.operate("readAll", body.clone());
            seen.extend(page["tuples"].as_array().unwrap().iter().map(|tuple| tuple[1].as_i64().unwrap()));
            let Some(next) = page.get("next") else { break };
            body["after"] = next.clone();
        }
        assert_eq!(seen, Vec::from_iter(0..900));
    });
}

#[test]
fn a_request_with_a_key_takes_effect_once() {
    on_both_stores(|program| {
        let keyed = |path, key, body: Value| program.request(path, &body).header("Idempotency-Key", key).send();
        for _ in 0..2 {
            outcome(keyed("s/write", "w", json!({ "tuples": [["job", 1], ["job", 2]] })));
            assert_eq!(
                outcome(keyed("s/take", "t", json!({ "template": ["job", null] })))["tuples"],
                json!([["job", 1]])
            );
        }
        assert_refused(keyed("s/write", "w", json!({ "tuple": ["job", 3] })), 422, "another request");
        assert_eq!(program.matching("readAll", json!(["job", null])), json!([["job", 2]]));
    });
}

#[test]
fn a_malformed_request_is_refused_with_its_cause_and_changes_nothing() {
    let Field { program, worker: _worker, .. } = &Field::new();
    program.write(json!([["job", 1]]));
    let deep = (0..101).fold(json!(1), |inner, _| json!([inner]));
    for (operation, body, cause) in [
        ("take", json!({ "template": "job" }), "a template is an array"),
        ("take", json!({ "template": [] }), "1 to 64 fields, not 0"),
        ("take", json!({ "template": ["job", { "type": "int" }] }), r#"field 2 of the template: "int" is no type"#),
        ("take", json!({ "template": ["job", { "were": "1" }] }), "unknown field `were`"),
        ("take", json!({ "template": ["job", { "where": "a >" }] }), "`a >` is not XPath"),
        ("take", json!({ "template": ["job", { "where": "$a" }] }), "no variable"),
        ("take", json!({ "template": ["job", null], "timeout": "soon" }), "`timeout` must be a duration"),
        ("take", json!({ "template": ["job", null], "lease_for": "0s" }), "more than 0"),
        ("take", json!({ "template": ["job", null], "limit": 1 }), "no use for"),
        ("take", json!({}), "`template` is missing"),
        ("update", json!({ "template": ["job", null], "tuple": ["job"] }), "equally many fields"),
        ("write", json!({ "tuples": [["job", 2], ["job", null]] }), "field 2 of the tuple: expected a string"),
        ("write", json!({ "tuple": [{ "json": ["\0"] }] }), "NUL"),
        ("unblacklist", json!({ "template": "junk" }), "a template is an array"),
        ("write", json!({ "tuple": [{ "xml": "<a>" }] }), "the XML is malformed"),
        ("write", json!({ "tuple": [{ "json": deep }] }), "more than 100 deep"),
        ("write", json!({ "tuples": vec![[1]; 10_001] }), "1 to 10000 tuples"),
        (
            "transaction",
            json!({ "operations": [{ "op": "take", "template": ["job", 1] }, {}] }),
            "operation 2: `op` is missing",
        ),
    ] {
        assert_refused(program.post(&format!("s/{operation}"), body), 400, cause);
    }
    assert_refused(program.post("s/grab", json!({})), 404, "there is no operation grab");
    assert_eq!(program.matching("readAll", json!([null, null])), json!([["job", 1]]));
}

#[test]
fn a_search_that_would_take_too_long_is_refused() {
    let Field { program, worker: _worker, .. } = &Field::new();
    program.write((0..1000).map(|number| order(number, 1)).collect());
    let slow = "count(for $a in 1 to 1000, $b in 1 to 300 return ())";
    for matcher in [json!({ "select": slow }), json!({ "where": slow })] {
        assert_refused(program.post("s/readAll", json!({ "template": ["order", null, matcher] })), 400, "narrow it");
    }
}

#[test]
fn sync_does_not_try_every_order_of_tuples_that_are_too_few() {
    let Field { program, worker: _worker, .. } = &Field::new();
    program.write((0..1000).map(|number| json!(["n", number])).chain((0..29).map(|it| json!(["fork", it]))).collect());
    assert_eq!(program.operate("sync", json!({ "templates": [["n", null], ["n", null], ["absent"]] })), Value::Null);
    let barrier = json!({ "templates": vec![json!(["fork", null]); 30] });
    assert_eq!(program.operate("sync", barrier.clone()), Value::Null);
    program.write(json!([["fork", 29]]));
    assert_eq!(program.operate("sync", barrier)["count"], 30);
}

#[test]
fn a_waiting_condition_gets_a_new_match_and_one_that_returns() {
    let field = Field::new();
    let (program, large) = (&field.program, json!({ "template": ["order", null, { "where": "*:total > 50" }] }));
    program.write(json!([order(1, 70)]));
    let lease =
        program.operate("take", json!({ "template": ["order", 1, null], "lease_for": "1h" }))["lease"]["id"].clone();
    for (operation, body, expected) in [
        ("write", json!({ "tuple": order(2, 80) }), order(2, 80)),
        ("release", json!({ "lease": lease }), order(1, 70)),
    ] {
        thread::scope(|threads| {
            let waiter = threads.spawn(|| outcome(program.post("s/take", large.clone())));
            eventually("it waits", || field.worker.get("/metrics").send().body.contains("\nstaffel_tuple_waiters 1\n"));
            (10..15).for_each(|id| program.write(json!([order(id, 1)])));
            program.operate(operation, body);
            assert_eq!(waiter.join().unwrap()["tuples"], json!([expected]));
        });
    }
}

#[test]
fn waiters_are_woken_by_another_worker_and_hold_no_connection() {
    let field = Field::new();
    let other = field.fleet.worker();
    let elsewhere = Program::at(&other, &field.program.token);
    thread::scope(|threads| {
        let take = || outcome(elsewhere.post("s/take", json!({ "template": ["job", null] })));
        let waiters: Vec<_> = (0..40).map(|_| threads.spawn(take)).collect();
        eventually("they wait", || other.get("/metrics").send().body.contains("\nstaffel_tuple_waiters 40\n"));
        assert!(field.fleet.count("pg_stat_activity WHERE datname = current_database()") <= 2 * 7 + 1);
        field.program.write((0..40).map(|number| json!(["job", number])).collect());
        let mut taken: Vec<_> = waiters.into_iter().map(|it| it.join().unwrap()["tuples"][0][1].as_i64()).collect();
        taken.sort();
        assert_eq!(taken, Vec::from_iter((0..40).map(Some)));
    });

    // A waiter looks again by itself only after this one's timeout. On a busy machine the write may miss that too.
    let mut rounds = 0..;
    eventually("a notice has woken a waiter", || {
        let tuple = json!(["round", rounds.next()]);
        thread::scope(|threads| {
            let waiter = threads.spawn(|| elsewhere.post("s/take", json!({ "template": tuple, "timeout": "4s" })));
            let is_waiting = || other.get("/metrics").send().body.contains("\nstaffel_tuple_waiters 1\n");
            eventually("it waits, or has given up", || is_waiting() || waiter.is_finished());
            thread::sleep(Duration::from_millis(200));
            field.program.write(json!([tuple]));
            waiter.join().unwrap().status == 200
        })
    });
}

#[test]
fn a_waiter_who_has_hung_up_takes_nothing() {
    let field = Field::new();
    let waiting =
        |count| field.worker.get("/metrics").send().body.contains(&format!("\nstaffel_tuple_waiters {count}\n"));
    let take = field.program.request("s/take", &json!({ "template": ["job"] }));
    assert!(take.timeout(Duration::from_millis(500)).try_send().is_err());
    eventually("the worker has noticed", || waiting(0));
    field.program.write(json!([["job"]]));
    assert_eq!(field.program.matching("take", json!(["job"])), json!([["job"]]));
}

//! Spaces that were written by an earlier release must open, and the instances that wait in them finish.
//!
//! A release that changes a format adds a dump, by running this with `STAFFEL_TEST_NEW_DUMP=NAME`.

use std::path::Path;
use std::{env, fs};

use serde_json::{Value, json};

use super::{Field, Program, isolation};
use crate::stored::dump_of;
use crate::support::Fleet;

/// One instance is done and waits for another, whose request lies in the space. One tuple is hidden, and one leased.
fn dump() -> String {
    let mut field = isolation::bank();
    let leader = field.start("xa");
    field.carry_out(&leader, "ask", "x");
    let held = field.pause();
    let follower = field.start("xb");
    for key in ["x", "b"] {
        field.carry_out(&follower, "ask", key);
        field.go_on(field.pause());
    }
    field.go_on(held);
    field.await_rows("staffel.tokens WHERE waiting_for = 'instance'", 1);
    field.await_rows("staffel.tuples WHERE tuple ->> 3 = 'ask'", 1);
    field.program.write(json!([["job", 1, { "xml": "<a/>" }], ["job", 2, { "json": [true] }]]));
    field.program.operate("blacklist", json!({ "template": ["job", 2, null] }));
    field.program.operate("take", json!({ "template": ["job", 1, null], "lease_for": "2s" }));
    field.worker.kill();
    dump_of(&field.fleet)
}

#[test]
fn every_kept_dump_of_spaces_opens() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/system/spaces/dumps");
    if let Ok(name) = env::var("STAFFEL_TEST_NEW_DUMP") {
        fs::write(folder.join(format!("{name}.sql")), dump()).unwrap();
    }
    assert!(fs::read_dir(folder).unwrap().map(|entry| finish(&entry.unwrap().path())).count() > 0);
}

fn finish(dump: &Path) {
    let fleet = Fleet::new();
    fleet.execute(&fs::read_to_string(dump).unwrap());
    let worker = fleet.worker();
    let field = Field { program: Program::at(&worker, &fleet.token()), worker, fleet };
    field.carry_out("", "ask", "a");
    field.go_on(field.pause());
    field.await_rows("staffel.instances WHERE status = 'completed'", 2);

    let returned = field.program.post("s/take", json!({ "template": ["job", null, null] })).json();
    assert_eq!(returned["tuples"], json!([["job", 1, { "xml": "<a/>" }]]));
    assert_eq!(field.program.matching("take", json!(["job", 2, null])), Value::Null);
    field.program.operate("unblacklist", json!({}));
    assert_eq!(field.program.matching("take", json!(["job", 2, null])), json!([["job", 2, { "json": [true] }]]));
    field.assert_nothing_is_left();
}

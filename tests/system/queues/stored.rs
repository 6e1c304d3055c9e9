//! Queues that were written by an earlier release must open, and the messages that wait in them go on.
//!
//! A release that changes a format adds a dump, by running this with `STAFFEL_TEST_NEW_DUMP=NAME`.

use std::path::Path;
use std::{env, fs};

use super::*;
use crate::stored::dump_of;
use crate::support::{Answer, Partner};

/// One message is in a slice, one delayed, one parked by a rule, and one parked on its way out.
fn dump() -> String {
    let rules = "create queue due; create queue partner kind outgoing interface http url 'http://partner.invalid/' response due;
        create slicing all on in key 1;
        create rule start for in
          if (/first) then (enqueue message <delayed/> into due after '1h', enqueue message . into partner) else ();
        create rule picky for in if (/bad) then enqueue message exactly-one(qs:slice(1, 'all')[second]) into due else ();
        create rule look for due enqueue message <seen n='{count(qs:slice(1, 'all'))}'>{qs:request(), .}</seen> into out;";
    let fleet = Fleet::new();
    let mut office = Office { worker: fleet.worker_with(&["--resolve", "partner.invalid="], &[]), fleet };
    office.worker.deploy(&bundle(rules).with("staffel.toml", "[invoke]\nretry_for = '0s'"));
    ["<first/>", "<bad/>"].into_iter().for_each(|text| office.send(text));
    office.parked(2);
    office.worker.kill();
    dump_of(&office.fleet)
}

#[test]
fn every_kept_dump_of_queues_opens() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/system/queues/dumps");
    if let Ok(name) = env::var("STAFFEL_TEST_NEW_DUMP") {
        fs::write(folder.join(format!("{name}.sql")), dump()).unwrap();
    }
    assert!(fs::read_dir(folder).unwrap().map(|entry| finish(&entry.unwrap().path())).count() > 0);
}

fn finish(dump: &Path) {
    let fleet = Fleet::new();
    fleet.execute(&fs::read_to_string(dump).unwrap());
    fleet.execute("UPDATE staffel_private.outbox SET not_before = now(), due_at = now() WHERE due_at IS NOT NULL");
    let (office, partner) = (Office { worker: fleet.worker(), fleet }, Partner::start(async |_| Answer::empty(200)));
    let seen = [
        r#"<seen n="1"><delayed/></seen>"#,
        r#"<seen n="1"><first/><response/></seen>"#,
        r#"<seen n="3"><second/></seen>"#,
    ];
    office.fleet.expect_history("out", &seen[..1]);
    office.worker.staffel(&["partners", "set", "partner", "--address", &partner.url()]).succeed();
    office.worker.staffel(&["poison", "replay", "--activity", "partner"]).succeed();
    office.fleet.expect_history("out", &seen[..2]);
    office.send("<second/>");
    office.poison(&["replay"]);
    office.fleet.expect_history("out", &seen);
    office.fleet.await_empty_outbox();
}

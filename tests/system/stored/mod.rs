//! Databases that were written by an earlier release must open, and their instances finish.
//!
//! Each folder here holds the dumps of two domains. A release that changes a format adds a folder, by running this
//! with `STAFFEL_TEST_NEW_DUMP=NAME`, and leaves the older ones as they are.

mod making;

use std::path::{Path, PathBuf};
use std::{env, fs};

use postgres::{Client, NoTls};

use crate::shop::*;
use crate::support::{Fleet, Partner, Relay, Site};
pub use making::dump_of;
use making::{ASKED, CASES, DOMAINS, SPLIT_CASES};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/system/stored")
}

#[test]
fn the_instances_of_every_kept_dump_finish() {
    if let Ok(name) = env::var("STAFFEL_TEST_NEW_DUMP") {
        making::write_dumps(&folder().join(name));
    }
    let entries = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    assert!(entries.filter(|path| path.is_dir()).map(|dumps| finish(&dumps)).count() > 0);
}

fn restore(dumps: &Path, name: &str) -> Site {
    let fleet = Fleet::new();
    let mut client = Client::connect(fleet.database_url(), NoTls).unwrap();
    client.batch_execute(&fs::read_to_string(dumps.join(format!("{name}.sql"))).unwrap()).unwrap();
    // So it is certain that the stored nets run, and not what today's compiler would make of the sources.
    client.batch_execute("UPDATE staffel_private.deployment SET sources = ''").unwrap();
    let (inbound, outbound) = (Relay::start(fleet.amqp_url(), 5672), Relay::start(fleet.amqp_url(), 5672));
    let worker = fleet.worker_with(&[], &[("STAFFEL_DOMAIN", name), ("STAFFEL_AMQP_URL", &outbound.url)]);
    Site { name: name.into(), worker, fleet, inbound, outbound }
}

fn finish(dumps: &Path) {
    let supplier = Partner::start(async |call| supply(&call));
    let [bank, risk] = DOMAINS.map(|name| restore(dumps, name));
    for (site, other) in [(&bank, &risk), (&risk, &bank)] {
        site.add(other);
        let address = supplier.url();
        site.worker.staffel(&["partners", "set", "supplier", "courier", "--address", &address]).succeed();
        site.worker.staffel(&["partners", "resume", "supplier", "courier"]).succeed();
    }
    let run = |line: &str| bank.worker.staffel(&line.split(' ').collect::<Vec<_>>()).succeed();
    run("processes resume Depot");
    run("instances resume --status suspended");
    // One was parked already, and one is in doubt now that its worker is gone.
    bank.fleet.await_count("staffel.poisoned", 2);
    run("poison replay --all");

    for (id, case) in (0..).zip(CASES.iter().chain(&SPLIT_CASES)) {
        if case.wants_add {
            bank.worker.tell("add", id, "&");
        }
        assert_eq!(bank.worker.ask("close", id, ""), case.result, "{}", dumps.display());
    }
    let repeated = bank.worker.json("Shop", "ask", &item(ASKED, "asked")).header("Idempotency-Key", "first").send();
    assert_eq!(repeated.json()["text"], "asked+");
    for site in [&bank, &risk] {
        site.fleet.await_count("staffel.instances WHERE status <> 'completed'", 0);
        site.fleet.assert_nothing_is_left();
        assert_eq!(site.fleet.count("staffel.unmatched"), 0);
    }
    assert_eq!(bank.fleet.count("staffel.history WHERE activity = 'open' AND event = 'completed'"), 17);
    assert_eq!(bank.fleet.count("staffel.variables WHERE json IS NULL"), 0);
}

#[test]
fn a_worker_refuses_a_schema_that_is_newer_than_it_knows() {
    let fleet = Fleet::new();
    drop(fleet.worker());
    let newer = "INSERT INTO staffel_private.refinery_schema_history
                 SELECT 999, 'future', applied_on, checksum FROM staffel_private.refinery_schema_history LIMIT 1";
    fleet.query(newer, &[]);
    let mut worker = fleet.starting_worker(&[], &[]);
    assert_eq!(worker.wait().code(), Some(1));
    assert!(worker.log().contains("V999__future, which this Staffel does not know: upgrade it"), "{}", worker.log());
}

//! Work that kills every worker that takes it.

use std::sync::RwLock;
use std::thread;
use std::time::Duration;

use crate::shop::*;
use crate::support::{Fleet, Worker, eventually};

const FEW: usize = 8;

/// Whichever worker is about to commit the text `deadly!` gets stuck there.
fn poison(fleet: &Fleet) {
    let hang = "CREATE FUNCTION hang() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(600); END'";
    let trigger = "CREATE TRIGGER deadly BEFORE INSERT OR UPDATE ON staffel_private.instance
                   FOR EACH ROW WHEN (new.small_values LIKE '%deadly!%') EXECUTE FUNCTION hang()";
    [hang, trigger].into_iter().for_each(|statement| _ = fleet.query(statement, &[]));
}

/// Kills and replaces each worker that is stuck, until something is parked. Returns how many.
fn execute(fleet: &Fleet, worker: &RwLock<Worker>) -> usize {
    const STUCK: &str = "pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
    let mut deaths = 0;
    eventually("something is parked", || {
        if fleet.count(STUCK) > 0 {
            let mut worker = worker.write().unwrap();
            worker.kill();
            fleet.query(&format!("SELECT pg_terminate_backend(pid, 10000) FROM {STUCK}"), &[]);
            thread::sleep(Duration::from_millis(500));
            (*worker, deaths) = (fleet.worker(), deaths + 1);
        }
        fleet.count("staffel.poisoned") > 0
    });
    deaths
}

fn cure(fleet: &Fleet, worker: &Worker) {
    let error = &fleet.column::<String>("SELECT error FROM staffel.poisoned")[0];
    assert!(error.contains("workers died while they were taking this step"), "{error}");
    fleet.query("DROP FUNCTION hang CASCADE", &[]);
    assert_eq!(worker.staffel(&["poison", "replay", "--all"]).json()["replayed"], 1);
}

#[test]
fn a_timer_that_kills_its_workers_is_parked_and_the_others_of_its_batch_are_not() {
    let fleet = Fleet::new();
    let mut first = fleet.worker();
    first.deploy(&shop(&[OPEN, "<wait><for>'PT1H'</for></wait>", &set_text("concat($item.body/s:text, '!')")]));
    (0..21).for_each(|id| _ = first.tell("open", id, if id == 10 { "deadly" } else { "harmless" }));
    poison(&fleet);
    first.signal("TERM");
    first.wait();
    fleet.query("UPDATE staffel_private.outbox SET not_before = now(), due_at = now()", &[]);

    let worker = RwLock::new(fleet.worker());
    let deaths = execute(&fleet, &worker);
    assert!((2..=FEW).contains(&deaths), "{deaths} died");
    fleet.await_count("staffel.instances WHERE status = 'completed'", 20);
    cure(&fleet, &worker.read().unwrap());
    fleet.await_completion(21);
}

#[test]
fn a_message_that_kills_its_workers_is_accepted_and_parked_in_the_end() {
    let fleet = Fleet::new();
    let worker = RwLock::new(fleet.worker());
    worker.read().unwrap().deploy(&shop(&[OPEN]));
    poison(&fleet);
    let insist = |id, text, key: Option<&str>| {
        eventually("the message is accepted", || {
            let request = worker.read().unwrap().json("Shop", "open", &item(id, text));
            let request = key.into_iter().fold(request, |request, key| request.header("Idempotency-Key", key));
            request.try_send().is_ok_and(|response| response.status == 202)
        })
    };
    let deaths = thread::scope(|scope| {
        scope.spawn(|| insist(99, "deadly!", None));
        scope.spawn(|| in_parallel(20, 10, |id| insist(id, "harmless", Some(&id.to_string()))));
        execute(&fleet, &worker)
    });
    assert!((2..=FEW).contains(&deaths), "{deaths} died");
    assert_eq!((fleet.count("staffel.instances"), fleet.count("staffel.unmatched")), (20, 1));
    cure(&fleet, &worker.read().unwrap());
    fleet.await_completion(21);
}

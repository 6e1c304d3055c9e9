//! Losing the database or the broker, and getting it back.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use crate::shop::*;
use crate::support::{Fleet, Partner, Relay, Worker, eventually};

fn readiness(worker: &Worker) -> (u16, String) {
    let response = worker.get("/readyz").send();
    (response.status, response.body)
}

#[test]
fn answers_are_kept_through_a_database_outage_and_no_claim_lapses() {
    let fleet = Fleet::new();
    let mut database = Relay::start(fleet.database_url(), 5432);
    let workers = [(); 2].map(|()| fleet.worker_with(&[], &[("STAFFEL_DATABASE_URL", &database.url)]));
    let (supplier, gate) = gated_supplier();
    workers[0].deploy(&supplied(&[OPEN, ORDER], &supplier.url(), "timeout = \"5m\""));
    (0..20).for_each(|id| _ = workers[0].tell("open", id, "x"));
    eventually("the calls are under way", || supplier.calls().len() == 20);

    database.cut();
    gate.send_replace(true);
    eventually("the workers notice", || workers.iter().all(|worker| readiness(worker).0 == 503));
    // This takes longer than a lease lasts.
    let refused = workers[0].json("Shop", "open", &item(99, "x")).send();
    assert!(
        refused.status == 503 && refused.header("retry-after").is_some() && refused.body.contains("database"),
        "{refused:?}"
    );
    assert_eq!(workers[0].get("/healthz").send().status, 200);

    database.mend();
    fleet.await_completion(20);
    assert_eq!((supplier.calls().len(), fleet.count("staffel.history WHERE event = 'failed'")), (20, 0));
    eventually("the workers are ready", || workers.iter().all(|worker| readiness(worker).0 == 200));
}

#[test]
fn connections_cut_at_any_moment_lose_and_double_nothing() {
    let fleet = Fleet::new();
    let mut database = Relay::start(fleet.database_url(), 5432);
    let worker = fleet.worker_with(&[], &[("STAFFEL_DATABASE_URL", &database.url)]);
    let supplier = Partner::start(async |call| supply(&call));
    worker.deploy(&supplied(&[OPEN, ORDER, ADD, CLOSE], &supplier.url(), "idempotent = true"));
    let done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            for round in (0..200).take_while(|_| !done.load(Ordering::Relaxed)) {
                thread::sleep(Duration::from_millis(250 + round * 7 % 100));
                database.cut();
                database.mend();
            }
        });
        in_parallel(200, 16, |id| {
            worker.tell("open", id, "a");
            worker.tell("add", id, "b");
            assert_eq!(worker.ask("close", id, ""), "a+b");
        });
        done.store(true, Ordering::Relaxed);
    });
    fleet.await_completion(200);
    assert_eq!(fleet.count("staffel.unmatched"), 0);
}

#[test]
fn without_the_broker_messages_are_accepted_and_calls_wait() {
    let fleet = Fleet::new();
    let mut broker = Relay::start(fleet.amqp_url(), 5672);
    let worker = fleet.worker_with(&[], &[("STAFFEL_AMQP_URL", &broker.url)]);
    let supplier = Partner::start(async |call| supply(&call));
    worker.deploy(&supplied(&[OPEN, ORDER], &supplier.url(), ""));
    worker.tell("open", 0, "x");
    fleet.await_completion(1);

    broker.cut();
    eventually("the worker notices", || readiness(&worker).1.contains("broker"));
    (1..20).for_each(|id| _ = worker.tell("open", id, "x"));
    fleet.await_count("staffel_private.outbox WHERE due_at > not_before + interval '4 s'", 19);
    assert_eq!(supplier.calls().len(), 1, "a call must come from the broker");

    broker.mend();
    fleet.await_completion(20);
    assert_eq!(supplier.calls().len(), 20);
    eventually("the worker is ready", || readiness(&worker).0 == 200);
}

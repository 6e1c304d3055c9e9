//! What the fleet makes of a worker that has died, or has only stood still.

use std::thread;
use std::time::Duration;

use staffel_limits::STEP_TIME_MAX;

use crate::shop::*;
use crate::support::{Answer, Fleet, Partner, eventually};

const SESSIONS: &str = "pg_stat_activity WHERE datname = current_database()";

#[test]
fn a_frozen_worker_loses_even_a_transaction_that_no_timeout_would_end() {
    let fleet = Fleet::new();
    let (frozen, _survivor) = (fleet.worker(), fleet.worker());
    frozen.deploy(&shop(&[OPEN]));
    fleet.execute(
        "CREATE FUNCTION hang() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(600); END';
         CREATE TRIGGER hang BEFORE INSERT ON staffel_private.request FOR EACH ROW EXECUTE FUNCTION hang()",
    );
    let request = frozen.json("Shop", "open", &item(1, ""));
    thread::spawn(move || request.try_send().is_ok());
    let hanging = format!("{SESSIONS} AND wait_event = 'PgSleep'");
    fleet.await_count(&hanging, 1);
    frozen.signal("STOP");
    fleet.await_count(&hanging, 0);
    frozen.signal("CONT");
}

#[test]
fn calls_that_a_dead_worker_may_have_put_off_are_offered_again() {
    let (fleet, supplier) = (Fleet::new(), Partner::start(async |_| Answer::empty(503)));
    let (mut victim, survivor) = (fleet.worker(), fleet.worker());
    survivor.deploy(&supplied(&[OPEN, ORDER], &supplier.url(), ""));
    survivor.tell("open", 1, "");
    // As a sweep leaves an old call, before its worker publishes it.
    let put_off = "UPDATE staffel_private.outbox SET not_before = now(), due_at = now() + interval '290 s'
                   WHERE claimed_by IS NULL AND not_before > now() + interval '100 ms' RETURNING 1";
    eventually("the call is put off", || !fleet.query(put_off, &[]).is_empty());
    let attempts = supplier.calls().len();
    victim.kill();
    eventually("the call is made again", || supplier.calls().len() > attempts);
}

#[test]
fn a_step_is_not_blamed_for_the_time_that_its_worker_stood_still() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    let slow = set_text("count(for $n in 1 to 500000 return -$n)")
        .replace("<from>", r#"<from expressionLanguage="urn:oasis:names:tc:wsbpel:2.0:sublang:xpath2.0">"#);
    worker.deploy(&shop(&[ASK, &slow, ANSWER]));
    let firing = format!("{SESSIONS} AND state = 'idle in transaction' AND state_change < now() - interval '20 ms'");
    thread::scope(|scope| {
        let reply = scope.spawn(|| worker.ask("ask", 1, ""));
        fleet.await_count(&firing, 1);
        worker.signal("STOP");
        thread::sleep(STEP_TIME_MAX + Duration::from_millis(500));
        worker.signal("CONT");
        assert_eq!(reply.join().unwrap(), "500000");
    });
}

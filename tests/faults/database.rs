//! Postgres is killed, cut off and restored under load.

use std::thread;
use std::time::Duration;

use crate::rig::*;
use crate::shop::*;
use crate::support::{PATIENCE, Partner, eventually};

#[test]
fn a_killed_postgres_loses_nothing_even_if_it_is_set_to_commit_asynchronously() {
    let mut postgres = Postgres::with(&["synchronous_commit=off", "wal_writer_delay=10s"]);
    let broker = RabbitMq::shared();
    let fleet = fleet_on(&postgres, &broker);
    let workers = [fleet.worker(), fleet.worker()];
    let load = Load::start(&fleet, &workers);
    for _ in 0..3 {
        postgres.kill();
        postgres.start();
        load.await_progress();
    }
    load.check();
}

#[test]
fn messages_that_are_refused_while_postgres_is_down_take_no_effect() {
    let (mut postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let workers = [fleet.worker(), fleet.worker()];
    let mut load = Load::with(&fleet, &workers, Load::CLIENTS, PATIENCE);
    postgres.kill();
    // The others may all be waiting for a reply, or for a commit that is in doubt.
    load.add_clients(4);
    eventually("requests are refused", || load.unavailable_responses() >= 4);
    postgres.start();
    load.await_progress();
    load.check();
}

fn cut_again_and_again(moment: Moment) {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let cutter = Cutter::start(fleet.database_url());
    let workers = [(); 2].map(|()| fleet.worker_with(&[], &[("STAFFEL_DATABASE_URL", &cutter.url)]));
    let load = Load::start(&fleet, &workers);
    for round in 0..30 {
        cutter.cut(moment);
        // The worker tries again after 100 ms: sometimes before the COMMIT arrives, sometimes after.
        thread::sleep(Duration::from_millis(round * 10));
        if moment == Moment::CommitUnderWay {
            cutter.deliver();
        }
    }
    load.await_progress();
    assert_eq!(load.check().repeated_orders(), 0);
}

#[test]
fn a_batch_that_is_cut_off_just_before_its_commit_takes_effect_once() {
    cut_again_and_again(Moment::BeforeCommit);
}

#[test]
fn a_batch_that_is_cut_off_just_after_its_commit_takes_effect_once() {
    cut_again_and_again(Moment::AfterCommit);
}

#[test]
fn a_call_whose_claim_is_cut_off_just_after_its_commit_is_made_once() {
    cut_again_and_again(Moment::AfterClaim);
}

#[test]
fn a_batch_whose_commit_arrives_while_it_is_tried_again_takes_effect_once() {
    cut_again_and_again(Moment::CommitUnderWay);
}

#[test]
fn a_call_that_commits_after_later_ones_were_made_is_still_published() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let (cutter, supplier) = (Cutter::start(fleet.database_url()), Partner::start(async |call| supply(&call)));
    let mut slow = fleet.worker_with(&[], &[("STAFFEL_DATABASE_URL", &cutter.url)]);
    slow.deploy(&supplied(&[OPEN, ORDER], &supplier.url(), ""));
    let quick = fleet.worker();

    cutter.arm(Moment::CommitUnderWay);
    let early = slow.json("Shop", "open", &item(1, "early"));
    thread::spawn(move || early.try_send().is_ok());
    cutter.await_cut();
    slow.kill();
    quick.tell("open", 2, "late");
    fleet.await_completion(1);

    cutter.deliver();
    fleet.await_completion(2);
    assert_eq!(supplier.calls().iter().map(id_of).collect::<Vec<_>>(), [2, 1]);
}

#[test]
fn a_dump_that_is_restored_beside_an_empty_broker_goes_on_where_it_was() {
    let (mut postgres, mut broker) = (Postgres::new(), RabbitMq::new());
    let fleet = fleet_on(&postgres, &broker);
    let workers = [fleet.worker(), fleet.worker()];
    let load = Load::start(&fleet, &workers);
    load.courier().hold();
    eventually("calls are under way", || load.courier().held() > 0);
    drop(workers);
    load.courier().release();

    let dump = postgres.dump(&fleet);
    postgres.wipe();
    broker.wipe();
    postgres.start();
    broker.start();
    postgres.restore(&dump);

    let workers = [fleet.worker(), fleet.worker()];
    load.serve(&workers);
    load.await_progress();
    assert!(load.check().parked() > 0);
}

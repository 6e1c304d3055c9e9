//! Workers that are killed, frozen and replaced under load.

use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use crate::rig::*;
use crate::support::{PATIENCE, eventually};

#[test]
fn killed_workers_lose_and_double_nothing() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let mut workers = [fleet.worker(), fleet.worker()];
    let load = Load::start(&fleet, &workers);
    for victim in [0, 1, 0] {
        workers[victim].kill();
        workers[victim] = fleet.worker();
        load.serve(&workers);
        load.await_progress();
    }
    load.check();
}

#[test]
fn the_calls_of_a_lone_worker_that_is_killed_are_repeated_or_parked_by_its_successor() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let mut workers = [fleet.worker()];
    let load = Load::start(&fleet, &workers);
    for partner in [load.courier(), load.supplier()] {
        partner.hold();
        eventually("calls are under way", || partner.held() >= Load::CLIENTS);
    }
    workers[0].kill();
    load.courier().release();
    load.supplier().release();

    workers[0] = fleet.worker();
    load.serve(&workers);
    load.await_progress();
    let evidence = load.check();
    assert!(evidence.parked() >= Load::CLIENTS && evidence.repeated_orders() >= Load::CLIENTS);
}

#[test]
fn a_worker_that_is_frozen_beyond_its_lease_doubles_nothing_when_it_wakes() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let workers = [fleet.worker(), fleet.worker()];
    let load = Load::start(&fleet, &workers);
    for frozen in &workers {
        frozen.signal("STOP");
        fleet.await_count("staffel.workers", 1);
        frozen.signal("CONT");
        fleet.await_count("staffel.workers", 2);
        load.await_progress();
    }
    load.check();
}

#[test]
fn a_worker_that_is_frozen_in_a_transaction_loses_its_locks() {
    // Locking a row gives a transaction its id.
    const LOCKING: &str = "pg_stat_activity WHERE state = 'idle in transaction' AND backend_xid IS NOT NULL
        AND state_change < now() - interval '150 ms'";
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let workers = [fleet.worker(), fleet.worker()];
    let load = Load::start(&fleet, &workers);
    let mut sessions = Vec::<i32>::new();
    eventually("the worker is caught holding locks", || {
        workers[0].signal("CONT");
        thread::sleep(Duration::from_millis(50));
        workers[0].signal("STOP");
        thread::sleep(Duration::from_millis(200));
        sessions = fleet.column(&format!("SELECT pid FROM {LOCKING}"));
        !sessions.is_empty()
    });
    load.serve(&workers[1..]);
    fleet.await_count(&format!("{LOCKING} AND pid = ANY (ARRAY{sessions:?})"), 0);
    load.await_progress();

    workers[0].signal("CONT");
    load.serve(&workers);
    load.await_progress();
    load.check();
}

#[test]
fn a_worker_that_is_stopped_answers_the_callers_who_wait_at_it() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let start = || fleet.worker_with(&["--drain-timeout", "10m", "--reply-timeout", "10m"], &[]);
    let mut workers = [start(), start()];
    let load = Load::with(&fleet, &workers, Load::CLIENTS, PATIENCE);
    for turn in [0, 1] {
        // Every client waits for a reply when the signal comes, and the balancer is told of nothing.
        load.supplier().hold();
        eventually("every client waits", || {
            load.supplier().held() == Load::CLIENTS
                && fleet.count("staffel.unmatched WHERE operation = 'close'") == Load::CLIENTS as i64
        });
        workers[turn].signal("TERM");
        eventually("it takes no connections", || TcpStream::connect(workers[turn].address()).is_err());
        load.supplier().release();
        assert_eq!(workers[turn].wait().code(), Some(0));

        workers[turn] = start();
        load.serve(&workers);
        load.await_progress();
    }
    let evidence = load.check();
    assert_eq!((evidence.failed_requests(), evidence.parked(), evidence.repeated_orders()), (vec![], 0, 0));
}

#[test]
fn a_rolling_restart_fails_no_request_and_repeats_no_call() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let start = || fleet.worker_with(&["--drain-timeout", "10m", "--reply-timeout", "10m"], &[]);
    let mut workers = [start(), start()];
    let load = Load::with(&fleet, &workers, 3 * Load::CLIENTS, PATIENCE);
    for round in 0..12 {
        // The clients never pause, and the balancer is told of nothing.
        load.keep_connections(round % 3 > 0);
        load.await_progress();
        let worker = &mut workers[round % 2];
        worker.signal("TERM");
        assert_eq!(worker.wait().code(), Some(0));
        *worker = start();
        load.serve(&workers);
    }
    let evidence = load.check();
    assert_eq!((evidence.failed_requests(), evidence.parked(), evidence.repeated_orders()), (vec![], 0, 0));
}

//! What a worker's sessions must not inherit from Postgres, and how they end when the worker cannot end them.

use std::thread;

use postgres::{Client, NoTls};

use crate::rig::*;
use crate::shop::*;
use crate::support::{Fleet, Worker, eventually};

const SESSIONS: &str = "pg_stat_activity WHERE application_name LIKE 'staffel%'";

/// Sends an `add` whose batch then waits for a large variable, with its instance locked, until the result is dropped.
fn catch_in_a_batch(fleet: &Fleet, worker: &Worker) -> Client {
    let mut lock = Client::connect(fleet.database_url(), NoTls).unwrap();
    lock.batch_execute("BEGIN; LOCK staffel_private.large_value").unwrap();
    let add = worker.json("Shop", "add", &item(1, "first"));
    thread::spawn(move || add.try_send().is_ok());
    eventually("a batch waits", || fleet.count(&format!("{SESSIONS} AND wait_event = 'relation'")) > 0);
    lock
}

#[test]
fn a_killed_worker_loses_its_locks_even_while_it_waits_for_another() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let mut worker = fleet.worker();
    worker.deploy(&shop(&[OPEN, ADD]));
    worker.tell("open", 1, &large());
    let _lock = catch_in_a_batch(&fleet, &worker);
    let unlocked = "(SELECT FROM staffel_private.instance FOR UPDATE SKIP LOCKED) unlocked";
    assert_eq!(fleet.count(unlocked), 0);
    worker.kill();
    fleet.await_count(unlocked, 1);
}

#[test]
fn a_worker_that_is_frozen_while_postgres_sends_it_much_loses_its_locks() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let frozen = fleet.worker();
    frozen.deploy(&shop(&[OPEN, ADD, ADD]));
    for (operation, text) in [("open", &*large()), ("add", "y")] {
        frozen.tell(operation, 1, text);
    }
    // More than the sockets hold, so that the session is never idle.
    fleet.execute("UPDATE staffel_private.large_value SET value = value || repeat(' ', 60 << 20)");
    let lock = catch_in_a_batch(&fleet, &frozen);
    frozen.signal("STOP");
    drop(lock);
    fleet.await_count(&format!("{SESSIONS} AND wait_event = 'ClientWrite'"), 1);
    fleet.await_count("(SELECT FROM staffel_private.instance FOR UPDATE SKIP LOCKED) unlocked", 1);
}

#[test]
fn a_databases_own_timeouts_fail_no_migration_and_no_batch() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let mut observer = Client::connect(fleet.database_url(), NoTls).unwrap();
    let mut lock = Client::connect(fleet.database_url(), NoTls).unwrap();
    let mut await_long_wait = |event: &str| {
        let waiting = format!("SELECT FROM {SESSIONS} AND wait_event = $1 AND query_start < now() - interval '3 s'");
        eventually("a session outlasts the timeouts", || !observer.query(&waiting, &[&event]).unwrap().is_empty());
    };
    // Postgres 17 has added the last.
    let timeouts = "('statement_timeout', 'lock_timeout', 'transaction_timeout')";
    for name in fleet.column::<String>(&format!("SELECT name FROM pg_settings WHERE name IN {timeouts}")) {
        lock.batch_execute(&format!("ALTER DATABASE {} SET {name} = '2s'", fleet.database_name())).unwrap();
    }

    lock.batch_execute("SELECT pg_advisory_lock(1398030662, 0)").unwrap();
    let mut worker = fleet.starting_worker(&["--startup-timeout", "5m"], &[]);
    await_long_wait("advisory");
    lock.batch_execute("SELECT pg_advisory_unlock_all()").unwrap();
    worker.wait_until_ready();

    worker.deploy(&shop(&[ASK, ANSWER]));
    lock.batch_execute("BEGIN; LOCK staffel_private.history").unwrap();
    thread::scope(|scope| {
        let caller = scope.spawn(|| worker.ask("ask", 1, "x"));
        await_long_wait("relation");
        drop(lock);
        assert_eq!(caller.join().unwrap(), "x");
    });
}

#[test]
fn no_connection_is_kept_to_a_database_that_is_read_only_for_a_while() {
    let (postgres, broker) = (Postgres::new(), RabbitMq::shared());
    let fleet = fleet_on(&postgres, &broker);
    let mut worker = fleet.worker();
    worker.deploy(&shop(&[ASK, ANSWER]));

    // As after a failover, while the server's name still leads to a standby.
    let mut administrator = Client::connect(&postgres.url(), NoTls).unwrap();
    let database = format!("ALTER DATABASE {}", fleet.database_name());
    administrator.batch_execute(&format!("{database} SET default_transaction_read_only = on")).unwrap();
    administrator.batch_execute(&format!("SELECT pg_terminate_backend(pid) FROM {SESSIONS}")).unwrap();
    await_trouble(&worker, "database");
    assert_eq!(worker.json("Shop", "ask", &item(1, "x")).send().status, 503);

    administrator.batch_execute(&format!("{database} RESET ALL")).unwrap();
    worker.wait_until_ready();
    assert_eq!(worker.ask("ask", 2, "y"), "y");
    fleet.await_completion(1);
}

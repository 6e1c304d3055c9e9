//! How long the work that a worker holds stands still once that worker is lost.

use std::thread;
use std::time::{Duration, Instant};

use postgres::{Client, NoTls};

use crate::rig::{Postgres, RabbitMq, fleet_on};
use crate::shop::*;
use crate::support::{Fleet, PATIENCE, Worker, eventually};

const ITEMS: i64 = 8;
const POLL_PAUSE: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq)]
enum Loss {
    /// While another worker lives.
    Killed,
    /// It was alone, and the next is started at once.
    Restarted,
    /// For good, while another worker lives.
    Frozen,
}

struct Scene {
    loss: Loss,
    victim: Worker,
    heir: Option<Worker>,
    fleet: Fleet,
}

type Measure = fn(Scene) -> Duration;

const WORK: [(&str, Measure); 5] = [
    ("claimed calls, until repeated", |scene| claimed_calls(scene, true)),
    ("claimed calls, until parked", |scene| claimed_calls(scene, false)),
    ("timers, until fired", timers),
    ("unacknowledged deliveries, until called", deliveries),
    ("a locked instance, until it takes a message", lock),
];

pub fn print_table(postgres: &Postgres, broker: &RabbitMq) {
    println!("| Work that a worker holds | Killed | Killed alone, and restarted | Frozen |\n| --- | --- | --- | --- |");
    for (name, measure) in WORK {
        let times = [Loss::Killed, Loss::Restarted, Loss::Frozen].map(|loss| {
            let fleet = fleet_on(postgres, broker);
            format!("{:.1} s", measure(Scene { loss, victim: fleet.worker(), heir: None, fleet }).as_secs_f64())
        });
        println!("| {name} | {} |", times.join(" | "));
    }
}

impl Scene {
    /// As one that has long been running, which may declare another dead.
    fn add_heir(&mut self) {
        if self.loss != Loss::Restarted {
            self.heir = Some(self.fleet.worker());
            self.fleet.await_count("staffel_private.worker WHERE steady_since < now() - interval '4 s'", 2);
        }
    }

    fn signal_heir(&self, name: &str) {
        self.heir.iter().for_each(|heir| heir.signal(name));
    }

    /// Loses the victim, lets go of what held its work up, and returns when that was.
    fn strike(&mut self, let_go: impl FnOnce()) -> Instant {
        let start = Instant::now();
        self.victim.signal(if self.loss == Loss::Frozen { "STOP" } else { "KILL" });
        let_go();
        self.heir.get_or_insert_with(|| self.fleet.worker());
        start
    }

    fn open_items(&self) {
        (0..ITEMS).for_each(|id| _ = self.victim.tell("open", id, &large()));
    }

    /// Until the result is dropped, a batch that reads a large variable waits with its instances locked.
    fn lock_variables(&self) -> Client {
        let mut lock = Client::connect(self.fleet.database_url(), NoTls).unwrap();
        lock.batch_execute("BEGIN; LOCK staffel_private.large_value").unwrap();
        lock
    }

    fn time_until_count(&self, start: Instant, rows: &str, count: i64) -> Duration {
        let mut database = Client::connect(self.fleet.database_url(), NoTls).unwrap();
        time_until(start, || database.query(&format!("SELECT FROM {rows}"), &[]).unwrap().len() as i64 == count)
    }
}

fn time_until(start: Instant, mut holds: impl FnMut() -> bool) -> Duration {
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "the work never went on");
        thread::sleep(POLL_PAUSE);
    }
    start.elapsed()
}

fn claimed_calls(mut scene: Scene, idempotent: bool) -> Duration {
    let (supplier, gate) = gated_supplier();
    scene.victim.deploy(&supplied(&[OPEN, ORDER], &supplier.url(), &format!("idempotent = {idempotent}")));
    scene.open_items();
    eventually("the calls are under way", || supplier.calls().len() == ITEMS as usize);
    scene.add_heir();
    // The worst moment is just after a renewal.
    let renewal = || scene.fleet.column::<jiff::Timestamp>("SELECT renewed_at FROM staffel.workers ORDER BY id")[0];
    let last = renewal();
    time_until(Instant::now(), || renewal() != last);
    let start = scene.strike(|| _ = gate.send_replace(true));
    let rows = if idempotent { "staffel.instances WHERE status = 'completed'" } else { "staffel.poisoned" };
    scene.time_until_count(start, rows, ITEMS)
}

/// They have been swept, and their batch has not committed.
fn timers(mut scene: Scene) -> Duration {
    scene.victim.deploy(&shop(&[OPEN, "<wait><for>'P1D'</for></wait>", &set_text("'rested'")]));
    scene.open_items();
    scene.add_heir();
    scene.signal_heir("STOP");
    let lock = scene.lock_variables();
    scene.fleet.execute("UPDATE staffel_private.outbox SET not_before = now(), due_at = now()");
    scene.time_until_count(Instant::now(), "pg_stat_activity WHERE wait_event = 'relation'", 1);
    scene.signal_heir("CONT");
    let start = scene.strike(|| drop(lock));
    scene.time_until_count(start, "staffel.instances WHERE status = 'completed'", ITEMS)
}

/// Each worker is making the one call that it has room for, and holds further deliveries.
fn deliveries(mut scene: Scene) -> Duration {
    let (supplier, gate) = gated_supplier();
    scene.victim.deploy(&supplied(&[OPEN, ORDER], &supplier.url(), "concurrency = 1"));
    scene.add_heir();
    scene.open_items();
    eventually("every worker is at its limit", || supplier.calls().len() == 1 + scene.heir.iter().count());
    let start = scene.strike(|| _ = gate.send_replace(true));
    time_until(start, || supplier.calls().len() == ITEMS as usize)
}

fn lock(mut scene: Scene) -> Duration {
    scene.victim.deploy(&shop(&[OPEN, ADD, ADD]));
    scene.victim.tell("open", 1, &large());
    scene.add_heir();
    let (lock, add) = (scene.lock_variables(), scene.victim.json("Shop", "add", &item(1, "lost")));
    thread::spawn(move || add.try_send().is_ok());
    scene.fleet.await_count("pg_stat_activity WHERE wait_event = 'relation'", 1);
    let start = scene.strike(|| drop(lock));
    scene.heir.as_ref().expect("one has been started").tell("add", 1, "taken");
    start.elapsed()
}

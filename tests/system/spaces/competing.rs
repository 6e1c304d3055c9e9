//! Many programs at once, on several workers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, RwLock};
use std::thread;

use serde_json::{Value, json};
use uuid::Uuid;

use super::{Field, Program, outcome};
use crate::support::{Response, eventually};

const TAKERS: u64 = 32;
const JOBS: usize = 1500;
const KILLS: usize = 4;

#[test]
fn each_tuple_is_consumed_once_while_takers_and_workers_are_killed() {
    let field = Field::new();
    let mut workers: Vec<_> = (0..2).map(|_| field.fleet.worker()).collect();
    let programs = RwLock::new(workers.iter().map(|it| Program::at(it, &field.program.token)).collect::<Vec<_>>());
    field.program.write((0..JOBS).map(|number| json!(["job", number])).collect());
    let (consumed, abandoned) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
    let count = || consumed.lock().unwrap().len();

    let take_until_all_are_gone = |seed| {
        let mut dice = fastrand::Rng::with_seed(seed);
        // As a careful client would: under one key, until some worker answers.
        let insist = |dice: &mut fastrand::Rng, path: &str, body: Value| -> Response {
            let (key, mut answer) = (Uuid::now_v7().to_string(), None);
            eventually("a worker answers", || {
                let request = programs.read().unwrap()[dice.usize(..2)].request(path, &body);
                answer = request.header("Idempotency-Key", &key).try_send().ok().filter(|it| it.status < 500);
                answer.is_some()
            });
            answer.unwrap()
        };
        while count() < JOBS {
            let lease_for = dice.bool().then_some("2s");
            let taken = outcome(insist(
                &mut dice,
                "s/take",
                json!({ "template": ["job", null], "lease_for": lease_for, "timeout": "200ms" }),
            ));
            let Some(number) = taken["tuples"][0][1].as_u64() else { continue };
            if lease_for.is_some() && dice.u8(..10) == 0 {
                abandoned.fetch_add(1, Relaxed);
            } else if lease_for.is_none()
                || insist(&mut dice, "s/finish", json!({ "lease": taken["lease"]["id"] })).status == 200
            {
                consumed.lock().unwrap().push(number as usize);
            }
        }
    };
    thread::scope(|threads| {
        (0..TAKERS).for_each(|seed| _ = threads.spawn(move || take_until_all_are_gone(seed)));
        for kill in 0..KILLS {
            let successor = field.fleet.worker();
            eventually("the takers get on", || count() >= (kill + 1) * JOBS / (2 * KILLS));
            workers[kill % 2].kill();
            programs.write().unwrap()[kill % 2] = Program::at(&successor, &field.program.token);
            workers[kill % 2] = successor;
        }
    });
    let mut consumed = consumed.into_inner().unwrap();
    consumed.sort();
    assert_eq!(consumed, Vec::from_iter(0..JOBS));
    assert!(abandoned.into_inner() > 0);
    assert_eq!(field.fleet.count("staffel.tuples"), 0);
}

#[test]
fn philosophers_who_sync_on_their_forks_never_deadlock_or_share_one() {
    const SEATS: usize = 5;
    let field = Field::new();
    let other = field.fleet.worker();
    let programs = [field.program.clone(), Program::at(&other, &field.program.token)];
    field.worker.staffel(&["space", "create", "t"]).succeed();
    field.program.write((0..SEATS).map(|fork| json!(["fork", fork, 0])).collect());
    let dine = |seat: usize| {
        let (program, forks) = (&programs[seat % 2], [seat % SEATS, (seat + 1) % SEATS]);
        for _ in 0..20 {
            let taken =
                outcome(program.post("s/sync", json!({ "templates": forks.map(|fork| json!(["fork", fork, null])) })));
            let used = taken["tuples"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| json!(["fork", it[1], it[2].as_i64().unwrap() + 1]));
            // Half of them name the two spaces in the other order.
            let mut steps = [
                json!({ "op": "write", "space": "s", "tuples": used.collect::<Vec<_>>() }),
                json!({ "op": "write", "space": "t", "tuple": ["meal"] }),
            ];
            steps.rotate_left(seat % 2);
            outcome(program.post("s/transaction", json!({ "operations": steps })));
        }
    };
    thread::scope(|threads| (0..2 * SEATS).for_each(|seat| _ = threads.spawn(move || dine(seat))));
    let uses = "SELECT tuple ->> 2 FROM staffel.tuples WHERE space = 's'";
    assert_eq!(field.fleet.column::<String>(uses), ["80"; SEATS]);
    assert_eq!(field.fleet.count("staffel.tuples WHERE space = 't'"), 200);
    assert_eq!(field.fleet.count("pg_stat_database WHERE datname = current_database() AND deadlocks > 0"), 0);
}

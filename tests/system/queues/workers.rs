//! Many workers on one Postgres, some of which are killed.

use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use uuid::Uuid;

use super::random_rules::Draw;
use super::serial::{Entry, check};
use super::*;
use crate::shop::in_parallel;

const MESSAGES: usize = 150;

/// Sends each until it is accepted, while workers are killed and replaced. Returns their ids.
fn send_through_deaths(fleet: &Fleet, bundle: &Bundle, messages: &[(String, String)]) -> Vec<Uuid> {
    let (workers, sent) = ([(); 3].map(|()| RwLock::new(fleet.worker())), AtomicUsize::new(0));
    workers[0].read().unwrap().deploy(bundle);
    let ids = RwLock::new(vec![Uuid::nil(); messages.len()]);
    thread::scope(|threads| {
        threads.spawn(|| {
            for (index, worker) in workers.iter().enumerate() {
                eventually("more have been sent", || sent.load(Ordering::Relaxed) > messages.len() * (index + 1) / 5);
                worker.read().unwrap().signal("KILL");
                let successor = fleet.worker();
                *worker.write().unwrap() = successor;
            }
        });
        in_parallel(messages.len() as i64, 12, |number| {
            let ((queue, text), mut turns) = (&messages[number as usize], workers.iter().cycle().skip(number as usize));
            eventually("it is accepted", || {
                let request = turns.next().unwrap().read().unwrap().to_queue(queue, text);
                let response = request.header("Idempotency-Key", &number.to_string()).try_send().ok();
                let id = response.and_then(|it| it.header("staffel-message")?.parse().ok());
                id.map(|id| ids.write().unwrap()[number as usize] = id).is_some()
            });
            sent.fetch_add(1, Ordering::Relaxed);
        });
    });
    fleet.await_count("staffel_private.outbox WHERE parked_id IS NULL", 0);
    ids.into_inner().unwrap()
}

#[test]
fn many_workers_with_crashes_give_what_some_serial_order_gives() {
    let seeds = std::env::var("STAFFEL_TEST_SEEDS").map_or(3, |seeds| seeds.parse().expect("a number of seeds"));
    for seed in 0..seeds {
        let (mut draw, fleet) = (Draw::new(seed, true), Fleet::new());
        let rules = draw.application();
        let messages =
            Vec::from_iter((0..MESSAGES).map(|_| draw.message()).map(|(queue, text)| (format!("q{queue}"), text)));
        let ids = send_through_deaths(&fleet, &Bundle::new("test").with("test.rules", &rules), &messages);
        let accepted = ids.into_iter().zip(messages).map(|(id, (queue, text))| Entry { id, queue, text });
        let rows = fleet.query("SELECT id, queue, source FROM staffel.queue_messages ORDER BY position", &[]);
        let history = rows.iter().map(|row| Entry { id: row.get(0), queue: row.get(1), text: row.get(2) }).collect();
        let parked = fleet.column("SELECT encode(substr(id, 1, 16), 'hex')::uuid FROM staffel_private.outbox");
        check(&rules, &[history], accepted.collect(), &parked)
            .unwrap_or_else(|why| panic!("{rules}\nseed {seed}: {why}"));
        assert_eq!(fleet.count("staffel.poisoned WHERE error !~ 'a multiple of seven'"), 0);
    }
}

#[test]
fn a_running_total_misses_nothing_though_all_workers_add_to_it() {
    let rules = "create slicing total on out key 'one' retain last 1;
                 create rule add for in enqueue message <n>{sum(qs:slice('one', 'total')) + 1}</n> into out;";
    let fleet = Fleet::new();
    send_through_deaths(&fleet, &bundle(rules), &vec![("in".into(), "<m/>".into()); 2 * MESSAGES]);
    assert_eq!(fleet.history("out"), Vec::from_iter((1..=2 * MESSAGES).map(|total| format!("<n>{total}</n>"))));
}

#[test]
fn a_message_does_not_wait_for_a_transaction_on_another_slice() {
    let office = Office::with(
        "create slicing s on in key /m; create rule r for in enqueue message <n>{count(qs:slice(/m, 's'))}</n> into out;",
    );
    let other = office.fleet.worker();
    // The first message's commit stands still, with all its locks, until the table has a row.
    office.fleet.execute(
        "CREATE TABLE public.go ();
         CREATE FUNCTION public.stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
             WHILE NOT EXISTS (SELECT FROM public.go) LOOP PERFORM pg_sleep(0.02); END LOOP; RETURN NEW; END $$;
         CREATE TRIGGER stall BEFORE INSERT ON staffel_private.slice_entry FOR EACH ROW WHEN (NEW.key = 'a') EXECUTE FUNCTION public.stall()",
    );
    let await_waiter = |event: &str| {
        office
            .fleet
            .await_count(&format!("pg_stat_activity WHERE datname = current_database() AND wait_event = '{event}'"), 1)
    };
    thread::scope(|threads| {
        threads.spawn(|| office.send("<m>a</m>"));
        await_waiter("PgSleep");
        assert_eq!(other.to_queue("in", "<m>b</m>").send().status, 202);
        threads.spawn(|| other.to_queue("in", "<m>a</m>").send());
        await_waiter("advisory");
        office.fleet.execute("INSERT INTO public.go DEFAULT VALUES");
    });
    assert_eq!(office.fleet.history("out"), ["<n>0</n>", "<n>0</n>", "<n>1</n>"]);
}

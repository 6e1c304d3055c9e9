//! Tuple spaces, beside a plain queue in the same Postgres.

use std::cell::Cell;
use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::sync::Mutex;
use tokio_postgres::NoTls;

use crate::lab::{CLIENTS, Lab, median};
use crate::support::{Fleet, Worker};

/// In their first seconds workers note each batch before they fire it.
const WARMING_UP: Duration = Duration::from_secs(4);
const TIMED: Duration = Duration::from_secs(5);
const POOLED_CONNECTIONS: usize = 32;
const KEYED_TAKES: u64 = 500;

struct Space<'l> {
    lab: &'l Lab,
    worker: Worker,
    token: String,
    fleet: Fleet,
}

impl Space<'_> {
    fn new(lab: &Lab) -> Space<'_> {
        let fleet = lab.fleet();
        let worker = fleet.worker();
        worker.staffel(&["space", "create", "s"]).succeed();
        Space { lab, worker, token: fleet.token(), fleet }
    }

    async fn operate(&self, operation: &str, body: String) -> String {
        let request = self.lab.client.post(self.worker.url(&format!("/api/spaces/s/{operation}")));
        let response = request.bearer_auth(&self.token).body(body).send().await.unwrap();
        assert_eq!(response.status(), 200);
        response.text().await.unwrap()
    }
}

/// Rounds a second, of clients that each begin the next as soon as one is over.
async fn rate(round: impl AsyncFn(usize)) -> f64 {
    let (start, rounds) = (Instant::now() + WARMING_UP, Cell::new(0));
    let timed = start..start + TIMED;
    let client = async |number| {
        while Instant::now() < timed.end {
            round(number).await;
            rounds.set(rounds.get() + u32::from(timed.contains(&Instant::now())));
        }
    };
    join_all((0..CLIENTS).map(client)).await;
    f64::from(rounds.get()) / TIMED.as_secs_f64()
}

fn in_space(lab: &Lab) -> f64 {
    let space = Space::new(lab);
    let rate = lab.runtime.block_on(rate(async |number| {
        space.operate("write", format!(r#"{{"tuple": ["job", {number}]}}"#)).await;
        assert!(space.operate("take", r#"{"template": ["job", null]}"#.into()).await.contains("job"));
    }));
    assert_eq!(space.fleet.count("staffel.tuples"), 0);
    rate
}

fn in_plain_queue(lab: &Lab, connections: usize) -> f64 {
    const WRITE: &str = "INSERT INTO queue (payload) VALUES ($1)";
    const TAKE: &str = "DELETE FROM queue WHERE id = (SELECT id FROM queue ORDER BY id FOR UPDATE SKIP LOCKED LIMIT 1) \
                        RETURNING payload";
    let fleet = lab.fleet();
    fleet.execute("CREATE TABLE queue (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, payload text NOT NULL)");
    let rate = lab.runtime.block_on(async {
        let mut pool = Vec::new();
        for _ in 0..connections {
            let (client, connection) = tokio_postgres::connect(fleet.database_url(), NoTls).await.unwrap();
            tokio::spawn(connection);
            pool.push(Mutex::new((client.prepare(WRITE).await.unwrap(), client.prepare(TAKE).await.unwrap(), client)));
        }
        let rate = rate(async |number| {
            let (write, take, client) = &*pool[number % connections].lock().await;
            client.execute(write, &[&format!(r#"["job", {number}]"#)]).await.unwrap();
            while client.query(take, &[]).await.unwrap().is_empty() {}
        });
        let rate = rate.await;
        // The connections close only while the runtime runs.
        drop(pool);
        tokio::time::sleep(Duration::from_secs(1)).await;
        rate
    });
    assert_eq!(fleet.count("queue"), 0);
    rate
}

pub fn throughput(lab: &Lab) {
    let runs = [(); 3].map(|()| [in_space(lab), in_plain_queue(lab, CLIENTS), in_plain_queue(lab, POOLED_CONNECTIONS)]);
    let [space, plain, pooled] = [0, 1, 2].map(|it| median(runs.iter().map(|run| run[it]).collect()));
    println!("a write and a take, {CLIENTS} clients: {space:.0} a second in a space");
    println!("  {plain:.0} in a plain queue with a connection each ({:.1} times)", space / plain);
    println!("  {pooled:.0} with {POOLED_CONNECTIONS} connections between them ({:.1} times)", space / pooled);
}

pub fn keyed_take(lab: &Lab) {
    let order = |key: u64| json!(["order", key, "open"]);
    let filled = |count: u64| {
        let space = Space::new(lab);
        for first in (0..count).step_by(10_000) {
            let tuples = Value::from_iter((first..count.min(first + 10_000)).map(order));
            lab.runtime.block_on(space.operate("write", json!({ "tuples": tuples }).to_string()));
        }
        (space, count)
    };
    let (spaces, mut dice) = ([1_000, 1_000_000].map(filled), fastrand::Rng::with_seed(1));
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..KEYED_TAKES {
        for ((space, count), times) in spaces.iter().zip(&mut times) {
            let (key, start) = (dice.u64(..count), Instant::now());
            let taken =
                lab.runtime.block_on(space.operate("take", json!({ "template": ["order", key, null] }).to_string()));
            times.push(start.elapsed().as_secs_f64() * 1e3);
            assert!(taken.contains(&order(key).to_string()), "{taken}");
            lab.runtime.block_on(space.operate("write", json!({ "tuple": order(key) }).to_string()));
        }
    }
    let [few, many] = times.map(median);
    println!(
        "a keyed take among a thousand tuples and a million: median {few:.2} and {many:.2} ms, {:.2} times",
        many / few
    );
}

//! One process on three sites, split and with a central engine. docs/performance.md gives the command and the results.

#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/common/mod.rs"]
mod common;
#[path = "../tests/system/traffic/counting.rs"]
mod counting;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../tests/system/support/mod.rs"]
mod support;
#[path = "../tests/system/traffic/workload.rs"]
mod workload;

use std::time::{Duration, Instant};
use std::{env, thread};

use counting::{await_rest, count_central, count_split};
use support::{Fleet, Worker};
use workload::{SITES, Workload};

const ROUNDS: usize = 20;
const WARMING_UP: Duration = Duration::from_secs(4);
const TIMED: Duration = Duration::from_secs(10);

fn main() {
    let parts: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, print) in [("counts", print_counts as fn()), ("times", print_times)] {
        if parts.is_empty() || parts.iter().any(|part| part == name) {
            print();
        }
    }
}

fn print_counts() {
    println!("| Workload | Way | Hops | Predicted | Messages | Bytes | Predicted | On the wire |");
    for workload in Workload::all() {
        let (name, split, central) = (workload.name, count_split(&workload, ROUNDS), count_central(&workload, ROUNDS));
        let (hops, messages, predicted) = (split.hops, split.messages, &split.predicted);
        println!(
            "| {name} | split | {hops} | {} | {messages} | {:.0} | {} | {:.0} |",
            predicted.messages, split.bytes, predicted.bytes, split.wire_bytes
        );
        let (messages, bytes, predicted) = (central.messages, central.bytes, &split.predicted_central);
        println!(
            "| | central | {messages} | {} | {messages} | {bytes:.0} | {} | {bytes:.0} |",
            predicted.messages, predicted.bytes
        );
    }
}

/// With no relay between the sites, and a workload whose end the client sees.
fn print_times() {
    println!("| Clients | Way | Instances a second | Median | p99 |");
    for (clients, way) in [(1, "split"), (1, "central"), (64, "split"), (64, "central")] {
        let (workload, fleets) = (Workload::chain_with_reply(), Fleet::three_apart());
        let workers = [0, 1, 2].map(|site| fleets[site].worker_with(&[], &[("STAFFEL_DOMAIN", SITES[site])]));
        if way == "split" {
            connect(&workers, &fleets);
            workload.deploy_split(&workers[0]);
        } else {
            workload.deploy_central(workers.each_ref(), str::to_owned);
        }
        let times = time(clients, || workload.send(&workers[0], &workload.requests[0]));
        await_rest(&fleets.each_ref());
        let [median, p99] = [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1000.0);
        println!(
            "| {clients} | {way} | {:.0} | {median:.1} ms | {p99:.1} ms |",
            times.len() as f64 / TIMED.as_secs_f64()
        );
    }
}

fn connect(workers: &[Worker; 3], fleets: &[Fleet; 3]) {
    for (site, other) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
        let (url, key) = (fleets[other].amqp_url(), workers[other].staffel(&["domains", "key"]).succeed());
        workers[site].staffel(&["domains", "add", SITES[other], "--amqp-url", url, "--key", &key]).succeed();
    }
}

/// How long each run took that ended in the timed stretch, shortest first.
fn time(clients: usize, run: impl Fn() + Sync) -> Vec<Duration> {
    let start = Instant::now() + WARMING_UP;
    let timed = start..start + TIMED;
    let client = || {
        let mut times = Vec::new();
        while let begun = Instant::now()
            && begun < timed.end
        {
            run();
            times.extend(timed.contains(&Instant::now()).then(|| begun.elapsed()));
        }
        times
    };
    let mut times: Vec<_> = thread::scope(|scope| {
        let clients: Vec<_> = (0..clients).map(|_| scope.spawn(client)).collect();
        clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
    });
    times.sort();
    times
}

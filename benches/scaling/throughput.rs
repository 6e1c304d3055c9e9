//! `staffel bench` under different conditions.

use serde_json::Value;

use crate::lab::{Lab, median};
use crate::rig::memory_bytes;
use crate::shop::*;
use crate::support::{Fleet, Worker};

const WORKLOADS: [&str; 3] = ["calls3", "fanout", "signal"];
const MILLION: i64 = 1_000_000;

pub fn bench(workers: &[Worker], line: &str) -> Value {
    let urls: Vec<_> = workers.iter().map(|worker| format!("--worker={}", worker.url(""))).collect();
    let words = ["bench", "--keep"].into_iter().chain(line.split(' ')).chain(urls.iter().map(String::as_str));
    workers[0].staffel(&words.collect::<Vec<_>>()).json()[0].take()
}

pub fn briefly(fleet: &Fleet, workers: usize, line: &str) -> Value {
    // In their first seconds workers note each batch before they fire it, which costs a commit.
    on_new_workers(fleet, workers, &format!("{line} --warm-up=4s --time=4s"))
}

fn on_new_workers(fleet: &Fleet, count: usize, line: &str) -> Value {
    let workers: Vec<_> = (0..count).map(|_| fleet.worker()).collect();
    let figures = bench(&workers, line);
    for mut worker in workers {
        worker.signal("TERM");
        worker.wait();
    }
    figures
}

/// Prints the medians of three runs of each, which alternate.
fn compare(what: &str, first: impl Fn() -> Value, second: impl Fn() -> Value) {
    let runs = [(); 3].map(|()| [first(), second()]);
    let [first, second] =
        [0, 1].map(|it| median(runs.iter().map(|run| run[it]["per_second"].as_f64().unwrap()).collect()));
    let calls: Vec<_> = runs[2][1]["calls_by_worker"].as_object().unwrap().values().map(Value::to_string).collect();
    let spread = if calls.len() > 1 { format!("; calls by worker {}", calls.join(" ")) } else { String::new() };
    println!("{what}: {first:.0} and {second:.0} a second, {:.0}%{spread}", 100.0 * second / first);
}

pub fn soap(lab: &Lab) {
    for workload in WORKLOADS {
        let run = |format| briefly(&lab.fleet(), 1, &format!("{workload}{format}"));
        compare(&format!("{workload} in JSON and SOAP"), || run(""), || run(" --soap"));
    }
}

pub fn workers(lab: &Lab) {
    for workload in WORKLOADS {
        let run = |workers| briefly(&lab.fleet(), workers, workload);
        compare(&format!("{workload} on one worker and four"), || run(1), || run(4));
    }
}

pub fn slow_partner(lab: &Lab) {
    let line = "calls3 --partner-delay=50ms --concurrency=16 --warm-up=3s --time=8s";
    let run = |workers| on_new_workers(&lab.fleet(), workers, line);
    compare("calls3 with 50 ms a call and 16 calls a worker, on one worker and four", || run(1), || run(4));
}

pub fn million(lab: &Lab) {
    let full = lab.fleet();
    let worker = full.worker();
    for (steps, status) in [(&[OPEN][..], "completed"), (&[OPEN, ADD], "running")] {
        worker.deploy(&shop(steps));
        lab.open_many(&worker, MILLION, "filling");
        assert_eq!(full.count(&format!("staffel.instances WHERE status = '{status}'")), MILLION);
    }
    println!("the worker that started them all: {} MB", megabytes(&worker));
    drop(worker);
    for workload in WORKLOADS {
        let run = |fleet: &Fleet| briefly(fleet, 1, workload);
        compare(&format!("{workload} on an empty database and a full one"), || run(&lab.fleet()), || run(&full));
    }
    for (name, fleet) in [("empty", lab.fleet()), ("full", full)] {
        let workers = [fleet.worker()];
        bench(&workers, "calls3 --time=3s");
        println!("a worker after calls3 on the {name} database: {} MB", megabytes(&workers[0]));
    }
}

pub fn endurance(lab: &Lab) {
    let fleet = lab.fleet();
    let workers = [fleet.worker()];
    let figures = bench(&workers, "calls3 --time=10m");
    let minutes: Vec<_> =
        figures["trend_per_second"].as_array().unwrap().iter().map(|it| it.as_f64().unwrap()).collect();
    println!("calls3 a second in each minute: {minutes:.0?}; the last has {:.0}%", 100.0 * minutes[9] / minutes[0]);
    println!("p99 {:.0} ms; worker {} MB", figures["p99_ms"].as_f64().unwrap(), megabytes(&workers[0]));
    let sizes = "SELECT relname || ' ' || pg_size_pretty(pg_total_relation_size(relid)) FROM pg_stat_user_tables
                 ORDER BY pg_total_relation_size(relid) DESC LIMIT 4";
    println!("{} instances: {}", fleet.count("staffel.instances"), fleet.column::<String>(sizes).join(", "));
}

fn megabytes(worker: &Worker) -> u64 {
    memory_bytes(worker.process_id()) / 1_000_000
}

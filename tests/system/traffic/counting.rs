//! Counts what crosses borders for one instance, on average. One runs at a time, so that nothing is batched.

use serde::Deserialize;

use super::workload::{SITES, Workload};
use crate::support::{Domains, Fleet, Relay, Worker, eventually};

#[derive(Debug, Deserialize)]
pub struct Load {
    pub messages: f64,
    pub bytes: f64,
}

#[derive(Debug)]
pub struct Split {
    /// Parcels with tokens or data.
    pub hops: f64,
    /// All that is published to other sites' brokers, and its signed bytes.
    pub messages: f64,
    pub bytes: f64,
    /// Both directions of the connections to other sites' brokers.
    pub wire_bytes: f64,
    pub predicted: Load,
    pub predicted_central: Load,
}

pub fn count_split(workload: &Workload, rounds: usize) -> Split {
    let domains = Domains::apart(SITES);
    let forecast = workload.deploy_split(&domains.0[0].worker);
    let predict = |way| serde_json::from_str(&forecast.get(way).unwrap().to_string()).unwrap();
    let fleets: Vec<_> = domains.0.iter().map(|site| &site.fleet).collect();
    let [hops, messages, bytes, wire_bytes] = growth(workload, rounds, &domains.0[0].worker, &fleets, || {
        let [hops, messages, bytes] =
            ["hops", "messages", "bytes"].map(|name| domains.0.iter().map(|site| sent(&site.worker, name)).sum());
        [hops, messages, bytes, domains.0.iter().map(|site| site.inbound.bytes()).sum()]
    });
    Split { hops, messages, bytes, wire_bytes, predicted: predict("split"), predicted_central: predict("central") }
}

/// The HTTP requests to the other sites' services and their responses, with their heads.
pub fn count_central(workload: &Workload, rounds: usize) -> Load {
    let fleets = Fleet::three_apart();
    let (workers, mut borders) = (fleets.each_ref().map(Fleet::worker), Vec::new());
    workload.deploy_central(workers.each_ref(), |url| borders.push_mut(Relay::start(url, 80)).url.clone());
    let [messages, bytes] = growth(workload, rounds, &workers[0], &fleets.each_ref(), || {
        // The first line of each request and of each response names the protocol.
        [borders.iter().map(|border| border.count("HTTP/1.1")).sum(), borders.iter().map(Relay::bytes).sum()]
    });
    Load { messages, bytes }
}

/// Of the counters, for each instance. A round before the first reading leaves out what is sent only once.
fn growth<const N: usize>(
    workload: &Workload,
    rounds: usize,
    first: &Worker,
    fleets: &[&Fleet],
    read: impl Fn() -> [usize; N],
) -> [f64; N] {
    let run_round = || {
        for request in &workload.requests {
            workload.send(first, request);
            await_rest(fleets);
        }
    };
    run_round();
    let before = read();
    (0..rounds).for_each(|_| run_round());
    let after = read();
    std::array::from_fn(|index| (after[index] - before[index]) as f64 / (rounds * workload.requests.len()) as f64)
}

pub fn await_rest(fleets: &[&Fleet]) {
    let work = "(SELECT FROM staffel.instances WHERE status <> 'completed'
                 UNION ALL SELECT FROM staffel_private.outbox) AS work";
    // Twice round, since work may move to a site that has just been looked at.
    eventually("all sites are at rest", || fleets.iter().chain(fleets).all(|fleet| fleet.count(work) == 0));
}

fn sent(worker: &Worker, name: &str) -> usize {
    let metrics = worker.get("/metrics").send().body;
    let lines = metrics.lines().filter(|line| line.starts_with(&format!("staffel_border_{name}_total{{")));
    lines.map(|line| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap()).sum()
}

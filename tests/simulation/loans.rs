//! The loan approval, with many callers at once. It needs no suite from outside.

use std::fs;
use std::sync::Arc;

use axum::http::Request;
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use staffel_bpel::model::Sources;
use tokio::time::sleep;

use crate::layout::Layout;
use crate::simulation::{Run, Setting, Simulation, simulate};
use crate::storm::Weather;

const SEEDS: u64 = 12;
/// One for each path through the process, with the decision. The first is refused with a fault.
const APPLICATIONS: [(i64, Option<bool>); 4] =
    [(-5, None), (1000, Some(true)), (7500, Some(true)), (10_000_000, Some(false))];

#[test]
fn unsplit_runs_decide_every_application_once_and_are_replayed_by_their_seeds() {
    check(|_| Layout::Unsplit, &["dies"]);
}

#[test]
fn shuffled_runs_decide_every_application_once_and_are_replayed_by_their_seeds() {
    let bundle = staffel_bpel::read(&example()).0.unwrap();
    check(|seed| Layout::draw(&bundle, seed), &["dies", "is lost", "is repeated", "is cut off"]);
}

fn check(layout: impl Fn(u64) -> Layout, faults: &[&str]) {
    let mut traces = Vec::new();
    for (seed, weather) in (0..SEEDS).zip([Weather::Calm, Weather::Rough].into_iter().cycle()) {
        let layout = layout(seed);
        let (Run { outcome, trace }, replay) = (play(seed, &layout, weather), play(seed, &layout, weather).trace);
        let run = || format!("seed {seed}\n{}\n{}", layout.describe(), trace.join("\n"));
        let endings = outcome.unwrap_or_else(|cause| panic!("{}\n{cause}", run()));
        // The four paths call the assessor twice and the approver twice.
        let statuses: Vec<_> = endings.iter().map(|ending| &ending.status).collect();
        assert_eq!(statuses, ["completed"; 2 * (4 + 2 + 2)], "{}", run());

        let difference = trace.iter().zip(&replay).find(|(one, other)| one != other);
        assert!(trace == replay, "seed {seed} gave two traces: {difference:#?}");
        assert!(!traces.contains(&trace), "seed {seed} repeats another's trace");
        traces.push(trace);
    }
    for fault in faults {
        assert!(traces.iter().flatten().any(|line| line.contains(fault)), "no trace says `{fault}`");
    }
}

fn play(seed: u64, layout: &Layout, weather: Weather) -> Run {
    let partner = Arc::new(|path, _| panic!("the example calls only its own processes, not {path}"));
    simulate(Setting { seed, weather, sources: &example(), layout, partner }, async |simulation| {
        let (domain, applications) = (layout.domain_of("LoanService"), (0..).zip(APPLICATIONS.repeat(2)));
        try_join_all(applications.map(|(key, application)| apply(simulation, domain, key, application))).await.map(drop)
    })
}

pub fn example() -> Sources {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/loan-approval")).unwrap().flatten();
    let files = entries.map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()));
    Sources { name: "loans".into(), files: files.collect() }
}

async fn apply(
    simulation: &Simulation,
    domain: &str,
    key: u64,
    (amount, approved): (i64, Option<bool>),
) -> Result<(), String> {
    sleep(simulation.world.dice.milliseconds(0..=10)).await;
    let request = || {
        let request = Request::post("/services/LoanService/request").header("Idempotency-Key", key);
        let body = json!({ "name": "Ada", "amount": amount }).to_string();
        request.header("Content-Type", "application/json").body(body.into()).unwrap()
    };
    let (status, body) = simulation.domain(domain).insist(request).await;
    let reply: Value = serde_json::from_str(&body).unwrap_or_default();
    let is_right = approved.map_or(reply["fault"].is_string(), |approved| reply == json!({ "approved": approved }));
    if is_right { Ok(()) } else { Err(format!("{amount} got {status} {body}")) }
}

//! The loan approval, with many callers at once. It needs no suite from outside.

use std::fs;
use std::sync::Arc;

use axum::http::Request;
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use staffel_bpel::model::Sources;
use tokio::time::sleep;

use crate::simulation::{Run, Setting, Simulation, simulate};
use crate::storm::Weather;

const SEEDS: u64 = 12;
/// One for each path through the process, with the decision. The first is refused with a fault.
const APPLICATIONS: [(i64, Option<bool>); 4] =
    [(-5, None), (1000, Some(true)), (7500, Some(true)), (10_000_000, Some(false))];

#[test]
fn every_application_gets_its_decision_from_one_instance() {
    for (seed, weather) in seeds() {
        let endings = play(seed, weather).outcome.unwrap_or_else(|cause| panic!("seed {seed}, {weather:?}: {cause}"));
        // The four paths call the assessor twice and the approver twice.
        assert_eq!(endings.len(), 2 * (4 + 2 + 2), "seed {seed}, {weather:?}");
        assert!(endings.iter().all(|ending| ending.status == "completed"), "seed {seed}, {weather:?}: {endings:?}");
    }
}

#[test]
fn a_seed_replays_its_run_and_no_other() {
    let mut traces = Vec::new();
    for (seed, weather) in seeds() {
        let (first, second) = (play(seed, weather).trace, play(seed, weather).trace);
        let difference = first.iter().zip(&second).find(|(one, other)| one != other);
        assert!(first == second, "seed {seed}, {weather:?}: {difference:#?}");
        assert!(!traces.contains(&first), "seed {seed}, {weather:?} repeats another run");
        traces.push(first);
    }
    assert!(traces.iter().flatten().any(|line| line.contains("dies")));
}

fn seeds() -> impl Iterator<Item = (u64, Weather)> {
    (0..SEEDS).zip([Weather::Calm, Weather::Rough].into_iter().cycle())
}

fn play(seed: u64, weather: Weather) -> Run {
    let partner = Arc::new(|path, _| panic!("the example calls only its own processes, not {path}"));
    simulate(Setting { seed, weather, domains: &["bank"], partner }, async |simulation| {
        simulation.deploy(example()).await?;
        let applications = (0..).zip(APPLICATIONS.repeat(2));
        try_join_all(applications.map(|(key, application)| apply(simulation, "bank", key, application))).await.map(drop)
    })
}

fn example() -> Sources {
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

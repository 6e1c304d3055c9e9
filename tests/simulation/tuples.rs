//! Programs that write and take with no key, while commits go in doubt.

use std::collections::BTreeSet;
use std::sync::Arc;

use axum::http::Request;
use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::domain::Domain;
use crate::layout::Layout;
use crate::loans::example;
use crate::simulation::{Run, Setting, simulate};
use crate::storm::Weather;

const SEEDS: u64 = 20;
const NUMBERS: u64 = 40;

fn request(operation: &str, body: Value) -> Request<axum::body::Body> {
    let request = Request::post(format!("/api/spaces/s/{operation}")).header("Authorization", "Bearer token");
    request.body(body.to_string().into()).unwrap()
}

/// Returns how many tuples with its number it may have left.
async fn write_two_and_take_one(domain: &Domain, number: u64) -> BTreeSet<usize> {
    sleep(domain.site.world.dice.milliseconds(0..=3000)).await;
    let mut possible = match domain.send(request("write", json!({ "tuples": [[number], [number]] }))).await {
        Ok((200, _)) => BTreeSet::from([2]),
        Ok((503, _)) => return BTreeSet::from([0]),
        _ => return BTreeSet::from([0, 2]),
    };
    match domain.send(request("take", json!({ "template": [number] }))).await {
        Ok((200, _)) => possible = BTreeSet::from([1]),
        Ok((503, _)) => {}
        _ => _ = possible.insert(1),
    }
    possible
}

#[test]
fn a_request_whose_commit_is_in_doubt_takes_effect_once() {
    let mut doubts = 0;
    for seed in 0..SEEDS {
        let partner = Arc::new(|path, _| panic!("nothing is called, least of all {path}"));
        let setting = Setting { seed, weather: Weather::Rough, sources: &example(), layout: &Layout::Unsplit, partner };
        let Run { outcome, trace } = simulate(setting, async |simulation| {
            let domain = &simulation.domains[0];
            domain.persist(async |worker| worker.create_space("s").await.ok()).await;
            let possible = join_all((0..NUMBERS).map(|number| write_two_and_take_one(domain, number))).await;
            let (_, left) = domain.insist(|| request("readAll", json!({ "template": [null], "timeout": "0s" }))).await;
            let left = serde_json::from_str::<Value>(&left).unwrap_or_default()["tuples"].take();
            (0..).zip(possible).try_for_each(|(number, possible)| {
                let count = left.as_array().into_iter().flatten().filter(|it| it[0] == number).count();
                possible.contains(&count).then_some(()).ok_or(format!("{count} of {number} are left, not {possible:?}"))
            })
        });
        outcome.unwrap_or_else(|why| panic!("{}\nseed {seed}: {why}", trace.join("\n")));
        doubts += trace.iter().filter(|line| line.contains("is disconnected after a commit")).count();
    }
    assert!(doubts > 0);
}

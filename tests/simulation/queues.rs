//! Rules on many workers and domains, in the storm.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::http::Request;
use futures_util::FutureExt;
use futures_util::future::join_all;
use serde_json::{Value, json};
use staffel_bpel::model::Sources;
use staffel_bpel::placement::{Placement, QueuePlacement};
use staffel_rules::Optimisation;
use staffel_space::QueueStore;
use tokio::time::sleep;

use crate::common::Answer;
use crate::domain::Domain;
use crate::layout::Layout;
use crate::random_rules::Draw;
use crate::serial::{Entry, Serial, check};
use crate::simulation::{Run, Setting, Simulation, simulate};
use crate::storm::Weather;

const SEEDS: u64 = 40;
const MESSAGES: usize = 25;

/// Counts the messages of each key, and tells a partner each count a moment later. Its answer is kept.
const COUNTING: &str = r#"
    create queue q0 kind incoming interface http;
    create queue counts;
    create queue told kind outgoing interface http url "http://partner/counts" response answers;
    create queue answers;
    create slicing count on counts key /n/@k retain last 1;
    create rule add for q0 enqueue message <n k="{/m/@k}">{sum(qs:slice(/m/@k, "count")) + 1}</n> into counts;
    create rule tell for counts enqueue message . into told after "200ms";"#;

fn seeds() -> u64 {
    std::env::var("STAFFEL_TEST_SEEDS").map_or(SEEDS, |seeds| seeds.parse().expect("a number of seeds"))
}

fn sources(rules: &str) -> Sources {
    let settings = "[invoke]\nidempotent = true";
    Sources {
        name: "test".into(),
        files: [("test.rules", rules), ("staffel.toml", settings)]
            .map(|(path, text)| (path.into(), text.into()))
            .into(),
    }
}

async fn send(simulation: &Simulation, number: usize, (queue, text): (usize, String)) -> Entry {
    let dice = &simulation.world.dice;
    sleep(dice.milliseconds(0..=4000)).await;
    let request = || {
        let request = Request::post(format!("/queues/test/q{queue}")).header("Content-Type", "application/xml");
        request.header("Idempotency-Key", number).body(text.clone().into()).unwrap()
    };
    let (status, body) = simulation.domains[dice.index(simulation.domains.len())].insist(request).await;
    assert_eq!(status, 202, "{body}");
    let id = serde_json::from_str::<Value>(&body).unwrap()["id"].as_str().unwrap().parse().unwrap();
    Entry { id, queue: format!("q{queue}"), text }
}

async fn history(domain: &Domain, rules: &str) -> Vec<Entry> {
    let queues = Serial::new(rules, Optimisation::None).application.queues;
    let (names, keys): (BTreeMap<_, _>, Vec<_>) = queues.iter().map(|it| ((it.key, &it.name), it.key)).unzip();
    let all = domain.site.store.queued_after(&keys, 0, u32::MAX).await.unwrap().into_iter();
    all.map(|(_, it)| Entry { id: it.id, queue: names[&it.queue].clone(), text: it.message.text().into() }).collect()
}

#[test]
fn many_workers_with_crashes_give_what_some_serial_order_gives() {
    let (mut processed, mut deaths, mut splits) = (0, 0, 0);
    for seed in 0..seeds() {
        let mut draw = Draw::new(seed, false);
        let rules = draw.application();
        let layout = if seed % 3 == 0 {
            Layout::Unsplit
        } else {
            Layout::draw(&staffel_bpel::read(&sources(&rules)).0.unwrap(), seed)
        };
        splits += layout
            .placement()
            .into_iter()
            .flat_map(|it| it.queues.values())
            .filter(|it| it.domains().len() > 1)
            .count();
        let partner = Arc::new(|path, _| panic!("nothing is called, least of all {path}"));
        let setting = Setting { seed, weather: Weather::Rough, sources: &sources(&rules), layout: &layout, partner };
        let Run { outcome, trace } = simulate(setting, async |simulation| {
            let accepted = join_all((0..MESSAGES).map(|number| send(simulation, number, draw.message()))).await;
            simulation.settle().await;
            let histories = join_all(simulation.domains.iter().map(|domain| history(domain, &rules))).await;
            processed += histories.iter().map(Vec::len).sum::<usize>();
            check(&rules, &histories, accepted, &[])
        });
        outcome.unwrap_or_else(|why| panic!("{}\n{rules}{}\nseed {seed}: {why}", trace.join("\n"), layout.describe()));
        deaths += trace.iter().filter(|line| line.contains(" dies ")).count();
    }
    eprintln!("{processed} messages, {deaths} deaths, {splits} split queues");
    assert!(processed > 1000 && deaths > 10 && splits > 10);
}

#[test]
fn no_count_is_lost_or_repeated_while_history_moves_to_other_domains() {
    let bundle = staffel_bpel::read(&sources(COUNTING)).0.unwrap();
    let mut moves = 0;
    for seed in 0..seeds() {
        let partner = Arc::new(|_, body| async move { Answer::json(json!({ "heard": body })) }.boxed());
        let layouts = [0, 1, 2].map(|number| Layout::draw(&bundle, 3 * seed + number));
        let setting =
            Setting { seed, weather: Weather::Rough, sources: &sources(COUNTING), layout: &layouts[0], partner };
        let homes = |layout: &Layout| layout.placement().map(|it| it.queues["counts"].clone());
        moves += layouts.windows(2).filter(|pair| homes(&pair[0]) != homes(&pair[1])).count();
        let Run { outcome, trace } = simulate(setting, async |simulation| {
            let messages =
                (0..MESSAGES).map(|number| send(simulation, number, (0, format!("<m k=\"{}\"/>", number % 5))));
            tokio::join!(biased; join_all(messages), redeploy(simulation, &layouts[1..]));
            simulation.settle().await;
            let histories = join_all(simulation.domains.iter().map(|domain| history(domain, COUNTING))).await;
            check_counts(simulation, &histories, homes(&layouts[2]))
        });
        outcome.unwrap_or_else(|why| panic!("{}\nseed {seed}: {why}", trace.join("\n")));
    }
    assert!(moves > 10);
}

async fn redeploy(simulation: &Simulation, layouts: &[Layout]) {
    for placement in layouts.iter().filter_map(Layout::placement) {
        sleep(simulation.world.dice.milliseconds(0..=2000)).await;
        let deploy = async |worker: &staffel_runtime::Worker| {
            worker.deploy_placed(sources(COUNTING), Placement::clone(placement)).await.ok()
        };
        simulation.domains[0].persist(deploy).await;
    }
    // Until every domain has followed, and has fetched its history.
    for domain in &simulation.domains {
        while let all = join_all(simulation.domains.iter().map(|it| it.site.store.latest_program("test"))).await
            && (all.windows(2).any(|it| version(&it[0]) != version(&it[1]))
                || !domain.site.store.catching_up().await.unwrap().moves.is_empty())
        {
            sleep(Duration::from_millis(100)).await;
        }
    }
}

fn version<T>(latest: &staffel_space::Result<Option<(i32, T)>>) -> Option<i32> {
    latest.as_ref().unwrap().as_ref().map(|(number, _)| *number)
}

fn check_counts(
    simulation: &Simulation,
    histories: &[Vec<Entry>],
    homes: Option<QueuePlacement>,
) -> Result<(), String> {
    for key in 0..5 {
        let expected = Vec::from_iter((1..=MESSAGES / 5).map(|count| format!("<n k=\"{key}\">{count}</n>")));
        let is_its = |it: &&Entry| it.queue == "counts" && it.text.contains(&format!("\"{key}\""));
        let held =
            histories.iter().map(|history| Vec::from_iter(history.iter().filter(is_its).map(|it| it.text.clone())));
        let held = Vec::from_iter(
            simulation.domains.iter().map(|it| it.site.name).zip(held).filter(|(_, all)| !all.is_empty()),
        );
        let is_home = |name: &str| homes.iter().flat_map(QueuePlacement::domains).any(|home| home == name);
        if !matches!(&held[..], [(domain, all)] if *all == expected && is_home(domain)) {
            return Err(format!("the counts of {key} are {held:?}"));
        }
    }
    let answers = histories.iter().flatten().filter(|entry| entry.queue == "answers").count();
    match [simulation.world.partners.calls().len(), answers] {
        [MESSAGES, MESSAGES] => Ok(()),
        [calls, answers] => Err(format!("there are {calls} calls and {answers} answers")),
    }
}

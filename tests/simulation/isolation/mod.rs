//! Instances that read and write the same few keys at two providers, which have declared that this conflicts.

mod history;

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::Request;
use futures_util::future::{join_all, try_join_all};
use serde_json::{Value, json};
use staffel_bpel::model::Sources;
use staffel_space::Oversight;
use staffel_space::filter::InstanceFilter;
use tokio::time::sleep;

use crate::common::crew;
use crate::domain::Domain;
use crate::layout::Layout;
use crate::simulation::{Run, Setting, Simulation, simulate};
use crate::storm::Weather;
use history::{Access, History};

const SEEDS: u64 = 24;
const SERVICES: [&str; 2] = ["left", "right"];
/// The crew's operations that stand for reading, writing, and undoing a write.
const OPERATIONS: [&str; 3] = ["share", "ask", "insist"];

/// A plan has three letters for each step: the service, `r` or `w`, and the key. After a step `!` it throws.
fn sources() -> Sources {
    let [read, write, undo] = OPERATIONS;
    let letter = |at| format!("substring($in/c:key, 3 * $n - {at}, 1)");
    let at_service = |link: &str| {
        let handler = format!("<compensationHandler>{}</compensationHandler>", crew::invoke(link, undo, "step", ""));
        let (write, read) = (crew::invoke(link, write, "step", &handler), crew::invoke(link, read, "step", ""));
        format!("<if><condition>{} = 'w'</condition>{write}<else>{read}</else></if>", letter(1))
    };
    let body = format!(
        r#"<forEach counterName="n" parallel="no">
             <startCounterValue>1</startCounterValue>
             <finalCounterValue>string-length($in/c:key) div 3</finalCounterValue>
             <scope>
               <variables><variable name="step" element="c:item"><from>$in</from></variable></variables>
               <sequence>
                 <assign><copy><from>{}</from><to>$step/c:key</to></copy></assign>
                 <if><condition>{service} = 'l'</condition>{}
                   <elseif><condition>{service} = 'r'</condition>{}</elseif>
                   <else><throw faultName="c:changedItsMind"/></else>
                 </if>
               </sequence>
             </scope>
           </forEach>"#,
        letter(0),
        at_service("left"),
        at_service("right"),
        service = letter(2),
    );
    let settings = SERVICES.map(|it| format!("[partners.{it}]\nurl = 'ts://bank/{it}'\nidempotent = true\n")).concat();
    let files = [
        ("crew.wsdl", crew::WSDL.into()),
        ("p.bpel", crew::caller("start", &SERVICES, &body)),
        ("staffel.toml", settings),
    ];
    Sources { name: "bank".into(), files: files.map(|(path, text)| (path.to_owned(), text.into_bytes())).into() }
}

fn request(method: &str, path: &str, key: impl ToString, body: &Value) -> Request<Body> {
    let request = Request::builder().method(method).uri(path).header("Authorization", "Bearer token");
    let request = request.header("Idempotency-Key", key.to_string()).header("Content-Type", "application/json");
    request.body(body.to_string().into()).unwrap()
}

/// Carries each call out once, at some moment while it holds the job.
async fn provide(domain: &Domain, service: &str, history: &RefCell<History>) {
    let (dice, path) = (&domain.site.world.dice, format!("/api/spaces/bank/services/{service}"));
    loop {
        let (key, wish) = (dice.number(0..=u64::MAX), json!({ "lease_for": "15s" }));
        let (status, job) = domain.insist(|| request("POST", &format!("{path}/fetch"), key, &wish)).await;
        let Ok(job) = serde_json::from_str::<Value>(&job).inspect(|_| assert_eq!(status, 200, "{job}")) else {
            continue;
        };
        sleep(dice.milliseconds(0..=30)).await;
        let access = OPERATIONS.iter().position(|name| job["operation"] == *name).unwrap();
        let access = [Access::Read, Access::Write, Access::Undo][access];
        let resource = format!("{}/{service}/{}", domain.site.name, job["input"]["key"]);
        history.borrow_mut().add(job["key"].as_str().unwrap(), resource, access);
        sleep(dice.milliseconds(0..=30)).await;
        let ending = if access == Access::Undo { "done" } else { "reply" };
        let path = format!("{path}/jobs/{}/{ending}", job["job"].as_str().unwrap());
        let (status, body) = domain.insist(|| request("POST", &path, key, &job["input"])).await;
        assert!([204, 409].contains(&status), "{status} {body}");
    }
}

async fn scenario(
    simulation: &Simulation,
    layout: &Layout,
    is_declared: bool,
    history: &RefCell<History>,
) -> Result<(), String> {
    let (dice, [read, write, undo]) = (&simulation.world.dice, OPERATIONS);
    let pairs = [[write, write], [write, read], [undo, write], [undo, read], [undo, undo]];
    let conflicts = pairs.iter().filter(|_| is_declared).map(|pair| json!({ "operations": pair, "key": "*:key" }));
    let registration = json!({ "conflicts": conflicts.collect::<Vec<_>>() });
    let sites = || simulation.domains.iter().flat_map(|domain| SERVICES.map(|service| (domain, service)));
    for (domain, service) in sites() {
        let path = format!("/api/spaces/bank/services/{service}/providers/keeper");
        assert_eq!(domain.insist(|| request("PUT", &path, 0, &registration)).await.0, 204);
    }
    let (front, count) = (simulation.domain(layout.domain_of("Front")), dice.number(3..=7));
    let start = async |number| {
        let step = |_| [["l", "r"][dice.index(2)], ["w", "w", "r"][dice.index(3)], ["x", "y"][dice.index(2)]].concat();
        let plan = (0..dice.number(2..=4)).map(step).collect::<String>() + if dice.one_in(6) { "!!!" } else { "" };
        sleep(dice.milliseconds(0..=100)).await;
        let body = json!({ "key": plan, "value": number });
        match front.insist(|| request("POST", "/services/Front/start", number, &body)).await {
            (202, _) => Ok(()),
            refusal => Err(format!("{refusal:?}")),
        }
    };
    let play = async {
        try_join_all((0..count).map(start)).await?;
        loop {
            let rows = front.site.store.instances(&InstanceFilter::default()).await.unwrap();
            if rows.iter().all(|row| row.ended_at.is_some()) {
                history.borrow_mut().endings = rows;
                return Ok(());
            }
            sleep(Duration::from_millis(100)).await;
        }
    };
    let providers = sites().flat_map(|(domain, service)| [0, 1].map(|_| provide(domain, service, history)));
    tokio::select! { biased; played = play => played, _ = join_all(providers) => unreachable!("they never end") }
}

/// At random, but with all calls of a service in one domain, since each domain has spaces of its own.
fn split(sources: &Sources, seed: u64) -> Layout {
    let mut placement = Layout::draw(&staffel_bpel::read(sources).0.unwrap(), seed).placement().unwrap().clone();
    let activities = &mut placement.processes.get_mut("Caller").unwrap().activities;
    // A service's calls share a line, and so the name before the `#`.
    for (name, _) in activities.clone().iter().filter(|(name, _)| name.starts_with("invoke")) {
        activities.insert(name.clone(), activities[name.split('#').next().unwrap()].clone());
    }
    Layout::Split(placement)
}

fn play(seed: u64, is_declared: bool) -> (Run, History) {
    let (sources, history) = (sources(), RefCell::default());
    let layout = if seed % 4 < 2 { Layout::Unsplit } else { split(&sources, seed) };
    let weather = if seed.is_multiple_of(2) { Weather::Calm } else { Weather::Rough };
    let partner = Arc::new(|path, _| panic!("nothing is called over HTTP, least of all {path}"));
    let setting = Setting { seed, weather, sources: &sources, layout: &layout, partner };
    let mut run = simulate(setting, async |simulation| scenario(simulation, &layout, is_declared, &history).await);
    run.trace.insert(0, layout.describe());
    let mut history = history.into_inner();
    // Only one domain's clock in calm weather tells the order of the ends.
    history.are_ends_timed = seed.is_multiple_of(4);
    (run, history)
}

#[test]
fn the_histories_of_conflicting_processes_are_serializable() {
    let number = |name| std::env::var(name).ok().map(|it| it.parse::<u64>().unwrap());
    let seeds =
        number("STAFFEL_TEST_SEED").map_or(0..number("STAFFEL_TEST_SEEDS").unwrap_or(SEEDS), |one| one..one + 1);
    let (mut completed, mut victims, mut edges) = (0, 0, 0);
    for seed in seeds.clone() {
        let (Run { outcome, trace }, history) = play(seed, true);
        let checked = outcome.and_then(|_| history.check());
        edges +=
            checked.unwrap_or_else(|why| panic!("{}\n{history:#?}\nSTAFFEL_TEST_SEED={seed}: {why}", trace.join("\n")));
        completed += history.endings.iter().filter(|row| row.status == "completed").count();
        victims += history.endings.iter().filter(|row| row.fault.as_deref() == Some("isolationConflict")).count();
    }
    println!("{completed} instances completed, with {edges} conflicts between them, and {victims} gave way");
    assert!(seeds.count() == 1 || (victims > 0 && edges > 0 && completed > victims / 2));
}

#[test]
fn without_declared_conflicts_they_are_not() {
    let failures = (0..SEEDS).step_by(4).filter_map(|seed| play(seed, false).1.check().err());
    assert!(failures.filter(|why| why.contains("cycle")).count() > 0);
}

#[test]
fn a_seed_replays_a_run_with_spaces() {
    for seed in [1, 3] {
        assert!(play(seed, true).0.trace == play(seed, true).0.trace, "seed {seed} gave two traces");
    }
}

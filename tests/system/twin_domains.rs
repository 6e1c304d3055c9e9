//! Several domains on the twin in memory, with a paused clock: what takes too long or is too rare on real servers.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use staffel_bpel::model::Sources;
use staffel_bpel::placement::Placement;
use staffel_runtime::border::Question;
use staffel_runtime::{Running, Settings, Threads, Worker};
use staffel_space::memory::{MemoryBroker, MemoryCourier, MemoryStore};
use staffel_space::{NewDeployment, Phase, Split};
use tokio::time::sleep;
use uuid::Uuid;

use crate::shop::*;

async fn connected() -> [Running; 3] {
    let (courier, mut domains) = (Arc::new(MemoryCourier::default()), Vec::new());
    for name in ["bank", "risk", "shop"] {
        let (id, settings) = (Uuid::now_v7(), Settings { domain: name.into(), ..Settings::default() });
        let store = Arc::new(MemoryStore::new(name, Timestamp::UNIX_EPOCH));
        let exchange = Arc::new(MemoryBroker::default().exchange(id));
        domains.push(Worker::start(id, settings, store, exchange, courier.clone(), &Threads::current()).await.unwrap());
    }
    for Running { worker, .. } in &domains {
        for Running { worker: other, .. } in domains.iter().filter(|other| other.worker.id != worker.id) {
            worker.add_peer(&other.settings.domain, "amqp://twin/%2f", &other.public_key()).await.unwrap();
        }
    }
    domains.try_into().ok().unwrap()
}

fn sources() -> Sources {
    let bundle = shop(&[ASK, ANSWER]);
    let file = |name: &str| (name.to_owned(), std::fs::read(format!("{}/{name}", bundle.path())).unwrap());
    Sources { name: "shop".into(), files: [file("shop.wsdl"), file("sale.bpel")].into() }
}

fn placement() -> Placement {
    Placement::parse("domains = ['bank', 'risk']\nservices.Shop = 'risk'\nprocesses.Sale.home = 'risk'").unwrap()
}

async fn phase(domain: &Running, key: Uuid) -> Phase {
    domain.worker.store.border().fragment(key).await.unwrap().unwrap().phase
}

#[tokio::test(start_paused = true)]
async fn another_release_is_refused_and_a_domain_without_a_part_has_no_say() {
    let [bank, risk, shop] = connected().await;
    let stage = Question::Stage { release: "0.0.0".into(), key: Uuid::nil(), digest: [0; 32] };
    assert!(bank.worker.ask("risk", stage).await.unwrap_err().contains("risk refuses: it runs Staffel"));

    bank.worker.deploy_placed(sources(), placement()).await.unwrap();
    let key = risk.worker.store.catalog(&[]).await.unwrap().deployments[0].key.unwrap();
    assert_eq!(risk.worker.catalog().fragment(key, 0).unwrap().shared_name(), Some((key, 0)));
    assert!(shop.worker.ask("bank", Question::Descriptor(key)).await.is_err());
    shop.worker.ask("risk", Question::Follow(key, Phase::Retired)).await.unwrap();
    assert_eq!(phase(&risk, key).await, Phase::Active);
}

#[tokio::test(start_paused = true)]
async fn a_domain_that_compiles_another_net_stages_nothing() {
    let [bank, risk, _shop] = connected().await;
    bank.worker.deploy_placed(sources(), placement()).await.unwrap();
    let (store, key) = (bank.worker.store.border(), Uuid::from_u128(2));
    let first = bank.worker.store.catalog(&[]).await.unwrap().deployments[0].key.unwrap();
    let (program, sources) =
        (store.program(first).await.unwrap().unwrap(), store.sources(first).await.unwrap().unwrap());
    let deployment = NewDeployment {
        queues: Default::default(),
        name: "shop".into(),
        program,
        sources,
        services: vec![],
        processes: vec![],
        shapes: vec![],
    };
    store.stage(deployment, 2, Split { key, origin: None, others: vec!["risk".into()], untold: vec![] }).await.unwrap();

    let stage = Question::Stage { release: env!("CARGO_PKG_VERSION").into(), key, digest: [0; 32] };
    assert!(bank.worker.ask("risk", stage).await.unwrap_err().contains("to another net than bank"));
    assert_eq!(risk.worker.store.border().fragment(key).await.unwrap(), None);
}

#[tokio::test(start_paused = true)]
async fn of_two_deploys_at_once_no_domain_is_left_with_the_other_s_version() {
    let [bank, risk, _shop] = connected().await;
    let deploy = async |domain: &Running| domain.worker.deploy_placed(sources(), placement()).await;
    let outcomes = tokio::join!(deploy(&bank), deploy(&risk));
    sleep(Duration::from_secs(60)).await;
    let mut active = Vec::new();
    for domain in [&bank, &risk] {
        let deployments = domain.worker.store.catalog(&[]).await.unwrap().deployments;
        active.push(deployments.iter().map(|it| (it.key, it.active)).collect::<Vec<_>>());
    }
    assert_eq!(active[0], active[1]);
    assert_eq!(active[0].len(), usize::from(outcomes.0.is_ok() || outcomes.1.is_ok()), "{outcomes:?}");
    deploy(&bank).await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn what_a_dead_worker_has_staged_is_given_up_everywhere() {
    let [bank, risk, _shop] = connected().await;
    bank.worker.deploy(sources()).await.unwrap();
    let program = bank.worker.store.catalog(&[]).await.unwrap().deployments[0].program.clone().unwrap();
    let stage = async |domain: &Running, number: i32, origin: Option<&str>, other: &str| {
        let (name, program) = ("shop".into(), program.clone());
        let deployment = NewDeployment {
            queues: Default::default(),
            name,
            program,
            sources: "".into(),
            services: vec![],
            processes: vec![],
            shapes: vec![],
        };
        let key = Uuid::from_u128(number as u128);
        let split = Split { key, origin: origin.map(Into::into), others: vec![other.into()], untold: vec![] };
        domain.worker.store.border().stage(deployment, number, split).await.unwrap();
        key
    };
    let key = stage(&bank, 2, None, "risk").await;
    stage(&risk, 2, Some("bank"), "bank").await;
    let unknown_at_its_origin = stage(&risk, 3, Some("bank"), "bank").await;

    sleep(Duration::from_secs(240)).await;
    assert_eq!([phase(&bank, key).await, phase(&risk, key).await], [Phase::Staged; 2]);
    assert_eq!(phase(&risk, unknown_at_its_origin).await, Phase::Abandoned);
    sleep(Duration::from_secs(120)).await;
    assert_eq!([phase(&bank, key).await, phase(&risk, key).await], [Phase::Abandoned; 2]);
}

//! What Postgres and the twin in memory both promise about peers and split versions, and both couriers about mail.

use futures_util::StreamExt;
use jiff::Timestamp;
use staffel_space::Phase::*;
use staffel_space::memory::{MemoryCourier, MemoryStore};
use staffel_space::postgres::Database;
use staffel_space::rabbitmq::{Broker, RabbitCourier};
use staffel_space::*;
use tokio::runtime::Runtime;
use uuid::Uuid;

use crate::support::Fleet;

struct Subject<'a>(&'a dyn Store, &'a dyn BorderStore);

fn on_both(contract: impl AsyncFn(&Subject)) {
    let fleet = Fleet::new();
    let database = Database::new(fleet.database_url()).unwrap();
    database.migrate("bank").unwrap();
    Runtime::new().unwrap().block_on(async {
        let memory = MemoryStore::new("bank", Timestamp::now());
        for (name, store) in [("memory", &memory as &dyn Store), ("Postgres", &database.store())] {
            println!("in {name}");
            contract(&Subject(store, store.border())).await;
        }
    });
}

fn bundle(name: &str) -> NewDeployment {
    let (program, sources, services) = ("net".into(), "files".into(), vec!["Shop".into()]);
    NewDeployment {
        queues: Default::default(),
        name: name.into(),
        program,
        sources,
        services,
        processes: Vec::new(),
        shapes: Vec::new(),
    }
}

fn key(number: i32) -> Uuid {
    Uuid::from_u128(number as u128)
}

impl Subject<'_> {
    async fn stage(&self, number: i32, origin: Option<&str>, others: &[&str]) -> Result<()> {
        let (origin, others) = (origin.map(Into::into), others.iter().map(|&other| other.into()).collect());
        self.1.stage(bundle("shop"), number, Split { key: key(number), origin, others, untold: vec![] }).await
    }

    async fn advance(&self, number: i32, to: Phase) -> Result<()> {
        self.1.advance("shop", key(number), to).await
    }

    /// Its phase, and who is yet to be told.
    async fn state(&self, number: i32) -> (Phase, String) {
        let version = self.1.fragment(key(number)).await.unwrap().unwrap();
        (version.phase, version.split.unwrap().untold.join(" "))
    }

    async fn catalog(&self) -> Vec<(i32, bool)> {
        self.0.catalog(&[]).await.unwrap().deployments.iter().map(|it| (it.version, it.active)).collect()
    }
}

#[test]
fn the_first_seed_stays_and_a_peer_is_replaced_by_name() {
    on_both(async |it @ Subject(store, border)| {
        assert_eq!([border.seed([1; 32]).await.unwrap(), border.seed([2; 32]).await.unwrap()], [[1; 32]; 2]);
        let peer = |key| Peer { name: "risk".into(), amqp_url: "amqp://risk".into(), key: [key; 32] };
        border.add_peer(peer(1)).await.unwrap();
        let generation = store.catalog(&[]).await.unwrap().generation;
        border.add_peer(peer(2)).await.unwrap();
        assert!(border.peers().await.unwrap() == [peer(2)]);
        assert!(store.catalog(&[]).await.unwrap().generation > generation);

        it.stage(1, None, &["risk"]).await.unwrap();
        it.advance(1, Active).await.unwrap();
        assert!(matches!(border.remove_peer("risk").await, Err(Error::Refused(_))));
        store.undeploy("shop").await.unwrap();
        assert_eq!(
            [border.remove_peer("risk").await.unwrap(), border.remove_peer("risk").await.unwrap()],
            [true, false]
        );
    });
}

#[test]
fn a_staged_version_is_in_the_catalog_but_holds_no_name() {
    on_both(async |it @ Subject(store, _)| {
        it.stage(1, None, &["risk"]).await.unwrap();
        it.stage(1, None, &["risk"]).await.unwrap();
        assert_eq!(it.catalog().await, [(1, false)]);
        assert_eq!(store.catalog(&[]).await.unwrap().deployments[0].key, Some(key(1)));
        store.deploy(bundle("rival")).await.unwrap();
        assert!(it.advance(1, Active).await.is_err() && it.stage(2, None, &["risk"]).await.is_err());
        store.undeploy("rival").await.unwrap();
        it.advance(1, Active).await.unwrap();
        assert!(store.deploy(bundle("rival")).await.is_err());
    });
}

#[test]
fn an_abandoned_version_frees_its_number_and_cannot_be_activated() {
    on_both(async |it @ Subject(store, border)| {
        it.stage(1, None, &["risk"]).await.unwrap();
        it.advance(1, Abandoned).await.unwrap();
        it.advance(1, Active).await.unwrap();
        assert_eq!((it.state(1).await, it.catalog().await), ((Abandoned, "risk".into()), vec![]));
        assert_eq!((border.sources(key(1)).await.unwrap(), border.latest_version("shop").await.unwrap()), (None, 0));
        assert_eq!(store.deploy(bundle("shop")).await.unwrap(), 1);
        store.deploy(bundle("shop")).await.unwrap();
        assert!(it.stage(2, None, &["risk"]).await.is_err());
    });
}

#[test]
fn a_late_or_repeated_activation_never_puts_an_older_version_over_a_newer() {
    on_both(async |it @ Subject(store, _)| {
        it.stage(1, Some("risk"), &["risk", "vault"]).await.unwrap();
        it.stage(2, None, &["risk"]).await.unwrap();
        it.stage(3, Some("risk"), &["risk"]).await.unwrap();
        for number in [3, 1, 3, 1] {
            it.advance(number, Active).await.unwrap();
        }
        assert!(it.advance(2, Active).await.is_err());
        assert_eq!([it.state(1).await, it.state(3).await], [(Retired, "vault".into()), (Active, String::new())]);
        store.undeploy("shop").await.unwrap();
        it.advance(3, Active).await.unwrap();
        store.tidy().await.unwrap();
        assert_eq!(it.catalog().await, [(3, false), (2, false), (1, false)]);
    });
}

#[test]
fn word_is_owed_until_each_domain_has_heard_the_latest() {
    on_both(async |it @ Subject(store, border)| {
        it.stage(1, None, &["risk", "vault"]).await.unwrap();
        it.advance(1, Active).await.unwrap();
        border.told(key(1), "risk", Active).await.unwrap();
        assert_eq!(it.state(1).await, (Active, "vault".into()));
        store.deploy(bundle("shop")).await.unwrap();
        border.told(key(1), "vault", Active).await.unwrap();
        assert_eq!(it.state(1).await, (Retired, "risk vault".into()));
        assert_eq!(border.unsettled().await.unwrap().len(), 1);
        it.advance(1, Drained).await.unwrap();
        assert_eq!(border.unsettled().await.unwrap(), []);

        // Its activation has never come, but what that would have retired goes too.
        it.stage(3, Some("risk"), &["risk"]).await.unwrap();
        it.advance(3, Retired).await.unwrap();
        assert_eq!(it.catalog().await, [(3, false), (2, false)]);
    });
}

#[test]
fn mail_waits_in_its_own_mailbox_for_a_collector() {
    let fleet = Fleet::new();
    let rabbit = RabbitCourier::new(&Broker::new(fleet.amqp_url()).unwrap(), Uuid::nil());
    Runtime::new().unwrap().block_on(async {
        for courier in [&MemoryCourier::default() as &dyn Courier, &rabbit] {
            let mailboxes = [Uuid::now_v7().to_string(), Uuid::now_v7().to_string()];
            let lines = mailboxes.each_ref().map(|mailbox| courier.open(fleet.amqp_url(), mailbox));
            for (line, mailbox) in lines.iter().zip(&mailboxes) {
                line.openings().next().await.unwrap();
                assert_eq!(line.trouble(), None);
                assert!((0..300).all(|number| line.send(format!("{mailbox} {number}").into())));
            }
            for mailbox in mailboxes {
                let (mut mail, mut openings, mut number) = (courier.collect(&mailbox), 0, 0);
                while number < 300 {
                    match mail.next().await.unwrap() {
                        Mail::Opened => openings += 1,
                        Mail::Message { bytes, acknowledge } => {
                            assert_eq!(bytes, format!("{mailbox} {number}"));
                            acknowledge.await;
                            number += 1;
                        }
                    }
                }
                assert_eq!(openings, 1);
            }
        }
    });
}

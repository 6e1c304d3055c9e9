//! The contract that Postgres and the twin in memory both keep.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jiff::Timestamp;
use staffel_schema::{session, stratum};
use staffel_space::filter::{InstanceFilter, PoisonFilter, StatusFilter};
use staffel_space::memory::MemoryStore;
use staffel_space::postgres::Database;
use staffel_space::*;
use uuid::Uuid;

use crate::support::Fleet;

const INSTANCE: Uuid = Uuid::from_u128(1);
const KEY: Uuid = Uuid::from_u128(2);
const ME: Uuid = Uuid::from_u128(3);
const OTHER: Uuid = Uuid::from_u128(4);
const CALL: WorkId = WorkId { owner: INSTANCE, serial: 1 };

struct Subject<'a> {
    store: &'a dyn Store,
    process: i32,
}

fn on_both(contract: impl AsyncFn(Subject)) {
    let fleet = Fleet::new();
    let database = Database::new(fleet.database_url()).unwrap();
    database.migrate("main").unwrap();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        for (name, store) in
            [("memory", &MemoryStore::new("main", Timestamp::now()) as &dyn Store), ("Postgres", &database.store())]
        {
            println!("in {name}");
            store.deploy(bundle("shop")).await.unwrap();
            contract(Subject { store, process: store.catalog(&[]).await.unwrap().deployments[0].processes[0] }).await;
        }
    });
}

fn bundle(name: &str) -> NewDeployment {
    let activities = vec![ActivityLabel { label: "order".into(), kind: "invoke".into(), line: 3 }];
    let slots = vec![SlotLabel { scope: "Sale".into(), variable: "item".into(), part: None, type_name: None }];
    let processes = vec![ProcessLabels { name: "Sale".into(), activities, slots }];
    NewDeployment {
        queues: Default::default(),
        name: name.into(),
        program: "net".into(),
        sources: "files".into(),
        services: vec!["Shop".into()],
        processes,
        shapes: Vec::new(),
    }
}

impl Subject<'_> {
    async fn commit(&self, change: impl FnOnce(&mut Changes)) -> Result<Committed> {
        let (transaction, found) =
            self.store.begin(&Wanted { instances: [INSTANCE].into(), ..Wanted::default() }).await?;
        let mut changes = Changes { now: found.now, worker: ME, ..Changes::default() };
        change(&mut changes);
        transaction.commit(&changes).await
    }

    async fn find(&self, wanted: Wanted) -> Found {
        self.store.begin(&wanted).await.unwrap().1
    }

    async fn claim(&self, worker: Uuid) -> usize {
        self.store.claim(worker, &[CALL]).await.unwrap().calls.len()
    }

    fn instance(&self, status: Status, clock: u64) -> Instance {
        let steps = vec![HistoryStep { activity: 0, event: "started", detail: None }];
        let first_page = PageState { state: "head".into(), waiting: Vec::new() };
        let needs_clearing = status == Status::Terminated;
        Instance {
            id: INSTANCE,
            process: self.process,
            status,
            was: (clock > 1).then_some("running"),
            was_suspended: false,
            clock,
            steps,
            first_page,
            needs_clearing,
            is_admitted: false,
        }
    }

    fn call(&self, turn: Turn) -> Work {
        let work = Work::new(CALL, 0, WorkKind::Call, Timestamp::UNIX_EPOCH);
        Work { process: Some(self.process), activity: Some(0), partner: Some(1), body: "body".into(), turn, ..work }
    }
}

fn message(number: u128, now: Timestamp) -> StoredMessage {
    let (service, operation, expires_at) = ("Shop".into(), "add".into(), now + Duration::from_secs(3600));
    StoredMessage {
        received_at: Timestamp::UNIX_EPOCH,
        id: Uuid::from_u128(number),
        service,
        operation,
        properties: BTreeMap::new(),
        keys: vec![KEY],
        body: "m".into(),
        expires_at,
    }
}

const SUBSCRIPTION: Subscription = Subscription { key: KEY, instance: INSTANCE, serial: 2, arm: 0, frame: 40 };

#[test]
fn tuples_come_back_as_written_and_termination_clears_them() {
    on_both(async |it| {
        let page = PageKey { instance: INSTANCE, number: 1 };
        let values = [0, 40].map(|frame| VariableKey { instance: INSTANCE, frame, slot: 0 });
        let waiting = vec![RestingToken { activity: 0, waiting_for: "call", since: Timestamp::UNIX_EPOCH }];
        let written = it.commit(|changes| {
            changes.instances.push(it.instance(Status::Running, 1));
            changes.pages.push((page, PageState { state: "page".into(), waiting }));
            changes.values.extend(values.map(|key| (key, "<a/>".to_owned())));
            changes.work.insert(CALL, it.call(Turn::Due(Timestamp::UNIX_EPOCH)));
            changes.subscriptions.insert(SUBSCRIPTION);
        });
        written.await.unwrap();
        let look = async || {
            let (instances, routing_keys) = ([INSTANCE].into(), [(KEY, 1)].into());
            let wanted = Wanted { instances, routing_keys, work: vec![CALL], ..Wanted::default() };
            let (mut transaction, found) = it.store.begin(&wanted).await.unwrap();
            (found, transaction.fetch(&[page], &values).await.unwrap())
        };
        let (found, fetched) = look().await;
        assert_eq!((found.subscriptions, &found.instances[0].state[..]), (vec![SUBSCRIPTION], &b"head"[..]));
        assert_eq!(found.work, [(it.call(Turn::Due(Timestamp::UNIX_EPOCH)), Claim::Free)]);
        assert_eq!((&fetched.pages[&page][..], fetched.values.len()), (&b"page"[..], 2));
        assert_eq!(it.store.instance(INSTANCE).await.unwrap().unwrap().tokens[0].waiting_for, "call");

        it.commit(|changes| changes.instances.push(it.instance(Status::Terminated, 2))).await.unwrap();
        let (found, fetched) = look().await;
        assert!(found.subscriptions.is_empty() && found.work.is_empty() && fetched.pages.is_empty());
        assert_eq!(fetched.values.into_keys().collect::<Vec<_>>(), values[..1]);
        let shown = it.store.instance(INSTANCE).await.unwrap().unwrap();
        assert_eq!(shown.history.iter().map(|step| step.clock).collect::<Vec<_>>(), [1, 2]);
        let terminated = InstanceFilter { status: Some(StatusFilter::Terminated), ..InstanceFilter::default() };
        assert!(it.store.instances(&terminated).await.unwrap()[0].ended_at.is_some());
    });
}

#[test]
fn one_commit_clears_several_instances_and_spares_their_parcels_and_neighbours() {
    on_both(async |it| {
        let ids = [11, 12, 13].map(Uuid::from_u128);
        let rows = |owner| {
            [(1, WorkKind::Timer), (2, WorkKind::Parcel)]
                .map(|(serial, kind)| Work::new(WorkId { owner, serial }, 0, kind, Timestamp::UNIX_EPOCH))
        };
        let work = Vec::from_iter(ids.into_iter().flat_map(rows));
        let started = it.commit(|changes| {
            changes.instances.extend(ids.map(|id| Instance { id, ..it.instance(Status::Running, 1) }));
            changes.subscriptions.extend(ids.map(|instance| Subscription { instance, ..SUBSCRIPTION }));
            changes.work.extend(work.iter().map(|row| (row.id, row.clone())));
        });
        started.await.unwrap();

        let wanted = Wanted {
            instances: ids.into(),
            routing_keys: [(KEY, 3)].into(),
            work: work.iter().map(|row| row.id).collect(),
            ..Wanted::default()
        };
        let (transaction, found) = it.store.begin(&wanted).await.unwrap();
        let instances = [ids[0], ids[2]].map(|id| Instance { id, ..it.instance(Status::Terminated, 2) }).into();
        transaction.commit(&Changes { now: found.now, instances, ..Changes::default() }).await.unwrap();

        let found = it.find(wanted).await;
        assert_eq!(found.subscriptions, [Subscription { instance: ids[1], ..SUBSCRIPTION }]);
        let left = BTreeSet::from_iter(found.work.iter().map(|(row, _)| (row.id.owner, row.id.serial)));
        assert_eq!(left, [(ids[0], 2), (ids[1], 1), (ids[1], 2), (ids[2], 2)].into());
    });
}

#[test]
fn values_of_every_size_come_back_once_however_they_grow_shrink_and_go() {
    on_both(async |it| {
        let keys =
            [(0, 0), (1, 0), (2, 0), (1 << 62, 0)].map(|(frame, slot)| VariableKey { instance: INSTANCE, frame, slot });
        let (mut random, mut expected) = (fastrand::Rng::with_seed(1), BTreeMap::new());
        for clock in 1..150 {
            let written = it.commit(|changes| {
                changes.instances.push(it.instance(Status::Running, clock));
                for key in keys {
                    let length = [0, 300, 700, 1400, 9000][random.usize(..(1 + clock as usize / 5).min(5))];
                    match random.u8(..4) {
                        0 => changes.removed_values.extend(expected.remove(&key).map(|_| key)),
                        1 => {
                            changes.values.push((key, format!("<a b=\"{clock}\">{}</a>", "\u{e9}".repeat(length / 2))))
                        }
                        _ => {}
                    }
                }
                expected.extend(changes.values.iter().cloned());
            });
            written.await.unwrap();
            let wanted = Wanted { instances: [INSTANCE].into(), ..Wanted::default() };
            let fetched = it.store.begin(&wanted).await.unwrap().0.fetch(&[], &keys).await.unwrap();
            assert_eq!(fetched.values, expected);
            let shown = it.store.instance(INSTANCE).await.unwrap().unwrap().variables;
            assert!(shown.iter().map(|it| &it.value).eq(expected.values()), "{shown:?}");
        }
    });
}

#[test]
fn a_taken_request_or_conversation_key_undoes_the_whole_commit() {
    on_both(async |it| {
        let request =
            |changes: &mut Changes| _ = changes.requests.insert(KEY, (Request { id: KEY, ..Request::default() }, None));
        let conversation = |changes: &mut Changes| _ = changes.conversations.insert(KEY, INSTANCE);
        for take in [&request as &dyn Fn(&mut Changes), &conversation] {
            it.commit(take).await.unwrap();
            let again = it.commit(|changes| {
                changes.instances.push(it.instance(Status::Running, 1));
                take(changes);
            });
            assert!(matches!(again.await, Err(Error::Conflict(_))));
            assert!(it.store.instance(INSTANCE).await.unwrap().is_none());
        }
        let reply = Request { id: KEY, fingerprint: None, instance: Some(INSTANCE), reply: Some("done".into()) };
        it.commit(|changes| _ = changes.updated_requests.insert(KEY, reply.clone())).await.unwrap();
        assert_eq!(it.store.requests(&[KEY, OTHER]).await.unwrap(), [reply]);
    });
}

#[test]
fn looking_again_wakes_the_oldest_message_only_when_it_can_go_on() {
    on_both(async |it| {
        let woken = async |kind, change: &dyn Fn(&mut Changes)| {
            let committed = it.commit(|changes| {
                changes.touched_keys.insert(KEY, kind);
                change(changes);
            });
            committed.await.unwrap().woken.iter().map(|work| work.owner.as_u128()).collect::<Vec<_>>()
        };
        assert_eq!(
            woken(KeyKind::Routing, &|c| c.messages.extend([message(9, c.now), message(8, c.now)])).await,
            [0; 0]
        );
        assert_eq!(woken(KeyKind::Routing, &|c| _ = c.subscriptions.insert(SUBSCRIPTION)).await, [9]);
        assert_eq!(woken(KeyKind::Routing, &|c| c.removed_messages.push(Uuid::from_u128(9))).await, [8]);
        assert_eq!(woken(KeyKind::Conversation, &|c| _ = c.conversations.insert(KEY, INSTANCE)).await, [0; 0]);
        let found = it.find(Wanted { conversations: BTreeSet::from([KEY]), ..Wanted::default() }).await;
        assert_eq!((found.held_conversations, found.oldest_messages), (vec![KEY], vec![(KEY, Uuid::from_u128(8))]));
        assert_eq!(woken(KeyKind::Conversation, &|c| c.released_conversations.push(KEY)).await, [8]);
    });
}

#[test]
fn a_call_has_one_holder_until_that_worker_is_gone() {
    on_both(async |it| {
        it.store.renew_lease(OTHER, "").await.unwrap();
        it.commit(|changes| _ = changes.work.insert(CALL, it.call(Turn::Due(Timestamp::UNIX_EPOCH)))).await.unwrap();
        assert_eq!(it.store.sweep(ME, 10).await.unwrap().calls, [(CALL, it.process, 1)]);
        assert_eq!(it.store.sweep(ME, 10).await.unwrap().calls, []);
        it.store.hasten_calls().await.unwrap();

        assert_eq!((it.claim(OTHER).await, it.claim(ME).await, it.claim(OTHER).await), (1, 0, 1));
        assert_eq!(it.store.sweep(ME, 10).await.unwrap().others, []);
        it.store.resign(OTHER).await.unwrap();
        assert_eq!(it.store.sweep(ME, 10).await.unwrap().others, [CALL]);
        assert_eq!(it.find(Wanted { work: vec![CALL], ..Wanted::default() }).await.work[0].1, Claim::Lapsed(OTHER));
    });
}

#[test]
fn parked_work_is_neither_swept_nor_claimed() {
    on_both(async |it| {
        let mut parked = it.call(Turn::Parked { id: KEY, at: Timestamp::UNIX_EPOCH });
        parked.note_failure("down", Timestamp::UNIX_EPOCH);
        it.commit(|changes| _ = changes.work.insert(CALL, parked.clone())).await.unwrap();
        assert_eq!((it.store.sweep(ME, 10).await.unwrap().calls.len(), it.claim(ME).await), (0, 0));
        let rows = it
            .store
            .poisoned(&PoisonFilter { activity: Some("order".into()), ..PoisonFilter::default() })
            .await
            .unwrap();
        assert_eq!((rows[0].id, rows[0].instance_id, &*rows[0].error), (KEY, Some(INSTANCE), "down"));
        for id in [KEY, INSTANCE] {
            assert_eq!(it.store.parked_work(&[id]).await.unwrap(), std::slice::from_ref(&parked));
        }
    });
}

#[test]
fn a_retired_version_stays_in_the_catalog_while_it_has_running_instances() {
    on_both(async |it| {
        let versions = async || {
            it.store.tidy().await.unwrap();
            let catalog = it.store.catalog(&[]).await.unwrap();
            (
                catalog.generation,
                catalog.deployments.iter().map(|found| (found.version, found.active)).collect::<Vec<_>>(),
            )
        };
        it.commit(|changes| changes.instances.push(it.instance(Status::Running, 1))).await.unwrap();
        assert!(matches!(it.store.deploy(bundle("rival")).await, Err(Error::Refused(_))));
        assert_eq!(it.store.deploy(bundle("shop")).await.unwrap(), 2);
        assert_eq!(versions().await, (2, vec![(2, true), (1, false)]));
        it.commit(|changes| changes.instances.push(it.instance(Status::Completed, 2))).await.unwrap();
        assert_eq!(versions().await, (3, vec![(2, true)]));
        assert_eq!(
            (it.store.undeploy("shop").await.unwrap(), it.store.undeploy("shop").await.unwrap()),
            (Some(2), None)
        );
        assert_eq!(versions().await.1, []);
    });
}

#[test]
fn a_parcel_outlasts_its_instance_until_its_own_domain_confirms_it() {
    on_both(async |it| {
        let admitted = || Instance { is_admitted: true, was: None, ..it.instance(Status::Terminated, 7) };
        let parcel = it.call(Turn::Due(Timestamp::MAX - Duration::from_secs(86_400)));
        let parcel = Work { kind: WorkKind::Parcel, partner: None, domain: Some("risk".into()), ..parcel };
        let written = it.commit(|changes| {
            changes.instances.push(admitted());
            changes.work.insert(CALL, parcel.clone());
        });
        written.await.unwrap();
        assert!(matches!(it.commit(|changes| changes.instances.push(admitted())).await, Err(Error::Conflict(_))));
        let shown = it.store.instance(INSTANCE).await.unwrap().unwrap();
        assert_eq!((shown.history[0].clock, &shown.tokens[0].waiting_for[..]), (7, "domain risk"));

        for (domain, is_its_own) in [("vault", false), ("risk", true)] {
            it.store.hasten_parcels(domain).await.unwrap();
            assert_eq!(it.store.sweep(ME, 10).await.unwrap().parcels == [(CALL, "risk".into())], is_its_own);
            it.commit(|changes| changes.confirmed_parcels = [(domain.into(), [CALL].into())].into()).await.unwrap();
            assert_eq!(it.store.work(&[CALL]).await.unwrap().is_empty(), is_its_own);
        }
    });
}

#[test]
fn subscriptions_are_found_by_the_right_index_though_their_table_was_empty_at_its_last_vacuum() {
    let fleet = Fleet::new();
    let database = Database::new(fleet.database_url()).unwrap();
    database.migrate("main").unwrap();
    let mut client = ::postgres::Client::connect(fleet.database_url(), ::postgres::NoTls).unwrap();
    for statement in [session::COMMON, session::KEYED, "VACUUM ANALYZE subscription"] {
        client.batch_execute(statement).unwrap();
    }
    for (statement, arguments, index) in [
        (stratum::REMOVE_SUBSCRIPTIONS, "NULL, NULL, NULL", "subscription_pkey"),
        (stratum::CLEAR_INSTANCES, "NULL", "subscription_pkey"),
        (stratum::RELEASE_INSTANCE, "NULL", "subscription_pkey"),
        (stratum::SUBSCRIPTIONS, "NULL, NULL", "subscription_by_key"),
        (stratum::LOCK_INSTANCES, "NULL, NULL, NULL", "subscription_by_key"),
    ] {
        client.batch_execute(&format!("DEALLOCATE ALL; PREPARE it AS {statement}")).unwrap();
        let plan = client.query(&format!("EXPLAIN EXECUTE it({arguments})"), &[]).unwrap();
        let plan = Vec::from_iter(plan.iter().map(|row| row.get::<_, &str>(0)));
        assert!(plan.iter().any(|line| line.contains(index)), "{plan:#?}");
    }
}

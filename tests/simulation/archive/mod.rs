//! An archive of five nodes in the storm, while they are cut off, stopped, wiped, destroyed and given other risks.

mod disks;
mod ordeal;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use axum::http::Request;
use futures_util::future::join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use staffel_archive::keys::{SecretKey, generate};
use staffel_archive::{Joining, Location, NewFile, Recovery, container};
use staffel_custody::Ownership;
use staffel_runtime::Worker;
use staffel_runtime::operations::ProcessChange;
use staffel_space::filter::InstanceFilter;
use staffel_space::{ArchiveStore, EntryFilter, Oversight};
use tokio::time::{Instant, sleep};
use uuid::Uuid;

use crate::domain::Domain;
use crate::simulation::{Run, Simulation, on_paused_clock};
use crate::storm::Weather;
use disks::Disks;

const NODES: [&str; 5] = ["north", "south", "east", "west", "centre"];
const SEEDS: u64 = 16;
const FILES: usize = 8;
const APPLICATIONS: usize = 2;
const RECOVERY_TIME_MAX: Duration = Duration::from_secs(240);

struct Archive<'a> {
    simulation: &'a Simulation,
    disks: Disks,
    keys: Vec<SecretKey>,
    /// What has been put with success, by container.
    files: RefCell<BTreeMap<Uuid, String>>,
    /// With the node that has taken the order.
    deleted: RefCell<BTreeMap<Uuid, &'static str>>,
    destroyed: RefCell<BTreeSet<&'static str>>,
}

#[test]
fn no_container_is_lost_while_a_copy_survives_or_trimmed_below_its_number() {
    let number = |name: &str| std::env::var(name).ok().map(|text| text.parse::<u64>().expect("a number"));
    let (only, first) = (number("STAFFEL_TEST_SEED"), number("STAFFEL_TEST_FIRST_SEED").unwrap_or(0));
    let (mut trimmed, mut seen) = (0, String::new());
    for seed in only.map_or(first..first + number("STAFFEL_TEST_SEEDS").unwrap_or(SEEDS), |seed| seed..seed + 1) {
        let (Run { outcome, trace }, count) = play(seed);
        let told = Vec::from_iter(trace.iter().filter(|line| !line.contains(": message ")).cloned()).join("\n");
        outcome.unwrap_or_else(|why| panic!("{told}\nSTAFFEL_TEST_SEED={seed} fails: {why}"));
        (trimmed, seen) = (trimmed + count, seen + &told);
    }
    let events =
        ["is destroyed", "is wiped", "returns", "is parted", "is corrupted", "is deleted", "retires", " dies "];
    let counts = events.map(|event| (event, seen.matches(event).count()));
    eprintln!("{trimmed} copies trimmed; {counts:?}");
    assert!(only.is_some() || trimmed > 50 && counts.iter().all(|(_, count)| *count > 0));
}

fn play(seed: u64) -> (Run, usize) {
    let (copies, mut trimmed) = (if seed.is_multiple_of(3) { 2 } else { 3 }, 0);
    let run = on_paused_clock(async {
        let partner = Arc::new(|path, _| panic!("nothing is called, least of all {path}"));
        let world = Arc::new(crate::world::SimulatedWorld::new(seed, partner));
        let disks = Disks::new(&world, copies);
        let simulation = Simulation::of(world, &NODES, Weather::Rough, Location::Given(Arc::new(disks.clone()))).await;
        let (files, deleted, destroyed) = Default::default();
        let keys = SecretKey::read_all(&generate(false)).unwrap();
        let archive = Archive { simulation: &simulation, disks, keys, files, deleted, destroyed };
        // Without damage, every trim can be held to the full number.
        let outcome = simulation.attend(archive.play(copies, seed.is_multiple_of(2))).await;
        trimmed = archive.disks.truth().trimmed;
        let problem = archive.disks.truth().problems.first().cloned();
        Run { outcome: problem.map_or(outcome, Err).map(|()| Vec::new()), trace: simulation.world.trace.lines() }
    });
    (run, trimmed)
}

impl Archive<'_> {
    async fn play(&self, copies: usize, has_damage: bool) -> Result<(), String> {
        let (Simulation { domains, world, .. }, owner) = (self.simulation, &self.simulation.domains[0]);
        for domain in domains {
            self.join(domain).await;
        }
        let (worker, owners) = (owner.any_worker(), vec![self.keys[0].public().to_string()]);
        worker.archive().own(Ownership { owners, copies: copies as u32 }).await.unwrap();
        worker.deploy(crate::loans::example()).await.unwrap();
        let policy = ProcessChange {
            names: vec!["LoanApproval".into()],
            archive_after: Some("1s".into()),
            ..Default::default()
        };
        worker.steer_processes(policy).await.unwrap();
        world.storm.begin();
        tokio::join!(biased; self.apply_for_loans(owner), self.put_files(owner), self.undergo_ordeal(has_damage));

        for domain in self.survivors() {
            self.join(domain).await;
        }
        let deadline = Instant::now() + RECOVERY_TIME_MAX;
        while let Err(why) = self.check_copies(copies).await {
            if Instant::now() > deadline {
                return Err(why);
            }
            sleep(Duration::from_secs(1)).await;
        }
        self.read_back(self.survivors()[world.dice.index(self.survivors().len())]).await
    }

    fn survivors(&self) -> Vec<&Domain> {
        self.simulation.domains.iter().filter(|it| !self.destroyed.borrow().contains(it.site.name)).collect()
    }

    fn joining(&self) -> Joining {
        let risk = |kind| format!("{kind} {}", self.simulation.world.dice.index(3));
        let (region, operator, hazards) = (risk("region"), risk("operator"), vec![risk("hazard")]);
        Joining { region, operator, hazards, quota_bytes: 1 << 30, check_every_seconds: 30, lost_after_seconds: 8 }
    }

    async fn join(&self, domain: &Domain) {
        domain.persist(async |worker| worker.join_archive(self.joining()).await.ok()).await
    }

    async fn apply_for_loans(&self, owner: &Domain) {
        for number in 0..APPLICATIONS {
            let request = || {
                let request = Request::post("/services/LoanService/request").header("Content-Type", "application/json");
                request.header("Idempotency-Key", number).body(r#"{"name": "Ada", "amount": 1000}"#.into()).unwrap()
            };
            tokio::select! { biased; _ = owner.insist(request) => {}, () = sleep(Duration::from_secs(30)) => {} }
        }
    }

    async fn put_files(&self, owner: &Domain) {
        let files = (0..FILES).map(async |number| {
            sleep(self.simulation.world.dice.milliseconds(0..=3000)).await;
            let text = format!("file {number}");
            for _ in 0..3 {
                let file = NewFile { name: "file".into(), keys: Vec::new(), bytes: text.len() as u64 };
                let content = stream::iter([Ok(text.clone().into())]).boxed();
                if let Some(Ok(stored)) = owner.attempt(async |worker| worker.archive().put(file, content).await).await
                {
                    self.files.borrow_mut().insert(stored.id, text);
                    break;
                }
                sleep(Duration::from_secs(2)).await;
            }
        });
        join_all(files).await;
    }

    async fn check_copies(&self, copies: usize) -> Result<(), String> {
        let owner = &self.simulation.domains[0].site;
        let entries = owner.store.entries(&EntryFilter::default()).await.unwrap();
        let policy = InstanceFilter { process: Some("LoanApproval".into()), ..InstanceFilter::default() };
        let (left, has_owner) =
            (owner.store.instances(&policy).await.unwrap(), !self.destroyed.borrow().contains(owner.name));
        let truth = self.disks.truth();
        for entry in entries.iter().filter(|entry| !entry.is_file()) {
            let (fate, is_left) = (&truth.containers[&entry.container], left.iter().any(|it| it.id == entry.id));
            if !is_left && fate.most_holders < copies {
                return Err(format!("{} has been purged before it had its copies", entry.id));
            }
        }
        let files = self.files.borrow();
        let indexed = entries.iter().map(|entry| &entry.container).filter(|_| has_owner);
        for (id, fate) in files.keys().chain(indexed).map(|id| (id, &truth.containers[id])) {
            let wanted = match self.deleted.borrow().get(id) {
                Some(node) if !self.destroyed.borrow().contains(node) => 0,
                _ if fate.may_be_deleted || fate.is_lost => continue,
                _ => copies,
            };
            if (fate.holders(), fate.sound.len()) != (wanted, wanted) {
                return Err(format!("{id} should have {wanted} copies, and has {:?}", fate.sound));
            }
        }
        match left.iter().find(|it| has_owner && it.ended_at.is_some()) {
            Some(instance) => Err(format!("{} has not been archived", instance.id)),
            None => Ok(()),
        }
    }

    /// At a node that may never have had to do with them.
    async fn read_back(&self, reader: &Domain) -> Result<(), String> {
        let recover = async |worker: &Worker| {
            let found =
                worker.archive().recover(Recovery { owner: self.keys[0].public().to_string(), before: None }).await;
            found.ok().filter(|found| found.unanswered.keys().all(|name| self.destroyed.borrow().contains(&**name)))
        };
        let (found, files) = (reader.persist(recover).await.containers, self.files.borrow().clone());
        for (id, text) in files {
            let is_deleted = self.deleted.borrow().get(&id).is_some_and(|node| !self.destroyed.borrow().contains(node));
            let is_due = self.disks.truth().containers.get(&id).is_some_and(|it| !it.may_be_deleted && !it.is_lost);
            if (is_deleted || is_due) && found.contains(&id) != is_due {
                return Err(format!("{id} is {}", if is_due { "not found" } else { "back" }));
            }
            if !is_due {
                continue;
            }
            let download =
                async |worker: &Worker| worker.archive().download(id).await.ok()?.1.try_collect::<Vec<_>>().await.ok();
            let (sealed, mut read) = (reader.persist(download).await.concat(), String::new());
            let mut opened = container::open(&*sealed, &self.keys).unwrap();
            opened.entries().unwrap().nth(1).unwrap().unwrap().read_to_string(&mut read).unwrap();
            assert_eq!(read, text);
        }
        Ok(())
    }
}

//! The twin in memory, for trying bundles out and for tests. Its clock is tokio's, so it can be paused.

mod archive;
mod border;
mod courier;
mod deploy;
mod exchange;
mod interference;
mod listing;
mod oversight;
mod pulse;
mod queues;
mod remains;
mod spaces;
mod tables;
mod tally;
mod transaction;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use jiff::Timestamp;
use tokio::sync::{Mutex, watch};
use tokio::time::Instant;
use uuid::Uuid;

use crate::tally::{Recent, Tally};
use crate::*;
use interference::Connection;
use tables::{Lease, NotedHand, Tables};

pub use courier::MemoryCourier;
pub use exchange::MemoryBroker;
pub use interference::{Interference, Moment};

const BACKLOG_PAUSE_MAX: Duration = Duration::from_secs(300);

/// Clones share their tables. One transaction runs at a time.
#[derive(Clone)]
pub struct MemoryStore {
    tables: Arc<Mutex<Tables>>,
    /// What its clock showed at some instant.
    epoch: Arc<watch::Sender<(Timestamp, Instant)>>,
    connection: Connection,
}

impl MemoryStore {
    pub fn new(domain: &str, now: Timestamp) -> MemoryStore {
        let tables = Tables { domain: domain.to_owned(), ..Tables::default() };
        let epoch = Arc::new(watch::Sender::new((now, Instant::now())));
        MemoryStore { tables: Arc::new(Mutex::new(tables)), epoch, connection: Connection::default() }
    }

    /// How long until something happens by itself. None if only a message or a replay can move any instance.
    pub async fn idle_for(&self) -> Option<Duration> {
        let tables = self.tables.lock().await;
        let next = tables.due.iter().map(|(_, id)| tables.work[id].not_before).min()?;
        Some(next.duration_since(self.now()).try_into().unwrap_or_default())
    }

    pub fn now(&self) -> Timestamp {
        let (shown, at) = *self.epoch.borrow();
        shown + at.elapsed()
    }

    pub fn set_clock(&self, now: Timestamp) {
        self.epoch.send_replace((now, Instant::now()));
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn begin(&self, wanted: &Wanted) -> Result<(Box<dyn Transaction>, Found)> {
        self.connection.pass(Moment::Query).await?;
        let mut tables = self.tables.clone().lock_owned().await;
        let found = transaction::find(&mut tables, wanted, self.now());
        Ok((self.connection.around(transaction::Open(tables)), found))
    }

    async fn requests(&self, ids: &[Uuid]) -> Result<Vec<Request>> {
        Ok(self.tables.lock().await.find_requests(ids))
    }

    async fn claim(&self, worker: Uuid, wanted: &[WorkId]) -> Result<Claims> {
        self.connection.pass(Moment::Commit(&Changes::default())).await?;
        let (mut tables, now, mut calls) = (self.tables.lock().await, self.now(), Vec::new());
        for id in wanted {
            if let Some(work @ &Work { kind: WorkKind::Call, turn: Turn::Due(due), .. }) = tables.work.get(id)
                && work.not_before <= now
                && *tables.claims.entry(*id).or_insert(worker) == worker
            {
                tables.set_due(*id, due.min(now + SWEEP_GRACE));
                calls.push(tables.work[id].clone());
            }
        }
        let generation = calls.first().map(|_| tables.generation);
        drop(tables);
        self.connection.pass(Moment::Confirmation).await?;
        Ok(Claims { calls, generation })
    }

    async fn renew_lease(&self, worker: Uuid, report: &str) -> Result<Renewal> {
        self.connection.pass(Moment::Query).await?;
        let (mut tables, now) = (self.tables.lock().await, self.now());
        let others = tables.workers.iter().filter(|(id, _)| **id != worker);
        let reports = others.map(|(id, lease)| (*id, lease.report.clone())).collect();
        let new = Lease { started_at: now, renewed_at: now, steady_since: now, report: String::new() };
        let lease = tables.workers.entry(worker).or_insert(new);
        report.clone_into(&mut lease.report);
        if std::mem::replace(&mut lease.renewed_at, now) < now - LEASE / 2 {
            lease.steady_since = now;
        }
        let steady = lease.steady_since < now - LEASE;
        let dead = tables.workers.extract_if(.., |_, lease| steady && lease.renewed_at < now - LEASE);
        let dead: Vec<_> = dead.map(|(id, _)| id).collect();
        dead.iter().for_each(|id| tables.hands.entry(*id).or_default().at = now);
        let overdue = tables.workers.iter().filter(|(_, lease)| lease.renewed_at < now - LEASE / 2).map(|(id, _)| id);
        let gone = tables.hands.iter().filter(|(id, hand)| !tables.workers.contains_key(id) || hand.is_dropped());
        let marks = |id| tables.hands.get(id).map(|hand| hand.marks.clone()).unwrap_or_default();
        let gone: BTreeSet<_> = overdue.chain(gone.map(|(id, _)| id)).collect();
        let hands = gone.into_iter().map(|id| Hand { worker: *id, marks: marks(id) });
        Ok(Renewal { hands: hands.collect(), dead, generation: tables.generation, reports })
    }

    async fn note_hand(&self, hand: &Hand, acquitted: &[i64]) -> Result<()> {
        self.connection.pass(Moment::Query).await?;
        let mut tables = self.tables.lock().await;
        let marks = tables.hands.values_mut().flat_map(|hand| &mut hand.marks);
        marks.filter(|mark| acquitted.contains(mark)).for_each(|mark| *mark = 0);
        tables.hands.insert(
            hand.worker,
            NotedHand { marks: hand.marks.clone(), at: self.now(), holder: self.connection.caller() },
        );
        Ok(())
    }

    async fn resign(&self, worker: Uuid) -> Result<()> {
        let mut tables = self.tables.lock().await;
        tables.workers.remove(&worker);
        tables.hands.remove(&worker);
        Ok(())
    }

    async fn sweep(&self, worker: Uuid, most: u32) -> Result<Swept> {
        self.connection.pass(Moment::Query).await?;
        let (mut tables, now) = (self.tables.lock().await, self.now());
        let due = tables.due.iter().take_while(|(at, _)| *at <= now).map(|(_, id)| *id);
        let due: Vec<_> = due
            .filter(|id| !matches!(tables.claim(*id), Claim::Held(holder) if holder != worker))
            .take(most as usize)
            .collect();
        let mut swept = Swept::default();
        for id in due {
            let work = &tables.work[&id];
            let age = now.duration_since(work.not_before).unsigned_abs() / if work.domain.is_some() { 4 } else { 1 };
            let pause = match (work.process, work.partner, tables.claim(id)) {
                (Some(process), Some(partner), Claim::Free) if work.kind == WorkKind::Call => {
                    swept.calls.push((id, process, partner));
                    age
                }
                _ if let (WorkKind::Parcel, Some(domain)) = (work.kind, &work.domain) => {
                    swept.parcels.push((id, domain.clone()));
                    age
                }
                _ => {
                    swept.others.push(id);
                    if work.kind == WorkKind::Arrival { age } else { SWEEP_GRACE }
                }
            };
            tables.set_due(id, now + pause.clamp(SWEEP_GRACE, BACKLOG_PAUSE_MAX));
        }
        let next = tables.due.iter().find(|(at, id)| *at > now && tables.claim(*id) == Claim::Free);
        swept.next_due_in = next.map(|(at, _)| at.duration_since(now).unsigned_abs());
        Ok(swept)
    }

    async fn hasten_calls(&self) -> Result<()> {
        let (mut tables, now) = (self.tables.lock().await, self.now());
        let calls = tables.due.iter().map(|(_, id)| &tables.work[id]).filter(|work| {
            work.kind == WorkKind::Call && work.not_before <= now && tables.claim(work.id) == Claim::Free
        });
        for id in calls.map(|work| work.id).collect::<Vec<_>>() {
            tables.set_due(id, now);
            let work = tables.work.get_mut(&id).expect("it was found");
            if let Some(since) = &mut work.failing_since {
                *since += now.duration_since(std::mem::replace(&mut work.not_before, now));
            }
        }
        Ok(())
    }

    async fn hasten_parcels(&self, domain: &str) -> Result<()> {
        let (mut tables, now) = (self.tables.lock().await, self.now());
        let parcels = tables.work.values().filter(|work| work.is_parcel_for(domain));
        for id in parcels.map(|work| work.id).collect::<Vec<_>>() {
            tables.set_due(id, now);
        }
        Ok(())
    }

    async fn work(&self, ids: &[WorkId]) -> Result<Vec<Work>> {
        let tables = self.tables.lock().await;
        Ok(ids.iter().filter_map(|id| tables.work.get(id)).cloned().collect())
    }

    async fn count_messages(&self, most: u64) -> Result<u64> {
        Ok(most.min(self.tables.lock().await.messages.len() as u64))
    }

    async fn tidy(&self) -> Result<bool> {
        let (mut guard, now) = (self.tables.lock().await, self.now());
        let Tables { requests, deployments, instances, generation, workers, hands, work, .. } = &mut *guard;
        hands.retain(|worker, hand| workers.contains_key(worker) || hand.at >= now - HAND_LIFETIME);
        requests.retain(|_, (_, expiry)| expiry.is_none_or(|expiry| expiry >= now));
        for retired in
            deployments.iter_mut().filter(|it| it.version.phase == Phase::Retired && it.version.split.is_none())
        {
            let running = instances.values().filter(|it| it.ended_at.is_none()).map(|it| it.head.process);
            let calls = work.values().filter(|work| work.id.is_of_queues() && work.kind == WorkKind::Call);
            if !running.chain(calls.filter_map(|call| call.process)).any(|it| retired.processes.contains(&it)) {
                retired.version.phase = Phase::Drained;
                *generation += 1;
            }
        }
        Ok(false)
    }

    fn archive(&self) -> &dyn ArchiveStore {
        self
    }

    fn border(&self) -> &dyn BorderStore {
        self
    }

    async fn catalog(&self, known: &[i32]) -> Result<StoredCatalog> {
        let tables = self.tables.lock().await;
        let live = tables.deployments.iter().enumerate().rev();
        let live = live.filter(|(_, it)| !matches!(it.version.phase, Phase::Drained | Phase::Abandoned));
        let deployments = live.map(|(id, deployment)| StoredDeployment {
            id: id as i32,
            version: deployment.version.number,
            active: deployment.version.phase == Phase::Active,
            key: deployment.version.key(),
            processes: deployment.processes.clone().collect(),
            program: (!known.contains(&(id as i32))).then(|| deployment.bundle.program.clone()),
        });
        let controls = tables.controls.clone().into_iter();
        let controls = controls.map(|((subject, setting), value)| Control { subject, setting, value }).collect();
        Ok(StoredCatalog { generation: tables.generation, deployments: deployments.collect(), controls })
    }

    async fn deploy(&self, bundle: NewDeployment) -> Result<i32> {
        let mut tables = self.tables.lock().await;
        tables.require_free(&bundle)?;
        tables.require_settled_history(&bundle.name)?;
        tables.amend(&bundle.name, |versions| Ok(version::retire_active(versions, &[])))?;
        let number = version::latest_number(tables.versions_of(&bundle.name)) + 1;
        let version = Version { bundle: bundle.name.clone(), number, phase: Phase::Active, split: None };
        tables.add_deployment(bundle, version);
        Ok(number)
    }

    async fn undeploy(&self, name: &str) -> Result<Option<i32>> {
        self.tables.lock().await.amend(name, |versions| Ok(version::retire_active(versions, &[])))
    }

    async fn recent(&self, bundle: &str, process: &str, asker: Option<&str>) -> Result<Recent> {
        Ok(tally::recent(&*self.tables.lock().await, bundle, process, asker))
    }

    async fn tally(&self, instances: &[Uuid], asker: Option<&str>) -> Result<Tally> {
        Ok(tally::tally(&*self.tables.lock().await, instances, asker))
    }
}

//! The twin's tables and their indexes.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Weak;

use jiff::Timestamp;
use uuid::Uuid;

use super::Interference;
use super::archive::ArchiveTables;
use super::border::BorderTables;
use super::queues::QueueTables;
use super::spaces::SpaceTables;
use crate::listing::{ActionRow, BusinessKey};
use crate::*;

/// Timers let the messages and answers that were held with them go first.
const TIMER_DELAY: std::time::Duration = std::time::Duration::from_millis(250);

#[derive(Default)]
pub struct Tables {
    pub domain: String,
    pub generation: i64,
    pub archive: ArchiveTables,
    pub border: BorderTables,
    pub workers: BTreeMap<Uuid, Lease>,
    /// By worker.
    pub hands: BTreeMap<Uuid, NotedHand>,
    /// By id.
    pub deployments: Vec<Deployment>,
    pub instances: BTreeMap<Uuid, StoredInstance>,
    pub pages: BTreeMap<PageKey, PageState>,
    pub values: BTreeMap<VariableKey, String>,
    pub work: BTreeMap<WorkId, Work>,
    pub claims: BTreeMap<WorkId, Uuid>,
    pub due: BTreeSet<(Timestamp, WorkId)>,
    pub parked: BTreeMap<Uuid, WorkId>,
    pub requests: BTreeMap<Uuid, (Request, Option<Timestamp>)>,
    pub subscriptions: BTreeSet<Subscription>,
    pub conversations: BTreeMap<Uuid, Uuid>,
    /// With their position.
    pub messages: BTreeMap<Uuid, (StoredMessage, u64)>,
    pub message_keys: BTreeMap<(Uuid, u64), Uuid>,
    pub sequence: u64,
    pub business_keys: BTreeMap<Uuid, BTreeSet<BusinessKey>>,
    /// The split ones, with their process.
    pub purged: BTreeMap<Uuid, i32>,
    pub controls: BTreeMap<(Subject, Setting), String>,
    pub spaces: SpaceTables,
    pub queues: QueueTables,
    pub actions: BTreeMap<Uuid, ActionRow>,
}

#[derive(Default)]
pub struct NotedHand {
    pub marks: Vec<i64>,
    pub at: Timestamp,
    pub holder: Option<Weak<dyn Interference>>,
}

impl NotedHand {
    pub fn is_dropped(&self) -> bool {
        let is_gone = |holder: &Weak<dyn Interference>| holder.upgrade().is_none_or(|it| it.has_hung_up());
        !self.marks.is_empty() && self.holder.as_ref().is_some_and(is_gone)
    }
}

pub struct Lease {
    pub started_at: Timestamp,
    pub report: String,
    pub renewed_at: Timestamp,
    pub steady_since: Timestamp,
}

pub struct Deployment {
    pub bundle: NewDeployment,
    pub version: Version,
    pub processes: Range<i32>,
}

pub struct StoredInstance {
    pub head: Instance,
    pub started_at: Timestamp,
    pub ended_at: Option<Timestamp>,
    /// With each step's clock.
    pub history: Vec<(u64, HistoryStep, Timestamp)>,
}

impl Tables {
    pub fn find_requests(&self, ids: &[Uuid]) -> Vec<Request> {
        ids.iter().filter_map(|id| self.requests.get(id)).map(|(request, _)| request.clone()).collect()
    }

    pub fn subscriptions_under(&self, key: Uuid) -> impl Iterator<Item = &Subscription> {
        let first = Subscription { key, instance: Uuid::nil(), serial: 0, arm: 0, frame: 0 };
        self.subscriptions.range(first..).take_while(move |subscription| subscription.key == key)
    }

    pub fn oldest_message(&self, key: Uuid, now: Timestamp) -> Option<Uuid> {
        let mut ids = self.message_keys.range((key, 0)..=(key, u64::MAX)).map(|(_, id)| *id);
        ids.find(|id| self.messages[id].0.expires_at > now)
    }

    pub fn pages_of(&self, instance: Uuid) -> impl Iterator<Item = (&PageKey, &PageState)> {
        self.pages.range(PageKey { instance, number: 0 }..=PageKey { instance, number: u64::MAX })
    }

    pub fn values_of(&self, instance: Uuid) -> impl Iterator<Item = (&VariableKey, &String)> {
        let key = |frame, slot| VariableKey { instance, frame, slot };
        self.values.range(key(0, 0)..=key(u64::MAX, u32::MAX))
    }

    pub fn work_of(&self, owner: Uuid) -> impl Iterator<Item = &Work> {
        self.work.range(WorkId { owner, serial: 0 }..=WorkId { owner, serial: u64::MAX }).map(|(_, work)| work)
    }

    pub fn claim(&self, id: WorkId) -> Claim {
        match self.claims.get(&id) {
            None => Claim::Free,
            Some(worker) if self.workers.contains_key(worker) => Claim::Held(*worker),
            Some(worker) => Claim::Lapsed(*worker),
        }
    }

    pub fn add_work(&mut self, work: Work) {
        match work.turn {
            Turn::Due(at) => _ = self.due.insert((at, work.id)),
            Turn::Parked { id, .. } => _ = self.parked.insert(id, work.id),
            Turn::Suspended | Turn::Paused => {}
        }
        self.work.insert(work.id, work);
    }

    pub fn remove_work(&mut self, id: WorkId) -> Option<Work> {
        self.claims.remove(&id);
        let work = self.work.remove(&id)?;
        match work.turn {
            Turn::Due(at) => _ = self.due.remove(&(at, id)),
            Turn::Parked { id, .. } => _ = self.parked.remove(&id),
            Turn::Suspended | Turn::Paused => {}
        }
        Some(work)
    }

    pub fn release(&mut self, id: WorkId, now: Timestamp) {
        let mut work = self.remove_work(id).expect("it is held");
        if work.kind == WorkKind::Call {
            work.not_before = work.not_before.max(now);
        }
        let due = work.not_before.max(if work.kind == WorkKind::Timer { now + TIMER_DELAY } else { now });
        self.add_work(Work { turn: Turn::Due(due), failing_since: None, ..work });
    }

    pub fn set_due(&mut self, id: WorkId, at: Timestamp) {
        if let Some(Work { turn: Turn::Due(due), .. }) = self.work.get_mut(&id) {
            self.due.remove(&(std::mem::replace(due, at), id));
            self.due.insert((at, id));
        }
    }
}

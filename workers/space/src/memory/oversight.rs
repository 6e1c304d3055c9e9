//! Listings and controls, in the twin.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use staffel_tuples::{Link, Until};
use uuid::Uuid;

use super::tables::Tables;
use super::{MemoryStore, listing, pulse};
use crate::filter::{MessageFilter, Paging, PoisonFilter, Search, page_size};
use crate::listing::*;
use crate::pulse::Pulse;
use crate::{Oversight, Phase, Result, Setting, StoredMessage, Subject, Turn, Work, WorkKind};

#[async_trait]
impl Oversight for MemoryStore {
    async fn search(&self, search: &Search) -> Result<Vec<Uuid>> {
        Ok(listing::search(&*self.tables.lock().await, search))
    }

    async fn instance_rows(&self, ids: &[Uuid]) -> Result<Vec<InstanceRow>> {
        let tables = self.tables.lock().await;
        let found = BTreeSet::from_iter(ids).into_iter().rev().filter_map(|id| tables.instances.get(id));
        Ok(found.map(|instance| listing::row(&tables, instance)).collect())
    }

    async fn instance(&self, id: Uuid) -> Result<Option<InstanceDetail>> {
        Ok(listing::instance(&*self.tables.lock().await, id))
    }

    async fn poisoned(&self, filter: &PoisonFilter) -> Result<Vec<PoisonRow>> {
        Ok(listing::poisoned(&*self.tables.lock().await, filter))
    }

    async fn causes(&self, filter: &PoisonFilter) -> Result<Vec<CauseRow>> {
        Ok(listing::causes(&*self.tables.lock().await, filter))
    }

    async fn parked_work(&self, ids: &[Uuid]) -> Result<Vec<Work>> {
        let tables = self.tables.lock().await;
        let own = ids.iter().filter_map(|id| tables.parked.get(id)).map(|id| &tables.work[id]);
        let all = own.chain(ids.iter().flat_map(|owner| tables.work_of(*owner)));
        let parked: BTreeMap<_, _> = all.filter_map(|work| Some((work.parked_id()?, work))).collect();
        Ok(parked.into_values().cloned().collect())
    }

    async fn unmatched(&self, filter: &MessageFilter) -> Result<Vec<MessageRow>> {
        Ok(listing::unmatched(&*self.tables.lock().await, filter))
    }

    async fn messages(&self, ids: &[Uuid]) -> Result<Vec<StoredMessage>> {
        let tables = self.tables.lock().await;
        Ok(ids.iter().filter_map(|id| tables.messages.get(id)).map(|(message, _)| message.clone()).collect())
    }

    async fn is_routing(&self, messages: &[Uuid]) -> Result<bool> {
        let tables = self.tables.lock().await;
        let mut rows =
            messages.iter().flat_map(|message| tables.work_of(*message)).filter(|it| it.not_before <= self.now());
        Ok(rows.any(|work| matches!((work.kind, work.turn), (WorkKind::Route, Turn::Due(_)))))
    }

    async fn pulse(&self) -> Result<Pulse> {
        Ok(pulse::pulse(&*self.tables.lock().await, self.now()))
    }

    async fn sources_of(&self, bundle: &str, number: i32) -> Result<Option<(Bytes, bool)>> {
        let tables = self.tables.lock().await;
        let mut kept = tables.deployments.iter().filter(|it| it.version.phase != Phase::Abandoned);
        let found = kept.find(|it| it.bundle.name == bundle && it.version.number == number);
        Ok(found.map(|it| (it.bundle.sources.clone(), it.version.split.is_some())))
    }

    async fn set_control(&self, subject: &Subject, setting: Setting, value: Option<&str>) -> Result<()> {
        let (mut tables, key) = (self.tables.lock().await, (subject.clone(), setting));
        tables.generation += 1;
        tables.controls.remove(&key);
        tables.controls.extend(value.map(|value| (key, value.to_owned())));
        Ok(())
    }

    async fn release(&self, paused: &[i32], most: u32) -> Result<u64> {
        let mut tables = self.tables.lock().await;
        let is_free = |work: &&Work| work.turn == Turn::Paused && work.process.is_some_and(|it| !paused.contains(&it));
        let free: Vec<_> = tables.work.values().filter(is_free).map(|work| work.id).take(most as usize).collect();
        free.iter().for_each(|id| tables.release(*id, self.now()));
        Ok(free.len() as u64)
    }

    async fn expired(&self, subject: &Subject, age: Duration, most: u32) -> Result<Vec<Uuid>> {
        let (tables, now) = (self.tables.lock().await, self.now());
        let expired = tables.instances.iter().filter(|(id, instance)| {
            let (deployment, labels) = listing::process(&tables, instance.head.process);
            (crate::family_of(&deployment.bundle.name), &labels.name) == (&subject.bundle, &subject.process)
                && !tables.archive.sealed.contains_key(id)
                && instance.ended_at.is_some_and(|at| now.duration_since(at).unsigned_abs() > age)
        });
        Ok(expired.map(|(id, _)| *id).take(most as usize).collect())
    }

    async fn purge(&self, instances: &[Uuid]) -> Result<u64> {
        Ok(self.tables.lock().await.purge(instances))
    }

    async fn record(&self, action: ActionRow) -> Result<()> {
        self.tables.lock().await.actions.insert(action.id, ActionRow { at: self.now(), ..action });
        Ok(())
    }

    async fn actions(&self, Paging { before, limit }: &Paging) -> Result<Vec<ActionRow>> {
        let tables = self.tables.lock().await;
        let newest_first = tables.actions.range(..before.unwrap_or(Uuid::max())).rev();
        Ok(newest_first.map(|(_, action)| action.clone()).take(page_size(*limit) as usize).collect())
    }
}

impl Tables {
    pub fn purge(&mut self, instances: &[Uuid]) -> u64 {
        let has_ended = |id: &&Uuid| self.instances.get(id).is_some_and(|instance| instance.ended_at.is_some());
        let ended: BTreeSet<_> = instances.iter().filter(has_ended).collect();
        for &&id in &ended {
            let process = self.instances.remove(&id).expect("it was found").head.process;
            if listing::process(self, process).0.version.split.is_some() {
                self.purged.insert(id, process);
            }
            self.business_keys.remove(&id);
            self.spaces.withdraw(Link { instance: id, until: Until::Purge });
        }
        self.values.retain(|key, _| !ended.contains(&key.instance));
        self.requests.retain(|_, (it, expiry)| expiry.is_some() || it.instance.is_none_or(|id| !ended.contains(&id)));
        ended.len() as u64
    }
}

//! The archive's tables, in the twin.

use std::collections::BTreeMap;
use std::time::Duration;

use async_trait::async_trait;
use jiff::Timestamp;
use staffel_custody::{Entry, Key, KnownNode, Membership, Ownership, Record};
use tokio::sync::MutexGuard;
use uuid::Uuid;

use super::tables::Tables;
use super::{MemoryStore, Moment, listing};
use crate::filter::{key_patterns, page_size};
use crate::listing::{InstanceDetail, InstanceRow};
use crate::*;

#[derive(Default)]
pub struct ArchiveTables {
    state: ArchiveState,
    sealer: Option<(Uuid, Timestamp)>,
    containers: BTreeMap<Uuid, Versioned>,
    /// By id and container.
    entries: BTreeMap<(Uuid, Uuid), Entry>,
    /// By instance: its container and its mark.
    pub sealed: BTreeMap<Uuid, (Uuid, i64)>,
}

impl ArchiveTables {
    fn hasten(&mut self, now: Timestamp) {
        for it in self.containers.values_mut().filter(|it| it.record.due_at > Some(now)) {
            (it.version, it.record.due_at) = (it.version + 1, Some(now));
        }
    }
}

impl MemoryStore {
    async fn reach(&self) -> Result<MutexGuard<'_, Tables>> {
        self.connection.pass(Moment::Query).await?;
        Ok(self.tables.lock().await)
    }
}

#[async_trait]
impl ArchiveStore for MemoryStore {
    async fn state(&self) -> Result<ArchiveState> {
        let state = self.reach().await?.archive.state.clone();
        Ok(ArchiveState { now: self.now(), ..state })
    }

    async fn set_membership(&self, membership: &Membership) -> Result<()> {
        let mut tables = self.reach().await?;
        tables.generation += 1;
        tables.archive.state.membership = Some(membership.clone());
        tables.archive.hasten(self.now());
        Ok(())
    }

    async fn set_ownership(&self, ownership: &Ownership) -> Result<()> {
        self.reach().await?.archive.state.ownership = Some(ownership.clone());
        Ok(())
    }

    async fn set_trouble(&self, why: Option<&str>) -> Result<()> {
        self.reach().await?.archive.state.trouble = why.map(storable);
        Ok(())
    }

    async fn set_node(&self, name: &str, node: Option<&KnownNode>, is_upset: bool) -> Result<()> {
        let archive = &mut self.reach().await?.archive;
        archive.state.nodes.remove(name);
        archive.state.nodes.extend(node.map(|node| (name.to_owned(), node.clone())));
        if is_upset {
            archive.hasten(self.now());
        }
        Ok(())
    }

    async fn records(&self, ids: &[Uuid]) -> Result<(Timestamp, Vec<Versioned>)> {
        let containers = &self.reach().await?.archive.containers;
        Ok((self.now(), ids.iter().filter_map(|id| containers.get(id)).cloned().collect()))
    }

    async fn claim_due(&self, most: u32, time: Duration) -> Result<Vec<Record>> {
        let (containers, now) = (&mut self.reach().await?.archive.containers, self.now());
        let mut due = Vec::from_iter(containers.values_mut().filter(|it| it.record.due_at.is_some_and(|at| at <= now)));
        due.sort_by_key(|it| it.record.due_at);
        let claimed = due.into_iter().take(most as usize).map(|it| {
            (it.version, it.record.due_at) = (it.version + 1, Some(now + time));
            it.record.clone()
        });
        Ok(claimed.collect())
    }

    async fn swap(&self, swap: Swap<'_>) -> Result<bool> {
        self.connection.pass(Moment::Commit(&Changes::default())).await?;
        let is_made = make(&mut *self.tables.lock().await, &swap);
        self.connection.pass(Moment::Confirmation).await?;
        Ok(is_made)
    }

    async fn containers(&self, before: Uuid, only_at_risk: bool, most: u32) -> Result<Vec<Record>> {
        let containers = &self.reach().await?.archive.containers;
        let records = containers.range(..before).rev().map(|(_, it)| &it.record);
        Ok(records.filter(|it| it.is_at_risk() || !only_at_risk).take(most as usize).cloned().collect())
    }

    async fn entries(
        &self,
        EntryFilter { id, container, name, key, before, limit }: &EntryFilter,
    ) -> Result<Vec<Entry>> {
        let patterns = key.as_deref().map(key_patterns);
        let fits = |key: &Key| {
            let mut patterns = patterns.iter().flatten();
            patterns.any(|(name, value)| *value == key.value && name.as_ref().is_none_or(|name| *name == key.name))
        };
        let entries = &self.reach().await?.archive.entries;
        let found =
            entries.range(..(before.unwrap_or(Uuid::max()), Uuid::nil())).rev().map(|(_, it)| it).filter(|it| {
                id.is_none_or(|id| id == it.id)
                    && container.is_none_or(|container| container == it.container)
                    && name.as_ref().is_none_or(|name| *name == it.name)
                    && (key.is_none() || it.keys.iter().any(fits))
            });
        Ok(found.take(page_size(*limit) as usize).cloned().collect())
    }

    async fn take_turn(&self, worker: Uuid, time: Duration) -> Result<bool> {
        let (Tables { archive, workers, .. }, now) = (&mut *self.reach().await?, self.now());
        let is_free =
            archive.sealer.is_none_or(|(it, until)| it == worker || until < now || !workers.contains_key(&it));
        if is_free {
            archive.sealer = Some((worker, now + time));
        }
        Ok(is_free)
    }

    async fn weights(&self, instances: &[Uuid]) -> Result<BTreeMap<Uuid, u64>> {
        let tables = self.reach().await?;
        let weigh = |id: &Uuid| (*id, tables.values_of(*id).map(|(_, value)| value.len() as u64).sum());
        Ok(instances.iter().filter(|id| tables.instances.contains_key(id)).map(weigh).collect())
    }

    async fn export(&self, instances: &[Uuid]) -> Result<Vec<Ended>> {
        let tables = self.reach().await?;
        let details = instances.iter().filter_map(|id| listing::instance(&tables, *id));
        let ended = details.filter(|it| it.instance.ended_at.is_some()).map(
            |InstanceDetail { instance, variables, history, .. }| {
                let own = tables
                    .requests
                    .values()
                    .filter(|(it, expiry)| expiry.is_none() && it.instance == Some(instance.id));
                let replies = own.filter_map(|(request, _)| request.reply.clone()).collect();
                let keys = tables.business_keys.get(&instance.id).into_iter().flatten().cloned().collect();
                Ended {
                    mark: history.len() as i64,
                    instance: InstanceRow { keys, ..instance },
                    variables,
                    history,
                    replies,
                }
            },
        );
        Ok(ended.collect())
    }
}

fn make(tables: &mut Tables, swap: &Swap) -> bool {
    let (Swap { earlier, record, contents }, Tables { archive, instances, .. }) = (swap, &mut *tables);
    let (id, version) = (record.label.id, earlier.map(|it| it.version));
    let is_taken =
        |(instance, _): &(Uuid, i64)| archive.sealed.contains_key(instance) || !instances.contains_key(instance);
    if archive.containers.get(&id).map(|it| it.version) != version || contents.instances.iter().any(is_taken) {
        return false;
    }
    archive.containers.insert(id, Versioned { version: version.map_or(0, |it| it + 1), record: (*record).clone() });
    archive.state.totals = archive.state.totals.plus(swap.growth());
    archive.sealed.extend(contents.instances.iter().map(|(instance, mark)| (*instance, (id, *mark))));
    archive.entries.extend(contents.entries.iter().map(|entry| ((entry.id, id), entry.clone())));
    if swap.is_forgetting() {
        archive.entries.retain(|(_, container), _| *container != id);
        archive.sealed.retain(|_, (container, _)| *container != id);
    } else if swap.is_confirming() {
        let released = archive.sealed.extract_if(.., |_, (container, _)| *container == id);
        let unchanged =
            released.filter(|(id, (_, mark))| instances.get(id).is_some_and(|it| it.history.len() as i64 == *mark));
        let unchanged = Vec::from_iter(unchanged.map(|(id, _)| id));
        tables.purge(&unchanged);
    }
    true
}

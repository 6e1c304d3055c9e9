//! The history of queues in the twin.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use jiff::Timestamp;
use staffel_limits::SLICE_BYTES_MAX;
use staffel_rules::{FoundSlice, Lookups, SliceId};

use super::interference::Moment;
use super::tables::Tables;
use super::{MemoryStore, listing};
use crate::*;

#[derive(Default)]
pub struct QueueTables {
    /// By queue and position.
    messages: BTreeMap<(i64, i64), (Queued, Vec<SliceId>)>,
    /// Positions, with their queue.
    slices: BTreeMap<SliceId, BTreeMap<i64, i64>>,
    last_position: i64,
    /// Of all versions that have been active.
    unindexed: Vec<Unindexed>,
    pub moves: Vec<HistoryMove>,
}

impl QueueTables {
    pub fn add(&mut self, messages: &NewQueued) {
        for (message, slices) in messages {
            self.last_position += 1;
            slices.iter().for_each(|id| {
                _ = self.slices.entry(id.clone()).or_default().insert(self.last_position, message.queue)
            });
            self.messages.insert((message.queue, self.last_position), (message.clone(), slices.clone()));
        }
    }

    pub fn read_slices(&self, lookups: &Lookups) -> Vec<FoundSlice> {
        let found = lookups.iter().map(|(id, lookup)| {
            let shown =
                self.newest_of(id, i64::MAX).take_while(|(_, it)| lookup.cutoff.is_none_or(|cutoff| it.at > cutoff));
            let messages = Vec::from_iter(shown.take(lookup.most).map(|(position, it)| (position, it.message.clone())));
            let fits = messages.iter().map(|(_, message)| message.text().len()).sum::<usize>() <= SLICE_BYTES_MAX;
            FoundSlice {
                messages: fits.then_some(messages),
                end: self.newest_of(id, i64::MAX).next().map_or(0, |it| it.0),
            }
        });
        found.collect()
    }

    fn newest_of(&self, slice: &SliceId, before: i64) -> impl Iterator<Item = (i64, &Queued)> {
        let entries = self.slices.get(slice).into_iter().flat_map(move |entries| entries.range(..before).rev());
        entries.map(|(position, queue)| (*position, &self.messages[&(*queue, *position)].0))
    }

    fn between(&self, queue: i64, after: i64, before: i64) -> impl DoubleEndedIterator<Item = (i64, &Queued)> {
        let found =
            self.messages.range((queue, after)..(queue, before.max(after))).filter(move |(key, _)| key.1 > after);
        found.map(|((_, position), (message, _))| (*position, message))
    }

    fn remove(&mut self, queue: i64, position: i64) {
        for id in self.messages.remove(&(queue, position)).into_iter().flat_map(|(_, slices)| slices) {
            self.slices.entry(id).or_default().remove(&position);
        }
    }
}

impl Tables {
    pub fn require_settled_history(&self, bundle: &str) -> Result<()> {
        let moving = self.served_moves().find(|it| self.deployments[it.deployment as usize].bundle.name == bundle);
        moving.map_or(Ok(()), |it| Err(crate::queues::history_is_moving(bundle, &it.source)))
    }

    /// What the last version has indexed stays so, and an empty queue has nothing to index.
    pub fn activate_slicings(&mut self, id: usize) {
        let new = &self.deployments[id].bundle;
        let last = self.latest_served(&new.name, |other| other != id);
        for (slicing, _, queue) in new.queues.slicings.iter().cloned() {
            let own = Unindexed { deployment: id as i32, slicing, queue, after: 0 };
            let is_alike =
                |it: &&Unindexed| (Some(it.deployment as usize), it.slicing, it.queue) == (last, slicing, queue);
            let has_it = |last: usize| self.deployments[last].bundle.queues.slicings.iter().any(|it| it.0 == slicing);
            let was_whole = last.is_some_and(has_it) && !self.queues.unindexed.iter().any(|it| is_alike(&it));
            self.queues.unindexed.retain(|it| *it != own);
            if !was_whole && self.queues.between(queue, 0, i64::MAX).next().is_some() {
                self.queues.unindexed.push(own);
            }
        }
    }

    pub fn declare_queues(&mut self, id: usize) {
        let (DeclaredQueues { slicings, sources, .. }, deployment) = (&self.deployments[id].bundle.queues, id as i32);
        let unindexed = slicings.iter().map(|&(slicing, _, queue)| Unindexed { deployment, slicing, queue, after: 0 });
        self.queues.unindexed.extend(unindexed);
        let moves = sources.iter().map(|source| HistoryMove {
            deployment,
            source: source.clone(),
            after: 0,
            taken: Vec::new(),
        });
        self.queues.moves.extend(moves);
    }

    pub fn catching_up(&self) -> CatchingUp {
        let is_active = |it: &&Unindexed| self.deployments[it.deployment as usize].version.phase == Phase::Active;
        CatchingUp {
            unindexed: self.queues.unindexed.iter().filter(is_active).cloned().collect(),
            moves: self.served_moves().cloned().collect(),
        }
    }

    fn served_moves(&self) -> impl Iterator<Item = &HistoryMove> {
        let phase = |it: &HistoryMove| self.deployments[it.deployment as usize].version.phase;
        self.queues.moves.iter().filter(move |it| matches!(phase(it), Phase::Active | Phase::Retired))
    }

    fn latest_served(&self, bundle: &str, counts: impl Fn(usize) -> bool) -> Option<usize> {
        let own = self.deployments.iter().enumerate().filter(|(id, it)| it.bundle.name == bundle && counts(*id));
        let served = own.filter(|(_, it)| !matches!(it.version.phase, Phase::Staged | Phase::Abandoned));
        served.max_by_key(|(_, it)| it.version.number).map(|(id, _)| id)
    }
}

fn page<'q>(messages: impl IntoIterator<Item = (i64, &'q Queued)>, most: u32) -> QueuedPage {
    let mut bytes = 0;
    let has_room = |(_, it): &(i64, &Queued)| {
        bytes += it.message.text().len();
        bytes - it.message.text().len() < PAGE_BYTES_MAX
    };
    messages.into_iter().take(most as usize).take_while(has_room).map(|(position, it)| (position, it.clone())).collect()
}

#[async_trait]
impl QueueStore for MemoryStore {
    async fn queued_after(&self, queues: &[i64], after: i64, most: u32) -> Result<QueuedPage> {
        let tables = &self.tables.lock().await.queues;
        let each = queues.iter().flat_map(|queue| tables.between(*queue, after, i64::MAX).take(most as usize));
        Ok(page(BTreeMap::from_iter(each), most))
    }

    async fn queued_before(&self, queues: &[i64], before: i64, most: u32) -> Result<QueuedPage> {
        let tables = &self.tables.lock().await.queues;
        let each = queues.iter().flat_map(|queue| tables.between(*queue, 0, before).rev().take(most as usize));
        Ok(page(BTreeMap::from_iter(each).into_iter().rev(), most))
    }

    async fn slice_before(&self, slice: &SliceId, before: i64, most: u32) -> Result<QueuedPage> {
        Ok(page(self.tables.lock().await.queues.newest_of(slice, before), most))
    }

    async fn oldest_shown(&self, slice: &SliceId, last: Option<u32>, age: Option<Duration>) -> Result<i64> {
        let tables = &self.tables.lock().await.queues;
        let young =
            tables.newest_of(slice, i64::MAX).take_while(|(_, it)| age.is_none_or(|age| it.at > self.now() - age));
        Ok(young.take(last.map_or(usize::MAX, |last| last as usize)).last().map_or(i64::MAX, |(position, _)| position))
    }

    async fn queue_sizes(&self, queues: &[i64], most: u64) -> Result<Vec<(u64, Option<Timestamp>)>> {
        let tables = &self.tables.lock().await.queues;
        let all = |queue: &i64| tables.between(*queue, 0, i64::MAX);
        Ok(queues
            .iter()
            .map(|it| (all(it).take(most as usize).count() as u64, all(it).next_back().map(|it| it.1.at)))
            .collect())
    }

    async fn backlogs(&self) -> Result<Vec<Backlog>> {
        let tables = self.tables.lock().await;
        let rows = tables.work.values().filter(|work| work.id.is_of_queues()).filter_map(|work| {
            let (deployment, labels) = listing::process(&tables, work.process?);
            let ActivityLabel { label, kind, .. } = labels.activities[work.activity.or(work.partner)? as usize].clone();
            let parked = u64::from(work.parked_id().is_some());
            Some(Backlog { bundle: deployment.bundle.name.clone(), kind, name: label, waiting: 1 - parked, parked })
        });
        Ok(rows.collect())
    }

    async fn flows(&self, queues: &[i64], most: u64, within: Duration) -> Result<Vec<Flow>> {
        let (tables, mut flows) = (&self.tables.lock().await.queues, BTreeMap::new());
        let newest = queues.iter().flat_map(|queue| tables.between(*queue, 0, i64::MAX).rev().take(most as usize));
        for (_, message) in newest.filter(|(_, message)| message.at > self.now() - within) {
            let (queue, from) = (message.queue, message.cause.map(|(_, queue)| queue));
            let flow = flows.entry((queue, from)).or_insert(Flow { queue, from, ..Flow::default() });
            flow.count += 1;
            flow.bytes += message.message.text().len() as u64;
            flow.handled_bytes += u64::from(message.handled_bytes);
        }
        Ok(flows.into_values().collect())
    }

    async fn latest_program(&self, bundle: &str) -> Result<Option<(i32, Bytes)>> {
        let tables = self.tables.lock().await;
        let latest = tables.latest_served(bundle, |_| true).map(|id| &tables.deployments[id]);
        Ok(latest.map(|it| (it.version.number, it.bundle.program.clone())))
    }

    async fn catching_up(&self) -> Result<CatchingUp> {
        Ok(self.tables.lock().await.catching_up())
    }

    async fn index(&self, from: &Unindexed, reached: Option<i64>, entries: &[(i64, Timestamp, String)]) -> Result<()> {
        let Tables { queues, generation, .. } = &mut *self.tables.lock().await;
        let Some(index) = queues.unindexed.iter().position(|it| it == from) else { return Ok(()) };
        for (position, _, key) in entries {
            let id = SliceId { slicing: from.slicing, key: key.clone() };
            if let Some((_, slices)) = queues.messages.get_mut(&(from.queue, *position)) {
                slices.push(id.clone());
                queues.slices.entry(id).or_default().insert(*position, from.queue);
            }
        }
        match reached {
            Some(position) => queues.unindexed[index].after = position,
            None => drop(queues.unindexed.remove(index)),
        }
        *generation += i64::from(reached.is_none());
        Ok(())
    }

    async fn import(&self, after: i64, progress: &HistoryMove, messages: &NewQueued) -> Result<()> {
        self.connection.pass(Moment::Commit(&Changes::default())).await?;
        let mut tables = self.tables.lock().await;
        let is_it = |it: &&mut HistoryMove| {
            (it.deployment, &it.source, it.after) == (progress.deployment, &progress.source, after)
        };
        if let Some(stored) = tables.queues.moves.iter_mut().find(is_it) {
            *stored = progress.clone();
            tables.queues.add(messages);
        }
        drop(tables);
        self.connection.pass(Moment::Confirmation).await
    }

    async fn end_move(&self, ended: &HistoryMove) -> Result<()> {
        let mut tables = self.tables.lock().await;
        tables.queues.moves.retain(|it| (it.deployment, &it.source) != (ended.deployment, &ended.source));
        tables.generation += 1;
        Ok(())
    }

    async fn remove_queued(&self, queues: &[i64], positions: &[i64]) -> Result<()> {
        let tables = &mut self.tables.lock().await.queues;
        queues.iter().for_each(|queue| positions.iter().for_each(|position| tables.remove(*queue, *position)));
        Ok(())
    }

    async fn forget(&self, retention: &Retention, after: i64, most: u32) -> Result<Option<i64>> {
        let (mut all, now) = (self.tables.lock().await, self.now());
        let &Retention { deployment, queue, age, ref kept } = retention;
        let is_unindexed = all.queues.unindexed.iter().any(|it| (it.deployment, it.queue) == (deployment, queue));
        if is_unindexed || all.deployments[deployment as usize].version.phase != Phase::Active {
            return Ok(None);
        }
        let tables = &mut all.queues;
        let old = tables.between(queue, after, i64::MAX).take(most as usize).filter(|(_, it)| it.at < now - age);
        let old = Vec::from_iter(old.map(|(position, _)| position));
        for position in &old {
            let (message, slices) = &tables.messages[&(queue, *position)];
            let shows = |id: &SliceId, Kept { slicing, last, age }: &Kept| {
                let mut newer = tables.slices[id].range((Excluded(position), Unbounded));
                id.slicing == *slicing
                    && age.is_none_or(|age| message.at > now - age)
                    && last.is_none_or(|last| newer.nth(last as usize - 1).is_none())
            };
            if !slices.iter().any(|id| kept.iter().any(|kept| shows(id, kept))) {
                tables.remove(queue, *position);
            }
        }
        Ok(old.last().copied().filter(|_| old.len() == most as usize))
    }
}

//! The twin's transaction: it holds all the tables, and changes them only when it commits.

use std::collections::BTreeSet;

use async_trait::async_trait;
use jiff::Timestamp;
use staffel_rules::FoundSlice;
use staffel_tuples::{Lookups, Supplied};
use tokio::sync::OwnedMutexGuard;
use uuid::Uuid;

use super::listing::resting;
use super::tables::{StoredInstance, Tables};
use crate::*;

pub struct Open(pub OwnedMutexGuard<Tables>);

pub fn find(tables: &mut Tables, wanted: &Wanted, now: Timestamp) -> Found {
    let (spaces, tables) = (tables.spaces.open(wanted, now), &*tables);
    let subscriptions = wanted.routing_keys.iter().flat_map(|(key, most)| {
        let is_suspended = |it: &Subscription| {
            tables.instances.get(&it.instance).is_some_and(|it| it.head.status == Status::Suspended)
        };
        let those = |suspended| tables.subscriptions_under(*key).filter(move |it| is_suspended(it) == suspended);
        those(false).chain(those(true)).take(*most as usize)
    });
    let subscriptions: Vec<_> = subscriptions.copied().collect();
    let locked: BTreeSet<_> =
        wanted.instances.iter().chain(subscriptions.iter().map(|found| &found.instance)).collect();
    let instances = locked.into_iter().filter_map(|&id| {
        let Some(StoredInstance { head, .. }) = tables.instances.get(&id) else {
            let process = *tables.purged.get(&id)?;
            return Some(FoundInstance { id, process, clock: 0, state: Default::default(), status: None });
        };
        let (state, status) = (head.first_page.state.clone(), Some(head.status.name()));
        Some(FoundInstance { id, process: head.process, clock: head.clock, state, status })
    });
    let messages = wanted.messages.iter().filter_map(|id| tables.messages.get(id)).map(|(message, _)| message.clone());
    let keys = wanted.routing_keys.keys().chain(&wanted.conversations);
    let positioned = wanted.positions.iter().filter_map(|id| tables.instances.get(id));
    Found {
        positions: positioned.flat_map(|it| resting(tables, it).map(|token| (it.head.id, token.activity))).collect(),
        now,
        generation: tables.generation,
        messages: messages.collect(),
        instances: instances.collect(),
        oldest_messages: keys.filter_map(|key| Some((*key, tables.oldest_message(*key, now)?))).collect(),
        held_conversations: wanted
            .conversations
            .iter()
            .copied()
            .filter(|key| tables.conversations.contains_key(key))
            .collect(),
        requests: tables.find_requests(&wanted.requests),
        work: wanted.work.iter().filter_map(|id| Some((tables.work.get(id)?.clone(), tables.claim(*id)))).collect(),
        subscriptions,
        spaces,
    }
}

#[async_trait]
impl Transaction for Open {
    async fn fetch(&mut self, pages: &[PageKey], values: &[VariableKey]) -> Result<Fetched> {
        Ok(Fetched {
            pages: pages.iter().filter_map(|key| Some((*key, self.0.pages.get(key)?.state.clone()))).collect(),
            values: values.iter().filter_map(|key| Some((*key, self.0.values.get(key)?.clone()))).collect(),
        })
    }

    async fn look_up(&mut self, lookups: &Lookups) -> Result<Supplied> {
        Ok(self.0.spaces.index.look_up(lookups))
    }

    async fn read_slices(&mut self, lookups: &staffel_rules::Lookups) -> Result<Vec<FoundSlice>> {
        Ok(self.0.queues.read_slices(lookups))
    }

    async fn commit(mut self: Box<Self>, changes: &Changes) -> Result<Committed> {
        let tables = &mut *self.0;
        let is_held = |key| tables.conversations.contains_key(key) && !changes.released_conversations.contains(key);
        let is_removed = |id: &WorkId| changes.removed_work.contains(id) || changes.cleared_routes.contains(&id.owner);
        if changes.requests.keys().any(|id| tables.requests.contains_key(id))
            || changes.conversations.keys().any(is_held)
            || changes.instances.iter().any(|new| new.was.is_none() && tables.instances.contains_key(&new.id))
            || changes.work.keys().any(|id| tables.work.contains_key(id) && !is_removed(id))
        {
            return Err(Error::Conflict("a key exists already".into()));
        }
        write_messages(tables, changes);
        write_instances(tables, changes);
        tables.spaces.write(changes);
        tables.queues.add(&changes.queued);
        for (domain, id) in changes.confirmed_parcels.iter().flat_map(|(to, ids)| ids.iter().map(move |id| (to, *id))) {
            if tables.work.get(&id).is_some_and(|work| work.is_parcel_for(domain)) {
                tables.remove_work(id);
            }
        }
        let routes = changes.cleared_routes.iter().flat_map(|message| tables.work_of(*message));
        let routes: Vec<_> = routes.filter(|work| work.kind == WorkKind::Route).map(|work| work.id).collect();
        routes.iter().chain(&changes.removed_work).for_each(|id| _ = tables.remove_work(*id));
        changes.work.values().for_each(|work| tables.add_work(work.clone()));
        for instance in &changes.instances {
            match instance.status {
                _ if instance.needs_clearing => clear(tables, instance.id),
                _ if instance.is_resumed() => release(tables, instance.id, changes.now),
                Status::Suspended => hold(tables, instance.id),
                _ => {}
            }
        }
        Ok(Committed { woken: look_again(tables, changes) })
    }
}

fn write_messages(tables: &mut Tables, changes: &Changes) {
    tables.requests.extend(changes.requests.clone());
    for (id, update) in &changes.updated_requests {
        let expired = (Request { id: *id, ..Request::default() }, Some(changes.now));
        let (request, _) = tables.requests.entry(*id).or_insert(expired);
        request.instance = update.instance.or(request.instance);
        request.reply = update.reply.clone().or(request.reply.take());
    }
    changes.released_conversations.iter().for_each(|key| _ = tables.conversations.remove(key));
    if !changes.abandoned.is_empty() {
        tables.conversations.retain(|_, holder| !changes.abandoned.contains(holder));
    }
    tables.conversations.extend(&changes.conversations);
    for (id, expiry) in &changes.lifetimes {
        tables.messages.entry(*id).and_modify(|(message, _)| message.expires_at = *expiry);
    }
    for id in &changes.removed_messages {
        if let Some((message, position)) = tables.messages.remove(id) {
            message.keys.iter().for_each(|key| _ = tables.message_keys.remove(&(*key, position)));
        }
    }
    for message in &changes.messages {
        tables.sequence += 1;
        tables.message_keys.extend(message.keys.iter().map(|key| ((*key, tables.sequence), message.id)));
        tables.messages.insert(message.id, (message.clone(), tables.sequence));
    }
}

fn write_instances(tables: &mut Tables, changes: &Changes) {
    for head in &changes.instances {
        let new =
            || StoredInstance { head: head.clone(), started_at: changes.now, ended_at: None, history: Vec::new() };
        let instance = tables.instances.entry(head.id).or_insert_with(new);
        instance.head = head.clone();
        let clocks = head.clock + 1 - head.steps.len() as u64..;
        instance
            .history
            .extend(clocks.zip(instance.head.steps.drain(..)).map(|(clock, step)| (clock, step, changes.now)));
        instance.ended_at = instance.ended_at.or(head.status.has_ended().then_some(changes.now));
    }
    for (instance, name, value) in changes.business_keys.iter().cloned() {
        tables.business_keys.entry(instance).or_default().insert(listing::BusinessKey { name, value });
    }
    changes.removed_pages.iter().for_each(|key| _ = tables.pages.remove(key));
    tables.pages.extend(changes.pages.iter().cloned());
    changes.removed_values.iter().for_each(|key| _ = tables.values.remove(key));
    tables.values.extend(changes.values.iter().cloned());
    changes.removed_subscriptions.iter().for_each(|subscription| _ = tables.subscriptions.remove(subscription));
    tables.subscriptions.extend(&changes.subscriptions);
}

fn clear(tables: &mut Tables, owner: Uuid) {
    let pages: Vec<_> = tables.pages_of(owner).map(|(key, _)| *key).collect();
    pages.iter().for_each(|key| _ = tables.pages.remove(key));
    let values: Vec<_> = tables.values_of(owner).map(|(key, _)| *key).filter(|key| key.frame > 0).collect();
    values.iter().for_each(|key| _ = tables.values.remove(key));
    let is_owed = |work: &Work| matches!(work.kind, WorkKind::Parcel | WorkKind::Signal);
    let work: Vec<_> = tables.work_of(owner).filter(|work| !is_owed(work)).map(|work| work.id).collect();
    work.into_iter().for_each(|id| _ = tables.remove_work(id));
    tables.subscriptions.retain(|subscription| subscription.instance != owner);
}

fn hold(tables: &mut Tables, owner: Uuid) {
    let is_free =
        |work: &&Work| work.parked_id().is_none() && work.domain.is_none() && !tables.claims.contains_key(&work.id);
    for work in
        tables.work_of(owner).filter(is_free).filter(|work| work.kind != WorkKind::Signal).cloned().collect::<Vec<_>>()
    {
        tables.remove_work(work.id);
        tables.add_work(Work { turn: Turn::Suspended, ..work });
    }
}

fn release(tables: &mut Tables, owner: Uuid, now: Timestamp) {
    let held: Vec<_> = tables.work_of(owner).filter(|work| work.turn == Turn::Suspended).map(|work| work.id).collect();
    held.into_iter().for_each(|id| tables.release(id, now));
}

fn look_again(tables: &mut Tables, changes: &Changes) -> Vec<WorkId> {
    let resumed = changes.instances.iter().filter(|instance| instance.is_resumed());
    let awaited = resumed.flat_map(|resumed| tables.subscriptions.iter().filter(|it| it.instance == resumed.id));
    let open =
        changes.touched_keys.iter().chain(awaited.map(|it| (&it.key, &KeyKind::Routing))).filter(|(key, kind)| {
            match kind {
                KeyKind::Routing => tables.subscriptions_under(**key).next().is_some(),
                KeyKind::Conversation => !tables.conversations.contains_key(key),
            }
        });
    let is_held_up = |owner: &Uuid| tables.work_of(*owner).any(|work| !matches!(work.turn, Turn::Due(_)));
    let messages: BTreeSet<_> = open
        .filter_map(|(key, _)| tables.oldest_message(*key, changes.now))
        .filter(|owner| !is_held_up(owner))
        .collect();
    let woken = messages.into_iter().map(|owner| {
        tables.sequence += 1;
        let id = WorkId { owner, serial: tables.sequence };
        tables.add_work(Work::new(id, 0, WorkKind::Route, changes.now));
        id
    });
    woken.collect()
}

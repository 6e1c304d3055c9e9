//! Writing a batch's changes in one round trip.
//!
//! Every worker takes its locks in one order, which rules deadlocks out: messages, instances, spaces, the outbox rows
//! of queues, slices, keys, requests, conversations, other outbox rows.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use deadpool_postgres::Client;
use serde::Serialize;
use staffel_schema::{outbox, stratum};
use tokio_postgres::types::Json;
use uuid::Uuid;

use super::pipeline::{Parameter, Pipeline, columns, parameters};
use super::rows;
use super::small_values::{Stowage, stow};
use super::transaction::Locked;
use crate::*;

pub async fn run(client: &Client, changes: &Changes, locked: &HashMap<Uuid, Locked>) -> Result<Committed> {
    let stowage = stow(changes, locked);
    let mut pipeline = Pipeline::default();
    super::queues::lock_slices(&mut pipeline, changes);
    lock_keys(&mut pipeline, changes);
    write_messages(&mut pipeline, changes);
    write_heads(&mut pipeline, changes, &stowage, locked);
    write_tuples(&mut pipeline, changes, &stowage);
    write_work(&mut pipeline, changes);
    super::spaces::write(&mut pipeline, changes);
    super::queues::write(&mut pipeline, &changes.queued);
    let (ended, others): (Vec<_>, Vec<_>) = changes.instances.iter().partition(|instance| instance.needs_clearing);
    pipeline.add_for(ended.len(), stratum::CLEAR_INSTANCES, columns!(ended, |instance| [instance.id]));
    for instance in others {
        let sequel = match instance.status {
            _ if instance.is_resumed() => stratum::RELEASE_INSTANCE,
            Status::Suspended => stratum::HOLD_INSTANCE,
            _ => continue,
        };
        pipeline.add(sequel, parameters![instance.id]);
    }
    count(&mut pipeline, changes);
    let touched_keys = &changes.touched_keys;
    let grace = changes.now + SWEEP_GRACE;
    let touched = columns!(touched_keys, |(key, kind)| [key, *kind == KeyKind::Conversation]);
    let resumed: Vec<_> = changes.instances.iter().filter(|it| it.is_resumed()).map(|it| it.id).collect();
    let keys = touched_keys.len() + resumed.len();
    let woken = pipeline.add_for(keys, stratum::LOOK_AGAIN, and(touched, parameters![grace, resumed]));
    pipeline.add("COMMIT", parameters![]);

    let answers = pipeline.run(client).await?;
    Ok(Committed { woken: answers.rows(woken).map(|row| rows::work_id(row.get(0))).collect() })
}

/// Keys share 256 locks, since the server's lock table is small.
fn lock_keys(pipeline: &mut Pipeline, changes: &Changes) {
    let bucket = |key: &Uuid| i32::from(key.as_bytes()[0]);
    let mut locks: BTreeMap<_, _> = changes.touched_keys.keys().map(|key| (bucket(key), false)).collect();
    let changed = changes.messages.iter().flat_map(|message| &message.keys).chain(&changes.shortened_keys);
    locks.extend(changed.map(|key| (bucket(key), true)));
    pipeline.add_for(locks.len(), stratum::LOCK_KEYS, columns!(locks, |(bucket, exclusive)| [*bucket, *exclusive]));
}

fn count(pipeline: &mut Pipeline, changes: &Changes) {
    let mut census = BTreeMap::<i32, [i64; STATUSES.len()]>::new();
    for instance in changes.instances.iter().filter(|instance| instance.was != Some(instance.status.name())) {
        for (count, status) in census.entry(instance.process).or_default().iter_mut().zip(STATUSES) {
            *count += i64::from(instance.status.name() == status) - i64::from(instance.was == Some(status));
        }
    }
    let counts = columns!(census, |(process, it)| [*process, it[0], it[1], it[2], it[3], it[4]]);
    pipeline.add_for(census.len(), stratum::COUNT, and(counts, parameters![changes.worker, changes.now]));
}

fn write_messages<'a>(pipeline: &mut Pipeline<'a>, changes: &'a Changes) {
    let Changes {
        requests, updated_requests, conversations, released_conversations, messages, removed_messages, ..
    } = changes;
    let added =
        columns!(requests, |(id, (new, expiry))| [id, new.fingerprint, new.instance, new.reply.as_deref(), expiry]);
    pipeline.add_for(requests.len(), stratum::ADD_REQUESTS, added);
    let updated = columns!(updated_requests, |(id, request)| [id, request.instance, request.reply.as_deref()]);
    pipeline.add_for(updated_requests.len(), stratum::UPDATE_REQUESTS, updated);

    pipeline.add_for(released_conversations.len(), stratum::RELEASE_CONVERSATIONS, parameters![released_conversations]);
    pipeline.add_for(changes.abandoned.len(), stratum::ABANDON_CONVERSATIONS, parameters![&changes.abandoned]);
    let held = columns!(conversations, |(key, instance)| [key, instance]);
    pipeline.add_for(conversations.len(), stratum::HOLD_CONVERSATIONS, held);

    let lifetimes = columns!(changes.lifetimes, |(id, expiry)| [id, expiry]);
    pipeline.add_for(changes.lifetimes.len(), stratum::SET_LIFETIMES, lifetimes);
    pipeline.add_for(removed_messages.len(), stratum::REMOVE_MESSAGES, parameters![removed_messages]);
    let stored = columns!(messages, |message| [
        message.id,
        &message.service,
        &message.operation,
        Json(&message.properties),
        message.keys.iter().map(Uuid::to_string).collect::<Vec<_>>().join(","),
        &message.body[..],
        message.expires_at,
        message.received_at,
    ]);
    pipeline.add_for(messages.len(), stratum::ADD_MESSAGES, stored);
}

fn write_heads<'a>(
    pipeline: &mut Pipeline<'a>,
    changes: &'a Changes,
    stowage: &'a Stowage,
    locked: &'a HashMap<Uuid, Locked>,
) {
    let contents = |instances: &[&'a Instance]| {
        columns!(instances, |instance| [
            instance.clock as i64,
            instance.status.name(),
            instance.status.fault().map(|(namespace, _)| namespace),
            instance.status.fault().map(|(_, name)| name),
            &instance.first_page.state[..],
            waiting(&instance.first_page),
            waits(&instance.first_page),
            &stowage.small[&instance.id].records,
            stowage.small[&instance.id].has_spilled,
            instance.status.has_ended().then_some(changes.now),
        ])
    };
    let (new, old): (Vec<_>, Vec<_>) = changes.instances.iter().partition(|instance| instance.was.is_none());
    let origins = and(columns!(new, |new| [new.id, new.process]), parameters![changes.now]);
    pipeline.add_for(new.len(), stratum::ADD_INSTANCES, and(contents(&new), origins));
    let places = columns!(old, |old| [&locked[&old.id].place]);
    pipeline.add_for(old.len(), stratum::UPDATE_INSTANCES, and(contents(&old), places));
}

fn write_tuples<'a>(pipeline: &mut Pipeline<'a>, changes: &'a Changes, stowage: &'a Stowage) {
    let Changes { instances, pages, removed_pages, subscriptions, removed_subscriptions, .. } = changes;
    let Stowage { rows: values, removed_rows: removed_values, .. } = stowage;
    let moved: Vec<_> = instances.iter().filter(|instance| !instance.steps.is_empty()).collect();
    let history = columns!(moved, |moved| [moved.id, (moved.clock - moved.steps.len() as u64) as i64, steps(moved)]);
    pipeline.add_for(moved.len(), stratum::ADD_HISTORY, and(history, parameters![changes.now]));

    pipeline.add_for(removed_pages.len(), stratum::REMOVE_PAGES, page_columns(removed_pages));
    let written =
        columns!(pages, |(key, page)| [key.instance, key.number as i64, &page.state[..], waiting(page), waits(page)]);
    pipeline.add_for(pages.len(), stratum::PUT_PAGES, written);

    pipeline.add_for(removed_values.len(), stratum::REMOVE_VALUES, variable_columns(removed_values));
    let written = columns!(values, |(key, value)| [key.instance, key.frame as i64, key.slot as i32, value]);
    pipeline.add_for(values.len(), stratum::PUT_VALUES, written);

    let keys = columns!(changes.business_keys, |(instance, name, value)| [instance, name, value]);
    pipeline.add_for(changes.business_keys.len(), stratum::ADD_BUSINESS_KEYS, keys);

    let closed = columns!(removed_subscriptions, |old| [old.instance, old.serial as i64, old.arm as i32]);
    pipeline.add_for(removed_subscriptions.len(), stratum::REMOVE_SUBSCRIPTIONS, closed);
    let opened =
        columns!(subscriptions, |new| [new.key, new.instance, new.serial as i64, new.frame as i64, new.arm as i32]);
    pipeline.add_for(subscriptions.len(), stratum::ADD_SUBSCRIPTIONS, opened);
}

fn write_work<'a>(pipeline: &mut Pipeline<'a>, changes: &'a Changes) {
    let Changes { work, removed_work, cleared_routes, confirmed_parcels, .. } = changes;
    cleared_routes.iter().for_each(|message| _ = pipeline.add(stratum::CLEAR_ROUTES, parameters![message]));
    for (domain, ids) in confirmed_parcels {
        pipeline.add(outbox::CONFIRM, and(columns!(ids, |id| [rows::work_key(id)]), parameters![domain]));
    }
    pipeline.add_for(removed_work.len(), outbox::REMOVE, columns!(removed_work, |id| [rows::work_key(id)]));
    let (calls, work): (Vec<_>, Vec<_>) = work.values().partition(|work| work.is_new_call(changes.now));
    let added = columns!(calls, |call| [
        rows::work_key(&call.id),
        call.frame as i64,
        call.process,
        call.activity.map(|activity| activity as i32),
        call.partner.map(|partner| partner as i32),
        &call.body[..],
    ]);
    pipeline.add_for(calls.len(), outbox::ADD_CALLS, and(added, parameters![changes.now, changes.now + SWEEP_GRACE]));
    let added = columns!(work, |work| [
        rows::work_key(&work.id),
        work.frame as i64,
        work.kind.name(),
        work.process,
        work.activity.map(|activity| activity as i32),
        work.partner.map(|partner| partner as i32),
        &work.body[..],
        work.not_before,
        if let Turn::Due(at) = work.turn { Some(at) } else { None },
        work.attempts as i32,
        work.lapses as i32,
        work.failing_since,
        work.error().map(|_| json_array(work.failures.iter())),
        work.parked_id(),
        if let Turn::Parked { at, .. } = work.turn { Some(at) } else { None },
        work.domain.as_deref(),
        rows::HOLDS.iter().find(|(_, turn)| *turn == work.turn).map(|(name, _)| *name),
        work.parked_id().map(|_| work.cause()),
    ]);
    pipeline.add_for(work.len(), outbox::ADD, added);
}

pub fn page_columns(keys: &[PageKey]) -> Vec<Parameter<'_>> {
    columns!(keys, |key| [key.instance, key.number as i64])
}

pub fn variable_columns(keys: &[VariableKey]) -> Vec<Parameter<'_>> {
    columns!(keys, |key| [key.instance, key.frame as i64, key.slot as i32])
}

fn and<'a>(mut columns: Vec<Parameter<'a>>, scalars: Vec<Parameter<'a>>) -> Vec<Parameter<'a>> {
    columns.extend(scalars);
    columns
}

fn waiting(page: &PageState) -> Option<String> {
    let tokens = page.waiting.iter().map(|token| (token.activity, token.waiting_for, token.since.as_millisecond()));
    (!page.waiting.is_empty()).then(|| json_array(tokens))
}

/// The text of an array, since `unnest` would flatten arrays of arrays.
fn waits(page: &PageState) -> Option<String> {
    /// An entry of an index is limited in size. More activities than this are written as -2.
    const ACTIVITIES_MAX: usize = 64;
    let activities = page.waiting.iter().map(|it| if it.waiting_for == "call" { -1 } else { it.activity as i32 });
    let activities = BTreeSet::from_iter(activities);
    match activities.len() {
        0 => None,
        1..=ACTIVITIES_MAX => Some(format!("{activities:?}")),
        _ => Some("{-2}".into()),
    }
}

fn steps(instance: &Instance) -> String {
    json_array(instance.steps.iter().map(|step| (step.activity, step.event, step.detail.as_deref().map(storable))))
}

fn json_array(items: impl Iterator<Item = impl Serialize>) -> String {
    serde_json::to_string(&items.collect::<Vec<_>>()).expect("numbers and strings serialise")
}

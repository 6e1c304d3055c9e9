//! The twin's form of the public views.

use std::collections::{BTreeMap, BTreeSet};

use uuid::Uuid;

use super::tables::{Deployment, StoredInstance, Tables};
use crate::filter::*;
use crate::listing::*;
use crate::{ProcessLabels, RestingToken, Turn, WorkKind};

pub fn search(tables: &Tables, search: &Search) -> Vec<Uuid> {
    let newest_first = tables.instances.range(..search.ids.end).rev().take_while(|(id, _)| **id >= search.ids.start);
    let found = newest_first.filter(|(id, instance)| {
        let mut keys = tables.business_keys.get(id).into_iter().flatten();
        search.statuses.contains(&instance.head.status.name())
            && passes(&search.process, Some(&process(tables, instance.head.process).1.name))
            && search.keys.as_ref().is_none_or(|wanted| keys.any(|key| is_among(wanted, &key.name, &key.value)))
            && search
                .activities
                .as_ref()
                .is_none_or(|wanted| waiting_at(tables, instance).iter().any(|it| wanted.contains(it)))
    });
    found.map(|(id, _)| *id).take(search.limit as usize).collect()
}

pub fn instance(tables: &Tables, id: Uuid) -> Option<InstanceDetail> {
    let instance = tables.instances.get(&id)?;
    let (_, labels) = process(tables, instance.head.process);
    let variables = tables.values_of(id).map(|(key, value)| {
        let slot = labels.slots[key.slot as usize].clone();
        let scope_instance = key.frame.to_string();
        VariableRow { scope: slot.scope, scope_instance, name: slot.variable, part: slot.part, value: value.clone() }
    });
    let resting = resting(tables, instance).map(|it| (it.activity, it.waiting_for.to_owned(), it.since));
    let parcels = tables.work_of(id).filter(|work| work.kind == WorkKind::Parcel);
    let sent = parcels.filter_map(|it| Some((it.activity?, format!("domain {}", it.domain.as_ref()?), it.not_before)));
    let tokens = resting.chain(sent).map(|(activity, waiting_for, since)| TokenRow {
        activity: labels.activities[activity as usize].label.clone(),
        line: labels.activities[activity as usize].line,
        waiting_for,
        since,
    });
    let history = instance.history.iter().map(|&(clock, ref step, at)| {
        let activity = labels.activities[step.activity as usize].clone();
        let (domain, event, detail) = (tables.domain.clone(), step.event.into(), step.detail.clone());
        HistoryRow {
            domain,
            clock,
            activity: activity.label,
            kind: activity.kind,
            line: activity.line,
            event,
            detail,
            at,
        }
    });
    Some(InstanceDetail {
        instance: row(tables, instance),
        variables: variables.collect(),
        tokens: tokens.collect(),
        history: history.collect(),
        poisoned: poisoned(tables, &PoisonFilter { instance: Some(id), ..PoisonFilter::default() }),
    })
}

pub fn poisoned(tables: &Tables, filter: &PoisonFilter) -> Vec<PoisonRow> {
    parked(tables, filter).take(page_size(filter.limit) as usize).collect()
}

pub fn causes(tables: &Tables, filter: &PoisonFilter) -> Vec<CauseRow> {
    let mut causes = BTreeMap::new();
    for PoisonRow { process, activity, kind, cause, parked_at: at, .. } in parked(tables, filter) {
        let key = (process.clone(), activity.clone(), kind.clone(), cause.clone());
        let row =
            causes.entry(key).or_insert(CauseRow { process, activity, kind, cause, count: 0, oldest: at, newest: at });
        (row.count, row.oldest, row.newest) = (row.count + 1, row.oldest.min(at), row.newest.max(at));
    }
    let mut causes: Vec<_> = causes.into_values().collect();
    causes.sort_by_key(|row| std::cmp::Reverse((row.count, row.newest)));
    causes.truncate(page_size(filter.limit) as usize);
    causes
}

pub fn unmatched(tables: &Tables, filter: &MessageFilter) -> Vec<MessageRow> {
    let wanted = filter.key.as_deref().map(key_patterns);
    let newest_first = tables.messages.range(..filter.before.unwrap_or(Uuid::max())).rev().map(|(_, (it, _))| it);
    let found = newest_first.filter(|message| {
        let mut keys = message.properties.iter();
        passes(&filter.service, Some(&message.service))
            && passes(&filter.operation, Some(&message.operation))
            && wanted.as_ref().is_none_or(|wanted| keys.any(|(name, value)| is_among(wanted, name, value)))
    });
    found.map(MessageRow::from).take(page_size(filter.limit) as usize).collect()
}

fn parked(tables: &Tables, filter: &PoisonFilter) -> impl Iterator<Item = PoisonRow> {
    let newest_first = tables.parked.range(..filter.before.unwrap_or(Uuid::max())).rev();
    let rows = newest_first.map(|(_, id)| {
        let work = &tables.work[id];
        let Turn::Parked { id, at } = work.turn else { unreachable!("it is in the index of parked work") };
        let labels = work.process.map(|id| process(tables, id).1);
        PoisonRow {
            id,
            instance_id: (work.kind != WorkKind::Route && !work.id.is_of_queues()).then_some(work.id.owner),
            process: labels.map(|labels| labels.name.clone()),
            activity: labels
                .zip(work.activity)
                .map(|(labels, activity)| labels.activities[activity as usize].label.clone()),
            error: work.error().unwrap_or_default().to_owned(),
            cause: work.cause(),
            attempts: work.attempts,
            parked_at: at,
            kind: work.kind.name().into(),
        }
    });
    rows.filter(|row| {
        passes(&filter.id, Some(&row.id))
            && passes(&filter.instance, row.instance_id.as_ref())
            && passes(&filter.process, row.process.as_ref())
            && passes(&filter.activity, row.activity.as_ref())
            && filter.cause.as_ref().is_none_or(|part| row.cause.contains(part))
    })
}

fn is_among(patterns: &[KeyPattern], name: &String, value: &String) -> bool {
    patterns.iter().any(|pattern| passes(&pattern.0, Some(name)) && pattern.1 == *value)
}

pub fn resting<'t>(tables: &'t Tables, instance: &'t StoredInstance) -> impl Iterator<Item = &'t RestingToken> {
    let further = tables.pages_of(instance.head.id).map(|(_, page)| page);
    [&instance.head.first_page].into_iter().chain(further).flat_map(|page| &page.waiting)
}

fn waiting_at(tables: &Tables, instance: &StoredInstance) -> Vec<String> {
    let activities = &process(tables, instance.head.process).1.activities;
    let labels = resting(tables, instance).map(|token| &activities[token.activity as usize].label);
    BTreeSet::from_iter(labels).into_iter().cloned().collect()
}

fn passes<T: PartialEq>(wanted: &Option<T>, value: Option<&T>) -> bool {
    wanted.is_none() || wanted.as_ref() == value
}

pub fn process(tables: &Tables, id: i32) -> (&Deployment, &ProcessLabels) {
    let deployment = tables.deployments.iter().find(|deployment| deployment.processes.contains(&id));
    let deployment = deployment.expect("deployments are never removed");
    (deployment, &deployment.bundle.processes[(id - deployment.processes.start) as usize])
}

pub fn row(
    tables: &Tables,
    instance @ StoredInstance { head, started_at, ended_at, .. }: &StoredInstance,
) -> InstanceRow {
    let (deployment, labels) = process(tables, head.process);
    InstanceRow {
        id: head.id,
        process: labels.name.clone(),
        version: deployment.version.number,
        status: head.status.name().into(),
        started_at: *started_at,
        ended_at: *ended_at,
        fault: head.status.fault().map(|(_, name)| name.into()),
        fault_namespace: head.status.fault().map(|(namespace, _)| namespace.into()),
        bundle: deployment.bundle.name.clone(),
        waiting_at: waiting_at(tables, instance),
        keys: tables.business_keys.get(&head.id).into_iter().flatten().take(KEYS_LISTED_MAX).cloned().collect(),
        parked: tables.work_of(head.id).filter_map(|work| work.parked_id()).count() as u64,
    }
}

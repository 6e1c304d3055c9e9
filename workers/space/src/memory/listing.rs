//! The twin's form of the public views.

use uuid::Uuid;

use super::tables::{Deployment, StoredInstance, Tables};
use crate::listing::*;
use crate::{ProcessLabels, Turn, WorkKind};

pub fn instances(tables: &Tables, filter: &InstanceFilter) -> Vec<InstanceRow> {
    let newest_first = tables.instances.range(..filter.before.unwrap_or(Uuid::max())).rev();
    let rows = newest_first.map(|(_, instance)| row(tables, instance));
    let rows =
        rows.filter(|row| passes(&filter.process, Some(&row.process)) && passes(&filter.status, Some(&row.status)));
    rows.take(page_size(filter.limit) as usize).collect()
}

pub fn instance(tables: &Tables, id: Uuid) -> Option<InstanceDetail> {
    let instance = tables.instances.get(&id)?;
    let (_, labels) = process(tables, instance.head.process);
    let variables = tables.values_of(id).map(|(key, value)| {
        let slot = labels.slots[key.slot as usize].clone();
        VariableRow { scope: slot.scope, name: slot.variable, part: slot.part, value: value.clone() }
    });
    let pages = [&instance.head.first_page].into_iter().chain(tables.pages_of(id).map(|(_, page)| page));
    let resting = pages.flat_map(|page| &page.waiting).map(|it| (it.activity, it.waiting_for.to_owned(), it.since));
    let parcels = tables.work_of(id).filter(|work| work.kind == WorkKind::Parcel);
    let sent = parcels.filter_map(|it| Some((it.activity?, format!("domain {}", it.domain.as_ref()?), it.not_before)));
    let tokens = resting.chain(sent).map(|(activity, waiting_for, since)| TokenRow {
        activity: labels.activities[activity as usize].label.clone(),
        waiting_for,
        since,
    });
    let history = instance.history.iter().map(|&(clock, ref step, at)| {
        let activity = labels.activities[step.activity as usize].clone();
        let (domain, event, detail) = (tables.domain.clone(), step.event.into(), step.detail.clone());
        HistoryRow { domain, clock, activity: activity.label, kind: activity.kind, event, detail, at }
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
    let newest_first = tables.parked.range(..filter.before.unwrap_or(Uuid::max())).rev();
    let rows = newest_first.map(|(_, id)| {
        let work = &tables.work[id];
        let Turn::Parked { id, at } = work.turn else { unreachable!("it is in the index of parked work") };
        let labels = work.process.map(|id| process(tables, id).1);
        PoisonRow {
            id,
            instance_id: (work.kind != WorkKind::Route).then_some(work.id.owner),
            process: labels.map(|labels| labels.name.clone()),
            activity: labels
                .zip(work.activity)
                .map(|(labels, activity)| labels.activities[activity as usize].label.clone()),
            error: work.error.clone().unwrap_or_default(),
            attempts: work.attempts,
            parked_at: at,
            kind: work.kind.name().into(),
        }
    });
    let rows = rows.filter(|row| {
        passes(&filter.id, Some(&row.id))
            && passes(&filter.instance, row.instance_id.as_ref())
            && passes(&filter.process, row.process.as_ref())
            && passes(&filter.activity, row.activity.as_ref())
    });
    rows.take(page_size(filter.limit) as usize).collect()
}

fn passes<T: PartialEq>(wanted: &Option<T>, value: Option<&T>) -> bool {
    wanted.is_none() || wanted.as_ref() == value
}

pub fn process(tables: &Tables, id: i32) -> (&Deployment, &ProcessLabels) {
    let deployment = tables.deployments.iter().find(|deployment| deployment.processes.contains(&id));
    let deployment = deployment.expect("deployments are never removed");
    (deployment, &deployment.bundle.processes[(id - deployment.processes.start) as usize])
}

fn row(tables: &Tables, StoredInstance { head, started_at, ended_at, .. }: &StoredInstance) -> InstanceRow {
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
    }
}

//! The twin's counts over recent instances.

use std::collections::BTreeMap;

use uuid::Uuid;

use super::listing::process;
use super::tables::{Deployment, Tables};
use crate::Phase;
use crate::tally::*;

fn is_open_to(deployment: &Deployment, asker: Option<&str>) -> bool {
    asker.is_none_or(|asker| deployment.version.others().iter().any(|other| other == asker))
}

pub fn recent(tables: &Tables, bundle: &str, name: &str, asker: Option<&str>) -> Recent {
    let ended = tables.instances.iter().rev().take(INSTANCES_SEARCHED_MAX).filter(|(_, it)| it.ended_at.is_some());
    let fitting = ended.filter_map(|(id, instance)| {
        let (deployment, labels) = process(tables, instance.head.process);
        (deployment.bundle.name == bundle && labels.name == name && is_open_to(deployment, asker))
            .then_some((*id, deployment))
    });
    let (instances, mut deployments): (_, Vec<_>) = fitting.take(INSTANCES_MAX).unzip();
    deployments
        .extend(tables.deployments.iter().filter(|it| it.bundle.name == bundle && it.version.phase == Phase::Active));
    Recent { instances, domains: deployments.into_iter().flat_map(|it| it.version.others()).cloned().collect() }
}

pub fn tally(tables: &Tables, ids: &[Uuid], asker: Option<&str>) -> Tally {
    let (mut steps, mut sizes) = (BTreeMap::<_, u64>::new(), BTreeMap::<_, (u64, u64)>::new());
    for (id, instance) in ids.iter().filter_map(|id| tables.instances.get_key_value(id)) {
        let (deployment, labels) = process(tables, instance.head.process);
        if !is_open_to(deployment, asker) {
            continue;
        }
        for (_, step, _) in &instance.history {
            let activity = &labels.activities[step.activity as usize];
            *steps.entry((&activity.label, &activity.kind, activity.line, step.event)).or_default() += 1;
        }
        for (key, value) in tables.values_of(*id) {
            let slot = &labels.slots[key.slot as usize];
            let (values, bytes) = sizes.entry((&slot.scope, &slot.variable, &slot.part)).or_default();
            (*values, *bytes) = (*values + 1, *bytes + value.len() as u64);
        }
    }
    let steps = steps.into_iter().map(|((activity, kind, line, event), count)| StepCount {
        activity: activity.clone(),
        kind: kind.clone(),
        line,
        event: event.into(),
        count,
    });
    let sizes = sizes.into_iter().map(|((scope, variable, part), (values, bytes))| PartSize {
        scope: scope.clone(),
        variable: variable.clone(),
        part: part.clone(),
        values,
        bytes,
    });
    Tally { steps: steps.collect(), sizes: sizes.collect() }
}

//! The state of the twin's whole domain. It is small enough to be counted afresh.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::listing::process;
use super::tables::Tables;
use crate::pulse::*;
use crate::{Phase, Status, Turn, WorkKind};

pub fn pulse(tables: &Tables, now: Timestamp) -> Pulse {
    let workers = tables.workers.iter().map(|(id, lease)| WorkerRow {
        id: *id,
        started_at: lease.started_at,
        renewed_at: lease.renewed_at,
        report: lease.report.clone(),
    });
    let ripe = || tables.due.iter().map(|(_, id)| &tables.work[id]).filter(|work| work.not_before <= now);
    let oldest = |timers| ripe().filter(|it| (it.kind == WorkKind::Timer) == timers).map(|it| it.not_before).min();
    Pulse {
        now,
        workers: workers.collect(),
        processes: census(tables),
        minutes: minutes(tables, now),
        work: work(tables),
        backlog: ripe().count() as u64,
        oldest_work: oldest(false),
        oldest_timer: oldest(true),
        unmatched: tables.messages.len() as u64,
    }
}

fn census(tables: &Tables) -> Vec<Census> {
    let mut all = BTreeMap::new();
    for deployment in tables.deployments.iter().filter(|it| it.version.phase != Phase::Abandoned) {
        for (bundle, process) in
            deployment.bundle.processes.iter().map(|it| (crate::family_of(&deployment.bundle.name), &it.name))
        {
            let new = Census { bundle: bundle.into(), process: process.clone(), ..Census::default() };
            let row = all.entry((bundle, process)).or_insert(new);
            row.version = row.version.max(deployment.version.number);
            row.active |= deployment.version.phase == Phase::Active;
        }
    }
    for head in tables.instances.values().map(|instance| &instance.head) {
        let (deployment, labels) = process(tables, head.process);
        let Some(row) = all.get_mut(&(crate::family_of(&deployment.bundle.name), &labels.name)) else { continue };
        *match head.status {
            Status::Running => &mut row.running,
            Status::Suspended => &mut row.suspended,
            Status::Completed => &mut row.completed,
            Status::Faulted { .. } => &mut row.faulted,
            Status::Terminated => &mut row.terminated,
        } += 1;
    }
    all.into_values().collect()
}

fn minutes(tables: &Tables, now: Timestamp) -> Vec<Minute> {
    let mut all = BTreeMap::new();
    let mut count = |at: Timestamp, field: fn(&mut Minute) -> &mut i64| {
        let minute = Timestamp::from_second(at.as_second() / 60 * 60).expect("it is earlier than a valid one");
        if now.duration_since(minute).as_hours() < 1 {
            *field(all.entry(minute).or_insert(Minute { minute, ..Minute::default() })) += 1;
        }
    };
    for instance in tables.instances.values() {
        count(instance.started_at, |it| &mut it.started);
        match (instance.ended_at, &instance.head.status) {
            (None, _) => {}
            (Some(at), Status::Completed) => count(at, |it| &mut it.completed),
            (Some(at), Status::Faulted { .. }) => count(at, |it| &mut it.faulted),
            (Some(at), _) => count(at, |it| &mut it.terminated),
        }
    }
    all.into_values().collect()
}

fn work(tables: &Tables) -> Vec<WorkCount> {
    let counts = tables.work.values().filter_map(|work| {
        let mut count = WorkCount { process_id: work.process, partner: work.partner, ..WorkCount::default() };
        *match (work.turn, work.kind) {
            (Turn::Parked { .. }, _) => &mut count.parked,
            (Turn::Due(_), WorkKind::Call) if tables.claims.contains_key(&work.id) => &mut count.under_way,
            (Turn::Due(_), WorkKind::Call) if work.attempts > 0 => &mut count.retrying,
            (Turn::Due(_), WorkKind::Call) => &mut count.waiting,
            _ => return None,
        } = 1;
        Some(count)
    });
    counts.collect()
}

//! What follows a commit: callers are answered, calls are published, and new work is taken up.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::time::Duration;

use staffel_space::{Changes, Instance, Notice, Status, Turn, Work, WorkKind};
use uuid::Uuid;

use super::batch::{Done, Fate, Replied};
use crate::Worker;
use crate::replies::Reply;
use crate::task::{Origin, Task};

/// Returns the tasks that go first in the next batch.
pub fn follow_up(
    worker: &Worker,
    tasks: Vec<Task>,
    Done { fates, changes, committed, replies, .. }: Done,
) -> Vec<Task> {
    announce_work(worker, &changes);
    committed.woken.into_iter().for_each(|id| worker.inbox.push(Task::Due(id)));
    deliver(worker, replies);
    super::shelving::announce(worker, &changes.tuples);
    let stored = changes.messages.len() as i64 - changes.removed_messages.len() as i64;
    worker.room_for_messages.fetch_sub(stored, Ordering::Relaxed);
    log(&changes);

    let mut again = Vec::new();
    for (task, fate) in tasks.into_iter().zip(fates) {
        match (task, fate) {
            (task, Fate::Again) | (_, Fate::Becomes(task)) => again.push(task),
            (task, Fate::Admitted(admission)) => task.admit(admission),
            (Task::Order(order), Fate::Obeyed(obedience)) => _ = order.obeyed.send(obedience),
            (Task::Space(task), Fate::Attempted { result, .. }) => _ = task.outcome.send(result),
            (Task::Arrival(arrival), _) => _ = arrival.committed.send(()),
            (task, Fate::Bounced(failure)) => {
                if let Some(Origin::Call(call)) = task.into_origin() {
                    again.push(Task::Called(Box::new((call, Err(failure)))));
                }
            }
            _ => {}
        }
    }
    again
}

fn announce_work(worker: &Worker, changes: &Changes) {
    let (mut calls, mut parcels) = (Vec::new(), Vec::new());
    for work in changes.work.values() {
        match (work.turn, work.kind, work.process.zip(work.partner)) {
            (Turn::Parked { .. } | Turn::Suspended | Turn::Paused, ..) | (_, WorkKind::Arrival, _) => {}
            (_, WorkKind::Parcel, _) => parcels.push(work),
            // Timers and retries are the sweep's to start.
            (Turn::Due(at), ..) if at == work.not_before => {
                worker.alarm.ring_within(at.duration_since(changes.now).unsigned_abs());
            }
            (_, WorkKind::Call, Some((process, partner))) => calls.push((work.id, process, partner)),
            _ => worker.inbox.push(Task::Due(work.id)),
        }
    }
    if changes.instances.iter().any(Instance::is_resumed) {
        worker.alarm.ring_within(Duration::ZERO);
    }
    worker.publish_calls(calls);
    worker.send_parcels(parcels);
}

fn deliver(worker: &Worker, replies: Vec<Replied>) {
    let mut elsewhere = BTreeMap::<Uuid, Vec<Uuid>>::new();
    for Replied { request, worker: at, instance, response } in replies {
        // A repeat of the request may be waiting here, wherever the first one is.
        worker.waiters.deliver(request, &Reply { instance, response });
        if at != worker.id {
            elsewhere.entry(at).or_default().push(request);
        }
    }
    elsewhere.into_iter().for_each(|(at, requests)| worker.exchange.notify(Some(at), Notice::Replied(requests)));
}

fn log(changes: &Changes) {
    for instance in &changes.instances {
        for step in &instance.steps {
            tracing::trace!(instance = %instance.id, activity = step.activity, event = step.event, detail = step.detail);
        }
        match &instance.status {
            _ if instance.steps.is_empty() => {}
            Status::Faulted { name, .. } => tracing::info!(instance = %instance.id, fault = name, "ended with a fault"),
            status => tracing::debug!(instance = %instance.id, status = status.name(), "stratum committed"),
        }
    }
    for Work { id, turn, failures, attempts, .. } in changes.work.values() {
        let error = failures.last().filter(|last| last.at == changes.now).map(|last| &last.error);
        match (turn, error) {
            (Turn::Parked { id: parked, at }, _) if *at == changes.now => {
                let error = failures.last().map(|last| &last.error);
                tracing::warn!(instance = %id.owner, %parked, attempts, error, "parked")
            }
            (_, Some(error)) => {
                tracing::info!(instance = %id.owner, attempts, error, "a call failed and will be retried")
            }
            _ => {}
        }
    }
}

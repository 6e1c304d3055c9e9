//! Taking calls from the exchange, as many for each partner as its settings allow.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use futures_util::StreamExt;
use staffel_net::Requester;
use staffel_space::{Delivery, Queue, Work, WorkId};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio_util::task::AbortOnDropHandle;

use super::http::Attempt;
use super::{Failure, InFlight, address, idempotency_key};
use crate::Worker;
use crate::codec::{self, CallBody};
use crate::lease::Term;
use crate::task::{Claimed, Letter, Origin, Task};

/// Keeps one consumer for each queue of the catalog.
pub async fn consume(worker: Arc<Worker>) {
    let mut catalogs = worker.catalog.subscribe();
    let mut consumers = BTreeMap::new();
    loop {
        let queues = catalogs.borrow_and_update().queues();
        consumers.retain(|(queue, concurrency), _| queues.get(queue) == Some(concurrency));
        for (queue, concurrency) in queues {
            let start =
                || AbortOnDropHandle::new(tokio::spawn(consume_queue(worker.clone(), queue.clone(), concurrency)));
            consumers.entry((queue.clone(), concurrency)).or_insert_with(start);
        }
        _ = catalogs.changed().await;
    }
}

async fn consume_queue(worker: Arc<Worker>, queue: Queue, concurrency: u32) {
    let room = Arc::new(Semaphore::new(concurrency as usize));
    let mut deliveries = worker.exchange.consume(&queue);
    while let Some(mut delivery) = deliveries.next().await {
        // An older version with a higher limit may have packed more than fits.
        if delivery.calls.len() > concurrency as usize {
            worker.exchange.publish(&queue, delivery.calls.split_off(concurrency as usize));
        }
        let room = room.clone().acquire_many_owned(delivery.calls.len() as u32).await.expect("it is never closed");
        let term = worker.lease.held().await;
        let calls = delivery.calls.iter().filter_map(|id| Some((*id, worker.calls.take_off(*id)?))).collect();
        tokio::spawn(claim(worker.clone(), delivery, calls, room, term));
    }
}

async fn claim(
    worker: Arc<Worker>,
    delivery: Delivery,
    mut calls: BTreeMap<WorkId, InFlight>,
    mut room: OwnedSemaphorePermit,
    term: Term,
) {
    let (claimed, committed) = oneshot::channel();
    worker.inbox.push(Task::Claim { calls: calls.keys().copied().collect(), claimed });
    for work in committed.await.unwrap_or_default() {
        let in_flight = calls.remove(&work.id).expect("only what was asked for is claimed");
        let call = Claimed {
            id: work.id,
            process: work.process,
            frame: work.frame,
            activity: work.activity.unwrap_or(0),
            _in_flight: in_flight,
        };
        let (worker, room) = (worker.clone(), room.split(1));
        tokio::spawn(async move {
            let task = make(&worker, &work, call, term).await;
            drop(room);
            worker.inbox.push(task);
        });
    }
    drop((calls, room));
    delivery.acknowledge.await;
}

/// If this panics, the sweep finds the claim with no call under way, and treats it as lapsed.
async fn make(worker: &Worker, work: &Work, call: Claimed, term: Term) -> Task {
    let over = |call, result| Task::Called(Box::new((call, result)));
    let catalog = worker.catalog();
    let Some(process) = work.process.and_then(|process| catalog.process(process)) else {
        return over(call, Err(Failure::NotStarted));
    };
    let body: CallBody = match codec::decode(&work.body, "the call") {
        Ok(body) => body,
        Err(error) => return Task::Park { work: work.id, why: error.to_string(), answer: None, call: Some(call) },
    };
    let (name, partner) = process.partner(work.partner.expect("a call has a partner"));
    let service = &process.program.services[partner.service];
    let operation = &service.operations[body.operation];
    tracing::debug!(instance = %work.id.owner, partner = name, operation = operation.name, "calling");

    if address::is_local(&catalog, &process.program, partner, body.operation, body.address.as_deref()) {
        return Task::Letter(Box::new(Letter {
            routing: catalog.route(
                &service.name.local,
                &operation.name,
                &operation.input.name,
                &body.message,
                work.process,
            ),
            service: service.name.local.clone(),
            operation: operation.name.clone(),
            message_type: operation.input.name.clone(),
            message: body.message,
            requester: operation
                .output
                .as_ref()
                .map(|_| Requester::Instance { instance: work.id.owner, token: call.token() }),
            origin: Origin::Call(call),
        }));
    }
    let result = match address::resolve(&process.program, partner, &body, &worker.settings) {
        Ok(_) if !worker.lease.has_lasted(term) => Err(Failure::NotStarted),
        Ok(url) => {
            worker.calls.made.fetch_add(1, Ordering::Relaxed);
            let (key, program, is_assigned) = (idempotency_key(work.id), &*process.program, body.address.is_some());
            Attempt { url, is_assigned, key, program, partner, operation }.make(&*worker.world, &body.message).await
        }
        Err(failure) => Err(failure),
    };
    over(call, result)
}

//! What is done about each dispatch. Its signature has been checked, and dispatches are handled concurrently.

use std::sync::Arc;
use std::time::Duration;

use super::{Dispatch, asking, parcels};
use crate::Worker;
use crate::task::Task;

/// The broker's message is acknowledged when this returns.
pub async fn handle(worker: &Arc<Worker>, from: &str, dispatch: Dispatch) {
    match dispatch {
        Dispatch::Hello => catch_up(worker, from).await,
        Dispatch::Parcels(parcels) => parcels::receive(worker, from, parcels).await,
        Dispatch::Receipts(parcels) => worker.inbox.push(Task::Confirmed { domain: from.to_owned(), parcels }),
        Dispatch::Question(ticket, question) => asking::answer(worker, from, ticket, question).await,
        Dispatch::Answer(ticket, piece) => worker.border.asks.hear(from, ticket, piece),
    }
}

/// Called whenever that domain may have missed something, or has just come within reach.
pub async fn catch_up(worker: &Worker, domain: &str) {
    tracing::debug!(domain, "a domain is within reach");
    worker.border.returns.notify_one();
    // If the database is away, this worker greets the others when it is back.
    if worker.store.hasten_parcels(domain).await.is_ok() {
        worker.alarm.ring_within(Duration::ZERO);
    }
}

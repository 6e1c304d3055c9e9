//! What is done about each dispatch. Its signature has been checked, and dispatches are handled concurrently.

use std::sync::Arc;

use super::{Dispatch, asking};
use crate::Worker;

/// The broker's message is acknowledged when this returns.
pub async fn handle(worker: &Arc<Worker>, from: &str, dispatch: Dispatch) {
    match dispatch {
        Dispatch::Hello => catch_up(worker, from).await,
        Dispatch::Question(ticket, question) => asking::answer(worker, from, ticket, question).await,
        Dispatch::Answer(ticket, piece) => worker.border.asks.hear(from, ticket, piece),
    }
}

/// Called whenever that domain may have missed something, or has just come within reach.
pub async fn catch_up(worker: &Worker, domain: &str) {
    tracing::debug!(domain, "a domain is within reach");
    worker.border.returns.notify_one();
}

//! The interface that RabbitMQ and the twin in memory share. Whatever an exchange loses, the sweep makes up for.

use async_trait::async_trait;
use bytes::Bytes;
use futures_util::future::BoxFuture;
use futures_util::stream::BoxStream;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::WorkId;

/// The calls of one process to one partner link, in all versions of its bundle.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Queue {
    pub space: String,
    pub partner: String,
}

pub struct Delivery {
    pub calls: Vec<WorkId>,
    /// Await it once the calls have been claimed.
    pub acknowledge: BoxFuture<'static, ()>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    CatalogChanged,
    /// The replies to these requests are in the store.
    Replied(Vec<Uuid>),
    /// A message from another domain, which answers a question of the worker that is told.
    Forwarded(Bytes),
    /// A message in this domain's name has been dropped for its signature.
    BadlySigned(String),
    /// Calls may have been lost on their way: by the exchange, or with a worker.
    Reconnected,
    /// Tuples with these keys can be found now. If there are too many to name, there is none.
    Written {
        by: Uuid,
        keys: Vec<i64>,
        /// No such tuple has an earlier position.
        first: i64,
    },
}

/// One worker's end of the domain's exchanges.
#[async_trait]
pub trait Exchange: Send + Sync {
    /// Sends one message, for one of the competing workers. Never waits.
    fn publish(&self, queue: &Queue, calls: Vec<WorkId>);
    /// Tells one worker, or all. Never waits.
    fn notify(&self, worker: Option<Uuid>, notice: Notice);
    /// Competes for a queue's messages, across reconnections, until the stream is dropped.
    fn consume(&self, queue: &Queue) -> BoxStream<'static, Delivery>;
    /// The notices for this worker. To be called once.
    fn notices(&self) -> BoxStream<'static, Notice>;
    /// Whether it has a connection on which to consume.
    fn can_consume(&self) -> bool;
    /// Why it cannot publish or consume, if that is so.
    fn trouble(&self) -> Option<String>;
    /// Sends what is left to send, and hands unacknowledged messages back.
    async fn close(&self);
}

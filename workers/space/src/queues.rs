//! The history of queues. Batches add to it and read its slices; all else that is done with it is here.

use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_rules::{Message, SliceId};
use uuid::Uuid;

use crate::{Error, Result};

/// A page ends with the message that reaches this.
pub(crate) const PAGE_BYTES_MAX: usize = 4 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Queued {
    pub queue: i64,
    pub at: Timestamp,
    pub id: Uuid,
    /// With the key of its queue.
    pub cause: Option<(Uuid, i64)>,
    pub handled_bytes: u32,
    pub message: Message,
}

/// With their positions.
pub type QueuedPage = Vec<(i64, Queued)>;
/// With their slices. They get their positions in this order.
pub type NewQueued = Vec<(Queued, Vec<SliceId>)>;

#[derive(Clone, Debug, Default)]
pub struct DeclaredQueues {
    /// Keys and names.
    pub queues: Vec<(i64, String)>,
    /// Each slicing's key and name, once with the key of each of its queues.
    pub slicings: Vec<(i64, String, i64)>,
    /// The domains from which history is to be fetched.
    pub sources: Vec<String>,
}

/// What has to be done before slices are whole.
#[derive(Debug, Default, Deserialize)]
pub struct CatchingUp {
    pub unindexed: Vec<Unindexed>,
    pub moves: Vec<HistoryMove>,
}

/// A queue whose messages after a position may lack their entries in a slicing.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Unindexed {
    pub deployment: i32,
    pub slicing: i64,
    pub queue: i64,
    pub after: i64,
}

#[derive(Clone, Debug, Deserialize)]
pub struct HistoryMove {
    pub deployment: i32,
    pub source: String,
    /// These are positions of the source: how far it has got, and those that it has taken last.
    pub after: i64,
    pub taken: Vec<i64>,
}

/// The rows of the outbox for one queue, rule or slicing.
pub struct Backlog {
    pub bundle: String,
    pub kind: String,
    pub name: String,
    pub waiting: u64,
    pub parked: u64,
}

/// The messages that have lately come to one queue from another, or from outside.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Flow {
    pub queue: i64,
    pub from: Option<i64>,
    pub count: u64,
    pub bytes: u64,
    pub handled_bytes: u64,
}

/// How long one version keeps the messages of a queue.
pub struct Retention {
    pub deployment: i32,
    pub queue: i64,
    pub age: Duration,
    pub kept: Vec<Kept>,
}

/// What a slicing shows, and so keeps.
pub struct Kept {
    pub slicing: i64,
    pub last: Option<u32>,
    pub age: Option<Duration>,
}

#[async_trait]
pub trait QueueStore: Send + Sync {
    /// The oldest after a position. There may be fewer than `most` if they are large.
    async fn queued_after(&self, queues: &[i64], after: i64, most: u32) -> Result<QueuedPage>;
    /// The newest before one, newest first.
    async fn queued_before(&self, queues: &[i64], before: i64, most: u32) -> Result<QueuedPage>;
    async fn slice_before(&self, slice: &SliceId, before: i64, most: u32) -> Result<QueuedPage>;
    /// The position from which a slice with this retention shows its messages.
    async fn oldest_shown(&self, slice: &SliceId, last: Option<u32>, age: Option<Duration>) -> Result<i64>;
    /// For each, how many messages it has, up to `most`, and the time of the newest.
    async fn queue_sizes(&self, queues: &[i64], most: u64) -> Result<Vec<(u64, Option<Timestamp>)>>;
    async fn backlogs(&self) -> Result<Vec<Backlog>>;
    /// Among the newest `most` of each queue.
    async fn flows(&self, queues: &[i64], most: u64, within: Duration) -> Result<Vec<Flow>>;
    /// The number and the program of the bundle's latest version that is or was served.
    async fn latest_program(&self, bundle: &str) -> Result<Option<(i32, Bytes)>>;

    async fn catching_up(&self) -> Result<CatchingUp>;
    /// Adds entries, each a position, its time and a key, unless another worker has. With no position reached, the
    /// indexing is over, which is a new generation of the catalog.
    async fn index(&self, from: &Unindexed, reached: Option<i64>, entries: &[(i64, Timestamp, String)]) -> Result<()>;
    /// Adds the messages and notes the progress, unless another worker has gone on from `after`.
    async fn import(&self, after: i64, progress: &HistoryMove, messages: &NewQueued) -> Result<()>;
    /// That is a new generation too.
    async fn end_move(&self, ended: &HistoryMove) -> Result<()>;
    async fn remove_queued(&self, queues: &[i64], positions: &[i64]) -> Result<()>;
    /// Of the `most` messages after a position, deletes those that are older and not kept. Returns where to go on.
    /// It does nothing unless that version is active, and has indexed the queue.
    async fn forget(&self, retention: &Retention, after: i64, most: u32) -> Result<Option<i64>>;
}

pub(crate) fn history_is_moving(bundle: &str, source: &str) -> Error {
    Error::Refused(format!(
        "history of the queues of {bundle} is still coming here from {source}; deploy again once `staffel queues` shows \
         them ready"
    ))
}

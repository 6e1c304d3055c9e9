//! What nodes ask of each other. Each request may be repeated without harm.

use std::collections::BTreeSet;
use std::time::Duration;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use staffel_custody::{Deletion, Holding, Label, NodeStatus};
use uuid::Uuid;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Status,
    /// The asker has joined, or changed its profile.
    Announce(NodeStatus),
    /// What do you have of these?
    Report(Vec<Uuid>),
    /// Read all of your copy now. If it is sound, I may rely on that.
    Verify(Uuid),
    Read {
        id: Uuid,
        offset: u64,
    },
    /// Take a copy from one of these nodes, and verify it.
    Keep {
        label: Label,
        sources: Vec<String>,
    },
    /// The asker has found these holders. With `is_surplus`, you have a copy that none needs.
    Tell {
        id: Uuid,
        holders: BTreeSet<String>,
        is_surplus: bool,
    },
    Label(Uuid),
    Delete(Label, Deletion),
    /// Which containers of this owner do you know of, the newest first?
    List {
        owner: String,
        before: Uuid,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Response {
    Done,
    /// None if it is no node.
    Status(Option<NodeStatus>),
    Report(NodeStatus, Vec<Holding>),
    Holding(Holding),
    Piece(Bytes),
    Label(Label),
    /// With the last id that has been looked at, if there may be more.
    List(Vec<(Label, Option<Deletion>)>, Option<Uuid>),
}

impl Request {
    /// How long the asker waits for a node that says it is at work.
    pub fn time_max(&self) -> Duration {
        // RabbitMQ closes a channel that has held a message for 30 minutes.
        Duration::from_secs(if matches!(self, Request::Verify(_)) { 20 * 60 } else { 60 })
    }
}

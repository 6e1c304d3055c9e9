//! Everything that domains say to each other.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use staffel_space::tally::Tally;
use staffel_space::{Flow, Key, Phase, WorkId};
use uuid::Uuid;

use super::inquiry::Report;
use super::offers::Publication;
use crate::queues::moving::Handover;
use crate::rollout::{Descriptor, Readiness};

/// Must stay under 8 MB, which any broker takes.
#[derive(Debug, Serialize, Deserialize)]
pub enum Dispatch {
    /// The sender can reach the recipient again, or may have missed something.
    Hello,
    /// Each is encoded `Freight`, as the outbox has it.
    Parcels(Vec<Bytes>),
    /// The recipient may forget these rows of its outbox.
    Receipts(Vec<WorkId>),
    Question(Ticket, Question),
    Answer(Ticket, Piece),
}

/// Each may be asked again without harm, and is small.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    Ping,
    /// Could you take part in a version of this bundle, with these domains?
    Readiness {
        release: String,
        bundle: String,
        peers: BTreeMap<String, Key>,
    },
    /// Compile and store your fragment of the version with this key.
    Stage {
        release: String,
        key: Uuid,
        /// Of the nets that the asker has compiled.
        digest: [u8; 32],
    },
    Descriptor(Uuid),
    /// The version has entered this phase.
    Follow(Uuid, Phase),
    Standing {
        key: Uuid,
        counting: bool,
    },
    Instance(Uuid),
    Offers,
    /// Which instances of this process have ended lately?
    Recent {
        bundle: String,
        process: String,
    },
    Tally(Vec<Uuid>),
    /// What is in this parcel, which is too large for a dispatch?
    Freight(WorkId),
    /// What has lately come to the queues of this bundle?
    Flows(String),
    /// Which of your messages after this position are mine by the version with this key? Delete those that I have taken.
    History {
        key: Uuid,
        after: i64,
        taken: Vec<i64>,
    },
    Archive(Box<staffel_archive::Request>),
}

/// It may be of any size.
#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    Done,
    Readiness(Readiness),
    Descriptor(Box<Descriptor>),
    Standing {
        phase: Phase,
        /// Present once it is retired and nothing of it runs or is owed: its instances, if they were to be counted.
        at_rest: Option<u64>,
    },
    Instance(Option<Box<Report>>),
    Offers(Publication),
    Recent(BTreeSet<Uuid>),
    Tally(Tally),
    /// None if its row is gone.
    Freight(Option<Bytes>),
    Flows(Vec<Flow>),
    History(Handover),
    Archive(Box<staffel_archive::Response>),
}

/// Names a question or an answer by the worker that it comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticket {
    pub worker: Uuid,
    pub number: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Piece {
    /// The answer is being worked on.
    Pending,
    /// A repeated question has several answers, whose parts must not be mixed.
    Part { answer: Ticket, index: usize, count: usize, bytes: Bytes },
}

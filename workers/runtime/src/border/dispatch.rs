//! Everything that domains say to each other.

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// Must stay under 8 MB, which any broker takes.
#[derive(Debug, Serialize, Deserialize)]
pub enum Dispatch {
    /// The sender can reach the recipient again, or may have missed something.
    Hello,
    Question(Ticket, Question),
    Answer(Ticket, Piece),
}

/// Each may be asked again without harm, and is small.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    Ping,
}

/// It may be of any size.
#[derive(Debug, Serialize, Deserialize)]
pub enum Answer {
    Done,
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

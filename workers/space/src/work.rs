//! The rows of the outbox.

use std::time::Duration;

use bytes::Bytes;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

/// How long work that somebody has just been told about is left alone by the sweep.
pub const SWEEP_GRACE: Duration = Duration::from_secs(3);
const FAILURES_KEPT_MAX: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WorkId {
    /// The instance, or for [`WorkKind::Route`] the stored message. Its lock guards the row.
    pub owner: Uuid,
    pub serial: u64,
}

impl WorkId {
    /// The schema knows this number too.
    const QUEUES_SERIAL: u64 = (1 << 60) + 1;

    /// A row about messages of queues has no instance, and is guarded by a lock of its own.
    pub fn of_queues(owner: Uuid) -> WorkId {
        WorkId { owner, serial: WorkId::QUEUES_SERIAL }
    }

    pub fn is_of_queues(&self) -> bool {
        self.serial == WorkId::QUEUES_SERIAL
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkKind {
    Call,
    Timer,
    /// The reply of another process, on its way to the `invoke` that asked.
    Answer,
    /// A call whose retries ended while its instance was held up.
    Failure,
    /// A stored message may have a taker now.
    Route,
    /// Mail for another domain, until that confirms it.
    Parcel,
    /// A parcel from another domain that came early, or is parked.
    Arrival,
    /// What a provider has written into a space for a call.
    Reply,
    /// From one instance to another, about their order.
    Signal,
    /// Messages of queues that are yet to be processed.
    Message,
}

impl WorkKind {
    pub(crate) const ALL: [WorkKind; 10] = {
        use WorkKind::*;
        [Call, Timer, Answer, Failure, Route, Parcel, Arrival, Reply, Signal, Message]
    };

    pub fn name(self) -> &'static str {
        ["call", "timer", "answer", "failure", "route", "parcel", "arrival", "reply", "signal", "message"]
            [self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Work {
    pub id: WorkId,
    pub frame: u64,
    pub kind: WorkKind,
    pub process: Option<i32>,
    pub activity: Option<u32>,
    /// The partner link of a call.
    pub partner: Option<u32>,
    /// Where a parcel goes to, or has come from.
    pub domain: Option<String>,
    pub body: Bytes,
    pub not_before: Timestamp,
    pub turn: Turn,
    pub attempts: u32,
    /// How many of the attempts ended with their worker.
    pub lapses: u32,
    pub failing_since: Option<Timestamp>,
    /// The first attempt and the latest ones.
    pub failures: Vec<FailedAttempt>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct FailedAttempt {
    pub at: Timestamp,
    pub error: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// When the sweep looks at it next.
    Due(Timestamp),
    Parked {
        id: Uuid,
        at: Timestamp,
    },
    /// Until its instance is resumed.
    Suspended,
    /// Until its process is.
    Paused,
}

impl Work {
    /// Work that its maker sees to at once, so that the sweep is only the safety net.
    pub fn new(id: WorkId, frame: u64, kind: WorkKind, now: Timestamp) -> Work {
        Work {
            id,
            frame,
            kind,
            process: None,
            activity: None,
            partner: None,
            domain: None,
            body: Bytes::new(),
            not_before: now,
            turn: Turn::Due(now + SWEEP_GRACE),
            attempts: 0,
            lapses: 0,
            failing_since: None,
            failures: Vec::new(),
        }
    }

    pub fn note_failure(&mut self, error: &str, at: Timestamp) {
        if self.failures.len() == FAILURES_KEPT_MAX {
            self.failures.remove(1);
        }
        self.attempts += 1;
        self.failures.push(FailedAttempt { at, error: crate::storable(error) });
    }

    pub fn error(&self) -> Option<&str> {
        self.failures.last().map(|failure| &*failure.error)
    }

    pub fn parked_id(&self) -> Option<Uuid> {
        if let Turn::Parked { id, .. } = self.turn { Some(id) } else { None }
    }

    /// Its last error without what differs between instances: their ids, and whatever is quoted.
    pub(crate) fn cause(&self) -> String {
        let error = self.error().unwrap_or_default();
        let unquoted = error.split('"').next().unwrap_or_default().trim_end_matches([':', ' ']);
        let is_id = |word: &str| Uuid::try_parse(word.trim_matches(|it: char| it.is_ascii_punctuation())).is_ok();
        unquoted.split(' ').map(|word| if is_id(word) { "ID" } else { word }).collect::<Vec<_>>().join(" ")
    }

    /// Whether it is a call with nothing but what [`Work::new`] and its `invoke` have given it.
    pub(crate) fn is_new_call(&self, now: Timestamp) -> bool {
        let is_untried = (self.attempts, self.lapses, self.failing_since) == (0, 0, None) && self.failures.is_empty();
        is_untried && (self.kind, self.not_before, self.turn) == (WorkKind::Call, now, Turn::Due(now + SWEEP_GRACE))
    }

    pub fn is_parcel_for(&self, domain: &str) -> bool {
        self.kind == WorkKind::Parcel && self.domain.as_deref() == Some(domain)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Free,
    Held(Uuid),
    /// That worker's lease has run out.
    Lapsed(Uuid),
}

#[derive(Debug)]
pub struct Claims {
    pub calls: Vec<Work>,
    /// The catalog's, if anything was claimed.
    pub generation: Option<i64>,
}

/// What one sweep has taken.
#[derive(Debug, Default)]
pub struct Swept {
    /// Unclaimed calls, with their process and partner link, to be published again.
    pub calls: Vec<(WorkId, i32, u32)>,
    /// Unconfirmed parcels, with their domain, to be sent again.
    pub parcels: Vec<(WorkId, String)>,
    /// Everything else, for the sweeping worker to do itself.
    pub others: Vec<WorkId>,
    pub next_due_in: Option<Duration>,
}

//! What one node knows of one container.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Deletion, Label, Membership, Totals};

/// Each copy that a node takes gets a file of its own, so that a late removal of an old one cannot hit a new one.
pub type FileId = u32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub label: Label,
    pub copy: Option<OwnCopy>,
    pub arrival: Option<Arrival>,
    /// Files that count for nothing, and are yet to be removed.
    pub rubbish: BTreeSet<FileId>,
    pub deletion: Option<Deletion>,
    /// As last found, without those that are about to trim theirs.
    pub holders: BTreeSet<String>,
    /// It is in this domain's index, so it is looked after even with no copy here.
    pub is_watched: bool,
    /// Its instances are still in Postgres.
    pub is_unconfirmed: bool,
    /// Since when its copies are not as they should be, and why.
    pub trouble: Option<(Timestamp, String)>,
    /// For its next review. The store keeps it apart.
    #[serde(skip)]
    pub due_at: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnCopy {
    pub file: FileId,
    pub condition: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Unchecked,
    Verified(Timestamp),
    Damaged,
    /// The attempt with this id is about to trim it, unless someone comes to rely on it first.
    Leaving(Uuid),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    pub file: FileId,
    /// Its worker puts this off as long as it is at work.
    pub lapses_at: Timestamp,
}

/// What a node tells others of a container.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holding {
    Unknown,
    Absent,
    Damaged,
    Arriving,
    Unchecked,
    Sound,
    Deleted(Deletion),
}

impl Holding {
    pub fn name(&self) -> &'static str {
        match self {
            Holding::Unknown | Holding::Absent => "none",
            Holding::Damaged => "damaged",
            Holding::Arriving => "arriving",
            Holding::Unchecked => "unchecked",
            Holding::Sound => "sound",
            Holding::Deleted(_) => "deleted",
        }
    }
}

impl Record {
    pub fn new(label: Label) -> Record {
        let (copy, arrival, rubbish, deletion, holders, trouble, due_at) = Default::default();
        Record {
            label,
            copy,
            arrival,
            rubbish,
            deletion,
            holders,
            is_watched: false,
            is_unconfirmed: false,
            trouble,
            due_at,
        }
    }

    pub fn holding(&self, membership: &Membership, now: Timestamp) -> Holding {
        let is_arriving = self.arrival.is_some_and(|arrival| arrival.lapses_at > now);
        match (&self.deletion, self.copy.map(|copy| copy.condition)) {
            (Some(deletion), _) => Holding::Deleted(deletion.clone()),
            (_, Some(Condition::Verified(at))) if at >= membership.doubted_at => Holding::Sound,
            (_, None | Some(Condition::Damaged)) if is_arriving => Holding::Arriving,
            (_, Some(Condition::Damaged)) => Holding::Damaged,
            (_, Some(_)) => Holding::Unchecked,
            (_, None) => Holding::Absent,
        }
    }

    /// When its own copy is to be verified next.
    pub fn check_due(&self, membership: &Membership) -> Option<Timestamp> {
        self.copy.map(|copy| match copy.condition {
            Condition::Verified(at) if at >= membership.doubted_at => at + membership.check_every,
            _ => Timestamp::UNIX_EPOCH,
        })
    }

    pub fn is_of_interest(&self) -> bool {
        self.deletion.is_none() && (self.is_watched || self.copy.is_some())
    }

    pub fn is_at_risk(&self) -> bool {
        self.is_of_interest() && self.holders.len() < self.label.copies as usize
    }

    pub fn totals(&self) -> Totals {
        Totals {
            bytes: if self.copy.is_some() || self.arrival.is_some() { self.label.bytes as i64 } else { 0 },
            copies: self.copy.is_some().into(),
            at_risk: self.is_at_risk().into(),
            arriving: self.arrival.is_some().into(),
            unconfirmed: self.is_unconfirmed.into(),
        }
    }

    pub fn review_by(&mut self, at: Timestamp) {
        self.due_at = Some(self.due_at.map_or(at, |due| due.min(at)));
    }

    pub fn replace_copy(&mut self, copy: Option<OwnCopy>) {
        self.rubbish.extend(std::mem::replace(&mut self.copy, copy).map(|old| old.file));
    }

    pub fn take_arrival(&mut self, condition: Condition) {
        let arrived = self.arrival.take().map(|arrival| OwnCopy { file: arrival.file, condition });
        self.replace_copy(arrived);
    }

    pub fn abandon_arrival(&mut self) {
        self.rubbish.extend(self.arrival.take().map(|arrival| arrival.file));
    }

    /// For one that has lost all its copies while its instances are still there, to be sealed again.
    pub fn give_up(&mut self) {
        if std::mem::take(&mut self.is_unconfirmed) {
            self.replace_copy(None);
            self.is_watched = false;
        }
    }

    /// The signature must have been checked.
    pub fn delete(&mut self, deletion: Deletion) {
        self.replace_copy(None);
        self.abandon_arrival();
        self.deletion.get_or_insert(deletion);
        (self.holders, self.is_unconfirmed, self.trouble) = Default::default();
    }
}

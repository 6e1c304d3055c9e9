//! What passes between a shelf and the store.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Keys, Probe, Tuple};

/// A tuple's place in the order of writing, among those of all spaces.
pub type Position = i64;

#[derive(Clone, Debug)]
pub struct Row {
    pub space: String,
    pub position: Position,
    pub keys: Keys,
    pub tuple: Tuple,
    /// While it has one, no template finds it.
    pub lease: Option<Lease>,
    /// How often it has been leased.
    pub takes: u32,
    pub link: Option<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lease {
    pub id: Uuid,
    pub until: Timestamp,
}

/// Ties a tuple that the engine has written to the instance with which it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub instance: Uuid,
    pub until: Until,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Until {
    Purge,
    End,
    /// The call with this serial is over.
    Call(u64),
}

/// Asks for the oldest tuples that have the probe's keys and no lease.
#[derive(Clone, Copy, Debug)]
pub struct Scan {
    pub after: Position,
    pub most: usize,
}

/// What a shelf lacks.
#[derive(Debug, Default)]
pub struct Lookups {
    /// By probe, and by where its first page began.
    pub scans: BTreeMap<(Probe, Position), Scan>,
    pub leases: BTreeSet<Uuid>,
    pub links: BTreeSet<Link>,
}

#[derive(Debug, Default)]
pub struct Page {
    pub rows: Vec<Row>,
    pub is_last: bool,
}

#[derive(Debug, Default)]
pub struct Supplied {
    /// One for each scan. It may be cut short, unless it is the first.
    pub pages: Vec<Page>,
    /// All that have one of the leases or links.
    pub rows: Vec<Row>,
}

#[derive(Debug, Default)]
pub struct TupleChanges {
    pub added: Vec<Row>,
    /// Those whose lease has changed.
    pub relet: Vec<Row>,
    /// By space.
    pub removed: BTreeMap<String, Vec<Position>>,
    /// By space, as JSON.
    pub blacklists: BTreeMap<String, String>,
}

impl Page {
    /// Where it has stopped, if there may be more.
    pub fn cut_at(&self) -> Option<Position> {
        self.rows.last().filter(|_| !self.is_last).map(|last| last.position)
    }
}

impl Lookups {
    pub fn is_empty(&self) -> bool {
        self.scans.is_empty() && self.leases.is_empty() && self.links.is_empty()
    }
}

impl TupleChanges {
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.relet.is_empty() && self.removed.is_empty() && self.blacklists.is_empty()
    }
}

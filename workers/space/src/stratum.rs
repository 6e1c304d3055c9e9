//! What a batch of strata reads and writes.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;
use jiff::Timestamp;
use staffel_rules::SliceId;
use staffel_tuples::{Link, TupleChanges};
use uuid::Uuid;

use crate::{Claim, FoundSpaces, NewQueued, Work, WorkId};

/// The first two are those of an instance that has not ended.
pub const STATUSES: [&str; 5] = ["running", "suspended", "completed", "faulted", "terminated"];

/// What a batch must lock and read before it can fire.
#[derive(Debug, Default)]
pub struct Wanted {
    /// Whether the batch routes messages, and so holds deployments off until it ends.
    pub routes: bool,
    pub messages: BTreeSet<Uuid>,
    pub instances: BTreeSet<Uuid>,
    /// With how many subscriptions to read for each, the oldest instances first and the suspended ones last.
    /// Their instances are locked too.
    pub routing_keys: BTreeMap<Uuid, u32>,
    pub conversations: BTreeSet<Uuid>,
    pub requests: Vec<Uuid>,
    pub work: Vec<WorkId>,
    /// Instances of which it wants to know where their tokens rest.
    pub positions: Vec<Uuid>,
    pub spaces: BTreeSet<String>,
    /// Those of them that are to be created if they do not exist.
    pub founded_spaces: BTreeSet<String>,
    /// Whether it locks all slices now, so that none can grow after it has been read.
    pub all_slices: bool,
}

#[derive(Debug, Default)]
pub struct Found {
    /// The store's clock, which is the only one that counts.
    pub now: Timestamp,
    pub generation: i64,
    pub messages: Vec<StoredMessage>,
    pub instances: Vec<FoundInstance>,
    /// One that was opened while the locks were being taken may belong to an instance that is not locked.
    pub subscriptions: Vec<Subscription>,
    /// For each routing and conversation key, the oldest stored message that has not expired.
    pub oldest_messages: Vec<(Uuid, Uuid)>,
    pub held_conversations: Vec<Uuid>,
    pub requests: Vec<Request>,
    pub work: Vec<(Work, Claim)>,
    /// Instances, with each activity at which a token of theirs rests.
    pub positions: Vec<(Uuid, u32)>,
    pub spaces: FoundSpaces,
}

#[derive(Debug)]
pub struct FoundInstance {
    pub id: Uuid,
    pub process: i32,
    pub clock: u64,
    pub state: Bytes,
    /// One of [`STATUSES`], or none if it has been purged.
    pub status: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subscription {
    pub key: Uuid,
    pub instance: Uuid,
    pub serial: u64,
    pub arm: u32,
    pub frame: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    pub id: Uuid,
    pub fingerprint: Option<i64>,
    pub instance: Option<Uuid>,
    pub reply: Option<Bytes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PageKey {
    pub instance: Uuid,
    pub number: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VariableKey {
    pub instance: Uuid,
    pub frame: u64,
    pub slot: u32,
}

/// Those of the tuples asked for that exist.
#[derive(Debug, Default)]
pub struct Fetched {
    pub pages: BTreeMap<PageKey, Bytes>,
    pub values: BTreeMap<VariableKey, String>,
}

/// All that a batch commits. Removals take effect before additions, so a row is replaced by being in both.
#[derive(Debug, Default)]
pub struct Changes {
    pub now: Timestamp,
    pub instances: Vec<Instance>,
    pub pages: Vec<(PageKey, PageState)>,
    pub removed_pages: Vec<PageKey>,
    /// Well-formed XML. These and the removed ones belong to `instances`.
    pub values: Vec<(VariableKey, String)>,
    pub removed_values: Vec<VariableKey>,
    /// With their instance. Those that it has already are passed over.
    pub business_keys: BTreeSet<(Uuid, String, String)>,
    pub work: BTreeMap<WorkId, Work>,
    pub removed_work: BTreeSet<WorkId>,
    /// Stored messages that lose the routings owed to them, parked or not.
    pub cleared_routes: Vec<Uuid>,
    /// By the domain that has confirmed them. Any other row is left alone.
    pub confirmed_parcels: BTreeMap<String, BTreeSet<WorkId>>,
    pub subscriptions: BTreeSet<Subscription>,
    pub removed_subscriptions: Vec<Subscription>,
    /// With their expiry. A request that exists already makes the commit a conflict.
    pub requests: BTreeMap<Uuid, (Request, Option<Timestamp>)>,
    /// Only their instance and reply are set, where given.
    pub updated_requests: BTreeMap<Uuid, Request>,
    /// With their instance. A key that is held already makes the commit a conflict.
    pub conversations: BTreeMap<Uuid, Uuid>,
    pub released_conversations: Vec<Uuid>,
    /// Instances that lose all their conversations, because they cannot say which they hold.
    pub abandoned: Vec<Uuid>,
    pub messages: Vec<StoredMessage>,
    /// When messages that stay in the store are to expire now.
    pub lifetimes: BTreeMap<Uuid, Timestamp>,
    pub removed_messages: Vec<Uuid>,
    /// Their keys, under which another message is the oldest now.
    pub shortened_keys: Vec<Uuid>,
    /// The keys under which a stored message may be able to go on after this commit.
    pub touched_keys: BTreeMap<Uuid, KeyKind>,
    /// Tuples may be added to a space that is not locked.
    pub tuples: TupleChanges,
    /// Whether their positions follow a base that the store has given.
    pub has_tuple_base: bool,
    /// The tuples that go with these calls and ends are removed, after all other changes.
    pub withdrawn: BTreeSet<Link>,
    pub queued: NewQueued,
    /// If one of these slices has grown past its position, the commit is a conflict.
    pub slice_ends: BTreeMap<SliceId, i64>,
    pub worker: Uuid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    /// A message goes on if there is a subscription under it.
    Routing,
    /// A message goes on if no instance holds it.
    Conversation,
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub id: Uuid,
    pub process: i32,
    /// While it is suspended, each commit holds its work. The one that ends that releases it.
    pub status: Status,
    /// Its status when the batch locked it. None for a new one, and if that exists already the commit is a conflict.
    pub was: Option<&'static str>,
    /// It was suspended before this batch, or at some time during it.
    pub was_suspended: bool,
    /// After these steps.
    pub clock: u64,
    pub steps: Vec<HistoryStep>,
    pub first_page: PageState,
    /// It has ended, and all that it leaves is to be removed, but for its history, parcels and frame 0's variables.
    pub needs_clearing: bool,
    /// It has just come from another domain.
    pub is_admitted: bool,
}

impl Instance {
    pub fn is_resumed(&self) -> bool {
        self.was_suspended && self.status == Status::Running
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    Running,
    Suspended,
    Completed,
    Faulted {
        namespace: String,
        name: String,
    },
    /// Committing this removes the instance's pages, work, subscriptions and inner variables.
    Terminated,
}

impl Status {
    pub fn name(&self) -> &'static str {
        match self {
            Status::Running => "running",
            Status::Suspended => "suspended",
            Status::Completed => "completed",
            Status::Faulted { .. } => "faulted",
            Status::Terminated => "terminated",
        }
    }

    pub fn has_ended(&self) -> bool {
        !matches!(self, Status::Running | Status::Suspended)
    }

    pub fn fault(&self) -> Option<(&str, &str)> {
        if let Status::Faulted { namespace, name } = self { Some((namespace, name)) } else { None }
    }
}

#[derive(Clone, Debug)]
pub struct PageState {
    pub state: Bytes,
    pub waiting: Vec<RestingToken>,
}

#[derive(Clone, Debug)]
pub struct RestingToken {
    pub activity: u32,
    pub waiting_for: &'static str,
    pub since: Timestamp,
}

#[derive(Clone, Debug)]
pub struct HistoryStep {
    pub activity: u32,
    pub event: &'static str,
    pub detail: Option<String>,
}

#[derive(Clone, Debug)]
pub struct StoredMessage {
    pub id: Uuid,
    pub service: String,
    pub operation: String,
    pub properties: BTreeMap<String, String>,
    /// Its routing and conversation keys.
    pub keys: Vec<Uuid>,
    pub body: Bytes,
    pub received_at: Timestamp,
    pub expires_at: Timestamp,
}

#[derive(Debug, Default)]
pub struct Committed {
    /// New [`WorkKind::Route`](crate::WorkKind::Route) rows, for the stored messages that can go on.
    pub woken: Vec<WorkId>,
}

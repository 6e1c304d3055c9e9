//! What the inbox holds.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use bytes::Bytes;
use staffel_bpel::model::{Message, Response};
use staffel_net::{FrameId, Requester, TokenId};
use staffel_space::WorkId;
use staffel_tuples::Tuple;
use staffel_xml::QName;
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};
use tokio::time::Instant;
use uuid::Uuid;

use crate::Trace;
use crate::border::parcels::Parcel;
use crate::calls::{Failure, InFlight};
use crate::catalog::{Process, Routing};
use crate::operations::{Order, Target};
use crate::queues::QueueBody;
use crate::requests::Admission;
use crate::spaces::SpaceTask;

pub enum Task {
    Letter(Box<Letter>),
    /// A row of the outbox wants attention: a timer, an answer, a routing, a stored parcel or a lapsed claim.
    Due(WorkId),
    /// A call that this worker claimed is over.
    Called(Box<(Claimed, Result<Response, Failure>)>),
    Arrival(Box<Arrival>),
    Order(Box<Order>),
    Space(Box<SpaceTask>),
    Posting(Box<Posting>),
    /// A call through that space has come up, and this worker has claimed it.
    Errand {
        call: Claimed,
        space: String,
    },
    Answer(Box<SpaceAnswer>),
    /// That domain has committed these parcels.
    Confirmed {
        domain: String,
        parcels: Vec<WorkId>,
    },
    /// A row's task cannot be committed. An answer is kept in it, so that a replay does not call again.
    Park {
        work: WorkId,
        why: String,
        answer: Option<Bytes>,
        call: Option<Claimed>,
    },
}

/// Messages on their way into queues.
pub struct Posting {
    pub body: QueueBody,
    /// That of the catalog by which they have been checked against their queues, if they have.
    pub generation: Option<i64>,
    /// A caller, another domain, or the `invoke` of a process.
    pub origin: Origin,
    /// How long a repeat is recognised.
    pub remembered_for: Duration,
}

/// What a provider has written for a call, and the row of the outbox that holds it.
pub struct SpaceAnswer {
    pub row: WorkId,
    pub call: WorkId,
    pub space: String,
    pub answer: Tuple,
}

/// A parcel from another domain.
pub struct Arrival {
    pub parcel: Parcel,
    pub process: Process,
    /// Why it cannot be taken, and is to be parked.
    pub trouble: Option<String>,
    pub committed: oneshot::Sender<()>,
}

/// A call in this worker's hands, from its claim until its end is committed.
pub struct Claimed {
    pub id: WorkId,
    pub process: Option<i32>,
    pub frame: u64,
    pub activity: u32,
    pub _in_flight: InFlight,
}

impl Claimed {
    pub fn token(&self) -> TokenId {
        TokenId { frame: FrameId(self.frame), serial: self.id.serial }
    }
}

/// A message on its way to an instance.
pub struct Letter {
    pub service: String,
    pub operation: String,
    pub message_type: QName,
    pub message: Message,
    /// Absent for a one-way operation.
    pub requester: Option<Requester>,
    /// The row that remembers its idempotency key, for as long as the instance that takes it is kept.
    pub request: Option<Uuid>,
    pub routing: Routing,
    pub origin: Origin,
    pub trace: Option<Trace>,
    /// As in its stored form.
    pub remark: Option<String>,
}

impl Letter {
    /// Two letters that share one of these are taken in order, and never at once.
    pub fn ordering_keys(&self) -> impl Iterator<Item = Uuid> {
        let own = match &self.origin {
            Origin::Client(client) => Some(client.request),
            Origin::Call(_) => None,
            Origin::Stored(work) => Some(work.owner),
        };
        self.routing.keys.routing.iter().chain(&self.routing.keys.conversations).copied().chain(own)
    }
}

pub enum Origin {
    Client(Client),
    /// The `invoke` of a process in this domain.
    Call(Claimed),
    /// It has been waiting in the store, and that row of the outbox owes it a routing.
    Stored(WorkId),
}

impl Origin {
    fn work(&self) -> Option<WorkId> {
        match self {
            Origin::Client(_) => None,
            Origin::Call(call) => Some(call.id),
            Origin::Stored(work) => Some(*work),
        }
    }
}

pub struct Client {
    pub request: Uuid,
    /// Of the body, if the caller gave a key.
    pub fingerprint: Option<i64>,
    /// Whether an earlier commit of it may have taken effect.
    pub in_doubt: bool,
    /// Why it cannot be taken, and is to be stored and parked.
    pub trouble: Option<String>,
    pub since: Instant,
    pub admission: oneshot::Sender<Admission>,
    pub _room: OwnedSemaphorePermit,
}

pub struct Inbox {
    sender: mpsc::UnboundedSender<Task>,
    /// How many tasks the loop had left after its last batch.
    backlog: AtomicUsize,
}

impl Inbox {
    /// Unbounded, because each of its feeders is bounded.
    pub fn new() -> (Inbox, mpsc::UnboundedReceiver<Task>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        (Inbox { sender, backlog: AtomicUsize::new(0) }, receiver)
    }

    /// After the loop has stopped, the task is dropped and the outbox still owes it.
    pub fn push(&self, task: Task) {
        self.backlog.fetch_add(1, Ordering::Relaxed);
        _ = self.sender.send(task);
    }

    pub fn backlog(&self) -> usize {
        self.backlog.load(Ordering::Relaxed)
    }

    pub fn set_backlog(&self, tasks: usize) {
        self.backlog.store(tasks, Ordering::Relaxed);
    }
}

impl Task {
    /// The row of the outbox that it is about.
    pub fn work(&self) -> Option<WorkId> {
        match self {
            Task::Letter(letter) => letter.origin.work(),
            Task::Posting(posting) => posting.origin.work(),
            Task::Due(work) | Task::Park { work, .. } => Some(*work),
            Task::Called(called) => Some(called.0.id),
            Task::Arrival(arrival) => Some(arrival.parcel.id_at_recipient()),
            Task::Order(order) if let Target::Parked { work, .. } = order.target => Some(work),
            Task::Errand { call, .. } => Some(call.id),
            Task::Answer(answer) => Some(answer.row),
            Task::Confirmed { .. } | Task::Order(_) | Task::Space(_) => None,
        }
    }

    pub fn client_mut(&mut self) -> Option<&mut Client> {
        let origin = match self {
            Task::Letter(letter) => &mut letter.origin,
            Task::Posting(posting) => &mut posting.origin,
            _ => return None,
        };
        if let Origin::Client(client) = origin { Some(client) } else { None }
    }

    /// Where its message comes from, if it has one.
    pub fn into_origin(self) -> Option<Origin> {
        match self {
            Task::Letter(letter) => Some(letter.origin),
            Task::Posting(posting) => Some(posting.origin),
            _ => None,
        }
    }

    /// Since when its caller has waited, if it has one and has certainly taken no effect.
    pub fn refusable_since(&mut self) -> Option<Instant> {
        match self {
            Task::Space(task) => task.doubt.is_none().then_some(task.since),
            _ => self.client_mut().filter(|client| !client.in_doubt).map(|client| client.since),
        }
    }

    /// Tells the caller whose message this is, if there is one.
    pub fn admit(self, admission: Admission) {
        if let Some(Origin::Client(client)) = self.into_origin() {
            _ = client.admission.send(admission);
        }
    }
}

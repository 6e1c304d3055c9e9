//! A caller's message, from its submission to its reply.

use sha2::{Digest, Sha256};
use staffel_bpel::model::{Message, MessageType, Operation, Response};
use staffel_net::{Requester, SpaceRequester};
use tokio::sync::{OwnedSemaphorePermit, oneshot};
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use crate::ad_hoc::RESULTS;
use crate::catalog::DeadEnd;
use crate::limits::UNCOMMITTED_REQUEST_UNIT_BYTES;
use crate::task::{Client, Letter, Origin, Task};
use crate::{Catalog, Trace, Worker};

pub struct Submission<'a> {
    /// The catalog by which the message was read.
    pub catalog: &'a Catalog,
    pub service: &'a str,
    pub operation: &'a Operation,
    pub message: Message,
    pub idempotency: Option<Idempotency<'a>>,
    pub trace: Option<Trace>,
    /// If set, the caller waits only until the message is taken, and any reply is written there.
    pub reply_to: Option<SpaceRequester>,
}

#[derive(Clone, Copy)]
pub struct Idempotency<'a> {
    pub key: &'a [u8],
    /// Whatever tells this caller from others.
    pub caller: &'a [u8],
}

/// What became of a message that was not refused. The instance is known once one has taken it.
pub enum Outcome {
    /// A one-way message is durable.
    Accepted {
        instance: Option<Uuid>,
    },
    Replied {
        instance: Option<Uuid>,
        response: Response,
    },
    /// It may yet take effect, or already has.
    NoReplyYet {
        instance: Option<Uuid>,
    },
}

/// The message took no effect.
#[derive(Debug)]
pub enum Refusal {
    /// The catalog has changed: read the message by the new one and submit it again.
    Outdated,
    KeyReused,
    Undeployed(String),
    Unroutable(String),
    Unavailable(String),
    Failed(String),
}

impl From<DeadEnd> for Refusal {
    fn from(dead_end: DeadEnd) -> Refusal {
        match dead_end {
            DeadEnd::Undeployed(why) => Refusal::Undeployed(why),
            DeadEnd::Unroutable(why) => Refusal::Unroutable(why),
        }
    }
}

pub(crate) type Admission = Result<Option<Uuid>, Refusal>;

impl Worker {
    /// By size too, since a caller who hangs up leaves its message here.
    pub(crate) fn room_for(&self, bytes: usize) -> Result<OwnedSemaphorePermit, Refusal> {
        let busy = |_| Refusal::Unavailable("too many requests are waiting to be committed".into());
        self.room.clone().try_acquire_many_owned(1 + (bytes / UNCOMMITTED_REQUEST_UNIT_BYTES) as u32).map_err(busy)
    }

    /// Dropping the future cancels nothing.
    pub async fn submit(&self, submission: Submission<'_>) -> Result<Outcome, Refusal> {
        let Submission { catalog, service, operation, message, idempotency, trace, reply_to } = submission;
        let room = self.room_for(message.weight())?;
        // The services of an ad-hoc process have other names each time that it is submitted.
        let scope = if reply_to.is_some() { RESULTS } else { service };
        let request = idempotency.map(|key| request_id([scope, &operation.name], key));
        let request = request.unwrap_or_else(|| self.world.new_id());
        let since = Instant::now();
        let deadline = since + self.settings.reply_timeout;
        let in_space = reply_to.filter(|_| operation.output.is_some()).map(|to| Requester::Space(Box::new(to)));
        let waiter = operation.output.as_ref().filter(|_| in_space.is_none()).map(|_| self.waiters.register(request));
        let (admission, admitted) = oneshot::channel();
        let fingerprint = idempotency.map(|_| fingerprint(&message, &operation.input));
        self.inbox.push(Task::Letter(Box::new(Letter {
            routing: catalog.route(service, &operation.name, &operation.input.name, &message, None),
            service: service.to_owned(),
            operation: operation.name.clone(),
            message_type: operation.input.name.clone(),
            message,
            trace,
            remark: None,
            request: idempotency.map(|_| request),
            requester: waiter.as_ref().map(|_| Requester::Client { request, worker: self.id }).or(in_space),
            origin: Origin::Client(Client {
                request,
                fingerprint,
                in_doubt: false,
                trouble: None,
                since,
                admission,
                _room: room,
            }),
        })));

        let Ok(Ok(admitted)) = timeout_at(deadline, admitted).await else {
            return Ok(Outcome::NoReplyYet { instance: None });
        };
        let mut instance = admitted?;
        let _timing = self.metrics.time_request(service, since);
        let Some(mut waiter) = waiter else { return Ok(Outcome::Accepted { instance }) };
        if let Ok(Ok(reply)) = timeout_at(deadline, &mut waiter.reply).await {
            return Ok(Outcome::Replied { instance: reply.instance, response: reply.response });
        }
        if instance.is_none() {
            instance =
                self.store.requests(&[request]).await.unwrap_or_default().first().and_then(|found| found.instance);
        }
        Ok(Outcome::NoReplyYet { instance })
    }
}

pub(crate) fn request_id([service, operation]: [&str; 2], Idempotency { key, caller }: Idempotency) -> Uuid {
    Uuid::from_slice(&digest([service.as_bytes(), operation.as_bytes(), caller, key])[..16]).expect("16 bytes")
}

/// Of the message and not its envelope, whose headers a client may renew when it repeats a request.
fn fingerprint(message: &Message, message_type: &MessageType) -> i64 {
    let parts = message_type.parts.iter().filter_map(|part| Some(message.part(&part.name)?.to_xml()));
    short_digest(parts)
}

pub(crate) fn short_digest(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> i64 {
    i64::from_be_bytes(*digest(pieces).first_chunk().expect("8 bytes"))
}

fn digest(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> [u8; 32] {
    let mut hash = Sha256::new();
    for piece in pieces {
        hash.update((piece.as_ref().len() as u64).to_be_bytes());
        hash.update(piece);
    }
    hash.finalize().into()
}

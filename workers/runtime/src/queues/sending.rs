//! A caller's message to a queue, from its sending to its reply.

use staffel_limits::QUEUE_KEY_AGE_MAX;
use staffel_net::Requester;
use staffel_rules::{Message, Pending, Queue};
use staffel_xml::Tree;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};
use uuid::Uuid;

use super::{Caller, QueueBody, Served};
use crate::limits::REQUEST_AFTERLIFE;
use crate::requests::{request_id, short_digest};
use crate::task::{Client, Origin, Posting, Task};
use crate::{Idempotency, Refusal, Worker};

pub struct Sending<'a> {
    /// That of the catalog by which the queue has admitted the message.
    pub generation: i64,
    pub served: &'a Served,
    pub queue: &'a Queue,
    pub message: Message,
    pub idempotency: Option<Idempotency<'a>>,
    /// When the caller began to wait.
    pub since: Instant,
}

pub enum Enqueued {
    /// It is durable. There is a reply only if its queue has a `response` and its rules have given one.
    Accepted { id: Uuid, reply: Option<Tree> },
    /// It may yet take effect, or already has.
    NoReplyYet { id: Option<Uuid> },
}

impl Worker {
    /// Dropping the future cancels nothing.
    pub async fn enqueue(&self, sending: Sending<'_>) -> Result<Enqueued, Refusal> {
        let Sending { generation, served, queue, message, idempotency, since } = sending;
        let (room, id, bundle) = (self.room_for(message.text().len())?, self.world.new_id(), &served.program().name);
        let request = idempotency.map_or(id, |key| request_id([&format!("/queues/{bundle}"), &queue.name], key));
        let waiter = queue.response.filter(|_| queue.kind.is_incoming()).map(|_| self.waiters.register(request));
        let caller =
            waiter.as_ref().map(|_| Caller::new(self, Requester::Client { request, worker: self.id }, id, None));
        let ((admission, admitted), patience) = (oneshot::channel(), self.settings.reply_timeout);
        let fingerprint = idempotency.map(|_| short_digest([message.text()]));
        let client = Client { request, fingerprint, in_doubt: false, trouble: None, since, admission, _room: room };
        self.inbox.push(Task::Posting(Box::new(Posting {
            body: QueueBody::new(bundle, Pending::new(id, &queue.name, message), caller),
            generation: Some(generation),
            origin: Origin::Client(client),
            remembered_for: if idempotency.is_some() { QUEUE_KEY_AGE_MAX } else { patience + REQUEST_AFTERLIFE },
        })));

        let id = match timeout_at(since + patience, admitted).await {
            Ok(Ok(Err(Refusal::Outdated))) => return Err(self.await_other_catalog(generation, since + patience).await),
            Ok(Ok(admission)) => admission?.unwrap_or(id),
            _ => return Ok(Enqueued::NoReplyYet { id: None }),
        };
        let Some(mut waiter) = waiter else { return Ok(Enqueued::Accepted { id, reply: None }) };
        Ok(match timeout_at(since + patience, &mut waiter.reply).await {
            Ok(Ok(reply)) => {
                Enqueued::Accepted { id, reply: reply.response.ok().and_then(|mut it| Some(it.parts.pop()?.1)) }
            }
            _ => Enqueued::NoReplyYet { id: Some(id) },
        })
    }

    /// A queue that is not ready becomes so with a new generation.
    async fn await_other_catalog(&self, generation: i64, deadline: Instant) -> Refusal {
        let mut catalogs = self.catalog.subscribe();
        match timeout_at(deadline, catalogs.wait_for(|catalog| catalog.generation != generation)).await {
            Ok(_) => Refusal::Outdated,
            Err(_) => Refusal::Unavailable("its queue is catching up with its history; see `staffel queues`".into()),
        }
    }
}

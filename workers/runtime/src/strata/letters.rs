//! Routing a message: to an instance that waits for it, to a new one, or into the store until one does.

use staffel_bpel::model::Message;
use staffel_net::{Event, FrameId, Incoming, Receiver, Requester, TokenId, Verdict};
use staffel_space::{Request, Result, Subscription, WorkId, WorkKind};
use uuid::Uuid;

use super::batch::{Batch, Fate, Move, Replied, Then};
use crate::calls::Failure;
use crate::catalog::DeadEnd;
use crate::codec::{self, MessageBody};
use crate::limits::REQUEST_AFTERLIFE;
use crate::task::{Claimed, Client, Letter, Origin, Task};
use crate::{Catalog, Refusal};

/// Brings a letter in line with a newer catalog. A caller's goes back to be read again instead, unless its first
/// attempt may yet be committed.
pub fn reroute(task: &mut Task, catalog: &Catalog) {
    if let Task::Letter(letter) = task
        && letter.routing.generation != catalog.generation
        && !matches!(letter.origin, Origin::Client(Client { in_doubt: false, .. }))
    {
        let caller = if let Origin::Call(call) = &letter.origin { call.process } else { None };
        letter.routing =
            catalog.route(&letter.service, &letter.operation, &letter.message_type, &letter.message, caller);
    }
}

impl Batch<'_> {
    /// A stored message's keys are known only once it has been read, so it is routed in the next batch.
    pub(super) fn plan_routing(&mut self, work: WorkId) -> Result<Move> {
        let Some(stored) = self.messages.get(&work.owner) else {
            self.remove_work(work);
            return Ok(Move::Settle(Fate::Done));
        };
        let MessageBody { message_type, message, requester, request, trace, remark } =
            codec::decode(&stored.body, "the stored message")?;
        let (service, operation) = (stored.service.clone(), stored.operation.clone());
        let routing = self.catalog.route(&service, &operation, &message_type, &message, None);
        let letter = Letter {
            service,
            operation,
            message_type,
            message,
            requester,
            request,
            routing,
            origin: Origin::Stored(work),
            trace,
            remark,
        };
        Ok(Move::Settle(Fate::Becomes(Task::Letter(Box::new(letter)))))
    }

    pub(super) fn plan_letter(&mut self, letter: &Letter) -> Result<Move> {
        let keys = &letter.routing.keys;
        if letter.ordering_keys().any(|key| self.deferred_keys.contains(&key)) {
            return Ok(Move::Settle(Fate::Again));
        }
        if letter.ordering_keys().any(|key| self.waiting_keys.contains(&key)) {
            return Ok(Move::Wait);
        }
        if let Some(fate) = self.already_seen_to(letter)? {
            return Ok(Move::Settle(fate));
        }
        let incoming = || Incoming { message: letter.message.clone(), requester: letter.requester.clone() };

        let is_troubled = matches!(letter.origin, Origin::Client(Client { trouble: Some(_), .. }));
        if is_troubled || (letter.routing.paused.is_some() && letter.routing.dead_end.is_none()) {
            return Ok(Move::Settle(self.store(letter)));
        }

        let open_keys = keys.routing.iter().filter(|key| self.is_first_under(**key, letter));
        let taker = open_keys.flat_map(|key| self.waiting(*key)).next().map(|first| {
            let mut rivals = self.waiting(first.key).map(|subscription| subscription.instance);
            rivals.find(|instance| !self.instances.is_suspended(*instance)).unwrap_or(first.instance)
        });
        if let Some(instance) = taker {
            if self.instances.is_busy(instance) {
                return Ok(Move::Wait);
            }
            if self.instances.is_suspended(instance) {
                return Ok(Move::Settle(self.store(letter)));
            }
            if !self.instances.open(instance, self.catalog)? {
                return Ok(Move::Settle(Fate::Again));
            }
            let matching = keys.routing.iter().flat_map(|key| self.waiting(*key));
            let subscriptions: Vec<_> = matching.filter(|found| found.instance == instance).copied().collect();
            let receivers = subscriptions.iter().map(|&Subscription { frame, serial, arm, .. }| Receiver {
                token: TokenId { frame: FrameId(frame), serial },
                arm,
            });
            let event = Event::Message { receivers: receivers.collect(), incoming: incoming() };
            return Ok(Move::Fire(instance, event, Then::Letter { subscriptions }));
        }

        let is_spoken_for = |key: &Uuid| self.held_conversations.contains(key) || !self.is_first_under(*key, letter);
        if keys.conversations.iter().any(is_spoken_for) {
            return Ok(Move::Settle(self.store(letter)));
        }
        if let Some((process, inlet)) = &letter.routing.start {
            if !keys.claims.is_empty() && process.net().registrar != process.program.here {
                self.petition(letter, process, *inlet);
                return Ok(Move::Settle(self.store(letter)));
            }
            let instance = self.worker.world.new_id();
            self.instances.create(instance, process.clone());
            self.held_conversations.extend(&keys.claims);
            self.changes.conversations.extend(keys.claims.iter().map(|key| (*key, instance)));
            let event = Event::Start { inlet: *inlet, incoming: incoming(), conversations: keys.claims.clone() };
            return Ok(Move::Fire(instance, event, Then::Letter { subscriptions: Vec::new() }));
        }
        Ok(Move::Settle(match (letter.routing.dead_end.clone(), &letter.origin) {
            (Some(dead_end), Origin::Client(_)) => Fate::Admitted(Err(dead_end.into())),
            (Some(DeadEnd::Undeployed(why)), Origin::Call(_)) => Fate::Bounced(Failure::NoEffect(why)),
            (Some(DeadEnd::Unroutable(why)), Origin::Call(_)) => Fate::Bounced(Failure::Wrong(why)),
            _ => self.store(letter),
        }))
    }

    pub(super) fn conclude_letter(
        &mut self,
        letter: &Letter,
        instance: Uuid,
        verdict: Verdict,
        matched: Vec<Subscription>,
    ) -> Fate {
        if verdict == Verdict::Stale {
            matched.into_iter().for_each(|subscription| self.unsubscribe(subscription));
            return Fate::Again;
        }
        let open = self.instances.get_mut(instance);
        open.trace = letter.trace.clone().or(open.trace.take());
        if letter.remark.is_some() {
            open.note(0, "redelivered", letter.remark.clone());
        }
        if let Origin::Stored(work) = letter.origin {
            self.end_review(work.owner);
            self.messages.remove(&work.owner);
            self.changes.removed_messages.push(work.owner);
            self.changes
                .shortened_keys
                .extend(letter.routing.keys.routing.iter().chain(&letter.routing.keys.conversations));
            if !letter.routing.keys.conversations.is_empty() {
                self.withdraw_petition(work.owner, instance);
            }
            // The next in line may be able to go on too.
            self.touch_keys(&letter.routing.keys);
            let awaited =
                if let Some(Requester::Client { request, .. }) = letter.requester { Some(request) } else { None };
            if let Some(request) = awaited.or(letter.request) {
                self.request_row(request).instance = Some(instance);
            }
        }
        self.sign_for(letter, Some(instance))
    }

    /// Recognises repeats.
    fn already_seen_to(&mut self, letter: &Letter) -> Result<Option<Fate>> {
        Ok(match &letter.origin {
            Origin::Client(client) => {
                let is_outdated = letter.routing.generation != self.catalog.generation;
                self.as_repeat(client)?.or(is_outdated.then_some(Fate::Admitted(Err(Refusal::Outdated))))
            }
            Origin::Call(call) => (!self.is_owed(call)).then_some(Fate::Done),
            // With its row gone, it has been routed, or an operator has changed it since it was read.
            Origin::Stored(work) if !self.work.contains_key(work) => Some(Fate::Done),
            Origin::Stored(work) if !self.messages.contains_key(&work.owner) => Some(self.sign_for(letter, None)),
            Origin::Stored(_) => None,
        })
    }

    pub(super) fn is_owed(&self, call: &Claimed) -> bool {
        self.work.get(&call.id).is_some_and(|(work, _)| work.kind == WorkKind::Call)
    }

    /// None if it is the first.
    pub(super) fn as_repeat(&mut self, client: &Client) -> Result<Option<Fate>> {
        let first =
            self.changes.requests.get(&client.request).map(|(new, _)| new).or(self.requests.get(&client.request));
        first.cloned().map(|first| self.repeat(client, first)).transpose()
    }

    fn repeat(&mut self, client: &Client, first: Request) -> Result<Fate> {
        if first.fingerprint != client.fingerprint {
            return Ok(Fate::Admitted(Err(Refusal::KeyReused)));
        }
        if let Some(reply) = first.reply {
            let response = codec::decode(&reply, "the first reply")?;
            self.replies.push(Replied {
                request: first.id,
                worker: self.worker.id,
                instance: first.instance,
                response,
            });
        }
        Ok(Fate::Admitted(Ok(first.instance)))
    }

    /// Messages under one key are taken in the order of their arrival.
    fn is_first_under(&self, key: Uuid, letter: &Letter) -> bool {
        self.oldest_messages
            .get(&key)
            .is_none_or(|oldest| matches!(letter.origin, Origin::Stored(work) if work.owner == *oldest))
    }

    pub(super) fn waiting(&self, key: Uuid) -> impl Iterator<Item = &Subscription> {
        let first = Subscription { key, instance: Uuid::nil(), serial: 0, arm: 0, frame: 0 };
        self.subscriptions.range(first..).take_while(move |subscription| subscription.key == key)
    }

    /// Records, in the same transaction, that the message has arrived and must not take effect again.
    pub(super) fn sign_for(&mut self, letter: &Letter, instance: Option<Uuid>) -> Fate {
        match &letter.origin {
            Origin::Client(Client { request, fingerprint, .. }) => {
                let row = Request { id: *request, fingerprint: *fingerprint, instance, reply: None };
                let expiry = self.now + self.worker.settings.reply_timeout + REQUEST_AFTERLIFE;
                self.changes.requests.insert(*request, (row, fingerprint.is_none().then_some(expiry)));
                self.weight += letter.message.weight();
                return Fate::Admitted(Ok(instance));
            }
            Origin::Call(call) => self.sign_for_call(call, letter.requester.is_none()),
            Origin::Stored(work) => self.remove_work(*work),
        }
        Fate::Done
    }

    pub(super) fn sign_for_call(&mut self, call: &Claimed, is_one_way: bool) {
        self.remove_work(call.id);
        if is_one_way && !call.id.is_of_queues() {
            let requester = Requester::Instance { instance: call.id.owner, token: call.token() };
            self.reply(requester, None, Ok(Message::default()));
        }
    }
}

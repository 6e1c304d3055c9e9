//! Keeping a message in the store until an instance takes it.

use std::sync::atomic::Ordering;
use std::time::Duration;

use jiff::Timestamp;
use staffel_bpel::model::Operation;
use staffel_net::{Incoming, Keys};
use staffel_space::{KeyKind, StoredMessage, Turn, Work, WorkId, WorkKind};
use uuid::Uuid;

use super::batch::{Batch, Fate};
use crate::Refusal;
use crate::border::petitions;
use crate::codec::{self, MessageBody};
use crate::task::{Client, Letter, Origin};

/// Of a message that waits only for an operator to resume its instance or process.
const LIFETIME_WHILE_HELD: Duration = Duration::from_secs(10 * 365 * 86_400);
/// Of the row that has such a message routed again now and then. It lies below those of [`Batch::routing_of`].
const REVIEW_SERIAL: u64 = 1 << 60;

pub fn is_held(received_at: Timestamp, expires_at: Timestamp) -> bool {
    expires_at > received_at + LIFETIME_WHILE_HELD
}

impl Batch<'_> {
    pub(super) fn store(&mut self, letter: &Letter) -> Fate {
        let Letter { service, operation, message_type, routing, origin, .. } = letter;
        let id = match origin {
            Origin::Stored(work) => work.owner,
            Origin::Client(client) if *message_type == petitions::message_type() => client.request,
            // One that is in doubt may yet be committed by its first attempt.
            Origin::Client(Client { in_doubt: false, .. }) if let Some(refusal) = self.lack_of_room() => {
                return Fate::Admitted(Err(refusal));
            }
            _ => self.worker.world.new_id(),
        };
        if !matches!(origin, Origin::Stored(_)) {
            let (message, requester, trace) = (letter.message.clone(), letter.requester.clone(), letter.trace.clone());
            let (message_type, request) = (message_type.clone(), letter.request);
            let body = MessageBody { message_type, message, requester, request, trace, remark: None };
            self.add_message(id, (service, operation), &body, &routing.keys);
        }
        let fate = self.sign_for(letter, None);
        if let Origin::Client(Client { trouble: Some(why), .. }) = origin {
            let mut row = self.routing_of(id);
            row.note_failure(why, self.now);
            self.park(row);
        } else if let Some(process) = routing.paused {
            self.add_work(Work { turn: Turn::Paused, process: Some(process), ..self.routing_of(id) });
        }
        self.fit_lifetime(id, letter);
        fate
    }

    pub(super) fn lack_of_room(&self) -> Option<Refusal> {
        let is_full = self.worker.room_for_messages.load(Ordering::Relaxed) <= self.changes.messages.len() as i64;
        is_full.then(|| {
            Refusal::Unavailable(format!(
                "no instance waits for this message, and {} others are stored already (STAFFEL_UNMATCHED_MAX); \
                 see `staffel messages list`, and discard those that have expired",
                self.worker.settings.unmatched_max
            ))
        })
    }

    /// A message that only an operator holds up does not expire, and has its usual lifetime again after that.
    fn fit_lifetime(&mut self, id: Uuid, Letter { routing, origin, .. }: &Letter) {
        let is_suspended = |key: &Uuid| self.waiting(*key).any(|it| self.instances.is_suspended(it.instance));
        let is_for_suspended = routing.keys.routing.iter().any(is_suspended);
        let usual = self.now + self.worker.settings.message_lifetime;
        let expiry = match is_for_suspended || routing.paused.is_some() {
            true => usual + LIFETIME_WHILE_HELD,
            false if self.has_been_held(id) => usual,
            false => return,
        };
        if is_for_suspended {
            // Its instance may end without taking it, and nothing else would then route it again.
            let review = Work::new(WorkId { owner: id, serial: REVIEW_SERIAL }, 0, WorkKind::Route, usual);
            self.replace_work(Work { turn: Turn::Due(usual), ..review });
        } else {
            self.end_review(id);
        }
        match (origin, self.changes.messages.last_mut()) {
            (Origin::Stored(_), _) | (_, None) => _ = self.changes.lifetimes.insert(id, expiry),
            (_, Some(new)) => new.expires_at = expiry,
        }
    }

    fn has_been_held(&self, message: Uuid) -> bool {
        self.messages.get(&message).is_some_and(|stored| is_held(stored.received_at, stored.expires_at))
    }

    pub(super) fn end_review(&mut self, message: Uuid) {
        if self.has_been_held(message) {
            self.remove_work(WorkId { owner: message, serial: REVIEW_SERIAL });
        }
    }

    /// Stores a message that an instance has given back, and owes it a routing.
    pub(super) fn take_back(
        &mut self,
        service: &str,
        operation: &Operation,
        Incoming { message, requester }: Incoming,
    ) {
        let (id, message_type) = (self.worker.world.new_id(), operation.input.name.clone());
        let routing = self.catalog.route(service, &operation.name, &message_type, &message, None);
        let body = MessageBody { message_type, message, requester, request: None, trace: None, remark: None };
        self.add_message(id, (service, &operation.name), &body, &routing.keys);
        self.add_work(self.routing_of(id));
    }

    /// A new row that owes a stored message a routing.
    pub(super) fn routing_of(&self, message: Uuid) -> Work {
        self.row_apart(message, WorkKind::Route)
    }

    pub(super) fn add_message(
        &mut self,
        id: Uuid,
        (service, operation): (&str, &str),
        body: &MessageBody,
        keys: &Keys,
    ) -> &mut StoredMessage {
        let stored = StoredMessage {
            id,
            service: service.to_owned(),
            operation: operation.to_owned(),
            properties: keys.values.clone(),
            keys: keys.routing.iter().chain(&keys.conversations).copied().collect(),
            body: codec::encode(body),
            received_at: self.now,
            expires_at: self.now + self.worker.settings.message_lifetime,
        };
        stored.keys.iter().for_each(|key| _ = self.oldest_messages.entry(*key).or_insert(id));
        self.weight += stored.body.len();
        self.touch_keys(keys);
        self.changes.messages.push_mut(stored)
    }

    pub(super) fn touch_keys(&mut self, keys: &Keys) {
        self.changes.touched_keys.extend(keys.routing.iter().map(|key| (*key, KeyKind::Routing)));
        self.changes.touched_keys.extend(keys.conversations.iter().map(|key| (*key, KeyKind::Conversation)));
    }
}

//! Messages that have been enqueued and are yet to be processed.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use staffel_limits::DESCENDANTS_MAX;
use uuid::Uuid;

use crate::Message;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pending {
    pub id: Uuid,
    /// By name, since another version may process it.
    pub queue: String,
    pub message: Message,
    /// The message that it comes of, and the key of that one's queue.
    pub cause: Option<(Uuid, i64)>,
    /// What it is a partner's answer to.
    pub request: Option<Message>,
    /// How many messages have led to it, one after another.
    pub hops: u32,
}

/// Messages of one origin, to be processed in this order.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Consignment {
    pub messages: VecDeque<Pending>,
    /// How many more messages they may lead to.
    pub allowance: u32,
}

impl Pending {
    pub fn new(id: Uuid, queue: &str, message: Message) -> Pending {
        Pending { id, queue: queue.to_owned(), message, cause: None, request: None, hops: 0 }
    }

    /// The id follows from this one's, so it is the same whenever this is processed. `queue_key` is this one's too.
    pub fn child(&self, queue_key: i64, number: usize, queue: &str, message: Message) -> Pending {
        let id = Uuid::new_v8(crate::digest([self.id.as_bytes(), &(number as u64).to_be_bytes()[..]]));
        Pending { cause: Some((self.id, queue_key)), hops: self.hops + 1, ..Pending::new(id, queue, message) }
    }

    pub fn bytes(&self) -> usize {
        self.message.text().len() + self.request.as_ref().map_or(0, |request| request.text().len())
    }
}

impl Consignment {
    pub fn of(message: Pending) -> Consignment {
        Consignment { messages: [message].into(), allowance: DESCENDANTS_MAX }
    }

    /// Lets its messages count as if they had come from outside.
    pub fn renew(&mut self) {
        self.allowance = DESCENDANTS_MAX;
        self.messages.iter_mut().for_each(|message| message.hops = 0);
    }
}

//! What the rows of queues hold.

use serde::{Deserialize, Serialize};
use staffel_bpel::model::{MessageType, Operation};
use staffel_net::Requester;
use staffel_rules::{Consignment, Message, Pending};
use staffel_space::{Error, Result, Work};
use uuid::Uuid;

use crate::catalog::Process;
use crate::{Worker, codec};

/// Messages that wait, or one that is on its way out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct QueueBody {
    pub bundle: String,
    pub consignment: Consignment,
    pub caller: Option<Caller>,
    /// An address that an operator has given to this one call.
    pub corrected: Option<String>,
}

/// Someone who waits for a message in a queue of replies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Caller {
    pub domain: String,
    pub requester: Requester,
    /// The id of the message that it has sent.
    pub message: Uuid,
    /// Present for a process.
    pub operation: Option<Box<Operation>>,
    /// Whether no other messages can lead to its reply.
    pub is_sole_hope: bool,
}

/// What a process is given to know where its reply goes.
#[derive(Serialize, Deserialize)]
pub struct Awaited {
    /// Its one message is to be replaced by the reply.
    pub body: QueueBody,
    /// For the element around several parts.
    pub name: String,
    pub output: MessageType,
}

impl QueueBody {
    pub fn new(bundle: &str, message: Pending, caller: Option<Caller>) -> QueueBody {
        QueueBody { bundle: bundle.to_owned(), consignment: Consignment::of(message), caller, corrected: None }
    }

    pub fn of(row: &Work) -> Result<QueueBody> {
        let body: QueueBody = codec::decode(&row.body, "the message")?;
        if body.consignment.messages.is_empty() {
            Err(Error::Refused("the row holds no message".into()))
        } else {
            Ok(body)
        }
    }

    pub fn first(&self) -> &Pending {
        &self.consignment.messages[0]
    }

    /// Where its call goes, unless to a process.
    pub fn address<'a>(&'a self, process: &'a Process, link: u32) -> Option<&'a str> {
        let corrected = self.corrected.as_deref().or(process.partner_controls(link).address.as_deref());
        corrected.or(process.program.address_of(process.partner(link).1))
    }

    /// What the answer to its call becomes, if its gateway has a queue for that.
    pub fn answered(&self, process: &Process, link: u32, answer: Message) -> Option<QueueBody> {
        let (queues, call) = (&process.rules()?.queues, self.first());
        let gateway = &queues[link as usize];
        let answer = call.child(gateway.key, 0, &queues[gateway.response?].name, answer);
        let messages = [Pending { request: Some(call.message.clone()), ..answer }].into();
        let consignment = Consignment { messages, allowance: self.consignment.allowance.saturating_sub(1) };
        Some(QueueBody { bundle: self.bundle.clone(), consignment, caller: self.caller.clone(), corrected: None })
    }
}

impl Caller {
    pub fn new(worker: &Worker, requester: Requester, message: Uuid, operation: Option<Operation>) -> Caller {
        let (domain, operation) = (worker.settings.domain.clone(), operation.map(Box::new));
        Caller { domain, requester, message, operation, is_sole_hope: true }
    }
}

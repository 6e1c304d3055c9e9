//! What goes into a stratum, and what comes out.

use std::collections::BTreeSet;

use bytes::Bytes;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_bpel::model::{Format, Message, PartnerLinkId, Response, ServiceId, SpaceAddress};
use staffel_bpel::placement::DomainId;
use staffel_xml::QName;
use uuid::Uuid;

use crate::{ActivityId, Intervention, Mail, Signal, TokenId};

#[derive(Clone, Debug)]
pub enum Event {
    /// The message that makes the instance, which holds the keys in `conversations` for its lifetime.
    Start {
        inlet: usize,
        incoming: Incoming,
        conversations: Vec<Uuid>,
    },
    /// A message, with each subscription of this instance that it matches.
    Message {
        receivers: Vec<Receiver>,
        incoming: Incoming,
    },
    /// A partner's answer. A one-way call is answered with an empty message.
    Answer {
        token: TokenId,
        response: Response,
    },
    /// A call has failed for good.
    Failure {
        token: TokenId,
        explanation: String,
    },
    /// A timer is due, or a stratum that ran out of budget goes on.
    Due(TokenId),
    /// Mail from another domain, whose turn has come. It may be the first that this domain hears of the instance.
    Mail {
        from: DomainId,
        mail: Mail,
    },
    Operator(Box<Intervention>),
    /// A call conflicts with what those instances have done. [`Marking::may_call`](crate::Marking::may_call) tells when
    /// it may be made.
    Conflict {
        token: TokenId,
        earlier: BTreeSet<Uuid>,
    },
    /// From another instance. If this one has ended, it is to be bounced instead.
    Signal(Signal),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Incoming {
    pub message: Message,
    /// Absent for a one-way operation.
    pub requester: Option<Requester>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Requester {
    /// An HTTP caller, who waits at that worker.
    Client { request: Uuid, worker: Uuid },
    /// The `invoke` of another instance.
    Instance { instance: Uuid, token: TokenId },
    /// Someone who looks for the reply in a tuple space.
    Space(Box<SpaceRequester>),
    /// A gateway of queues, which has written down what it needs to know of the reply.
    Queue(Bytes),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpaceRequester {
    pub address: SpaceAddress,
    /// As the process's WSDL names it.
    pub service: String,
    pub operation: String,
    pub format: Format,
    /// As the request had them.
    pub sender: String,
    pub id: String,
    pub pattern: String,
}

/// A `receive`, or one `onMessage` of a `pick`, that is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Receiver {
    pub token: TokenId,
    pub arm: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Taken,
    /// The token that it was meant for is gone.
    Stale,
    /// No handler would catch the failure, so the token still waits for its answer.
    Unhandled,
    /// What an operator asks for cannot be done, and why.
    Refused(String),
}

#[derive(Debug)]
pub enum Effect {
    Call(Call),
    Reply {
        to: Requester,
        response: Response,
    },
    SetTimer {
        token: TokenId,
        activity: ActivityId,
        due: Timestamp,
    },
    /// Asks for [`Event::Due`] as soon as others have had their turn.
    Continue(TokenId),
    /// The call, timer or continuation of that token is over.
    Cancel(TokenId),
    Subscribe {
        receiver: Receiver,
        key: Uuid,
    },
    Unsubscribe {
        receiver: Receiver,
        key: Uuid,
    },
    /// The instance no longer holds this conversation key.
    Release(Uuid),
    /// A message that seemed to be for this instance is not, and must be routed again.
    GiveBack {
        service: ServiceId,
        operation: usize,
        incoming: Incoming,
    },
    Send {
        to: DomainId,
        mail: Mail,
    },
    /// For another instance in this domain.
    Signal {
        to: Uuid,
        signal: Signal,
    },
}

#[derive(Debug)]
pub struct Call {
    pub token: TokenId,
    pub activity: ActivityId,
    pub partner_link: PartnerLinkId,
    pub operation: usize,
    /// Set if the process assigned an endpoint to the partner link.
    pub address: Option<String>,
    pub message: Message,
}

/// One line of an instance's history.
#[derive(Debug)]
pub struct Record {
    pub activity: ActivityId,
    pub event: &'static str,
    pub detail: Option<String>,
}

#[derive(Debug, Default)]
pub struct Output {
    pub effects: Vec<Effect>,
    pub history: Vec<Record>,
    /// Properties with their values, by which people look for the instance.
    pub business_keys: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Completed,
    Faulted(QName),
    /// Nothing is withdrawn one by one: the keeper of the tuples removes all but the process's own variables.
    Terminated,
}

//! What transitions do.

use serde::{Deserialize, Serialize};
use staffel_bpel::model::{
    Completion, Copy, Expression, Inbound, Invoke, LinkId, Reply, ScopeId, ServiceId, Targets, Timer, VariableId,
};
use staffel_xml::QName;

use super::{Access, Cell, Entry, PlaceId, RegionId};

/// What a transition does with its token. Each `PlaceId` in it is an output arc.
#[derive(Debug, Serialize, Deserialize)]
pub enum Action {
    Assign {
        copies: Vec<Copy>,
        /// The variables that must be valid afterwards.
        validated: Vec<VariableId>,
        next: PlaceId,
    },
    /// Goes to the first branch whose condition holds. A `round` of a loop lets other tokens go first.
    Branch {
        branches: Vec<(Expression, PlaceId)>,
        otherwise: PlaceId,
        round: bool,
    },
    Choose(Choice),
    Empty {
        next: PlaceId,
    },
    Exit,
    Invoke {
        invoke: Invoke,
        next: PlaceId,
    },
    Reply {
        reply: Reply,
        next: PlaceId,
    },
    Rethrow,
    Throw {
        name: QName,
        variable: Option<VariableId>,
    },
    Validate {
        variables: Vec<VariableId>,
        next: PlaceId,
    },
    /// Renews the subscriptions of the token that rests at a choice, after a correlation set got its values.
    Rekey {
        choice: PlaceId,
    },

    EnterScope(Entry),
    Initialise {
        copies: Vec<Copy>,
        next: PlaceId,
    },
    /// A scope is initialised, and its handlers are in force from here on.
    Begin {
        next: PlaceId,
    },
    /// The default fault handler passes its fault on.
    Propagate,
    /// The body of a scope or a handler is through.
    Finish,
    /// Ends all that runs in a frame.
    Stop,
    /// Nothing runs in a stopped frame any more.
    Settle,

    /// Takes over the handlers that are installed in `owner`: those of the target, or all.
    Compensate {
        region: RegionId,
        owner: ScopeId,
        target: Option<ScopeId>,
    },
    CompensateNext,
    /// Removes the first frame of a chain that nobody needs any more.
    Discard,

    /// Runs the body of a scope beside its event handlers.
    Listen {
        region: RegionId,
        handlers: Vec<PlaceId>,
        body: PlaceId,
    },
    Alarm(Alarm),
    /// `elsewhere` does the same in each other domain that has handlers.
    StopListening {
        elsewhere: Vec<PlaceId>,
    },
    EndRun,

    Isolate(Isolation),
    /// Lets the next isolated scope that waits for data of this frame try again.
    Admit,

    /// Serves an application for a shared cell.
    Lend,
    UseLoans,

    Fork {
        region: RegionId,
        branches: Vec<PlaceId>,
    },
    Merge,

    EnterForEach {
        region: RegionId,
        first: Expression,
        last: Expression,
        completion: Option<Completion>,
    },
    StartBranch,
    EndBranch,

    /// Waits for an activity's links. `skip` is the dead path around it.
    Join {
        targets: Targets,
        enter: PlaceId,
        skip: PlaceId,
    },
    SetLinks {
        sources: Vec<(LinkId, Option<Expression>)>,
        next: PlaceId,
    },
    /// Takes a link's token, true or false.
    Link(LinkId),
    /// Sends false tokens down the links that leave activities which will not run.
    Skip {
        paths: Vec<DeadPath>,
        next: PlaceId,
    },
    /// Holds a false token back until the links that its source depends on are known.
    AwaitLinks {
        links: Vec<LinkId>,
        then: LinkId,
    },
}

/// `receive`, `wait`, `pick` and `onEvent`: the first of some messages and alarms.
#[derive(Debug, Serialize, Deserialize)]
pub struct Choice {
    pub starts: bool,
    /// Whether any of its messages waits for a reply.
    pub takes_requests: bool,
    pub messages: Vec<(Inbound, PlaceId)>,
    pub alarms: Vec<(Timer, PlaceId)>,
    pub rekey: PlaceId,
    /// The scope of an `onEvent`. Each message starts a run of it, and the token rests on.
    pub run: Option<RegionId>,
}

/// An `onAlarm` among event handlers.
#[derive(Debug, Serialize, Deserialize)]
pub struct Alarm {
    pub first: Option<Timer>,
    pub every: Option<Expression>,
    pub run: Entry,
    /// Where the token goes on, if the body must not change a variable before this has read it.
    pub then: Option<PlaceId>,
}

/// What an isolated scope, or its compensation handler, needs before it starts.
#[derive(Debug, Serialize, Deserialize)]
pub struct Isolation {
    pub claims: Vec<(Cell, Access)>,
    /// Links that enter it and may depend on another isolated scope. It must hold no lock while it waits for them.
    pub awaited: Vec<LinkId>,
    pub leaving: Vec<LinkId>,
    /// The operations of the start activities in it.
    pub starts: Vec<(ServiceId, usize)>,
    pub next: PlaceId,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeadPath {
    pub link: LinkId,
    pub wait: Option<PlaceId>,
}

//! Frames: the runs of scopes, flows, `forEach`es and handlers, with the tuples that belong to each.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_bpel::model::{CorrelationSetId, Fault, LinkId, PartnerLinkId, ScopeId};
use staffel_bpel::placement::DomainId;
use uuid::Uuid;

use crate::SlotId;
use crate::abroad::Domains;
use crate::abroad::data::Version;
use crate::abroad::loans::{Application, Borrower};
use crate::net::{Access, Cell, PlaceId, RegionId, RegionKind};

/// Frames are stored in pages, so that a small instance is one row and a step in a huge one touches few.
pub(crate) const FRAMES_PER_PAGE: u64 = 32;

/// Above these bits, a frame's id names the domain that made it.
pub(crate) const FRAME_NUMBER_BITS: u32 = 56;

/// Never used twice in an instance, so a token of an ended frame is known by its frame being gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FrameId(pub u64);

impl FrameId {
    pub const PROCESS: FrameId = FrameId(0);

    /// The first frames of all domains share the first page.
    pub fn page(self) -> PageId {
        let number = self.0 % (1 << FRAME_NUMBER_BITS);
        if number < FRAMES_PER_PAGE { PageId::FIRST } else { PageId(self.0 / FRAMES_PER_PAGE) }
    }

    pub(crate) fn maker(self) -> DomainId {
        DomainId((self.0 >> FRAME_NUMBER_BITS) as u32)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PageId(pub u64);

impl PageId {
    /// Holds the process's own frame, and is stored with the head.
    pub const FIRST: PageId = PageId(0);
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Page(pub(crate) BTreeMap<FrameId, Frame>);

impl Page {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Names a resting token to the world outside. The serial number alone is unique in its instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TokenId {
    pub frame: FrameId,
    pub serial: u64,
}

/// A token that is ready to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    pub place: PlaceId,
    pub frame: FrameId,
    /// A link's status, whether the scope that sent the token was successful, or that it is at its place for the first time.
    pub truth: bool,
}

impl Token {
    pub fn new(place: PlaceId, frame: FrameId) -> Token {
        Token { place, frame, truth: true }
    }
}

/// A token that waits at its place.
#[derive(Debug, Serialize, Deserialize)]
pub struct Rest {
    pub serial: u64,
    pub place: PlaceId,
    #[serde(with = "jiff::fmt::serde::timestamp::millisecond::required")]
    pub since: Timestamp,
    pub wait: Wait,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Wait {
    Call,
    /// The earliest alarm, and for each message the key that it is subscribed under.
    Choice {
        alarm: Option<usize>,
        keys: Vec<Option<Uuid>>,
    },
    Links,
    /// An event handler's, with the interval at which it repeats.
    Alarm {
        due: Timestamp,
        every: Option<String>,
    },
    Lock,
    /// The process is done, and the instances that it comes after are not.
    Leaders,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Frame {
    pub region: RegionId,
    /// The process has none, and neither has a frame in a chain: a completed scope, or a ticket.
    pub parent: Option<FrameId>,
    pub phase: Phase,
    pub children: Vec<FrameId>,
    /// Further children, where there can be too many to list.
    pub span: Option<Span>,
    pub resting: Vec<Rest>,
    pub state: State,
    pub abroad: Option<Box<Abroad>>,
}

impl Frame {
    pub fn new(region: RegionId, parent: Option<FrameId>, state: State) -> Frame {
        Frame {
            region,
            parent,
            phase: Phase::Running,
            children: Vec::new(),
            span: None,
            resting: Vec::new(),
            state,
            abroad: None,
        }
    }

    /// Whether it has no child, and waits for nothing from another domain.
    pub fn is_empty(&self) -> bool {
        self.children.is_empty()
            && self.span.is_none_or(|span| span.open == 0)
            && self.abroad.as_ref().is_none_or(|abroad| abroad.awaited.is_empty() && abroad.borrowers.is_empty())
    }

    pub fn copies(&self) -> Domains {
        self.abroad.as_ref().map_or(Domains::NONE, |abroad| abroad.copies)
    }

    pub fn abroad_mut(&mut self) -> &mut Abroad {
        self.abroad.get_or_insert_default()
    }

    pub fn data(&self) -> &Data {
        let State::Scope(data) = &self.state else { unreachable!("only scopes and handlers declare data") };
        data
    }

    pub fn data_mut(&mut self) -> &mut Data {
        let State::Scope(data) = &mut self.state else { unreachable!("only scopes and handlers declare data") };
        data
    }

    pub fn flow(&self) -> &Flow {
        let State::Flow(flow) = &self.state else { unreachable!("not the frame of a flow") };
        flow
    }

    pub fn flow_mut(&mut self) -> &mut Flow {
        let State::Flow(flow) = &mut self.state else { unreachable!("not the frame of a flow") };
        flow
    }

    pub fn events_mut(&mut self) -> &mut Events {
        let State::Events(events) = &mut self.state else { unreachable!("not the frame of event handlers") };
        events
    }

    pub fn rounds_mut(&mut self) -> &mut Rounds {
        let State::ForEach(rounds) = &mut self.state else { unreachable!("not the frame of a forEach") };
        rounds
    }
}

/// What a frame has to do with other domains.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Abroad {
    /// Those known here to have a copy.
    pub copies: Domains,
    /// Those to which this copy has sent tokens.
    pub went_to: Domains,
    /// While it is being stopped: those that have been told to halt, those whose answer this copy waits for, and the
    /// one that waits for this copy's.
    pub told: Domains,
    pub awaited: Domains,
    pub halted_by: Option<DomainId>,
    pub versions: BTreeMap<Cell, Version>,
    /// Its cells that are lent, each with the first and the last of a chain of applications.
    pub lent: BTreeMap<Cell, Option<(FrameId, FrameId)>>,
    pub borrowers: Vec<Borrower>,
}

/// Consecutive frames: the branches of a parallel `forEach`, or runs of event handlers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Span {
    pub first: FrameId,
    pub used: u64,
    /// How many of them exist.
    pub open: u64,
    /// So many from the first have ended or been told to stop.
    pub passed: u64,
}

impl Span {
    pub fn new(first: FrameId) -> Span {
        Span { first, used: 0, open: 0, passed: 0 }
    }

    pub fn next(&self) -> FrameId {
        FrameId(self.first.0 + self.used)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Phase {
    Running,
    /// Its tokens are dead. Once `swept`, all its children have been told to stop.
    Stopping {
        cause: Cause,
        swept: bool,
    },
    /// A scope whose fault handler runs.
    Handling(Box<Fault>),
    /// A scope whose termination handler runs.
    Terminating,
    /// It has ended, and the domain that opened it has been told.
    Left,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Cause {
    /// A fault for this scope's handlers.
    Fault(Box<Fault>),
    /// A fault that goes on to the parent.
    Escalation(Box<Fault>),
    Termination,
    /// A `forEach` has met its completion condition.
    Enough,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum State {
    Scope(Box<Data>),
    Flow(Flow),
    ForEach(Rounds),
    Events(Events),
    Ticket(Ticket),
    Application(Box<Application>),
}

impl State {
    /// That of a new copy. A flow or `forEach` is always opened at its home, which alone counts its branches.
    pub fn blank(kind: &RegionKind) -> State {
        match kind {
            RegionKind::Flow => State::Flow(Flow::default()),
            RegionKind::ForEach { .. } => State::ForEach(Rounds::default()),
            RegionKind::Events { .. } => State::Events(Events::default()),
            _ => State::Scope(Box::default()),
        }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Data {
    /// The slots that hold a value. The values are tuples of their own, loaded only when read.
    pub filled: Vec<SlotId>,
    pub correlations: BTreeMap<CorrelationSetId, Vec<String>>,
    /// Tokens to send when that set is initiated.
    pub awaiting_correlation: Vec<(CorrelationSetId, Token)>,
    pub endpoints: BTreeMap<PartnerLinkId, String>,
    /// The partners' sessions, for implicit correlation.
    pub sessions: BTreeMap<PartnerLinkId, String>,
    /// The serial number at its `Begin`, if it has one.
    pub began: Option<u64>,
    /// A fault in taking an `onEvent`'s message, which waits until the scope can handle it.
    pub early_fault: Option<Box<Fault>>,
    /// The operation of a request that an inner scope left without a reply when it faulted or was terminated.
    pub orphan: Option<(PartnerLinkId, usize)>,
    /// The latest completed run of each scope immediately inside.
    pub installed: BTreeMap<ScopeId, Installed>,
    /// Of a completed run: the one of the same scope that completed before it.
    pub previous: Option<Installed>,
    /// The locks on its own data.
    pub locks: BTreeMap<Cell, Lock>,
    /// Whether an `Admit` token is on its way to it.
    pub admitting: bool,
    /// The locks that an isolated scope holds until it ends.
    pub held: Option<Vec<(FrameId, Cell)>>,
    /// The links that leave an isolated scope and have turned true.
    pub true_links: BTreeSet<LinkId>,
}

/// An installed compensation handler: the frame that a scope left behind, with serial numbers of its run.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Installed {
    pub frame: FrameId,
    pub region: RegionId,
    pub began: Option<u64>,
    pub completed: u64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Lock {
    pub holders: u64,
    pub is_written: bool,
    /// The first and the last of a chain of tickets.
    pub queue: Option<(FrameId, FrameId)>,
}

/// A place in the queue for a lock. It outlives a scope that is terminated while it waits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ticket {
    pub token: Token,
    pub access: Access,
    pub next: Option<FrameId>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Events {
    pub body_has_ended: bool,
    /// The runs that were opened here. At the home, each other domain with handlers counts as one more.
    pub running: u64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Flow {
    pub open_branches: u32,
    pub links: BTreeMap<LinkId, bool>,
    /// Tokens to send when that link's status is known.
    pub awaiting_link: BTreeMap<LinkId, Vec<Token>>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Rounds {
    pub first_counter: u64,
    pub total: u64,
    pub started: u64,
    pub ended: u64,
    /// How many more branches the completion condition wants, and whether only successful ones count.
    pub wanted: Option<(u64, bool)>,
}

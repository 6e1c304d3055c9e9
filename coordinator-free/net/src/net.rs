//! The compiled form of a process: places, and the transitions that take tokens from them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use staffel_bpel::model::{
    Completion, Copy, CorrelationSetId, Declarations, Expression, FailureHandling, Inbound, Invoke, LinkId, Partner,
    PartnerLinkId, PartnerSettings, Reply, ScopeId, Service, ServiceId, Targets, Timer, ValueRef, VariableId,
};
use staffel_bpel::placement::DomainId;
use staffel_bpel::table_index;
use staffel_xml::{QName, Schemas, Shapes};

use crate::Inlet;
use crate::abroad::Domains;

table_index!(PlaceId => Place);
table_index!(TransitionId => Transition);
table_index!(RegionId => Region);
table_index!(
    /// Activity 0 is the process itself.
    ActivityId => ActivityInfo
);
table_index!(SlotId => Slot);

impl PlaceId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// All that a worker needs to run a bundle.
#[derive(Debug, Serialize, Deserialize)]
pub struct Program {
    pub name: String,
    /// All that its placement names.
    pub domains: Vec<String>,
    /// The domain whose fragment this is.
    pub here: DomainId,
    /// Where each service that it provides is offered.
    pub service_homes: BTreeMap<ServiceId, DomainId>,
    /// Where partners reach the other domains, as far as those said so when it was deployed.
    pub public_urls: BTreeMap<DomainId, String>,
    pub nets: Vec<Net>,
    pub services: Vec<Service>,
    pub shapes: Shapes,
    pub schemas: Schemas,
    /// Every address that the bundle itself names.
    pub addresses: BTreeSet<String>,
    /// Where partners reach the workers, if these have been told. It is theirs, not the bundle's, so it is not stored.
    #[serde(skip)]
    pub public_url: Option<String>,
}

impl Program {
    pub fn is_split(&self) -> bool {
        self.domains.len() > 1
    }

    /// The domains that have anything to do.
    pub fn used_domains(&self) -> BTreeSet<DomainId> {
        let acting = self.nets.iter().flat_map(|net| &net.transitions).filter_map(|transition| transition.home);
        let keeping = self.nets.iter().flat_map(|net| net.routes.cells.values()).map(|plan| plan.home);
        acting.chain(keeping).chain(self.service_homes.values().copied()).collect()
    }

    /// The domains to which a variable's value may come.
    pub fn seen_by(&self, net: &Net, variable: VariableId) -> BTreeSet<DomainId> {
        net.routes.viewers[variable.0 as usize].iter().collect()
    }

    /// The services of a process that this domain offers.
    pub fn offered_services(&self, net: &Net) -> BTreeSet<ServiceId> {
        let provided = net.declarations.partner_links.iter().filter_map(|link| link.provides);
        provided.filter(|service| self.service_homes[service] == self.here).collect()
    }

    /// The address that a partner was deployed with.
    pub fn address_of<'a>(&'a self, partner: &'a Partner) -> Option<&'a str> {
        partner.settings.url.as_deref().or(self.services[partner.service].address.as_deref())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Net {
    pub name: QName,
    pub file: String,
    pub declarations: Declarations,
    pub activities: Vec<ActivityInfo>,
    pub slots: Vec<Slot>,
    /// One for each operation that the process receives.
    pub inlets: Vec<Inlet>,
    /// The domain of its first start activity. That one starts every instance that holds a conversation key.
    pub registrar: DomainId,
    /// The partner links on which a running instance receives without correlation sets.
    pub(crate) session_links: BTreeSet<PartnerLinkId>,
    pub(crate) places: Vec<Place>,
    pub(crate) transitions: Vec<Transition>,
    pub(crate) regions: Vec<Region>,
    /// By variable; its other parts follow.
    pub(crate) first_slots: Vec<SlotId>,
    /// By link.
    pub(crate) links: Vec<LinkPlace>,
    pub(crate) process: Entry,
    pub(crate) routes: Routes,
    /// The places of the transitions that serve all frames.
    pub(crate) discard: PlaceId,
    pub(crate) admit: PlaceId,
    pub(crate) lend: PlaceId,
    pub(crate) use_loans: PlaceId,
}

impl Net {
    pub(crate) fn transition(&self, place: PlaceId) -> &Transition {
        &self.transitions[self.places[place].consumer]
    }

    pub(crate) fn transition_mut(&mut self, place: PlaceId) -> &mut Transition {
        &mut self.transitions[self.places[place].consumer]
    }

    pub(crate) fn place_ids(&self) -> impl Iterator<Item = PlaceId> + use<> {
        (0..self.places.len() as u32).map(PlaceId)
    }

    pub(crate) fn slots_of(&self, variable: VariableId) -> impl Iterator<Item = SlotId> + use<> {
        let first = |variable: u32| self.first_slots.get(variable as usize).map_or(self.slots.len() as u32, |it| it.0);
        (first(variable.0)..first(variable.0 + 1)).map(SlotId)
    }

    pub(crate) fn variable_of(&self, slot: SlotId) -> VariableId {
        VariableId(self.first_slots.partition_point(|first| *first <= slot) as u32 - 1)
    }

    pub(crate) fn slot(&self, value: ValueRef) -> SlotId {
        SlotId(self.first_slots[value.variable.0 as usize].0 + value.part as u32)
    }

    pub(crate) fn link(&self, link: LinkId) -> LinkPlace {
        self.links[link.0 as usize]
    }

    pub(crate) fn owner(&self, cell: Cell) -> ScopeId {
        match cell {
            Cell::Value(slot) => self.slots[slot].owner,
            Cell::Set(set) => self.declarations.correlation_sets[set].scope,
            Cell::Endpoint(link) => self.declarations.partner_links[link].scope,
        }
    }

    /// What is the same in every domain's fragment, and must be for them to understand each other's parcels.
    pub fn skeleton(&self) -> impl Serialize {
        let transitions: Vec<_> = self.transitions.iter().map(|it| (it.activity, it.home, &it.borrows)).collect();
        (&self.activities, &self.slots, transitions, &self.regions, &self.links, &self.routes.cells)
    }

    /// The partner links that have a partner to call.
    pub fn partners(&self) -> impl Iterator<Item = (PartnerLinkId, &str, &PartnerSettings)> {
        (0..).zip(&self.declarations.partner_links).filter_map(|(id, link)| {
            link.partner.as_ref().map(|partner| (PartnerLinkId(id), link.name.as_str(), &partner.settings))
        })
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ActivityInfo {
    /// Its name; without one, its kind and line, as in `invoke:17`.
    pub label: String,
    pub kind: String,
    pub line: u32,
    /// Only an `invoke` has one.
    pub failure_handling: Option<FailureHandling>,
    /// Whether it uses a confined variable, whose value its errors may quote.
    pub is_confidential: bool,
}

/// Where one value is kept: a part of a message variable, or a whole variable of another kind.
#[derive(Debug, Serialize, Deserialize)]
pub struct Slot {
    pub scope: String,
    pub variable: String,
    pub part: Option<String>,
    pub(crate) owner: ScopeId,
}

/// How data moves between domains.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Routes {
    /// Those that more than one domain uses.
    pub cells: BTreeMap<Cell, Plan>,
    /// For a place that control leaves this domain for: what may be read after it, and where. For a `Finish` in this
    /// domain: what is needed of its scope once that has ended.
    pub due: BTreeMap<PlaceId, Vec<(Cell, Domains)>>,
    /// By variable, the domains that may see it.
    pub viewers: Vec<Domains>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Plan {
    pub home: DomainId,
    pub users: Domains,
    /// Whether one domain may write it while another uses it.
    pub is_shared: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Place {
    pub consumer: TransitionId,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Transition {
    /// None if it serves the copy of its frame in any domain.
    pub home: Option<DomainId>,
    pub activity: ActivityId,
    /// The values that must be at hand before it fires.
    pub reads: Vec<SlotId>,
    /// The shared cells that it needs to fire, and those that it needs to keep a message, in the order of borrowing.
    pub borrows: Vec<Cell>,
    pub borrows_later: Vec<Cell>,
    pub action: Action,
}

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

/// A piece of data in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell {
    Value(SlotId),
    Set(CorrelationSetId),
    Endpoint(PartnerLinkId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Access {
    Read,
    Write,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeadPath {
    pub link: LinkId,
    pub wait: Option<PlaceId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LinkPlace {
    pub place: PlaceId,
    pub flow: RegionId,
    /// The domains in which something may wait for its status.
    pub listeners: Domains,
}

/// A region, and the place where a token starts in a new frame of it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub region: RegionId,
    pub place: PlaceId,
}

/// A part of the net whose every run has a frame of its own.
#[derive(Debug, Serialize, Deserialize)]
pub struct Region {
    pub activity: ActivityId,
    pub home: DomainId,
    /// The place of its `Isolate`, if it is isolated.
    pub isolate: Option<PlaceId>,
    /// Whose declarations its frames hold.
    pub scope: Option<ScopeId>,
    pub stop: PlaceId,
    pub settle: PlaceId,
    /// Where the parent's token goes on. The process and handlers have no such place.
    pub next: Option<PlaceId>,
    pub kind: RegionKind,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum RegionKind {
    Scope(Handlers),
    FaultHandler,
    TerminationHandler,
    /// Runs in the frame that its scope left behind. `dependents` are the peers that links from inside it lead to.
    CompensationHandler {
        exit_on_standard_fault: bool,
        dependents: Vec<ScopeId>,
        start: PlaceId,
    },
    /// `compensate` or `compensateScope`, written or implied by a default handler.
    Compensate {
        round: PlaceId,
        is_written: bool,
    },
    /// The body of a scope with event handlers, and their runs. Other domains `report` when theirs are over.
    Events {
        report: Option<PlaceId>,
    },
    Flow,
    ForEach {
        counter: VariableId,
        parallel: bool,
        start_branch: PlaceId,
        branch: Entry,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Handlers {
    pub catches: Vec<Catch>,
    pub exit_on_standard_fault: bool,
    /// A default handler is left out where it could have nothing to compensate.
    pub default_fault: Option<Entry>,
    pub termination: Option<Handler<Entry>>,
    /// Absent if nobody can compensate the scope.
    pub compensation: Option<Handler<Compensation>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Handler<T> {
    pub is_written: bool,
    pub pattern: T,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Compensation {
    pub region: RegionId,
    /// The inner scopes that it may compensate in turn.
    pub targets: Compensable,
}

/// Some of the scopes that lie immediately inside one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Compensable {
    pub all: bool,
    pub named: BTreeSet<ScopeId>,
}

impl Compensable {
    pub fn contains(&self, scope: ScopeId) -> bool {
        self.all || self.named.contains(&scope)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Catch {
    pub fault_name: Option<QName>,
    pub variable: Option<VariableId>,
    pub handler: Entry,
}

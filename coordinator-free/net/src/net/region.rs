//! The parts of a net whose runs have frames, and their handlers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use staffel_bpel::model::{ScopeId, VariableId};
use staffel_bpel::placement::DomainId;
use staffel_xml::QName;

use super::{ActivityId, PlaceId, RegionId};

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

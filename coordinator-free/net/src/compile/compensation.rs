//! The patterns of compensation, and which scopes anyone can compensate at all.

use std::ops::Range;

use staffel_bpel::model::{Activity, ActivityKind, Scope, ScopeId};

use super::Compiler;
use super::scopes::Surroundings;
use crate::ActivityId;
use crate::net::{Action, Compensable, Compensation, Handler, PlaceId, RegionKind};

/// A handler that may come to be installed.
pub struct CompensationHandler {
    pub scope: ScopeId,
    /// The scope around that one.
    pub owner: ScopeId,
    pub places: Range<u32>,
}

impl Compiler<'_> {
    pub(super) fn compensate(&mut self, target: Option<ScopeId>, id: ActivityId, next: PlaceId) -> Action {
        let owner = self.surroundings.handler_of.expect("it stands in a handler");
        self.compensation(owner, target, true, id, next)
    }

    /// What the default handlers of a scope do first.
    pub(super) fn default_compensation(&mut self, owner: ScopeId, id: ActivityId, next: PlaceId) -> PlaceId {
        let action = self.compensation(owner, None, false, id, next);
        self.transition(id, action)
    }

    pub(super) fn compensation_handler(
        &mut self,
        scope: &Scope,
        id: ActivityId,
        is_compensable: bool,
        dependents: Vec<ScopeId>,
    ) -> Option<Handler<Compensation>> {
        let first_place = self.next_place();
        // One that cannot run is compiled all the same, for its links and the operations that it receives.
        let written = scope.compensation_handler.as_ref().map(|body| self.handler_body(body, scope.id, id, true));
        if !is_compensable {
            return None;
        }
        let start = written.unwrap_or_else(|| {
            let finish = self.transition(id, Action::Finish);
            self.default_compensation(scope.id, id, finish)
        });
        let isolate = scope.isolated.then(|| self.isolated_handler(scope.id, id, first_place, start));
        let owner = self.surroundings.scope.expect("a compensable scope lies in another");
        let places = first_place..self.next_place();
        self.compensation_handlers.push(CompensationHandler { scope: scope.id, owner, places });
        let exit_on_standard_fault = scope.exit_on_standard_fault;
        let kind =
            RegionKind::CompensationHandler { exit_on_standard_fault, dependents, start: isolate.unwrap_or(start) };
        let mut targets = Compensable::default();
        add_targets(scope.compensation_handler.as_deref(), &mut targets);
        let pattern = Compensation { region: self.region(id, Some(scope.id), None, kind), targets };
        self.regions[pattern.region].isolate = isolate;
        Some(Handler { is_written: written.is_some(), pattern })
    }

    fn compensation(
        &mut self,
        owner: ScopeId,
        target: Option<ScopeId>,
        is_written: bool,
        id: ActivityId,
        next: PlaceId,
    ) -> Action {
        // The installed handlers lie at the home of their owner.
        let home = self.site.homes.at(self.process.declarations.scopes[owner].position);
        let round = self.transition(id, Action::CompensateNext);
        let region = self.region(id, None, Some(next), RegionKind::Compensate { round, is_written });
        self.regions[region].home = home;
        [round, self.regions[region].settle].into_iter().for_each(|place| _ = self.anchor(place, home));
        Action::Compensate { region, owner, target }
    }
}

/// The inner scopes that some handler of this one, written or default, may compensate.
pub fn compensable_in(scope: &Scope, surroundings: &Surroundings) -> Compensable {
    let catches_all = scope.catches.iter().any(|catch| catch.fault_name.is_none() && catch.variable.is_none());
    let mut targets = Compensable { all: !catches_all, ..Compensable::default() };
    scope.catches.iter().for_each(|catch| add_targets(Some(&catch.body), &mut targets));
    if surroundings.may_be_terminated {
        add_targets(scope.termination_handler.as_deref(), &mut targets);
    }
    if surroundings.compensable.contains(scope.id) {
        add_targets(scope.compensation_handler.as_deref(), &mut targets);
    }
    targets
}

/// No activity stands for the default handler.
fn add_targets(handler: Option<&Activity>, targets: &mut Compensable) {
    match handler.map(|activity| &activity.kind) {
        None | Some(ActivityKind::Compensate { target: None }) => targets.all = true,
        Some(ActivityKind::Compensate { target: Some(target) }) => _ = targets.named.insert(*target),
        // In the other handlers of an inner scope, `compensate` means that scope.
        Some(ActivityKind::Scope(scope)) => {
            scope.event_scopes().chain([&*scope.body]).for_each(|inner| add_targets(Some(inner), targets));
        }
        Some(kind) => kind.inner_activities().into_iter().for_each(|inner| add_targets(Some(inner), targets)),
    }
}

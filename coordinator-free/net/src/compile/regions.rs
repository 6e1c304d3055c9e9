//! The patterns whose runs have frames: scopes, fault handlers, flows and `forEach`es.

use staffel_bpel::model::{
    self, Activity, ActivityKind, Copy, ForEach, Initialiser, LinkId, Position, Scope, ScopeId, To, ValueRef,
    VariableKind,
};

use super::Compiler;
use super::dead_paths::linked_parts;
use crate::ActivityId;
use crate::net::{Action, Catch, Entry, LinkPlace, PlaceId, Region, RegionId, RegionKind};

impl Compiler<'_> {
    pub(super) fn scope(&mut self, scope: &Scope, id: ActivityId, position: Position, next: Option<PlaceId>) -> Entry {
        self.refuse_unsupported(scope, position);
        let next = next.map(|next| {
            let paths = self.dead_paths(id, linked_parts(scope));
            self.skipping(id, paths, next)
        });
        let finish = self.transition(id, Action::Finish);
        let mut place = self.activity(&scope.body, finish);
        if !scope.initialisers.is_empty() {
            let copies = scope.initialisers.iter().map(|initialiser| self.initialising_copy(initialiser)).collect();
            let copies = self.copies(copies);
            place = self.transition(id, Action::Initialise { copies, next: place });
        }
        let catches = scope.catches.iter().map(|catch| self.catch(catch, id)).collect();
        let kind = RegionKind::Scope { catches, exit_on_standard_fault: scope.exit_on_standard_fault };
        Entry { region: self.region(id, Some(scope.id), next, kind), place }
    }

    pub(super) fn flow(&mut self, links: &[LinkId], branches: &[Activity], id: ActivityId, next: PlaceId) -> Action {
        let region = self.region(id, None, Some(next), RegionKind::Flow);
        for link in links {
            let place = self.transition(id, Action::Link(*link));
            self.links[link.0 as usize] = Some(LinkPlace { place, flow: region });
        }
        let merge = self.transition(id, Action::Merge);
        Action::Fork { region, branches: branches.iter().map(|branch| self.activity(branch, merge)).collect() }
    }

    pub(super) fn for_each(&mut self, for_each: &ForEach, id: ActivityId, next: PlaceId) -> Action {
        let ForEach { counter, parallel, first, last, completion, scope: body } = for_each;
        let ActivityKind::Scope(scope) = &body.kind else { unreachable!("the body of a forEach is a scope") };
        let start_branch = self.transition(id, Action::StartBranch);
        let end_branch = self.transition(id, Action::EndBranch);
        let scope_id = self.register(body.name.as_deref(), "scope", body.position);
        let branch = self.scope(scope, scope_id, body.position, Some(end_branch));
        let kind = RegionKind::ForEach { counter: *counter, parallel: *parallel, start_branch, branch };
        let region = self.region(id, None, Some(next), kind);
        Action::EnterForEach { region, first: first.clone(), last: last.clone(), completion: completion.clone() }
    }

    fn catch(&mut self, catch: &model::Catch, scope: ActivityId) -> Catch {
        let finish = self.transition(scope, Action::Finish);
        let place = self.activity(&catch.body, finish);
        let region = self.region(scope, Some(catch.id), None, RegionKind::FaultHandler);
        Catch { fault_name: catch.fault_name.clone(), variable: catch.variable, handler: Entry { region, place } }
    }

    fn region(
        &mut self,
        activity: ActivityId,
        scope: Option<ScopeId>,
        next: Option<PlaceId>,
        kind: RegionKind,
    ) -> RegionId {
        let (stop, settle) = (self.transition(activity, Action::Stop), self.transition(activity, Action::Settle));
        self.regions.push(Region { activity, scope, stop, settle, next, kind });
        RegionId(self.regions.len() as u32 - 1)
    }

    fn initialising_copy(&self, Initialiser { position, variable, from }: &Initialiser) -> Copy {
        let to = match self.process.declarations.variables[*variable].kind {
            VariableKind::Message(_) => To::Message(*variable),
            VariableKind::Value(_) => To::Value { value: ValueRef { variable: *variable, part: 0 }, query: None },
        };
        Copy { position: *position, from: from.clone(), to, keep_source_name: false, ignore_missing_source: false }
    }

    fn refuse_unsupported(&mut self, scope: &Scope, position: Position) {
        if scope.isolated {
            self.refuse(position, "isolated=\"yes\"");
        }
        scope.compensation_handler.iter().for_each(|body| self.refuse(body.position, "<compensationHandler>"));
        scope.termination_handler.iter().for_each(|body| self.refuse(body.position, "<terminationHandler>"));
        scope.on_events.iter().for_each(|handler| self.refuse(handler.position, "<onEvent> in <eventHandlers>"));
        scope.on_alarms.iter().for_each(|handler| self.refuse(handler.position, "<onAlarm> in <eventHandlers>"));
    }
}

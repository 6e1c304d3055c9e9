//! The pattern of a scope, with its fault and termination handlers.

use staffel_bpel::model::{self, Activity, Copy, Initialiser, Scope, ScopeId, To, ValueRef, VariableKind};

use super::Compiler;
use super::compensation::compensable_in;
use super::dead_paths::linked_parts;
use crate::ActivityId;
use crate::net::{Action, Catch, Compensable, Entry, Handler, Handlers, PlaceId, RegionKind};

/// What the constructs around an activity mean for it.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// The scope that a scope here would install its compensation handler in.
    pub scope: Option<ScopeId>,
    /// For which scopes that is of any use.
    pub compensable: Compensable,
    /// The scope whose fault, compensation or termination handler this is.
    pub handler_of: Option<ScopeId>,
    pub may_be_terminated: bool,
}

impl Compiler<'_> {
    pub(super) fn scope(&mut self, scope: &Scope, id: ActivityId, next: Option<PlaceId>, takes_message: bool) -> Entry {
        let next = next.map(|next| {
            let paths = self.dead_paths(id, linked_parts(scope));
            self.skipping(id, paths, next)
        });
        let (first_place, known_handlers) = (self.next_place(), self.compensation_handlers.len());
        let compensable = compensable_in(scope, &self.surroundings);
        let inside = Surroundings { scope: Some(scope.id), compensable, ..self.surroundings.clone() };
        let finish = self.transition(id, Action::Finish);
        let mut place = self.within(inside, |this| this.body_and_events(scope, id, finish));
        let installs = self.compensation_handlers[known_handlers..].iter().any(|handler| handler.owner == scope.id);

        let catches = scope.catches.iter().map(|catch| self.catch(catch, scope.id, id)).collect();
        let default_fault = installs.then(|| {
            let propagate = self.transition(id, Action::Propagate);
            let place = self.default_compensation(scope.id, id, propagate);
            Entry { region: self.region(id, None, None, RegionKind::FaultHandler), place }
        });
        let termination = self.termination_handler(scope, id, installs);
        let is_compensable =
            self.surroundings.compensable.contains(scope.id) && (installs || scope.compensation_handler.is_some());
        let dependents = if is_compensable { self.precedence.dependent_peers(scope.id) } else { Vec::new() };

        if takes_message || scope.termination_handler.is_some() || !dependents.is_empty() {
            place = self.transition(id, Action::Begin { next: place });
        }
        if !scope.initialisers.is_empty() {
            let copies = scope.initialisers.iter().map(|initialiser| self.initialising_copy(initialiser)).collect();
            let copies = self.copies(copies);
            place = self.transition(id, Action::Initialise { copies, next: place });
        }
        let isolate = scope.isolated.then(|| self.isolated_scope(scope.id, id, first_place, place));
        let compensation = self.compensation_handler(scope, id, is_compensable, dependents);
        let exit_on_standard_fault = scope.exit_on_standard_fault;
        let handlers = Handlers { catches, exit_on_standard_fault, default_fault, termination, compensation };
        let region = self.region(id, Some(scope.id), next, RegionKind::Scope(handlers));
        self.regions[region].isolate = isolate;
        Entry { region, place: isolate.unwrap_or(place) }
    }

    pub(super) fn within<T>(&mut self, surroundings: Surroundings, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.surroundings, surroundings);
        let compiled = compile(self);
        self.surroundings = outer;
        compiled
    }

    /// Nobody can compensate the outermost scopes in a handler.
    pub(super) fn handler_body(
        &mut self,
        body: &Activity,
        owner: ScopeId,
        id: ActivityId,
        may_be_terminated: bool,
    ) -> PlaceId {
        let finish = self.transition(id, Action::Finish);
        let inside = Surroundings { handler_of: Some(owner), may_be_terminated, ..Surroundings::default() };
        self.within(inside, |this| this.activity(body, finish))
    }

    fn catch(&mut self, catch: &model::Catch, owner: ScopeId, id: ActivityId) -> Catch {
        let place = self.handler_body(&catch.body, owner, id, false);
        let region = self.region(id, Some(catch.id), None, RegionKind::FaultHandler);
        Catch { fault_name: catch.fault_name.clone(), variable: catch.variable, handler: Entry { region, place } }
    }

    fn termination_handler(&mut self, scope: &Scope, id: ActivityId, installs: bool) -> Option<Handler<Entry>> {
        let place = match &scope.termination_handler {
            Some(body) => self.handler_body(body, scope.id, id, false),
            None if installs => {
                let finish = self.transition(id, Action::Finish);
                self.default_compensation(scope.id, id, finish)
            }
            None => return None,
        };
        let region = self.region(id, None, None, RegionKind::TerminationHandler);
        Some(Handler { is_written: scope.termination_handler.is_some(), pattern: Entry { region, place } })
    }

    fn initialising_copy(&self, Initialiser { position, variable, from }: &Initialiser) -> Copy {
        let to = match self.process.declarations.variables[*variable].kind {
            VariableKind::Message(_) => To::Message(*variable),
            VariableKind::Value(_) => To::Value { value: ValueRef { variable: *variable, part: 0 }, query: None },
        };
        Copy { position: *position, from: from.clone(), to, options: Default::default() }
    }
}

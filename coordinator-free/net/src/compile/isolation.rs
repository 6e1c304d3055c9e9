//! What each isolated scope must lock, and which links it must wait for first.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use staffel_bpel::model::{From, LinkId, Payload, ScopeId, To, ValueRef, VariableId, VariableKind};

use super::Compiler;
use super::compensation::CompensationHandler;
use crate::net::{Access, Action, Isolation, PlaceId, Shared, Transition};
use crate::{ActivityId, Net};

/// An isolated scope or its compensation handler: some places, and right after them that of its `Isolate`.
pub struct IsolatedPart {
    scope: ScopeId,
    places: Range<u32>,
}

impl Compiler<'_> {
    pub(super) fn isolated_scope(
        &mut self,
        scope: ScopeId,
        id: ActivityId,
        first_place: u32,
        next: PlaceId,
    ) -> PlaceId {
        let declarations = &self.process.declarations;
        for link in self.precedence.entering_after_end(scope) {
            let name = &declarations.links[link].name;
            self.report(
                declarations.scopes[scope].position,
                format!("this isolated scope can never end: it waits for the link `{name}`, which waits for its end"),
                "a link leaves an isolated scope only when the scope completes; isolate a smaller part",
            );
        }
        let links = (self.precedence.entering_after_locks(scope), self.precedence.leaving(scope));
        self.isolate(scope, id, first_place, links, next)
    }

    pub(super) fn isolated_handler(
        &mut self,
        scope: ScopeId,
        id: ActivityId,
        first_place: u32,
        next: PlaceId,
    ) -> PlaceId {
        self.isolate(scope, id, first_place, Default::default(), next)
    }

    fn isolate(
        &mut self,
        scope: ScopeId,
        id: ActivityId,
        first_place: u32,
        (awaited, leaving): (Vec<LinkId>, Vec<LinkId>),
        next: PlaceId,
    ) -> PlaceId {
        self.isolated_parts.push(IsolatedPart { scope, places: first_place..self.next_place() });
        self.transition(id, Action::Isolate(Isolation { claims: vec![], awaited, leaving, starts: vec![], next }))
    }
}

/// Fills in what can be known only when all transitions are there.
pub fn settle_claims(parts: &[IsolatedPart], handlers: &[CompensationHandler], net: &mut Net) {
    let footprints: Vec<_> = parts.iter().map(|part| footprint(part, handlers, net)).collect();
    let mut users: BTreeMap<Shared, (BTreeSet<ScopeId>, Access)> = BTreeMap::new();
    for (part, footprint) in parts.iter().zip(&footprints) {
        for (shared, access) in footprint {
            let (scopes, strongest) = users.entry(*shared).or_insert((BTreeSet::new(), Access::Read));
            scopes.insert(part.scope);
            *strongest = (*strongest).max(*access);
        }
    }
    for (part, mut footprint) in parts.iter().zip(footprints) {
        footprint.retain(|shared, _| users[shared].1 == Access::Write);
        let choices = transitions(&part.places, net).iter().filter_map(|transition| match &transition.action {
            Action::Choose(choice) if choice.starts => Some(choice),
            _ => None,
        });
        let starts = choices.flat_map(|choice| &choice.messages).filter_map(|(inbound, _)| {
            Some((net.declarations.partner_links[inbound.partner_link].provides?, inbound.operation))
        });
        let starts = starts.collect();
        let Action::Isolate(isolation) = &mut net.transitions[part.places.end as usize].action else {
            unreachable!("it follows the places of its part")
        };
        if footprint.keys().all(|shared| users[shared].0.len() == 1) {
            isolation.awaited.clear();
        }
        (isolation.claims, isolation.starts) = (footprint.into_iter().collect(), starts);
    }
}

/// All outside a part that it may touch, by itself or through the handlers that it runs.
fn footprint(part: &IsolatedPart, handlers: &[CompensationHandler], net: &Net) -> BTreeMap<Shared, Access> {
    let mut footprint = Footprint { net, touched: BTreeMap::new() };
    let (mut open, mut compensated) = (vec![&part.places], BTreeSet::new());
    while let Some(places) = open.pop() {
        for transition in transitions(places, net) {
            footprint.transition(transition);
            if let Action::Compensate { owner, target, .. } = transition.action {
                let run =
                    handlers.iter().filter(|it| it.owner == owner && target.is_none_or(|scope| scope == it.scope));
                open.extend(run.filter(|handler| compensated.insert(handler.scope)).map(|handler| &handler.places));
            }
        }
    }
    // Scopes are numbered from the outside in.
    footprint.touched.retain(|shared, _| net.owner(*shared) < part.scope);
    footprint.touched
}

fn transitions<'n>(places: &Range<u32>, net: &'n Net) -> &'n [Transition] {
    &net.transitions[places.start as usize..places.end as usize]
}

struct Footprint<'n> {
    net: &'n Net,
    touched: BTreeMap<Shared, Access>,
}

impl Footprint<'_> {
    fn transition(&mut self, transition: &Transition) {
        transition.reads.iter().for_each(|slot| self.read(Shared::Value(*slot)));
        match &transition.action {
            Action::Assign { copies, .. } | Action::Initialise { copies, .. } => {
                for copy in copies {
                    if let From::PartnerRole(link) = copy.from {
                        self.read(Shared::Endpoint(link));
                    }
                    self.write_to(&copy.to);
                }
            }
            Action::Choose(choice) => choice.messages.iter().for_each(|(inbound, _)| self.fill(&inbound.payload)),
            Action::Invoke { invoke, .. } => {
                self.read(Shared::Endpoint(invoke.partner_link));
                self.fill(&invoke.output);
            }
            _ => {}
        }
    }

    fn read(&mut self, shared: Shared) {
        self.touched.entry(shared).or_insert(Access::Read);
    }

    fn write_to(&mut self, to: &To) {
        match to {
            To::Message(variable) => self.write_variable(*variable),
            To::Value { value, .. } | To::Expression { value, .. } => self.write(*value),
            To::PartnerRole(link) => _ = self.touched.insert(Shared::Endpoint(*link), Access::Write),
        }
    }

    fn fill(&mut self, payload: &Payload) {
        match payload {
            Payload::None => {}
            Payload::Variable(variable) => self.write_variable(*variable),
            Payload::Parts(parts) => parts.iter().for_each(|(_, variable)| self.write_variable(*variable)),
        }
    }

    fn write_variable(&mut self, variable: VariableId) {
        let parts = match &self.net.declarations.variables[variable].kind {
            VariableKind::Message(message) => message.parts.len() + self.net.declarations.ode.headers.len(),
            VariableKind::Value(_) => 1,
        };
        (0..parts).for_each(|part| self.write(ValueRef { variable, part }));
    }

    fn write(&mut self, value: ValueRef) {
        self.touched.insert(Shared::Value(self.net.slot(value)), Access::Write);
    }
}

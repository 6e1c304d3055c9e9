//! What each isolated scope must lock, and which links it must wait for first.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use staffel_bpel::model::{LinkId, ScopeId};

use super::Compiler;
use super::compensation::CompensationHandler;
use super::uses::{self, Moment, Use};
use crate::net::{Access, Action, Cell, Isolation, PlaceId, Transition};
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
    let mut users: BTreeMap<Cell, (BTreeSet<ScopeId>, Access)> = BTreeMap::new();
    for (part, footprint) in parts.iter().zip(&footprints) {
        for (cell, access) in footprint {
            let (scopes, strongest) = users.entry(*cell).or_insert((BTreeSet::new(), Access::Read));
            scopes.insert(part.scope);
            *strongest = (*strongest).max(*access);
        }
    }
    for (part, mut footprint) in parts.iter().zip(footprints) {
        footprint.retain(|cell, _| users[cell].1 == Access::Write);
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
        if footprint.keys().all(|cell| users[cell].0.len() == 1) {
            isolation.awaited.clear();
        }
        (isolation.claims, isolation.starts) = (footprint.into_iter().collect(), starts);
    }
}

/// All outside a part that it may touch, by itself or through the handlers that it runs.
fn footprint(part: &IsolatedPart, handlers: &[CompensationHandler], net: &Net) -> BTreeMap<Cell, Access> {
    let mut touched = BTreeMap::new();
    let (mut open, mut compensated) = (vec![&part.places], BTreeSet::new());
    while let Some(places) = open.pop() {
        for place in places.clone().map(PlaceId) {
            for Use { cell, access, .. } in uses::of(place, net).into_iter().filter(is_protected) {
                touched.entry(cell).and_modify(|held: &mut Access| *held = access.max(*held)).or_insert(access);
            }
            if let Action::Compensate { owner, target, .. } = net.transition(place).action {
                let run =
                    handlers.iter().filter(|it| it.owner == owner && target.is_none_or(|scope| scope == it.scope));
                open.extend(run.filter(|handler| compensated.insert(handler.scope)).map(|handler| &handler.places));
            }
        }
    }
    // Scopes are numbered from the outside in.
    touched.retain(|cell, _| net.owner(*cell) < part.scope);
    touched
}

/// Variables are, and the endpoints that the process itself assigns.
fn is_protected(usage: &Use) -> bool {
    matches!((usage.cell, usage.moment), (Cell::Value(_), _) | (Cell::Endpoint(_), Moment::Firing))
}

fn transitions<'n>(places: &Range<u32>, net: &'n Net) -> &'n [Transition] {
    &net.transitions[places.start as usize..places.end as usize]
}

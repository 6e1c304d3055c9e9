//! From the checked model to nets.
//!
//! An activity is compiled back to front: given the place that follows it, it yields the place where it begins.

mod activities;
mod compensation;
mod dead_paths;
mod events;
mod inlets;
mod isolation;
mod precedence;
mod reads;
mod regions;
mod scopes;

use std::collections::BTreeSet;

use staffel_bpel::model::{Bundle, Declarations, Position, Process, VariableKind};
use staffel_bpel::placement::{DomainId, Homes};
use staffel_bpel::{Finding, Severity};

use self::compensation::CompensationHandler;
use self::isolation::IsolatedPart;
use self::precedence::Precedence;
use self::scopes::Surroundings;
use crate::net::{Action, LinkPlace, Place, PlaceId, Region, Transition, TransitionId};
use crate::{ActivityId, ActivityInfo, Net, Program, Slot, SlotId};

/// With no placement, everything lives in the one domain that it is deployed to.
const HOME: DomainId = DomainId(0);

/// Compiles one domain's fragment of a bundle, or lists why it could never run.
pub fn compile(bundle: Bundle, homes: &Homes, here: DomainId) -> Result<Program, Vec<Finding>> {
    let mut refusals = Vec::new();
    let mut addresses: BTreeSet<_> = bundle.services.iter().filter_map(|service| service.address.clone()).collect();
    let mut nets = Vec::new();
    for process in &bundle.processes {
        let net = Compiler::new(process, &mut refusals, &mut addresses).into_net();
        addresses.extend(net.partners().filter_map(|(_, _, settings)| settings.url.clone()));
        nets.push(net);
    }
    if !refusals.is_empty() {
        refusals.sort_by(|a, b| (&a.file, a.position.offset).cmp(&(&b.file, b.position.offset)));
        return Err(refusals);
    }
    Ok(Program {
        public_url: None,
        name: bundle.name,
        domains: homes.domains.clone(),
        here,
        service_homes: homes.services.clone(),
        public_urls: Default::default(),
        nets,
        services: bundle.services,
        shapes: bundle.shapes,
        schemas: bundle.schemas,
        addresses,
    })
}

struct Compiler<'a> {
    process: &'a Process,
    refusals: &'a mut Vec<Finding>,
    addresses: &'a mut BTreeSet<String>,
    activities: Vec<ActivityInfo>,
    /// By place. A loop's place exists before the transition that takes from it.
    transitions: Vec<Option<(ActivityId, Action)>>,
    regions: Vec<Region>,
    links: Vec<Option<LinkPlace>>,
    precedence: Precedence,
    surroundings: Surroundings,
    compensation_handlers: Vec<CompensationHandler>,
    isolated_parts: Vec<IsolatedPart>,
}

impl<'a> Compiler<'a> {
    fn new(process: &'a Process, refusals: &'a mut Vec<Finding>, addresses: &'a mut BTreeSet<String>) -> Self {
        let links = vec![None; process.declarations.links.len()];
        Compiler {
            process,
            refusals,
            addresses,
            activities: vec![],
            transitions: vec![],
            regions: vec![],
            links,
            precedence: Precedence::of(process),
            surroundings: Surroundings::default(),
            compensation_handlers: vec![],
            isolated_parts: vec![],
        }
    }

    fn into_net(mut self) -> Net {
        let process = self.process;
        let activity = self.register(Some(&process.name.local), "process", process.position);
        let entry = self.scope(&process.scope, activity, None, false);
        let (discard, admit) = (self.transition(activity, Action::Discard), self.transition(activity, Action::Admit));
        let declarations = process.declarations.clone();
        let (slots, first_slots) = slots(&declarations, &process.name.local);
        let mut net = Net {
            name: process.name.clone(),
            file: process.file.clone(),
            declarations,
            activities: self.activities,
            slots,
            inlets: Vec::new(),
            session_links: BTreeSet::new(),
            places: Vec::new(),
            transitions: Vec::new(),
            regions: self.regions,
            first_slots,
            links: self.links.into_iter().map(|link| link.expect("every link has its flow")).collect(),
            process: entry,
            discard,
            admit,
        };
        for (id, transition) in (0..).zip(self.transitions) {
            let (activity, action) = transition.expect("every place has its transition");
            net.places.push(Place { home: HOME, consumer: TransitionId(id) });
            net.transitions.push(Transition { home: HOME, activity, reads: reads::of(&action, &net), action });
        }
        isolation::settle_claims(&self.isolated_parts, &self.compensation_handlers, &mut net);
        net.inlets = inlets::of(&net);
        net.session_links = inlets::session_links(&net);
        net
    }

    fn register(&mut self, name: Option<&str>, kind: &str, position: Position) -> ActivityId {
        let label = name.map_or_else(|| format!("{kind}:{}", position.line), str::to_owned);
        self.activities.push(ActivityInfo {
            label,
            kind: kind.to_owned(),
            line: position.line,
            failure_handling: None,
        });
        ActivityId(self.activities.len() as u32 - 1)
    }

    /// Places are numbered as they are made, so those of one construct form a range.
    fn next_place(&self) -> u32 {
        self.transitions.len() as u32
    }

    fn reserve_place(&mut self) -> PlaceId {
        self.transitions.push(None);
        PlaceId(self.transitions.len() as u32 - 1)
    }

    fn define(&mut self, place: PlaceId, activity: ActivityId, action: Action) -> PlaceId {
        self.transitions[place.0 as usize] = Some((activity, action));
        place
    }

    /// Adds a transition, and returns the place that it takes from.
    fn transition(&mut self, activity: ActivityId, action: Action) -> PlaceId {
        let place = self.reserve_place();
        self.define(place, activity, action)
    }

    fn report(&mut self, position: Position, message: String, hint: &str) {
        self.refusals.push(Finding {
            severity: Severity::Error,
            rule: None,
            message,
            hint: Some(hint.into()),
            file: self.process.file.clone(),
            position,
            length: 1,
        });
    }
}

fn slots(declarations: &Declarations, process: &str) -> (Vec<Slot>, Vec<SlotId>) {
    let (mut slots, mut first_slots) = (Vec::new(), Vec::new());
    for variable in &declarations.variables {
        first_slots.push(SlotId(slots.len() as u32));
        let declaration = &declarations.scopes[variable.scope];
        let scope = match &declaration.name {
            _ if variable.scope.0 == 0 => process.to_owned(),
            Some(name) => name.clone(),
            None => format!("scope:{}", declaration.position.line),
        };
        let parts = match &variable.kind {
            VariableKind::Message(message) => {
                message.parts.iter().chain(&declarations.ode.headers).map(|part| Some(part.name.clone())).collect()
            }
            VariableKind::Value(_) => vec![None],
        };
        slots.extend(parts.into_iter().map(|part| Slot {
            scope: scope.clone(),
            variable: variable.name.clone(),
            part,
            owner: variable.scope,
            home: HOME,
        }));
    }
    (slots, first_slots)
}

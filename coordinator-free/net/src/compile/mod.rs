//! From the checked model to nets.
//!
//! An activity is compiled back to front: given the place that follows it, it yields the place where it begins.

mod activities;
mod compensation;
mod dead_paths;
mod events;
mod inlets;
mod isolation;
mod pauses;
mod precedence;
mod queues;
mod reads;
mod regions;
mod scopes;
mod split;
mod uses;

use std::collections::BTreeSet;

use staffel_bpel::model::{Bundle, Declarations, Invoke, Position, Process, Service, ServiceId, VariableKind};
use staffel_bpel::placement::{DomainId, Homes, ProcessHomes};
use staffel_bpel::{Finding, Severity};

use self::compensation::CompensationHandler;
use self::isolation::IsolatedPart;
use self::precedence::Precedence;
pub use self::queues::RULES_PROCESS;
use self::scopes::Surroundings;
use crate::net::{Action, LinkPlace, Place, PlaceId, Region, Routes, Transition, TransitionId};
use crate::{ActivityId, ActivityInfo, Net, Program, Slot, SlotId};

/// Compiles one domain's fragment of a bundle, or lists why it could never run.
pub fn compile(bundle: Bundle, homes: &Homes, here: DomainId) -> Result<Program, Vec<Finding>> {
    staffel_xml::on_large_stack(|| compile_bundle(bundle, homes, here))
}

fn compile_bundle(mut bundle: Bundle, homes: &Homes, here: DomainId) -> Result<Program, Vec<Finding>> {
    let mut refusals = Vec::new();
    let mut addresses: BTreeSet<_> = bundle.services.iter().filter_map(|service| service.address.clone()).collect();
    let mut nets = Vec::new();
    for (process, own_homes) in bundle.processes.iter().zip(&homes.processes) {
        let site = Site { services: &bundle.services, all: homes, homes: own_homes, here };
        let net = Compiler::new(process, site, &mut refusals, &mut addresses).into_net();
        addresses.extend(net.partners().filter_map(|(_, _, settings)| settings.url.clone()));
        nets.push(net);
    }
    if !refusals.is_empty() {
        refusals.sort_by(|a, b| (&a.file, a.position.offset).cmp(&(&b.file, b.position.offset)));
        return Err(refusals);
    }
    let rules = bundle.rules.map(|mut rules| {
        rules.application.queues.iter_mut().zip(&homes.queues).for_each(|(queue, homes)| queue.homes.clone_from(homes));
        nets.push(queues::net(&rules, &mut bundle.services, here));
        rules.application
    });
    Ok(Program {
        rules,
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

/// What a process is compiled for.
#[derive(Clone, Copy)]
struct Site<'a> {
    services: &'a Vec<Service>,
    all: &'a Homes,
    homes: &'a ProcessHomes,
    here: DomainId,
}

struct Compiler<'a> {
    process: &'a Process,
    site: Site<'a>,
    /// By activity.
    positions: Vec<Position>,
    refusals: &'a mut Vec<Finding>,
    addresses: &'a mut BTreeSet<String>,
    activities: Vec<ActivityInfo>,
    /// By place. A loop's place exists before the transition that takes from it.
    transitions: Vec<Option<Transition>>,
    regions: Vec<Region>,
    links: Vec<Option<LinkPlace>>,
    precedence: Precedence,
    surroundings: Surroundings,
    compensation_handlers: Vec<CompensationHandler>,
    isolated_parts: Vec<IsolatedPart>,
}

impl<'a> Compiler<'a> {
    fn new(
        process: &'a Process,
        site: Site<'a>,
        refusals: &'a mut Vec<Finding>,
        addresses: &'a mut BTreeSet<String>,
    ) -> Self {
        let links = vec![None; process.declarations.links.len()];
        Compiler {
            process,
            site,
            positions: vec![],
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
        let [discard, admit, lend, use_loans] =
            [Action::Discard, Action::Admit, Action::Lend, Action::UseLoans].map(|it| self.transition(activity, it));
        let declarations = process.declarations.clone();
        let (slots, first_slots) = slots(&declarations, &process.name.local);
        let mut net = Net {
            name: process.name.clone(),
            file: process.file.clone(),
            declarations,
            activities: std::mem::take(&mut self.activities),
            slots,
            inlets: Vec::new(),
            registrar: self.site.here,
            session_links: BTreeSet::new(),
            places: Vec::new(),
            transitions: Vec::new(),
            regions: std::mem::take(&mut self.regions),
            first_slots,
            links: self.links.iter().map(|link| link.expect("every link has its flow")).collect(),
            process: entry,
            discard,
            admit,
            lend,
            use_loans,
            routes: Routes::default(),
        };
        for (id, transition) in (0..).zip(self.transitions.drain(..)) {
            let transition = transition.expect("every place has its transition");
            net.places.push(Place { consumer: TransitionId(id) });
            net.transitions.push(Transition { reads: reads::of(&transition.action, &net), ..transition });
        }
        isolation::settle_claims(&self.isolated_parts, &self.compensation_handlers, &mut net);
        net.inlets = inlets::of(&net);
        net.session_links = inlets::session_links(&net);
        self.place(&mut net);
        net
    }

    fn place(&mut self, net: &mut Net) {
        let Site { all: Homes { domains, .. }, homes, here, .. } = self.site;
        if domains.len() > 1 {
            split::plan(net, self.process, homes, &self.positions, here);
        } else {
            split::in_one_domain(net);
        }
        for (position, breach) in split::breaches(net, domains, &self.positions) {
            self.report(position, breach, "deploy it with a placement that `staffel partition` has made");
        }
        let starts = net.transitions.iter().filter(|it| matches!(&it.action, Action::Choose(choice) if choice.starts));
        let first = starts.min_by_key(|start| self.positions[start.activity.0 as usize].offset);
        net.registrar = first.and_then(|start| start.home).unwrap_or(here);
    }

    fn home(&self, activity: ActivityId) -> DomainId {
        self.site.homes.at(self.positions[activity.0 as usize])
    }

    /// Moves a transition away from its activity's home.
    fn anchor(&mut self, place: PlaceId, home: DomainId) -> PlaceId {
        self.transitions[place.index()].as_mut().expect("it is defined").home = Some(home);
        place
    }

    fn register(&mut self, name: Option<&str>, kind: &str, position: Position) -> ActivityId {
        let label = name.map_or_else(|| format!("{kind}:{}", position.line), str::to_owned);
        self.positions.push(position);
        self.activities.push(ActivityInfo {
            label,
            kind: kind.to_owned(),
            line: position.line,
            failure_handling: None,
            is_confidential: false,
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
        let home = match &action {
            Action::Stop
            | Action::EndRun
            | Action::Rethrow
            | Action::Link(_)
            | Action::AwaitLinks { .. }
            | Action::Discard
            | Action::Admit
            | Action::Lend
            | Action::UseLoans => None,
            Action::Invoke { invoke, .. } => Some(self.provider_of(invoke).unwrap_or(self.home(activity))),
            Action::Compensate { region, .. } => Some(self.regions[*region].home),
            _ => Some(self.home(activity)),
        };
        let (reads, borrows, borrows_later) = Default::default();
        self.transitions[place.index()] = Some(Transition { home, activity, reads, borrows, borrows_later, action });
        place
    }

    /// A process of this bundle is called directly, and so in the domain that offers it.
    fn provider_of(&self, invoke: &Invoke) -> Option<DomainId> {
        let partner = self.process.declarations.partner_links[invoke.partner_link].partner.as_ref()?;
        let name = |service: ServiceId| &self.site.services[service].name;
        let mut provided = self.site.all.services.iter().filter(|_| partner.settings.url.is_none());
        provided.find(|(service, _)| name(**service) == name(partner.service)).map(|(_, home)| *home)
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
        }));
    }
    (slots, first_slots)
}

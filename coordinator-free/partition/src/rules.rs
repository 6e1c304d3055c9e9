//! The rules that every placement obeys.

use std::collections::{BTreeMap, BTreeSet};

use staffel_bpel::model::VariableId;

use crate::constraints::{Constraints, Units};
use crate::domains::{DomainSet, Domains};
use crate::things::{Numbered, Things};

pub struct Rules<'r> {
    pub things: &'r Things<'r>,
    pub domains: &'r Domains,
    pub constraints: Constraints,
    pub problems: Vec<String>,
    lacks_a_service: bool,
}

impl<'r> Rules<'r> {
    /// Those that make a placement legal.
    pub fn legal(things: &'r Things, domains: &'r Domains) -> Rules<'r> {
        let mut rules = Rules {
            things,
            domains,
            constraints: Constraints::new(things.count),
            problems: Vec::new(),
            lacks_a_service: false,
        };
        for process in &things.processes {
            rules.serve(process);
            rules.confine(process);
        }
        rules
    }

    pub fn solve(mut self) -> Result<Units, Vec<String>> {
        self.problems.sort();
        self.problems.dedup();
        if self.lacks_a_service {
            self.problems.extend(self.unmatched_services());
        }
        if self.problems.is_empty() { self.constraints.solve(self.domains) } else { Err(self.problems) }
    }

    /// One of them may be a misspelling of a service that is missing.
    fn unmatched_services(&self) -> Option<String> {
        let links = self.things.bundle.processes.iter().flat_map(|process| &process.declarations.partner_links);
        let services =
            links.flat_map(|link| link.provides.into_iter().chain(link.partner.as_ref().map(|it| it.service)));
        let known: BTreeSet<_> = services.map(|service| self.things.name(service)).collect();
        let unmatched = self.domains.domains.iter().flat_map(|(name, domain)| {
            let services = domain.services.iter().filter(|service| !known.contains(service.as_str()));
            services.map(move |service| format!("`{service}` in `{name}`"))
        });
        let unmatched = Vec::from_iter(unmatched).join(", ");
        (!unmatched.is_empty()).then(|| format!("these `services` match none of the bundle's: {unmatched}"))
    }

    /// Keeps the thing where the service is offered. `way_out` is what else may be done if it is nowhere.
    pub fn keep_with(&mut self, thing: usize, service: &str, user: &str, way_out: &str) {
        match self.domains.offering(service) {
            0 => {
                self.lacks_a_service = true;
                self.problems.push(format!(
                    "no domain offers the service `{service}`, which {user}; add it to the `services` of a domain{way_out}"
                ));
            }
            offering => {
                let reason =
                    format!("`{service}`, which {user}, is offered only in {}", self.domains.list(offering, " and "));
                self.constraints.limit(thing, offering, reason);
            }
        }
    }

    fn serve(&mut self, process: &Numbered) {
        let (things, tree) = (self.things, &process.tree);
        let user = format!("the process `{}` provides", tree.process.name.local);
        let served: Vec<_> =
            tree.nodes().flat_map(|node| tree.outline.nodes[node].serves.iter().map(move |it| (node, *it))).collect();
        for service in tree.process.declarations.partner_links.iter().filter_map(|link| link.provides) {
            // A role that nothing receives in needs no domain of its own.
            if served.iter().any(|(_, it)| *it == service) || self.domains.offering(things.name(service)) != 0 {
                self.keep_with(things.service(service), things.name(service), &user, "");
            }
        }
        for (node, service) in served {
            let reason = format!("{} stays with `{}`, which it serves", tree.describe(node), things.name(service));
            self.constraints.tie(process.node(node), things.service(service), reason);
        }
    }

    fn confine(&mut self, process: &Numbered) {
        let tree = &process.tree;
        let mut confined = BTreeMap::new();
        for (id, variable) in (0..).map(VariableId).zip(&tree.process.declarations.variables) {
            let Some(names) = &variable.confined_to else { continue };
            let key = &tree.outline.variables[id.0 as usize];
            let found =
                names.iter().map(|name| self.domains.find(name, &format!("`confined_to` of the variable `{key}`")));
            let allowed = found
                .filter_map(|it| it.map_err(|it| self.problems.push(it)).ok())
                .fold(0, |all: DomainSet, it| all | it);
            let rule = format!("`{key}` is confined to {}", self.domains.list(allowed, " and "));
            self.constraints.limit(process.variable(id), allowed, rule.clone());
            confined.insert(id, (allowed, rule));
        }
        for (thing, variable, how) in self.things.sightings(process, |variable| confined.contains_key(&variable)) {
            let (allowed, rule) = &confined[&variable];
            self.constraints.limit(thing, *allowed, format!("{rule}, and {how}"));
        }
    }
}

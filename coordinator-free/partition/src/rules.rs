//! The rules that every placement obeys.

use std::collections::BTreeMap;

use staffel_bpel::model::VariableId;

use crate::constraints::{Constraints, Units};
use crate::domains::{DomainSet, Domains};
use crate::things::{Numbered, Things};

pub struct Rules<'r> {
    pub things: &'r Things<'r>,
    pub domains: &'r Domains,
    pub constraints: Constraints,
    pub problems: Vec<String>,
}

impl<'r> Rules<'r> {
    /// Those that make a placement legal.
    pub fn legal(things: &'r Things, domains: &'r Domains) -> Rules<'r> {
        let mut rules = Rules { things, domains, constraints: Constraints::new(things.count), problems: Vec::new() };
        for process in &things.processes {
            rules.serve(process);
            rules.confine(process);
        }
        rules
    }

    pub fn solve(mut self) -> Result<Units, Vec<String>> {
        self.problems.sort();
        self.problems.dedup();
        if self.problems.is_empty() { self.constraints.solve(self.domains) } else { Err(self.problems) }
    }

    /// Keeps the thing where the service is offered.
    pub fn keep_with(&mut self, thing: usize, service: &str, user: &str) {
        match self.domains.offering(service) {
            0 => self.problems.push(format!(
                "no domain offers the service `{service}`, which {user}; add it to the `services` of a domain"
            )),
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
                self.keep_with(things.service(service), things.name(service), &user);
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

//! The things of a bundle, and the rules that every placement of them obeys.

use std::collections::BTreeMap;

use staffel_bpel::model::{ActivityKind, Bundle, ServiceId, VariableId};
use staffel_bpel::placement::{Placement, ProcessPlacement};

use crate::constraints::{Constraints, Units};
use crate::domains::{DomainSet, Domains};
use crate::tree::Tree;
use crate::uses::Recorder;

/// Numbers the services that the bundle provides, and then the nodes and variables of each process.
pub struct Things<'b> {
    pub bundle: &'b Bundle,
    /// By name, since the ports of one service stay together.
    services: BTreeMap<&'b str, usize>,
    pub processes: Vec<Numbered<'b>>,
    count: usize,
}

pub struct Numbered<'b> {
    pub tree: Tree<'b>,
    first: usize,
}

impl Numbered<'_> {
    pub fn node(&self, node: usize) -> usize {
        self.first + node
    }

    pub fn variable(&self, variable: VariableId) -> usize {
        self.first + self.tree.nodes().len() + variable.0 as usize
    }
}

impl<'b> Things<'b> {
    pub fn of(bundle: &'b Bundle) -> Things<'b> {
        let mut things = Things { bundle, services: BTreeMap::new(), processes: Vec::new(), count: 0 };
        let links = bundle.processes.iter().flat_map(|process| &process.declarations.partner_links);
        for service in links.filter_map(|link| link.provides) {
            things.services.entry(things.name(service)).or_insert(things.count);
            things.count = things.services.len();
        }
        for process in &bundle.processes {
            let (tree, first) = (Tree::of(process), things.count);
            things.count += tree.nodes().len() + tree.outline.variables.len();
            things.processes.push(Numbered { tree, first });
        }
        things
    }

    pub fn name(&self, service: ServiceId) -> &'b str {
        &self.bundle.services[service].name.local
    }

    pub fn service(&self, service: ServiceId) -> usize {
        self.services[self.name(service)]
    }

    /// The service that an `invoke` calls, if the call goes to a process of the bundle.
    pub fn called_directly(&self, tree: &Tree, node: usize) -> Option<ServiceId> {
        let partner = tree.process.declarations.partner_links[tree.invoke(node)?.partner_link].partner.as_ref()?;
        let is_direct = partner.settings.url.is_none() && self.services.contains_key(self.name(partner.service));
        is_direct.then_some(partner.service)
    }

    /// `homes` is by thing.
    pub fn placement(&self, domains: &Domains, homes: &[usize]) -> Placement {
        let names = domains.names();
        let entry = |(key, thing): (&str, usize)| (key.to_owned(), names[homes[thing]].clone());
        let processes = self.processes.iter().map(|process| {
            let outline = &process.tree.outline;
            let nodes = outline.nodes.iter().map(|node| node.key.as_str()).zip(process.node(0)..);
            let variables = outline.variables.iter().map(String::as_str).zip(process.variable(VariableId(0))..);
            let placed = ProcessPlacement {
                home: names[homes[process.node(0)]].clone(),
                activities: nodes.skip(1).map(entry).collect(),
                variables: variables.map(entry).collect(),
            };
            (process.tree.process.name.local.clone(), placed)
        });
        let services = self.services.iter().map(|(name, thing)| entry((name, *thing))).collect();
        Placement { services, processes: processes.collect(), domains: names.clone() }
    }
}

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
        let first = tree.starts().next().unwrap_or_default();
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
        for start in tree.starts().skip(1) {
            let reason = format!(
                "{} and {} both start instances, and so share a domain",
                tree.describe(first),
                tree.describe(start)
            );
            self.constraints.tie(process.node(first), process.node(start), reason);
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

impl Things<'_> {
    /// The things whose homes get to see these variables, and how.
    pub fn sightings(
        &self,
        process: &Numbered,
        is_wanted: impl Fn(VariableId) -> bool,
    ) -> Vec<(usize, VariableId, String)> {
        let (tree, mut all) = (&process.tree, Vec::new());
        let provided = tree.process.declarations.partner_links.iter().filter_map(|link| link.provides);
        let answering: Vec<_> =
            provided.filter(|it| self.bundle.services[*it].operations.iter().any(|it| it.output.is_some())).collect();
        for node in tree.nodes() {
            for variable in Recorder::variables_of(tree, node).into_iter().filter(|variable| is_wanted(*variable)) {
                let (user, mut sees) = (tree.describe(node), |thing, how| all.push((thing, variable, how)));
                sees(process.node(node), format!("{user} uses it"));
                if let Some(service) = self.called_directly(tree, node) {
                    sees(self.service(service), format!("{user} uses it where `{}` is offered", self.name(service)));
                }
                if matches!(tree.kind(node), Some(ActivityKind::Throw { variable: Some(thrown), .. }) if *thrown == variable)
                {
                    for scope in tree.around(node).filter(|outer| tree.scope(*outer).is_some()) {
                        sees(process.node(scope), format!("{user} throws it to {}", tree.describe(scope)));
                    }
                    for service in &answering {
                        sees(
                            self.service(*service),
                            format!("{user} may throw it to a caller of `{}`", self.name(*service)),
                        );
                    }
                }
            }
        }
        all
    }
}

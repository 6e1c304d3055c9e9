//! The things of a bundle that get a home, each with a number.

use std::collections::BTreeMap;

use staffel_bpel::model::{Bundle, ServiceId, VariableId};
use staffel_bpel::placement::{Placement, ProcessPlacement};

use crate::domains::Domains;
use crate::tree::Tree;

/// Numbers the services that the bundle provides, and then the nodes and variables of each process.
pub struct Things<'b> {
    pub bundle: &'b Bundle,
    /// By name, since the ports of one service stay together.
    services: BTreeMap<&'b str, usize>,
    pub processes: Vec<Numbered<'b>>,
    pub count: usize,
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

    /// The thing at whose home the node acts.
    pub fn site(&self, process: &Numbered, node: usize) -> usize {
        self.called_directly(&process.tree, node).map_or(process.node(node), |service| self.service(service))
    }

    /// The reverse of [`Things::placement`].
    pub fn homes(&self, domains: &Domains, placement: &Placement) -> Vec<usize> {
        let (names, mut homes) = (domains.names(), vec![0; self.count]);
        let index = |name: &String| names.binary_search(name).expect("the placement was made for these domains");
        self.services.iter().for_each(|(name, thing)| homes[*thing] = index(&placement.services[*name]));
        for process in &self.processes {
            let (outline, placed) = (&process.tree.outline, &placement.processes[&process.tree.process.name.local]);
            let nodes = outline.nodes[1..].iter().map(|node| &placed.activities[&node.key]);
            let all = [&placed.home]
                .into_iter()
                .chain(nodes)
                .chain(outline.variables.iter().map(|key| &placed.variables[key]));
            homes[process.first..].iter_mut().zip(all).for_each(|(home, name)| *home = index(name));
        }
        homes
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
        Placement { services, processes: processes.collect(), domains: names.clone(), queues: Default::default() }
    }
}

//! A placement with every name resolved and every gap filled.

use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use staffel_limits::DOMAINS_MAX;

use super::{Outline, Placement, ProcessPlacement, QueuePlacement};
use crate::finding::listing;
use crate::model::{Bundle, Position, Process, ServiceId};
use crate::table_index;

const DOMAIN_NAME_BYTES_MAX: usize = 63;

table_index!(DomainId => String);

#[derive(Clone, Debug)]
pub struct Homes {
    pub domains: Vec<String>,
    /// Of the services that the bundle provides.
    pub services: BTreeMap<ServiceId, DomainId>,
    /// In the bundle's order.
    pub processes: Vec<ProcessHomes>,
    pub queues: Vec<Vec<u32>>,
}

#[derive(Clone, Debug)]
pub struct ProcessHomes {
    /// By the offset of each node of the outline.
    activities: HashMap<u32, DomainId>,
    /// By variable.
    pub variables: Vec<Option<DomainId>>,
}

impl ProcessHomes {
    /// Of the process, activity or event handler that starts there.
    pub fn at(&self, position: Position) -> DomainId {
        self.activities[&position.offset]
    }
}

impl Homes {
    /// Everything in one domain.
    pub fn central(bundle: &Bundle, domain: &str) -> Homes {
        let everything = |process: &Process| ProcessHomes {
            activities: Outline::of(process).nodes.iter().map(|node| (node.position.offset, DomainId(0))).collect(),
            variables: vec![None; process.declarations.variables.len()],
        };
        Homes {
            domains: vec![domain.to_owned()],
            services: provided(bundle).map(|service| (service, DomainId(0))).collect(),
            processes: bundle.processes.iter().map(everything).collect(),
            queues: bundle.rules.iter().flat_map(|rules| &rules.application.queues).map(|_| vec![0]).collect(),
        }
    }

    pub fn domain(&self, name: &str) -> Option<DomainId> {
        self.domains.iter().position(|domain| domain == name).map(|index| DomainId(index as u32))
    }
}

pub fn check_domain_name(name: &str) -> Result<(), String> {
    let is_plain = name.chars().all(|it| it.is_alphanumeric() || "-_.".contains(it));
    if is_plain && (1..=DOMAIN_NAME_BYTES_MAX).contains(&name.len()) {
        return Ok(());
    }
    Err(format!("{name:?} cannot name a domain: use up to {DOMAIN_NAME_BYTES_MAX} letters, digits, `-`, `_` and `.`"))
}

fn provided(bundle: &Bundle) -> impl Iterator<Item = ServiceId> {
    let links = bundle.processes.iter().flat_map(|process| &process.declarations.partner_links);
    links.filter_map(|link| link.provides)
}

impl Placement {
    /// Or lists all that is wrong with it.
    pub fn resolve(&self, bundle: &Bundle) -> Result<Homes, Vec<String>> {
        let (services, processes, queues) = Default::default();
        let homes = Homes { domains: self.domains.clone(), services, processes, queues };
        let mut resolver = Resolver { bundle, homes, problems: Vec::new() };
        resolver.check_domains();
        resolver.services(&self.services);
        let names: BTreeSet<_> = bundle.processes.iter().map(|process| &process.name.local).collect();
        for name in self.processes.keys().filter(|name| !names.contains(name)) {
            resolver.problems.push(format!("the bundle has no process `{name}`; it has {}", listing(&names)));
        }
        for process in &bundle.processes {
            match self.processes.get(&process.name.local) {
                Some(placed) => resolver.process(process, placed),
                None => resolver.problems.push(format!("the process `{}` is not placed", process.name.local)),
            }
        }
        resolver.queues(&self.queues);
        if resolver.problems.is_empty() { Ok(resolver.homes) } else { Err(resolver.problems) }
    }
}

struct Resolver<'b> {
    bundle: &'b Bundle,
    homes: Homes,
    problems: Vec<String>,
}

impl Resolver<'_> {
    fn check_domains(&mut self) {
        let domains = &self.homes.domains;
        self.problems.extend(domains.iter().filter_map(|name| check_domain_name(name).err()));
        if !(1..=DOMAINS_MAX).contains(&domains.len()) {
            self.problems.push(format!("a placement has 1 to {DOMAINS_MAX} domains, not {}", domains.len()));
        }
        let mut seen = BTreeSet::new();
        let repeated = domains.iter().filter(|name| !seen.insert(*name));
        self.problems.extend(repeated.map(|name| format!("the domain `{name}` is listed twice")));
    }

    fn domain(&mut self, name: &str, what: &str) -> Option<DomainId> {
        let domain = self.homes.domain(name);
        if domain.is_none() {
            let known = listing(&self.homes.domains);
            self.problems.push(format!("{what} is placed in the unknown domain `{name}`; the domains are {known}"));
        }
        domain
    }

    fn services(&mut self, placed: &BTreeMap<String, String>) {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        provided(self.bundle).for_each(|id| by_name.entry(&self.bundle.services[id].name.local).or_default().push(id));
        for name in placed.keys().filter(|name| !by_name.contains_key(name)) {
            self.problems.push(format!("the bundle provides no service `{name}`, only {}", listing(by_name.keys())));
        }
        for (name, ids) in by_name {
            match placed.get(name) {
                Some(domain) => {
                    let domain = self.domain(domain, &format!("the service `{name}`"));
                    self.homes.services.extend(ids.into_iter().filter_map(|id| Some((id, domain?))));
                }
                None => self.problems.push(format!("no domain offers the service `{name}`; add it under [services]")),
            }
        }
    }

    fn queues(&mut self, placed: &BTreeMap<String, QueuePlacement>) {
        let Some(rules) = &self.bundle.rules else {
            return self.problems.extend(placed.keys().map(|name| format!("the bundle has no queue `{name}`")));
        };
        let (mut named, earlier_problems) = (BTreeMap::new(), self.problems.len());
        for (name, domains) in placed {
            let homes = domains.domains().iter().filter_map(|it| self.domain(it, &format!("the queue `{name}`")));
            named.insert(name.clone(), homes.map(|home| home.0).collect());
        }
        let offered = |name: &str| {
            self.homes.services.iter().find(|(id, _)| self.bundle.services[**id].name.local == name).map(|it| it.1.0)
        };
        match rules.application.homes(&named, offered) {
            Ok(homes) => self.homes.queues = homes,
            Err(_) if self.problems.len() > earlier_problems => {}
            Err(problems) => self.problems.extend(problems),
        }
    }

    fn process(&mut self, process: &Process, placed: &ProcessPlacement) {
        let (name, outline) = (&process.name.local, Outline::of(process));
        self.check_keys(&placed.activities, outline.nodes[1..].iter().map(|node| &node.key), "activity", name);
        self.check_keys(&placed.variables, outline.variables.iter(), "variable", name);

        let mut activities = HashMap::new();
        for node in &outline.nodes {
            let what = format!("`{}` ({}:{})", node.key, process.file, node.position.line);
            let named = if node.parent.is_some() { placed.activities.get(&node.key) } else { Some(&placed.home) };
            let named = named.and_then(|domain| self.domain(domain, &what));
            let offered = node.serves.iter().filter_map(|service| Some((*service, *self.homes.services.get(service)?)));
            let offered: Vec<_> = offered.collect();
            let inherited = node.parent.map_or(DomainId(0), |parent| activities[&parent.offset]);
            let home = named.or(offered.first().map(|(_, domain)| *domain)).unwrap_or(inherited);
            for (service, domain) in offered.into_iter().filter(|(_, domain)| *domain != home) {
                let (service, domains) = (&self.bundle.services[service].name.local, &self.homes.domains);
                self.problems.push(format!(
                    "{what} cannot live in `{}`: it serves `{service}`, which is offered in `{}`",
                    domains[home], domains[domain]
                ));
            }
            activities.insert(node.position.offset, home);
        }
        let variables = outline.variables.iter().map(|key| {
            placed.variables.get(key).and_then(|domain| self.domain(domain, &format!("the variable `{key}`")))
        });
        let variables = variables.collect();
        self.homes.processes.push(ProcessHomes { activities, variables });
    }

    fn check_keys<'k>(
        &mut self,
        placed: &BTreeMap<String, String>,
        known: impl Iterator<Item = &'k String>,
        kind: &str,
        process: &str,
    ) {
        let known: BTreeSet<_> = known.collect();
        self.problems.extend(placed.keys().filter(|key| !known.contains(key)).map(|key| {
            format!("the process `{process}` has no {kind} `{key}`; `staffel partition` writes the names that it has")
        }));
    }
}

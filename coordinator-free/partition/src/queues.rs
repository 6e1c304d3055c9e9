//! Allocating the fragments of a bundle's rules to domains, so that the load is even and little crosses a border.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use serde::Serialize;
use staffel_bpel::placement::{Placement, QueuePlacement};
use staffel_rules::{Application, Fragment, Kind};

use crate::domains::{DomainSet, Domains, members};
use crate::search::{Edge, Graph, When, anneal};

/// At this weight, two equal stages of a pipeline are worth two domains, though every message crosses between them.
const BALANCE: f64 = 4.0;

/// The messages that have come to one queue from another, or from outside.
#[derive(Clone, Debug)]
pub struct Flow {
    pub queue: String,
    pub from: Option<String>,
    pub count: u64,
    pub bytes: u64,
    /// With those of the slices that their rules have read.
    pub handled_bytes: u64,
}

#[derive(Debug, Serialize)]
pub struct Allocation {
    pub fragments: Vec<Allocated>,
    /// By domain, its part of the measured load.
    pub loads: BTreeMap<String, f64>,
    /// The part of the measured messages that would cross a border.
    pub crossing: Option<f64>,
}

#[derive(Debug, Serialize)]
pub struct Allocated {
    pub queues: Vec<String>,
    pub domains: Vec<String>,
    /// Its part of the measured load.
    pub load: Option<f64>,
    /// Why it is not split, if it has more than one domain's part.
    pub obstacle: Option<String>,
}

pub enum Method<'a> {
    /// With nothing measured there is nothing to balance, so it takes no more domains than it must.
    Cheapest {
        flows: Option<&'a [Flow]>,
        seed: u64,
    },
    Shuffle(u64),
}

struct Problem<'a> {
    application: &'a Application,
    fragments: Vec<Fragment>,
    /// By fragment.
    allowed: Vec<DomainSet>,
    loads: Vec<f64>,
    /// From one fragment to another: how many messages, and what they cost.
    traffic: Vec<(usize, usize, f64, f64)>,
}

/// Adds the queues to a placement of the processes.
pub fn allocate(
    application: &Application,
    domains: &Domains,
    method: Method,
    placement: &mut Placement,
) -> Result<Allocation, Vec<String>> {
    let (names, fragments) = (domains.names(), application.fragments());
    let allowed = fragments.iter().map(|fragment| allowed(application, fragment, domains, placement));
    let allowed = allowed.collect::<Result<_, _>>().map_err(|problem| vec![problem])?;
    let mut problem =
        Problem { application, allowed, loads: vec![0.0; fragments.len()], fragments, traffic: Vec::new() };
    let (homes, messages) = match method {
        Method::Shuffle(seed) => (problem.shuffled(seed), 0),
        Method::Cheapest { flows: Some(flows), seed } => {
            flows.iter().for_each(|flow| problem.add(flow, domains));
            (problem.cheapest(domains, seed), flows.iter().map(|flow| flow.count).sum())
        }
        Method::Cheapest { flows: None, seed } => {
            problem.assume_traffic(domains, placement);
            (problem.cheapest(domains, seed), 0)
        }
    };
    let (total, mut allocated, mut loads) = (problem.loads.iter().sum::<f64>(), Vec::new(), BTreeMap::new());
    for ((fragment, homes), load) in problem.fragments.iter().zip(&homes).zip(&problem.loads) {
        let (domains, load) =
            (Vec::from_iter(homes.iter().map(|home| names[*home].clone())), (total > 0.0).then(|| load / total));
        let queues = Vec::from_iter(fragment.queues.iter().map(|index| application.queues[*index].name.clone()));
        let placed = if let [only] = &domains[..] {
            QueuePlacement::Whole(only.clone())
        } else {
            QueuePlacement::Split(domains.clone())
        };
        placement.queues.extend(queues.iter().map(|queue| (queue.clone(), placed.clone())));
        for domain in &domains {
            placement.domains.extend((!placement.domains.contains(domain)).then(|| domain.clone()));
            load.inspect(|load| *loads.entry(domain.clone()).or_default() += load / domains.len() as f64);
        }
        let obstacle = fragment.obstacle.clone().filter(|_| load.is_some_and(|load| load * names.len() as f64 > 1.0));
        allocated.push(Allocated { queues, domains, load, obstacle });
    }
    let crossing = problem.traffic.iter().map(|(from, to, count, _)| {
        let pairs = homes[*from].iter().flat_map(|one| homes[*to].iter().map(move |other| one != other));
        count * pairs.clone().filter(|is_apart| *is_apart).count() as f64 / pairs.count() as f64
    });
    let crossing = (messages > 0).then(|| crossing.fold(0.0, |sum, it| sum + it) / messages as f64);
    Ok(Allocation { fragments: allocated, loads, crossing })
}

/// A queue that some domains list among their `services` lives in those, and a gateway with the service that it calls.
fn allowed(
    application: &Application,
    fragment: &Fragment,
    domains: &Domains,
    placement: &Placement,
) -> Result<DomainSet, String> {
    let (mut allowed, mut reasons) = (domains.all(), Vec::new());
    for queue in fragment.queues.iter().map(|index| &application.queues[*index]) {
        let with_service = match &queue.kind {
            Kind::ToProcess(it) if let Some(home) = placement.services.get(&it.service) => {
                domains.find(home, "a service")?
            }
            Kind::ToProcess(it) => domains.offering(&it.service),
            _ => 0,
        };
        for set in [domains.offering(&queue.name), with_service].into_iter().filter(|set| *set != 0) {
            allowed &= set;
            reasons.push(format!("`{}` must live in {}", queue.name, domains.list(set, " or ")));
        }
    }
    if allowed == 0 {
        Err(format!("queues that share slices stay together, but {}", reasons.join(", and ")))
    } else {
        Ok(allowed)
    }
}

impl Problem<'_> {
    fn fragment_of(&self, queue: &str) -> Option<usize> {
        let index = self.application.queue(queue)?;
        self.fragments.iter().position(|fragment| fragment.queues.contains(&index))
    }

    fn add(&mut self, flow: &Flow, domains: &Domains) {
        let Some(to) = self.fragment_of(&flow.queue) else { return };
        let for_count = flow.count as f64 * domains.message_cost;
        self.loads[to] += for_count + flow.handled_bytes as f64;
        let from = flow.from.as_deref().and_then(|from| self.fragment_of(from)).filter(|from| *from != to);
        self.traffic.extend(from.map(|from| (from, to, flow.count as f64, for_count + flow.bytes as f64)));
    }

    /// One message on each way that there is, within the domains that have a part anyway.
    fn assume_traffic(&mut self, domains: &Domains, placement: &Placement) {
        let queues = &self.application.queues;
        for queue in queues {
            for target in queue.targets.iter().chain(&queue.response) {
                let (queue, from) = (queues[*target].name.clone(), Some(queue.name.clone()));
                self.add(&Flow { queue, from, count: 1, bytes: 1, handled_bytes: 0 }, domains);
            }
        }
        self.loads.fill(0.0);
        let used = placement.domains.iter().filter_map(|name| domains.find(name, "the placement").ok());
        let needs = Vec::from_iter(used.chain(self.allowed.iter().copied()));
        let cover = crate::search::smallest_covers(&needs)[0];
        self.allowed.iter_mut().for_each(|allowed| *allowed &= cover);
    }

    /// A fragment with more than one domain's part of the load becomes several units, if it can be split.
    fn cheapest(&self, domains: &Domains, seed: u64) -> Vec<Vec<usize>> {
        let (total, tariffs) = (self.loads.iter().sum::<f64>().max(1.0), domains.tariffs());
        let (mut units, mut allowed, mut loads) = (Vec::new(), Vec::new(), Vec::new());
        for ((fragment, set), load) in self.fragments.iter().zip(&self.allowed).zip(&self.loads) {
            let most = if fragment.obstacle.is_some() { 1 } else { set.count_ones() as usize };
            let parts = ((load / total * tariffs.len() as f64).ceil() as usize).clamp(1, most);
            units.push(allowed.len()..allowed.len() + parts);
            allowed.extend(std::iter::repeat_n(*set, parts));
            loads.extend(std::iter::repeat_n(load / parts as f64 * (BALANCE / total).sqrt(), parts));
        }
        let edges = self.traffic.iter().flat_map(|(from, to, _, cost)| {
            let (senders, takers) = (units[*from].clone(), units[*to].clone());
            let weight = cost / (senders.len() * takers.len()) as f64;
            senders.flat_map(move |from| takers.clone().map(move |to| Edge { from, to, weight, when: When::Always }))
        });
        let graph = Graph { tariffs, edges: edges.collect(), values: Vec::new(), races: Vec::new(), loads };
        let homes = anneal(&graph, &allowed, seed);
        units.into_iter().map(|units| tidy(homes[units].to_vec())).collect()
    }

    fn shuffled(&self, seed: u64) -> Vec<Vec<usize>> {
        let mut random = fastrand::Rng::with_seed(seed);
        let homes = self.fragments.iter().zip(&self.allowed).map(|(fragment, allowed)| {
            let parts = if fragment.obstacle.is_some() { 1 } else { random.usize(1..=3) };
            tidy((0..parts).filter_map(|_| random.choice(Vec::from_iter(members(*allowed)))).collect())
        });
        homes.collect()
    }
}

fn tidy(mut homes: Vec<usize>) -> Vec<usize> {
    homes.sort();
    homes.truncate(if homes.first() == homes.last() { 1 } else { homes.len() });
    homes
}

impl Display for Allocation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |part: &f64| format!("{:.0}%", 100.0 * part);
        write!(f, "The queues, in fragments that share no slice:")?;
        for Allocated { queues, domains, load, obstacle } in &self.fragments {
            let load = load.iter().map(|load| format!(" ({} of the load)", percent(load))).collect::<String>();
            let way = if domains.len() > 1 { "split over" } else { "in" };
            write!(f, "\n  {}{load}: {way} {}", queues.join(", "), domains.join(", "))?;
            obstacle.iter().try_for_each(|why| write!(f, "\n    It cannot be split: {why}."))?;
        }
        if let Some(crossing) = &self.crossing {
            let loads = Vec::from_iter(self.loads.iter().map(|(domain, load)| format!("{domain} {}", percent(load))));
            write!(f, "\n  Load: {}. {} of the messages cross a border.", loads.join(", "), percent(crossing))?;
        }
        Ok(())
    }
}

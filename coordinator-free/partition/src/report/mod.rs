//! What a placement is expected to send across borders, beside central execution, and who sees which variable.

mod calls;
mod parcels;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use staffel_bpel::model::{Bundle, VariableId};
use staffel_bpel::placement::Placement;

use crate::Allocation;
use crate::domains::{Domains, members};
use crate::things::{Numbered, Things};
use crate::traffic::Traffic;

#[derive(Debug, Serialize)]
pub struct Report {
    pub processes: Vec<Forecast>,
    pub chosen_providers: Vec<ChosenProvider>,
    pub queues: Option<Allocation>,
}

/// Of a service that the bundle provides and several domains list.
#[derive(Debug, Serialize)]
pub struct ChosenProvider {
    pub service: String,
    pub listed_in: Vec<String>,
    pub offered_in: String,
}

/// For one instance.
#[derive(Debug, Serialize)]
pub struct Forecast {
    pub process: String,
    pub split: Load,
    /// Small messages besides those, which tell the other domains that the instance has ended.
    pub end_notices: f64,
    /// With one engine in `central_domain`, where the process starts.
    pub central: Load,
    pub central_domain: String,
    pub borders: Vec<Border>,
    /// The variables, by each domain that has a part in the process.
    pub sees: BTreeMap<String, BTreeSet<String>>,
    /// How often each activity runs.
    pub runs: BTreeMap<String, f64>,
    /// If not, the links were too entangled, and `runs` comes from samples.
    pub exact_probabilities: bool,
}

#[derive(Debug, Serialize)]
pub struct Border {
    pub from: String,
    pub to: String,
    pub split: Load,
    pub central: Load,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Load {
    pub messages: f64,
    /// Of values, without the envelopes around them.
    pub bytes: f64,
}

/// By sending and receiving domain.
#[derive(Default)]
struct Crossings(BTreeMap<(usize, usize), Load>);

impl Crossings {
    fn add(&mut self, from: usize, to: usize, messages: f64, bytes: f64) {
        if from != to && messages + bytes > 0.0 {
            let load = self.0.entry((from, to)).or_default();
            *load = Load { messages: load.messages + messages, bytes: load.bytes + bytes };
        }
    }

    fn load(&self, is_meant: impl Fn(&(usize, usize)) -> bool) -> Load {
        let loads = || self.0.iter().filter(|(border, _)| is_meant(border)).map(|(_, load)| load);
        let messages = loads().fold(0.0, |sum, load| sum + load.messages);
        Load {
            messages: (messages * 1000.0).round() / 1000.0,
            bytes: loads().fold(0.0, |sum, it| sum + it.bytes).round(),
        }
    }
}

/// Of a placement that `partition` or `shuffle` has made from this bundle and these domains.
pub fn report(bundle: &Bundle, domains: &Domains, placement: &Placement) -> Report {
    let things = Things::of(bundle);
    let homes = things.homes(domains, placement);
    let names = domains.names();
    let providers = placement.services.iter().map(|(service, home)| ChosenProvider {
        service: service.clone(),
        listed_in: members(domains.offering(service)).map(|index| names[index].clone()).collect(),
        offered_in: home.clone(),
    });
    Report {
        processes: things.processes.iter().map(|process| forecast(&things, process, domains, &homes)).collect(),
        chosen_providers: providers.filter(|provider| provider.listed_in.len() > 1).collect(),
        queues: None,
    }
}

fn forecast(things: &Things, process: &Numbered, domains: &Domains, homes: &[usize]) -> Forecast {
    let (tree, names, traffic) = (&process.tree, domains.names(), Traffic::of(things, process));
    let engine = homes[traffic.route.points[0].site];
    let (mut split, mut central) = (parcels::between_engines(&traffic, homes), Crossings::default());
    let end_notices = parcels::end_notices(&split, engine, homes[process.node(0)]);
    for exchange in calls::exchanges(things, process, &traffic.odds) {
        let here = homes[things.site(process, exchange.node)];
        let partner = exchange.partner(domains, here);
        exchange.cross(here, partner, &mut split);
        exchange.cross(engine, if exchange.is_offered(domains, engine) { engine } else { partner }, &mut central);
    }
    let borders = BTreeSet::from_iter(split.0.keys().chain(central.0.keys())).into_iter().map(|border| Border {
        from: names[border.0].clone(),
        to: names[border.1].clone(),
        split: split.load(|it| it == border),
        central: central.load(|it| it == border),
    });

    let mut sees: BTreeMap<_, _> = tree.nodes().map(|node| (homes[process.node(node)], BTreeSet::new())).collect();
    let at_home = (0..).map(VariableId).take(tree.outline.variables.len()).map(|it| (process.variable(it), it));
    for (thing, variable) in
        things.sightings(process, |_| true).into_iter().map(|(thing, it, _)| (thing, it)).chain(at_home)
    {
        sees.entry(homes[thing]).or_default().insert(tree.outline.variables[variable.0 as usize].clone());
    }
    let runs = tree.outline.nodes.iter().zip(&traffic.odds.counts).skip(1);
    Forecast {
        process: tree.process.name.local.clone(),
        split: split.load(|_| true),
        central: central.load(|_| true),
        end_notices: (end_notices * 1000.0).round() / 1000.0,
        central_domain: names[engine].clone(),
        borders: borders.collect(),
        sees: sees.into_iter().map(|(domain, variables)| (names[domain].clone(), variables)).collect(),
        runs: runs.map(|(node, counts)| (node.key.clone(), (counts.runs * 1e9).round() / 1e9)).collect(),
        exact_probabilities: traffic.odds.are_exact,
    }
}

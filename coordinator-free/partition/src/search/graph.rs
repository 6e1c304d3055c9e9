//! The weighted graph: what it costs when units live apart.

use std::collections::BTreeMap;

use staffel_bpel::model::VariableId;

use crate::constraints::Units;
use crate::domains::Domains;
use crate::things::{Numbered, Things};
use crate::traffic::Traffic;
use crate::uses::Recorder;

/// Among placements that cost the same, keeps a node with the one around it and a variable with a user.
pub const TIE_BREAKER: f64 = 1e-4;

pub struct Graph {
    /// By sending and receiving domain.
    pub tariffs: Vec<Vec<f64>>,
    pub edges: Vec<Edge>,
    pub values: Vec<Value>,
    /// For each contested variable, the units that race for it.
    pub races: Vec<Vec<usize>>,
    /// By unit, or empty. Each domain costs the square of the sum of its own, which is least when they are even.
    pub loads: Vec<f64>,
}

/// When a term is charged. The numbers are those of races.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    Always,
    Together(usize),
    Apart(usize),
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub weight: f64,
    pub when: When,
}

/// Is charged once for each domain that has readers, and no more often than it is written.
pub struct Value {
    pub writer: usize,
    pub written: f64,
    pub bytes: f64,
    pub readers: Vec<(usize, f64)>,
    pub when: When,
}

impl Graph {
    pub fn of(things: &Things, domains: &Domains, units: &Units) -> Graph {
        let (edges, values, races, loads) = Default::default();
        let mut graph = Graph { tariffs: domains.tariffs(), edges, values, races, loads };
        let mut weights = BTreeMap::<_, f64>::new();
        let mut connect = |from: usize, to: usize, weight: f64, when: When| {
            if units.of[from] != units.of[to] && weight > 0.0 {
                *weights.entry((units.of[from], units.of[to], when)).or_default() += weight;
            }
        };
        for process in &things.processes {
            let traffic = Traffic::of(things, process);
            let points = &traffic.route.points;
            for edge in &traffic.route.edges {
                connect(
                    points[edge.from].site,
                    points[edge.to].site,
                    edge.frequency * domains.message_cost,
                    When::Always,
                );
            }
            tie_breakers(process).into_iter().for_each(|(one, other)| connect(one, other, TIE_BREAKER, When::Always));
            let mut races = BTreeMap::new();
            for (variable, shared) in &traffic.shared {
                for message in &shared.messages {
                    let weight = message.frequency * (domains.message_cost + message.bytes);
                    connect(message.from, message.to, weight, When::Apart(graph.races.len()));
                }
                races.insert(*variable, When::Together(graph.races.len()));
                graph.races.push(shared.racers.iter().map(|racer| units.of[*racer]).collect());
            }
            for delivery in &traffic.deliveries {
                let (writer, mut readers) = (units.of[points[delivery.point].site], BTreeMap::<_, f64>::new());
                delivery
                    .readers
                    .iter()
                    .for_each(|(reader, often)| *readers.entry(units.of[*reader]).or_default() += often);
                readers.remove(&writer);
                let (written, when) =
                    (points[delivery.point].frequency, *races.get(&delivery.variable).unwrap_or(&When::Always));
                match Vec::from_iter(readers) {
                    readers if readers.is_empty() => {}
                    readers => graph.values.push(Value { writer, written, bytes: delivery.bytes, readers, when }),
                }
            }
        }
        graph.edges.extend(weights.into_iter().map(|((from, to, when), weight)| Edge { from, to, weight, when }));
        graph
    }

    /// `homes` is by unit.
    pub fn cost(&self, homes: &[usize]) -> f64 {
        let apart: Vec<_> =
            self.races.iter().map(|all| all.iter().any(|racer| homes[*racer] != homes[all[0]])).collect();
        let is_charged = |when: When| match when {
            When::Always => true,
            When::Together(race) => !apart[race],
            When::Apart(race) => apart[race],
        };
        let edges = self.edges.iter().filter(|edge| is_charged(edge.when));
        let mut cost = edges.map(|edge| edge.weight * self.tariffs[homes[edge.from]][homes[edge.to]]).sum();
        let mut wanted = vec![0.0; self.tariffs.len()];
        for value in self.values.iter().filter(|value| is_charged(value.when)) {
            value.readers.iter().for_each(|(reader, often)| wanted[homes[*reader]] += often);
            for (tariff, wanted) in self.tariffs[homes[value.writer]].iter().zip(&mut wanted) {
                cost += tariff * value.bytes * value.written.min(std::mem::take(wanted));
            }
        }
        self.loads.iter().zip(homes).for_each(|(load, home)| wanted[*home] += load);
        wanted.iter().fold(cost, |cost, load| cost + load * load)
    }

    /// By unit, the units that it has to do with and how much, the closest first.
    pub fn neighbours(&self, units: usize) -> Vec<Vec<(usize, f64)>> {
        let edges = self.edges.iter().map(|edge| (edge.from, edge.to, edge.weight));
        let values = self.values.iter().flat_map(|value| {
            value.readers.iter().map(|(reader, often)| (value.writer, *reader, value.bytes * value.written.min(*often)))
        });
        let races = self.races.iter().flat_map(|racers| racers.windows(2).map(|pair| (pair[0], pair[1], TIE_BREAKER)));
        let mut all = vec![BTreeMap::<usize, f64>::new(); units];
        for (one, other, weight) in edges.chain(values).chain(races).filter(|(one, other, _)| one != other) {
            *all[one].entry(other).or_default() += weight;
            *all[other].entry(one).or_default() += weight;
        }
        let mut all: Vec<_> = all.into_iter().map(Vec::from_iter).collect();
        all.iter_mut().for_each(|own| own.sort_by(|(_, one), (_, other)| other.total_cmp(one)));
        all
    }
}

fn tie_breakers(process: &Numbered) -> Vec<(usize, usize)> {
    let tree = &process.tree;
    let variables = (0..).map(VariableId).take(tree.outline.variables.len());
    let mut last_users: BTreeMap<_, _> = variables.map(|variable| (variable, 0)).collect();
    tree.nodes()
        .for_each(|node| last_users.extend(Recorder::variables_of(tree, node).into_iter().map(|it| (it, node))));
    let nested = tree.nodes().filter_map(|node| Some((process.node(tree.parents[node]?), process.node(node))));
    nested
        .chain(last_users.into_iter().map(|(variable, user)| (process.variable(variable), process.node(user))))
        .collect()
}

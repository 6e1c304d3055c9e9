//! Simulated annealing, which moves single units and clusters of close ones.

use std::collections::BinaryHeap;

use fastrand::Rng;

use super::graph::{Graph, TIE_BREAKER};
use super::state::State;
use crate::domains::{DomainSet, members};

const STAGES: usize = 60;
/// The last temperature is no less than this part of the first.
const COOLING_MAX: f64 = 1e-7;
const CLUSTER_DOUBLINGS_MAX: u32 = 7;
/// A unit with more neighbours joins no other's cluster, so that a move stays cheap.
const NEIGHBOURS_IN_A_CLUSTER_MAX: usize = 48;
/// So many neighbouring units, with all that moving them touches, stay in a processor's cache.
const UNITS_IN_CACHE: usize = 128;
const SETTLING_SWEEPS_MAX: usize = 10;

pub struct Annealer<'g> {
    graph: &'g Graph,
    neighbours: Vec<Vec<(usize, f64)>>,
    state: State<'g>,
    random: Rng,
    /// By unit.
    allowed: Vec<DomainSet>,
    cluster: Vec<usize>,
}

impl<'g> Annealer<'g> {
    pub fn new(graph: &'g Graph, units: usize, seed: u64) -> Annealer<'g> {
        let (neighbours, state) = (graph.neighbours(units), State::new(graph, units));
        Annealer { graph, neighbours, state, random: Rng::with_seed(seed), allowed: Vec::new(), cluster: Vec::new() }
    }

    /// The cheapest homes that it meets in so many moves, and their cost.
    pub fn run(&mut self, allowed: Vec<DomainSet>, moves: usize) -> (Vec<usize>, f64) {
        self.allowed = allowed;
        let free: Vec<_> = (0..self.allowed.len()).filter(|unit| !self.allowed[*unit].is_power_of_two()).collect();
        self.spread();
        self.settle(&free);
        let mut best = (self.state.homes.clone(), self.graph.cost(&self.state.homes));
        if free.is_empty() {
            return best;
        }
        let (hot, cold) = self.temperatures(&free);
        for stage in 0..STAGES {
            let temperature = hot * (cold / hot).powf(stage as f64 / (STAGES - 1) as f64);
            self.wander(&free, moves / STAGES, temperature);
            if stage == STAGES - 1 {
                self.settle(&free);
            }
            let cost = self.graph.cost(&self.state.homes);
            if cost < best.1 {
                best = (self.state.homes.clone(), cost);
            }
        }
        for (unit, home) in best.0.into_iter().enumerate() {
            self.state.shift(unit, home);
        }
        // Beside very heavy edges, the light ones have never been cold.
        self.wander(&free, moves / 8, 0.0);
        self.settle(&free);
        (self.state.homes.clone(), self.graph.cost(&self.state.homes))
    }

    /// The first placement: from the fixed units outwards, along the heaviest edge first.
    fn spread(&mut self) {
        let units = self.allowed.iter().enumerate();
        let by_itself = |(unit, allowed): (usize, &DomainSet)| {
            (if allowed.is_power_of_two() { u64::MAX } else { 0 }, unit, allowed.trailing_zeros() as usize)
        };
        let (mut offers, mut placed) =
            (units.map(by_itself).collect::<BinaryHeap<_>>(), vec![false; self.allowed.len()]);
        while let Some((_, unit, home)) = offers.pop() {
            if self.allows(unit, home) && !std::mem::replace(&mut placed[unit], true) {
                self.state.shift(unit, home);
                // Positive numbers are in the order of their bits.
                offers.extend(self.neighbours[unit].iter().map(|(other, weight)| (weight.to_bits(), *other, home)));
            }
        }
    }

    fn temperatures(&self, free: &[usize]) -> (f64, f64) {
        let weights = || free.iter().flat_map(|unit| &self.neighbours[*unit]).map(|(_, weight)| *weight);
        let tariffs = || self.graph.tariffs.iter().flatten().copied().filter(|tariff| *tariff > 0.0);
        let hot = weights().fold(1.0, f64::max) * tariffs().reduce(f64::max).unwrap_or(1.0) / 2.0;
        let hot = self.graph.loads.iter().fold(hot, |hot, load| hot.max(load * load));
        let lightest = weights().filter(|weight| *weight > 100.0 * TIE_BREAKER).fold(hot, f64::min);
        (hot, (lightest * tariffs().fold(1.0, f64::min) / 20.0).max(hot * COOLING_MAX))
    }

    fn allows(&self, unit: usize, home: usize) -> bool {
        self.allowed[unit] >> home & 1 == 1
    }

    fn any_neighbour(&mut self, unit: usize) -> (usize, f64) {
        let neighbours = &self.neighbours[unit];
        neighbours.get(self.random.u32(..neighbours.len().max(1) as u32) as usize).copied().unwrap_or((unit, 0.0))
    }

    /// Gives each stretch of the process all its sweeps at once, so that a move costs the same in a graph of any size.
    fn wander(&mut self, free: &[usize], moves: usize, temperature: f64) {
        for stretch in free.chunks(UNITS_IN_CACHE) {
            let (first, share) = (self.random.u32(..stretch.len() as u32), moves * stretch.len() / free.len());
            stretch.iter().cycle().skip(first as usize).take(share).for_each(|unit| self.try_move(*unit, temperature));
        }
    }

    fn try_move(&mut self, unit: usize, temperature: f64) {
        let old = self.state.homes[unit];
        let (neighbour, _) = self.any_neighbour(unit);
        let mut new = self.state.homes[neighbour];
        if self.random.u8(..8) == 0 {
            let index = self.random.u32(..self.allowed[unit].count_ones());
            new = members(self.allowed[unit]).nth(index as usize).unwrap_or(old);
        }
        if new == old || !self.allows(unit, new) {
            return;
        }
        // A cluster of twice the size is half as likely, and holds together by edges as heavy as one of the unit's own.
        let size = 1 << self.random.u32(..).trailing_zeros().min(CLUSTER_DOUBLINGS_MAX);
        let grip = if self.random.u8(..4) == 0 { 0.0 } else { self.any_neighbour(unit).1 };
        let mut change = self.state.shift(unit, new);
        let (mut lowest, mut kept) = (change, 1);
        self.cluster.clear();
        self.cluster.push(unit);
        for index in 0..size {
            let Some(member) = self.cluster.get(index) else { break };
            let close = self.neighbours[*member].iter().take(NEIGHBOURS_IN_A_CLUSTER_MAX);
            for (other, _) in close.take_while(|(_, weight)| *weight >= grip) {
                let is_mobile =
                    self.allows(*other, new) && self.neighbours[*other].len() <= NEIGHBOURS_IN_A_CLUSTER_MAX;
                if self.cluster.len() < size && self.state.homes[*other] == old && is_mobile {
                    change += self.state.shift(*other, new);
                    self.cluster.push(*other);
                    if change <= lowest {
                        (lowest, kept) = (change, self.cluster.len());
                    }
                }
            }
        }
        // Of the cluster as it grew, the best beginning is the one on offer.
        let is_accepted =
            lowest <= 0.0 || self.random.u32(..) as f64 / (u32::MAX as f64) < (-lowest / temperature).exp();
        for member in self.cluster.drain(if is_accepted { kept } else { 0 }..) {
            self.state.shift(member, old);
        }
    }

    /// Moves single units to their neighbours while that gains anything.
    fn settle(&mut self, free: &[usize]) {
        for _ in 0..SETTLING_SWEEPS_MAX {
            let mut has_gained = false;
            for unit in free {
                let near =
                    self.neighbours[*unit].iter().fold(0, |near, (other, _)| near | 1 << self.state.homes[*other]);
                // For an even load, it may have to go where it has no neighbour.
                let near = if self.graph.loads.is_empty() { near } else { DomainSet::MAX };
                for new in members(near & self.allowed[*unit]) {
                    let old = self.state.homes[*unit];
                    if self.state.shift(*unit, new) < -TIE_BREAKER / 100.0 {
                        has_gained = true;
                    } else {
                        self.state.shift(*unit, old);
                    }
                }
            }
            if !has_gained {
                break;
            }
        }
    }
}

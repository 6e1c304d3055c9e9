//! The search against brute force.

use fastrand::Rng;

use super::state::State;
use super::*;
use crate::domains::DomainSet;
use crate::fixture::{Generator, read};

const PLACEMENTS_TRIED_MAX: f64 = 60_000.0;

fn generated(seed: u64, activities: usize, variables: usize) -> (Graph, Units) {
    let (sources, domains) =
        Generator { random: Rng::with_seed(seed), variables, domains: 3 + seed as usize % 2 }.case(activities);
    let bundle = read(&sources);
    let things = Things::of(&bundle);
    let units = constrain(&things, &domains).unwrap();
    (Graph::of(&things, &domains, &units), units)
}

fn domain_count(homes: &[usize]) -> u32 {
    homes.iter().fold(0u64, |used, home| used | 1 << home).count_ones()
}

/// The fewest domains, and the lowest cost on so few.
fn optimum(graph: &Graph, allowed: &[DomainSet], homes: &mut Vec<usize>, best: &mut (u32, f64)) {
    match allowed.get(homes.len()) {
        _ if domain_count(homes) > best.0 => {}
        None => {
            let own = (domain_count(homes), graph.cost(homes));
            *best = if own < *best { own } else { *best };
        }
        Some(choices) => members(*choices).for_each(|home| {
            homes.push(home);
            optimum(graph, allowed, homes, best);
            homes.pop();
        }),
    }
}

#[test]
fn the_cost_is_within_two_percent_of_the_optimum() {
    let is_small = |units: &Units| {
        units.allowed.iter().map(|it| f64::from(it.count_ones())).product::<f64>() <= PLACEMENTS_TRIED_MAX
    };
    let cases =
        (0..).map(|seed| (seed, generated(seed, 7 + seed as usize % 5, 3))).filter(|(_, (_, units))| is_small(units));
    let mut split = 0;
    for (seed, (graph, units)) in cases.take(60) {
        let mut best = (u32::MAX, f64::MAX);
        optimum(&graph, &units.allowed, &mut Vec::new(), &mut best);
        let homes = cheapest(&graph, &units, seed);
        assert!(homes.iter().zip(&units.allowed).all(|(home, allowed)| allowed >> home & 1 == 1), "seed {seed}");
        assert_eq!(domain_count(&homes), best.0, "seed {seed}");
        assert!(graph.cost(&homes) <= best.1 * 1.02, "seed {seed}: {} for {}", graph.cost(&homes), best.1);
        split += usize::from(best.0 > 1);
    }
    assert!(split >= 50, "only {split} cases have a border");
}

#[test]
fn the_changes_of_moves_add_up_to_the_cost() {
    for seed in 0..10 {
        let (graph, units) = generated(seed, 60, 8);
        let (mut state, mut random, mut cost) = (State::new(&graph, units.allowed.len()), Rng::with_seed(seed), 0.0);
        for _ in 0..300 {
            cost += state.shift(random.usize(..units.allowed.len()), random.usize(..3));
            assert!((cost - graph.cost(&state.homes)).abs() <= 1e-6 * (1.0 + cost), "seed {seed}");
        }
    }
}

#[test]
fn the_cover_is_smallest_where_a_greedy_one_is_not() {
    let (left, right, greedy) = (0b001, 0b010, 0b100);
    let needs = [left | greedy, left | greedy | 8, left | 16, right | greedy, right | greedy | 32, right | 64];
    assert_eq!(cover::smallest(&needs), [left | right]);
}

//! The partitioner's three phases: fixed nodes, heavy nodes and light nodes.

mod anneal;
mod cover;
mod graph;
mod state;
#[cfg(test)]
mod tests;

use staffel_bpel::model::Bundle;
use staffel_bpel::placement::Placement;

use crate::constraints::Units;
use crate::domains::{DomainSet, Domains, members};
use crate::rules::Rules;
use crate::things::Things;
use anneal::Annealer;
pub(crate) use cover::smallest as smallest_covers;
pub(crate) use graph::{Edge, Graph, When};

const MOVES_PER_UNIT: usize = 600;
/// A small graph is annealed several times, until it has had this many.
const MOVES_MIN: usize = 60_000;

/// The cheapest placement that it finds on the fewest domains, or why there is none. One seed gives one result.
pub fn partition(bundle: &Bundle, domains: &Domains, seed: u64) -> Result<Placement, Vec<String>> {
    let things = Things::of(bundle);
    if bundle.processes.is_empty() {
        return Ok(Placement::default());
    }
    let units = constrain(&things, domains)?;
    let homes = cheapest(&Graph::of(&things, domains, &units), &units, seed);
    let placement = things.placement(domains, &Vec::from_iter(units.of.iter().map(|unit| homes[*unit])));
    // A deploy involves every domain that is listed, so one that holds nothing is not.
    let used = members(homes.iter().fold(0, |used, home| used | 1 << home));
    Ok(Placement { domains: used.map(|index| placement.domains[index].clone()).collect(), ..placement })
}

fn constrain(things: &Things, domains: &Domains) -> Result<Units, Vec<String>> {
    let mut rules = Rules::legal(things, domains);
    for process in &things.processes {
        rules.fix(process);
        rules.discover(process);
    }
    rules.solve()
}

/// By unit.
fn cheapest(graph: &Graph, units: &Units, seed: u64) -> Vec<usize> {
    let mut annealer = Annealer::new(graph, units.allowed.len(), seed);
    let mut run = |cover, moves| (cover, annealer.run(units.allowed.iter().map(|it| it & cover).collect(), moves));
    let (covers, moves) = (cover::smallest(&units.allowed), MOVES_PER_UNIT * units.allowed.len());
    // Equally few domains compete on a part of the effort, and the winner gets all of it.
    let trial = if covers.len() > 1 { (moves / 4).max(MOVES_MIN) / covers.len() } else { 0 };
    let cheaper = |best: (_, (_, f64)), other: (_, (_, f64))| if other.1.1 < best.1.1 { other } else { best };
    let best = covers.iter().map(|cover| run(*cover, trial)).reduce(cheaper).expect("all domains together are a cover");
    let cover = best.0;
    let (_, (homes, _)) = (0..MOVES_MIN.div_ceil(moves)).map(|_| run(cover, moves)).fold(best, cheaper);
    homes
}

/// By unit, on as many domains as pays.
pub(crate) fn anneal(graph: &Graph, allowed: &[DomainSet], seed: u64) -> Vec<usize> {
    let (mut annealer, moves) = (Annealer::new(graph, allowed.len(), seed), MOVES_PER_UNIT * allowed.len().max(1));
    let runs = (0..MOVES_MIN.div_ceil(moves)).map(|_| annealer.run(allowed.to_vec(), moves));
    runs.min_by(|one, other| one.1.total_cmp(&other.1)).expect("it runs once at least").0
}

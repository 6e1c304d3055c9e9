//! Random placements, for testing.

use staffel_bpel::model::Bundle;
use staffel_bpel::placement::Placement;

use crate::domains::{Domains, members};
use crate::rules::Rules;
use crate::things::Things;

/// Any legal placement: what receives or replies stays with its service, and confinement holds. The partitioner's other
/// parameters count for nothing.
pub fn shuffle(bundle: &Bundle, domains: &Domains, seed: u64) -> Result<Placement, Vec<String>> {
    let things = Things::of(bundle);
    let units = Rules::legal(&things, domains).solve()?;
    let mut random = fastrand::Rng::with_seed(seed);
    let draw = |allowed: &u64| members(*allowed).nth(random.u32(..allowed.count_ones()) as usize);
    let drawn: Vec<_> = units.allowed.iter().filter_map(draw).collect();
    Ok(things.placement(domains, &Vec::from_iter(units.of.iter().map(|unit| drawn[*unit]))))
}

//! The fewest domains in which every unit finds a home.

use std::collections::BTreeSet;

use crate::domains::{DomainSet, members};

const COVERS_MAX: usize = 32;
/// The problem is NP-hard. Past this many steps, the smallest covers so far have to do.
const STEPS_MAX: usize = 100_000;

/// The smallest sets that have a member of each of these.
pub fn smallest(needs: &[DomainSet]) -> Vec<DomainSet> {
    let mut needs = Vec::from_iter(BTreeSet::from_iter(needs.iter().copied()));
    needs.sort_by_key(|need| need.count_ones());
    let mut search = Search { covers: Vec::new(), size: u32::MAX, steps: 0 };
    search.extend(0, 0, &needs);
    search.covers
}

struct Search {
    covers: Vec<DomainSet>,
    size: u32,
    steps: usize,
}

impl Search {
    /// `barred` has been tried already, so no cover is found twice.
    fn extend(&mut self, chosen: DomainSet, mut barred: DomainSet, open: &[DomainSet]) {
        self.steps += open.len();
        let Some(narrowest) = open.first() else {
            if chosen.count_ones() < self.size {
                (self.covers, self.size) = (Vec::new(), chosen.count_ones());
            }
            self.covers.extend((self.covers.len() < COVERS_MAX).then_some(chosen));
            return;
        };
        // The most useful domain first, which makes the first cover a greedy one.
        let mut candidates: Vec<DomainSet> = members(narrowest & !barred).map(|domain| 1 << domain).collect();
        candidates.sort_by_cached_key(|domain| open.iter().filter(|need| *need & domain == 0).count());
        for domain in candidates {
            if chosen.count_ones() >= self.size || self.steps > STEPS_MAX && !self.covers.is_empty() {
                return;
            }
            self.extend(
                chosen | domain,
                barred,
                &Vec::from_iter(open.iter().copied().filter(|need| need & domain == 0)),
            );
            barred |= domain;
        }
    }
}

//! Which nodes should hold a container: those least likely to be struck by the same event.

use sha2::{Digest, Sha256};
use uuid::Uuid;

use crate::Profile;

const REGION_WEIGHT: usize = 4;
const OPERATOR_WEIGHT: usize = 2;
/// Among very many nodes, a search ends with the best that it has found by then.
const STEPS_MAX: usize = 200_000;

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub name: &'a str,
    pub profile: &'a Profile,
    pub has_copy: bool,
}

/// The risks that its nodes share, and then how many copies it takes to make.
type Cost = (usize, usize);

struct Search<'a> {
    candidates: &'a [Candidate<'a>],
    count: usize,
    chosen: Vec<Candidate<'a>>,
    best: Option<(Cost, Vec<Candidate<'a>>)>,
    steps: usize,
}

/// All nodes that see the same candidates choose the same. Ties fall differently for each container.
pub fn choose<'a>(container: Uuid, copies: usize, mut candidates: Vec<Candidate<'a>>) -> Vec<&'a str> {
    candidates.sort_by_cached_key(|it| {
        (!it.has_copy, Sha256::new().chain_update(container).chain_update(it.name).finalize())
    });
    let (count, holders) = (copies.min(candidates.len()), candidates.iter().filter(|it| it.has_copy).count());
    // The holders alone come first, so that no copy moves but for something better, even if a search is cut short.
    let best = [&candidates[..holders], &candidates].into_iter().fold(None, |best, candidates| {
        let mut search = Search { candidates, count, chosen: Vec::new(), best, steps: 0 };
        search.extend(0, (0, 0));
        search.best
    });
    let is_chosen = |name: &&str| best.iter().flat_map(|(_, best)| best).any(|it| it.name == *name);
    candidates.iter().map(|it| it.name).filter(is_chosen).collect()
}

impl Search<'_> {
    fn extend(&mut self, from: usize, cost: Cost) {
        self.steps += 1;
        if self.steps > STEPS_MAX || self.best.as_ref().is_some_and(|(best, _)| cost >= *best) {
            return;
        }
        let lacking = self.count - self.chosen.len();
        if lacking == 0 {
            self.best = Some((cost, self.chosen.clone()));
            return;
        }
        for index in from..(self.candidates.len() + 1).saturating_sub(lacking) {
            let next = self.candidates[index];
            let shared: usize = self.chosen.iter().map(|other| overlap(next.profile, other.profile)).sum();
            self.chosen.push(next);
            self.extend(index + 1, (cost.0 + shared, cost.1 + usize::from(!next.has_copy)));
            self.chosen.pop();
        }
    }
}

fn overlap(one: &Profile, other: &Profile) -> usize {
    REGION_WEIGHT * usize::from(one.region == other.region)
        + OPERATOR_WEIGHT * usize::from(one.operator == other.operator)
        + one.hazards.intersection(&other.hazards).count()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    /// Each node is its name, region, operator and hazards. A `*` before the name marks a holder.
    fn chosen(container: u128, copies: usize, nodes: &[&str]) -> String {
        let nodes = Vec::from_iter(nodes.iter().map(|node| {
            let words = Vec::from_iter(node.split(' '));
            let (region, operator, hazards) =
                (words[1].into(), words[2].into(), words[3..].iter().map(|it| it.to_string()));
            (words[0], Profile { region, operator, hazards: hazards.collect(), quota_bytes: 1, is_retiring: false })
        }));
        let candidates = nodes.iter().map(|(name, profile)| Candidate {
            name: name.trim_start_matches('*'),
            profile,
            has_copy: name.starts_with('*'),
        });
        let mut names = choose(Uuid::from_u128(container), copies, candidates.collect());
        names.sort();
        names.join(" ")
    }

    #[test]
    fn copies_go_where_the_risks_differ_most() {
        for container in 0..20 {
            assert_eq!(chosen(container, 2, &["a rhine x", "b rhine y", "c alps x"]), "b c");
            assert_eq!(chosen(container, 2, &["a rhine x", "b rhine y flood", "c alps x flood"]), "b c");
            assert_eq!(chosen(container, 3, &["a r x flood quake", "b s y flood", "c t z quake", "d u w"]), "b c d");
        }
    }

    #[test]
    fn a_copy_moves_only_for_something_better() {
        for container in 0..20 {
            assert_eq!(chosen(container, 2, &["a r x", "*b s y", "c t z", "*d u w"]), "b d");
            assert_eq!(chosen(container, 2, &["*a r x", "*b r y", "c t x"]), "b c");
        }
    }

    #[test]
    fn with_too_few_nodes_all_are_chosen() {
        assert_eq!([chosen(1, 3, &["a r x", "b r x"]), chosen(1, 3, &[])], ["a b", ""]);
    }

    #[test]
    fn equal_nodes_get_equal_shares() {
        let mut counts = BTreeMap::<_, usize>::new();
        (0..900).for_each(|id| *counts.entry(chosen(id, 1, &["a r x", "b r x", "c r x"])).or_default() += 1);
        assert!(counts.len() == 3 && counts.values().all(|count| (250..350).contains(count)), "{counts:?}");
    }

    #[test]
    fn what_has_been_chosen_stays_chosen_while_the_old_copies_go() {
        let mut random = fastrand::Rng::with_seed(1);
        for container in 0..200 {
            let mut draw =
                |name| (name, format!("r{} o{} h{}", random.u8(..3), random.u8(..3), random.u8(..3)), random.bool());
            let nodes = Vec::from_iter(('a'..='h').map(&mut draw));
            let with = |holds: &dyn Fn(char, bool) -> bool| {
                let line = |(name, risks, had): &(char, String, bool)| {
                    format!("{}{name} {risks}", if holds(*name, *had) { "*" } else { "" })
                };
                chosen(container, 3, &Vec::from_iter(Vec::from_iter(nodes.iter().map(line)).iter().map(String::as_str)))
            };
            let first = with(&|_, had| had);
            let second = with(&|name, had| had || first.contains(name));
            assert_eq!(with(&|name, _| second.contains(name)), second);
        }
    }
}

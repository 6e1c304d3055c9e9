//! What has to live together and where it may, with the reasons, so that a conflict can be explained.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use petgraph::unionfind::UnionFind;

use crate::domains::{DomainSet, Domains};

const CONFLICTS_MAX: usize = 10;

/// Things are numbers: services, nodes and variables.
pub struct Constraints {
    things: usize,
    ties: Vec<(usize, usize, String)>,
    limits: Vec<(usize, DomainSet, String)>,
}

/// The things in groups that move as one.
pub struct Units {
    /// By thing.
    pub of: Vec<usize>,
    /// By unit. None is empty.
    pub allowed: Vec<DomainSet>,
}

impl Constraints {
    pub fn new(things: usize) -> Constraints {
        Constraints { things, ties: Vec::new(), limits: Vec::new() }
    }

    pub fn tie(&mut self, one: usize, other: usize, reason: String) {
        self.ties.push((one, other, reason));
    }

    pub fn limit(&mut self, thing: usize, allowed: DomainSet, reason: String) {
        self.limits.push((thing, allowed, reason));
    }

    /// Or explains each conflict.
    pub fn solve(&self, domains: &Domains) -> Result<Units, Vec<String>> {
        let mut groups = UnionFind::new(self.things);
        for (one, other, _) in &self.ties {
            groups.union(*one, *other);
        }
        let mut numbers = BTreeMap::new();
        let mut number = |group| {
            let next = numbers.len();
            *numbers.entry(group).or_insert(next)
        };
        let of: Vec<usize> = groups.into_labeling().into_iter().map(&mut number).collect();
        let mut allowed = vec![domains.all(); numbers.len()];
        let mut narrowing = vec![Vec::new(); numbers.len()];
        for limit @ (thing, set, _) in &self.limits {
            if allowed[of[*thing]] & !set != 0 {
                allowed[of[*thing]] &= set;
                narrowing[of[*thing]].push(limit);
            }
        }
        let conflicts = narrowing.into_iter().zip(&allowed).filter(|(_, allowed)| **allowed == 0);
        let conflicts: Vec<_> = conflicts.take(CONFLICTS_MAX).map(|(limits, _)| self.explain(limits)).collect();
        if conflicts.is_empty() { Ok(Units { of, allowed }) } else { Err(conflicts) }
    }

    /// Names only limits that the conflict needs, and the ties between the things that they are on.
    fn explain(&self, mut limits: Vec<&(usize, DomainSet, String)>) -> String {
        for index in (0..limits.len()).rev() {
            let limit = limits.remove(index);
            if limits.iter().fold(DomainSet::MAX, |left, (_, set, _)| left & set) != 0 {
                limits.insert(index, limit);
            }
        }
        let mut adjacent = vec![Vec::new(); self.things];
        for (one, other, reason) in &self.ties {
            adjacent[*one].push((*other, reason));
            adjacent[*other].push((*one, reason));
        }
        let (mut reached_by, mut open) = (BTreeMap::from([(limits[0].0, None)]), VecDeque::from([limits[0].0]));
        while let Some(thing) = open.pop_front() {
            for (next, reason) in &adjacent[thing] {
                reached_by.entry(*next).or_insert_with(|| {
                    open.push_back(*next);
                    Some((thing, *reason))
                });
            }
        }
        let (mut text, mut said) = ("these cannot all hold:".to_owned(), BTreeSet::new());
        for (thing, _, reason) in limits {
            let way: Vec<_> = std::iter::successors(reached_by[thing], |(earlier, _)| reached_by[earlier]).collect();
            let reasons = way.into_iter().rev().map(|(_, reason)| reason).chain([reason]);
            text.extend(reasons.filter(|reason| said.insert(*reason)).map(|reason| format!("\n  - {reason}")));
        }
        text
    }
}

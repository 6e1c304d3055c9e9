//! The variables that parallel branches use, at least one of them writing.

use std::collections::BTreeMap;

use staffel_bpel::model::VariableId;

use super::route::Route;
use crate::tree::Tree;

#[derive(Clone, Copy)]
pub struct Access {
    pub point: usize,
    pub writes: bool,
    /// Whether it may meet another, with one of the two writing.
    pub races: bool,
}

/// All the accesses to each variable that has a race.
pub fn contested(tree: &Tree, route: &Route) -> BTreeMap<VariableId, Vec<Access>> {
    let mut accesses = BTreeMap::<_, Vec<Access>>::new();
    for (point, uses) in route.points.iter().map(|point| &point.uses).enumerate() {
        let (reads, writes) =
            (uses.reads.iter().map(|slot| (slot.0, false)), uses.writes.iter().map(|slot| (slot.0, true)));
        for (variable, writes) in reads.chain(writes).collect::<BTreeMap<_, _>>() {
            accesses.entry(variable).or_default().push(Access { point, writes, races: false });
        }
    }
    let (one, other) = (ranks(route, false), ranks(route, true));
    let declarations = &tree.process.declarations;
    accesses.retain(|variable, accesses| {
        accesses.sort_by_key(|access| one[access.point]);
        mark_overtaken(accesses.iter_mut(), |point| other[point]);
        mark_overtaken(accesses.iter_mut().rev(), |point| other.len() - other[point]);

        let declared_at = declarations.scopes[declarations.variables[*variable].scope].position.offset;
        let is_repeated = |access: &Access| route.points[access.point].repeated_at.is_some_and(|at| declared_at < at);
        if accesses.iter().any(|access| access.writes && is_repeated(access)) {
            accesses.iter_mut().for_each(|access| access.races |= is_repeated(access));
        }
        accesses.iter().any(|access| access.races)
    });
    accesses
}

/// Marks each access that ranks before one that came earlier.
fn mark_overtaken<'a>(accesses: impl Iterator<Item = &'a mut Access>, rank: impl Fn(usize) -> usize) {
    let (mut latest, mut latest_write) = (0, 0);
    for access in accesses {
        let own = rank(access.point);
        access.races |= own < if access.writes { latest } else { latest_write };
        latest = latest.max(own);
        latest_write = latest_write.max(if access.writes { own } else { 0 });
    }
}

/// An order of the points in which the branches of each fork go first to last, or last to first. Points on which the
/// two orders disagree are parallel. That finds all such pairs unless links cross each other, and takes linear time.
fn ranks(route: &Route, is_reversed: bool) -> Vec<usize> {
    let (mut next, mut awaited) = (vec![Vec::new(); route.points.len()], vec![0; route.points.len()]);
    for edge in &route.edges {
        next[edge.from].push(edge.to);
        awaited[edge.to] += 1;
    }
    // The way back in a `repeatUntil` begins at a point with no way in, and orders nothing.
    let entries: Vec<_> = (0..next.len()).filter(|point| awaited[*point] == 0).collect();
    let (mut ranks, mut open) = (vec![0; next.len()], entries);
    for rank in 0.. {
        let Some(point) = open.pop() else { break };
        ranks[point] = rank;
        if is_reversed && route.points[point].forks {
            next[point].reverse();
        }
        for to in &next[point] {
            awaited[*to] -= 1;
            open.extend((awaited[*to] == 0).then_some(*to));
        }
    }
    ranks
}

//! The parcels between the domains that run an instance. All that one stratum has for one domain is one parcel.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::unionfind::UnionFind;

use super::Crossings;
use crate::traffic::{Route, Traffic};

/// `homes` is by thing.
pub(super) fn between_engines(traffic: &Traffic, homes: &[usize]) -> Crossings {
    let Route { points, edges, .. } = &traffic.route;
    let at: Vec<_> = points.iter().map(|point| homes[point.site]).collect();
    let (mut crossings, strata) = (Crossings::default(), strata(&traffic.route, &at));

    // A stay is a stretch of the route inside one domain.
    let (mut stays, mut departures) = (UnionFind::new(points.len()), BTreeMap::<_, f64>::new());
    for edge in edges.iter().filter(|edge| edge.frequency > 0.0) {
        if at[edge.from] == at[edge.to] {
            stays.union(edge.from, edge.to);
        } else {
            *departures.entry((strata[edge.from], at[edge.to])).or_default() += edge.frequency;
        }
    }
    let mut exits = BTreeMap::<usize, BTreeMap<usize, f64>>::new();
    for ((stratum, to), frequency) in departures {
        let parcels = frequency.min(points[stratum].frequency);
        crossings.add(at[stratum], to, parcels, 0.0);
        *exits.entry(stays.find_mut(stratum)).or_default().entry(to).or_default() += parcels;
    }

    let lent: BTreeSet<_> = traffic.shared.iter().filter(|(_, it)| it.is_lent(homes)).map(|(it, _)| it).collect();
    for message in lent.iter().flat_map(|variable| &traffic.shared[variable].messages) {
        crossings.add(homes[message.from], homes[message.to], message.frequency, message.frequency * message.bytes);
    }
    let mut own_parcels = BTreeMap::<_, f64>::new();
    for delivery in traffic.deliveries.iter().filter(|delivery| !lent.contains(&delivery.variable)) {
        let (from, stay, written) =
            (at[delivery.point], stays.find_mut(delivery.point), points[delivery.point].frequency);
        let exits = exits.entry(stay).or_default();
        let mut wanted = BTreeMap::<_, Vec<f64>>::new();
        delivery.readers.iter().for_each(|(reader, often)| wanted.entry(homes[*reader]).or_default().push(*often));
        for (to, readers) in wanted {
            let (direct, all) = (exits.get(&to).copied().unwrap_or(0.0), readers.iter().sum::<f64>().min(written));
            let least = readers.into_iter().fold(0.0, f64::max).min(written);
            // If tokens also get there by a detour, the value has to be sent whenever one leaves.
            let sent = if least <= direct + 1e-9 {
                all.min(direct)
            } else {
                exits.values().sum::<f64>().clamp(least, written)
            };
            crossings.add(from, to, 0.0, sent * delivery.bytes);
            let own = own_parcels.entry((stay, to)).or_default();
            *own = own.max(sent - direct);
        }
    }
    own_parcels.into_iter().for_each(|((stay, to), parcels)| crossings.add(at[stay], to, parcels, 0.0));
    crossings
}

/// Each domain that took part in an instance is told of its end.
pub(super) fn end_notices(parcels: &Crossings, start: usize, end: usize) -> f64 {
    let mut visits = BTreeMap::from([(start, 1.0)]);
    parcels.0.iter().for_each(|((_, to), load)| *visits.entry(*to).or_default() += load.messages);
    visits.remove(&end);
    visits.values().fold(0.0, |sum, visits: &f64| sum + visits.min(1.0))
}

/// By point, the one with which its stratum begins, as far as that is certain.
fn strata(route: &Route, at: &[usize]) -> Vec<usize> {
    let mut causes = vec![[Vec::new(), Vec::new()]; route.points.len()];
    for edge in route.edges.iter().filter(|edge| edge.frequency > 0.0) {
        causes[edge.to][usize::from(edge.is_link)].push(edge.from);
    }
    let mut strata: Vec<usize> = Vec::new();
    for (point, [tokens, links]) in causes.iter().enumerate() {
        // A join mostly waits for its links, not for its token.
        let causes = if links.is_empty() { tokens } else { links };
        let mut inherited = causes.iter().map(|cause| strata.get(*cause).filter(|_| at[*cause] == at[point]));
        let first = inherited.next().flatten().filter(|first| inherited.all(|other| other == Some(first)));
        strata.push(first.copied().filter(|_| !route.points[point].waits).unwrap_or(point));
    }
    strata
}

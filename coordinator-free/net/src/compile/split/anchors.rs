//! The homes of the transitions that do not simply fire where their activity lives.

use std::collections::{BTreeMap, BTreeSet};

use staffel_bpel::model::LinkId;
use staffel_bpel::placement::DomainId;

use super::graph::Graph;
use crate::Net;
use crate::abroad::Domains;
use crate::net::{Action, PlaceId};

pub fn settle(net: &mut Net, graph: &Graph) {
    keep_doubtful_joins_near(net, graph);
    gather_locks(net);
    find_listeners(net);
}

/// An activity that may be skipped is decided on where its token comes from, so a site with nothing to do is not asked.
fn keep_doubtful_joins_near(net: &mut Net, graph: &Graph) {
    let certain = certain_joins(net);
    let mut predecessors = BTreeMap::<_, Vec<_>>::new();
    for &place in &graph.order {
        graph.successors[place.index()].iter().for_each(|next| predecessors.entry(*next).or_default().push(place));
    }
    for place in graph.order.iter().filter(|place| !certain.contains(place)) {
        let Action::Join { .. } = net.transition(*place).action else { continue };
        let from = predecessors.get(place).into_iter().flatten().filter_map(|earlier| net.transition(*earlier).home);
        if let [home] = Vec::from_iter(Domains::from_iter(from).iter())[..] {
            [*place]
                .into_iter()
                .chain(skip_of(*place, net))
                .for_each(|place| net.transition_mut(place).home = Some(home));
        }
    }
}

/// The `Skip` that belongs to a `Join`.
fn skip_of(join: PlaceId, net: &Net) -> Option<PlaceId> {
    let Action::Join { skip, .. } = net.transition(join).action else { return None };
    let transition = net.transition(skip);
    (transition.activity == net.transition(join).activity && matches!(transition.action, Action::Skip { .. }))
        .then_some(skip)
}

/// Those whose condition holds whenever they are reached.
fn certain_joins(net: &Net) -> BTreeSet<PlaceId> {
    // For each link, how many things could make it false.
    let mut doubts = vec![0_u32; net.links.len()];
    let mut targets = BTreeMap::new();
    let skipped = |place| match &net.transition(place).action {
        Action::Skip { paths, .. } => paths.iter().map(|path| path.link).collect(),
        Action::SetLinks { sources, .. } => sources.iter().filter(|it| it.1.is_some()).map(|it| it.0).collect(),
        _ => Vec::<LinkId>::new(),
    };
    for place in net.place_ids() {
        skipped(place).into_iter().for_each(|link| doubts[link.0 as usize] += 1);
        if let Action::Join { targets: it, .. } = &net.transition(place).action
            && it.join_condition.is_none()
        {
            targets.extend(it.links.iter().map(|link| (*link, place)));
        }
    }
    let mut true_links: Vec<_> = (0..).map(LinkId).zip(&doubts).filter(|it| *it.1 == 0).map(|it| it.0).collect();
    let mut certain = BTreeSet::new();
    while let Some(link) = true_links.pop() {
        let Some(&join) = targets.get(&link).filter(|join| certain.insert(**join)) else { continue };
        for link in skip_of(join, net).into_iter().flat_map(skipped) {
            doubts[link.0 as usize] -= 1;
            true_links.extend((doubts[link.0 as usize] == 0).then_some(link));
        }
    }
    certain
}

/// Isolated scopes take all their locks at once, so those that compete, even by way of others, do it in one domain.
fn gather_locks(net: &mut Net) {
    let mut groups: Vec<(BTreeSet<_>, Vec<PlaceId>)> = Vec::new();
    for place in net.place_ids() {
        let Action::Isolate(isolation) = &net.transition(place).action else { continue };
        let (mut cells, mut places) = (BTreeSet::from_iter(isolation.claims.iter().map(|claim| claim.0)), vec![place]);
        for (more_cells, more_places) in groups.extract_if(.., |it| !it.0.is_disjoint(&cells)).collect::<Vec<_>>() {
            cells.extend(more_cells);
            places.extend(more_places);
        }
        groups.push((cells, places));
    }
    for (_, places) in groups {
        let home = net.transition(places[0]).home;
        places.into_iter().for_each(|place| net.transition_mut(place).home = home);
    }
}

fn find_listeners(net: &mut Net) {
    let mut listening: Vec<(LinkId, Option<DomainId>)> = Vec::new();
    for transition in &net.transitions {
        match &transition.action {
            Action::Join { targets, .. } => listening.extend(targets.links.iter().map(|link| (*link, transition.home))),
            Action::Isolate(it) => listening.extend(it.awaited.iter().map(|link| (*link, transition.home))),
            // It waits at the home of one flow after another.
            Action::AwaitLinks { links, then } => {
                let all = || links.iter().chain([then]);
                let homes = Domains::from_iter(all().map(|link| net.regions[net.link(*link).flow].home));
                listening.extend(all().flat_map(|link| homes.iter().map(|home| (*link, Some(home)))));
            }
            _ => {}
        }
    }
    for (link, home) in listening {
        net.links[link.0 as usize].listeners |= Domains::from_iter(home);
    }
}

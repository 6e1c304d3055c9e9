//! For each cell that several domains use: whether it must be lent, or else when to send it where.

use std::collections::BTreeMap;

use staffel_bpel::model::{Position, ScopeId};
use staffel_bpel::placement::{DomainId, ProcessHomes};

use super::concurrency::Concurrency;
use super::graph::Graph;
use crate::Net;
use crate::abroad::Domains;
use crate::compile::uses::{Moment, Use};
use crate::net::{Access, Action, Cell, PlaceId, Plan, RegionKind};

/// A use, with its place and that place's home.
type Site = (PlaceId, DomainId, Use);

pub fn plan(
    net: &mut Net,
    graph: &Graph,
    uses: &[Vec<Use>],
    concurrency: &Concurrency,
    (homes, positions): (&ProcessHomes, &[Position]),
    here: DomainId,
) {
    let mut by_cell = BTreeMap::<Cell, Vec<Site>>::new();
    for place in net.place_ids() {
        for &usage in &uses[place.index()] {
            let home = net.transition(place).home.expect("what uses data has a home");
            by_cell.entry(usage.cell).or_default().push((place, home, usage));
        }
    }
    let flow = DataFlow::new(net, graph, here);
    for (cell, sites) in by_cell {
        let writers = sites.iter().filter(|(.., usage)| usage.access == Access::Write);
        let offset = |place| positions[net.transition(place).activity.0 as usize].offset;
        // A set has its home where it is first initiated, so that one which starts instances needs no other domain.
        let writer = match cell {
            Cell::Set(_) => writers.min_by_key(|(place, ..)| offset(*place)),
            _ => writers.max_by_key(|(place, ..)| offset(*place)),
        };
        let Some(&(_, writer, _)) = writer else { continue };
        let placed =
            if let Cell::Value(slot) = cell { homes.variables[net.variable_of(slot).0 as usize] } else { None };
        let (home, is_shared) = (placed.unwrap_or(writer), is_shared(cell, &sites, net, concurrency));
        let keeps_last_value = matches!(cell, Cell::Value(_)) && net.owner(cell).0 == 0;
        let mut users = Domains::from_iter(sites.iter().map(|(_, home, _)| *home));
        users |= Domains::from_iter((is_shared || keeps_last_value).then_some(home));
        if users.iter().nth(1).is_none() {
            continue;
        }
        net.routes.cells.insert(cell, Plan { home, users, is_shared });
        if is_shared {
            // An endpoint that only messages change is replaced whole, and all its users are sent it at once.
            let is_assigned = sites.iter().any(|(.., it)| it.access == Access::Write && it.moment == Moment::Firing);
            sites
                .iter()
                .filter(|_| is_assigned || !matches!(cell, Cell::Endpoint(_)))
                .for_each(|site| borrow(site, net));
        } else {
            let afterwards = afterwards(&sites, keeps_last_value.then_some(home), net, graph);
            for (place, readers) in flow.due(cell, &sites, afterwards, net) {
                net.routes.due.entry(place).or_default().push((cell, readers));
            }
        }
    }
    let cells = &net.routes.cells;
    for list in net.transitions.iter_mut().flat_map(|it| [&mut it.borrows, &mut it.borrows_later]) {
        list.sort_unstable_by_key(|cell| (cells[cell].home, *cell));
        list.dedup();
    }
}

fn is_shared(cell: Cell, sites: &[Site], net: &Net, concurrency: &Concurrency) -> bool {
    let activity = |place| net.transition(place).activity;
    let racing =
        sites.iter().filter(|(place, _, it)| it.moment != Moment::Opening && !concurrency.is_alone(activity(*place)));
    let racing: Vec<_> = racing.collect();
    racing.iter().filter(|(.., usage)| usage.access == Access::Write).any(|&&(writing, writer, _)| {
        let mut others = racing.iter().filter(|(_, home, _)| *home != writer);
        others.any(|&&(other, ..)| concurrency.may_overlap(activity(writing), activity(other), net.owner(cell)))
    })
}

fn borrow(&(place, _, Use { cell, access, moment, .. }): &Site, net: &mut Net) {
    // A set never changes once it has values, and all its users are sent those at once.
    if moment == Moment::Opening || matches!((cell, access), (Cell::Set(_), Access::Read)) {
        return;
    }
    let transition = net.transition_mut(place);
    // A start activity may take its message as it fires.
    if moment == Moment::Firing || matches!(&transition.action, Action::Choose(choice) if choice.starts) {
        transition.borrows.push(cell);
    }
    if moment == Moment::Later {
        transition.borrows_later.push(cell);
    }
}

/// The domains that need a cell once its scope has completed: for compensation, or to keep its last value.
fn afterwards(sites: &[Site], keeper: Option<DomainId>, net: &Net, graph: &Graph) -> Domains {
    if net.owner(sites[0].2.cell).0 == 0 {
        return Domains::from_iter(keeper);
    }
    let compensates = |place: PlaceId| {
        let mut regions = graph.lineage(graph.region(place));
        regions.any(|region| matches!(net.regions[region].kind, RegionKind::CompensationHandler { .. }))
    };
    let readers = sites.iter().filter(|(place, _, usage)| usage.access == Access::Read && compensates(*place));
    readers.map(|(_, home, _)| *home).collect()
}

struct DataFlow<'g> {
    graph: &'g Graph,
    here: DomainId,
    /// By place, with whether the way is an escape, on which the earlier transition has written nothing.
    predecessors: Vec<Vec<(PlaceId, bool)>>,
    /// The `Finish` of each scope.
    finishes: BTreeMap<ScopeId, PlaceId>,
}

impl<'g> DataFlow<'g> {
    fn new(net: &Net, graph: &'g Graph, here: DomainId) -> DataFlow<'g> {
        let (mut predecessors, mut finishes) = (vec![Vec::new(); net.places.len()], BTreeMap::new());
        for place in net.place_ids() {
            graph.successors[place.index()].iter().for_each(|next| predecessors[next.index()].push((place, false)));
            graph.escapes[place.index()].iter().for_each(|next| predecessors[next.index()].push((place, true)));
            if let (Action::Finish, Some(region)) = (&net.transition(place).action, graph.regions[place.index()])
                && let RegionKind::Scope(_) = net.regions[region].kind
            {
                finishes.extend(net.regions[region].scope.map(|scope| (scope, place)));
            }
        }
        DataFlow { graph, here, predecessors, finishes }
    }

    /// The entries of [`crate::net::Routes::due`] for one cell.
    fn due(&self, cell: Cell, sites: &[Site], afterwards: Domains, net: &Net) -> Vec<(PlaceId, Domains)> {
        let writes = sites.iter().filter(|(_, home, usage)| *home == self.here && usage.access == Access::Write);
        let writes: Vec<_> = writes.map(|(place, ..)| *place).collect();
        if writes.is_empty() {
            return Vec::new();
        }
        let mut replaces = vec![false; net.places.len()];
        sites.iter().for_each(|(place, _, usage)| replaces[place.index()] |= usage.replaces);
        let reached = self.reached_from(writes, &replaces);

        let is_here = |place: PlaceId| net.transition(place).home == Some(self.here);
        let reads = sites.iter().filter(|(.., usage)| usage.access == Access::Read);
        let finish = self.finishes.get(&net.owner(cell)).map(|finish| (*finish, afterwards));
        let mut open: Vec<_> = reads.map(|(place, home, _)| (*place, Domains::from(*home))).chain(finish).collect();
        let mut readers = BTreeMap::<PlaceId, Domains>::new();
        // A way that leads through this domain again needs nothing yet.
        while let Some((place, more)) = open.pop() {
            let new = more - self.here - readers.get(&place).copied().unwrap_or_default();
            if !new.is_empty() && reached[place.index()] && !is_here(place) {
                *readers.entry(place).or_default() |= new;
                let earlier = self.predecessors[place.index()].iter();
                open.extend(earlier.filter(|(it, escapes)| *escapes || !replaces[it.index()]).map(|it| (it.0, new)));
            }
        }
        let may_be_here = |place: PlaceId| net.transition(place).home.is_none_or(|home| home == self.here);
        readers.retain(|place, _| self.predecessors[place.index()].iter().any(|(earlier, _)| may_be_here(*earlier)));
        readers.into_iter().chain(finish.filter(|(place, readers)| is_here(*place) && !readers.is_empty())).collect()
    }

    /// By place, whether one of these writes may be the latest when control gets there.
    fn reached_from(&self, writes: Vec<PlaceId>, replaces: &[bool]) -> Vec<bool> {
        let Graph { successors, escapes, .. } = self.graph;
        let mut reached = vec![false; replaces.len()];
        let mut open: Vec<_> = writes.into_iter().map(|place| (place, true)).collect();
        while let Some((place, goes_on)) = open.pop() {
            for next in successors[place.index()].iter().filter(|_| goes_on).chain(&escapes[place.index()]) {
                if !std::mem::replace(&mut reached[next.index()], true) {
                    open.push((*next, !replaces[next.index()]));
                }
            }
        }
        reached
    }
}

//! Every way in which one firing can lead to another.

use std::collections::BTreeMap;

use staffel_bpel::model::LinkId;

use crate::Net;
use crate::net::{Action, Entry, PlaceId, RegionId, RegionKind};

/// Its tables are by place.
pub struct Graph {
    /// Where control goes if the transition completes.
    pub successors: Vec<Vec<PlaceId>>,
    /// Where it goes if the token faults or is stopped: to the `Settle` of its region.
    pub escapes: Vec<Option<PlaceId>>,
    /// None for a place that no token can reach.
    pub regions: Vec<Option<RegionId>>,
    /// By region: the one that it is written in.
    pub parents: Vec<Option<RegionId>>,
    /// Each place after at least one that leads to it.
    pub order: Vec<PlaceId>,
}

impl Graph {
    pub fn of(net: &Net) -> Graph {
        let places = net.places.len();
        let mut graph = Graph {
            successors: vec![Vec::new(); places],
            escapes: vec![None; places],
            regions: vec![None; places],
            parents: vec![None; net.regions.len()],
            order: Vec::new(),
        };
        let mut open = Vec::new();
        graph.open(net.process.region, None, &[net.process.place], net, &mut open);
        while let Some((place, region)) = open.pop() {
            if graph.regions[place.index()].replace(region).is_none() {
                graph.order.push(place);
                graph.successors[place.index()] = graph.arcs(place, region, net, &mut open);
            }
        }
        let compensators = graph.compensators(net);
        for place in graph.order.clone() {
            let further = graph.endings(place, net, &compensators);
            graph.successors[place.index()].extend(further);
            let settle = net.regions[graph.region(place)].settle;
            graph.escapes[place.index()] = Some(settle).filter(|settle| *settle != place);
        }
        graph.add_links(net);
        graph
    }

    pub fn reaches(&self, place: PlaceId) -> bool {
        self.regions[place.index()].is_some()
    }

    pub fn region(&self, place: PlaceId) -> RegionId {
        self.regions[place.index()].expect("it is reached")
    }

    /// A region and those around it, innermost first.
    pub fn lineage(&self, region: RegionId) -> impl Iterator<Item = RegionId> {
        std::iter::successors(Some(region), |region| self.parents[region.0 as usize])
    }

    fn open(
        &mut self,
        id: RegionId,
        parent: Option<RegionId>,
        starts: &[PlaceId],
        net: &Net,
        open: &mut Vec<(PlaceId, RegionId)>,
    ) -> Vec<PlaceId> {
        let region = &net.regions[id];
        self.parents[id.0 as usize] = parent;
        open.extend(region.next.zip(parent));
        open.extend(starts.iter().chain([&region.settle]).map(|place| (*place, id)));
        if let RegionKind::Scope(handlers) = &region.kind
            && let Some(handler) = &handlers.compensation
            && let RegionKind::CompensationHandler { start, .. } = net.regions[handler.pattern.region].kind
        {
            self.open(handler.pattern.region, parent, &[start], net, open);
        }
        starts.to_vec()
    }

    /// The places that the transition itself names.
    fn arcs(&mut self, place: PlaceId, id: RegionId, net: &Net, open: &mut Vec<(PlaceId, RegionId)>) -> Vec<PlaceId> {
        let mut entered = Vec::new();
        let mut enter = |region, starts: &[PlaceId]| entered.extend(self.open(region, Some(id), starts, net, open));
        let mut within = Vec::new();
        match (&net.transition(place).action, &net.regions[id].kind) {
            (
                Action::Assign { next, .. }
                | Action::Empty { next }
                | Action::Invoke { next, .. }
                | Action::Reply { next, .. }
                | Action::Validate { next, .. }
                | Action::Initialise { next, .. }
                | Action::Begin { next }
                | Action::SetLinks { next, .. }
                | Action::Skip { next, .. },
                _,
            ) => within.push(*next),
            (Action::Isolate(isolation), _) => within.push(isolation.next),
            (Action::Branch { branches, otherwise, .. }, _) => {
                within.extend(branches.iter().map(|(_, place)| place).chain([otherwise]));
            }
            (Action::Join { enter, skip, .. }, _) => within.extend([enter, skip]),
            (Action::Choose(choice), _) => {
                let places = choice.messages.iter().map(|it| it.1).chain(choice.alarms.iter().map(|it| it.1));
                match choice.run {
                    Some(region) => enter(region, &Vec::from_iter(places)),
                    None => within.extend(places),
                }
            }
            (Action::StopListening { elsewhere }, RegionKind::Events { report }) => {
                within.extend(elsewhere.iter().chain(report));
            }
            (Action::EndRun, RegionKind::Events { report }) => within.extend(report),
            (Action::EnterScope(entry), _) | (Action::StartBranch, RegionKind::ForEach { branch: entry, .. }) => {
                enter(entry.region, &[entry.place]);
            }
            (Action::EndBranch, RegionKind::ForEach { start_branch, .. }) => within.push(*start_branch),
            (Action::Alarm(alarm), _) => {
                enter(alarm.run.region, &[alarm.run.place]);
                within.extend(alarm.then);
            }
            (Action::Listen { region, handlers, body }, _) => enter(*region, &[&handlers[..], &[*body]].concat()),
            (Action::Fork { region, branches }, _) => enter(*region, branches),
            (Action::Compensate { region, .. } | Action::EnterForEach { region, .. }, _) => {
                let inner = &net.regions[*region];
                let (RegionKind::Compensate { round: first, .. } | RegionKind::ForEach { start_branch: first, .. }) =
                    inner.kind
                else {
                    unreachable!("the region is of its action's kind")
                };
                enter(*region, &[first]);
                within.extend(inner.next);
            }
            (Action::Settle, RegionKind::Scope(handlers)) => {
                let catches = handlers.catches.iter().map(|catch| catch.handler).chain(handlers.default_fault);
                let all = catches.chain(handlers.termination.as_ref().map(|handler| handler.pattern));
                all.for_each(|Entry { region, place }| enter(region, &[place]));
            }
            _ => {}
        }
        open.extend(within.iter().map(|place| (*place, id)));
        [within, entered].concat()
    }

    /// Pairs of a compensation handler's region and that of a `compensate` which may run it.
    fn compensators(&self, net: &Net) -> Vec<(RegionId, RegionId)> {
        let mut by_owner = BTreeMap::<_, Vec<_>>::new();
        for (id, region) in (0..).map(RegionId).zip(&net.regions) {
            if let RegionKind::CompensationHandler { .. } = region.kind {
                let owner = self.lineage(id).skip(1).find_map(|outer| net.regions[outer].scope);
                by_owner.entry(owner).or_default().push(id);
            }
        }
        let mut pairs = Vec::new();
        for place in &self.order {
            if let Action::Compensate { region, owner, target } = net.transition(*place).action {
                let handlers = by_owner.get(&Some(owner)).into_iter().flatten();
                let meant = handlers.filter(|handler| target.is_none() || target == net.regions[**handler].scope);
                pairs.extend(meant.map(|handler| (*handler, region)));
            }
        }
        pairs
    }

    /// Where control goes when the transition ends its frame, or runs a compensation handler.
    fn endings(&self, place: PlaceId, net: &Net, compensators: &[(RegionId, RegionId)]) -> Vec<PlaceId> {
        let id = self.region(place);
        let (region, parent) = (&net.regions[id], self.parents[id.0 as usize].map(|parent| &net.regions[parent]));
        let runners = || compensators.iter().filter(|(handler, _)| *handler == id).map(|(_, by)| &net.regions[*by]);
        let first_place = |kind: &RegionKind| match kind {
            RegionKind::Compensate { round: place, .. } | RegionKind::CompensationHandler { start: place, .. } => {
                *place
            }
            _ => unreachable!("it has to do with compensation"),
        };
        match (&net.transition(place).action, &region.kind) {
            (Action::Finish, RegionKind::CompensationHandler { .. }) => {
                runners().map(|it| first_place(&it.kind)).collect()
            }
            (Action::Settle, RegionKind::CompensationHandler { .. }) => runners().map(|it| it.settle).collect(),
            (Action::Finish, RegionKind::FaultHandler) => parent.and_then(|scope| scope.next).into_iter().collect(),
            (Action::Settle, RegionKind::ForEach { .. }) => {
                parent.map(|it| it.settle).into_iter().chain(region.next).collect()
            }
            (Action::Settle, _) => parent.map(|parent| parent.settle).into_iter().collect(),
            (Action::CompensateNext, _) => {
                let handlers = compensators.iter().filter(|(_, by)| *by == id);
                handlers.map(|(handler, _)| first_place(&net.regions[*handler].kind)).chain(region.next).collect()
            }
            (Action::Finish | Action::Merge | Action::EndBranch | Action::StopListening { .. } | Action::EndRun, _) => {
                region.next.into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    fn add_links(&mut self, net: &Net) {
        let place_of = |link: LinkId| net.link(link).place;
        for place in self.order.clone() {
            let (mut sent, mut awaited) = (Vec::new(), Vec::new());
            match &net.transition(place).action {
                Action::SetLinks { sources, .. } => sent.extend(sources.iter().map(|(link, _)| place_of(*link))),
                Action::Skip { paths, .. } => {
                    for path in paths {
                        let Some(wait) = path.wait else {
                            sent.push(place_of(path.link));
                            continue;
                        };
                        let Action::AwaitLinks { links, then } = &net.transition(wait).action else {
                            unreachable!("a dead path waits for links")
                        };
                        sent.push(wait);
                        self.successors[wait.index()].push(place_of(*then));
                        links.iter().for_each(|link| self.successors[place_of(*link).index()].push(wait));
                    }
                }
                Action::Join { targets, .. } => awaited.clone_from(&targets.links),
                _ => {}
            }
            self.successors[place.index()].extend(sent);
            awaited.into_iter().for_each(|link| self.successors[place_of(link).index()].push(place));
        }
    }
}

//! What has to wait for what in a process, by its structure and its links.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use staffel_bpel::model::{Activity, ActivityKind, LinkId, Process, Scope, ScopeId};

/// A graph of moments: the beginning and the end of each activity, numbered as they nest.
#[derive(Default)]
pub struct Precedence {
    successors: Vec<Vec<usize>>,
    scopes: BTreeMap<ScopeId, Extent>,
    /// By the end of a scope, the links that leave it. If it faults, they get their status only then.
    leaving: BTreeMap<usize, Vec<LinkId>>,
    /// The end of each link's source, and the beginning of its target.
    links: BTreeMap<LinkId, (usize, usize)>,
    /// Where an isolated scope, or a compensation that may be isolated, gets its locks.
    locking: Vec<usize>,
}

struct Extent {
    /// Inside the activity, so without the links of the scope itself.
    moments: RangeInclusive<usize>,
    outer: Option<ScopeId>,
    is_isolated: bool,
}

impl Precedence {
    pub fn of(process: &Process) -> Precedence {
        let mut graph = Precedence::default();
        graph.scope(&process.scope, None);
        let ends = graph.scopes.iter().map(|(id, extent)| (*extent.moments.end(), graph.crossing(*id, (true, false))));
        graph.leaving = ends.collect();
        let mut edges: Vec<_> = graph.links.values().copied().collect();
        for (scope, extent) in graph.scopes.iter().filter(|(_, extent)| extent.is_isolated) {
            edges.extend(graph.leaving(*scope).iter().map(|link| (*extent.moments.end(), graph.links[link].1)));
        }
        edges.into_iter().for_each(|(from, to)| graph.successors[from].push(to));
        graph
    }

    pub fn leaving(&self, scope: ScopeId) -> Vec<LinkId> {
        self.leaving[self.scopes[&scope].moments.end()].clone()
    }

    /// The scopes beside this one that cannot complete before a link has left it.
    pub fn dependent_peers(&self, scope: ScopeId) -> Vec<ScopeId> {
        let leaving = self.leaving(scope);
        if leaving.is_empty() {
            return Vec::new();
        }
        let later = self.after(leaving.iter().map(|link| self.links[link].1), false);
        let outer = self.scopes[&scope].outer;
        let peers = self.scopes.iter().filter(|(id, peer)| **id != scope && peer.outer == outer);
        peers.filter(|(_, peer)| later[*peer.moments.end()]).map(|(id, _)| *id).collect()
    }

    /// The links into a scope that have no status until it has ended.
    pub fn entering_after_end(&self, scope: ScopeId) -> Vec<LinkId> {
        self.entering_after(scope, [*self.scopes[&scope].moments.end()], false)
    }

    /// The links into a scope that may have no status until something else has got its locks.
    pub fn entering_after_locks(&self, scope: ScopeId) -> Vec<LinkId> {
        self.entering_after(scope, self.locking.iter().copied(), true)
    }

    fn entering_after(
        &self,
        scope: ScopeId,
        moments: impl IntoIterator<Item = usize>,
        with_faults: bool,
    ) -> Vec<LinkId> {
        let mut entering = self.crossing(scope, (false, true));
        if !entering.is_empty() {
            let later = self.after(moments, with_faults);
            let ends = self.leaving.iter().filter(|(end, _)| with_faults && later[**end]);
            let delayed: BTreeSet<_> = ends.flat_map(|(_, links)| links).collect();
            entering.retain(|link| later[self.links[link].0] || delayed.contains(link));
        }
        entering
    }

    fn crossing(&self, scope: ScopeId, ends_inside: (bool, bool)) -> Vec<LinkId> {
        let moments = &self.scopes[&scope].moments;
        let inside = |moment| moments.contains(moment);
        let crossing =
            self.links.iter().filter(|(_, (source, target))| (inside(source), inside(target)) == ends_inside);
        crossing.map(|(link, _)| *link).collect()
    }

    /// For each moment, whether it is one of these or follows one.
    fn after(&self, moments: impl IntoIterator<Item = usize>, with_faults: bool) -> Vec<bool> {
        let (mut reached, mut open) = (vec![false; self.successors.len()], Vec::from_iter(moments));
        while let Some(moment) = open.pop() {
            if !std::mem::replace(&mut reached[moment], true) {
                open.extend(&self.successors[moment]);
                let delayed = self.leaving.get(&moment).filter(|_| with_faults);
                open.extend(delayed.into_iter().flatten().map(|link| self.links[link].1));
            }
        }
        reached
    }

    fn moment(&mut self, after: impl IntoIterator<Item = usize>) -> usize {
        let moment = self.successors.len();
        self.successors.push(Vec::new());
        after.into_iter().for_each(|earlier| self.successors[earlier].push(moment));
        moment
    }

    /// Returns its end.
    fn activity(&mut self, activity: &Activity, after: usize, outer: ScopeId) -> usize {
        let beginning = self.moment([after]);
        let ends = match &activity.kind {
            ActivityKind::Sequence(steps) => {
                vec![steps.iter().fold(beginning, |after, step| self.activity(step, after, outer))]
            }
            ActivityKind::Scope(scope) => {
                self.successors[beginning].push(beginning + 1);
                vec![self.scope(scope, Some(outer))]
            }
            ActivityKind::Compensate { .. } => {
                self.locking.push(beginning);
                Vec::new()
            }
            kind => kind.inner_activities().into_iter().map(|inner| self.activity(inner, beginning, outer)).collect(),
        };
        let end = self.moment(ends.into_iter().chain([beginning]));
        for link in activity.targets.iter().flat_map(|targets| &targets.links) {
            self.links.entry(*link).or_default().1 = beginning;
        }
        activity.sources.iter().for_each(|source| self.links.entry(source.link).or_default().0 = end);
        end
    }

    fn scope(&mut self, scope: &Scope, outer: Option<ScopeId>) -> usize {
        let beginning = self.moment([]);
        let ends: Vec<_> =
            scope.event_scopes().chain([&*scope.body]).map(|it| self.activity(it, beginning, scope.id)).collect();
        let through = self.moment(ends);
        let ends: Vec<_> = scope.handlers().map(|handler| self.activity(handler, through, scope.id)).collect();
        let end = self.moment(ends.into_iter().chain([through]));
        self.locking.extend(scope.isolated.then_some(beginning));
        self.scopes.insert(scope.id, Extent { moments: beginning..=end, outer, is_isolated: scope.isolated });
        end
    }
}

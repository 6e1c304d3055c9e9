//! Which activities may run at the same time. Where that is in doubt, they may.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use staffel_bpel::model::{Activity, ActivityKind, LinkId, Position, Process, Scope, ScopeId};

use crate::ActivityId;

/// The process as a tree, numbered as it nests.
pub struct Concurrency {
    nodes: Vec<Node>,
    by_activity: Vec<usize>,
    by_scope: BTreeMap<ScopeId, usize>,
    /// For each node, those that are over, or will never run, when it begins.
    over_before: Vec<FixedBitSet>,
    /// Whether some `compensate` has anything running beside it in its own handler.
    compensates_in_parallel: bool,
}

#[derive(Clone, Default)]
struct Node {
    parent: Option<usize>,
    depth: usize,
    /// After the last one inside it.
    end: usize,
    order: Order,
    /// Whether its children must all have begun for it to complete.
    awaits_children: bool,
    /// Whether it is an event handler, or the scope of a parallel `forEach`.
    runs_many_at_once: bool,
    /// Whether it is, or lies in, a flow that has links.
    is_among_links: bool,
    /// The innermost handler of these kinds that it is, or lies in.
    handler: Option<usize>,
    compensation_handler: Option<usize>,
    targets: Vec<LinkId>,
    sources: Vec<LinkId>,
}

/// Of a node's children.
#[derive(Clone, Copy, Default, PartialEq)]
enum Order {
    Sequence,
    Parallel,
    #[default]
    OneAtATime,
}

impl Concurrency {
    pub fn of(process: &Process, positions: &[Position]) -> Concurrency {
        let mut tree = Tree::default();
        let root = tree.add(process.position, None);
        tree.scope(&process.scope, root);
        let Tree { mut nodes, by_offset, by_scope, compensates_in_parallel } = tree;
        for id in (0..nodes.len()).rev() {
            let (end, parent) = (nodes[id].end.max(id + 1), nodes[id].parent.unwrap_or(id));
            (nodes[id].end, nodes[parent].end) = (end, nodes[parent].end.max(end));
        }
        let by_activity = positions.iter().map(|position| by_offset[&position.offset]).collect();
        Concurrency { over_before: over_before(&nodes), nodes, by_activity, by_scope, compensates_in_parallel }
    }

    /// Whether nothing at all can run beside it, which spares comparing it with each other activity.
    pub fn is_alone(&self, activity: ActivityId) -> bool {
        let id = self.by_activity[activity.0 as usize];
        let mut lineage = std::iter::successors(Some(id), |id| self.nodes[*id].parent);
        self.nodes[id].handler.is_none() && !lineage.any(|outer| is_crowded(&self.nodes, outer))
    }

    /// Whether two activities may use the data of one run of a scope at the same time.
    pub fn may_overlap(&self, first: ActivityId, second: ActivityId, owner: ScopeId) -> bool {
        let (first, second) = (self.by_activity[first.0 as usize], self.by_activity[second.0 as usize]);
        let (a, b, owner) = (&self.nodes[first], &self.nodes[second], &self.nodes[self.by_scope[&owner]]);
        let lineage = |id| std::iter::successors(Some(id), |id: &usize| self.nodes[*id].parent);
        let common = lineage(first).find(|id| (*id..self.nodes[*id].end).contains(&second)).expect("the process");
        let mut around = lineage(common).map(|id| &self.nodes[id]).take_while(|node| node.depth > owner.depth);
        // A compensation handler runs when it is called, not where it stands.
        let is_displaced = a.compensation_handler != b.compensation_handler;
        if around.any(|node| node.runs_many_at_once)
            || (is_displaced && self.compensates_in_parallel && a.handler.is_some() && b.handler.is_some())
        {
            return true;
        }
        let children = [first, second].map(|id| lineage(id).find(|id| self.nodes[*id].parent == Some(common)));
        let [Some(left), Some(right)] = children.map(|child| child.map(|id| (id, &self.nodes[id]))) else {
            return false;
        };
        if self.nodes[common].order != Order::Parallel {
            // An event handler runs beside all else in its scope, but for the handlers that come afterwards.
            let is_afterwards = |(id, node): (usize, &Node)| node.handler == Some(id);
            let is_event = left.1.runs_many_at_once || right.1.runs_many_at_once;
            return is_event && left.0 != right.0 && !is_afterwards(left) && !is_afterwards(right);
        }
        // A link of a flow around the owner takes no data of that scope along.
        let links_count = !is_displaced && !owner.is_among_links;
        !(links_count && (self.over_before[first].contains(second) || self.over_before[second].contains(first)))
    }
}

/// Whether things inside a node run at the same time. Those that run many at once come first among its children.
fn is_crowded(nodes: &[Node], id: usize) -> bool {
    nodes[id].order == Order::Parallel || nodes.get(id + 1).is_some_and(|first| first.runs_many_at_once)
}

/// What is over when an activity ends is over before its successors in a sequence, and the targets of its links, begin.
fn over_before(nodes: &[Node]) -> Vec<FixedBitSet> {
    // Moment `2 * id` is the beginning of a node, and the next one its end.
    let mut later = vec![Vec::new(); 2 * nodes.len()];
    let sources = nodes.iter().enumerate().flat_map(|(id, node)| node.sources.iter().map(move |link| (*link, id)));
    let sources: BTreeMap<_, _> = sources.collect();
    for (id, node) in nodes.iter().enumerate() {
        later[2 * id].push(2 * id + 1);
        node.targets.iter().for_each(|link| later[2 * sources[link] + 1].push(2 * id));
        let Some(parent) = node.parent else { continue };
        later[2 * parent].push(2 * id);
        later[2 * id + 1].extend(nodes[parent].awaits_children.then_some(2 * parent + 1));
        let has_successor = nodes[parent].order == Order::Sequence && node.end < nodes[parent].end;
        later[2 * id + 1].extend(has_successor.then_some(2 * node.end));
    }
    let mut waiting_for = vec![0; later.len()];
    later.iter().flatten().for_each(|moment| waiting_for[*moment] += 1);
    let (mut over, mut ready) = (vec![FixedBitSet::with_capacity(nodes.len()); later.len()], vec![0]);
    while let Some(moment) = ready.pop() {
        let mut known = std::mem::take(&mut over[moment]);
        if moment % 2 == 1 {
            known.insert_range(moment / 2..nodes[moment / 2].end);
        }
        for &next in &later[moment] {
            over[next].union_with(&known);
            waiting_for[next] -= 1;
            ready.extend((waiting_for[next] == 0).then_some(next));
        }
        over[moment] = known;
    }
    over.into_iter().step_by(2).collect()
}

enum Role {
    Plain,
    ParallelBranch,
    Handler,
    CompensationHandler,
}

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    by_offset: BTreeMap<u32, usize>,
    by_scope: BTreeMap<ScopeId, usize>,
    compensates_in_parallel: bool,
}

impl Tree {
    fn add(&mut self, position: Position, parent: Option<usize>) -> usize {
        let inherited = parent.map(|parent| &self.nodes[parent]).map_or_else(Node::default, |outer| Node {
            parent,
            depth: outer.depth + 1,
            is_among_links: outer.is_among_links,
            handler: outer.handler,
            compensation_handler: outer.compensation_handler,
            ..Node::default()
        });
        self.nodes.push(inherited);
        // An `invoke` with handlers shares its position with its scope, and is the one that does something.
        self.by_offset.insert(position.offset, self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    fn activity(&mut self, activity: &Activity, parent: usize, role: Role) {
        let id = self.add(activity.position, Some(parent));
        let node = &mut self.nodes[id];
        node.targets.extend(activity.targets.iter().flat_map(|targets| &targets.links));
        node.sources.extend(activity.sources.iter().map(|source| source.link));
        match role {
            Role::Plain => {}
            Role::ParallelBranch => node.runs_many_at_once = true,
            Role::Handler => node.handler = Some(id),
            Role::CompensationHandler => (node.handler, node.compensation_handler) = (Some(id), Some(id)),
        }
        match &activity.kind {
            ActivityKind::Scope(scope) => return self.scope(scope, id),
            ActivityKind::Sequence(_) => (node.order, node.awaits_children) = (Order::Sequence, true),
            ActivityKind::Flow { links, .. } => {
                (node.order, node.awaits_children) = (Order::Parallel, true);
                node.is_among_links |= !links.is_empty();
            }
            ActivityKind::Compensate { .. } => self.compensates_in_parallel |= self.has_company(id),
            _ => {}
        }
        let is_parallel = matches!(&activity.kind, ActivityKind::ForEach(for_each) if for_each.parallel);
        for inner in activity.kind.inner_activities() {
            self.activity(inner, id, if is_parallel { Role::ParallelBranch } else { Role::Plain });
        }
    }

    fn scope(&mut self, scope: &Scope, id: usize) {
        self.by_scope.extend(scope.catches.iter().map(|catch| catch.id).chain([scope.id]).map(|owner| (owner, id)));
        let on_events = scope.on_events.iter().map(|handler| (handler.position, &handler.scope));
        for (position, run) in on_events.chain(scope.on_alarms.iter().map(|it| (it.position, &it.scope))) {
            let handler = self.add(position, Some(id));
            self.nodes[handler].runs_many_at_once = true;
            self.activity(run, handler, Role::Plain);
        }
        self.activity(&scope.body, id, Role::Plain);
        for body in scope.handlers() {
            let compensates = scope.compensation_handler.as_deref().is_some_and(|it| std::ptr::eq(it, body));
            self.activity(body, id, if compensates { Role::CompensationHandler } else { Role::Handler });
        }
    }

    /// Whether anything in its own handler may run beside a node.
    fn has_company(&self, id: usize) -> bool {
        let lineage = std::iter::successors(Some(id), |id| self.nodes[*id].parent);
        let mut inside = lineage.take_while(|outer| Some(*outer) >= self.nodes[id].handler);
        inside.any(|id| is_crowded(&self.nodes, id))
    }
}

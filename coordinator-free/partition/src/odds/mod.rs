//! How often each node runs in one instance.

mod conditions;
mod events;
mod guesses;
#[cfg(test)]
mod tests;

use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;
use staffel_bpel::model::ActivityKind;

use crate::tree::{Role, Tree};
use events::{ALWAYS, Event, Events, Exact, NEVER, Sampled};
pub use guesses::{branch_shares, iterations};

/// The chance of a handler that nothing is known to set off: too small to show, but enough to place it well.
const RARELY: f64 = 0.001;
/// Links can make exact probabilities take exponential time. Past this effort, they are sampled.
const STEPS_MAX: usize = 200_000;
const STEPS_PER_NODE_MAX: usize = 100;
/// Keeps the product of nested loops finite.
const ROUNDS_MAX: f64 = 1e18;

pub struct Odds {
    /// By node.
    pub counts: Vec<Counts>,
    /// By node, its place in an order in which the nodes can end.
    pub ranks: Vec<usize>,
    pub are_exact: bool,
}

/// Expected numbers for one instance.
#[derive(Clone, Copy)]
pub struct Counts {
    /// Also where its join condition then skips it.
    pub reached: f64,
    pub runs: f64,
    pub completes: f64,
    /// And not with a fault.
    pub skipped: f64,
}

impl Odds {
    pub fn of(tree: &Tree) -> Odds {
        let order = moments(tree);
        let mut ranks = vec![0; tree.nodes().len()];
        order.iter().enumerate().for_each(|(rank, moment)| ranks[moment / 2] = rank);
        let mut exact = Exact::new(STEPS_MAX + STEPS_PER_NODE_MAX * ranks.len());
        let counts = count(tree, &order, &mut exact);
        let counts = if exact.gave_up() { count(tree, &order, &mut Sampled::default()) } else { counts };
        Odds { counts, ranks, are_exact: !exact.gave_up() }
    }
}

/// Node `n` begins at moment `2n` and ends at `2n + 1`. Each moment comes after those that it waits for.
fn moments(tree: &Tree) -> Vec<usize> {
    let mut sources = vec![0; tree.process.declarations.links.len()];
    tree.nodes().for_each(|node| tree.sources(node).iter().for_each(|it| sources[it.link.0 as usize] = node));
    let mut waits = Vec::new();
    for node in tree.nodes() {
        waits.push((2 * node + 1, 2 * node));
        waits.extend(tree.parents[node].into_iter().flat_map(|it| [(2 * node, 2 * it), (2 * it + 1, 2 * node + 1)]));
        let links = tree.targets(node).into_iter().flat_map(|targets| &targets.links);
        let earlier = links.map(|link| sources[link.0 as usize]).chain(tree.follows(node));
        waits.extend(earlier.map(|earlier| (2 * node, 2 * earlier + 1)));
    }
    let graph = DiGraph::<(), (), usize>::from_edges(waits);
    let mut walk = DfsPostOrder::new(&graph, NodeIndex::new(1));
    std::iter::from_fn(|| walk.next(&graph)).map(NodeIndex::index).collect()
}

fn count(tree: &Tree, order: &[usize], events: &mut impl Events) -> Vec<Counts> {
    let unreached = Fate { reached: NEVER, runs: NEVER, fails: NEVER, exits: NEVER };
    let (fates, links) = (vec![unreached; tree.nodes().len()], vec![NEVER; tree.process.declarations.links.len()]);
    let mut walk = Walk { tree, events, fates, links };
    for moment in order {
        if moment % 2 == 0 { walk.begin(moment / 2) } else { walk.end(moment / 2) }
    }
    let mut rounds: Vec<f64> = Vec::new();
    for node in tree.nodes() {
        let repeated = if tree.roles[node] == Role::Event {
            Some(node)
        } else {
            tree.parents[node].filter(|it| tree.is_loop(*it))
        };
        let outer = tree.parents[node].map_or(1.0, |parent| rounds[parent]);
        rounds.push((outer * repeated.map_or(1.0, |repeated| iterations(tree, repeated))).min(ROUNDS_MAX));
    }
    let counts = walk.fates.iter().zip(rounds).map(|(fate, rounds)| {
        let completes = walk.events.unless(fate.runs, fate.fails);
        let passes = walk.events.unless(fate.reached, fate.fails);
        let [reached, runs, completes, passes] =
            [fate.reached, fate.runs, completes, passes].map(|it| rounds * walk.events.probability(it));
        Counts { reached, runs, completes, skipped: (passes - completes).max(0.0) }
    });
    counts.collect()
}

/// What becomes of a node, with each loop around it taken as one round.
#[derive(Clone, Copy)]
struct Fate {
    reached: Event,
    runs: Event,
    /// With a fault, or by `exit`.
    fails: Event,
    exits: Event,
}

struct Walk<'w, E> {
    tree: &'w Tree<'w>,
    events: &'w mut E,
    fates: Vec<Fate>,
    /// Where each is true.
    links: Vec<Event>,
}

impl<E: Events> Walk<'_, E> {
    fn begin(&mut self, node: usize) {
        let (tree, stated) = (self.tree, self.tree.parameters(node).probability);
        let reached = self.reach(node);
        let joins = self.joins(node);
        let mut runs = self.events.and(joins, reached);
        if let (Role::Inner, Some(stated)) = (tree.roles[node], stated) {
            runs = self.events.adjust(runs, reached, stated);
        }
        self.fates[node] = Fate { reached, runs, fails: NEVER, exits: NEVER };
        if tree.is_choice(node) {
            let shares = guesses::branch_shares(tree, node, self.events.probability(runs));
            for (branch, taken) in tree.inner(node).zip(self.events.one_of(&shares)) {
                self.fates[branch].reached = self.events.and(taken, runs);
            }
        }
    }

    fn reach(&mut self, node: usize) -> Event {
        let Some(parent) = self.tree.parents[node] else { return ALWAYS };
        let outer = self.fates[parent].runs;
        match (self.tree.roles[node], self.tree.follows(node)) {
            (Role::Inner, Some(earlier)) => self.events.unless(self.fates[earlier].reached, self.fates[earlier].fails),
            (Role::Inner, None) if self.tree.is_choice(parent) => self.fates[node].reached,
            (Role::Inner, None) => outer,
            (role, _) => {
                let known = if role == Role::Event { outer } else { self.fates[node].reached };
                let unheard_of = (known == NEVER).then_some(RARELY);
                match self.tree.parameters(node).probability.or(unheard_of) {
                    Some(share) => self.events.adjust(known, outer, share * self.events.probability(outer)),
                    None => known,
                }
            }
        }
    }

    fn joins(&mut self, node: usize) -> Event {
        let Some(targets) = self.tree.targets(node) else { return ALWAYS };
        let statuses = targets.links.iter().map(|link| self.links[link.0 as usize]);
        let Some(condition) = &targets.join_condition else {
            return statuses.fold(NEVER, |any, status| self.events.or(status, any));
        };
        let names = targets.links.iter().map(|link| self.tree.process.declarations.links[*link].name.as_str());
        conditions::join(condition, &names.zip(statuses).collect(), self.events)
            .unwrap_or_else(|| self.events.chance(0.5))
    }

    fn end(&mut self, node: usize) {
        let (tree, Fate { reached, runs, .. }) = (self.tree, self.fates[node]);
        let (mut fails, mut exits) = match tree.kind(node) {
            Some(ActivityKind::Throw { .. } | ActivityKind::Rethrow) => (runs, NEVER),
            Some(ActivityKind::Exit) => (runs, runs),
            _ => (NEVER, NEVER),
        };
        for role in [Role::Inner, Role::Event, Role::Catch] {
            let children = || tree.children(node, role).map(|child| self.fates[child]);
            if role == Role::Catch {
                fails = children().fold(fails, |fails, catch| self.events.unless(fails, catch.reached));
            }
            fails = children().fold(fails, |fails, child| self.events.or(child.fails, fails));
            exits = children().fold(exits, |exits, child| self.events.or(child.exits, exits));
        }
        if let Some(success) = tree.parameters(node).success {
            fails = self.events.adjust(fails, runs, (1.0 - success) * self.events.probability(runs));
        }
        for (link, holds) in guesses::transitions(tree, node, self.events) {
            let completes = self.events.unless(runs, fails);
            self.links[link.0 as usize] = self.events.and(holds, completes);
        }
        if tree.targets(node).is_some_and(|targets| !targets.suppress_join_failure) {
            fails = self.events.choose(runs, fails, reached);
        }
        self.fates[node] = Fate { reached, runs, fails, exits };
        if let (Role::Inner, Some(scope)) = (tree.roles[node], tree.parents[node]) {
            self.share_out(scope, fails, exits);
        }
    }

    /// Gives each fault handler of the scope an equal part of its body's faults.
    fn share_out(&mut self, scope: usize, fails: Event, exits: Event) {
        let Some(count) = self.tree.scope(scope).map(|scope| scope.catches.len()) else { return };
        let faults = self.events.unless(fails, exits);
        for (catch, taken) in
            self.tree.children(scope, Role::Catch).zip(self.events.one_of(&vec![1.0 / count as f64; count]))
        {
            self.fates[catch].reached = self.events.and(taken, faults);
        }
    }
}

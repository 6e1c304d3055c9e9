//! The way of an instance's tokens: the points where they do something, and how often they pass between two.

use staffel_bpel::model::{ActivityKind, LinkId};

use super::joins;
use crate::odds::{Counts, Odds};
use crate::things::{Numbered, Things};
use crate::tree::Tree;
use crate::uses::{Recorder, Uses};

#[derive(Default)]
pub struct Route {
    /// Each after those that send it a token, apart from the way back in a loop.
    pub points: Vec<Point>,
    pub edges: Vec<Edge>,
    /// The points in one order in which they can be passed.
    pub script: Vec<Step>,
}

pub struct Point {
    pub node: usize,
    /// The thing at whose home it lies.
    pub site: usize,
    pub frequency: f64,
    pub uses: Uses,
    /// Whether a new stratum begins here.
    pub waits: bool,
    /// The offset of the innermost node around it whose body may run several times at once.
    pub repeated_at: Option<u32>,
    /// Whether what leaves it goes on side by side.
    pub forks: bool,
}

pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub frequency: f64,
    pub is_link: bool,
}

pub enum Step {
    At(usize),
    /// Each with its share. In what they leave over, nothing happens.
    OneOf(Vec<(f64, Vec<Step>)>),
    Loop {
        node: usize,
        rounds: f64,
        body: Vec<Step>,
    },
}

/// Tokens on their way: the points that they left, and how often.
pub(super) type Tokens = Vec<(usize, f64)>;

pub(super) struct Builder<'b> {
    things: &'b Things<'b>,
    process: &'b Numbered<'b>,
    pub tree: &'b Tree<'b>,
    pub odds: &'b Odds,
    pub route: Route,
    /// Those that no scope has caught yet.
    pub faults: Tokens,
    /// The links whose source has been passed, and whose flow has not ended.
    pub leaving: Vec<LinkId>,
    /// Where the status of each link comes from, and where it goes.
    links: Vec<(Tokens, usize)>,
    /// By node.
    certain_joins: Vec<bool>,
    pub repeated_at: Option<u32>,
}

impl Route {
    pub fn of(things: &Things, process: &Numbered, odds: &Odds) -> Route {
        let tree = &process.tree;
        let links = vec![(Vec::new(), 0); tree.process.declarations.links.len()];
        let (route, faults, leaving) = Default::default();
        let certain_joins = joins::certain(tree);
        let mut builder =
            Builder { things, process, tree, odds, route, faults, leaving, links, certain_joins, repeated_at: None };
        let start = tree.starts().next().unwrap_or_default();
        let origin = builder.point(start, &[], 1.0, |_| {});
        builder.node(0, vec![(origin, 1.0)]);

        let mut route = builder.route;
        for (senders, to) in builder.links {
            route.edges.extend(senders.into_iter().map(|(from, frequency)| Edge {
                from,
                to,
                frequency,
                is_link: true,
            }));
        }
        let is_plain = |node: usize| match tree.scope(node) {
            Some(scope) => scope.initialisers.is_empty() && scope.event_scopes().next().is_none(),
            None => matches!(tree.kind(node), Some(ActivityKind::Sequence(_))),
        };
        if tree.around(start).all(is_plain) {
            // With nothing to initialise or fork, the instance begins where its message arrives.
            route.points[1..]
                .iter_mut()
                .take_while(|point| point.node != start)
                .for_each(|point| point.site = process.node(start));
        }
        route
    }
}

impl Builder<'_> {
    pub fn point(
        &mut self,
        node: usize,
        tokens: &[(usize, f64)],
        frequency: f64,
        record: impl FnOnce(&mut Recorder),
    ) -> usize {
        let mut recorder = Recorder::new(self.tree);
        record(&mut recorder);
        let site = self.things.site(self.process, node);
        let (point, repeated_at) = (self.route.points.len(), self.repeated_at);
        self.route.points.push(Point {
            node,
            site,
            frequency,
            uses: recorder.uses,
            waits: false,
            repeated_at,
            forks: false,
        });
        self.route.script.push(Step::At(point));
        self.connect(tokens, point);
        point
    }

    pub fn connect(&mut self, tokens: &[(usize, f64)], to: usize) {
        self.route.edges.extend(tokens.iter().map(|&(from, frequency)| Edge { from, to, frequency, is_link: false }));
    }

    /// Also returns the steps that it has added, which it takes out of the script.
    pub fn apart(&mut self, build: impl FnOnce(&mut Self) -> Tokens) -> (Tokens, Vec<Step>) {
        let outer = std::mem::take(&mut self.route.script);
        let tokens = build(self);
        (tokens, std::mem::replace(&mut self.route.script, outer))
    }

    /// Builds a node that a point decides on, and so often decides against.
    pub fn optional(
        &mut self,
        decider: usize,
        against: f64,
        build: impl FnOnce(&mut Self) -> Tokens,
    ) -> (Tokens, Vec<Step>) {
        let before = self.leaving.len();
        let built = self.apart(build);
        self.leaving[before..].iter().for_each(|link| self.links[link.0 as usize].0.push((decider, against.max(0.0))));
        built
    }

    /// Takes the tokens that reach the node, and returns those that leave it.
    pub fn node(&mut self, node: usize, tokens: Tokens) -> Tokens {
        let (Counts { reached, runs, skipped, .. }, targets) = (self.odds.counts[node], self.tree.targets(node));
        let always_runs = runs >= reached * (1.0 - 1e-9);
        if targets.is_none() && always_runs {
            return self.with_sources(node, tokens);
        }
        let join = self.point(node, &tokens, reached, |_| {});
        if let (false, [(only, _)]) = (self.certain_joins[node], &tokens[..]) {
            self.route.points[join].site = self.route.points[*only].site;
        }
        targets.into_iter().flat_map(|targets| &targets.links).for_each(|link| self.links[link.0 as usize].1 = join);
        let (mut tokens, steps) = self.optional(join, skipped, |this| this.with_sources(node, vec![(join, runs)]));
        self.route.script.push(Step::OneOf(vec![(share(runs, reached), steps)]));
        if !always_runs {
            tokens.push((join, skipped));
            self.faults.push((join, (reached - runs - skipped).max(0.0)));
        }
        tokens
    }

    fn with_sources(&mut self, node: usize, tokens: Tokens) -> Tokens {
        let (tree, completes) = (self.tree, self.odds.counts[node].completes);
        let tokens = if tree.scope(node).is_some() { self.scope(node, tokens) } else { self.activity(node, tokens) };
        if tree.sources(node).is_empty() {
            return tokens;
        }
        let point = self.point(node, &tokens, completes, |recorder| recorder.links(tree, node));
        self.route.points[point].forks = true;
        for source in tree.sources(node) {
            self.links[source.link.0 as usize].0.push((point, completes));
            self.leaving.push(source.link);
        }
        vec![(point, completes)]
    }
}

pub(super) fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { (part / whole).min(1.0) } else { 0.0 }
}

//! The route through each kind of activity.

use std::collections::BTreeSet;

use staffel_bpel::model::{ActivityKind, ForEach, LinkId};

use super::route::{Builder, Step, Tokens, share};
use crate::odds::{Counts, iterations};
use crate::tree::Role;

impl Builder<'_> {
    pub fn activity(&mut self, node: usize, tokens: Tokens) -> Tokens {
        let tree = self.tree;
        match tree.kind(node) {
            Some(ActivityKind::Sequence(_)) => tree.inner(node).fold(tokens, |tokens, step| self.node(step, tokens)),
            Some(ActivityKind::Flow { links, .. }) => self.flow(node, links, tokens),
            Some(ActivityKind::If { .. } | ActivityKind::Pick { .. }) => self.choice(node, tokens),
            Some(ActivityKind::While { body, .. }) => self.while_loop(node, tree.at(body.position), tokens),
            Some(ActivityKind::RepeatUntil { body, .. }) => self.repeat_until(node, tree.at(body.position), tokens),
            Some(ActivityKind::ForEach(for_each)) => self.for_each(node, for_each, tokens),
            Some(kind) => self.basic(node, kind, tokens),
            None => self.event_handler(node, tokens),
        }
    }

    fn own_point(&mut self, node: usize, tokens: &[(usize, f64)], frequency: f64) -> usize {
        let tree = self.tree;
        self.point(node, tokens, frequency, |recorder| recorder.own(tree, node))
    }

    /// The token comes back to the node's home.
    fn end(&mut self, node: usize, tokens: &[(usize, f64)]) -> Tokens {
        let completes = self.odds.counts[node].completes;
        vec![(self.point(node, tokens, completes, |_| {}), completes)]
    }

    fn basic(&mut self, node: usize, kind: &ActivityKind, tokens: Tokens) -> Tokens {
        let Counts { runs, completes, .. } = self.odds.counts[node];
        let point = self.own_point(node, &tokens, runs);
        self.route.points[point].waits = match kind {
            ActivityKind::Receive { create_instance, .. } => !create_instance,
            _ => matches!(kind, ActivityKind::Invoke(_) | ActivityKind::Wait(_)),
        };
        self.faults.extend((runs > completes).then_some((point, runs - completes)));
        vec![(point, completes)]
    }

    fn flow(&mut self, node: usize, links: &[LinkId], tokens: Tokens) -> Tokens {
        let (runs, before) = (self.odds.counts[node].runs, self.leaving.len());
        let fork = self.point(node, &tokens, runs, |_| {});
        self.route.points[fork].forks = true;
        // Without races, any order that respects the links gives each reader the same value.
        let mut branches: Vec<_> = self.tree.inner(node).collect();
        branches.sort_by_key(|branch| self.odds.ranks[*branch]);
        let ends: Tokens = branches.into_iter().flat_map(|branch| self.node(branch, vec![(fork, runs)])).collect();
        let own = BTreeSet::from_iter(links);
        self.leaving.extract_if(before.., |link| own.contains(link)).for_each(drop);
        self.end(node, &ends)
    }

    fn choice(&mut self, node: usize, tokens: Tokens) -> Tokens {
        let (tree, runs) = (self.tree, self.odds.counts[node].runs);
        let decider = self.own_point(node, &tokens, runs);
        self.route.points[decider].uses.writes.clear();
        let mut messages = Vec::new();
        if let Some(ActivityKind::Pick { on_messages, create_instance, .. }) = tree.kind(node) {
            self.route.points[decider].waits = !create_instance;
            messages.extend(on_messages.iter().map(|(inbound, body)| (tree.at(body.position), &inbound.payload)));
        }
        let (mut ends, mut alternatives, mut left) = (Vec::new(), Vec::new(), runs);
        for branch in tree.inner(node) {
            let taken = self.odds.counts[branch].reached;
            let (tokens, steps) = self.optional(decider, runs - taken, |this| {
                let payload = messages.binary_search_by_key(&branch, |(body, _)| *body).map(|index| messages[index].1);
                let from =
                    payload.map_or(decider, |it| this.point(node, &[(decider, taken)], taken, |to| to.receive(it)));
                this.node(branch, vec![(from, taken)])
            });
            ends.extend(tokens);
            alternatives.push((share(taken, runs), steps));
            left -= taken;
        }
        self.route.script.push(Step::OneOf(alternatives));
        ends.extend(
            matches!(tree.kind(node), Some(ActivityKind::If { otherwise: None, .. }))
                .then_some((decider, left.max(0.0))),
        );
        ends
    }

    fn repeat(&mut self, node: usize, round: impl FnOnce(&mut Self) -> Tokens) -> Tokens {
        let (tokens, body) = self.apart(round);
        self.route.script.push(Step::Loop { node, rounds: iterations(self.tree, node), body });
        tokens
    }

    fn while_loop(&mut self, node: usize, body: usize, tokens: Tokens) -> Tokens {
        let (counts, rounds) = (self.odds.counts[node], self.odds.counts[body].reached);
        let first = self.own_point(node, &tokens, counts.runs);
        let again = self.repeat(node, |this| {
            let round = this.point(node, &[(first, counts.runs)], rounds, |_| {});
            this.route.points[round].waits = true;
            let tokens = this.node(body, vec![(round, rounds)]);
            vec![(this.own_point(node, &tokens, rounds), counts.completes)]
        });
        self.end(node, &again)
    }

    fn repeat_until(&mut self, node: usize, body: usize, tokens: Tokens) -> Tokens {
        let (counts, rounds) = (self.odds.counts[node], self.odds.counts[body].reached);
        self.repeat(node, |this| {
            // The first round comes from outside and the others from the test, which is made before the body for that.
            let again = this.point(node, &[], (rounds - counts.runs).max(0.0), |_| {});
            let tokens = this.node(body, [tokens, vec![(again, this.route.points[again].frequency)]].concat());
            vec![(this.own_point(node, &tokens, rounds), counts.completes)]
        })
    }

    fn for_each(&mut self, node: usize, for_each: &ForEach, tokens: Tokens) -> Tokens {
        let body = self.tree.at(for_each.scope.position);
        let (runs, rounds, outer) = (self.odds.counts[node].runs, self.odds.counts[body].reached, self.repeated_at);
        let begin = self.own_point(node, &tokens, runs);
        self.route.points[begin].uses.writes.clear();
        let ends = self.repeat(node, |this| {
            let round = this.point(node, &[(begin, rounds)], rounds, |recorder| recorder.write_whole(for_each.counter));
            this.route.points[round].waits = !for_each.parallel;
            this.repeated_at = for_each.parallel.then(|| this.tree.offset(node)).or(outer);
            this.node(body, vec![(round, rounds)])
        });
        self.repeated_at = outer;
        self.end(node, &ends)
    }

    fn event_handler(&mut self, node: usize, tokens: Tokens) -> Tokens {
        let (tree, runs) = (self.tree, self.odds.counts[node].runs);
        let outer = self.repeated_at.replace(tree.offset(node));
        let ends = self.repeat(node, |this| {
            let event = this.own_point(node, &tokens, runs);
            this.route.points[event].waits = true;
            tree.inner(node).flat_map(|scope| this.node(scope, vec![(event, runs)])).collect()
        });
        self.repeated_at = outer;
        ends
    }

    pub fn scope(&mut self, node: usize, tokens: Tokens) -> Tokens {
        let (tree, Counts { runs, completes, .. }, before) = (self.tree, self.odds.counts[node], self.faults.len());
        let begin = self.point(node, &tokens, runs, |recorder| recorder.initialisers(tree, node));
        self.route.points[begin].forks = true;
        let mut ends = match tree.inner(node).next() {
            Some(body) => self.node(body, vec![(begin, runs)]),
            None => self.activity(node, vec![(begin, runs)]),
        };
        tree.children(node, Role::Event).for_each(|handler| ends.extend(self.activity(handler, vec![(begin, runs)])));

        let catches = tree.scope(node).map_or(&[][..], |scope| &scope.catches);
        let faults = if catches.is_empty() { Vec::new() } else { self.faults.split_off(before) };
        let mut causes: Tokens = ends.iter().map(|(point, _)| (*point, 0.0)).collect();
        causes.extend(&faults);
        let cause = self.point(node, &causes, faults.iter().map(|(_, frequency)| frequency).sum(), |_| {});
        let mut alternatives = Vec::new();
        for handler in tree.children(node, Role::Catch).chain(tree.children(node, Role::Undo)) {
            let (reached, position) = (self.odds.counts[handler].reached, tree.outline.nodes[handler].position);
            let data = catches.iter().find(|catch| catch.body.position == position).and_then(|catch| catch.variable);
            let (tokens, steps) = self.optional(cause, runs - reached, |this| {
                let entry = this
                    .point(node, &[(cause, reached)], reached, |to| data.into_iter().for_each(|it| to.write_whole(it)));
                this.route.points[entry].waits = true;
                this.node(handler, vec![(entry, reached)])
            });
            ends.extend(tokens);
            alternatives.push((share(reached, runs), steps));
        }
        self.route.script.push(Step::OneOf(alternatives));
        ends.push((cause, 0.0));
        if node == 0 {
            ends.append(&mut self.faults);
        }
        vec![(self.point(node, &ends, completes, |_| {}), completes)]
    }
}

//! Checks where links lead: their ends, the boundaries that they cross, and cycles.

use std::collections::HashSet;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::names::Handler;
use super::outline::{Edge, Outline, Role, beginning, end};
use super::peer_scopes;
use crate::finding::listing;
use crate::source::Element;

pub struct LinkEnds<'a> {
    pub declaration: Element<'a>,
    /// The declaring flow in the outline.
    pub flow: usize,
    pub sources: Vec<End<'a>>,
    pub targets: Vec<End<'a>>,
}

#[derive(Clone, Copy)]
pub struct End<'a> {
    /// The `<source>` or `<target>`.
    pub element: Element<'a>,
    /// Its activity in the outline.
    pub node: usize,
}

/// Gives the links that have their two ends.
pub fn check<'a>(outline: &Outline, links: &[LinkEnds<'a>]) -> Vec<Edge<'a>> {
    let mut edges = Vec::new();
    let mut joined = HashSet::new();
    for link in links {
        let ends = [("source", &link.sources), ("target", &link.targets)].map(|(tag, ends)| only_end(link, tag, ends));
        let [Some(source), Some(target)] = ends else { continue };
        if !joined.insert((source.node, target.node)) {
            link.declaration
                .breach("another link already joins the same two activities")
                .rule("SA00067")
                .hint("combine their conditions in one link");
        }
        check_boundaries(outline, link.flow, source, target);
        edges.push(Edge { declaration: link.declaration, source: source.node, target: target.node });
    }
    check_cycles(outline, &edges);
    edges
}

pub(super) fn name_of(declaration: Element<'_>) -> &str {
    declaration.attribute("name").unwrap_or_default()
}

fn only_end<'a>(link: &LinkEnds, tag: &str, ends: &[End<'a>]) -> Option<End<'a>> {
    let name = name_of(link.declaration);
    let Some((first, others)) = ends.split_first() else {
        return link.declaration.error(format!("the link `{name}` has no {tag}")).rule("SA00066").none();
    };
    for other in others {
        let message = format!("the link `{name}` already has a {tag}, at {}", first.element.place());
        other.element.error(message).rule("SA00066").hint("declare a link for each pair of activities");
    }
    Some(*first)
}

fn check_boundaries(outline: &Outline, flow: usize, source: End, target: End) {
    for (this, other) in [(source, target), (target, source)] {
        for boundary in outline.ancestors(this.node).take_while(|&ancestor| ancestor != flow) {
            let node = &outline.nodes[boundary];
            let around = node.element;
            let (message, rule) = match node.role {
                Role::Loop | Role::Event | Role::Handler(Handler::Compensation) => {
                    (format!("a link used inside {around} must be declared by a flow inside it"), "SA00070")
                }
                Role::Handler(_) if outline.contains(boundary, other.node) => continue,
                Role::Handler(_) if this.element == target.element => {
                    (format!("a link may leave {around} but not enter it"), "SA00071")
                }
                Role::Handler(_) if node.parent.is_some_and(|scope| outline.contains(scope, other.node)) => {
                    (format!("a link that leaves {around} must also leave the handler's scope"), "SA00071")
                }
                _ => continue,
            };
            this.element.error(message).rule(rule);
            break;
        }
    }
}

fn check_cycles(outline: &Outline, links: &[Edge]) {
    if links.is_empty() {
        return;
    }
    let ends: Vec<_> = links.iter().map(|link| Some((end(link.source), beginning(link.target)))).collect();
    let precedence = outline.precedence(links);
    let deadlocks = cycles(&precedence, links, &ends);
    for (link, names) in &deadlocks {
        link.error(format!("activities wait for one another in a cycle, through the links {names}")).rule("SA00072");
    }
    if deadlocks.is_empty() {
        peer_scopes::check(outline, &precedence, links);
    }
}

/// For each knot of cycles, its first link and the names of all. `ends` says where each link is in the graph.
fn cycles<'a>(
    graph: &DiGraph<(), ()>,
    links: &[Edge<'a>],
    ends: &[Option<(NodeIndex, NodeIndex)>],
) -> Vec<(Element<'a>, String)> {
    let components = kosaraju_scc(graph);
    let mut component_of = vec![0; graph.node_count()];
    for (component, nodes) in components.iter().enumerate() {
        nodes.iter().for_each(|node| component_of[node.index()] = component);
    }
    let mut knots = vec![Vec::new(); components.len()];
    for (link, (from, to)) in links.iter().zip(ends).filter_map(|(link, ends)| Some((link, (*ends)?))) {
        if component_of[from.index()] == component_of[to.index()] {
            knots[component_of[from.index()]].push(link.declaration);
        }
    }
    knots.iter().filter_map(|knot| Some((*knot.first()?, listing(knot.iter().map(|link| name_of(*link)))))).collect()
}

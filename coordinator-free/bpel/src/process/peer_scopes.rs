//! Scopes that lie immediately inside the same scope must not depend on one another in a cycle (section 12.5.2).

use std::collections::BTreeMap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::links::name_of;
use super::outline::{Edge, Outline, Role, beginning, end};
use crate::finding::listing;

pub fn check(outline: &Outline, precedence: &DiGraph<(), ()>, links: &[Edge]) {
    let is_scope = |node: &usize| outline.nodes[*node].role == Role::Scope;
    // A cycle needs a link, since nesting and sequences alone make none.
    let mut by_parent: BTreeMap<usize, Vec<&Edge>> = BTreeMap::new();
    for link in links {
        let mut around = outline.ancestors(link.source).filter(is_scope);
        let parent = around.find(|&scope| scope != link.target && outline.contains(scope, link.target));
        by_parent.entry(parent.expect("the process is around every link")).or_default().push(link);
    }
    for (parent, links) in by_parent {
        check_within(outline, precedence, parent, &links);
    }
}

/// With each peer drawn together into one point, a cycle of dependencies is a knot that holds two peers or more.
fn check_within(outline: &Outline, precedence: &DiGraph<(), ()>, parent: usize, links: &[&Edge]) {
    let inside = || (parent + 1..outline.nodes.len()).take_while(|&node| outline.contains(parent, node));
    let mut graph = DiGraph::<bool, ()>::new();
    let mut points: BTreeMap<NodeIndex, NodeIndex> = BTreeMap::new();
    let mut peer: Option<(usize, NodeIndex)> = None;
    for node in inside() {
        peer = peer.filter(|&(scope, _)| outline.contains(scope, node));
        if peer.is_none() && outline.nodes[node].role == Role::Scope {
            peer = Some((node, graph.add_node(true)));
        }
        for moment in [beginning(node), end(node)] {
            points.insert(moment, peer.map_or_else(|| graph.add_node(false), |(_, point)| point));
        }
    }
    for (&moment, &point) in &points {
        graph.extend_with_edges(precedence.neighbors(moment).filter_map(|next| Some((point, *points.get(&next)?))));
    }
    for knot in kosaraju_scc(&graph).iter().filter(|knot| knot.iter().filter(|point| graph[**point]).count() > 1) {
        let is_in_knot = |moment| knot.contains(&points[&moment]);
        let tied = links.iter().filter(|link| is_in_knot(end(link.source)) && is_in_knot(beginning(link.target)));
        let declarations: Vec<_> = tied.map(|link| link.declaration).collect();
        let names = listing(declarations.iter().map(|link| name_of(*link)));
        declarations
            .first()
            .unwrap_or(&outline.nodes[parent].element)
            .breach(format!("scopes depend on one another in a cycle, through the links {names}"))
            .rule("SA00082")
            .hint("they could be compensated in no order: let the links between two scopes go one way");
    }
}

//! The nesting of a process's activities and handlers, and the order in which they run.

use petgraph::graph::{DiGraph, NodeIndex};

use super::names::Handler;
use crate::source::Element;

/// Its nodes are numbered in the order in which they are entered.
#[derive(Default)]
pub struct Outline<'a> {
    pub nodes: Vec<Node<'a>>,
    current: Option<usize>,
}

pub struct Node<'a> {
    pub element: Element<'a>,
    pub role: Role,
    pub parent: Option<usize>,
    /// The number after that of its last descendant.
    after: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Sequence,
    Flow,
    /// Its first child is its body, and the others are its handlers.
    Scope,
    Loop,
    /// A `receive` or `pick` that creates the instance.
    Start,
    Other,
    Handler(Handler),
    /// An event handler.
    Event,
}

/// A link with one source and one target, which are nodes of the outline.
pub struct Edge<'a> {
    pub declaration: Element<'a>,
    pub source: usize,
    pub target: usize,
}

impl<'a> Outline<'a> {
    pub fn enter(&mut self, element: Element<'a>, role: Role) {
        self.nodes.push(Node { element, role, parent: self.current, after: 0 });
        self.current = Some(self.nodes.len() - 1);
    }

    pub fn leave(&mut self) {
        let (left, after) = (self.current(), self.nodes.len());
        self.nodes[left].after = after;
        self.current = self.nodes[left].parent;
    }

    pub fn current(&self) -> usize {
        self.current.expect("everything is read inside the process's node")
    }

    /// The nodes around `node`, innermost first.
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[node].parent, |&ancestor| self.nodes[ancestor].parent)
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn contains(&self, outer: usize, inner: usize) -> bool {
        (outer..self.nodes[outer].after).contains(&inner)
    }

    /// A graph of each node's `beginning` and `end`, with an edge wherever one has to wait for the other.
    pub fn precedence(&self, links: &[Edge]) -> DiGraph<(), ()> {
        let mut edges: Vec<_> = links.iter().map(|link| (end(link.source), beginning(link.target))).collect();
        for (index, node) in self.nodes.iter().enumerate() {
            edges.push((beginning(index), end(index)));
            let Some(parent) = node.parent else { continue };
            edges.extend([(beginning(parent), beginning(index)), (end(index), end(parent))]);
            let (body, next) = (parent + 1, node.after);
            match self.nodes[parent].role {
                Role::Sequence if self.contains(parent, next) => edges.push((end(index), beginning(next))),
                // Only when the body has ended is it known whether a handler runs, and so what its links carry.
                Role::Scope if index != body => edges.push((end(body), beginning(index))),
                _ => {}
            }
        }
        DiGraph::from_edges(edges)
    }
}

pub fn beginning(node: usize) -> NodeIndex {
    NodeIndex::new(2 * node)
}

pub fn end(node: usize) -> NodeIndex {
    NodeIndex::new(2 * node + 1)
}

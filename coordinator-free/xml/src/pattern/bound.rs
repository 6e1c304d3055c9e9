//! The most steps that a match can take on any text of a given length.

use std::num::Saturating;

use super::syntax::Node;
use super::{Goal, Pattern, STEPS_PER_PART, STEPS_PER_REPETITION};

type Count = Saturating<usize>;

const ONE: Count = Saturating(1);
const PART: Count = Saturating(STEPS_PER_PART);

pub fn steps(pattern: &Pattern, length: usize, goal: Goal) -> usize {
    let Some((steps, ends)) = of(&pattern.root, length) else { return usize::MAX };
    let starts = if pattern.starts_once(goal) { ONE } else { Saturating(length) + ONE };
    let scans = Saturating(pattern.program.needs.len()) * Saturating(length);
    (starts * (steps + ends * PART) + scans).0
}

/// The library copies a sequence for each part that it adds to it. A row of literal characters is one part.
pub fn steps_to_compile(node: &Node) -> usize {
    let sum = |nodes: &[Node]| nodes.iter().map(steps_to_compile).fold(0, usize::saturating_add);
    match node {
        Node::Sequence(parts) => {
            let is_literal = |node: &Node| matches!(node, Node::One { is_literal: true, .. });
            let count = parts.chunk_by(|a, b| is_literal(a) && is_literal(b)).count();
            sum(parts).saturating_add(count.saturating_mul(count).saturating_mul(STEPS_PER_PART))
        }
        Node::Choice(branches) => sum(branches),
        Node::Group(_, body) | Node::Repeat(body, _) => steps_to_compile(body).saturating_add(STEPS_PER_PART),
        _ => STEPS_PER_PART,
    }
}

/// The steps to find all the ways in which a node matches at one position, and how many ways there can be.
fn of(node: &Node, length: usize) -> Option<(Count, Count)> {
    match node {
        Node::One { .. } | Node::Start | Node::End => Some((PART, ONE)),
        Node::BackReference(_) => None,
        Node::Group(_, body) => of(body, length),
        Node::Sequence(parts) => parts.iter().try_fold((Saturating(0), ONE), |(steps, ends), part| {
            of(part, length).map(|part| (steps + ends * part.0, ends * part.1))
        }),
        Node::Choice(branches) => branches.iter().try_fold(Default::default(), |(steps, ends): (Count, Count), it| {
            of(it, length).map(|branch| (steps + PART + branch.0, ends + branch.1))
        }),
        Node::Repeat(body, times) => {
            let most = times.max.min(length / body.width()? + 1);
            let each = match **body {
                Node::One { .. } => Saturating(STEPS_PER_REPETITION),
                _ => of(body, length)?.0 + PART,
            };
            Some((PART + Saturating(most) * each, Saturating(most.saturating_sub(times.min)) + ONE))
        }
    }
}

//! Choices and loops.

use staffel_bpel::placement::DomainId;

use super::block::{Block, Domains, STEP, side_by_side};
use super::boxes::{PADDING, note};
use crate::geometry::point;
use crate::picture::Stroke;

/// One column for each branch, below what selects it. A branch without a block does nothing.
pub fn choice(home: DomainId, branches: Vec<(String, Option<Block>)>) -> Block {
    let column = |(selector, body): (String, Option<Block>)| body.into_iter().fold(note(&selector, home), Block::then);
    let columns: Vec<_> = branches.into_iter().map(column).collect();
    let axes = side_by_side(&columns, STEP);
    let (split, top) = (PADDING, 2 * PADDING);
    let merge = top + columns.iter().map(|column| column.height).max().unwrap_or(0) + PADDING;
    let mut block = Block { exits: Domains::default(), height: merge + PADDING, ..Block::at_home(home) };
    for (column, x) in columns.into_iter().zip(&axes) {
        let ends = block.put(column, point(*x, top));
        block.wire(Stroke::Line, &[point(*x, split), ends.top], false);
        block.wire(Stroke::Line, &[ends.bottom, point(*x, merge)], false);
        // The token goes on from wherever the branch ends.
        block.exits = block.exits.and(ends.exits);
    }
    if let [first, .., last] = axes[..] {
        block.wire(Stroke::Line, &[point(first, split), point(last, split)], false);
        block.wire(Stroke::Line, &[point(first, merge), point(last, merge)], false);
    }
    block.wire(Stroke::Line, &[point(0, 0), point(0, split)], false);
    block.wire(Stroke::Line, &[point(0, merge), point(0, merge + PADDING)], false);
    block
}

/// The way back is on the left, and the way out on the right.
pub fn loop_testing_first(home: DomainId, condition: &str, body: Block) -> Block {
    let test = note(condition, home);
    let (side, level) = (test.right, PADDING + test.height / 2);
    let mut block = Block::at_home(home);
    let round = block.put(test.then(body), point(0, PADDING));
    let (left, right, back) = (-block.left - PADDING, block.right + PADDING, block.height + PADDING);
    let (out, end) = (back + 1, back + 1 + PADDING);
    block.wire(Stroke::Line, &[point(0, 0), round.top], false);
    let way_back = [round.bottom, point(0, back), point(left, back), point(left, level), point(-side, level)];
    block.wire(Stroke::Arrow, &way_back, round.exits != Domains::only(home));
    let way_out = [point(side, level), point(right, level), point(right, out), point(0, out), point(0, end)];
    block.wire(Stroke::Line, &way_out, false);
    Block { left: -left, right, height: end, ..block }
}

pub fn loop_testing_last(home: DomainId, condition: &str, body: Block) -> Block {
    let test = note(condition, home);
    let (side, rise) = (test.left, test.height / 2);
    let mut block = Block { entry: body.entry, ..Block::at_home(home) };
    let round = block.put(body.then(test), point(0, 2 * PADDING));
    let (left, level, end) = (-block.left - PADDING, block.height - rise, block.height + PADDING);
    block.wire(Stroke::Arrow, &[point(0, 0), round.top], false);
    let way_back = [point(-side, level), point(left, level), point(left, PADDING), point(0, PADDING)];
    block.wire(Stroke::Arrow, &way_back, round.entry != Domains::only(home));
    block.wire(Stroke::Line, &[round.bottom, point(0, end)], false);
    Block { left: -left, height: end, ..block }
}

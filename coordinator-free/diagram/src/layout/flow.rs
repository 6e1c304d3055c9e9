//! Flows. A branch stands in a layer below the branches whose links it waits for, and as nearly under them as it can.

use std::collections::{HashMap, HashSet};

use staffel_bpel::model::LinkId;
use staffel_bpel::placement::DomainId;

use super::block::{Block, Domains, Ends, Item, STEP, side_by_side};
use super::boxes::PADDING;
use crate::geometry::point;
use crate::picture::{Bypass, Stroke};

const BRANCH_GAP: i32 = 4;
/// A gap between layers is higher by one for each link that enters it, up to this many.
const LANES_MAX: usize = 8;

pub struct Branch {
    pub block: Block,
    /// Whether no link carries on from it.
    pub is_last: bool,
}

/// Where a link comes out of a layer that is in place.
struct Outlet {
    x: i32,
    gap: i32,
}

pub fn flow(home: DomainId, own_links: &[LinkId], branches: Vec<Branch>) -> Block {
    let layers = into_layers(branches);
    let is_flat = layers.len() == 1;
    let mut block = Block::at_home(home);
    let mut outlets = HashMap::<LinkId, Outlet>::new();
    let (mut first, mut last, mut bypasses) = (Vec::new(), Vec::new(), Vec::new());
    let (mut top, mut gap_above) = (PADDING + STEP, 0);
    for (depth, layer) in layers.into_iter().enumerate() {
        let bottom = top + layer.iter().map(|branch| branch.block.height).max().unwrap_or(0);
        let lanes = layer.iter().map(|branch| branch.block.leaving.len()).sum::<usize>().min(LANES_MAX) as i32;
        let gap_below = bottom + PADDING;
        for (branch, x) in arrange(layer, depth, &outlets) {
            let awaited = branch.block.awaited.iter().filter_map(|link| Some((*link, outlets.get(link)?.gap)));
            bypasses.extend(awaited.map(|(link, gap)| (link, gap, gap_above)));
            let leaving = branch.block.leaving.iter();
            outlets.extend(leaving.map(|(link, offset)| (*link, Outlet { x: x + offset, gap: gap_below })));
            let ends = block.put(branch.block, point(x, top));
            first.extend((depth == 0).then_some(ends));
            last.extend((is_flat && branch.is_last).then_some(ends));
        }
        (top, gap_above) = (bottom + STEP + lanes, gap_below);
    }
    if !bypasses.is_empty() {
        block.left += 1;
        block.right += 1;
    }
    let margin = block.right + 1;
    let bypass = |(link, from, to)| Item::Bypass(link, Bypass { from: point(margin, from), to: point(margin, to) });
    block.items.extend(bypasses.into_iter().map(bypass));
    fork(&mut block, home, &first);
    join(&mut block, home, &last);
    let own_links: HashSet<_> = own_links.iter().collect();
    block.leaving.retain(|(link, _)| !own_links.contains(link));
    block
}

fn fork(block: &mut Block, home: DomainId, branches: &[Ends]) {
    block.wire(Stroke::Line, &[point(0, 0), point(0, PADDING)], false);
    bar(block, PADDING, branches);
    for branch in branches {
        block.wire(Stroke::Arrow, &[point(branch.top.x, PADDING), branch.top], branch.entry != Domains::only(home));
    }
}

fn join(block: &mut Block, home: DomainId, branches: &[Ends]) {
    block.height += STEP;
    if branches.is_empty() {
        return;
    }
    let y = block.height;
    for branch in branches {
        block.wire(Stroke::Arrow, &[branch.bottom, point(branch.bottom.x, y)], branch.exits != Domains::only(home));
    }
    bar(block, y, branches);
    block.height += PADDING;
    block.wire(Stroke::Line, &[point(0, y), point(0, y + PADDING)], false);
}

fn bar(block: &mut Block, y: i32, branches: &[Ends]) {
    let axes = || branches.iter().map(|branch| branch.top.x);
    block.wire(Stroke::Bar, &[point(axes().fold(0, i32::min) - 2, y), point(axes().fold(0, i32::max) + 2, y)], false);
}

fn into_layers(branches: Vec<Branch>) -> Vec<Vec<Branch>> {
    let numbered = || branches.iter().map(|branch| &branch.block).enumerate();
    let sources: HashMap<_, _> =
        numbered().flat_map(|(index, block)| block.leaving.iter().map(move |(link, _)| (link, index))).collect();
    let (mut followers, mut waits) = (vec![Vec::new(); branches.len()], vec![0; branches.len()]);
    for (target, block) in numbered() {
        for source in block.awaited.iter().filter_map(|link| sources.get(link)).filter(|source| **source != target) {
            followers[*source].push(target);
            waits[target] += 1;
        }
    }
    let mut depths = vec![0; branches.len()];
    let mut ready: Vec<_> = (0..branches.len()).filter(|index| waits[*index] == 0).collect();
    while let Some(source) = ready.pop() {
        for &target in &followers[source] {
            depths[target] = depths[target].max(depths[source] + 1);
            waits[target] -= 1;
            ready.extend((waits[target] == 0).then_some(target));
        }
    }
    let mut layers = Vec::new();
    layers.resize_with(depths.iter().max().map_or(0, |deepest| deepest + 1), Vec::new);
    branches.into_iter().zip(depths).for_each(|(branch, depth)| layers[depth].push(branch));
    layers
}

/// Each branch with its axis.
fn arrange(layer: Vec<Branch>, depth: usize, outlets: &HashMap<LinkId, Outlet>) -> Vec<(Branch, i32)> {
    let wish = |branch: &Branch| {
        let awaited = branch.block.awaited.iter().filter_map(|link| outlets.get(link));
        let (sum, count) = awaited.fold((0, 0), |(sum, count), outlet| (sum + i64::from(outlet.x), count + 1));
        sum / i64::max(count, 1)
    };
    let mut layer = layer;
    layer.sort_by_cached_key(wish);
    let packed = side_by_side(layer.iter().map(|branch| &branch.block), BRANCH_GAP);
    if depth == 0 {
        return layer.into_iter().zip(packed).collect();
    }
    // Neighbours whose wishes collide move as one group, by the mean of the shifts that they wish for.
    let mut groups: Vec<(i64, i64)> = Vec::new();
    for (branch, axis) in layer.iter().zip(&packed) {
        let (mut shifts, mut size) = (wish(branch) - i64::from(*axis), 1);
        while let Some(before) = groups.pop_if(|before| before.0 / before.1 > shifts / size) {
            (shifts, size) = (shifts + before.0, size + before.1);
        }
        groups.push((shifts, size));
    }
    let shifts = groups.into_iter().flat_map(|(shifts, size)| std::iter::repeat_n(shifts / size, size as usize));
    layer.into_iter().zip(packed.into_iter().zip(shifts).map(|(axis, shift)| axis + shift as i32)).collect()
}

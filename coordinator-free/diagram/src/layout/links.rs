//! Where an activity's links attach, and their conditions.

use staffel_bpel::model::Activity;
use staffel_bpel::placement::DomainId;

use super::block::{Block, Item, side_by_side};
use super::boxes::{PADDING, note};
use super::wording::source;
use crate::geometry::point;
use crate::picture::Stroke;

/// Puts the join condition above the activity's block, and the transition conditions below it. They leave the axis
/// free if the token `goes_on` along it.
pub fn attach(activity: &Activity, home: DomainId, mut block: Block, goes_on: bool) -> Block {
    let mut conditions = Vec::new();
    for leaving in &activity.sources {
        let mut condition = leaving.transition_condition.as_ref().map(|condition| note(source(condition), home));
        let start = condition.as_mut().unwrap_or(&mut block);
        start.items.push(Item::Source(leaving.link, start.rect()));
        start.leaving.push((leaving.link, 0));
        conditions.extend(condition);
    }
    if let Some(targets) = &activity.targets {
        let mut join = targets.join_condition.as_ref().map(|it| note(&format!("join {}", it.source().trim()), home));
        let end = join.as_mut().unwrap_or(&mut block);
        let rect = end.rect();
        end.items.extend(targets.links.iter().map(|link| Item::Target(*link, rect)));
        let mut awaited = std::mem::take(&mut block.awaited);
        awaited.extend(&targets.links);
        block = Block { awaited, ..if let Some(join) = join { join.then(block) } else { block } };
    }
    if !conditions.is_empty() {
        hang_below(&mut block, conditions, goes_on);
    }
    block
}

fn hang_below(block: &mut Block, conditions: Vec<Block>, goes_on: bool) {
    let mut axes = side_by_side(&conditions, PADDING);
    let stem = if goes_on { PADDING } else { 0 };
    if goes_on {
        let shift = PADDING + conditions[0].left - axes[0];
        axes.iter_mut().for_each(|axis| *axis += shift);
    }
    let bottom = block.height;
    let (rail, top) = (bottom + 1, bottom + 2);
    let (first, last) = (stem.min(axes[0]), stem.max(axes[axes.len() - 1]));
    block.wire(Stroke::Line, &[point(stem, bottom), point(stem, rail)], false);
    if first < last {
        block.wire(Stroke::Line, &[point(first, rail), point(last, rail)], false);
    }
    for (condition, x) in conditions.into_iter().zip(axes) {
        block.wire(Stroke::Line, &[point(x, rail), point(x, top)], false);
        block.put(condition, point(x, top));
    }
    block.outset += block.height - bottom;
}

//! A* on the grid, for a short way with few bends that shares no stretch with another line.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use super::terrain::Terrain;
use crate::geometry::{Point, point};
use crate::picture::Anchor;

const STEP_COST: i32 = 2;
const BEND_COST: i32 = 13;
const CROSSING_COST: i32 = 10;
const SHARED_STEP_COST: i32 = 14;
const SIDE_PORT_COST: i32 = 24;
const DOWN: Point = point(0, 1);

/// A point, and the step that led there.
type State = (Point, Point);

/// Where a link may attach.
struct Port {
    at: Point,
    outwards: Point,
    cost: i32,
}

impl Port {
    fn beyond(&self) -> Point {
        self.at + self.outwards
    }
}

/// Along the top or the bottom, and one at each side.
fn ports(Anchor { rect, axis, lean }: Anchor, outwards: Point) -> Vec<Port> {
    let edge = if outwards == DOWN { rect.bottom } else { rect.top };
    let along =
        [0, -2, 2, -4, 4, -6, 6].map(|dx| Port { at: point(axis + dx, edge), outwards, cost: 3 * (dx - lean).abs() });
    let level = edge - outwards.y * (rect.height() / 2).min(3);
    let side = |x, dx| Port { at: point(x, level), outwards: point(dx, 0), cost: SIDE_PORT_COST };
    let along = along.into_iter().filter(|port| rect.left < port.at.x && port.at.x < rect.right);
    along.chain([side(rect.left, -1), side(rect.right, 1)]).collect()
}

/// The corners of the way. Each state that is tried uses up one of `effort`.
pub fn search(terrain: &Terrain, source: Anchor, target: Anchor, effort: &mut usize) -> Option<Vec<Point>> {
    let (starts, goals) = (ports(source, DOWN), ports(target, point(0, -1)));
    let ends = [source, target].map(|end| point(end.axis, end.rect.top + 1));
    let estimate = |at: Point| goals.iter().map(|goal| STEP_COST * at.distance(goal.at) + goal.cost).min().unwrap_or(0);
    let step_cost = |at: Point, step: Point| {
        let is_across = step.y == 0;
        let penalty = i32::from(terrain.has_line(at, is_across)) * SHARED_STEP_COST
            + i32::from(terrain.has_line(at, !is_across)) * CROSSING_COST;
        terrain.is_passable(at, is_across, ends).then_some(STEP_COST + penalty)
    };

    let mut open = BinaryHeap::new();
    for start in &starts {
        if let Some(cost) = step_cost(start.beyond(), start.outwards).map(|cost| cost + start.cost) {
            open.push((Reverse(cost + estimate(start.beyond())), cost, (start.beyond(), start.outwards), None));
        }
    }
    let mut reached = BTreeMap::<State, Option<State>>::new();
    while let Some((_, cost, state, before)) = open.pop() {
        let Entry::Vacant(entry) = reached.entry(state) else { continue };
        entry.insert(before);
        *effort = effort.checked_sub(1)?;
        let (at, heading) = state;
        if goals.iter().any(|goal| goal.at == at) {
            return Some(corners(&reached, state));
        }
        for step in [heading, point(heading.y, heading.x), point(-heading.y, -heading.x)] {
            let next = at + step;
            // The arrowhead needs a straight run-up.
            let goal = goals.iter().find(|goal| goal.at == next && goal.beyond() == at && step == heading);
            let Some(added) = goal.map(|goal| goal.cost + STEP_COST).or_else(|| step_cost(next, step)) else {
                continue;
            };
            let cost = cost + added + if step == heading { 0 } else { BEND_COST };
            let remaining = if goal.is_some() { 0 } else { estimate(next) };
            open.push((Reverse(cost + remaining), cost, (next, step), Some(state)));
        }
    }
    None
}

fn corners(reached: &BTreeMap<State, Option<State>>, mut state: State) -> Vec<Point> {
    let mut points = vec![state.0];
    while let Some(before) = reached[&state] {
        points.extend((before.1 != state.1).then_some(before.0));
        state = before;
    }
    points.push(state.0 + point(-state.1.x, -state.1.y));
    points.reverse();
    points
}

//! Finding ways for the links around the boxes.

mod search;
mod terrain;

use crate::geometry::{Point, point};
use crate::picture::{Anchor, Bypass, Link, Picture, Stroke};
use terrain::Terrain;

// These keep the time in proportion to the number of links. Past any of them, a link takes its flow's bypass.
const SEARCHED_LENGTH_CELLS_MAX: i32 = 600;
const EFFORT_FOR_ONE_LINK_MAX: usize = 60_000;
const EFFORT_AT_FIRST: usize = 600_000;
const EFFORT_ADDED_PER_LINK: usize = 100;

pub fn route_links(picture: &mut Picture) {
    if picture.links.is_empty() {
        return;
    }
    let mut terrain = Terrain::of(picture);
    let mut links: Vec<_> = picture.links.values_mut().collect();
    fan_out(&mut links, |link| (&mut link.source, link.target.axis));
    fan_out(&mut links, |link| (&mut link.target, link.source.axis));
    // Short links get the straight ways, and long ones go around them.
    links.sort_by_key(|link| length(link));
    let mut effort = EFFORT_AT_FIRST;
    for link in links {
        effort += EFFORT_ADDED_PER_LINK;
        let mut allowed =
            if length(link) > SEARCHED_LENGTH_CELLS_MAX { 0 } else { effort.min(EFFORT_FOR_ONE_LINK_MAX) };
        effort -= allowed;
        link.points = search::search(&terrain, link.source, link.target, &mut allowed).unwrap_or_else(|| bypass(link));
        effort += allowed;
        terrain.add_line(&link.points, Stroke::Arrow);
    }
}

/// Links that share an end each lean towards their other end, so that they need not cross.
fn fan_out(links: &mut [&mut Link], ends: fn(&mut Link) -> (&mut Anchor, i32)) {
    let mut ends: Vec<_> = links.iter_mut().map(|link| ends(link)).collect();
    let place = |anchor: &Anchor| (anchor.axis, anchor.rect.top);
    ends.sort_by_key(|(anchor, other)| (place(anchor), *other));
    for sharing in ends.chunk_by_mut(|(one, _), (next, _)| place(one) == place(next)).filter(|all| all.len() > 1) {
        let to_the_left = sharing.partition_point(|(anchor, other)| *other < anchor.axis) as i32;
        let is_axis_taken = sharing.iter().any(|(anchor, other)| *other == anchor.axis);
        for (rank, (anchor, _)) in (-to_the_left..).zip(sharing) {
            anchor.lean = 2 * (rank + i32::from(rank >= 0 && !is_axis_taken)).clamp(-3, 3);
        }
    }
}

fn ends(link: &Link) -> (Point, Point) {
    (point(link.source.axis, link.source.rect.bottom), point(link.target.axis, link.target.rect.top))
}

fn length(link: &Link) -> i32 {
    let (start, end) = ends(link);
    start.distance(end)
}

fn bypass(link: &Link) -> Vec<Point> {
    let (start, end) = ends(link);
    let beside = link.source.rect.right.max(link.target.rect.right) + 1;
    let Bypass { from, to } =
        link.bypass.unwrap_or(Bypass { from: point(beside, start.y + 1), to: point(beside, end.y - 2) });
    let margin = if from == to { Vec::new() } else { vec![from, to] };
    let mut points = [vec![start, point(start.x, from.y)], margin, vec![point(end.x, to.y), end]].concat();
    points.dedup();
    points
}

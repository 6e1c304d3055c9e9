//! What lies in a link's way. It is kept as runs of grid points, so a long line costs no more than a short one.

use std::collections::{BTreeMap, BTreeSet};

use crate::geometry::{Point, Rect};
use crate::picture::{HEADER_CELLS, Picture, Shape, Stroke};

/// The end of each run, by its row or column and its start.
#[derive(Default)]
struct Runs(BTreeMap<(i32, i32), i32>);

impl Runs {
    fn add(&mut self, line: i32, mut start: i32, mut end: i32) {
        while let Some((&key, &until)) = self.0.range(..=(line, end)).next_back()
            && key.0 == line
            && until >= start
        {
            self.0.remove(&key);
            (start, end) = (start.min(key.1), end.max(until));
        }
        self.0.insert((line, start), end);
    }

    /// The start of the run that holds this point.
    fn find(&self, line: i32, along: i32) -> Option<i32> {
        let (key, end) = self.0.range(..=(line, along)).next_back()?;
        (key.0 == line && along <= *end).then_some(key.1)
    }
}

#[derive(Default)]
pub struct Terrain {
    /// By row: cards, notes and captions.
    solid: Runs,
    rows: Runs,
    columns: Runs,
    /// Each with whether it points across. A link may join one, but not cut it.
    arrowheads: BTreeSet<(Point, bool)>,
    edges_across: Runs,
    edges_down: Runs,
    /// By the corners where their edges start.
    frames: BTreeMap<(i32, i32), Rect>,
}

impl Terrain {
    pub fn of(picture: &Picture) -> Terrain {
        let mut terrain = Terrain::default();
        for figure in &picture.figures {
            let rect = figure.rect;
            if figure.shape == Shape::Card {
                terrain.fill(rect);
                continue;
            }
            let caption_cells = if figure.shape == Shape::Sequence { HEADER_CELLS - 1 } else { HEADER_CELLS };
            terrain.fill(Rect { bottom: rect.top + caption_cells, ..rect });
            terrain.edges_across.add(rect.bottom, rect.left, rect.right);
            terrain.frames.insert((rect.left, rect.bottom), rect);
            for x in [rect.left, rect.right] {
                terrain.edges_down.add(x, rect.top, rect.bottom);
                terrain.frames.insert((x, rect.top), rect);
            }
        }
        picture.notes.iter().for_each(|note| terrain.fill(note.rect));
        picture.wires.iter().for_each(|wire| terrain.add_line(&wire.points, wire.stroke));
        terrain
    }

    pub fn add_line(&mut self, points: &[Point], stroke: Stroke) {
        if let (Stroke::Arrow, &[.., before, tip]) = (stroke, points) {
            self.arrowheads.insert((tip + tip.step_towards(before), tip.y == before.y));
        }
        for pair in points.windows(2) {
            let (from, to) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
            if from.y == to.y { self.rows.add(from.y, from.x, to.x) } else { self.columns.add(from.x, from.y, to.y) }
        }
    }

    /// Whether a link between these `ends` may step there. It crosses only the frames that part its ends.
    pub fn is_passable(&self, at: Point, is_across: bool, ends: [Point; 2]) -> bool {
        let parts_ends =
            |corner| self.frames.get(&corner).is_some_and(|it| it.surrounds(ends[0]) != it.surrounds(ends[1]));
        self.solid.find(at.y, at.x).is_none()
            && !self.arrowheads.contains(&(at, !is_across))
            && self.edges_across.find(at.y, at.x).is_none_or(|left| !is_across && parts_ends((left, at.y)))
            && self.edges_down.find(at.x, at.y).is_none_or(|top| is_across && parts_ends((at.x, top)))
    }

    pub fn has_line(&self, at: Point, is_across: bool) -> bool {
        if is_across { self.rows.find(at.y, at.x) } else { self.columns.find(at.x, at.y) }.is_some()
    }

    fn fill(&mut self, rect: Rect) {
        (rect.top..=rect.bottom).for_each(|y| self.solid.add(y, rect.left, rect.right));
    }
}

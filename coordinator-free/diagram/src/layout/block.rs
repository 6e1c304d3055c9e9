//! A part of the picture that can still be moved. The token enters it at the origin, and leaves it straight below.

use staffel_bpel::model::LinkId;
use staffel_bpel::placement::DomainId;

use crate::geometry::{Point, Rect, point};
use crate::picture::{Anchor, Bypass, Figure, Note, Picture, Stroke, Wire};

/// The length of an arrow between two blocks.
pub const STEP: i32 = 3;

/// A set of domains.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Domains(u64);

impl Domains {
    pub fn only(domain: DomainId) -> Domains {
        Domains(1 << domain.0)
    }

    pub fn and(self, other: Domains) -> Domains {
        Domains(self.0 | other.0)
    }
}

#[derive(Default)]
pub struct Block {
    /// How far it reaches to each side of its axis.
    pub left: i32,
    pub right: i32,
    pub height: i32,
    /// How far inside it the token's way in ends, and its way out begins.
    pub inset: i32,
    pub outset: i32,
    /// Where the token goes first, and where it may come out.
    pub entry: Domains,
    pub exits: Domains,
    /// The links that it cannot begin without.
    pub awaited: Vec<LinkId>,
    /// The links that leave it, each with its `x`.
    pub leaving: Vec<(LinkId, i32)>,
    pub items: Vec<Item>,
}

pub enum Item {
    Figure(Box<Figure>),
    Note(Note),
    Wire(Wire),
    Source(LinkId, Rect),
    Target(LinkId, Rect),
    Bypass(LinkId, Bypass),
    Moved(Point, Vec<Item>),
}

/// Where the wires of a block that has been put somewhere attach.
#[derive(Clone, Copy)]
pub struct Ends {
    pub top: Point,
    pub bottom: Point,
    pub entry: Domains,
    pub exits: Domains,
}

impl Block {
    /// An empty one that begins and ends in one domain.
    pub fn at_home(home: DomainId) -> Block {
        Block { entry: Domains::only(home), exits: Domains::only(home), ..Block::default() }
    }

    pub fn rect(&self) -> Rect {
        Rect { left: -self.left, top: 0, right: self.right, bottom: self.height }
    }

    pub fn way_out(&self) -> Point {
        point(0, self.height - self.outset)
    }

    /// Grows to hold `inner` there.
    pub fn put(&mut self, inner: Block, at: Point) -> Ends {
        self.left = self.left.max(inner.left - at.x);
        self.right = self.right.max(inner.right + at.x);
        self.height = self.height.max(inner.height + at.y);
        self.leaving.extend(inner.leaving.into_iter().map(|(link, x)| (link, x + at.x)));
        self.items.push(Item::Moved(at, inner.items));
        let (top, bottom) = (at + point(0, inner.inset), at + point(0, inner.height - inner.outset));
        Ends { top, bottom, entry: inner.entry, exits: inner.exits }
    }

    pub fn wire(&mut self, stroke: Stroke, points: &[Point], crosses_border: bool) {
        self.items.push(Item::Wire(Wire { points: points.to_vec(), stroke, crosses_border }));
    }

    /// Puts `next` below, with an arrow to it.
    pub fn then(mut self, next: Block) -> Block {
        let (from, outset) = (self.way_out(), next.outset);
        let at = point(0, self.height + STEP);
        let next = self.put(next, at);
        self.wire(Stroke::Arrow, &[from, next.top], self.exits != next.entry);
        Block { outset, exits: next.exits, ..self }
    }

    pub fn settle(self, picture: &mut Picture) {
        (picture.width, picture.height) = (self.left + self.right, self.height);
        settle(self.items, point(self.left, 0), picture);
    }
}

/// The axes of blocks that stand side by side, centred on 0.
pub fn side_by_side<'b>(blocks: impl IntoIterator<Item = &'b Block>, gap: i32) -> Vec<i32> {
    let (mut axes, mut edge) = (Vec::new(), 0);
    for block in blocks {
        axes.push(edge + block.left);
        edge += block.left + block.right + gap;
    }
    let middle = axes.first().zip(axes.last()).map_or(0, |(first, last)| (first + last) / 2);
    // A wire that misses the axis by a little would look like a mistake.
    let middle = axes.iter().copied().find(|axis| (axis - middle).abs() <= 4).unwrap_or(middle);
    axes.into_iter().map(|axis| axis - middle).collect()
}

fn settle(items: Vec<Item>, origin: Point, picture: &mut Picture) {
    let anchor = |rect: Rect| Anchor { rect: rect.moved(origin), axis: origin.x, lean: 0 };
    for item in items {
        match item {
            Item::Figure(figure) => picture.figures.push(Figure { rect: figure.rect.moved(origin), ..*figure }),
            Item::Note(note) => picture.notes.push(Note { rect: note.rect.moved(origin), ..note }),
            Item::Wire(wire) => {
                picture.wires.push(Wire { points: wire.points.iter().map(|at| *at + origin).collect(), ..wire });
            }
            Item::Source(link, rect) => picture.links.entry(link).or_default().source = anchor(rect),
            Item::Target(link, rect) => picture.links.entry(link).or_default().target = anchor(rect),
            Item::Bypass(link, Bypass { from, to }) => {
                picture.links.entry(link).or_default().bypass = Some(Bypass { from: from + origin, to: to + origin });
            }
            Item::Moved(by, items) => settle(items, origin + by, picture),
        }
    }
}

//! Boxes that are just large enough for their text and contents.

use staffel_bpel::placement::DomainId;

use super::block::{Block, Domains, Item};
use crate::geometry::{cells, point};
use crate::picture::{Caption, Figure, HEADER_CELLS, Note, Shape, Stroke};
use crate::text::{self, Font};

/// Between a frame and its contents. It leaves a lane for links.
pub const PADDING: i32 = 2;
const CARD_HALF_WIDTH_MIN: i32 = 7;

pub fn card(caption: Caption) -> Block {
    let top_row = Font::Small.pixels(&caption.kind) + chip_pixels(&caption);
    let name = caption.name.as_deref().map(|name| Font::Name.pixels(name));
    let detail = caption.detail.as_deref().map(|detail| Font::Small.pixels(detail));
    let half = cells(name.max(detail).unwrap_or(0).max(top_row) / 2 + 10).max(CARD_HALF_WIDTH_MIN);
    let height = [3, 5, 6][name.iter().chain(&detail).count()];
    outlined(Block { left: half, right: half, height, ..Block::at_home(caption.home) }, Shape::Card, caption)
}

pub fn note(text: &str, home: DomainId) -> Block {
    let lines = text::wrap(text);
    let half = cells(lines.iter().map(|line| Font::Code.pixels(line)).max().unwrap_or(0) / 2 + 8);
    let height = cells(13 * lines.len() as i32 + 7);
    let mut block = Block { left: half, right: half, height, ..Block::at_home(home) };
    block.items.push(Item::Note(Note { rect: block.rect(), lines, tooltip: text.trim().to_owned() }));
    block
}

/// Around contents whose own wires reach their top and bottom.
pub fn frame(shape: Shape, caption: Caption, mut contents: Block) -> Block {
    let awaited = std::mem::take(&mut contents.awaited);
    let mut block = Block { entry: contents.entry, exits: contents.exits, awaited, ..Block::default() };
    block.put(contents, point(0, HEADER_CELLS));
    let lacking =
        (cells(title_pixels(&caption) + chip_pixels(&caption)) - block.left - block.right - 2 * PADDING).max(0);
    block.left += PADDING + lacking / 2;
    block.right += PADDING + lacking - lacking / 2;
    outlined(block, shape, caption)
}

/// The caption stands beside the token's way.
pub fn sequence_frame(caption: Caption, mut contents: Block) -> Block {
    let mut block = Block {
        inset: contents.inset + HEADER_CELLS,
        outset: contents.outset + PADDING,
        awaited: std::mem::take(&mut contents.awaited),
        ..Block::default()
    };
    let ends = block.put(contents, point(0, HEADER_CELLS));
    block.left = (block.left + PADDING).max(cells(title_pixels(&caption)));
    block.right = (block.right + PADDING).max(cells(chip_pixels(&caption)));
    block.height += PADDING;
    outlined(Block { entry: ends.entry, exits: ends.exits, ..block }, Shape::Sequence, caption)
}

/// With an arrow from `home` into it, and no way out.
pub fn entered(home: DomainId, mut inner: Block) -> Block {
    let awaited = std::mem::take(&mut inner.awaited);
    let mut block = Block { awaited, ..Block::at_home(home) }.then(inner);
    block.height += PADDING;
    block.outset += PADDING;
    block
}

/// With an arrow from `home` into it, and a line back there.
pub fn visited(home: DomainId, inner: Block) -> Block {
    let mut block = entered(home, inner);
    let way_out = [block.way_out(), point(0, block.height)];
    block.wire(Stroke::Line, &way_out, block.exits != Domains::only(home));
    Block { outset: 0, exits: Domains::only(home), ..block }
}

fn outlined(mut block: Block, shape: Shape, caption: Caption) -> Block {
    block.items.insert(0, Item::Figure(Box::new(Figure { rect: block.rect(), shape, caption })));
    block
}

fn title_pixels(caption: &Caption) -> i32 {
    let name = caption.name.as_deref().map_or(0, |name| Font::Name.pixels(name) + 6);
    Font::Small.pixels(&caption.kind) + name + 20
}

fn chip_pixels(caption: &Caption) -> i32 {
    caption.domain.as_deref().map_or(0, |domain| Font::Small.pixels(domain) + 24)
}

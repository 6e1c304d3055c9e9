//! Boxes and their text. Measures here are in pixels.

use std::fmt::Display;

use staffel_bpel::placement::DomainId;

use super::markup::{Attributes, Markup};
use super::palette::{Colour, INK, WHITE};
use crate::geometry::{CELL_PIXELS, Rect};
use crate::picture::{Caption, Figure, HEADER_CELLS, Note, Shape};
use crate::text::Font;

const MUTED: &str = "#4a5565";
const CHIP_HEIGHT: i32 = 16;

pub fn figure(out: &mut Markup, Figure { rect, shape, caption }: &Figure, domains: &[String]) {
    let role = if caption.identity.is_some() { "node" } else { "part" };
    let class = format!("{role} {} domain-{}", shape_class(*shape), caption.home.0);
    let mut attributes: Vec<(&str, &dyn Display)> = vec![("class", &class)];
    if let Some(identity) = &caption.identity {
        attributes.extend([("data-key", &identity.key as &dyn Display), ("data-kind", &identity.kind)]);
        attributes.extend([
            ("data-line", &identity.line as &dyn Display),
            ("data-domain", &domains[caption.home.0 as usize]),
        ]);
        attributes.extend(identity.parent.as_ref().map(|parent| ("data-parent", parent as &dyn Display)));
    }
    out.open("g", &attributes);
    out.text("title", &[], &caption.tooltip);
    let rect = pixels(*rect);
    outline(out, rect, *shape, Colour::of(caption.home));
    labels(out, rect, *shape, caption);
    out.close("g");
}

fn shape_class(shape: Shape) -> &'static str {
    match shape {
        Shape::Card => "basic",
        Shape::Frame => "structured",
        Shape::Sequence => "sequence",
        Shape::Handler => "handler",
    }
}

fn outline(out: &mut Markup, rect: Rect, shape: Shape, colour: Colour) {
    let (tint, faint) = (colour.over(WHITE, 20), colour.over(WHITE, 55));
    let paint: Attributes = match shape {
        Shape::Card => &[("class", &"box tint"), ("fill", &tint), ("stroke", &colour), ("stroke-width", &1.6)],
        Shape::Frame => &[("class", &"box paper"), ("fill", &WHITE), ("stroke", &colour)],
        Shape::Sequence => &[("class", &"box faint"), ("fill", &"none"), ("stroke", &faint)],
        Shape::Handler => {
            &[("class", &"box aside"), ("fill", &"#f5f6f8"), ("stroke", &colour), ("stroke-dasharray", &"5 3")]
        }
    };
    rounded(out, rect, 7, paint);
    if matches!(shape, Shape::Frame | Shape::Handler) {
        let (x, y, straight) = (rect.left + 1, rect.top + HEADER_CELLS * CELL_PIXELS, HEADER_CELLS * CELL_PIXELS - 7);
        let band = format!("M{x} {y}v-{straight}q0 -6 6 -6h{}q6 0 6 6v{straight}z", rect.width() - 14);
        out.empty("path", &[("class", &"tint"), ("fill", &tint), ("d", &band)]);
    }
}

fn labels(out: &mut Markup, rect: Rect, shape: Shape, caption: &Caption) {
    let (left, first) = (rect.left + 10, rect.top + 19);
    small(out, left, first, &caption.kind);
    if let Some(name) = &caption.name {
        let beside_kind = (left + Font::Small.pixels(&caption.kind) + 4, first);
        let (x, y) = if shape == Shape::Card { (left, first + 18) } else { beside_kind };
        out.text("text", &[("class", &"name"), ("x", &x), ("y", &y), ("font-size", &13), ("font-weight", &600)], name);
    }
    if let Some(detail) = &caption.detail {
        small(out, left, first + if caption.name.is_some() { 33 } else { 19 }, detail);
    }
    if let Some(domain) = &caption.domain {
        chip(out, rect.right - 7 - chip_width(domain), rect.top + 7, domain, caption.home);
    }
}

pub fn small(out: &mut Markup, x: i32, y: i32, text: &str) {
    out.text("text", &[("class", &"muted"), ("x", &x), ("y", &y), ("fill", &MUTED)], text);
}

pub fn chip_width(name: &str) -> i32 {
    Font::Small.pixels(name) + 12
}

/// A domain's name on its colour.
pub fn chip(out: &mut Markup, left: i32, top: i32, name: &str, domain: DomainId) {
    let (colour, width) = (Colour::of(domain), chip_width(name));
    let rect = Rect { left, top, right: left + width, bottom: top + CHIP_HEIGHT };
    rounded(out, rect, CHIP_HEIGHT / 2, &[("class", &"chip"), ("fill", &colour)]);
    let (x, y) = (left + width / 2, top + 12);
    out.text("text", &[("x", &x), ("y", &y), ("text-anchor", &"middle"), ("fill", &colour.contrast())], name);
}

pub fn note(out: &mut Markup, note: &Note) {
    let rect = pixels(note.rect);
    let font = "Menlo, Consolas, 'DejaVu Sans Mono', monospace";
    out.open("g", &[("class", &"note"), ("font-family", &font), ("text-anchor", &"middle"), ("fill", &INK)]);
    out.text("title", &[], &note.tooltip);
    rounded(out, rect, 10, &[("fill", &"#f1f3f6"), ("stroke", &"#b4bcc8")]);
    let (x, first) = (rect.left + rect.width() / 2, rect.top + (rect.height() - 13 * note.lines.len() as i32) / 2 + 10);
    for (line, y) in note.lines.iter().zip((first..).step_by(13)) {
        out.text("text", &[("x", &x), ("y", &y)], line);
    }
    out.close("g");
}

fn rounded(out: &mut Markup, rect: Rect, radius: i32, paint: Attributes) {
    let (width, height) = (rect.width(), rect.height());
    let place: Attributes =
        &[("x", &rect.left), ("y", &rect.top), ("width", &width), ("height", &height), ("rx", &radius)];
    out.empty("rect", &[place, paint].concat());
}

fn pixels(rect: Rect) -> Rect {
    let [left, top, right, bottom] = [rect.left, rect.top, rect.right, rect.bottom].map(|cells| cells * CELL_PIXELS);
    Rect { left, top, right, bottom }
}

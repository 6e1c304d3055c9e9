//! The legend: each domain with its number of activities, and the kinds of arrow that occur.

use staffel_bpel::placement::DomainId;

use super::markup::Markup;
use super::{Shelves, figures, lines};
use crate::geometry::{CELL_PIXELS, Point, cells, point};
use crate::picture::{Link, Picture, Stroke, Wire};
use crate::text::Font;

const ENTRY_HEIGHT: i32 = 2;
const SAMPLE_LENGTH: i32 = 4;

pub fn legend<'p>(
    out: &mut Markup,
    shelves: &mut Shelves,
    domains: &[String],
    pictures: impl Iterator<Item = &'p Picture> + Clone,
) {
    let mut counts = vec![0; domains.len()];
    for caption in pictures.clone().flat_map(|picture| &picture.figures).map(|figure| &figure.caption) {
        let is_activity =
            caption.identity.as_ref().is_some_and(|it| !["process", "onEvent", "onAlarm"].contains(&it.kind));
        counts[caption.home.0 as usize] += usize::from(is_activity);
    }
    out.open("g", &[("class", &"legend")]);
    for ((name, count), domain) in domains.iter().zip(counts).zip((0..).map(DomainId)) {
        let text = if count == 1 { "1 activity".to_owned() } else { format!("{count} activities") };
        let chip = figures::chip_width(name) + 6;
        let at = shelves.place(cells(chip + Font::Small.pixels(&text)), ENTRY_HEIGHT);
        let (x, y) = (at.x * CELL_PIXELS, at.y * CELL_PIXELS);
        out.open("g", &[("class", &format!("domain-{}", domain.0)), ("data-domain", name)]);
        figures::chip(out, x, y + 2, name, domain);
        figures::small(out, x + chip, y + 14, &text);
        out.close("g");
    }

    let links = pictures.clone().flat_map(|picture| picture.links.values()).map(|link| link.crosses_border);
    let mut wires = pictures.flat_map(|picture| &picture.wires);
    let arrow = |points, crosses_border| Wire { points, stroke: Stroke::Arrow, crosses_border };
    let points = sample(out, shelves, "next");
    lines::wire(out, &arrow(points, false));
    if links.clone().next().is_some() {
        let points = sample(out, shelves, "link");
        lines::link(out, &Link { points, tooltip: "link".to_owned(), ..Link::default() });
    }
    if links.into_iter().any(|crosses| crosses) || wires.any(|wire| wire.crosses_border) {
        let points = sample(out, shelves, "crosses a border");
        lines::wire(out, &arrow(points, true));
    }
    out.close("g");
}

/// Writes the meaning of an arrow, and says where to draw it.
fn sample(out: &mut Markup, shelves: &mut Shelves, meaning: &str) -> Vec<Point> {
    let at = shelves.place(SAMPLE_LENGTH + cells(Font::Small.pixels(meaning) + 6), ENTRY_HEIGHT) + point(0, 1);
    figures::small(out, (at.x + SAMPLE_LENGTH) * CELL_PIXELS + 6, at.y * CELL_PIXELS + 4, meaning);
    vec![at, at + point(SAMPLE_LENGTH, 0)]
}

//! The document. Its light colours are attributes, which every renderer shows and any style sheet can override.

mod figures;
mod legend;
mod lines;
mod markup;
mod palette;

use std::cmp::Reverse;

use staffel_bpel::model::Process;
use staffel_bpel::placement::DomainId;

use crate::geometry::{CELL_PIXELS, Point, point};
use crate::picture::Picture;
use markup::Markup;
use palette::{Colour, INK, NIGHT, WHITE};

const MARGIN: i32 = 2;
/// Processes stand side by side up to this width.
const ROW_CELLS_MAX: i32 = 160;
const LEGEND_CELLS_MIN: i32 = 60;

pub fn document(title: &str, domains: &[String], mut drawings: Vec<(&Process, Picture)>) -> String {
    // The largest is most likely the one that the bundle is about.
    drawings.sort_by_key(|(_, picture)| Reverse(i64::from(picture.width) * i64::from(picture.height)));
    let mut page = Shelves::new(ROW_CELLS_MAX, MARGIN);
    let places: Vec<_> = drawings.iter().map(|(_, picture)| page.place(picture.width, picture.height)).collect();
    let mut key = Shelves::new(page.size.x.clamp(LEGEND_CELLS_MIN, ROW_CELLS_MAX), 0);
    let mut body = Markup::default();
    legend::legend(&mut body, &mut key, domains, drawings.iter().map(|(_, picture)| picture));
    for ((process, picture), at) in drawings.iter().zip(places) {
        draw_process(&mut body, process, picture, at + point(0, key.size.y), domains);
    }

    let size = point(page.size.x.max(key.size.x) + MARGIN, key.size.y + page.size.y + MARGIN);
    let (width, height) = (size.x * CELL_PIXELS, size.y * CELL_PIXELS);
    let mut out = Markup::default();
    out.open(
        "svg",
        &[
            ("xmlns", &"http://www.w3.org/2000/svg"),
            ("class", &"staffel-graph"),
            ("width", &width),
            ("height", &height),
            ("viewBox", &format!("0 0 {width} {height}")),
            ("font-family", &"Helvetica, Arial, 'Liberation Sans', sans-serif"),
            ("font-size", &11),
            ("fill", &INK),
        ],
    );
    out.text("title", &[], title);
    out.text("style", &[], &dark_style(domains.len()));
    out.empty("rect", &[("class", &"ground"), ("width", &width), ("height", &height), ("fill", &WHITE)]);
    out.0 + "\n" + &body.0 + "</svg>"
}

fn draw_process(out: &mut Markup, process: &Process, picture: &Picture, at: Point, domains: &[String]) {
    let shift = format!("translate({} {})", at.x * CELL_PIXELS, at.y * CELL_PIXELS);
    let (name, file) = (&process.name.local, &process.file);
    out.open("g", &[("class", &"process"), ("data-process", name), ("data-file", file), ("transform", &shift)]);
    picture.figures.iter().for_each(|figure| figures::figure(out, figure, domains));
    picture.wires.iter().for_each(|wire| lines::wire(out, wire));
    picture.notes.iter().for_each(|note| figures::note(out, note));
    picture.links.values().for_each(|link| lines::link(out, link));
    out.close("g");
}

fn dark_style(domains: usize) -> String {
    let mut style = format!("\n@media (prefers-color-scheme: dark) {{\n{}", include_str!("dark.css"));
    for index in 0..domains as u32 {
        let (colour, within) = (Colour::of(DomainId(index)), format!(".staffel-graph .domain-{index}"));
        style += &format!("{within} .tint {{ fill: {} }}\n", colour.over(NIGHT, 28));
        style += &format!("{within} .box, {within} .chip {{ stroke: {} }}\n", colour.over(WHITE, 75));
        style += &format!("{within} .faint {{ stroke: {} }}\n", colour.over(WHITE, 75).over(NIGHT, 50));
    }
    style + "}\n"
}

/// Puts things in rows, as words are put on a page.
struct Shelves {
    width_max: i32,
    row_gap: i32,
    next: Point,
    /// To the right and bottom edges of all so far.
    size: Point,
}

impl Shelves {
    fn new(width_max: i32, row_gap: i32) -> Shelves {
        Shelves { width_max, row_gap, next: point(MARGIN, MARGIN), size: Point::default() }
    }

    fn place(&mut self, width: i32, height: i32) -> Point {
        if self.next.x > MARGIN && self.next.x + width > self.width_max {
            self.next = point(MARGIN, self.size.y + self.row_gap);
        }
        let at = self.next;
        self.size = point(self.size.x.max(at.x + width), self.size.y.max(at.y + height));
        self.next.x += width + MARGIN;
        at
    }
}

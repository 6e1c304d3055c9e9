//! What must hold of every drawing.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};
use staffel_bpel::model::Bundle;
use staffel_bpel::placement::Outline;

use crate::fixture::of_class;

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn of(group: Node) -> Area {
        let rect = group.children().find(|child| child.has_tag_name("rect")).unwrap();
        let [left, top, width, height] =
            ["x", "y", "width", "height"].map(|it| rect.attribute(it).unwrap().parse().unwrap());
        Area { left, top, right: left + width, bottom: top + height }
    }

    fn overlaps(self, other: Area) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }

    fn holds(self, other: Area) -> bool {
        self.left < other.left && other.right < self.right && self.top < other.top && other.bottom < self.bottom
    }
}

/// The straight stretches of a wire or link.
fn stretches(group: Node) -> Vec<Area> {
    let path = of_class(group, "line").next().unwrap().attribute("d").unwrap();
    let numbers: Vec<i32> = path.split([' ', 'M', 'L', 'Q']).skip(1).map(|number| number.parse().unwrap()).collect();
    let stretch = |ends: &[i32]| {
        assert!(ends[0] == ends[2] || ends[1] == ends[3], "{path} runs askew");
        let (left, right) = (ends[0].min(ends[2]), ends[0].max(ends[2]));
        Area { left, right, top: ends[1].min(ends[3]), bottom: ends[1].max(ends[3]) }
    };
    numbers.windows(4).step_by(2).map(stretch).collect()
}

/// Each node and link is drawn once, and each box lies inside its parent's.
pub fn check_complete(bundle: &Bundle, svg: &Document) {
    let drawings: Vec<_> = of_class(svg.root(), "process").collect();
    assert_eq!(drawings.len(), bundle.processes.len());
    for process in &bundle.processes {
        let drawing = *drawings.iter().find(|it| it.attribute("data-process") == Some(&process.name.local)).unwrap();
        let identify = |node: Node| ["data-key", "data-line"].map(|name| node.attribute(name).unwrap().to_owned());
        let mut drawn: Vec<_> = of_class(drawing, "node").map(identify).collect();
        let nodes = Outline::of(process).nodes.into_iter();
        let mut expected: Vec<_> = nodes.map(|node| [node.key, node.position.line.to_string()]).collect();
        drawn.sort();
        expected.sort();
        assert_eq!(drawn, expected, "{}", process.file);
        assert_eq!(of_class(drawing, "link").count(), process.declarations.links.len(), "{}", process.file);

        let areas: BTreeMap<_, _> =
            of_class(drawing, "node").map(|it| (it.attribute("data-key"), Area::of(it))).collect();
        for node in of_class(drawing, "node").filter(|node| node.has_attribute("data-parent")) {
            assert!(areas[&node.attribute("data-parent")].holds(Area::of(node)), "{}: {node:?}", process.file);
        }
    }
}

/// No box overlaps a sibling, and no line or condition runs into a basic activity or a condition.
pub fn check_clear(svg: &Document) {
    for drawing in of_class(svg.root(), "process") {
        let file = drawing.attribute("data-file").unwrap();
        let mut families = BTreeMap::<_, Vec<_>>::new();
        of_class(drawing, "node")
            .for_each(|it| families.entry(it.attribute("data-parent")).or_default().push(Area::of(it)));
        let solid: Vec<_> = of_class(drawing, "basic").chain(of_class(drawing, "note")).map(Area::of).collect();
        for areas in families.values().chain([&solid]) {
            for (index, area) in areas.iter().enumerate() {
                assert!(!areas[..index].iter().any(|other| other.overlaps(*area)), "{file}: {area:?} overlaps");
            }
        }
        for line in of_class(drawing, "link").chain(of_class(drawing, "wire")) {
            let is_clear = stretches(line).iter().all(|stretch| !solid.iter().any(|area| area.overlaps(*stretch)));
            assert!(is_clear, "{file}: {line:?} runs through a box");
        }
    }
}

pub fn check(bundle: &Bundle, svg: &str) {
    let svg = Document::parse(svg).unwrap();
    check_complete(bundle, &svg);
    check_clear(&svg);
}

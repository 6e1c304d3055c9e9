//! Finds names that a process's imports define in two different ways.

use super::Catalog;
use crate::source::{Element, FileSet};

/// The attributes of WSDL and XML Schema whose values are qualified names.
const REFERENCES: [&str; 9] =
    ["base", "binding", "element", "itemType", "message", "portType", "ref", "substitutionGroup", "type"];

pub fn check(catalog: &Catalog, imported: &FileSet) {
    for (kind, name, definitions) in catalog.entries() {
        let mut visible = definitions.iter().filter(|definition| imported.contains(definition.file.path));
        let Some(&first) = visible.next() else { continue };
        for other in visible.filter(|other| !say_the_same(first, **other)) {
            other
                .at("name")
                .error(format!("the {kind} `{name}` is defined differently at {}", first.place()))
                .rule("SA00014")
                .hint("keep one definition, or rename one");
        }
    }
}

/// Whether two definitions differ at most in prefixes, layout and documentation.
pub fn say_the_same(a: Element, b: Element) -> bool {
    let same_attribute = |name: &str| match (a.attribute(name), b.attribute(name)) {
        (Some(in_a), Some(in_b)) if REFERENCES.contains(&name) => a.expand(in_a) == b.expand(in_b),
        (in_a, in_b) => in_a == in_b,
    };
    a.is(b.namespace(), b.tag())
        && a.node.attributes().chain(b.node.attributes()).all(|attribute| same_attribute(attribute.name()))
        && a.text().trim() == b.text().trim()
        && content(a).count() == content(b).count()
        && content(a).zip(content(b)).all(|(a, b)| say_the_same(a, b))
}

fn content(element: Element<'_>) -> impl Iterator<Item = Element<'_>> {
    element.elements().filter(|child| !["annotation", "documentation"].contains(&child.tag()))
}

//! Writes the schemas of a bundle out as documents that stand by themselves.

use std::collections::{BTreeSet, HashSet};

use roxmltree::Node;

use super::Document;
use crate::{XML_NAMESPACE, XSD_NAMESPACE, escape_attribute};

/// An `<xsd:schema>` element, on its own or inside a WSDL.
pub struct SchemaSource<'a> {
    pub path: &'a str,
    pub schema: Node<'a, 'a>,
    /// Its `include` and `redefine` elements, each with the index of the source that it means.
    pub includes: Vec<(Node<'a, 'a>, usize)>,
}

impl SchemaSource<'_> {
    fn namespace(&self) -> &str {
        self.schema.attribute("targetNamespace").unwrap_or_default()
    }
}

pub(super) const LOCATION_PREFIX: &str = "bundle:/";

pub(super) fn write(sources: &[SchemaSource]) -> Vec<Document> {
    let namespaces: BTreeSet<&str> = sources.iter().map(SchemaSource::namespace).chain([XML_NAMESPACE]).collect();
    let mut fragments = HashSet::new();
    for source in sources {
        for &(include, index) in &source.includes {
            if include.has_tag_name((XSD_NAMESPACE, "redefine")) || sources[index].namespace() != source.namespace() {
                fragments.insert(index);
            }
        }
    }
    let mut defined = HashSet::new();
    let documents = sources.iter().enumerate().map(|(index, source)| {
        let is_fragment = fragments.contains(&index);
        let mut text = start_tag(source.schema);
        // Real schemas often use a neighbour without importing it, so each imports all namespaces but its own.
        let includers = sources.iter().filter(|other| other.includes.iter().any(|&(_, included)| included == index));
        let own: Vec<&str> = includers.chain([source]).map(SchemaSource::namespace).collect();
        for namespace in namespaces.iter().filter(|namespace| !own.contains(namespace)) {
            text += &match *namespace {
                "" => format!("<import xmlns=\"{XSD_NAMESPACE}\"/>"),
                _ => format!("<import xmlns=\"{XSD_NAMESPACE}\" namespace=\"{}\"/>", escaped(namespace)),
            };
        }
        text.extend(source.includes.iter().map(|&(include, index)| relocated(include, index)));
        for definition in source.schema.children() {
            let Some(name) = definition.attribute("name") else { continue };
            let space = definition.tag_name().name().replace("simpleType", "complexType");
            // Bundles often hold one schema twice.
            if is_fragment || defined.insert((source.namespace(), space, name)) {
                text += markup(definition);
            }
        }
        text += &format!("</{}>", written_name(source.schema));
        Document { path: source.path.to_owned(), text, is_fragment }
    });
    documents.collect()
}

fn markup<'a>(node: Node<'a, 'a>) -> &'a str {
    &node.document().input_text()[node.range()]
}

fn written_name<'a>(element: Node<'a, 'a>) -> &'a str {
    markup(element)[1..].split([' ', '\t', '\r', '\n', '/', '>']).next().unwrap_or_default()
}

/// With the namespaces that it inherits from a WSDL.
fn start_tag(schema: Node) -> String {
    let mut tag = format!("<{}", written_name(schema));
    for bound in schema.namespaces() {
        let prefix = bound.name().map(|prefix| format!(":{prefix}")).unwrap_or_default();
        tag += &format!(" xmlns{prefix}=\"{}\"", escaped(bound.uri()));
    }
    for attribute in schema.attributes().filter(|it| it.namespace().is_none() && !it.value().is_empty()) {
        tag += &format!(" {}=\"{}\"", attribute.name(), escaped(attribute.value()));
    }
    tag + ">"
}

fn relocated(include: Node, index: usize) -> String {
    let (input, whole) = (include.document().input_text(), include.range());
    let name_end = whole.start + 1 + written_name(include).len();
    let old = include.attribute_node("schemaLocation").map_or(name_end..name_end, |location| location.range());
    let (before, after) = (&input[whole.start..old.start], &input[old.end..whole.end]);
    format!("{before} schemaLocation=\"{LOCATION_PREFIX}{index}\"{after}")
}

fn escaped(value: &str) -> String {
    let mut out = String::new();
    escape_attribute(value, &mut out);
    out
}

//! The documents that `?wsdl` serves: the user's own, edited so that a client needs nothing but the service's URL.

use std::ops::Range;

use staffel_xml::QName;

use super::{Catalog, Kind, Port, PortType, skeleton};
use crate::model::{Published, Service};
use crate::namespace::{WSDL, WSDL_SOAP, WSDL_SOAP_1_2, XSD};
use crate::source::{Element, Import};

impl Published {
    /// The document, for a service that is reached at `service_url`.
    pub fn text(&self, service_url: &str) -> String {
        self.pieces.join(&skeleton::escape(service_url))
    }
}

pub fn publish<'a>(
    catalog: &Catalog<'a>,
    service: &Service,
    port_type: &PortType<'a>,
    port: Option<Port<'a>>,
) -> Vec<Published> {
    let mut texts = Vec::new();
    if port.is_none() {
        texts.push(skeleton::made_up_definitions(service, &port_type.name));
    }
    let first = port.map_or(port_type.definition, |port| port.element).root();
    let mut publisher = Publisher { catalog, port, roots: vec![first], first_number: texts.len() };
    while let Some(&root) = publisher.roots.get(texts.len() - publisher.first_number) {
        texts.push(publisher.rewrite(root));
    }
    let cut = |text: String| {
        let document = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{text}\n");
        Published { pieces: document.split(skeleton::URL).map(str::to_owned).collect() }
    };
    texts.into_iter().map(cut).collect()
}

struct Publisher<'p, 'a> {
    catalog: &'p Catalog<'a>,
    port: Option<Port<'a>>,
    /// The user's documents that have been given a number.
    roots: Vec<Element<'a>>,
    first_number: usize,
}

/// A range of a document and what replaces it.
type Edit = (Range<usize>, String);

impl<'a> Publisher<'_, 'a> {
    fn number(&mut self, root: Element<'a>) -> usize {
        let index = self.roots.iter().position(|known| *known == root).unwrap_or_else(|| {
            self.roots.push(root);
            self.roots.len() - 1
        });
        self.first_number + index
    }

    fn rewrite(&mut self, root: Element<'a>) -> String {
        let mut edits = Vec::new();
        let mut unnamed = self.used_without_import(root);
        for import in Import::all_in(root) {
            let mut targets = self.catalog.library.targets(import);
            // A location names one file, and for a schema that file cannot be a WSDL.
            let can_be_named = targets.first().is_some_and(|it| !import.is_in_schema() || it.is(XSD, "schema"));
            edits.extend(self.relocate(import, can_be_named.then(|| targets.remove(0))));
            unnamed.extend(targets);
        }
        if root.is(WSDL, "definitions") {
            edits.extend(self.add_imports(root, unnamed));
            // Clients call the first port that they find, so only ours is left.
            edits.extend(root.children("service").map(|service| (service.node.range(), self.our_part_of(service))));
        }
        apply(root, edits)
    }

    fn relocate(&mut self, import: Import<'a>, target: Option<Element<'a>>) -> Option<Edit> {
        let (element, attribute) = (import.element, import.location_attribute());
        let location = target.map(|target| skeleton::location(attribute, self.number(target)));
        match element.attribute_node(attribute) {
            Some(old) => Some((old.range(), location.unwrap_or_default())),
            None => Some((element.tag_end()..element.tag_end(), format!(" {}", location?))),
        }
    }

    fn add_imports(&mut self, root: Element<'a>, mut targets: Vec<Element<'a>>) -> Option<Edit> {
        targets.sort_by_key(|target| target.file.path);
        targets.dedup();
        let start = root.elements().find(|child| child.tag() != "documentation")?.node.range().start;
        let import = |target: Element<'a>| skeleton::import(target.target_namespace(), self.number(target)) + "\n  ";
        Some((start..start, targets.into_iter().map(import).collect()))
    }

    /// The documents whose definitions a WSDL uses although it does not import them. Clients are less forgiving.
    fn used_without_import(&self, root: Element<'a>) -> Vec<Element<'a>> {
        let imported = self.catalog.library.closure(root);
        let definition = |user: Element<'a>| {
            let (kind, attribute) = match (user.namespace(), user.tag()) {
                (WSDL, "port") if self.port.is_some_and(|port| port.element == user) => (Kind::Binding, "binding"),
                (WSDL, "binding") => (Kind::PortType, "type"),
                (WSDL, "input" | "output" | "fault") | (WSDL_SOAP | WSDL_SOAP_1_2, "header") => {
                    (Kind::Message, "message")
                }
                (WSDL, "part") if user.has("element") => (Kind::Element, "element"),
                (WSDL, "part") => (Kind::Type, "type"),
                _ => return None,
            };
            self.catalog.find(kind, &user.expand(user.attribute(attribute)?)?, &imported)
        };
        let definitions = root.descendants().filter_map(definition);
        definitions.filter(|definition| !imported.contains(definition.file.path)).map(Element::root).collect()
    }

    fn our_part_of(&self, service: Element<'a>) -> String {
        let Some(port) = self.port.filter(|port| port.element.parent() == Some(service)) else { return String::new() };
        let name = |element: Element<'a>| element.attribute("name").unwrap_or_default();
        let binding = QName::new(port.binding.root().target_namespace(), name(port.binding));
        skeleton::service(name(service), port.name(), &binding, port.soap_namespace())
    }
}

fn apply(root: Element, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let source = root.node.document().input_text();
    let mut text = String::new();
    let mut copied_to = root.node.range().start;
    for (range, replacement) in edits {
        text.push_str(&source[copied_to..range.start]);
        text.push_str(&replacement);
        copied_to = range.end;
    }
    text + &source[copied_to..root.node.range().end]
}

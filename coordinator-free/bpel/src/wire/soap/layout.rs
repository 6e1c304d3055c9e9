//! Where the parts of a message sit in an envelope (WSDL 1.1, sections 3.5 and 3.7).

use roxmltree::Node;
use staffel_xml::{NodeId, QName, Tree, escape_attribute};

use super::addressing::Entry;
use super::envelope::{self, Envelope, elements, error_at, is_named, name_of};
use super::{Rejection, headers};
use crate::model::{Content, Message, Operation, Part, SoapVersion, Style};
use crate::wire::{WireError, element_of};

pub(super) struct Layout<'a> {
    operation: &'a str,
    parts: &'a [Part],
    header_parts: &'a [Part],
    /// Only rpc style has a wrapper.
    wrapper_namespace: Option<&'a str>,
    is_response: bool,
}

impl<'a> Layout<'a> {
    pub fn of_request(operation: &'a Operation) -> Layout<'a> {
        Layout {
            operation: &operation.name,
            parts: &operation.input.parts,
            header_parts: &operation.soap.input_headers,
            wrapper_namespace: match &operation.soap.style {
                Style::Document => None,
                Style::Rpc { input_namespace, .. } => Some(input_namespace),
            },
            is_response: false,
        }
    }

    pub fn of_response(operation: &'a Operation) -> Layout<'a> {
        Layout {
            operation: &operation.name,
            parts: operation.output.as_ref().map_or(&[], |output| &output.parts),
            header_parts: &operation.soap.output_headers,
            wrapper_namespace: match &operation.soap.style {
                Style::Document => None,
                Style::Rpc { output_namespace, .. } => Some(output_namespace),
            },
            is_response: true,
        }
    }

    /// What the body starts with; `None` for an empty one.
    pub fn first_element(&self) -> Option<QName> {
        match self.wrapper_namespace {
            Some(namespace) => Some(QName::new(namespace, self.wrapper_local().concat())),
            None => self.body_parts().next().map(element_of),
        }
    }

    /// Whether a request's body can start with this element, or with none.
    pub fn starts_with(&self, first: Option<Node>) -> bool {
        match (first, self.wrapper_namespace) {
            (Some(first), Some(namespace)) => is_named(first, namespace, self.operation),
            (Some(first), None) => self.body_parts().next().is_some_and(|part| holds(first, part)),
            (None, _) => self.first_element().is_none(),
        }
    }

    /// Whether the body has exactly this message's elements.
    pub fn fills(&self, body: Node) -> bool {
        self.wrapper_namespace.is_some()
            || (elements(body).count() == self.body_parts().count()
                && elements(body).zip(self.body_parts()).all(|(element, part)| holds(element, part)))
    }

    pub fn read(&self, envelope: &Envelope) -> Result<Message, Rejection> {
        headers::check(envelope, |entry| self.declares_header(entry))?;
        let container = self.container(envelope.body)?;
        let mut unused: Vec<_> = elements(container).collect();
        let mut parts = Vec::with_capacity(self.parts.len());
        for part in self.parts {
            let element = if self.in_header(part) {
                headers::entries(envelope).find(|&entry| holds(entry, part))
            } else {
                Some(self.take(part, &mut unused, container)?)
            };
            parts.extend(element.map(|element| (part.name.clone(), value_of(element, part))));
        }
        if let Some(&surplus) = unused.first() {
            return Err(self.surplus(surplus).into());
        }
        self.read_further_headers(envelope, &mut parts);
        Ok(Message { parts })
    }

    pub fn declares_header(&self, entry: Node) -> bool {
        self.header_parts.iter().any(|part| holds(entry, part))
    }

    /// Those that the binding takes from other messages, then those that it does not mention.
    fn read_further_headers(&self, envelope: &Envelope, parts: &mut Vec<(String, Tree)>) {
        for part in self.header_parts.iter().filter(|part| !self.parts.contains(part)) {
            let entry = headers::entries(envelope).find(|&entry| holds(entry, part));
            parts.extend(entry.map(|entry| (part.name.clone(), value_of(entry, part))));
        }
        for entry in
            headers::for_receiver(envelope).filter(|&it| !self.declares_header(it) && headers::is_passed_on(it))
        {
            let name = entry.tag_name().name();
            // It must not pass for a declared part that is absent.
            let is_reserved = self.parts.iter().chain(self.header_parts).any(|part| part.name == name);
            if !is_reserved && parts.iter().all(|(taken, _)| taken != name) {
                parts.push((name.to_owned(), Tree::from_source(entry)));
            }
        }
    }

    /// The element that holds the body's parts.
    fn container<'d>(&self, body: Node<'d, 'd>) -> Result<Node<'d, 'd>, WireError> {
        if self.wrapper_namespace.is_none() {
            return Ok(body);
        }
        // A request was routed by its wrapper's name, and that of a response is not significant (SOAP 1.1, 7.1).
        let mut entries = elements(body);
        match (entries.next(), entries.next()) {
            (Some(wrapper), None) => Ok(wrapper),
            (None, _) => Ok(body),
            (_, Some(surplus)) => Err(self.surplus(surplus)),
        }
    }

    fn take<'d>(
        &self,
        part: &Part,
        unused: &mut Vec<Node<'d, 'd>>,
        container: Node,
    ) -> Result<Node<'d, 'd>, WireError> {
        let is_rpc = self.wrapper_namespace.is_some();
        // Nor is the name of a return value significant.
        let is_return_value = is_rpc && self.is_response && self.body_parts().count() == 1;
        let is_accessor = |element: Node| is_rpc && (is_return_value || element.tag_name().name() == part.name);
        let missing = |name: QName, place: Node, found: Option<Node>| {
            let what = found.map_or("nothing".into(), |element| name_of(element).to_string());
            error_at(found.unwrap_or(place), format!("expected {name} for the part {:?}, found {what}", part.name))
        };
        let Some(position) = unused.iter().position(|&element| holds(element, part) || is_accessor(element)) else {
            let name = if is_rpc { QName::new("", &part.name) } else { element_of(part) };
            return Err(missing(name, container, unused.first().copied()));
        };
        let element = unused.remove(position);
        match &part.content {
            Content::Element(name) if is_rpc => match element.first_element_child() {
                Some(inner) if holds(inner, part) && is_accessor(element) => Ok(inner),
                _ if holds(element, part) => Ok(element),
                inner => Err(missing(name.clone(), element, inner)),
            },
            _ => Ok(element),
        }
    }

    fn surplus(&self, element: Node) -> WireError {
        let direction = if self.is_response { "response" } else { "request" };
        error_at(element, format!("the {direction} of {} has no part for {}", self.operation, name_of(element)))
    }

    pub fn write(&self, version: SoapVersion, of_engine: &[Entry], message: &Message) -> String {
        let values = || self.body_parts().filter_map(|part| Some((part, message.part(&part.name)?)));
        let in_header = message.parts.iter().filter(|(name, _)| self.body_parts().all(|part| part.name != *name));
        let entries = in_header.map(|(name, value)| match self.header_parts.iter().find(|part| part.name == *name) {
            Some(part) => named_for(part, value),
            None => value.clone(),
        });
        envelope::write(version, &headers::write(of_engine, &entries.collect::<Vec<_>>()), |out| {
            let Some(namespace) = self.wrapper_namespace else {
                return values().for_each(|(part, value)| named_for(part, value).write_xml(out));
            };
            // With a prefix, since the parts inside are in no namespace.
            let prefix = if namespace.is_empty() { "" } else { "rpc:" };
            let [operation, suffix] = self.wrapper_local();
            out.extend(["<", prefix, operation, suffix]);
            if !namespace.is_empty() {
                out.push_str(" xmlns:rpc=\"");
                escape_attribute(namespace, out);
                out.push('"');
            }
            out.push('>');
            values().for_each(|(part, value)| write_accessor(part, value, out));
            out.extend(["</", prefix, operation, suffix, ">"]);
        })
    }

    fn wrapper_local(&self) -> [&str; 2] {
        [self.operation, if self.is_response { "Response" } else { "" }]
    }

    fn in_header(&self, part: &Part) -> bool {
        self.header_parts.contains(part)
    }

    fn body_parts(&self) -> impl Iterator<Item = &'a Part> {
        self.parts.iter().filter(|part| !self.in_header(part))
    }
}

/// Toolkits disagree on the namespace of a part that has only a type, so any is accepted.
pub(super) fn holds(element: Node, part: &Part) -> bool {
    match &part.content {
        Content::Element(name) => is_named(element, &name.namespace, &name.local),
        Content::Type { .. } => element.tag_name().name() == part.name,
    }
}

pub(super) fn value_of(element: Node, part: &Part) -> Tree {
    named_for(part, &Tree::from_source(element))
}

/// The value of a part that has only a type sits in an unqualified element named after the part.
fn named_for(part: &Part, value: &Tree) -> Tree {
    if matches!(part.content, Content::Element(_)) || value.root().has_name("", &part.name) {
        return value.clone();
    }
    let mut renamed = Tree::element(&element_of(part), "");
    renamed.replace_element(NodeId::ROOT, value.root(), false);
    renamed
}

fn write_accessor(part: &Part, value: &Tree, out: &mut String) {
    match part.content {
        Content::Type { .. } => named_for(part, value).write_xml(out),
        Content::Element(_) => {
            out.extend(["<", &part.name, ">"]);
            value.write_xml(out);
            out.extend(["</", &part.name, ">"]);
        }
    }
}

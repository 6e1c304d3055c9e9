//! An XML element that knows its file, so that whoever holds one can report on it.

use std::fmt;

use roxmltree::{Attribute, Node};
use staffel_xml::QName;

use super::file::{File, Reported, Span};
use crate::model::Position;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub file: &'a File<'a>,
    pub node: Node<'a, 'a>,
}

impl PartialEq for Element<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl fmt::Display for Element<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>", self.tag())
    }
}

impl<'a> Element<'a> {
    pub fn tag(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn namespace(self) -> &'a str {
        self.node.tag_name().namespace().unwrap_or_default()
    }

    pub fn is(self, namespace: &str, tag: &str) -> bool {
        self.tag() == tag && self.namespace() == namespace
    }

    pub fn root(self) -> Element<'a> {
        Element { node: self.node.document().root_element(), ..self }
    }

    pub fn parent(self) -> Option<Element<'a>> {
        self.node.parent_element().map(|node| Element { node, ..self })
    }

    /// The child elements, in any namespace.
    pub fn elements(self) -> impl Iterator<Item = Element<'a>> {
        self.node.children().filter(Node::is_element).map(move |node| Element { node, ..self })
    }

    pub fn descendants(self) -> impl Iterator<Item = Element<'a>> {
        self.node.descendants().filter(Node::is_element).map(move |node| Element { node, ..self })
    }

    /// The children with this tag in the element's own namespace.
    pub fn children(self, tag: &'static str) -> impl Iterator<Item = Element<'a>> {
        self.elements().filter(move |child| child.is(self.namespace(), tag))
    }

    pub fn child(self, tag: &'static str) -> Option<Element<'a>> {
        self.children(tag).next()
    }

    pub fn child_in(self, namespace: &str, tag: &str) -> Option<Element<'a>> {
        self.elements().find(|child| child.is(namespace, tag))
    }

    pub fn required_child(self, tag: &'static str) -> Option<Element<'a>> {
        self.child(tag).or_else(|| self.error(format!("{self} needs a <{tag}>")).hint("add one").none())
    }

    /// The items of a list such as `<variables>`.
    pub fn listed(self, list: &'static str, item: &'static str) -> impl Iterator<Item = Element<'a>> {
        self.children(list).flat_map(move |list| list.children(item))
    }

    /// The text directly inside it.
    pub fn text(self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn attribute_node(self, name: &str) -> Option<Attribute<'a, 'a>> {
        self.node.attributes().find(|attribute| attribute.name() == name && attribute.namespace().is_none())
    }

    /// An unqualified attribute, without surrounding white space.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.attribute_node(name).map(|attribute| attribute.value().trim())
    }

    pub fn has(self, attribute: &str) -> bool {
        self.attribute_node(attribute).is_some()
    }

    pub fn required(self, name: &str) -> Option<&'a str> {
        match self.attribute(name) {
            None => self.error(format!("{self} needs the attribute `{name}`")).hint("add it, with no prefix").none(),
            Some("") => self.at(name).error(format!("the attribute `{name}` is empty")).hint("give it a value").none(),
            value => value,
        }
    }

    pub fn yes_or_no(self, name: &str) -> Option<bool> {
        match self.attribute(name)? {
            "yes" => Some(true),
            "no" => Some(false),
            truth @ ("true" | "false") => {
                let meant = if truth == "true" { "yes" } else { "no" };
                self.at(name).warning(format!("`{truth}` is taken to mean `{meant}`")).hint(format!("write `{meant}`"));
                Some(truth == "true")
            }
            other => self.at(name).error(format!("`{name}` cannot be `{other}`")).hint("write `yes` or `no`").none(),
        }
    }

    pub fn is_yes(self, name: &str) -> bool {
        self.yes_or_no(name) == Some(true)
    }

    pub fn target_namespace(self) -> &'a str {
        self.attribute("targetNamespace").unwrap_or_default()
    }

    /// What a qualified name means here. With no prefix it is in the default namespace.
    pub fn expand(self, written: &str) -> Option<QName> {
        match written.split_once(':') {
            Some((prefix, local)) => Some(QName::new(self.node.lookup_namespace_uri(Some(prefix))?, local)),
            None => Some(QName::new(self.node.lookup_namespace_uri(None).unwrap_or_default(), written)),
        }
    }

    /// Like `expand`, with the blame for an unknown prefix going to `span`.
    pub fn required_expansion(self, written: &str, span: Span) -> Option<QName> {
        self.expand(written).or_else(|| {
            let prefix = written.split(':').next().unwrap_or_default();
            span.error(format!("the prefix of `{written}` is not declared"))
                .hint(format!("add `xmlns:{prefix}=\"...\"` to this element or one around it"))
                .none()
        })
    }

    pub fn required_qname(self, attribute: &str) -> Option<QName> {
        self.required_expansion(self.required(attribute)?, self.at(attribute))
    }

    /// The prefixes in scope, each with its namespace.
    pub fn prefixes(self) -> Vec<(String, String)> {
        self.node.namespaces().filter_map(|bound| Some((bound.name()?.to_owned(), bound.uri().to_owned()))).collect()
    }

    pub fn position(self) -> Position {
        self.file.position(self.node.range().start)
    }

    /// "file:line", for a message that points at a second place.
    pub fn place(self) -> String {
        format!("{}:{}", self.file.path, self.position().line)
    }

    /// The offset just after the name in its start tag.
    pub fn tag_end(self) -> usize {
        let start = self.node.range().start;
        let markup = &self.node.document().input_text()[start..];
        start + markup.find([' ', '\t', '\r', '\n', '/', '>']).unwrap_or_default()
    }

    pub fn span(self) -> Span<'a> {
        self.file.span(self.node.range().start..self.tag_end())
    }

    /// The attribute if it is there, else the element.
    pub fn at(self, attribute: &str) -> Span<'a> {
        self.attribute_node(attribute).map_or_else(|| self.span(), |attribute| self.file.span(attribute.range()))
    }

    pub fn error(self, message: impl Into<String>) -> Reported<'a> {
        self.span().error(message)
    }

    pub fn breach(self, message: impl Into<String>) -> Reported<'a> {
        self.span().breach(message)
    }

    pub fn warning(self, message: impl Into<String>) -> Reported<'a> {
        self.span().warning(message)
    }
}

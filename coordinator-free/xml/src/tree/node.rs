//! Reading a tree.

use std::borrow::Cow;
use std::{fmt, iter};

use super::storage::{BindingId, Kind, Slot, Storage};
use super::{Builder, Name, Tree};
use crate::QName;

/// A place in a tree, ordered as in the document. An edit keeps the ids up to its target valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

impl NodeId {
    pub const ROOT: NodeId = NodeId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeKind {
    Element,
    Attribute,
    Text,
    /// A comment or a processing instruction.
    Other,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) tree: &'a Tree,
    pub(super) index: u32,
}

impl<'a> Node<'a> {
    pub fn id(self) -> NodeId {
        NodeId(self.index)
    }

    pub fn kind(self) -> NodeKind {
        match self.exact_kind() {
            Kind::Element => NodeKind::Element,
            Kind::Attribute => NodeKind::Attribute,
            Kind::Text => NodeKind::Text,
            Kind::Comment | Kind::Instruction => NodeKind::Other,
        }
    }

    pub fn namespace(self) -> &'a str {
        self.storage().binding(self.slot().binding).1
    }

    pub fn local(self) -> &'a str {
        match self.prefix() {
            "" => self.prefixed_name(),
            prefix => &self.prefixed_name()[prefix.len() + 1..],
        }
    }

    pub fn name(self) -> QName {
        QName::new(self.namespace(), self.local())
    }

    pub fn has_name(self, namespace: &str, local: &str) -> bool {
        self.local() == local && self.namespace() == namespace
    }

    /// The string-value of XPath.
    pub fn text(self) -> Cow<'a, str> {
        if self.exact_kind() != Kind::Element {
            return self.value().into();
        }
        let mut pieces = self.subtree().filter(|node| node.exact_kind() == Kind::Text).map(Node::value);
        let mut text = Cow::Borrowed(pieces.next().unwrap_or(""));
        pieces.for_each(|piece| text.to_mut().push_str(piece));
        text
    }

    /// The child elements.
    pub fn elements(self) -> impl Iterator<Item = Node<'a>> {
        self.members().filter(|node| node.exact_kind() == Kind::Element)
    }

    pub fn attributes(self) -> impl Iterator<Item = Node<'a>> {
        self.members().take_while(|node| node.exact_kind() == Kind::Attribute)
    }

    pub fn attribute(self, namespace: &str, local: &str) -> Option<&'a str> {
        self.attributes().find(|attribute| attribute.has_name(namespace, local)).map(Node::value)
    }

    pub fn parent(self) -> Option<Node<'a>> {
        (self.index > 0).then(|| self.at(self.index - self.slot().parent_distance))
    }

    /// An element as a compact tree of its own; O(1) for the root. Any other node gives the element that holds it.
    pub fn to_tree(self) -> Tree {
        match self.parent() {
            None => self.tree.clone(),
            Some(parent) if self.exact_kind() != Kind::Element => parent.to_tree(),
            Some(_) => self.copy_as(self.parts_of_name()),
        }
    }

    pub(super) fn copy_as(self, name: Name) -> Tree {
        let bytes = self.subtree().map(|node| node.slot().name.bytes() + node.slot().value.bytes()).sum();
        let mut builder = Builder::with_capacity(self.slot().length as usize, bytes);
        builder.copy(self, name);
        builder.finish()
    }

    pub(crate) fn exact_kind(self) -> Kind {
        self.slot().kind
    }

    pub(crate) fn prefix(self) -> &'a str {
        self.storage().binding(self.slot().binding).0
    }

    pub(crate) fn prefixed_name(self) -> &'a str {
        self.storage().string(self.slot().name)
    }

    pub(super) fn parts_of_name(self) -> Name<'a> {
        Name { prefix: self.prefix(), namespace: self.namespace(), local: self.local() }
    }

    /// Empty for an element.
    pub(crate) fn value(self) -> &'a str {
        self.storage().string(self.slot().value)
    }

    /// The attributes, then the children.
    pub fn members(self) -> impl Iterator<Item = Node<'a>> {
        let end = self.end();
        let inside = move |index| (index < end).then(|| self.at(index));
        iter::successors(inside(self.index + 1), move |member| inside(member.end()))
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Node<'a>> {
        self.members().skip_while(|node| node.exact_kind() == Kind::Attribute)
    }

    /// The next of the parent's attributes and children.
    pub(crate) fn next_member(self) -> Option<Node<'a>> {
        (self.end() < self.parent()?.end()).then(|| self.at(self.end()))
    }

    pub(crate) fn previous_member(self) -> Option<Node<'a>> {
        let parent = self.parent()?.index;
        let mut enclosing = self.at(self.index - 1).ancestors_and_self().take_while(|node| node.index > parent);
        enclosing.find(|node| node.index - node.slot().parent_distance == parent)
    }

    pub(crate) fn ancestors_and_self(self) -> impl Iterator<Item = Node<'a>> {
        iter::successors(Some(self), |node| node.parent())
    }

    /// This node and all inside it, attributes too, in document order.
    pub(crate) fn subtree(self) -> impl Iterator<Item = Node<'a>> {
        (self.index..self.end()).map(move |index| self.at(index))
    }

    pub fn resolve_prefix(self, prefix: &str) -> Option<&'a str> {
        let storage = self.storage();
        storage.resolve(self.slot().scope, prefix).map(|id| storage.binding(id).1)
    }

    /// The prefixes and namespaces in scope at an element, outermost first. The default is always among them.
    pub(crate) fn namespaces(self) -> Vec<(&'a str, &'a str)> {
        let storage = self.storage();
        let mut visible: Vec<(&str, &str)> = Vec::new();
        for id in storage.chain(self.slot().scope, BindingId::NONE).chain([BindingId::NONE]) {
            let binding = storage.binding(id);
            if visible.iter().all(|inner| inner.0 != binding.0) {
                visible.push(binding);
            }
        }
        visible.reverse();
        visible
    }

    /// The prefixes and namespaces that an element declares itself, in the order of their declaration.
    pub(crate) fn declarations(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let storage = self.storage();
        let inherited = self.parent().map_or(BindingId::NONE, |parent| parent.slot().scope);
        // One element's bindings are stored next to each other.
        let (innermost, count) = (self.slot().scope.0, storage.chain(self.slot().scope, inherited).count() as u32);
        (0..count).rev().map(move |distance| storage.binding(BindingId(innermost - distance)))
    }

    /// This node and all inside it.
    pub(crate) fn node_count(self) -> usize {
        self.slot().length as usize
    }

    /// The index after the last slot of this node.
    pub(super) fn end(self) -> u32 {
        self.index + self.slot().length
    }

    pub(super) fn slot(self) -> &'a Slot {
        &self.storage().slots[self.index as usize]
    }

    pub(super) fn storage(self) -> &'a Storage {
        &self.tree.0
    }

    fn at(self, index: u32) -> Node<'a> {
        Node { index, ..self }
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {} at {}", self.kind(), self.name(), self.index)
    }
}

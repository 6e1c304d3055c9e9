//! How the library moves about our trees.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Ordering;

use xsd_schema::ids::SimpleTypeKey;
use xsd_schema::navigator::{DomNavigator, DomNodeType, NamespaceAxisScope, TypedValue, XmlNodeOrder};
use xsd_schema::xpath::{XPathError, XPathValue, XmlItem};

use super::cost::ITEM_BYTES;
use super::{Ranked, Selected, Value};
use crate::tree::Kind;
use crate::work::{self, BYTES_PER_STEP, Loan, STEPS_PER_CALL};
use crate::{Node, NodeId, Tree, XML_NAMESPACE};

#[derive(Clone)]
pub(super) struct Cursor {
    tree: Tree,
    /// Tells documents apart and orders them, the same way on every run.
    document: usize,
    id: NodeId,
    part: Part,
    /// The library gathers the nodes of each step, which can be many more than a document has.
    _room: Loan<ITEM_BYTES>,
}

/// XPath has nodes that a tree does not store. These are in document order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// What is above the root element.
    Document,
    Node,
    /// One of the namespaces in scope at the element.
    Namespace(u32),
}

/// Numbers the documents of one evaluation.
#[derive(Default)]
pub(super) struct Documents {
    /// The trees met so far, each with its variable: two variables are two documents even if they share a tree.
    known: RefCell<Vec<(Option<usize>, Tree, usize)>>,
    count: Cell<usize>,
}

impl Documents {
    pub fn cursor(&self, selected: Selected, variable: Option<usize>) -> Cursor {
        let mut known = self.known.borrow_mut();
        work::spend(known.len());
        let same = known.iter().find(|(owner, tree, _)| {
            tree.is_same(&selected.tree) && (variable.is_none() || owner.is_none() || *owner == variable)
        });
        if let Some(&(_, _, document)) = same {
            return Cursor { tree: selected.tree, document, id: selected.id, part: Part::Node, _room: Loan::new() };
        }
        let cursor = self.fresh(selected);
        work::hold(cursor.owned_bytes());
        known.push((variable, cursor.tree.clone(), cursor.document));
        cursor
    }

    /// For a tree that has just been made.
    pub fn fresh(&self, Selected { tree, id }: Selected) -> Cursor {
        Cursor { tree, document: self.count.replace(self.count.get() + 1), id, part: Part::Node, _room: Loan::new() }
    }

    /// It comes after all that have no rank.
    pub fn ranked((rank, tree): Ranked) -> Cursor {
        let document = (1 << 62) + rank as usize;
        Cursor { tree, document, id: NodeId::ROOT, part: Part::Document, _room: Loan::new() }
    }

    /// What the host has answered.
    pub fn supplied(
        &self,
        answer: Result<Value, ()>,
        variable: Option<usize>,
    ) -> Result<XPathValue<Cursor>, XPathError> {
        Ok(match answer.map_err(host_failed)? {
            Value::Boolean(truth) => XPathValue::boolean(truth),
            Value::Number(number) => XPathValue::double(number),
            Value::String(text) => XPathValue::string(text),
            Value::Nodes(nodes) => XPathValue::from_sequence(
                nodes.into_iter().map(|it| XmlItem::Node(self.cursor(it, variable))).collect(),
            ),
        })
    }
}

pub(super) fn host_failed((): ()) -> XPathError {
    XPathError::Internal("the host failed".into())
}

impl Cursor {
    pub fn owned_bytes(&self) -> usize {
        self.tree.owned_bytes()
    }

    pub fn into_selected(self) -> Selected {
        if let Some((_, namespace)) = self.namespace_node() {
            // All that a caller can do with a namespace node is read it, and a text node reads the same.
            return Selected::text(namespace);
        }
        Selected { tree: self.tree, id: self.id }
    }

    fn node(&self) -> Option<Node<'_>> {
        (self.part == Part::Node).then(|| self.tree.node(self.id))
    }

    fn namespace_at(&self, index: u32) -> Option<(&str, &str)> {
        let declared = self.tree.node(self.id).namespaces();
        work::spend(STEPS_PER_CALL + declared.len().pow(2) / 2);
        let declared = declared.into_iter().filter(|(_, namespace)| !namespace.is_empty());
        declared.chain([("xml", XML_NAMESPACE)]).nth(index as usize)
    }

    fn namespace_node(&self) -> Option<(&str, &str)> {
        let Part::Namespace(index) = self.part else { return None };
        self.namespace_at(index)
    }

    fn go(&mut self, find: impl for<'a> FnOnce(Node<'a>) -> Option<Node<'a>>) -> bool {
        work::spend(1);
        self.node().and_then(find).map(Node::id).map(|id| self.id = id).is_some()
    }

    fn go_to_namespace(&mut self, index: u32) -> bool {
        let exists = self.namespace_at(index).is_some();
        if exists {
            self.part = Part::Namespace(index);
        }
        exists
    }

    pub fn order(&self, other: &Cursor) -> Ordering {
        (self.document, self.id, self.part).cmp(&(other.document, other.id, other.part))
    }
}

fn is_attribute(node: &Node) -> bool {
    node.exact_kind() == Kind::Attribute
}

impl DomNavigator for Cursor {
    fn is_same_position(&self, other: &Cursor) -> bool {
        self.order(other).is_eq()
    }

    fn compare_position(&self, other: &Cursor) -> XmlNodeOrder {
        match self.order(other) {
            Ordering::Less => XmlNodeOrder::Before,
            Ordering::Equal => XmlNodeOrder::Same,
            Ordering::Greater => XmlNodeOrder::After,
        }
    }

    fn move_to(&mut self, other: &Cursor) -> bool {
        self.clone_from(other);
        true
    }

    fn move_to_root(&mut self) {
        (self.id, self.part) = (NodeId::ROOT, Part::Document);
    }

    fn move_to_parent(&mut self) -> bool {
        match self.part {
            Part::Document => return false,
            Part::Node if self.id == NodeId::ROOT => self.part = Part::Document,
            Part::Node => return self.go(|node| node.parent()),
            Part::Namespace(_) => self.part = Part::Node,
        }
        true
    }

    fn move_to_first_child(&mut self) -> bool {
        if self.part == Part::Document {
            self.part = Part::Node;
            return true;
        }
        self.go(|node| node.children().next())
    }

    fn move_to_next_sibling(&mut self) -> bool {
        self.go(|node| node.next_member().filter(|_| !is_attribute(&node)))
    }

    fn move_to_prev_sibling(&mut self) -> bool {
        self.go(|node| node.previous_member().filter(|previous| !is_attribute(previous)))
    }

    fn move_to_first_attribute(&mut self) -> bool {
        self.go(|node| node.attributes().next())
    }

    fn move_to_next_attribute(&mut self) -> bool {
        self.go(|node| node.next_member().filter(is_attribute))
    }

    // XPath's namespace axis asks for no scope but `All`.
    fn move_to_first_namespace(&mut self, _: NamespaceAxisScope) -> bool {
        self.node_type() == DomNodeType::Element && self.go_to_namespace(0)
    }

    fn move_to_next_namespace(&mut self, _: NamespaceAxisScope) -> bool {
        let Part::Namespace(index) = self.part else { return false };
        self.go_to_namespace(index + 1)
    }

    fn move_to_following(&mut self, kind: DomNodeType, end: Option<&Cursor>) -> bool {
        let mut next = self.clone();
        let mut may_descend = matches!(self.node_type(), DomNodeType::Attribute | DomNodeType::Namespace);
        if may_descend {
            next.move_to_parent();
        }
        loop {
            if !(may_descend && next.move_to_first_child()) {
                while !next.move_to_next_sibling() {
                    if !next.move_to_parent() {
                        return false;
                    }
                }
            }
            if end.is_some_and(|end| next.order(end).is_ge()) {
                return false;
            }
            if kind == DomNodeType::All || kind == next.node_type() {
                return self.move_to(&next);
            }
            may_descend = true;
        }
    }

    fn node_type(&self) -> DomNodeType {
        match (self.part, self.tree.node(self.id).exact_kind()) {
            (Part::Document, _) => DomNodeType::Root,
            (Part::Namespace(_), _) => DomNodeType::Namespace,
            (Part::Node, Kind::Element) => DomNodeType::Element,
            (Part::Node, Kind::Attribute) => DomNodeType::Attribute,
            (Part::Node, Kind::Text) => DomNodeType::Text,
            (Part::Node, Kind::Comment) => DomNodeType::Comment,
            (Part::Node, Kind::Instruction) => DomNodeType::ProcessingInstruction,
        }
    }

    fn local_name(&self) -> &str {
        self.node().map_or_else(|| self.name(), Node::local)
    }

    fn name(&self) -> &str {
        self.node().map(Node::prefixed_name).or_else(|| Some(self.namespace_node()?.0)).unwrap_or("")
    }

    fn namespace_uri(&self) -> &str {
        self.node().map_or("", Node::namespace)
    }

    fn prefix(&self) -> &str {
        self.node().map_or("", Node::prefix)
    }

    fn value(&self) -> String {
        let text = self.value_ref().into_owned();
        work::hold_text(text.len());
        text
    }

    fn value_ref(&self) -> Cow<'_, str> {
        let node = self.tree.node(self.id);
        let text = self.namespace_node().map_or_else(|| node.text(), |(_, namespace)| namespace.into());
        work::spend(STEPS_PER_CALL / 2 + node.node_count() + text.len() / BYTES_PER_STEP);
        text
    }

    fn base_uri(&self) -> &str {
        ""
    }

    fn schema_type(&self) -> Option<SimpleTypeKey> {
        None
    }

    fn typed_value(&self) -> TypedValue {
        TypedValue::Untyped
    }
}

//! The four types of XPath 1.0, and the conversions between them.

use crate::characters::trim;
use crate::tree::{Kind, Name, check_name};
use crate::{Node, NodeId, QName, Tree};

#[derive(Clone, Debug)]
pub enum Value {
    Boolean(bool),
    Number(f64),
    String(String),
    /// In document order.
    Nodes(Vec<Selected>),
}

/// A node with the tree that holds it. A selected document node is given as its root element.
#[derive(Clone, Debug)]
pub struct Selected {
    pub tree: Tree,
    pub id: NodeId,
}

impl Selected {
    pub fn root(tree: Tree) -> Selected {
        Selected { tree, id: NodeId::ROOT }
    }

    /// A text node that belongs to no value.
    pub fn text(text: &str) -> Selected {
        let (tree, id) = Tree::carrying(Kind::Text, Name::unprefixed("", ""), text);
        Selected { tree, id }
    }

    /// An attribute that belongs to no value.
    pub fn attribute(name: &QName, value: &str) -> Result<Selected, String> {
        let prefix = if name.namespace == crate::XSI_NAMESPACE { "xsi" } else { "" };
        Selected::prefixed_attribute(Name { prefix, namespace: &name.namespace, local: &name.local }, value)
    }

    pub(super) fn prefixed_attribute(name: Name, value: &str) -> Result<Selected, String> {
        check_name(name)?;
        if name.namespace.is_empty() && name.local == "xmlns" {
            return Err("`xmlns` is no name for an attribute".into());
        }
        let (tree, id) = Tree::carrying(Kind::Attribute, name, value);
        Ok(Selected { tree, id })
    }

    pub fn node(&self) -> Node<'_> {
        self.tree.node(self.id)
    }
}

impl Value {
    pub fn boolean(&self) -> bool {
        match self {
            Value::Boolean(truth) => *truth,
            Value::Number(number) => *number != 0.0 && !number.is_nan(),
            Value::String(text) => !text.is_empty(),
            Value::Nodes(nodes) => !nodes.is_empty(),
        }
    }

    pub fn number(&self) -> f64 {
        match self {
            Value::Boolean(truth) => f64::from(*truth),
            Value::Number(number) => *number,
            Value::String(text) => parse_number(text),
            Value::Nodes(nodes) => nodes.first().map_or(f64::NAN, |first| parse_number(&first.node().text())),
        }
    }

    pub fn string(&self) -> String {
        match self {
            Value::Boolean(truth) => truth.to_string(),
            Value::Number(number) => format_number(*number),
            Value::String(text) => text.clone(),
            Value::Nodes(nodes) => nodes.first().map_or(String::new(), |first| first.node().text().into_owned()),
        }
    }
}

/// XPath 1.0 knows no plus sign, no exponent and no name for infinity.
pub(super) fn parse_number(text: &str) -> f64 {
    let text = trim(text);
    let is_plain = text.strip_prefix('-').unwrap_or(text).bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    if is_plain { text.parse().unwrap_or(f64::NAN) } else { f64::NAN }
}

fn format_number(number: f64) -> String {
    match number {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        // This also matches negative zero.
        0.0 => "0".into(),
        // Rust gives the shortest digits that identify the number, and never an exponent.
        _ => number.to_string(),
    }
}

//! Expressions, and the two sides of a `copy`.

use serde::{Deserialize, Serialize};
use staffel_xml::{Tree, XPath};

use super::{PartnerLinkId, Position, VariableId};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expression {
    pub position: Position,
    pub xpath: XPath,
    /// What each of `xpath.variables()` stands for, in the same order.
    pub variables: Vec<ValueRef>,
    /// The indices of those that stand for a whole message, as ODE allows.
    pub messages: Vec<usize>,
    /// The calls of `bpel:getVariableProperty` and `bpel:getVariableData` in it.
    pub properties: Vec<PropertyCall>,
}

impl Expression {
    /// One that uses no variable and no extension function.
    pub fn plain(position: Position, xpath: XPath) -> Expression {
        Expression { position, xpath, variables: Vec::new(), messages: Vec::new(), properties: Vec::new() }
    }
}

/// One part of a message variable, or a whole variable of another kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ValueRef {
    pub variable: VariableId,
    /// An index into the message type's parts, which ODE's headers follow; 0 if the variable is no message.
    pub part: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PropertyCall {
    pub function: String,
    /// The literal arguments as they are written.
    pub arguments: Vec<String>,
    pub value: ValueRef,
    pub query: Option<XPath>,
}

/// Where a message keeps a property.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Alias {
    pub part: String,
    pub query: Option<XPath>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Copy {
    pub position: Position,
    pub from: From,
    pub to: To,
    pub options: CopyOptions,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct CopyOptions {
    pub keep_source_name: bool,
    pub ignore_missing_source: bool,
    pub ignore_unset_source: bool,
    pub insert_missing_target: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum From {
    /// A whole message variable.
    Message(VariableId),
    /// A variable or part, with its query; a property is its alias written out like this.
    Value {
        value: ValueRef,
        query: Option<Expression>,
    },
    Expression(Expression),
    Element(Tree),
    Text(String),
    MyRole(PartnerLinkId),
    PartnerRole(PartnerLinkId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum To {
    /// A whole message variable.
    Message(VariableId),
    /// A variable or part, with its query; a property is its alias written out like this.
    Value {
        value: ValueRef,
        query: Option<Expression>,
    },
    /// An expression, with the variable or part that it starts with.
    Expression {
        value: ValueRef,
        expression: Expression,
    },
    PartnerRole(PartnerLinkId),
}

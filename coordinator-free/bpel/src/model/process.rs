//! A process and what its scopes declare.

use serde::{Deserialize, Serialize};
use staffel_xml::{QName, Stylesheets};

use super::{
    Activity, Content, Expression, From, Inbound, MessageType, OdeData, Parameters, PartnerSettings, ServiceId,
    SimpleKind, Timer,
};
use crate::table_index;

table_index!(
    /// Scope 0 is the process itself.
    ScopeId => ScopeDeclaration
);
table_index!(VariableId => Variable);
table_index!(PartnerLinkId => PartnerLink);
table_index!(CorrelationSetId => CorrelationSet);
table_index!(ExchangeId => MessageExchange);
table_index!(LinkId => Link);

#[derive(Clone, Debug)]
pub struct Process {
    pub name: QName,
    /// Its path in the bundle.
    pub file: String,
    pub position: Position,
    pub declarations: Declarations,
    pub scope: Scope,
    pub parameters: Parameters,
}

/// Everything that is declared anywhere in a process. An inner declaration that hides an outer one has its own entry.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Declarations {
    pub scopes: Vec<ScopeDeclaration>,
    pub variables: Vec<Variable>,
    pub partner_links: Vec<PartnerLink>,
    pub correlation_sets: Vec<CorrelationSet>,
    pub exchanges: Vec<MessageExchange>,
    pub links: Vec<Link>,
    pub ode: OdeData,
    /// By the locations that calls of `doXslTransform` give.
    pub stylesheets: Stylesheets,
}

/// Where an element starts in its file. Lines and columns count from 1, the offset in bytes of the decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
    pub offset: u32,
}

/// Something that owns declarations: the process, a `scope`, or a `catch` or `catchAll`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScopeDeclaration {
    pub name: Option<String>,
    pub position: Position,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub scope: ScopeId,
    pub kind: VariableKind,
    /// The only domains that may see it, if there is such a rule.
    pub confined_to: Option<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum VariableKind {
    Message(MessageType),
    Value(Content),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartnerLink {
    pub name: String,
    pub scope: ScopeId,
    /// The service that `myRole` is offered as.
    pub provides: Option<ServiceId>,
    pub partner: Option<Partner>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Partner {
    pub service: ServiceId,
    pub settings: PartnerSettings,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CorrelationSet {
    pub name: String,
    pub scope: ScopeId,
    pub properties: Vec<Property>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Property {
    pub name: QName,
    pub kind: SimpleKind,
}

/// A declared exchange, or the default one of the process, of a parallel `forEach`'s scope or of an `onEvent`'s.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MessageExchange {
    pub name: Option<String>,
    pub scope: ScopeId,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Link {
    pub name: String,
}

/// A `scope`, the process, or the scope implied by an `invoke` with handlers of its own.
#[derive(Clone, Debug)]
pub struct Scope {
    pub id: ScopeId,
    pub isolated: bool,
    /// With inheritance applied.
    pub exit_on_standard_fault: bool,
    /// Inline initialisations, in document order.
    pub initialisers: Vec<Initialiser>,
    /// In document order, with `catchAll` last.
    pub catches: Vec<Catch>,
    pub compensation_handler: Option<Box<Activity>>,
    pub termination_handler: Option<Box<Activity>>,
    pub on_events: Vec<OnEvent>,
    pub on_alarms: Vec<OnAlarm>,
    pub body: Box<Activity>,
}

#[derive(Clone, Debug)]
pub struct Initialiser {
    pub position: Position,
    pub variable: VariableId,
    pub from: From,
}

/// A `catch`; with neither name nor variable, a `catchAll`.
#[derive(Clone, Debug)]
pub struct Catch {
    /// Owns the fault variable.
    pub id: ScopeId,
    pub fault_name: Option<QName>,
    pub variable: Option<VariableId>,
    pub body: Activity,
}

#[derive(Clone, Debug)]
pub struct OnEvent {
    pub position: Position,
    /// Its variables belong to the scope.
    pub inbound: Inbound,
    /// Always a scope.
    pub scope: Activity,
}

#[derive(Clone, Debug)]
pub struct OnAlarm {
    pub position: Position,
    pub timer: Option<Timer>,
    pub repeat_every: Option<Expression>,
    /// Always a scope.
    pub scope: Activity,
}

//! Lexical scoping: what a name means at the element being read.

use std::collections::HashMap;

use super::Reader;
use crate::model::{CorrelationSetId, ExchangeId, PartnerLinkId, ScopeId, VariableId};
use crate::source::{Element, Span};

/// A name whose declaration is faulty maps to `None`, so that its uses raise no errors of their own.
pub type Names<'a, Id> = HashMap<&'a str, Option<Id>>;

/// A scope, or one of its fault, compensation and termination handlers.
pub struct Frame<'a> {
    pub id: ScopeId,
    pub handler: Option<Handler>,
    /// These two hold for the frames inside it as well.
    pub is_isolated: bool,
    pub exit_on_standard_fault: bool,
    pub variables: Names<'a, VariableId>,
    pub partner_links: Names<'a, PartnerLinkId>,
    pub correlation_sets: Names<'a, CorrelationSetId>,
    pub exchanges: Names<'a, ExchangeId>,
    pub default_exchange: Option<ExchangeId>,
    /// The named scopes immediately inside it.
    pub enclosed: HashMap<&'a str, Enclosed>,
    /// Whether some scope inside it has a fault or compensation handler.
    pub encloses_handlers: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Handler {
    Fault,
    Compensation,
    Termination,
}

pub struct Enclosed {
    pub id: ScopeId,
    /// Whether it, or a scope inside it, has a fault or compensation handler.
    pub has_handlers: bool,
}

/// A kind of declaration.
pub trait Declared: Copy {
    const NOUN: &'static str;
    const LIST: &'static str;
    fn names<'f, 'a>(frame: &'f mut Frame<'a>) -> &'f mut Names<'a, Self>;
}

macro_rules! declared {
    ($id:ty, $noun:literal, $list:literal, $field:ident) => {
        impl Declared for $id {
            const NOUN: &'static str = $noun;
            const LIST: &'static str = $list;

            fn names<'f, 'a>(frame: &'f mut Frame<'a>) -> &'f mut Names<'a, Self> {
                &mut frame.$field
            }
        }
    };
}

declared!(VariableId, "variable", "variables", variables);
declared!(PartnerLinkId, "partner link", "partnerLinks", partner_links);
declared!(CorrelationSetId, "correlation set", "correlationSets", correlation_sets);
declared!(ExchangeId, "message exchange", "messageExchanges", exchanges);

impl<'a> Reader<'_, 'a> {
    pub(super) fn push_frame(&mut self, id: ScopeId, handler: Option<Handler>) {
        let outer = self.frames.last();
        self.frames.push(Frame {
            id,
            handler,
            is_isolated: outer.is_some_and(|outer| outer.is_isolated),
            exit_on_standard_fault: outer.is_some_and(|outer| outer.exit_on_standard_fault),
            variables: Names::new(),
            partner_links: Names::new(),
            correlation_sets: Names::new(),
            exchanges: Names::new(),
            default_exchange: None,
            enclosed: HashMap::new(),
            encloses_handlers: false,
        });
    }

    pub(super) fn frame(&mut self) -> &mut Frame<'a> {
        self.frames.last_mut().expect("everything is read inside the process's frame")
    }

    /// `rule` is the one that a second declaration of the name breaks.
    pub(super) fn declare<Id: Declared>(
        &mut self,
        name: &'a str,
        id: Option<Id>,
        at: Span,
        rule: Option<&'static str>,
    ) {
        if Id::names(self.frame()).insert(name, id).is_some() {
            at.error(format!("this scope already has a {} `{name}`", Id::NOUN)).rule(rule).hint("rename one of them");
        }
    }

    pub(super) fn look_up<Id: Declared>(&mut self, name: &str, at: Span, rule: Option<&'static str>) -> Option<Id> {
        let found = self.frames.iter_mut().rev().find_map(|frame| Id::names(frame).get(name).copied());
        found.unwrap_or_else(|| {
            if Id::NOUN == VariableId::NOUN && self.event_variables.contains(name) {
                let message = format!("the variable `{name}` exists only in the scope of its <onEvent>");
                return at.error(message).rule("SA00095").none();
            }
            at.error(format!("the {} `{name}` is not declared", Id::NOUN))
                .rule(rule.or((Id::NOUN == PartnerLinkId::NOUN).then_some("SA00010")))
                .hint(format!("check the name, or add it to the <{}> of a scope around this", Id::LIST))
                .none()
        })
    }

    /// The declaration that an attribute names.
    pub(super) fn named_by<Id: Declared>(&mut self, user: Element, attribute: &str) -> Option<Id> {
        self.look_up(user.required(attribute)?, user.at(attribute), None)
    }

    /// The partner link that an element names, which must have this role.
    pub(super) fn link_with_role(
        &mut self,
        user: Element,
        role: &str,
        rule: impl Into<Option<&'static str>>,
    ) -> Option<PartnerLinkId> {
        let id: PartnerLinkId = self.named_by(user, "partnerLink")?;
        let declaration = self.partner_link_elements[id.0 as usize];
        if declaration.has(role) {
            return Some(id);
        }
        user.at("partnerLink")
            .error(format!("the partner link `{}` has no `{role}`", self.declarations.partner_links[id].name))
            .rule(rule)
            .hint(format!("it is declared at {}", declaration.place()))
            .none()
    }
}

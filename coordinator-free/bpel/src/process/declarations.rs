//! Partner links, message exchanges, correlation sets and variables.

use std::collections::HashSet;

use super::{Reader, all, optional};
use crate::model::{
    CorrelationSet, CorrelationSetId, ExchangeId, Initialiser, MessageExchange, Partner, PartnerLink, PartnerLinkId,
    ServiceId, Variable, VariableId, VariableKind,
};
use crate::source::Element;
use crate::wsdl::Kind;

impl<'a> Reader<'_, 'a> {
    /// All that a scope declares but its variables.
    pub(super) fn declare_conversations(&mut self, scope: Element<'a>) {
        for element in scope.listed("partnerLinks", "partnerLink") {
            let Some(name) = element.required("name") else { continue };
            let id = self.partner_link(name, element);
            self.declare(name, id, element.at("name"), Some("SA00018"));
        }
        for element in scope.listed("messageExchanges", "messageExchange") {
            let Some(name) = element.required("name") else { continue };
            let id = self.exchange(Some(name));
            self.declare(name, Some(id), element.at("name"), None);
        }
        for element in scope.listed("correlationSets", "correlationSet") {
            let Some(name) = element.required("name") else { continue };
            let id = self.correlation_set(name, element);
            self.declare(name, id, element.at("name"), Some("SA00044"));
        }
    }

    fn partner_link(&mut self, name: &str, element: Element<'a>) -> Option<PartnerLinkId> {
        // The deployed address is used whichever way this is set, so only its form is checked.
        if element.yes_or_no("initializePartnerRole").is_some() && !element.has("partnerRole") {
            element.at("initializePartnerRole").breach("there is no `partnerRole` to initialise").rule("SA00017");
        }
        if !element.has("myRole") && !element.has("partnerRole") {
            return element.error("a partner link needs `myRole`, `partnerRole` or both").rule("SA00016").none();
        }
        let type_name = element.required_qname("partnerLinkType")?;
        let link_type = self.definitions.imported(Kind::LinkType, &type_name, element.at("partnerLinkType"))?;
        let [provides, calls] = ["myRole", "partnerRole"]
            .map(|role| optional(element.attribute(role), |_| self.service_of_role(name, element, link_type, role)));
        let (provides, calls) = (provides?, calls?);
        if let Some(service) = provides {
            self.services.provide(self.definitions, service, element);
        }
        let partner = calls.map(|service| Partner { service, settings: self.settings.for_partner(name) });
        let scope = self.frame().id;
        self.partner_link_elements.push(element);
        let link = PartnerLink { name: name.to_owned(), scope, provides, partner };
        Some(PartnerLinkId(append(&mut self.declarations.partner_links, link)))
    }

    fn service_of_role(&mut self, name: &str, link: Element, link_type: Element, role: &str) -> Option<ServiceId> {
        let port_type = self.definitions.port_type_of_role(link_type, link, role)?;
        let endpoints = self.selected.entry.map(|it| if role == "myRole" { &it.provides } else { &it.invokes });
        self.services.bind(self.definitions, port_type, endpoints.and_then(|it| it.get(name)), link.at(role))
    }

    pub(super) fn declare_default_exchange(&mut self) {
        self.frame().default_exchange = Some(self.exchange(None));
    }

    fn exchange(&mut self, name: Option<&str>) -> ExchangeId {
        let exchange = MessageExchange { name: name.map(str::to_owned), scope: self.frame().id };
        ExchangeId(append(&mut self.declarations.exchanges, exchange))
    }

    fn correlation_set(&mut self, name: &str, element: Element) -> Option<CorrelationSetId> {
        let at = element.at("properties");
        let property = |written| self.definitions.simple_property(element.required_expansion(written, at)?, at);
        let properties = all(element.required("properties")?.split_whitespace().map(property))?;
        let set = CorrelationSet { name: name.to_owned(), scope: self.frame().id, properties };
        Some(CorrelationSetId(append(&mut self.declarations.correlation_sets, set)))
    }

    /// An initialiser sees only the variables that are declared before its own.
    pub(super) fn declare_variables(&mut self, scope: Element<'a>) -> Vec<Initialiser> {
        let implicit: HashSet<&str> = self.frame().variables.keys().copied().collect();
        let mut initialisers = Vec::new();
        for element in scope.listed("variables", "variable") {
            let kind = self.variable_kind(element, ["messageType", "element", "type"], "SA00025");
            let from = element.child("from").and_then(|from| Some((from, self.copy_source(from)?)));
            let rule = match element.attribute("name").is_some_and(|name| implicit.contains(name)) {
                true if scope.parent().is_some_and(|parent| parent.tag() == "forEach") => "SA00076",
                true => "SA00086",
                false => "SA00023",
            };
            if let (Some(variable), Some((from_element, from))) = (self.variable(element, "name", kind, rule), from) {
                self.check_message_copy(from_element, &from, Some(variable));
                initialisers.push(Initialiser { position: from_element.position(), variable, from });
            }
        }
        initialisers
    }

    /// The type that exactly one of `attributes` must give. They name a message, an element and a type, in that order.
    pub(super) fn variable_kind<const N: usize>(
        &self,
        element: Element,
        attributes: [&str; N],
        rule: &'static str,
    ) -> Option<VariableKind> {
        let kinds = [Kind::Message, Kind::Element, Kind::Type];
        let mut given = kinds.into_iter().zip(attributes).filter(|(_, attribute)| element.has(attribute));
        match (given.next(), given.next()) {
            (Some((Kind::Message, attribute)), None) => {
                self.definitions.message_named_by(element, attribute).map(VariableKind::Message)
            }
            (Some((kind, attribute)), None) => {
                self.definitions.content_named_by(kind, element, attribute).map(VariableKind::Value)
            }
            _ => {
                let choices = crate::finding::listing(attributes);
                element.error(format!("the variable needs exactly one of {choices}")).rule(rule).none()
            }
        }
    }

    /// Declares the variable that `attribute` names in the current frame, which is faulty if it has no `kind`.
    pub(super) fn variable(
        &mut self,
        element: Element<'a>,
        attribute: &str,
        kind: Option<VariableKind>,
        duplicate_rule: &'static str,
    ) -> Option<VariableId> {
        let (name, at) = (element.required(attribute)?, element.at(attribute));
        if name.contains('.') {
            at.error(format!("the variable name `{name}` has a `.`, which expressions take for the start of a part"))
                .rule("SA00024");
        }
        let scope = self.frame().id;
        let variable = kind.map(|kind| Variable { name: name.to_owned(), scope, kind, confined_to: None });
        let id = variable.map(|variable| VariableId(append(&mut self.declarations.variables, variable)));
        self.declare(name, id, at, Some(duplicate_rule));
        id
    }
}

/// Gives the index of the new item.
pub(super) fn append<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    table.len() as u32 - 1
}

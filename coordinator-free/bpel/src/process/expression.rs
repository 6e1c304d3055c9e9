//! Resolves the variables and functions that an expression uses.

use staffel_xml::{Call, XPath};

use super::{Reader, all};
use crate::finding::listing;
use crate::model::{Expression, PropertyCall, ValueRef, VariableId, VariableKind};
use crate::namespace::{self, BPEL};
use crate::source::{Element, Span};
use crate::xpath;

impl Reader<'_, '_> {
    pub(super) fn expression(&mut self, element: Element) -> Option<Expression> {
        let xpath = xpath::read(element);
        let variables = all(xpath.variables().iter().map(|name| self.variable_reference(name, element)));
        let properties = all(xpath.calls().iter().map(|call| self.call(call, element)));
        Some(Expression { position: element.position(), xpath, variables: variables?, properties: properties? })
    }

    /// What `$name` stands for.
    fn variable_reference(&mut self, name: &str, element: Element) -> Option<ValueRef> {
        let (variable, part) = name.split_once('.').map_or((name, None), |(variable, part)| (variable, Some(part)));
        let variable = self.look_up(variable, element.span(), None)?;
        self.value(variable, part, element.span())
    }

    /// A part of a message variable, or the whole of another.
    pub(super) fn value(&self, variable: VariableId, part: Option<&str>, at: Span) -> Option<ValueRef> {
        let declared = &self.declarations.variables[variable];
        let name = &declared.name;
        let part = match (&declared.kind, part) {
            (VariableKind::Message(message), Some(part)) => message.required_part(part, at, None)?,
            (VariableKind::Value(_), None) => 0,
            (VariableKind::Message(message), None) => {
                let parts = listing(message.parts.iter().map(|part| &part.name));
                return at
                    .error(format!("`{name}` is a whole message, and XPath can see only its parts"))
                    .hint(format!("name one of its parts: {parts}"))
                    .none();
            }
            (VariableKind::Value(_), Some(part)) => {
                return at.error(format!("`{name}` is no message, so it has no part `{part}`")).rule("SA00034").none();
            }
        };
        Some(ValueRef { variable, part })
    }

    fn call(&mut self, call: &Call, element: Element) -> Option<PropertyCall> {
        let (namespace, local) = (call.name.namespace.as_str(), call.name.local.as_str());
        let message = match (namespace, local) {
            (BPEL, "getVariableProperty") => return self.property_call(call, element),
            (BPEL, "doXslTransform") => "`doXslTransform` is not supported yet".to_owned(),
            _ if namespace::is_ode(namespace) => format!("ODE's function `{local}` is not supported yet"),
            _ => format!("the function `{}` is unknown", call.name),
        };
        element.error(message).hint("there are the functions of XPath 1.0, and `bpel:getVariableProperty`").none()
    }

    fn property_call(&mut self, call: &Call, element: Element) -> Option<PropertyCall> {
        let at = element.span();
        let [Some(variable_name), Some(property_name)] = &call.arguments[..] else {
            return at
                .error("`getVariableProperty` takes two strings in quotes: a variable and a property")
                .rule("SA00030")
                .none();
        };
        let Some(property) = element.expand(property_name) else {
            return at.error(format!("the prefix of `{property_name}` is not declared")).rule("SA00031").none();
        };
        let variable: VariableId = self.look_up(variable_name, at, None)?;
        let place =
            self.definitions.property_of_variable(&property, &self.declarations.variables[variable].kind, at)?;
        let arguments = [variable_name.clone(), property_name.clone()];
        Some(PropertyCall { arguments, value: ValueRef { variable, part: place.part }, query: place.query })
    }
}

/// A join condition, which sees nothing but the status of the links that its activity is the target of.
pub fn join_condition(element: Element, links: &[&str]) -> XPath {
    let xpath = xpath::read(element);
    let known: std::collections::HashSet<&str> = links.iter().copied().collect();
    for name in xpath.variables().iter().filter(|name| !known.contains(name.as_str())) {
        element
            .error(format!("`${name}` is no incoming link of this activity"))
            .rule("SA00073")
            .hint(format!("its incoming links: {}", listing(links)));
    }
    for call in xpath.calls() {
        element.error(format!("a join condition cannot call `{}`", call.name.local)).rule("SA00028");
    }
    xpath
}

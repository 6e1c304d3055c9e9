//! Resolves the variables and functions that an expression uses.

use staffel_xml::{Call, XPath};

use super::{Reader, all, transforms};
use crate::finding::listing;
use crate::model::{Expression, OdeFunction, PropertyCall, ValueRef, VariableId, VariableKind};
use crate::namespace::{BPEL, BPEL_DRAFT};
use crate::source::{Element, Span};
use crate::xpath;

impl Reader<'_, '_> {
    pub(super) fn expression(&mut self, element: Element) -> Option<Expression> {
        let is_lenient = self.declarations.ode.is_lenient;
        let xpath = if is_lenient { xpath::read_as_ode(element) } else { xpath::read(element) };
        let mut expression = Expression::plain(element.position(), xpath.clone());
        let variables = all(xpath.variables().iter().enumerate().map(|(index, name)| {
            let Some(variable) = self.shown_message(name, element)? else {
                return self.variable_reference(name, element);
            };
            expression.messages.push(index);
            Some(ValueRef { variable, part: 0 })
        }));
        let calls = all(xpath.calls().iter().map(|call| self.call(call, element, &mut expression)));
        calls.and(variables).map(|variables| Expression { variables, ..expression })
    }

    /// The message variable that `$name` stands for, if ODE's way of showing one applies.
    fn shown_message(&mut self, name: &str, element: Element) -> Option<Option<VariableId>> {
        if !self.declarations.ode.is_lenient || name.contains('.') {
            return Some(None);
        }
        let variable: VariableId = self.look_up(name, element.span(), None)?;
        let kind = &self.declarations.variables[variable].kind;
        Some(matches!(kind, VariableKind::Message(message) if !message.parts.is_empty()).then_some(variable))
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

    /// Checks the call of an extension function, and adds to the expression what the call needs to run.
    fn call(&mut self, call: &Call, element: Element, expression: &mut Expression) -> Option<()> {
        let local = call.name.local.as_str();
        match (call.name.namespace.as_str(), local) {
            (BPEL | BPEL_DRAFT, "getVariableProperty") => {
                expression.properties.push(self.property_call(call, element)?)
            }
            (BPEL | BPEL_DRAFT, "getVariableData") => expression.properties.push(self.data_call(call, element)?),
            (BPEL | BPEL_DRAFT, "doXslTransform") => transforms::check_call(call, element),
            _ if let Some(function) = OdeFunction::named(&call.name) => {
                if let Err(wanted) = function.check_arguments(call.arguments.len()) {
                    return element
                        .error(format!("ODE's function `{local}` takes {wanted}"))
                        .hint("correct the arguments")
                        .none();
                }
            }
            _ => {
                let kind = if local.starts_with('$') { "variable" } else { "function" };
                return element
                    .error(format!("the {kind} `{}` is unknown", call.name))
                    .hint("there are those of XPath, of WS-BPEL and of Apache ODE")
                    .none();
            }
        }
        Some(())
    }

    /// ODE has kept this function of BPEL4WS 1.1.
    fn data_call(&mut self, call: &Call, element: Element) -> Option<PropertyCall> {
        let arguments = call.arguments.iter().cloned().collect::<Option<Vec<_>>>();
        let Some(arguments) = arguments.filter(|all| (1..=3).contains(&all.len())) else {
            return element
                .error("`getVariableData` takes strings in quotes: a variable, a part and a path")
                .hint("or write `$variable.part/path`")
                .none();
        };
        let variable: VariableId = self.look_up(&arguments[0], element.span(), None)?;
        let part = arguments.get(1).map(String::as_str).filter(|part| !part.is_empty());
        let value = self.value(variable, part, element.span())?;
        let query = arguments.get(2).map(|path| XPath::new(path.trim(), element.prefixes()));
        if let Some(error) = query.as_ref().and_then(XPath::error) {
            return element
                .error(format!("`{}` is not valid XPath 1.0: {error}", arguments[2]))
                .hint("correct the path")
                .none();
        }
        Some(PropertyCall { function: call.name.local.clone(), arguments, value, query })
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
        let (function, arguments) = (call.name.local.clone(), vec![variable_name.clone(), property_name.clone()]);
        Some(PropertyCall { function, arguments, value: ValueRef { variable, part: place.part }, query: place.query })
    }
}

/// A join condition, which sees nothing but the status of the links that its activity is the target of.
pub fn join_condition(element: Element, links: &[&str]) -> XPath {
    let xpath = xpath::read(element);
    let known: std::collections::HashSet<&str> = links.iter().copied().collect();
    let named = xpath.variables().iter().chain(xpath.calls().iter().filter_map(link_asked_for));
    for name in named.filter(|name| !known.contains(name.as_str())) {
        element
            .error(format!("`${name}` is no incoming link of this activity"))
            .rule("SA00073")
            .hint(format!("its incoming links: {}", listing(links)));
    }
    for call in xpath.calls().iter().filter(|call| link_asked_for(call).is_none()) {
        element.error(format!("a join condition cannot call `{}`", call.name.local)).rule("SA00028");
    }
    xpath
}

/// The link in a call of `getLinkStatus`, a function of BPEL4WS 1.1 that ODE has kept.
fn link_asked_for(call: &Call) -> Option<&String> {
    match (call.name.namespace.as_str(), call.name.local.as_str(), &call.arguments[..]) {
        (BPEL | BPEL_DRAFT, "getLinkStatus", [link]) => link.as_ref(),
        _ => None,
    }
}

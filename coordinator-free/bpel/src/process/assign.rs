//! `assign`, and the forms of `from` and `to`.

use staffel_xml::{QName, Tree};

use super::{Reader, all, optional};
use crate::finding::listing;
use crate::model::{
    ActivityKind, Content, Copy, CopyOptions, Expression, From, Part, To, ValueRef, VariableId, VariableKind,
};
use crate::source::Element;

/// The ways to write a `from` or a `to` (section 8.4).
enum Form {
    Variable,
    Property,
    PartnerLink,
    Literal,
    Expression,
}

/// What `Form::Variable` and `Form::Property` select.
enum Selection {
    Message(VariableId),
    Value(ValueRef, Option<Expression>),
}

impl Reader<'_, '_> {
    pub(super) fn assign(&mut self, element: Element) -> Option<ActivityKind> {
        if element.child("copy").or(element.child("extensionAssignOperation")).is_none() {
            element.error("<assign> needs a <copy>").hint("add one, or use <empty/>");
        }
        let validate = element.is_yes("validate");
        Some(ActivityKind::Assign { copies: all(element.children("copy").map(|copy| self.copy(copy)))?, validate })
    }

    fn copy(&mut self, element: Element) -> Option<Copy> {
        let options = CopyOptions {
            keep_source_name: element.is_yes("keepSrcElementName"),
            ignore_missing_source: element.is_yes("ignoreMissingFromData"),
            ignore_unset_source: element.is_yes("ignoreUninitializedFromVariable"),
            insert_missing_target: element.is_yes("insertMissingToData"),
        };
        let from = element.required_child("from").and_then(|from| self.copy_source(from));
        let to = element.required_child("to").and_then(|to| self.copy_target(to));
        let (from, to) = match (from?, to?) {
            (From::Expression(from), to @ To::Message(_)) if let Some(variable) = bare_message(&from) => {
                (From::Message(variable), to)
            }
            sides => sides,
        };
        self.check_message_copy(element, &from, if let To::Message(variable) = to { Some(variable) } else { None });
        Some(Copy { position: element.position(), from, to, options })
    }

    /// Only a warning, because the standard also defines the fault. `target` is a variable that is written as a whole.
    pub(super) fn check_message_copy(&self, copy: Element, from: &From, target: Option<VariableId>) {
        let message_in = |variable: Option<VariableId>| match &self.declarations.variables[variable?].kind {
            VariableKind::Message(message) => Some(&message.name),
            VariableKind::Value(_) => None,
        };
        let source = if let From::Message(variable) = from { Some(*variable) } else { None };
        let sides = [source, target].map(message_in);
        if sides[0] != sides[1] {
            let [source, target] =
                sides.map(|it| it.map_or("a value".to_owned(), |name| format!("a message `{name}`")));
            copy.warning(format!("copying {source} to {target} raises `mismatchedAssignmentFailure`"))
                .rule("SA00043")
                .hint("a whole message can only be copied to one of the same type: name a `part`");
        }
    }

    pub(super) fn copy_source(&mut self, from: Element) -> Option<From> {
        match form_of(from, self.declarations.ode.is_lenient)? {
            Form::Variable | Form::Property => Some(match self.selection(from)? {
                Selection::Message(variable) => From::Message(variable),
                Selection::Value(value, query) => From::Value { value, query },
            }),
            Form::PartnerLink => match from.required("endpointReference")? {
                "myRole" => self.link_with_role(from, "myRole", "SA00035").map(From::MyRole),
                "partnerRole" => self.link_with_role(from, "partnerRole", "SA00036").map(From::PartnerRole),
                _ => from
                    .at("endpointReference")
                    .error("`endpointReference` must be `myRole` or `partnerRole`")
                    .hint("write one of the two")
                    .none(),
            },
            Form::Literal => literal(from.required_child("literal")?),
            Form::Expression => self.expression(from).map(From::Expression),
        }
    }

    fn copy_target(&mut self, to: Element) -> Option<To> {
        match form_of(to, self.declarations.ode.is_lenient)? {
            Form::Variable | Form::Property => Some(match self.selection(to)? {
                Selection::Message(variable) => To::Message(variable),
                Selection::Value(value, query) => To::Value { value, query },
            }),
            Form::PartnerLink => {
                let link = self.link_with_role(to, "partnerRole", "SA00037")?;
                self.assigned.insert(link);
                Some(To::PartnerRole(link))
            }
            Form::Literal => to.error("a literal cannot be written to").rule("SA00032").none(),
            Form::Expression => self.target_expression(to),
        }
    }

    fn target_expression(&mut self, to: Element) -> Option<To> {
        let expression = self.expression(to)?;
        if let Some(variable) = bare_message(&expression) {
            return Some(To::Message(variable));
        }
        let xpath = &expression.xpath;
        match xpath.variables().iter().position(|name| Some(name.as_str()) == xpath.leading_variable()) {
            Some(index) if expression.messages.contains(&index) => {
                let hint = format!("write `${}.PART/...`", xpath.variables()[index]);
                to.error("a path in a <to> cannot begin with a whole message").hint(hint).none()
            }
            Some(index) => Some(To::Expression { value: expression.variables[index], expression }),
            None => {
                to.error("the expression in a <to> must be a path that begins with a variable").rule("SA00033").none()
            }
        }
    }

    fn selection(&mut self, element: Element) -> Option<Selection> {
        let variable: VariableId = self.named_by(element, "variable")?;
        let kind = &self.declarations.variables[variable].kind;
        if element.has("property") {
            let property = element.required_qname("property")?;
            let place = self.definitions.property_of_variable(&property, kind, element.at("property"))?;
            let query = place.query.map(|xpath| Expression::plain(element.position(), xpath));
            return Some(Selection::Value(ValueRef { variable, part: place.part }, query));
        }
        let (part, query) = (element.attribute("part"), element.child("query"));
        if matches!(kind, VariableKind::Message(_)) && part.is_none() && query.is_none() && !element.has("header") {
            return Some(Selection::Message(variable));
        }
        let value = match element.has("header") {
            true => self.header(variable, element),
            false => self.value(variable, part, element.at("part")),
        };
        let query = optional(query, |query| self.expression(query));
        Some(Selection::Value(value?, query?))
    }

    fn header(&mut self, variable: VariableId, element: Element) -> Option<ValueRef> {
        let name = element.required("header")?;
        let VariableKind::Message(message) = &self.declarations.variables[variable].kind else {
            return element
                .at("header")
                .error("only a message variable has headers")
                .hint("name a variable that is declared with `messageType`")
                .none();
        };
        let headers = &mut self.declarations.ode.headers;
        let known = message.parts.iter().chain(headers.iter()).position(|part| part.name == name);
        let part = known.unwrap_or_else(|| {
            headers.push(Part { name: name.to_owned(), content: Content::Element(QName::new("", name)) });
            message.parts.len() + headers.len() - 1
        });
        Some(ValueRef { variable, part })
    }
}

/// The message variable that an expression is only the name of.
fn bare_message(expression: &Expression) -> Option<VariableId> {
    let index = *expression.messages.first()?;
    let is_bare = expression.xpath.source().strip_prefix('$') == Some(&expression.xpath.variables()[index]);
    is_bare.then_some(expression.variables[index].variable)
}

/// ODE takes the first of these forms that is there, and ignores the rest of the element.
fn form_for_ode(given: &[&str], is_from: bool) -> Option<(Form, &'static str)> {
    let has = |name| given.contains(&name);
    Some(match () {
        () if has("literal") && is_from => (Form::Literal, "literal"),
        () if has("variable") && has("property") => (Form::Property, "property"),
        () if has("variable") => (Form::Variable, "variable"),
        () if has("partnerLink") => (Form::PartnerLink, "partnerLink"),
        () if has("expression") => (Form::Expression, "expression"),
        () => return None,
    })
}

fn form_of(element: Element, is_lenient: bool) -> Option<Form> {
    let attributes =
        ["variable", "part", "header", "property", "partnerLink", "endpointReference", "expressionLanguage"];
    let mut given: Vec<&str> = attributes.into_iter().filter(|attribute| element.has(attribute)).collect();
    given.extend(["query", "literal"].into_iter().filter(|child| element.child(child).is_some()));
    given.extend((!element.text().trim().is_empty()).then_some("expression"));
    let is_from = element.tag() == "from";
    Some(match given[..] {
        ["variable"] | ["variable", "part" | "header" | "query"] | ["variable", "part" | "header", "query"] => {
            Form::Variable
        }
        ["variable", "property"] => Form::Property,
        ["partnerLink", "endpointReference"] if is_from => Form::PartnerLink,
        ["partnerLink"] if !is_from => Form::PartnerLink,
        ["literal"] => Form::Literal,
        [] | ["expression"] | ["expressionLanguage", "expression"] => Form::Expression,
        _ if is_lenient && let Some((form, taken)) = form_for_ode(&given, is_from) => {
            element
                .warning(format!("{element} has no form with {}; as in ODE, its `{taken}` counts", listing(given)))
                .rule("SA00032");
            form
        }
        _ => {
            let link = if is_from { "`partnerLink` with `endpointReference`; a <literal>" } else { "`partnerLink`" };
            return element
                .error(format!("{element} has no form with just {}", listing(given)))
                .rule("SA00032")
                .hint(format!(
                    "write one of: `variable` with `part` and <query> or with `property`; {link}; an expression"
                ))
                .none();
        }
    })
}

fn literal(literal: Element) -> Option<From> {
    let text = literal.text();
    let mut elements = literal.elements();
    match (elements.next(), elements.next()) {
        (None, _) => Some(From::Text(text)),
        (Some(only), None) if text.trim().is_empty() => Some(From::Element(Tree::from_source(only.node))),
        _ => literal.error("a <literal> holds either text or one element").rule("SA00038").none(),
    }
}

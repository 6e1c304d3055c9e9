//! The variables that a message is taken from or put into.

use super::{Reader, all};
use crate::finding::listing;
use crate::model::{Content, MessageType, Payload, VariableId, VariableKind};
use crate::source::Element;

/// How an activity names the variables for one message, and the rules that the standard has for it there.
pub struct Site {
    variable: &'static str,
    parts: &'static Parts,
    /// Broken by giving both a variable and parts.
    both_rule: &'static str,
    /// Broken by a variable of the wrong type.
    type_rule: &'static str,
}

struct Parts {
    list: &'static str,
    item: &'static str,
    variable: &'static str,
    /// Broken by a part that the message does not have.
    unknown_rule: &'static str,
    is_outgoing: bool,
}

const FROM_PARTS: &Parts =
    &Parts { list: "fromParts", item: "fromPart", variable: "toVariable", unknown_rule: "SA00053", is_outgoing: false };
const TO_PARTS: &Parts =
    &Parts { list: "toParts", item: "toPart", variable: "fromVariable", unknown_rule: "SA00054", is_outgoing: true };

pub const INVOKE_INPUT: Site =
    Site { variable: "inputVariable", parts: TO_PARTS, both_rule: "SA00051", type_rule: "SA00048" };
pub const INVOKE_OUTPUT: Site =
    Site { variable: "outputVariable", parts: FROM_PARTS, both_rule: "SA00052", type_rule: "SA00048" };
pub const RECEIVE: Site = Site { variable: "variable", parts: FROM_PARTS, both_rule: "SA00055", type_rule: "SA00058" };
pub const REPLY: Site = Site { variable: "variable", parts: TO_PARTS, both_rule: "SA00059", type_rule: "SA00058" };
pub const ON_MESSAGE: Site = Site { both_rule: "SA00063", ..RECEIVE };
const ON_EVENT: Site = Site { both_rule: "SA00085", type_rule: "SA00087", ..RECEIVE };

impl<'a> Reader<'_, 'a> {
    /// `message` is `None` after an error, and then only the names are checked.
    pub(super) fn payload(&mut self, element: Element, site: &Site, message: Option<&MessageType>) -> Option<Payload> {
        let (attribute, list) = (site.variable, site.parts.list);
        let message = message.filter(|message| message.is_known());
        let is_blank = element.attribute(attribute) == Some("");
        if is_blank {
            element.at(attribute).warning(format!("the empty `{attribute}` is ignored")).hint("remove it");
        }
        match (element.has(attribute) && !is_blank, element.child(list)) {
            (true, Some(parts)) => {
                parts.error(format!("{element} takes `{attribute}` or {parts}, not both")).rule(site.both_rule).none()
            }
            (true, None) => {
                let variable = self.named_by(element, attribute)?;
                self.whole_message(element, site, variable, message?)
            }
            (false, Some(parts)) => self.parts(parts, site.parts, message),
            (false, None) if message?.parts.is_empty() => Some(Payload::None),
            (false, None) => {
                let text = format!("{element} needs `{attribute}` or <{list}> for the message `{}`", message?.name);
                // A message can be dropped, but not made from nothing.
                if site.parts.is_outgoing { element.error(text) } else { element.breach(text) }.rule("SA00047");
                Some(Payload::None)
            }
        }
    }

    /// An `onEvent` declares the variables that it fills.
    pub(super) fn event_payload(&mut self, element: Element<'a>, message: Option<&MessageType>) -> Option<Payload> {
        let types = ["messageType", "element"];
        if element.has("variable") {
            let kind = self.variable_kind(element, types, "SA00090");
            self.variable(element, "variable", kind, "SA00086");
        } else if let Some(attribute) = types.into_iter().find(|attribute| element.has(attribute)) {
            let rule = if element.child("fromParts").is_some() { "SA00085" } else { "SA00090" };
            element.at(attribute).error(format!("`{attribute}` needs a `variable`")).rule(rule);
        }
        for item in element.listed("fromParts", "fromPart") {
            let part = message.and_then(|it| it.parts.iter().find(|part| Some(&*part.name) == item.attribute("part")));
            self.variable(item, "toVariable", part.map(|part| VariableKind::Value(part.content.clone())), "SA00086");
        }
        self.payload(element, &ON_EVENT, message)
    }

    fn whole_message(&self, element: Element, site: &Site, id: VariableId, message: &MessageType) -> Option<Payload> {
        let variable = &self.declarations.variables[id];
        let only_element = match &message.parts[..] {
            [only] if matches!(only.content, Content::Element(_)) => Some(&only.content),
            _ => None,
        };
        let (fits, held) = match &variable.kind {
            VariableKind::Message(own) => (own == message, format!("the message `{}`", own.name)),
            VariableKind::Value(content) => (Some(content) == only_element, content.in_words()),
        };
        if fits {
            return Some(if message.parts.is_empty() { Payload::None } else { Payload::Variable(id) });
        }
        let alternative = only_element.map(|content| format!(", or with {}", content.in_words())).unwrap_or_default();
        element
            .at(site.variable)
            .error(format!("`{}` holds {held}, but the operation has the message `{}`", variable.name, message.name))
            .rule(site.type_rule)
            .hint(format!("declare the variable with that message type{alternative}"))
            .none()
    }

    fn parts(&mut self, list: Element, parts: &Parts, message: Option<&MessageType>) -> Option<Payload> {
        let variables = all(list.children(parts.item).map(|item| self.part_variable(item, parts.variable)));
        let message = message?;
        if message.parts.is_empty() {
            let text = format!("the message `{}` has no parts", message.name);
            return list.error(text).rule("SA00047").hint(format!("remove {list}")).none();
        }
        list.required_child(parts.item);
        let mut unnamed: Vec<&str> = message.parts.iter().map(|part| part.name.as_str()).collect();
        let names = all(list.children(parts.item).map(|item| {
            let name = item.required("part")?;
            message.required_part(name, item.at("part"), Some(parts.unknown_rule))?;
            if parts.is_outgoing && !unnamed.contains(&name) {
                item.at("part").error(format!("the part `{name}` is given twice")).hint("remove one of them");
            }
            unnamed.retain(|other| *other != name);
            Some(name.to_owned())
        }));
        if parts.is_outgoing && !unnamed.is_empty() {
            list.error(format!("every part needs a <toPart>, and there is none for {}", listing(unnamed)))
                .rule("SA00050");
        }
        Some(Payload::Parts(names?.into_iter().zip(variables?).collect()))
    }

    fn part_variable(&mut self, item: Element, attribute: &str) -> Option<VariableId> {
        let id: VariableId = self.named_by(item, attribute)?;
        let variable = &self.declarations.variables[id];
        if matches!(variable.kind, VariableKind::Message(_)) {
            item.at(attribute)
                .error(format!("`{}` is a whole message, and cannot stand for one part", variable.name))
                .hint("use a variable declared with `element` or `type`");
        }
        Some(id)
    }
}

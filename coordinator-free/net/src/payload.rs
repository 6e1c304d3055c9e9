//! Moving messages into and out of variables.

use staffel_bpel::model::{Content, Message, MessageType, Part, Payload, ValueRef, VariableId, VariableKind};
use staffel_xml::{NodeId, QName, Tree};

use crate::step::{OrFault, Step};

/// The value of a part or variable that nothing has been copied into yet.
pub fn blank(name: &str, content: &Content) -> Tree {
    match content {
        Content::Element(element) => Tree::element(element, ""),
        Content::Type { .. } => Tree::element(&QName::new("", name), ""),
    }
}

/// A value as it is after being copied into a part or variable of that name and content.
fn recast(value: &Tree, name: &str, content: &Content) -> Tree {
    let mut recast = blank(name, content);
    match content {
        Content::Type { simple: Some(_), .. } => recast.replace_text(NodeId::ROOT, &value.root().text()),
        _ => recast.replace_element(NodeId::ROOT, value.root(), false),
    }
    recast
}

fn whole(variable: VariableId) -> ValueRef {
    ValueRef { variable, part: 0 }
}

impl Step<'_> {
    pub fn compose(&self, payload: &Payload, message_type: &MessageType) -> OrFault<Message> {
        let variables = self.variables();
        let parts = message_type.parts.iter().enumerate().map(|(index, part)| {
            let value = match payload {
                Payload::Variable(variable) => variables.read(ValueRef { variable: *variable, part: index })?.clone(),
                Payload::Parts(parts)
                    if let Some((_, variable)) = parts.iter().find(|(name, _)| *name == part.name) =>
                {
                    recast(variables.read(whole(*variable))?, &part.name, &part.content)
                }
                _ => return Err(self.fault("uninitializedVariable", format!("nothing fills part {}", part.name))),
            };
            Ok((part.name.clone(), value))
        });
        let mut parts = parts.collect::<OrFault<Vec<_>>>()?;
        if let Payload::Variable(variable) = *payload
            && matches!(self.net.declarations.variables[variable].kind, VariableKind::Message(_))
        {
            let headers = self.net.declarations.ode.headers.iter().zip(parts.len()..);
            let set = |(header, part): (&Part, _)| {
                Some((header.name.clone(), variables.find(ValueRef { variable, part })?.clone()))
            };
            parts.extend(headers.filter_map(set));
        }
        Ok(Message { parts })
    }

    pub fn keep(&mut self, payload: &Payload, message: &Message) {
        match payload {
            Payload::None => {}
            Payload::Variable(variable) => self.keep_in(*variable, message),
            Payload::Parts(parts) => {
                for (part, variable) in parts {
                    let (name, content) = self.declared(whole(*variable));
                    self.set(whole(*variable), message.part(part).map(|value| recast(value, name, content)));
                }
            }
        }
    }

    /// An element variable takes the message's only part.
    pub fn keep_in(&mut self, variable: VariableId, message: &Message) {
        match &self.net.declarations.variables[variable].kind {
            VariableKind::Message(message_type) => {
                for (index, part) in message_type.parts.iter().enumerate() {
                    self.set(ValueRef { variable, part: index }, message.part(&part.name).cloned());
                }
                for (header, part) in self.net.declarations.ode.headers.iter().zip(message_type.parts.len()..) {
                    let is_own_part = message_type.parts.iter().any(|own| own.name == header.name);
                    self.set(ValueRef { variable, part }, message.part(&header.name).filter(|_| !is_own_part).cloned());
                }
            }
            VariableKind::Value(_) => self.set(whole(variable), message.parts.first().map(|(_, value)| value.clone())),
        }
    }

    pub fn set(&mut self, value: ValueRef, tree: Option<Tree>) {
        let key = self.value_key(self.net.slot(value));
        self.write(key, tree);
    }
}

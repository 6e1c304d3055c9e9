//! Partner link types, port types and their operations.

use std::collections::HashSet;

use staffel_xml::QName;

use super::{Definitions, Kind};
use crate::finding::listing;
use crate::model::{DeclaredFault, MessageType};
use crate::namespace::LINK_TYPE;
use crate::source::Element;

#[derive(Clone)]
pub struct PortType<'a> {
    pub name: QName,
    pub definition: Element<'a>,
}

/// An operation before a binding says how it travels.
pub(super) struct Signature<'a> {
    pub name: &'a str,
    pub input: MessageType,
    pub output: Option<MessageType>,
    pub faults: Vec<DeclaredFault>,
}

impl<'a> Definitions<'a> {
    /// The port type of the role that a partner link names in `attribute`.
    pub fn port_type_of_role(&self, link_type: Element, link: Element, attribute: &str) -> Option<PortType<'a>> {
        let wanted = link.required(attribute)?;
        if link_type.namespace() != LINK_TYPE {
            link_type
                .warning("this partner link type is in a namespace from before WS-BPEL 2.0")
                .hint(format!("the standard's is {LINK_TYPE}"));
        }
        let Some(role) = link_type.children("role").find(|role| role.attribute("name") == Some(wanted)) else {
            let roles = listing(link_type.children("role").filter_map(|role| role.attribute("name")));
            return link
                .at(attribute)
                .error(format!("the partner link type has no role `{wanted}`"))
                .hint(format!("its roles: {roles}"))
                .none();
        };
        // BPEL4WS 1.1 names the port type in a child.
        let child = role.child("portType").filter(|_| link_type.namespace() != LINK_TYPE);
        let (holder, attribute) = child.map_or((role, "portType"), |child| (child, "name"));
        let name = holder.required_qname(attribute)?;
        let definition = self.defined(Kind::PortType, &name, holder.at(attribute))?;
        Some(PortType { name, definition })
    }

    pub(super) fn signatures(&self, port_type: &PortType<'a>) -> Option<Vec<Signature<'a>>> {
        let mut names = HashSet::new();
        let mut signatures = Vec::new();
        for operation in port_type.definition.children("operation") {
            if let Some(name) = operation.attribute("name")
                && !names.insert(name)
            {
                operation
                    .at("name")
                    .error(format!("the port type already has an operation `{name}`"))
                    .rule("SA00002")
                    .hint("WS-BPEL has no overloading: rename one of them");
            }
            signatures.push(self.signature(operation, &port_type.name.namespace));
        }
        signatures.into_iter().collect()
    }

    fn signature(&self, operation: Element<'a>, namespace: &str) -> Option<Signature<'a>> {
        let name = operation.required("name")?;
        check_direction(operation);
        let fault = |fault: Element| {
            let name = QName::new(namespace, fault.required("name")?);
            Some(DeclaredFault { name, message: self.message_of(fault)? })
        };
        // ODE calls an operation that has no input with an empty message.
        let nothing = || Some(MessageType { name: QName::new(namespace, name), parts: Vec::new() });
        let input = operation.child("input").map_or_else(nothing, |input| self.message_of(input));
        let output = operation.child("output").map(|output| self.message_of(output));
        let faults: Vec<_> = operation.children("fault").map(fault).collect();
        let output = match output {
            Some(output) => Some(output?),
            None => None,
        };
        Some(Signature { name, input: input?, output, faults: faults.into_iter().collect::<Option<_>>()? })
    }

    fn message_of(&self, user: Element) -> Option<MessageType> {
        let name = user.required_qname("message")?;
        match self.defined(Kind::Message, &name, user.at("message")) {
            Some(definition) => self.message(name, definition),
            None => Some(MessageType { name: QName::new("", ""), parts: Vec::new() }),
        }
    }
}

impl MessageType {
    /// False of what fills in for an undefined message, so that the rest of its port type can still be checked.
    pub(crate) fn is_known(&self) -> bool {
        !self.name.local.is_empty()
    }
}

/// For every port type of a WSDL file, whether it is used or not.
pub(super) fn check_directions(definitions: Element) {
    definitions.listed("portType", "operation").for_each(check_direction);
}

fn check_direction(operation: Element) {
    let first = operation.elements().find(|child| ["input", "output"].contains(&child.tag()));
    if first.is_none_or(|first| first.tag() != "input") {
        let name = operation.attribute("name").unwrap_or_default();
        operation.breach(format!("the operation `{name}` does not begin with an <input>")).rule("SA00001");
    }
}

//! A message as one element, which is what a queue holds.
//!
//! A message with one part is that part's element. Any other is an element that holds those of its parts.

use staffel_xml::{QName, Shapes, Tree, escape_attribute, escape_text, is_element_name};

use super::{WireError, element_of};
use crate::model::{Content, DeclaredFault, Fault, FaultData, Message, MessageType, Operation, Part, Response};

/// `name` is for the element around several parts, or none.
pub fn write_message(name: &str, message_type: &MessageType, message: &Message) -> Result<Tree, WireError> {
    let parts = Vec::from_iter(message_type.parts.iter().filter_map(|part| message.part(&part.name)));
    match parts[..] {
        [only] if message_type.parts.len() == 1 => Ok(only.clone()),
        _ => Tree::element(&QName::new("", name), "")
            .root()
            .with_members(&Vec::from_iter(parts.iter().map(|part| part.root())))
            .map_err(WireError),
    }
}

pub fn read_message(shapes: &Shapes, message_type: &MessageType, element: &Tree) -> Result<Message, WireError> {
    let fits = |part: &Part, name: &QName| {
        *name == element_of(part) || shapes.substitution_steps(name, &element_of(part)).is_some()
    };
    let read = |part: &Part| {
        let (root, wanted) = (element.root(), element_of(part));
        let value = match (&part.content, message_type.parts.len()) {
            (Content::Type { .. }, 1) => root.renamed(&wanted, None),
            (_, 1) if fits(part, &root.name()) => Ok(element.clone()),
            (_, 1) => Err(format!("expected the element {wanted}, found {}", root.name())),
            _ => (root.elements().find(|child| fits(part, &child.name())).map(|child| child.to_tree()))
                .ok_or_else(|| format!("expected the element {wanted} in {}, for the part {}", root.name(), part.name)),
        };
        Ok((part.name.clone(), value.map_err(WireError)?))
    };
    Ok(Message { parts: message_type.parts.iter().map(read).collect::<Result<_, WireError>>()? })
}

/// Reads a reply, or what `write_fault` writes, of which only the name is required.
pub fn read_response(shapes: &Shapes, operation: &Operation, element: &Tree) -> Result<Response, WireError> {
    let (root, output) = (element.root(), operation.output.as_ref().expect("it has a reply"));
    let Some(local) = root.attribute("", "name").filter(|_| root.has_name("", "fault")) else {
        return read_message(shapes, output, element).map(Ok);
    };
    let namespace = root.attribute("", "namespace");
    let declared = operation.faults.iter().find(|it| it.name.is(namespace.unwrap_or(&it.name.namespace), local));
    let name = declared.map_or_else(|| QName::new(namespace.unwrap_or(""), local), |declared| declared.name.clone());
    if !is_element_name(&name.namespace, local) {
        return Err(WireError(format!("{:?} cannot be the name of a fault", format!("{local:.60}"))));
    }
    let (explanation, mut data): (Vec<_>, Vec<_>) = root.elements().partition(|child| child.has_name("", "message"));
    let data = match (data.pop(), declared) {
        (None, _) => None,
        (Some(data), None) => Some(FaultData::Element(data.to_tree())),
        (Some(data), Some(DeclaredFault { message: kind, .. })) => {
            let message = read_message(shapes, kind, &if kind.parts.len() == 1 { data } else { root }.to_tree())?;
            Some(FaultData::Message { message_type: kind.name.clone(), message })
        }
    };
    Ok(Err(Fault { name, data, explanation: explanation.iter().map(|it| it.text()).collect() }))
}

/// `<fault name="..." namespace="..."><message>...</message>` and its data.
pub fn write_fault(Fault { name, data, explanation }: &Fault) -> Result<Tree, WireError> {
    let mut text = String::from("<fault name=\"");
    escape_attribute(&name.local, &mut text);
    text += "\" namespace=\"";
    escape_attribute(&name.namespace, &mut text);
    text += "\"><message>";
    escape_text(&staffel_xml::without_forbidden(explanation), &mut text);
    text += "</message>";
    match data {
        Some(FaultData::Element(element)) => element.write_xml(&mut text),
        Some(FaultData::Message { message, .. }) => {
            message.parts.iter().for_each(|(_, part)| part.write_xml(&mut text))
        }
        None => {}
    }
    Ok(Tree::parse(&(text + "</fault>"))?)
}

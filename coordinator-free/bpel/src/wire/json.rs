//! Messages and faults as JSON. A message with one part is that part's content; any other is an object keyed by part.

use serde_json::Value;
use staffel_xml::{
    QName, Shapes, Tree, describe_json, is_element_name, parse_json, without_forbidden, write_json_string,
};

use super::{WireError, element_of};
use crate::model::{Content, DeclaredFault, Fault, FaultData, Message, MessageType, Operation, Part};

pub fn read_message(shapes: &Shapes, message_type: &MessageType, bytes: &[u8]) -> Result<Message, WireError> {
    if message_type.parts.is_empty() && bytes.trim_ascii().is_empty() {
        return Ok(Message::default());
    }
    let value = parse_json(bytes).map_err(|error| WireError(format!("malformed JSON: {error}")))?;
    message_from(shapes, message_type, &value, "$")
}

pub fn write_message(shapes: &Shapes, message_type: &MessageType, message: &Message) -> Vec<u8> {
    let mut out = Vec::with_capacity(256);
    write_parts(shapes, Some(message_type), message, &mut out);
    out
}

/// `{"fault": local name, "namespace": ..., "message": explanation, "data": ...}`, without `data` if there is none.
pub fn write_fault(shapes: &Shapes, operation: &Operation, fault: &Fault) -> Vec<u8> {
    let mut out = Vec::from(b"{\"fault\":");
    write_json_string(&fault.name.local, &mut out);
    out.extend(b",\"namespace\":");
    write_json_string(&fault.name.namespace, &mut out);
    out.extend(b",\"message\":");
    write_json_string(&fault.explanation, &mut out);
    if let Some(data) = &fault.data {
        out.extend(b",\"data\":");
        match data {
            FaultData::Element(element) => shapes.write_json(element.root(), None, &mut out),
            FaultData::Message { message_type, message } => {
                write_parts(shapes, operation.message_type(message_type), message, &mut out);
            }
        }
    }
    out.push(b'}');
    out
}

/// Reads what `write_fault` writes, of which only `fault` is required. `None` if the body is something else.
pub fn read_fault(shapes: &Shapes, operation: &Operation, bytes: &[u8]) -> Option<Fault> {
    let body = parse_json(bytes).ok()?;
    let (local, namespace) = (body["fault"].as_str()?, body["namespace"].as_str());
    if !is_element_name(namespace.unwrap_or(""), local) {
        return None;
    }
    let declared = operation.faults.iter().find(|it| it.name.is(namespace.unwrap_or(&it.name.namespace), local));
    let name = declared.map_or_else(|| QName::new(namespace.unwrap_or(""), local), |declared| declared.name.clone());
    let mut explanation = without_forbidden(body["message"].as_str().unwrap_or("")).into_owned();
    let data = Some(&body["data"]).filter(|data| !data.is_null());
    // The partner did fault, even if its data is wrong.
    let data = data.map(|data| fault_data(shapes, declared, &name, data)).transpose().unwrap_or_else(|error| {
        explanation = format!("{explanation} (its data was left out: {error})").trim_start().to_owned();
        None
    });
    Some(Fault { name, data, explanation })
}

fn fault_data(
    shapes: &Shapes,
    declared: Option<&DeclaredFault>,
    name: &QName,
    data: &Value,
) -> Result<FaultData, WireError> {
    Ok(match declared {
        Some(DeclaredFault { message, .. }) => FaultData::Message {
            message_type: message.name.clone(),
            message: message_from(shapes, message, data, "$.data")?,
        },
        None => FaultData::Element(shapes.read_json(name, None, data, "$.data")?),
    })
}

fn message_from(shapes: &Shapes, message_type: &MessageType, value: &Value, path: &str) -> Result<Message, WireError> {
    let read_part = |part: &Part, value, path: &str| -> Result<(String, Tree), WireError> {
        Ok((part.name.clone(), shapes.read_json(&element_of(part), type_of(part), value, path)?))
    };
    let parts = &message_type.parts;
    if let [only] = &parts[..] {
        return Ok(Message { parts: vec![read_part(only, value, path)?] });
    }
    let refuse = |problem: String| {
        let keys: Vec<_> = parts.iter().map(|part| format!("{:?}", part.name)).collect();
        let keys = if keys.is_empty() { "no keys".into() } else { format!("the keys {}", keys.join(", ")) };
        WireError(format!("at {path}: expected an object with {keys}, {problem}"))
    };
    let object = value.as_object().ok_or_else(|| refuse(format!("found {}", describe_json(value))))?;
    if let Some(key) = object.keys().find(|&key| parts.iter().all(|part| part.name != *key)) {
        return Err(refuse(format!("found the unknown key {:?}", format!("{key:.60}"))));
    }
    let parts = parts.iter().map(|part| {
        let value = object.get(&part.name).ok_or_else(|| refuse(format!("but {:?} is missing", part.name)))?;
        read_part(part, value, &format!("{path}.{}", part.name))
    });
    Ok(Message { parts: parts.collect::<Result<_, _>>()? })
}

/// Without the message's type, each part follows the declaration of its element.
fn write_parts(shapes: &Shapes, message_type: Option<&MessageType>, message: &Message, out: &mut Vec<u8>) {
    let write_part = |(name, value): &(String, Tree), out: &mut Vec<u8>| {
        let part = message_type.and_then(|it| it.parts.iter().find(|part| part.name == *name));
        shapes.write_json(value.root(), part.and_then(type_of), out);
    };
    // JSON has no place for further SOAP headers.
    let mut parts = message.parts.iter().filter(|(name, _)| message_type.is_none_or(|it| it.declares(name)));
    if message_type.map_or(message.parts.len(), |it| it.parts.len()) == 1 {
        return match parts.next() {
            Some(only) => write_part(only, out),
            None => out.extend(b"null"),
        };
    }
    out.push(b'{');
    for (index, part) in parts.enumerate() {
        out.extend((index > 0).then_some(b','));
        write_json_string(&part.0, out);
        out.push(b':');
        write_part(part, out);
    }
    out.push(b'}');
}

fn type_of(part: &Part) -> Option<&QName> {
    match &part.content {
        Content::Element(_) => None,
        Content::Type { name, .. } => Some(name),
    }
}

//! What an operator puts in the place of a message or a value.

use serde::{Deserialize, Serialize};
use staffel_rules::{Message as Queued, Queue};
use staffel_xml::{Shapes, Tree, parse_json};
use utoipa::ToSchema;

use super::{WireError, element_of, json, soap};
use crate::model::{Content, Message, MessageType, Operation, Part};

/// JSON comes as text, so that no client rounds a long number on the way.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Correction {
    /// For a message, a SOAP envelope or only the content of its body.
    Xml(String),
    Json(String),
    /// A JSON merge patch (RFC 7396) on the JSON form of what is there.
    Patch(String),
}

/// A message in both the forms that a [`Correction`] takes.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Document {
    pub xml: String,
    pub json: String,
}

impl Document {
    pub fn of_request(shapes: &Shapes, operation: &Operation, message: &Message) -> Document {
        Document {
            xml: soap::write_request(operation, message, None).envelope,
            json: String::from_utf8_lossy(&json::write_message(shapes, &operation.input, message)).into_owned(),
        }
    }
}

impl Correction {
    /// The header entries of the old one stay, unless they are replaced.
    pub fn request(&self, shapes: &Shapes, operation: &Operation, old: &Message) -> Result<Message, WireError> {
        let mut new = match self {
            Correction::Xml(text) => {
                let read = soap::read_request("the service", std::slice::from_ref(operation), &enveloped(text)?, None);
                read.map_err(|rejection| rejection.error)?.message
            }
            _ => self.in_json(shapes, &operation.input, Some(old))?,
        };
        let headers = old.parts.iter().filter(|(name, _)| !operation.input.declares(name) && new.part(name).is_none());
        new.parts.extend(headers.cloned().collect::<Vec<_>>());
        Ok(new)
    }

    pub fn reply(&self, shapes: &Shapes, operation: &Operation) -> Result<Message, WireError> {
        let one_way = || WireError(format!("{} is one-way, so its answer has no payload", operation.name));
        let output = operation.output.as_ref().ok_or_else(one_way)?;
        let Correction::Xml(text) = self else { return self.in_json(shapes, output, None) };
        let response = soap::read_response(operation, &enveloped(text)?, false)?;
        response.map_err(|_| WireError("that is a fault, not a reply; use `staffel poison fault`".into()))
    }

    /// For a variable, or one part of it.
    pub fn value(&self, shapes: &Shapes, part: &Part, old: Option<&Tree>) -> Result<Tree, WireError> {
        let Correction::Xml(text) = self else {
            let message_type = MessageType { name: element_of(part), parts: vec![part.clone()] };
            let old = old.map(|old| Message { parts: vec![(part.name.clone(), old.clone())] });
            return Ok(self.in_json(shapes, &message_type, old.as_ref())?.parts.remove(0).1);
        };
        let (value, wanted) = (Tree::parse(text)?, element_of(part));
        let found = value.root().name();
        let may_stand_in = matches!(part.content, Content::Element(_));
        if found == wanted || (may_stand_in && shapes.substitution_steps(&found, &wanted).is_some()) {
            return Ok(value);
        }
        Err(WireError(format!("expected the element {wanted}, found {found}")))
    }

    /// For a message of a queue.
    pub fn queued(&self, shapes: &Shapes, queue: &Queue, old: Option<&Queued>) -> Result<Queued, WireError> {
        let parse = |bytes: &[u8]| parse_json(bytes).map_err(|error| WireError(format!("malformed JSON: {error}")));
        let value = match (self, old) {
            (Correction::Xml(text), _) => return Ok(Queued::of(Tree::parse(text)?)),
            (Correction::Json(text), _) => parse(text.as_bytes())?,
            (Correction::Patch(_), None) => {
                return Err(WireError("there is no message to patch; give a whole one".into()));
            }
            (Correction::Patch(text), Some(old)) => {
                let mut value = parse(&queue.write_json(old, shapes).map_err(WireError)?)?;
                json_patch::merge(&mut value, &parse(text.as_bytes())?);
                value
            }
        };
        let like = old.and_then(|old| Some(old.tree().ok()?.root().name()));
        queue.read_json(&value, shapes, like.as_ref()).map_err(WireError)
    }

    fn in_json(&self, shapes: &Shapes, kind: &MessageType, old: Option<&Message>) -> Result<Message, WireError> {
        let (Correction::Xml(text) | Correction::Json(text) | Correction::Patch(text)) = self;
        if !matches!(self, Correction::Patch(_)) {
            return json::read_message(shapes, kind, text.as_bytes());
        }
        let parse = |bytes: &[u8]| parse_json(bytes).map_err(|error| WireError(format!("malformed JSON: {error}")));
        let old = old.ok_or_else(|| WireError("there is no value to patch yet; give a whole one".into()))?;
        let mut value = parse(&json::write_message(shapes, kind, old))?;
        json_patch::merge(&mut value, &parse(text.as_bytes())?);
        json::read_message(shapes, kind, value.to_string().as_bytes())
    }
}

fn enveloped(text: &str) -> Result<String, WireError> {
    if soap::is_envelope(text) { Ok(text.to_owned()) } else { soap::envelop(text) }
}

//! Whether values are what their declarations say.

use staffel_bpel::model::{Content, Message, MessageType};
use staffel_xml::Tree;

use crate::Program;

impl Program {
    /// Checks that a message has all its parts, and each as the schemas describe it. The error says what is wrong.
    pub fn validate(&self, message: &Message, message_type: &MessageType) -> Result<(), String> {
        message_type.parts.iter().try_for_each(|part| {
            let value = message.part(&part.name).ok_or_else(|| format!("the part `{}` is missing", part.name))?;
            self.validate_value(value, &part.content)
                .map_err(|why| format!("the part `{}` is invalid: {why}", part.name))
        })
    }

    pub(crate) fn validate_value(&self, value: &Tree, content: &Content) -> Result<(), String> {
        match content {
            Content::Type { name, .. } => self.schemas.validate_as_type(value, name),
            Content::Element(declared) => match self.shapes.substitution_steps(&value.root().name(), declared) {
                Some(_) => self.schemas.validate_element(value),
                None => Err(format!("it is a {}, which cannot stand for a {declared}", value.root().name())),
            },
        }
    }
}

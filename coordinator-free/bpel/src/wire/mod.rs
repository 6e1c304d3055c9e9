//! Messages to and from the bytes that travel over HTTP.

pub mod json;
pub mod soap;
#[cfg(test)]
mod tests;

use staffel_xml::{JsonError, QName, XmlError};

use crate::model::{Content, Part};

/// Names the cause, the place (line and column, or JSON path) and what was expected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WireError(pub String);

impl From<XmlError> for WireError {
    fn from(error: XmlError) -> WireError {
        WireError(format!("malformed XML at {error}"))
    }
}

impl From<JsonError> for WireError {
    fn from(error: JsonError) -> WireError {
        WireError(error.to_string())
    }
}

/// The name of the element that holds a part's value.
fn element_of(part: &Part) -> QName {
    match &part.content {
        Content::Element(name) => name.clone(),
        Content::Type { .. } => QName::new("", &part.name),
    }
}

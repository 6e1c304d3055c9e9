//! Messages to and from the bytes that travel over HTTP.

mod correction;
pub mod element;
pub mod json;
pub mod soap;
#[cfg(test)]
mod tests;

use staffel_xml::{JsonError, QName, XmlError};

use crate::model::{Content, Part};
pub use correction::{Correction, Document};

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

/// A parameter of a `Content-Type`, such as `charset` or `action`.
pub fn parameter_of<'a>(content_type: &'a str, name: &str) -> Option<&'a str> {
    let mut is_quoted = false;
    let parameters = content_type.split(|character| {
        is_quoted ^= character == '"';
        character == ';' && !is_quoted
    });
    parameters
        .filter_map(|parameter| parameter.split_once('='))
        .find(|(found, _)| found.trim().eq_ignore_ascii_case(name))
        .map(|(_, value)| value.trim().trim_matches('"'))
}

/// The name of the element that holds a part's value.
fn element_of(part: &Part) -> QName {
    match &part.content {
        Content::Element(name) => name.clone(),
        Content::Type { .. } => QName::new("", &part.name),
    }
}

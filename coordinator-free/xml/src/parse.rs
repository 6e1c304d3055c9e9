//! From text to a parsed document.

use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct XmlError {
    pub message: String,
    pub line: u32,
    pub column: u32,
}

impl XmlError {
    pub(crate) fn at(text: &str, offset: usize, message: String) -> XmlError {
        let before = &text[..offset];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
        XmlError { message, line: line as u32, column: column as u32 }
    }
}

/// Refuses DTDs, and documents that are nested too deep or would be too costly to parse.
pub fn parse_document(text: &str) -> Result<roxmltree::Document<'_>, XmlError> {
    limits::check(text)?;
    roxmltree::Document::parse(text).map_err(|error| explain(text, &error))
}

fn explain(text: &str, error: &roxmltree::Error) -> XmlError {
    use roxmltree::Error::{DtdDetected, NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
    match error {
        DtdDetected => {
            XmlError::at(text, text.find("<!DOCTYPE").unwrap_or(0), "a DOCTYPE is not allowed; remove it".into())
        }
        NoRootNode => XmlError::at(text, text.len(), "there is no XML element".into()),
        UnclosedRootNode | UnexpectedEndOfStream => {
            XmlError::at(text, text.len(), "the text ends before its elements are closed".into())
        }
        _ => {
            let position = error.pos();
            // The parser quotes the offending byte, which may be one that no log or database takes.
            let message = error.to_string().replace(&format!(" at {position}"), "");
            let message = message.replace(char::is_control, "\u{fffd}");
            XmlError { message, line: position.row, column: position.col }
        }
    }
}

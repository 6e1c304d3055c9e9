//! Messages that users keep in files, where the envelope may be left out.

use std::borrow::Cow;

use staffel_xml::{XmlError, parse_document};

use super::envelope::{Envelope, text_of};
use crate::wire::WireError;

/// The one line that goes before a file's text. Whoever reads the envelope knows it, and leaves it out of positions.
pub(super) const ADDED_LINE: &str = concat!(
    r#"<soapenv:Envelope xmlns:soapenv="http://schemas.xmlsoap.org/soap/envelope/"><soapenv:Body>"#,
    "<!-- the file's first line follows -->\n"
);

pub fn is_envelope(text: &str) -> bool {
    parse_document(text).is_ok_and(|document| Envelope::version_of(document.root_element()).is_some())
}

/// An envelope as it is, and anything else wrapped in one.
pub fn enveloped(text: &str) -> Result<Cow<'_, str>, WireError> {
    if is_envelope(text) { Ok(text.into()) } else { envelop(text).map(Cow::from) }
}

/// Wraps the content of a body: an XML document, or a row of elements for a message without exactly one part.
pub fn envelop(file: &str) -> Result<String, WireError> {
    let declaration_length = file.find("?>").filter(|_| file.starts_with("<?xml")).map_or(0, |end| end + 2);
    let (declaration, content) = file.split_at(declaration_length);
    let blanks = declaration.replace(|character| character != '\n', " ");
    let text = format!("{ADDED_LINE}{blanks}{content}\n</soapenv:Body></soapenv:Envelope>");
    let in_row = match parse_document(&text) {
        Ok(document) if Envelope::open(&document).is_ok_and(|it| text_of(it.body).is_empty()) => return Ok(text),
        Ok(_) => None,
        Err(error) => Some(XmlError { line: error.line.saturating_sub(1), ..error }),
    };
    // Read alone, a row stops at its second element; in the envelope, an unclosed element shows only past the file.
    let in_row = in_row.filter(|error| error.line as usize <= file.split('\n').count());
    let errors = in_row.into_iter().chain(parse_document(file).err());
    let furthest = errors.max_by_key(|error| (error.line, error.column));
    Err(furthest.map_or_else(|| WireError("this XML cannot be put in a SOAP envelope".into()), WireError::from))
}

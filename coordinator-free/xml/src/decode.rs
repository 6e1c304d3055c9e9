//! From the bytes of a document to its text.

use std::borrow::Cow;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::XmlError;

/// Goes by the byte-order mark, then `charset` (from HTTP), then the XML declaration, else UTF-8.
pub fn decode<'a>(bytes: &'a [u8], charset: Option<&str>) -> Result<Cow<'a, str>, XmlError> {
    let (encoding, mark_length) = match Encoding::for_bom(bytes) {
        Some(marked) => marked,
        None => (unmarked_encoding(bytes, charset)?, 0),
    };
    let bytes = &bytes[mark_length..];
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| undecodable(encoding, bytes))
}

fn unmarked_encoding(bytes: &[u8], charset: Option<&str>) -> Result<&'static Encoding, XmlError> {
    match bytes {
        [b'<', 0, ..] => return Ok(UTF_16LE),
        [0, b'<', ..] => return Ok(UTF_16BE),
        _ => {}
    }
    let Some(label) = charset.or_else(|| declared_encoding(bytes)) else { return Ok(UTF_8) };
    match Encoding::for_label_no_replacement(label.trim_matches('"').as_bytes()) {
        // The bytes are not UTF-16, whatever the label says: tools that convert to UTF-8 often leave it.
        Some(encoding) => Ok(encoding.output_encoding()),
        None => Err(XmlError::at("", 0, format!("the encoding {label:?} is unknown; use UTF-8"))),
    }
}

fn declared_encoding(bytes: &[u8]) -> Option<&str> {
    let declaration = bytes.strip_prefix(b"<?xml").filter(|rest| rest.first().is_some_and(u8::is_ascii_whitespace))?;
    let declaration = str::from_utf8(declaration.split(|&byte| byte == b'>').next()?).ok()?;
    declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)
}

fn undecodable(encoding: &'static Encoding, bytes: &[u8]) -> XmlError {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    // No encoding takes less than a third of the bytes that UTF-8 does.
    let mut readable = String::with_capacity(3 * bytes.len() + 4);
    let (outcome, _) = decoder.decode_to_string_without_replacement(bytes, &mut readable, true);
    debug_assert!(matches!(outcome, DecoderResult::Malformed(..)));
    let message = format!("these bytes are not {}; declare the encoding that the text really has", encoding.name());
    XmlError::at(&readable, readable.len(), message)
}

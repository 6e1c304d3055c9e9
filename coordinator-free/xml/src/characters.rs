//! Which characters XML 1.0 allows where, and how they are escaped.

use std::borrow::Cow;

use xsd_schema::namespace::is_ncname;

pub(crate) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\n')
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

pub(crate) fn is_forbidden(character: char) -> bool {
    matches!(character, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
}

pub(crate) fn first_forbidden(text: &str) -> Option<char> {
    // U+FFFE and U+FFFF begin with the byte 0xEF.
    let suspect = position(text, |byte| byte < 0x20 || byte == 0xef)?;
    text[suspect..].chars().find(|character| is_forbidden(*character))
}

/// Looks at whole blocks first, which the compiler can do with vector instructions.
fn position(text: &str, is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    const BLOCK_BYTES: usize = 16;
    let (blocks, _) = text.as_bytes().as_chunks::<BLOCK_BYTES>();
    let is_clean = |block: &&[u8; BLOCK_BYTES]| !block.iter().fold(false, |any, byte| any | is_wanted(*byte));
    let clean = blocks.iter().take_while(is_clean).count() * BLOCK_BYTES;
    Some(clean + text.as_bytes()[clean..].iter().position(|byte| is_wanted(*byte))?)
}

/// Puts U+FFFD in the place of each character that XML forbids, U+0000 among them.
pub fn without_forbidden(text: &str) -> Cow<'_, str> {
    if first_forbidden(text).is_some() { text.replace(is_forbidden, "\u{fffd}").into() } else { text.into() }
}

/// WSDL lets a part have a name, such as `1st`, that no element can have.
pub(crate) fn as_local_name(name: &str) -> Cow<'_, str> {
    if is_ncname(name) {
        return name.into();
    }
    format!("_{}", name.replace(|character: char| !character.is_ascii_alphanumeric(), "_")).into()
}

/// Appends `text` as character data. Forbidden characters become U+FFFD.
pub fn escape_text(text: &str, out: &mut String) {
    push_text(&without_forbidden(text), out);
}

/// Appends `text` for use between double quotes. Forbidden characters become U+FFFD.
pub fn escape_attribute(text: &str, out: &mut String) {
    push_attribute(&without_forbidden(text), out);
}

pub(crate) fn push_text(text: &str, out: &mut String) {
    push_escaped(text, out, |byte| matches!(byte, b'&' | b'<' | b'>' | b'\r'));
}

pub(crate) fn push_attribute(text: &str, out: &mut String) {
    push_escaped(text, out, |byte| matches!(byte, b'&' | b'<' | b'"' | b'\r' | b'\n' | b'\t'));
}

fn push_escaped(mut text: &str, out: &mut String, is_special: impl Fn(u8) -> bool) {
    while let Some(at) = position(text, &is_special) {
        out.push_str(&text[..at]);
        out.push_str(match text.as_bytes()[at] {
            b'&' => "&amp;",
            b'<' => "&lt;",
            b'>' => "&gt;",
            b'"' => "&quot;",
            b'\r' => "&#13;",
            b'\n' => "&#10;",
            _ => "&#9;",
        });
        text = &text[at + 1..];
    }
    out.push_str(text);
}

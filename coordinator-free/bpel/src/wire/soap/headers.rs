//! The header entries that the engine itself acts on.

use roxmltree::Node;

use super::envelope::{Envelope, SOAP_NAMESPACE, elements, error_at, name_of, text_of};
use crate::wire::WireError;

const NEXT_ACTOR: &str = "http://schemas.xmlsoap.org/soap/actor/next";
/// WS-Addressing 1.0, and the 2004 submission that older clients still speak.
const ADDRESSING_NAMESPACES: [&str; 2] =
    ["http://www.w3.org/2005/08/addressing", "http://schemas.xmlsoap.org/ws/2004/08/addressing"];

pub(super) fn entries<'a>(envelope: &Envelope<'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    envelope.header.into_iter().flat_map(elements)
}

pub(super) fn message_id(envelope: &Envelope) -> Result<Option<String>, WireError> {
    let Some(entry) = entries(envelope).find(|&entry| addressing_name(entry) == Some("MessageID")) else {
        return Ok(None);
    };
    match text_of(entry) {
        // Otherwise all the requests of a faulty client would count as repeats of its first.
        id if id.is_empty() => Err(error_at(entry, "the MessageID is empty; send a unique one, or none".into())),
        id => Ok(Some(id)),
    }
}

/// SOAP 1.1, section 4.2.3.
pub(super) fn check_understood(envelope: &Envelope, is_part: impl Fn(Node) -> bool) -> Result<(), WireError> {
    let Some(entry) = entries(envelope).find(|&it| is_mandatory(it) && !is_part(it) && !is_obeyed_addressing(it))
    else {
        return Ok(());
    };
    Err(error_at(entry, format!("the header {} is marked mustUnderstand, but is not understood", name_of(entry))))
}

fn is_mandatory(entry: Node) -> bool {
    matches!(entry.attribute((SOAP_NAMESPACE, "mustUnderstand")).map(str::trim), Some("1" | "true"))
        && matches!(entry.attribute((SOAP_NAMESPACE, "actor")), None | Some("" | NEXT_ACTOR))
}

fn addressing_name<'a>(entry: Node<'a, 'a>) -> Option<&'a str> {
    ADDRESSING_NAMESPACES.contains(&entry.tag_name().namespace()?).then(|| entry.tag_name().name())
}

fn is_obeyed_addressing(entry: Node) -> bool {
    match addressing_name(entry) {
        Some("MessageID" | "To" | "Action" | "From" | "RelatesTo") => true,
        // Replies go back on the request's own connection, and nowhere else.
        Some("ReplyTo" | "FaultTo") => elements(entry)
            .filter(|&child| addressing_name(child) == Some("Address"))
            .map(text_of)
            .all(|address| address.ends_with("/anonymous") || address.ends_with("/none")),
        _ => false,
    }
}

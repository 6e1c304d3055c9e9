//! WS-Addressing: what a request says of itself, and what calls and replies say in turn.

use roxmltree::Node;
use staffel_xml::{QName, escape_text};

use super::envelope::{Envelope, elements, error_at, is_named, text_of};
use super::{Code, Destination, Framing, Rejection, headers};
use crate::model::AddressingVersion::{self, Submission, V1_0};
use crate::model::{Operation, Response};

impl AddressingVersion {
    pub const fn namespace(self) -> &'static str {
        match self {
            V1_0 => "http://www.w3.org/2005/08/addressing",
            Submission => "http://schemas.xmlsoap.org/ws/2004/08/addressing",
        }
    }

    /// The address that stands for the request's own connection.
    fn anonymous(self) -> &'static str {
        match self {
            V1_0 => "http://www.w3.org/2005/08/addressing/anonymous",
            Submission => "http://schemas.xmlsoap.org/ws/2004/08/addressing/role/anonymous",
        }
    }

    fn fault_action(self, is_about_addressing: bool) -> String {
        let path = if self == V1_0 && !is_about_addressing { "/soap/fault" } else { "/fault" };
        format!("{}{path}", self.namespace())
    }

    fn invalid_header(self, detail: Option<&str>) -> Code {
        let subcodes = match self {
            V1_0 => ["InvalidAddressingHeader"].into_iter().chain(detail).collect(),
            Submission => vec!["InvalidMessageInformationHeader"],
        };
        Code::Addressing(subcodes.into_iter().map(|local| QName::new(self.namespace(), local)).collect())
    }
}

const NOWHERE: &str = "http://www.w3.org/2005/08/addressing/none";

pub(super) fn version_of(envelope: &Envelope) -> Option<AddressingVersion> {
    headers::for_receiver(envelope).find_map(|entry| {
        [V1_0, Submission].into_iter().find(|it| entry.tag_name().namespace() == Some(it.namespace()))
    })
}

fn entry<'a>(envelope: &Envelope<'a>, local: &str) -> Option<Node<'a, 'a>> {
    let namespace = version_of(envelope)?.namespace();
    headers::for_receiver(envelope).find(|&entry| is_named(entry, namespace, local))
}

pub(super) fn value(envelope: &Envelope, local: &str) -> Option<String> {
    entry(envelope, local).map(text_of).filter(|text| !text.is_empty())
}

/// `is_part` says whether the binding hands an entry to the process, which then sees to it.
pub(super) fn check_request(
    envelope: &Envelope,
    operation: &Operation,
    is_part: impl Fn(Node) -> bool,
) -> Result<(), Rejection> {
    let Some(version) = version_of(envelope) else { return Ok(()) };
    let invalid =
        |entry, detail, why| Err(Rejection { code: version.invalid_header(detail), error: error_at(entry, why) });
    // Otherwise all the requests of a faulty client would count as repeats of its first.
    if let Some(id) = entry(envelope, "MessageID").filter(|&id| text_of(id).is_empty()) {
        return invalid(id, None, "the MessageID is empty; send a unique one, or none".into());
    }
    for name in ["ReplyTo", "FaultTo"] {
        let Some(reference) = entry(envelope, name).filter(|&entry| !is_part(entry)) else { continue };
        let address = elements(reference).find(|&child| is_named(child, version.namespace(), "Address")).map(text_of);
        let is_elsewhere = address.is_some_and(|address| address != version.anonymous() && address != NOWHERE);
        // A one-way operation has nothing to send there.
        if is_elsewhere && (operation.output.is_some() || headers::is_mandatory(envelope, reference)) {
            let why = format!(
                "{name} names another address, but answers go back only on the request's own connection; \
                 leave it out, or use {}",
                version.anonymous()
            );
            return invalid(reference, Some("OnlyAnonymousAddressSupported"), why);
        }
    }
    Ok(())
}

pub(super) fn of_call(operation: &Operation, destination: &Destination) -> Vec<Entry> {
    let Destination { version, to, message_id } = *destination;
    let texts = [("To", to), ("Action", &operation.soap.addressing.input_action), ("MessageID", message_id)];
    let mut entries: Vec<_> = texts.into_iter().map(|(local, text)| Entry::text(version, local, text)).collect();
    if operation.output.is_some() {
        let content = format!("<wsa:Address>{}</wsa:Address>", version.anonymous());
        entries.push(Entry { version, local: "ReplyTo", content });
    }
    entries
}

pub(super) fn of_response(framing: &Framing, operation: &Operation, response: &Response) -> Vec<Entry> {
    let actions = &operation.soap.addressing;
    of_answer(framing, |version| match response {
        Ok(_) => actions.output_action.clone(),
        Err(fault) => match operation.faults.iter().position(|declared| declared.name == fault.name) {
            Some(index) => actions.fault_actions[index].clone(),
            None => version.fault_action(false),
        },
    })
}

pub(super) fn of_error(framing: &Framing, code: &Code) -> Vec<Entry> {
    of_answer(framing, |version| version.fault_action(matches!(code, Code::Addressing(_))))
}

fn of_answer(framing: &Framing, action: impl FnOnce(AddressingVersion) -> String) -> Vec<Entry> {
    let Some(version) = framing.addressing else { return Vec::new() };
    let mut entries = vec![Entry::text(version, "Action", &action(version))];
    entries.extend(framing.message_id.as_deref().map(|id| Entry::text(version, "RelatesTo", id)));
    entries.extend((version == Submission).then(|| Entry::text(version, "To", version.anonymous())));
    entries
}

/// A header entry that the engine writes.
pub(super) struct Entry {
    version: AddressingVersion,
    local: &'static str,
    content: String,
}

impl Entry {
    fn text(version: AddressingVersion, local: &'static str, text: &str) -> Entry {
        let mut content = String::new();
        escape_text(text, &mut content);
        Entry { version, local, content }
    }

    pub fn has_name_of(&self, element: staffel_xml::Node) -> bool {
        element.has_name(self.version.namespace(), self.local)
    }

    pub fn write(&self, out: &mut String) {
        let Entry { version, local, content } = self;
        out.extend(["<wsa:", local, " xmlns:wsa=\"", version.namespace(), "\">", content, "</wsa:", local, ">"]);
    }
}

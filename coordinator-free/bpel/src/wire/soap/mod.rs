//! SOAP 1.1 and 1.2 with literal bodies, in document and rpc style.

mod addressing;
mod envelope;
mod fault;
mod file;
mod headers;
mod layout;
mod rejection;
mod routing;
mod version;

use staffel_xml::parse_document;

use envelope::Envelope;
pub use fault::{reason_of, write_error};
pub use file::{envelop, enveloped, is_envelope};
use layout::Layout;
pub use rejection::{Code, Rejection};

use super::WireError;
use crate::model::{AddressingVersion, Message, Operation, Response, SoapVersion};

#[derive(Clone, Debug)]
pub struct Request {
    /// An index into the service's operations.
    pub operation: usize,
    /// Lacks a header part that the caller left out.
    pub message: Message,
    pub framing: Framing,
}

/// How a request was wrapped, and so how its answer must be.
#[derive(Clone, Debug, Default)]
pub struct Framing {
    pub version: SoapVersion,
    pub addressing: Option<AddressingVersion>,
    /// WS-Addressing's `MessageID`.
    pub message_id: Option<String>,
}

impl Framing {
    /// `None` if the text is no envelope.
    pub fn read(text: &str) -> Option<Framing> {
        let document = parse_document(text).ok()?;
        let version = Envelope::version_of(document.root_element())?;
        Some(Envelope::open(&document).map_or(Framing::plain(version), |envelope| Framing::of(&envelope)))
    }

    pub fn plain(version: SoapVersion) -> Framing {
        Framing { version, ..Framing::default() }
    }

    fn of(envelope: &Envelope) -> Framing {
        let message_id = addressing::value(envelope, "MessageID");
        Framing { version: envelope.version, addressing: addressing::version_of(envelope), message_id }
    }
}

/// What WS-Addressing says of a call.
#[derive(Clone, Copy)]
pub struct Destination<'a> {
    pub version: AddressingVersion,
    pub to: &'a str,
    pub message_id: &'a str,
}

/// A call's envelope, with the HTTP headers that go with it.
pub struct Outgoing {
    pub envelope: String,
    pub content_type: String,
    /// SOAP 1.2 has the action in the content type instead.
    pub soap_action: Option<String>,
}

/// The body picks the operation. Ties are settled by WS-Addressing's action, or else by `action`, the one from HTTP,
/// with or without its quotes.
pub fn read_request(
    service: &str,
    operations: &[Operation],
    text: &str,
    action: Option<&str>,
) -> Result<Request, Rejection> {
    let document = parse_document(text)?;
    let envelope = Envelope::open(&document)?;
    let operation = routing::choose_operation(service, operations, &envelope, action)?;
    let layout = Layout::of_request(&operations[operation]);
    let message = layout.read(&envelope)?;
    addressing::check_request(&envelope, &operations[operation], |entry| layout.declares_header(entry))?;
    Ok(Request { operation, message, framing: Framing::of(&envelope) })
}

pub fn write_request(operation: &Operation, message: &Message, destination: Option<Destination>) -> Outgoing {
    let binding = &operation.soap;
    let entries = destination.map(|destination| addressing::of_call(operation, &destination)).unwrap_or_default();
    let envelope = Layout::of_request(operation).write(binding.version, &entries, message);
    // The action in HTTP must be empty or agree with WS-Addressing's.
    let must_agree = destination.is_some() && !binding.action.is_empty();
    let action = if must_agree { &binding.addressing.input_action } else { &binding.action };
    let content_type = binding.version.content_type();
    let (content_type, soap_action) = match binding.version {
        SoapVersion::V1_1 => (content_type.to_owned(), Some(format!("\"{action}\""))),
        SoapVersion::V1_2 if action.is_empty() => (content_type.to_owned(), None),
        SoapVersion::V1_2 => (format!("{content_type}; action=\"{action}\""), None),
    };
    Outgoing { envelope, content_type, soap_action }
}

/// A fault is matched to a declared one by its detail element. Any other is named after its first detail element,
/// which is its data, or else after its most specific code. A one-way operation's response has no parts. With
/// `is_strict`, the envelope of a reply may hold nothing that SOAP's schema forbids.
pub fn read_response(operation: &Operation, text: &str, is_strict: bool) -> Result<Response, WireError> {
    if operation.output.is_none() && text.trim().is_empty() {
        return Ok(Ok(Message::default()));
    }
    let document = parse_document(text)?;
    let envelope = Envelope::open(&document)?;
    if let Some(fault) = envelope.fault() {
        return fault::read(operation, fault).map(Err);
    }
    if operation.output.is_none() {
        return Ok(Ok(Message::default()));
    }
    if is_strict {
        envelope.check_structure()?;
    }
    Ok(Ok(Layout::of_response(operation).read(&envelope)?))
}

/// A fault shows its name (as its code and in its reason), its explanation (reason) and its data (detail).
pub fn write_response(framing: &Framing, operation: &Operation, response: &Response) -> String {
    let entries = addressing::of_response(framing, operation, response);
    match response {
        Ok(message) => Layout::of_response(operation).write(framing.version, &entries, message),
        Err(fault) => fault::write(framing.version, &entries, operation, fault),
    }
}

//! SOAP 1.1 with literal bodies, in document and rpc style.

mod envelope;
mod fault;
mod headers;
mod layout;
mod routing;

use staffel_xml::parse_document;

use envelope::Envelope;
pub use envelope::{envelop, is_envelope};
pub use fault::write_error;
use layout::Layout;

use super::WireError;
use crate::model::{Message, Operation, Response};

#[derive(Clone, Debug)]
pub struct Request {
    /// An index into the service's operations.
    pub operation: usize,
    /// Lacks a header part that the caller left out.
    pub message: Message,
    /// WS-Addressing's `MessageID`.
    pub message_id: Option<String>,
}

/// The body picks the operation; `action`, the SOAPAction with or without its quotes, only settles ties.
pub fn read_request(
    service: &str,
    operations: &[Operation],
    text: &str,
    action: Option<&str>,
) -> Result<Request, WireError> {
    let document = parse_document(text)?;
    let envelope = Envelope::open(&document)?;
    let operation = routing::choose_operation(service, operations, &envelope, action)?;
    let message = Layout::of_request(&operations[operation]).read(&envelope)?;
    Ok(Request { operation, message, message_id: headers::message_id(&envelope)? })
}

pub fn write_request(operation: &Operation, message: &Message) -> String {
    Layout::of_request(operation).write(message)
}

/// A fault is matched to a declared one by its detail element. Any other is named after its first detail element,
/// which is its data, or else after its faultcode. A one-way operation's response has no parts.
pub fn read_response(operation: &Operation, text: &str) -> Result<Response, WireError> {
    if operation.output.is_none() && text.trim().is_empty() {
        return Ok(Ok(Message::default()));
    }
    let document = parse_document(text)?;
    let envelope = Envelope::open(&document)?;
    match envelope.fault() {
        Some(fault) => fault::read(operation, fault).map(Err),
        None if operation.output.is_none() => Ok(Ok(Message::default())),
        None => Layout::of_response(operation).read(&envelope).map(Ok),
    }
}

/// A fault shows its name (faultcode and faultstring), its explanation (faultstring) and its data (detail).
pub fn write_response(operation: &Operation, response: &Response) -> String {
    match response {
        Ok(message) => Layout::of_response(operation).write(message),
        Err(fault) => fault::write(fault),
    }
}

//! A service's message as a tuple: `[kind, service, to, operation, id, from, pattern, content]`.

use serde_json::json;
use staffel_bpel::model::{Format, Message, Operation, Pattern, Response};
use staffel_bpel::wire::{json, soap};
use staffel_net::Program;
use staffel_tuples::{Field, Template, Tuple};

/// The sender of the engine's own requests.
pub const ENGINE: &str = "staffel";

pub const REQUEST: &str = "request";
pub const REPLY: &str = "reply";
pub const FAULT: &str = "fault";
/// The provider is through, and has nothing to say.
pub const DONE: &str = "done";
/// It has done nothing, and another may try.
pub const FAILURE: &str = "failure";
/// A provider's lease on a request has run out. Only the engine says this, to itself.
pub const LAPSE: &str = "lapse";
/// What becomes of a message that the engine cannot take.
const REFUSED: &str = "refused";
pub const ANSWERS: [&str; 4] = [REPLY, FAULT, DONE, FAILURE];

#[derive(Clone, Copy)]
pub struct Head<'t> {
    pub kind: &'t str,
    pub service: &'t str,
    /// Empty in a request that any provider may take.
    pub to: &'t str,
    pub operation: &'t str,
    pub id: &'t str,
    /// Empty in a request that wants no answer.
    pub from: &'t str,
    pub pattern: &'t str,
}

impl<'t> Head<'t> {
    pub fn of(tuple: &'t Tuple) -> Head<'t> {
        let [kind, service, to, operation, id, from, pattern] = std::array::from_fn(|index| tuple.text(index));
        Head { kind, service, to, operation, id, from, pattern }
    }

    pub fn answer(self, kind: &'t str, from: &'t str) -> Head<'t> {
        Head { kind, to: self.from, from, ..self }
    }

    pub fn with(self, content: Field) -> Tuple {
        let Head { kind, service, to, operation, id, from, pattern } = self;
        [kind, service, to, operation, id, from, pattern].into_iter().map(Field::from).chain([content]).collect()
    }
}

pub fn content(message: &Tuple) -> &Field {
    message.fields().last().expect("a tuple has a field")
}

/// What becomes of a request whose provider will not take it.
pub fn without_addressee(request: &Tuple) -> Tuple {
    match Head::of(request) {
        head if !head.from.is_empty() => head.answer(FAILURE, head.to).with("it has been removed".into()),
        // Every other provider has had its own.
        head if head.pattern == Pattern::OneToMany.name() => refused(request),
        head => Head { to: "", ..head }.with(content(request).clone()),
    }
}

pub fn refused(message: &Tuple) -> Tuple {
    [REFUSED.into()].into_iter().chain(message.fields()[1..].iter().cloned()).collect()
}

pub fn template(kind: &str, service: Option<&str>, to: &str, operation: Option<&str>) -> Template {
    Template::of([Some(kind), service, Some(to), operation, None, None, None, None])
}

pub fn format_of(content: &Field) -> Format {
    if let Field::Xml(_) = content { Format::Soap } else { Format::Json }
}

pub fn write_request(program: &Program, operation: &Operation, message: &Message, format: Format) -> Field {
    let as_json = || json::write_message(&program.shapes, &operation.input, message);
    in_format(format, as_json, || soap::write_request(operation, message, None).envelope)
}

pub fn write_response(program: &Program, operation: &Operation, response: &Response, format: Format) -> Field {
    let as_json = || match (response, &operation.output) {
        (Ok(message), Some(output)) => json::write_message(&program.shapes, output, message),
        (Ok(_), None) => b"null".into(),
        (Err(fault), _) => json::write_fault(&program.shapes, operation, fault),
    };
    in_format(format, as_json, || {
        soap::write_response(&soap::Framing::plain(operation.soap.version), operation, response)
    })
}

/// What is too deep for a JSON field goes as XML.
fn in_format(format: Format, as_json: impl FnOnce() -> Vec<u8>, as_xml: impl FnOnce() -> String) -> Field {
    let json = (format == Format::Json).then(|| read_json(&as_json()).ok());
    json.flatten().unwrap_or_else(|| Field::Xml(as_xml()))
}

pub fn read_json(bytes: &[u8]) -> Result<Field, String> {
    let value = staffel_xml::parse_json(bytes).map_err(|error| format!("malformed JSON: {error}"))?;
    Field::read(json!({ "json": value }))
}

pub fn read_request(program: &Program, operation: &Operation, content: &Field) -> Result<Message, String> {
    let Field::Xml(text) = content else {
        return json::read_message(&program.shapes, &operation.input, &json_of(content)).map_err(|error| error.0);
    };
    let request = soap::read_request(
        &operation.name,
        std::slice::from_ref(operation),
        &soap::enveloped(text).map_err(|error| error.0)?,
        None,
    );
    request.map(|request| request.message).map_err(|rejection| rejection.error.to_string())
}

/// Of a reply, a fault or a provider that is done.
pub fn read_response(program: &Program, operation: &Operation, answer: &Tuple) -> Result<Response, String> {
    let (kind, name, content) = (Head::of(answer).kind, &operation.name, content(answer));
    let is_optional = Pattern::of(operation) == Pattern::InOptionalOut;
    let response = match (kind, &operation.output, content) {
        (DONE, Some(_), _) if !is_optional => return Err(format!("{name} must be answered with a reply or a fault")),
        (DONE, ..) => return Ok(Ok(Message::default())),
        (REPLY, None, _) => return Err(format!("{name} is one-way, so it has no reply; say that it is done")),
        (.., Field::Xml(text)) => {
            soap::read_response(operation, &soap::enveloped(text).map_err(|error| error.0)?, false)
                .map_err(|error| error.0)?
        }
        (REPLY, Some(output), _) => {
            Ok(json::read_message(&program.shapes, output, &json_of(content)).map_err(|it| it.0)?)
        }
        _ => Err(json::read_fault(&program.shapes, operation, &json_of(content))
            .ok_or(r#"a fault is an object such as {"fault": "NAME", "message": "why"}"#)?),
    };
    if kind == FAULT && response.is_ok() { Err("a fault in XML is a SOAP Fault".into()) } else { Ok(response) }
}

/// A field that is no document is the JSON value that it looks like.
fn json_of(content: &Field) -> Vec<u8> {
    if let Field::Json(value) = content { serde_json::to_vec(value) } else { serde_json::to_vec(content) }
        .expect("its keys are strings")
}

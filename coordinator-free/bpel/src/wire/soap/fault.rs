//! Faults (SOAP 1.1, section 4.4, and SOAP 1.2 part 1, section 5.4).

use roxmltree::Node;
use staffel_xml::{QName, Tree, escape_attribute, escape_text, parse_document};

use super::addressing::{self, Entry};
use super::envelope::{self, Envelope, elements, error_at, name_of, text_of};
use super::layout::{holds, value_of};
use super::{Code, Framing, headers};
use crate::model::{DeclaredFault, Fault, FaultData, Message, Operation, SoapVersion};
use crate::wire::WireError;

pub(super) fn read(operation: &Operation, fault: Node) -> Result<Fault, WireError> {
    let nested = std::iter::successors(child(fault, "Code"), |&code| child(code, "Subcode"));
    let codes: Vec<_> =
        nested.filter_map(|code| child(code, "Value")).chain(child(fault, "faultcode")).filter_map(read_code).collect();
    let explanation = reason(fault).unwrap_or_default();
    let details: Vec<_> = child(fault, "detail").or(child(fault, "Detail")).into_iter().flat_map(elements).collect();

    let has_the_code = |declared: &DeclaredFault| codes.contains(&declared.name);
    // Declared faults may share their element, or have none. Then the code tells them apart.
    let declared = (operation.faults.iter())
        .filter(|declared| !declared.message.parts.is_empty() || has_the_code(declared))
        .filter_map(|declared| Some((declared, declared_message(declared, &details)?)))
        .min_by_key(|(declared, _)| !has_the_code(declared));
    let (name, data) = match (declared, details.first(), codes.last()) {
        (Some((declared, message)), ..) => {
            (declared.name.clone(), Some(FaultData::Message { message_type: declared.message.name.clone(), message }))
        }
        (None, Some(&detail), _) => (name_of(detail), Some(FaultData::Element(Tree::from_source(detail)))),
        (None, None, Some(code)) => (code.clone(), None),
        (None, None, None) => return Err(error_at(fault, "the fault has neither a faultcode nor a detail".into())),
    };
    Ok(Fault { name, data, explanation })
}

/// In any namespace: SOAP 1.1 wants none, but a default namespace on the envelope often reaches a fault's children.
fn child<'a>(parent: Node<'a, 'a>, local: &str) -> Option<Node<'a, 'a>> {
    elements(parent).find(|child| child.tag_name().name() == local)
}

fn reason(fault: Node) -> Option<String> {
    child(fault, "faultstring").or_else(|| child(child(fault, "Reason")?, "Text")).map(text_of)
}

/// What the fault in this envelope says to people.
pub fn reason_of(text: &str) -> Option<String> {
    reason(Envelope::open(&parse_document(text).ok()?).ok()?.fault()?)
}

/// A prefix that the partner did not declare counts as no namespace: it has faulted all the same.
fn read_code(element: Node) -> Option<QName> {
    let text = text_of(element);
    let (prefix, local) = text.split_once(':').map_or((None, &*text), |(prefix, local)| (Some(prefix), local));
    (!local.is_empty()).then(|| QName::new(element.lookup_namespace_uri(prefix).unwrap_or(""), local))
}

fn declared_message(declared: &DeclaredFault, details: &[Node]) -> Option<Message> {
    let parts = declared.message.parts.iter().map(|part| {
        let detail = details.iter().find(|&&detail| holds(detail, part))?;
        Some((part.name.clone(), value_of(*detail, part)))
    });
    Some(Message { parts: parts.collect::<Option<_>>()? })
}

pub(super) fn write(version: SoapVersion, of_engine: &[Entry], operation: &Operation, fault: &Fault) -> String {
    let text = match fault.explanation.as_str() {
        "" => fault.name.to_string(),
        explanation => format!("{}: {explanation}", fault.name),
    };
    let (mut details, mut entries) = (Vec::new(), Vec::new());
    match &fault.data {
        None => {}
        Some(FaultData::Element(element)) => details.push(element.clone()),
        Some(FaultData::Message { message_type, message }) => {
            let message_type = operation.message_type(message_type);
            for (name, value) in &message.parts {
                let is_part = message_type.is_none_or(|it| it.declares(name));
                if is_part { &mut details } else { &mut entries }.push(value.clone());
            }
        }
    }
    let codes = Codes { standard: "Receiver", specific: std::slice::from_ref(&fault.name) };
    write_envelope(version, &headers::write(of_engine, &entries), codes, &text, &details)
}

/// A fault of the engine's own.
pub fn write_error(framing: &Framing, code: &Code, text: &str) -> String {
    let version = framing.version;
    let mut header = headers::write(&addressing::of_error(framing, code), &[]);
    let (standard, specific) = match (code, version) {
        (Code::Sender, SoapVersion::V1_1) => ("Client", &[][..]),
        (Code::Sender, SoapVersion::V1_2) => ("Sender", &[][..]),
        (Code::Receiver, SoapVersion::V1_1) => ("Server", &[][..]),
        (Code::Receiver, SoapVersion::V1_2) => ("Receiver", &[][..]),
        (Code::Addressing(subcodes), _) => ("Sender", &subcodes[..]),
        (Code::VersionMismatch, _) => {
            write_upgrade(&mut header);
            ("VersionMismatch", &[][..])
        }
        (Code::MustUnderstand(name), _) => {
            if version == SoapVersion::V1_2 {
                write_naming("soapenv:NotUnderstood", name, &mut header);
            }
            ("MustUnderstand", &[][..])
        }
    };
    write_envelope(version, &header, Codes { standard, specific }, text, &[])
}

/// SOAP 1.2 nests them all. SOAP 1.1 has room for one: the first specific code, or else the standard one.
struct Codes<'a> {
    standard: &'static str,
    specific: &'a [QName],
}

fn write_envelope(version: SoapVersion, header: &str, codes: Codes, text: &str, details: &[Tree]) -> String {
    envelope::write(version, header, |out| {
        out.push_str("<soapenv:Fault>");
        let detail = match version {
            SoapVersion::V1_1 => {
                match codes.specific.first() {
                    Some(code) => write_code("faultcode", code, out),
                    None => out.extend(["<faultcode>soapenv:", codes.standard, "</faultcode>"]),
                }
                out.push_str("<faultstring>");
                escape_text(text, out);
                out.push_str("</faultstring>");
                "detail"
            }
            SoapVersion::V1_2 => {
                out.extend(["<soapenv:Code><soapenv:Value>soapenv:", codes.standard, "</soapenv:Value>"]);
                for code in codes.specific {
                    out.push_str("<soapenv:Subcode>");
                    write_code("soapenv:Value", code, out);
                }
                out.push_str(&"</soapenv:Subcode>".repeat(codes.specific.len()));
                out.push_str("</soapenv:Code><soapenv:Reason><soapenv:Text xml:lang=\"en\">");
                escape_text(text, out);
                out.push_str("</soapenv:Text></soapenv:Reason>");
                "soapenv:Detail"
            }
        };
        if !details.is_empty() {
            out.extend(["<", detail, ">"]);
            details.iter().for_each(|detail| detail.write_xml(out));
            out.extend(["</", detail, ">"]);
        }
        out.push_str("</soapenv:Fault>");
    })
}

/// The envelopes that are spoken here (SOAP 1.2 part 1, section 5.4.7).
fn write_upgrade(out: &mut String) {
    out.extend(["<upgrade:Upgrade xmlns:upgrade=\"", SoapVersion::V1_2.namespace(), "\">"]);
    for version in SoapVersion::ALL.into_iter().rev() {
        write_naming("upgrade:SupportedEnvelope", &QName::new(version.namespace(), "Envelope"), out);
    }
    out.push_str("</upgrade:Upgrade>");
}

fn write_code(tag: &str, code: &QName, out: &mut String) {
    let prefix = open_for(tag, code, out);
    out.extend([">", prefix]);
    escape_text(&code.local, out);
    out.extend(["</", tag, ">"]);
}

fn write_naming(tag: &str, name: &QName, out: &mut String) {
    let prefix = open_for(tag, name, out);
    out.extend([" qname=\"", prefix, &name.local, "\"/>"]);
}

/// Begins a start tag in which `name` can be written with the prefix that is returned.
fn open_for(tag: &str, name: &QName, out: &mut String) -> &'static str {
    out.extend(["<", tag]);
    if name.namespace.is_empty() {
        return "";
    }
    out.push_str(" xmlns:fault=\"");
    escape_attribute(&name.namespace, out);
    out.push('"');
    "fault:"
}

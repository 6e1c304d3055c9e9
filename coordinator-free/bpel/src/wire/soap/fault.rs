//! Faults (SOAP 1.1, section 4.4).

use roxmltree::Node;
use staffel_xml::{QName, Tree, escape_attribute, escape_text};

use super::envelope::{self, elements, error_at, name_of, text_of};
use super::layout::{holds, value_of};
use crate::model::{DeclaredFault, Fault, FaultData, Message, Operation};
use crate::wire::WireError;

pub(super) fn read(operation: &Operation, fault: Node) -> Result<Fault, WireError> {
    // These should be unqualified, but a default namespace on the envelope often reaches them.
    let child = |local| elements(fault).find(|child| child.tag_name().name() == local);
    let code = child("faultcode").and_then(read_code);
    let explanation = child("faultstring").map(text_of).unwrap_or_default();
    let details: Vec<_> = child("detail").into_iter().flat_map(elements).collect();

    let has_the_code = |declared: &DeclaredFault| Some(&declared.name) == code.as_ref();
    // Declared faults may share their element, or have none. Then the code tells them apart.
    let declared = (operation.faults.iter())
        .filter(|declared| !declared.message.parts.is_empty() || has_the_code(declared))
        .filter_map(|declared| Some((declared, declared_message(declared, &details)?)))
        .min_by_key(|(declared, _)| !has_the_code(declared));
    let (name, data) = match (declared, details.first(), code) {
        (Some((declared, message)), ..) => {
            (declared.name.clone(), Some(FaultData::Message { message_type: declared.message.name.clone(), message }))
        }
        (None, Some(&detail), _) => (name_of(detail), Some(FaultData::Element(Tree::from_source(detail)))),
        (None, None, Some(code)) => (code, None),
        (None, None, None) => return Err(error_at(fault, "the fault has neither a faultcode nor a detail".into())),
    };
    Ok(Fault { name, data, explanation })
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

pub(super) fn write(fault: &Fault) -> String {
    let text = match fault.explanation.as_str() {
        "" => fault.name.to_string(),
        explanation => format!("{}: {explanation}", fault.name),
    };
    let details = match &fault.data {
        None => Vec::new(),
        Some(FaultData::Element(element)) => vec![element],
        Some(FaultData::Message { message, .. }) => message.parts.iter().map(|(_, value)| value).collect(),
    };
    let mut code = String::from("<faultcode");
    if fault.name.namespace.is_empty() {
        code.push('>');
    } else {
        code.push_str(" xmlns:fault=\"");
        escape_attribute(&fault.name.namespace, &mut code);
        code.push_str("\">fault:");
    }
    escape_text(&fault.name.local, &mut code);
    code.push_str("</faultcode>");
    write_envelope(&code, &text, &details)
}

/// A `Client` or `Server` fault of the engine's own.
pub fn write_error(blame_client: bool, text: &str) -> String {
    let code = if blame_client { "Client" } else { "Server" };
    write_envelope(&format!("<faultcode>soapenv:{code}</faultcode>"), text, &[])
}

fn write_envelope(code_element: &str, text: &str, details: &[&Tree]) -> String {
    envelope::write("", |out| {
        out.extend(["<soapenv:Fault>", code_element, "<faultstring>"]);
        escape_text(text, out);
        out.push_str("</faultstring>");
        if !details.is_empty() {
            out.push_str("<detail>");
            details.iter().for_each(|detail| detail.write_xml(out));
            out.push_str("</detail>");
        }
        out.push_str("</soapenv:Fault>");
    })
}

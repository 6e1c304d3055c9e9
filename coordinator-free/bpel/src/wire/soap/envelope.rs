//! The envelope around every message.

use roxmltree::{Document, Node};
use staffel_xml::{QName, parse_document};

use crate::wire::WireError;

pub(super) const SOAP_NAMESPACE: &str = "http://schemas.xmlsoap.org/soap/envelope/";
const SOAP_1_2_NAMESPACE: &str = "http://www.w3.org/2003/05/soap-envelope";
const START: &str = r#"<soapenv:Envelope xmlns:soapenv="http://schemas.xmlsoap.org/soap/envelope/">"#;

pub(super) struct Envelope<'a> {
    pub header: Option<Node<'a, 'a>>,
    pub body: Node<'a, 'a>,
}

impl<'a> Envelope<'a> {
    pub fn open(document: &'a Document<'a>) -> Result<Envelope<'a>, WireError> {
        let root = document.root_element();
        if is_named(root, SOAP_1_2_NAMESPACE, "Envelope") {
            return Err(error_at(root, format!("SOAP 1.2 is not supported; use SOAP 1.1 ({SOAP_NAMESPACE})")));
        }
        if !is_named(root, SOAP_NAMESPACE, "Envelope") {
            return Err(error_at(root, format!("expected {{{SOAP_NAMESPACE}}}Envelope, found {}", name_of(root))));
        }
        let child = |local| elements(root).find(|&child| is_named(child, SOAP_NAMESPACE, local));
        let body =
            child("Body").ok_or_else(|| error_at(root, format!("the envelope has no {{{SOAP_NAMESPACE}}}Body")))?;
        Ok(Envelope { header: child("Header"), body })
    }

    pub fn fault(&self) -> Option<Node<'a, 'a>> {
        elements(self.body).find(|&entry| is_named(entry, SOAP_NAMESPACE, "Fault"))
    }
}

/// `header` holds the header's entries as text, or nothing.
pub(super) fn write(header: &str, write_body: impl FnOnce(&mut String)) -> String {
    let mut out = String::with_capacity(512);
    out.push_str(START);
    if !header.is_empty() {
        out.extend(["<soapenv:Header>", header, "</soapenv:Header>"]);
    }
    out.push_str("<soapenv:Body>");
    write_body(&mut out);
    out.push_str("</soapenv:Body></soapenv:Envelope>");
    out
}

/// True of SOAP 1.2 too, so that the receiver can say what is wrong with it.
pub fn is_envelope(text: &str) -> bool {
    parse_document(text).is_ok_and(|document| {
        [SOAP_NAMESPACE, SOAP_1_2_NAMESPACE]
            .iter()
            .any(|namespace| is_named(document.root_element(), namespace, "Envelope"))
    })
}

/// Wraps the content of a body: an XML document, or a row of elements for a message without exactly one part.
pub fn envelop(body_content: &str) -> Result<String, WireError> {
    let error = match parse_document(body_content) {
        Ok(document) => return Ok(write("", |out| out.push_str(&body_content[document.root_element().range()]))),
        Err(error) => error,
    };
    let declaration = body_content.strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"));
    let text = write("", |out| out.push_str(declaration.map_or(body_content, |(_, row)| row)));
    let is_row = parse_document(&text)
        .is_ok_and(|document| Envelope::open(&document).is_ok_and(|envelope| text_of(envelope.body).is_empty()));
    if is_row { Ok(text) } else { Err(error.into()) }
}

pub(super) fn elements<'a>(parent: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(Node::is_element)
}

pub(super) fn is_named(element: Node, namespace: &str, local: &str) -> bool {
    element.tag_name().name() == local && element.tag_name().namespace().unwrap_or("") == namespace
}

pub(super) fn name_of(element: Node) -> QName {
    QName::new(element.tag_name().namespace().unwrap_or(""), element.tag_name().name())
}

/// The element's own text, trimmed.
pub(super) fn text_of(element: Node) -> String {
    let text: String = element.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    text.trim().to_owned()
}

pub(super) fn error_at(element: Node, message: String) -> WireError {
    WireError(format!("at {}: {message}", element.document().text_pos_at(element.range().start)))
}

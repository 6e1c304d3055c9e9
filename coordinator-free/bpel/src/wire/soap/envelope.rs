//! The envelope around every message.

use roxmltree::{Document, Node};
use staffel_xml::QName;

use super::file::ADDED_LINE;
use super::{Code, Rejection};
use crate::model::SoapVersion;
use crate::wire::WireError;

pub(super) struct Envelope<'a> {
    pub version: SoapVersion,
    pub header: Option<Node<'a, 'a>>,
    pub body: Node<'a, 'a>,
}

impl<'a> Envelope<'a> {
    pub fn version_of(root: Node) -> Option<SoapVersion> {
        SoapVersion::ALL.into_iter().find(|version| is_named(root, version.namespace(), "Envelope"))
    }

    pub fn open(document: &'a Document<'a>) -> Result<Envelope<'a>, Rejection> {
        let root = document.root_element();
        let Some(version) = Envelope::version_of(root) else {
            let [old, new] = SoapVersion::ALL.map(SoapVersion::namespace);
            let why = format!("expected {{{old}}}Envelope or {{{new}}}Envelope, found {}", name_of(root));
            let code = if root.tag_name().name() == "Envelope" { Code::VersionMismatch } else { Code::Sender };
            return Err(Rejection { code, error: error_at(root, why) });
        };
        let namespace = version.namespace();
        let child = |local| elements(root).find(|&child| is_named(child, namespace, local));
        let body = child("Body").ok_or_else(|| error_at(root, format!("the envelope has no {{{namespace}}}Body")))?;
        Ok(Envelope { version, header: child("Header"), body })
    }

    pub fn fault(&self) -> Option<Node<'a, 'a>> {
        elements(self.body).find(|&entry| is_named(entry, self.version.namespace(), "Fault"))
    }

    /// Refuses what is otherwise overlooked: stray text, and anything but a header before the body and nothing after.
    pub fn check_structure(&self) -> Result<(), WireError> {
        let root = self.body.document().root_element();
        let mut containers = [root, self.body].into_iter().chain(self.header);
        if let Some(container) = containers.find(|&container| !text_of(container).is_empty()) {
            let (name, text) = (container.tag_name().name(), text_of(container));
            return Err(error_at(container, format!("the {name} holds the text {:?}", format!("{text:.60}"))));
        }
        let mut expected = self.header.into_iter().chain([self.body]);
        match elements(root).find(|&child| expected.next() != Some(child)) {
            Some(stray) => Err(error_at(stray, format!("{} has no place here in the envelope", name_of(stray)))),
            None => Ok(()),
        }
    }
}

/// `header` holds the header's entries as text, or nothing.
pub(super) fn write(version: SoapVersion, header: &str, write_body: impl FnOnce(&mut String)) -> String {
    let mut out = String::with_capacity(512);
    out.extend(["<soapenv:Envelope xmlns:soapenv=\"", version.namespace(), "\">"]);
    if !header.is_empty() {
        out.extend(["<soapenv:Header>", header, "</soapenv:Header>"]);
    }
    out.push_str("<soapenv:Body>");
    write_body(&mut out);
    out.push_str("</soapenv:Body></soapenv:Envelope>");
    out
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
    let document = element.document();
    let position = document.text_pos_at(element.range().start);
    let (line, column) = match position.row - u32::from(document.input_text().starts_with(ADDED_LINE)) {
        0 => (1, 1),
        line => (line, position.col),
    };
    WireError(format!("at {line}:{column}: {message}"))
}

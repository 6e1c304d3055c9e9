//! One file: its text, positions in it, and the findings about it.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use staffel_xml::XmlError;

use super::Element;
use crate::finding::{Finding, Severity};
use crate::model::Position;

pub struct File<'a> {
    pub path: &'a str,
    text: Result<Cow<'a, str>, XmlError>,
    line_starts: Vec<usize>,
    /// The bytes that start no character. With them a column needs no scan, though the file be one long line.
    continuation_bytes: Vec<usize>,
    findings: RefCell<Vec<Finding>>,
    /// Whether its bundle has a `deploy.xml`, and so may do what Apache ODE lets pass.
    pub is_for_ode: bool,
}

impl<'a> File<'a> {
    pub fn new(path: &'a str, bytes: &'a [u8]) -> File<'a> {
        let text = staffel_xml::decode(bytes, None);
        let mut line_starts = vec![0];
        let mut continuation_bytes = Vec::new();
        for (offset, byte) in text.as_deref().unwrap_or_default().bytes().enumerate() {
            match byte {
                b'\n' => line_starts.push(offset + 1),
                0x80..0xC0 => continuation_bytes.push(offset),
                _ => {}
            }
        }
        File { path, text, line_starts, continuation_bytes, findings: RefCell::default(), is_for_ode: false }
    }

    pub fn for_ode(self, is_for_ode: bool) -> File<'a> {
        File { is_for_ode, ..self }
    }

    pub fn text(&self) -> Result<&str, &XmlError> {
        self.text.as_deref()
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.path.rsplit_once('.').is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
    }

    /// Whether it is in the bundle only because something imports it.
    pub fn is_outside(&self) -> bool {
        self.path.starts_with("../")
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let characters_before = |end: usize| end - self.continuation_bytes.partition_point(|&byte| byte < end);
        let column = characters_before(offset) - characters_before(self.line_starts[line - 1]) + 1;
        Position { line: line as u32, column: column as u32, offset: offset as u32 }
    }

    pub fn span(&self, range: Range<usize>) -> Span<'_> {
        Span { file: self, position: self.position(range.start), length: range.len() as u32 }
    }

    pub fn span_of(&self, error: &XmlError) -> Span<'_> {
        let text = self.text().unwrap_or_default();
        let line_start = self.line_starts.get(error.line.saturating_sub(1) as usize).copied().unwrap_or(text.len());
        let character = text[line_start..].char_indices().nth(error.column.saturating_sub(1) as usize);
        let (offset, length) = character.map_or((text.len(), 0), |(at, found)| (line_start + at, found.len_utf8()));
        let position = Position { line: error.line, column: error.column, offset: offset as u32 };
        Span { file: self, position, length: length as u32 }
    }

    pub fn has_findings(&self) -> bool {
        !self.findings.borrow().is_empty()
    }

    pub fn take_findings(&self) -> Vec<Finding> {
        self.findings.take()
    }
}

/// A file with its XML. That it is not XML matters only once something needs it.
pub struct Document<'a> {
    pub file: &'a File<'a>,
    xml: Result<roxmltree::Document<'a>, XmlError>,
}

impl<'a> Document<'a> {
    pub fn parse(file: &'a File<'a>) -> Document<'a> {
        Document { file, xml: file.text().map_err(XmlError::clone).and_then(staffel_xml::parse_document) }
    }

    pub fn root(&'a self) -> Result<Element<'a>, &'a XmlError> {
        self.xml.as_ref().map(|xml| Element { file: self.file, node: xml.root_element() })
    }

    pub fn required_root(&'a self) -> Option<Element<'a>> {
        let report = |error: &XmlError| {
            self.file
                .span_of(error)
                .error(format!("this file cannot be read as XML: {}", error.message))
                .hint("mend the markup here");
        };
        self.root().map_err(report).ok()
    }
}

/// A stretch of a file that a finding can point at.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    file: &'a File<'a>,
    position: Position,
    length: u32,
}

impl<'a> Span<'a> {
    pub fn error(self, message: impl Into<String>) -> Reported<'a> {
        self.report(Severity::Error, message.into())
    }

    pub fn warning(self, message: impl Into<String>) -> Reported<'a> {
        self.report(Severity::Warning, message.into())
    }

    /// An error that ODE lets pass, and so only a warning in its bundles. The caller must leave a sound model.
    pub fn breach(self, message: impl Into<String>) -> Reported<'a> {
        self.report(if self.file.is_for_ode { Severity::Warning } else { Severity::Error }, message.into())
    }

    fn report(self, severity: Severity, message: String) -> Reported<'a> {
        let Span { file, position, length } = self;
        let mut findings = file.findings.borrow_mut();
        findings.push(Finding { severity, rule: None, message, hint: None, file: file.path.into(), position, length });
        Reported { findings: &file.findings, index: findings.len() - 1 }
    }
}

/// A finding that has been recorded, and may still be given a rule and a hint.
pub struct Reported<'a> {
    findings: &'a RefCell<Vec<Finding>>,
    index: usize,
}

impl Reported<'_> {
    pub fn rule(self, rule: impl Into<Option<&'static str>>) -> Self {
        self.findings.borrow_mut()[self.index].rule = rule.into();
        self
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        self.findings.borrow_mut()[self.index].hint = Some(hint.into());
        self
    }

    /// For a reader that gives up here.
    pub fn none<T>(self) -> Option<T> {
        None
    }
}

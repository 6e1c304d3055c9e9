//! The elements by which BPEL, WSDL and schema files refer to other files.

use std::collections::BTreeSet;

use super::location::bundle_path;
use super::{Document, Element, File, transformation_files};
use crate::namespace::{BPEL, WSDL, XSD};
use crate::queues;

#[derive(Clone, Copy)]
pub struct Import<'a> {
    pub element: Element<'a>,
}

impl<'a> Import<'a> {
    pub fn all_in(root: Element<'a>) -> Vec<Import<'a>> {
        let own = root.elements().filter(|child| child.is(BPEL, "import") || child.is(WSDL, "import"));
        let of_schemas = schemas_in(root).into_iter().flat_map(Import::all_in_schema);
        own.map(|element| Import { element }).chain(of_schemas).collect()
    }

    pub fn all_in_schema(schema: Element<'a>) -> impl Iterator<Item = Import<'a>> {
        let is_import = |child: &Element| ["import", "include", "redefine"].iter().any(|tag| child.is(XSD, tag));
        schema.elements().filter(is_import).map(|element| Import { element })
    }

    pub fn is_in_schema(self) -> bool {
        self.element.namespace() == XSD
    }

    /// Whether the other schema's definitions join the namespace of this one.
    pub fn is_include(self) -> bool {
        self.element.tag() != "import"
    }

    pub fn location_attribute(self) -> &'static str {
        if self.is_in_schema() { "schemaLocation" } else { "location" }
    }

    pub fn location(self) -> Option<&'a str> {
        self.element.attribute(self.location_attribute()).filter(|location| !location.is_empty())
    }

    pub fn path(self) -> Option<String> {
        bundle_path(self.element.file.path, self.location()?)
    }

    pub fn namespace(self) -> &'a str {
        match self.element.parent() {
            Some(schema) if self.is_include() => schema.target_namespace(),
            _ => self.element.attribute("namespace").unwrap_or_default(),
        }
    }

    /// The namespace of the language that the other file is expected in.
    pub fn language(self) -> &'a str {
        match self.element.namespace() {
            BPEL => self.element.attribute("importType").unwrap_or_default(),
            own => own,
        }
    }
}

/// The schemas of a document: itself, or those among a WSDL's types.
pub fn schemas_in(root: Element<'_>) -> Vec<Element<'_>> {
    if root.is(XSD, "schema") {
        return vec![root];
    }
    let types = root.elements().filter(|child| child.is(WSDL, "types"));
    types.flat_map(Element::elements).filter(|child| child.is(XSD, "schema")).collect()
}

/// The normalised bundle paths that the file at `path` imports, includes or uses as a stylesheet, never URLs, so that
/// the caller can pack files from outside the folder. Empty if the file does not parse.
pub fn imports(path: &str, bytes: &[u8]) -> Vec<String> {
    let file = File::new(path, bytes);
    if file.has_extension(queues::EXTENSION) {
        return queues::imports(&file);
    }
    let document = Document::parse(&file);
    let imports = document.root().map(Import::all_in).unwrap_or_default();
    let for_xslt = document.root().map(transformation_files).unwrap_or_default();
    let paths: BTreeSet<String> = imports.into_iter().filter_map(Import::path).chain(for_xslt).collect();
    paths.into_iter().collect()
}

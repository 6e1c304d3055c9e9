//! All the documents of a bundle, and which of them an import means.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::location::file_name;
use super::{Document, Element, Import, schemas_in};
use crate::namespace::{BPEL, WSDL, XML, XSD};

/// Bundle paths.
pub type FileSet<'a> = BTreeSet<&'a str>;

pub struct Library<'a> {
    documents: BTreeMap<&'a str, &'a Document<'a>>,
    /// The namespaces of the imports that were reported as failed.
    missed: RefCell<BTreeSet<String>>,
}

impl<'a> Library<'a> {
    pub fn new(documents: &'a [Document<'a>]) -> Library<'a> {
        Library {
            documents: documents.iter().map(|document| (document.file.path, document)).collect(),
            missed: RefCell::default(),
        }
    }

    pub fn get(&self, path: &str) -> Option<&'a Document<'a>> {
        self.documents.get(path).copied()
    }

    pub fn documents(&self) -> impl Iterator<Item = &'a Document<'a>> {
        self.documents.values().copied()
    }

    /// The root elements of the files that are XML.
    pub fn roots(&self) -> impl Iterator<Item = Element<'a>> {
        self.documents().filter_map(|document| document.root().ok())
    }

    /// The file of `root` and all that it imports, however indirectly. Reports the imports that fail.
    pub fn closure(&self, root: Element<'a>) -> FileSet<'a> {
        let mut reached = FileSet::from([root.file.path]);
        let mut pending = vec![root];
        while let Some(root) = pending.pop() {
            for import in Import::all_in(root) {
                let targets = self.targets(import);
                self.check(import, &targets);
                pending.extend(targets.into_iter().filter(|target| reached.insert(target.file.path)));
            }
        }
        reached
    }

    /// The root elements of the files that an import means.
    pub fn targets(&self, import: Import<'a>) -> Vec<Element<'a>> {
        match import.path() {
            Some(path) => self.get(&path).and_then(|document| document.root().ok()).into_iter().collect(),
            None if needs_no_file(import) => Vec::new(),
            None => self.by_namespace(import),
        }
    }

    /// Whether an import that was reported as failed might have brought a name in this namespace. If the bundle has
    /// nothing at all in it, any such import might.
    pub fn has_missed(&self, namespace: &str) -> bool {
        let missed = self.missed.borrow();
        let mut containers = self.roots().flat_map(|root| schemas_in(root).into_iter().chain([root]));
        missed.contains(namespace) || !missed.is_empty() && containers.all(|it| it.target_namespace() != namespace)
    }

    fn by_namespace(&self, import: Import<'a>) -> Vec<Element<'a>> {
        let others = || self.roots().filter(|root| *root != import.element.root());
        let has_namespace = |root: &Element| root.target_namespace() == import.namespace();
        let in_language = |root: &Element| language_of(*root) == Some(import.language());
        let mut found: Vec<Element> = others().filter(in_language).filter(has_namespace).collect();
        if found.is_empty() && import.language() == XSD && !import.is_include() {
            found = others().filter(|root| schemas_in(*root).iter().any(has_namespace)).collect();
        }
        let has_name = |root: &&Element| import.location().map(file_name) == Some(file_name(root.file.path));
        found.iter().find(has_name).map(|named| vec![*named]).unwrap_or(found)
    }

    fn check(&self, import: Import<'a>, targets: &[Element<'a>]) {
        let element = import.element;
        if element.namespace() == BPEL && !element.has("importType") {
            element.breach("<import> needs the attribute `importType`").rule("SA00013");
        } else if element.namespace() == BPEL && ![WSDL, XSD].contains(&import.language()) {
            element
                .at("importType")
                .error(format!("the import type `{}` is unknown", import.language()))
                .rule("SA00013")
                .hint(format!("use `{WSDL}` for WSDL and `{XSD}` for a schema"));
            return;
        }
        match (import.path(), targets.first()) {
            (Some(_), Some(target)) => check_target(import, *target),
            (None, Some(_)) => {}
            (None, None) if needs_no_file(import) => {}
            // A schema may import a namespace that it never uses, so there only a use is an error.
            (None, None) if import.is_in_schema() && import.location().is_none() => {}
            // Well-known schemas are imported by URL out of habit. A name that is needed from one is reported where it is used.
            (None, None) if import.language() == XSD && !import.is_include() && import.location().is_some() => {
                let message = format!("this schema is not fetched, so nothing in `{}` is defined", import.namespace());
                element
                    .at(import.location_attribute())
                    .warning(message)
                    .hint("if it is needed, save a copy of it in the bundle");
            }
            (_, None) => {
                self.missed.borrow_mut().insert(import.namespace().to_owned());
                self.report_missing(import);
            }
        }
    }

    fn report_missing(&self, import: Import<'a>) {
        let at = import.element.at(import.location_attribute());
        let namespace = import.namespace();
        if let Some(path) = import.path() {
            if let Some(document) = self.get(&path) {
                document.required_root();
                return;
            }
            let namesake = self.documents.keys().find(|other| file_name(other).eq_ignore_ascii_case(file_name(&path)));
            at.error(format!("the imported file `{path}` is not in the bundle")).hint(match namesake {
                Some(other) => format!("there is `{other}`; a location is relative to the importing file"),
                None => "add the file, or correct the location, which is relative to the importing file".to_owned(),
            });
        } else if let Some(url) = import.location() {
            at.error(format!("`{url}` is not fetched, and no file of the bundle has the namespace `{namespace}`"))
                .hint("save a copy of it in the bundle");
        } else {
            at.error(format!("this import has no location, and no file of the bundle has the namespace `{namespace}`"))
                .hint("add the file to the bundle, or give its `location`");
        }
    }

    /// A broken WSDL that nothing imports might have held a service, so it is not passed over in silence.
    pub fn warn_of_unreadable_files(&self) {
        for document in self.documents() {
            let file = document.file;
            if let Err(error) = document.root()
                && (file.has_extension("wsdl") || file.has_extension("xsd"))
                && !file.has_findings()
            {
                let message = format!("this file is ignored, as it cannot be read as XML: {}", error.message);
                file.span_of(error).warning(message).hint("mend the markup here, or remove the file");
            }
        }
    }
}

fn language_of(root: Element<'_>) -> Option<&str> {
    (root.is(WSDL, "definitions") || root.is(XSD, "schema")).then(|| root.namespace())
}

/// Whether the namespace is built in, or that of another schema in the same WSDL.
fn needs_no_file(import: Import) -> bool {
    let has_namespace = |schema: &Element| schema.target_namespace() == import.namespace();
    let is_beside = || import.is_in_schema() && schemas_in(import.element.root()).iter().any(has_namespace);
    !import.is_include() && ([XML, XSD].contains(&import.namespace()) || is_beside())
}

fn check_target(import: Import, target: Element) {
    let (element, path) = (import.element, target.file.path);
    let is_in_process = element.namespace() == BPEL;
    let Some(language) = language_of(target) else {
        element
            .at(import.location_attribute())
            .error(format!("`{path}` is neither WSDL 1.1 nor an XML schema"))
            .hint("correct the location");
        return;
    };
    if is_in_process && element.has("importType") && language != import.language() {
        element
            .at("importType")
            .breach(format!("the import type does not fit `{path}`"))
            .rule("SA00013")
            .hint(format!("write `importType=\"{language}\"`"));
    }
    let actual = target.target_namespace();
    if is_in_process && actual != import.namespace() {
        element
            .at("namespace")
            .breach(format!("the target namespace of `{path}` is `{actual}`, not `{}`", import.namespace()))
            .rule(if element.has("namespace") { "SA00011" } else { "SA00012" })
            .hint(format!("write `namespace=\"{actual}\"`"));
    }
}

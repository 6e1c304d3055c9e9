//! `doXslTransform`: its arguments, and the stylesheets that it names.

use std::collections::{BTreeMap, BTreeSet};

use staffel_xml::{Call, Stylesheets, XsltError, is_element_name};

use crate::namespace::XSLT;
use crate::source::{Element, File, Library, bundle_path, stylesheets_named_in, transformation_files};

const LATER_ELEMENTS: [&str; 11] = [
    "analyze-string",
    "character-map",
    "document",
    "for-each-group",
    "function",
    "import-schema",
    "namespace",
    "next-match",
    "perform-sort",
    "result-document",
    "sequence",
];
const LATER_ATTRIBUTES: [(&str, &str); 9] = [
    ("attribute", "select"),
    ("comment", "select"),
    ("message", "select"),
    ("number", "select"),
    ("processing-instruction", "select"),
    ("stylesheet", "xpath-default-namespace"),
    ("transform", "xpath-default-namespace"),
    ("value-of", "separator"),
    ("with-param", "tunnel"),
];

pub fn check_call(call: &Call, element: Element) {
    if !matches!(call.arguments.first(), Some(Some(_))) {
        element.error("`doXslTransform` must name its stylesheet by a string in quotes").rule("SA00039");
    }
    if call.arguments.len() < 2 || call.arguments.len() % 2 == 1 {
        element.error("`doXslTransform` takes a stylesheet, a source, and then parameters in pairs").rule("SA00040");
    }
    let is_name =
        |written: &String| element.expand(written).is_some_and(|name| is_element_name(&name.namespace, &name.local));
    if !call.arguments.iter().skip(2).step_by(2).all(|name| name.as_ref().is_some_and(is_name)) {
        element.error("each parameter of `doXslTransform` needs a qualified name in quotes").rule("SA00041");
    }
}

/// One that is missing or broken is only a warning, because the standard defines a fault for either.
pub fn stylesheets(process: Element, library: &Library) -> Stylesheets {
    let named = stylesheets_named_in(process);
    if named.is_empty() {
        return Stylesheets::default();
    }
    let found = named.iter().filter_map(|(_, name)| Some((name.clone(), locate(name, process, library)?)));
    let paths: BTreeMap<String, String> = found.collect();
    refuse_later_xslt(paths.values().cloned().collect(), library);
    let stylesheets = Stylesheets::new(paths.clone(), with_their_files(paths.into_values().collect(), library));
    for (element, name) in named {
        match stylesheets.check(&name) {
            Ok(()) => continue,
            Err(XsltError::NotFound) => element
                .warning(format!("the stylesheet `{name}` is not in the bundle, and raises `xsltStylesheetNotFound`"))
                .hint("add the file, or correct the location, which is relative to the process"),
            Err(XsltError::Failed(why)) => element
                .warning(format!("the stylesheet `{name}` raises `subLanguageExecutionFault`: {why}"))
                .hint("mend it; Staffel runs XSLT 1.0 with EXSLT"),
            Err(missing @ XsltError::NoLibrary(_)) => element
                .error(missing.to_string())
                .hint("install libxslt here and on every worker; on Debian, `apt-get install libxslt1.1`"),
        };
    }
    stylesheets
}

/// An XSLT 1.0 processor passes over what it does not know in a stylesheet of a later version, and would lose data.
fn refuse_later_xslt(mut pending: Vec<String>, library: &Library) {
    let mut seen = BTreeSet::new();
    while let Some(path) = pending.pop() {
        let Some(root) = library.get(&path).and_then(|document| document.root().ok()) else { continue };
        if !seen.insert(path) {
            continue;
        }
        pending.extend(transformation_files(root));
        if root.namespace() == XSLT && root.attribute("version").is_some_and(|version| !version.starts_with('1')) {
            root.at("version")
                .warning("this stylesheet runs as XSLT 1.0, with XPath 1.0")
                .hint("compare its results, then write 1.0");
        }
        for element in root.descendants() {
            let is_later = |(tag, attribute): &&(&str, &str)| element.is(XSLT, tag) && element.has(attribute);
            if element.namespace() == XSLT && LATER_ELEMENTS.contains(&element.tag()) {
                element
                    .error(format!("{element} is XSLT 2.0, which Staffel does not run"))
                    .hint("write it in XSLT 1.0 with EXSLT");
            } else if let Some((_, attribute)) = LATER_ATTRIBUTES.iter().find(is_later) {
                let message = format!("`{attribute}` on {element} is XSLT 2.0, which Staffel does not run");
                element.at(attribute).error(message).hint("write it in XSLT 1.0 with EXSLT");
            }
        }
    }
}

fn is_stylesheet(file: &File) -> bool {
    file.has_extension("xsl") || file.has_extension("xslt")
}

/// A URL or URN is never fetched, and means the stylesheet of the bundle with the file name that it ends in.
fn locate(location: &str, process: Element, library: &Library) -> Option<String> {
    let Some(path) = bundle_path(process.file.path, location) else {
        let name = location.rsplit(['/', '\\', ':']).next();
        let mut files = library.documents().map(|document| document.file).filter(|file| is_stylesheet(file));
        return files.find(|file| file.path.rsplit('/').next() == name).map(|file| file.path.to_owned());
    };
    library.get(&path).is_some_and(|document| document.file.text().is_ok()).then_some(path)
}

/// Every stylesheet of the bundle is kept, since the imports of one with a DOCTYPE cannot be followed here.
fn with_their_files(mut pending: Vec<String>, library: &Library) -> BTreeMap<String, String> {
    pending.extend(library.documents().filter(|it| is_stylesheet(it.file)).map(|it| it.file.path.to_owned()));
    let mut files = BTreeMap::new();
    while let Some(path) = pending.pop() {
        if let Some(document) = library.get(&path).filter(|_| !files.contains_key(&path))
            && let Ok(text) = document.file.text()
        {
            pending.extend(document.root().map(transformation_files).unwrap_or_default());
            files.insert(path, text.to_owned());
        }
    }
    files
}

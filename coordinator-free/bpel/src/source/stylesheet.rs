//! The places where a process names a stylesheet, and where a stylesheet names other files.

use super::Element;
use super::location::bundle_path;
use crate::namespace::{BPEL, XSLT};

/// Each location that a process passes to `doXslTransform`, with the element that holds the expression.
pub fn stylesheets_named_in(process: Element<'_>) -> Vec<(Element<'_>, String)> {
    let holders =
        process.descendants().filter(|it| it.namespace() == BPEL && !["documentation", "literal"].contains(&it.tag()));
    let named =
        holders.flat_map(|it| first_arguments(&it.text(), ":doXslTransform").into_iter().map(move |name| (it, name)));
    named.collect()
}

/// The bundle paths that a stylesheet imports, includes, or passes to `document` in quotes.
fn files_used_by(stylesheet: Element) -> Vec<String> {
    let mut locations = Vec::new();
    for element in stylesheet.descendants() {
        if element.is(XSLT, "import") || element.is(XSLT, "include") {
            locations.extend(element.attribute("href").map(str::to_owned));
        }
        locations.extend(element.node.attributes().flat_map(|it| first_arguments(it.value(), "document")));
    }
    locations.iter().filter_map(|location| bundle_path(stylesheet.file.path, location)).collect()
}

/// All that a process or a stylesheet needs for XSLT, as bundle paths.
pub fn transformation_files(root: Element) -> Vec<String> {
    match root.namespace() {
        BPEL => stylesheets_named_in(root).iter().filter_map(|(_, name)| bundle_path(root.file.path, name)).collect(),
        XSLT => files_used_by(root),
        _ => Vec::new(),
    }
}

/// The string literals that calls of a function begin with. All expression languages write these alike.
fn first_arguments(expression: &str, function: &str) -> Vec<String> {
    let literal = |after: &str| {
        let argument = after.trim_start().strip_prefix('(')?.trim_start();
        let quote = argument.chars().next().filter(|first| ['"', '\''].contains(first))?;
        Some(argument[1..].split_once(quote)?.0.to_owned())
    };
    expression.split(function).skip(1).filter_map(literal).collect()
}

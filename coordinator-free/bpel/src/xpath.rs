//! The text of an element as XPath, checked for language and syntax.

use staffel_xml::XPath;

use crate::namespace::XPATH_1;
use crate::source::Element;

/// Before WS-BPEL 2.0 had a name for XPath 1.0, tools used the address of its specification.
const XPATH_1_NAMES: [&str; 2] = [XPATH_1, "http://www.w3.org/TR/1999/REC-xpath-19991116"];

pub fn check_language(element: Element, attribute: &str) {
    if let Some(language) = element.attribute(attribute).filter(|language| !XPATH_1_NAMES.contains(language)) {
        element
            .at(attribute)
            .error(format!("the language `{language}` is not supported yet"))
            .rule("SA00004")
            .hint("if the expressions are valid XPath 1.0, remove this attribute");
    }
}

/// An expression, or the path in a `<query>`.
pub fn read(element: Element) -> XPath {
    let xpath = XPath::new(element.text().trim(), element.prefixes());
    // Another language is refused where it is declared, and its syntax is not ours to judge.
    if !is_xpath_1(element) {
        return xpath;
    }
    if xpath.source().is_empty() {
        element.warning(format!("{element} is empty, and raises `subLanguageExecutionFault` when it is reached"));
    } else if let Some(error) = xpath.error() {
        element.error(format!("`{}` is not valid XPath 1.0: {error}", xpath.source()));
    } else if xpath.needs_context() && element.tag() != "query" {
        element
            .warning(format!("`{}` has no context node, and raises `subLanguageExecutionFault`", xpath.source()))
            .rule("SA00027")
            .hint("begin a path with a variable, and put text in quotes");
    }
    xpath
}

fn is_xpath_1(element: Element) -> bool {
    let attribute = if element.tag() == "query" { "queryLanguage" } else { "expressionLanguage" };
    let language = element.attribute(attribute).or_else(|| element.root().attribute(attribute));
    language.is_none_or(|language| XPATH_1_NAMES.contains(&language))
}

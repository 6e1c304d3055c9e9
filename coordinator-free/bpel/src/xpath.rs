//! The text of an element as XPath, checked for language and syntax.

use staffel_xml::{Language, XPath};

use crate::namespace::XPATH_1;
use crate::source::Element;

const LANGUAGES: [(&str, Language); 4] = [
    (XPATH_1, Language::XPath1),
    // Before WS-BPEL 2.0 had a name for XPath 1.0, tools used the address of its specification.
    ("http://www.w3.org/TR/1999/REC-xpath-19991116", Language::XPath1),
    ("urn:oasis:names:tc:wsbpel:2.0:sublang:xpath2.0", Language::XPath2),
    ("urn:oasis:names:tc:wsbpel:2.0:sublang:xquery1.0", Language::XQuery1),
];

fn named(name: &str) -> Option<Language> {
    LANGUAGES.iter().find(|(known, _)| *known == name).map(|(_, language)| *language)
}

pub fn check_language(element: Element, attribute: &str) {
    if let Some(language) = element.attribute(attribute).filter(|language| named(language).is_none()) {
        element
            .at(attribute)
            .error(format!("the language `{language}` is not supported"))
            .rule("SA00004")
            .hint("if the expressions are valid XPath 1.0, remove this attribute");
    }
}

/// An expression, or the path in a `<query>`.
pub fn read(element: Element) -> XPath {
    read_source(element, element.text().trim())
}

/// ODE takes a quote that is never closed for the end of an expression in XPath 1.0.
pub fn read_as_ode(element: Element) -> XPath {
    let text = element.text();
    let open = text.char_indices().fold(None, |open, (at, character)| match open {
        None if matches!(character, '"' | '\'') => Some((at, character)),
        Some((_, quote)) if quote == character => None,
        open => open,
    });
    match open.map(|(at, _)| text[..at].trim()).filter(|_| language_of(element) == Some(Language::XPath1)) {
        Some(source) if !source.is_empty() && XPath::new(source, element.prefixes()).error().is_none() => {
            element
                .warning(format!("a quote is never closed, so the expression is taken to be `{source}`"))
                .hint("remove the stray quote");
            read_source(element, source)
        }
        _ => read_source(element, text.trim()),
    }
}

fn read_source(element: Element, source: &str) -> XPath {
    let language = language_of(element);
    let xpath = XPath::in_language(language.unwrap_or_default(), source, element.prefixes());
    // Another language is refused where it is declared, and its syntax is not ours to judge.
    let Some(language) = language else { return xpath };
    if xpath.source().is_empty() {
        element
            .warning(format!("{element} is empty, and raises `subLanguageExecutionFault` when it is reached"))
            .hint("write an expression in it");
    } else if let Some(error) = xpath.error() {
        element
            .error(format!("`{}` is not valid {language}: {error}", xpath.source()))
            .hint("correct it, or declare the language that it is written in");
    } else if xpath.needs_context() && element.tag() != "query" {
        element
            .warning(format!("`{}` has no context node, and raises `subLanguageExecutionFault`", xpath.source()))
            .rule("SA00027")
            .hint("begin a path with a variable, and put text in quotes");
    }
    xpath
}

fn language_of(element: Element) -> Option<Language> {
    let attribute = if element.tag() == "query" { "queryLanguage" } else { "expressionLanguage" };
    let name = std::iter::successors(Some(element), |it| it.parent()).find_map(|it| it.attribute(attribute));
    name.map_or(Some(Language::XPath1), named)
}

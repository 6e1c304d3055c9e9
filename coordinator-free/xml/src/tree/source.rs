//! From a parsed document to a tree.

use super::{Builder, Kind, Name, Tree};
use crate::characters::is_space;

impl Tree {
    /// Keeps the prefixes, and every namespace that is in scope at `element`.
    pub fn from_source(element: roxmltree::Node) -> Tree {
        assert!(element.is_element(), "a tree is made from an element");
        let mut builder = Builder::with_capacity(element.descendants().len(), element.range().len());
        let mut node = element;
        loop {
            start(&mut builder, node, node == element);
            if let Some(child) = node.first_child() {
                node = child;
                continue;
            }
            node = loop {
                if node.is_element() {
                    builder.close();
                }
                if node == element {
                    return builder.finish();
                }
                match node.next_sibling() {
                    Some(sibling) => break sibling,
                    None => node = node.parent().expect("the element holds the node"),
                }
            };
        }
    }
}

fn start(builder: &mut Builder, node: roxmltree::Node, is_root: bool) {
    if node.is_element() {
        start_element(builder, node, is_root);
    } else if let Some(instruction) = node.pi() {
        builder.remark(Kind::Instruction, instruction.target, instruction.value.unwrap_or(""));
    } else if node.is_comment() {
        builder.remark(Kind::Comment, "", node.text().unwrap_or(""));
    } else {
        builder.text(node.text().unwrap_or(""));
    }
}

fn start_element(builder: &mut Builder, element: roxmltree::Node, is_root: bool) {
    let input = element.document().input_text();
    let tag_end = element.first_child().map_or(element.range().end, |child| child.range().start);
    let tag = &input[element.range().start + 1..tag_end];
    // The parser lists an element's own declarations before those that it inherits.
    let declared_at_most = match (is_root, tag.contains("xmlns")) {
        (true, _) => usize::MAX,
        (false, true) => tag.matches("xmlns").count(),
        (false, false) => 0,
    };
    let declarations = element.namespaces().take(declared_at_most).map(|it| (it.name().unwrap_or(""), it.uri()));
    let name = element.tag_name();
    let name = Name { prefix: leading_prefix(tag), namespace: name.namespace().unwrap_or(""), local: name.name() };
    builder.open(name, declarations);
    for attribute in element.attributes() {
        let prefix = leading_prefix(&input[attribute.range().start..]);
        let name = Name { prefix, namespace: attribute.namespace().unwrap_or(""), local: attribute.name() };
        builder.attribute(name, attribute.value());
    }
}

/// The parser does not keep prefixes, so they are read from its input.
fn leading_prefix(text: &str) -> &str {
    match text.bytes().position(|byte| matches!(byte, b':' | b'=' | b'/' | b'>') || is_space(byte.into())) {
        Some(end) if text.as_bytes()[end] == b':' => &text[..end],
        _ => "",
    }
}

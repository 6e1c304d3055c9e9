//! From a tree to text.

use super::{Kind, Node, Tree};
use crate::characters::{push_attribute, push_text};

impl Tree {
    /// Appends the element to `out`, where no default namespace may be in force.
    pub fn write_xml(&self, out: &mut String) {
        out.reserve(self.0.strings.len() + 12 * self.0.slots.len());
        // The innermost element that still needs its end tag.
        let mut open = None;
        for node in self.root().subtree() {
            close_before(node.index, &mut open, out);
            match node.exact_kind() {
                Kind::Element => {
                    write_tag(node, out);
                    if node.children().next().is_some() {
                        out.push('>');
                        open = Some(node);
                    } else {
                        out.push_str("/>");
                    }
                }
                Kind::Attribute => {}
                Kind::Text => push_text(node.value(), out),
                Kind::Comment => out.extend(["<!--", node.value(), "-->"]),
                Kind::Instruction => out.extend(["<?", node.local(), " ", node.value(), "?>"]),
            }
        }
        close_before(u32::MAX, &mut open, out);
    }
}

fn close_before(index: u32, open: &mut Option<Node>, out: &mut String) {
    while let Some(element) = open.filter(|element| element.end() <= index) {
        out.extend(["</", element.prefixed_name(), ">"]);
        *open = element.parent();
    }
}

fn write_tag(element: Node, out: &mut String) {
    out.extend(["<", element.prefixed_name()]);
    for (prefix, namespace) in element.declarations() {
        out.extend([if prefix.is_empty() { " xmlns" } else { " xmlns:" }, prefix]);
        write_value(namespace, out);
    }
    for attribute in element.attributes() {
        out.extend([" ", attribute.prefixed_name()]);
        write_value(attribute.value(), out);
    }
}

fn write_value(value: &str, out: &mut String) {
    out.push_str("=\"");
    push_attribute(value, out);
    out.push('"');
}

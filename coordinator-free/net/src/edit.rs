//! A change to a value that cannot fail any more. It is put off until its `assign` is sure to succeed, so that the value
//! need not be copied first.

use staffel_limits::VALUE_BYTES_MAX;
use staffel_xml::{NodeId, NodeKind, Selected, Tree};

pub enum Edit {
    Element { target: NodeId, source: Selected, rename: bool },
    Text { target: NodeId, text: String },
    Append { parent: NodeId, elements: Vec<Selected> },
}

impl Edit {
    pub fn apply(&self, tree: &mut Tree) {
        match self {
            Edit::Element { target, source, rename } => tree.replace_element(*target, source.node(), *rename),
            // Section 8.4.2 has an attribute's value normalised as a parser would.
            Edit::Text { target, text } if tree.node(*target).kind() == NodeKind::Attribute => {
                tree.replace_text(*target, &text.replace(['\t', '\n', '\r'], " "));
            }
            Edit::Text { target, text } => tree.replace_text(*target, text),
            Edit::Append { parent, elements } => elements.iter().for_each(|it| tree.append(*parent, it.node())),
        }
    }

    /// Whether the result is far from too large, so that nobody has to look at it.
    pub fn surely_fits(&self, tree: &Tree) -> bool {
        let added = match self {
            Edit::Element { source, .. } => source.tree.weight(),
            Edit::Text { text, .. } => text.len(),
            Edit::Append { elements, .. } => elements.iter().map(|it| it.tree.weight()).sum(),
        };
        // Names may get prefixes, and forbidden characters become longer ones.
        tree.weight() + 4 * added < VALUE_BYTES_MAX
    }
}

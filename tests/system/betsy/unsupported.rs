//! The constructs that Staffel does not run yet. Taking one off these lists makes its tests count.

use roxmltree::{Document, Node};

const BPEL: &str = "http://docs.oasis-open.org/wsbpel/2.0/process/executable";
const ATTRIBUTES: &[(&str, &str)] = &[("endpointReference", "myRole")];

/// The lines of a process that its unsupported elements take up.
pub fn lines(process: &str) -> Vec<u32> {
    let document = Document::parse(process).expect("the suite's processes are well-formed");
    let line = |offset| document.text_pos_at(offset).row;
    let elements = document.descendants().filter(is_unsupported);
    elements.flat_map(|element| line(element.range().start)..=line(element.range().end)).collect()
}

fn is_unsupported(node: &Node) -> bool {
    node.tag_name().namespace() == Some(BPEL)
        && ATTRIBUTES.iter().any(|&(name, value)| node.attribute(name) == Some(value))
}

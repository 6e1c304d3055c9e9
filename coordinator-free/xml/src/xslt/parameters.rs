//! libxslt takes a parameter as an XPath expression, so nodes travel as documents that the expression loads.

use std::collections::BTreeMap;
use std::ffi::CString;

use super::c_string;
use crate::{NodeKind, QName, Selected, Tree, Value};

pub struct Parameters {
    /// Names and expressions by turns.
    pub list: Vec<CString>,
    /// By URL.
    pub documents: BTreeMap<String, String>,
}

impl Parameters {
    pub fn new(parameters: &[(QName, Value)]) -> Parameters {
        let mut all = Parameters { list: Vec::new(), documents: BTreeMap::new() };
        for (name, value) in parameters {
            let expression = all.expression(value);
            all.list.extend([c_string(&name.to_string()), c_string(&expression)]);
        }
        all
    }

    fn expression(&mut self, value: &Value) -> String {
        match value {
            Value::Boolean(truth) => format!("{truth}()"),
            Value::Number(number) if number.is_infinite() => format!("{} div 0", number.signum()),
            Value::Number(_) => format!("number('{}')", value.string()),
            Value::Nodes(nodes) => {
                let url = format!("param:{}", self.documents.len());
                let (document, path) = match &nodes[..] {
                    [only] => (as_element(only), "*"),
                    _ => (format!("<nodes>{}</nodes>", String::from_iter(nodes.iter().map(as_element))), "*/*"),
                };
                self.documents.insert(url.clone(), document);
                format!("document('{url}')/{path}")
            }
            _ => format!("concat('', '{}')", value.string().replace('\'', r#"', "'", '"#)),
        }
    }
}

/// An attribute or a text node cannot stand alone in a document, so an element carries its value.
fn as_element(selected: &Selected) -> String {
    let node = selected.node();
    match node.kind() {
        NodeKind::Element => node.to_tree().to_xml(),
        _ => Tree::element(&QName::new("", "value"), &node.text()).to_xml(),
    }
}

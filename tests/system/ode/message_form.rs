//! Between SOAP and ODE's internal form, a `<message>` with one child for each part.

use staffel_xml::{Node, Tree};

use super::cases::Send;

pub struct Binding {
    pub action: String,
    /// The namespace of the wrapper element, if the style is rpc.
    rpc: Option<String>,
}

impl Binding {
    /// The bundle's own, or else the one that Staffel has made up and describes in that WSDL.
    pub fn of(send: &Send, wsdl: &str) -> Binding {
        if let Some(soap) = &send.soap {
            let rpc = (soap.style == "rpc").then(|| soap.namespace.clone().unwrap_or_default());
            return Binding { action: soap.action.clone().unwrap_or_default(), rpc };
        }
        let wsdl = roxmltree::Document::parse(wsdl).unwrap();
        let body = wsdl.descendants().find(|node| node.tag_name().name() == "body");
        Binding {
            action: send.operation.clone(),
            rpc: body.and_then(|body| body.attribute("namespace")).map(str::to_owned),
        }
    }

    pub fn to_soap(&self, send: &Send, message: &str) -> String {
        let message = Tree::parse(message).unwrap();
        match &self.rpc {
            Some(namespace) => {
                format!(
                    "<rpc:{0} xmlns:rpc=\"{namespace}\">{1}</rpc:{0}>",
                    send.operation,
                    xml(message.root().elements())
                )
            }
            None => xml(message.root().elements().flat_map(Node::elements)),
        }
    }

    pub fn to_message(&self, send: &Send, envelope: &str) -> String {
        let envelope = Tree::parse(envelope).unwrap();
        let contents = envelope.root().elements().filter(|child| child.local() == "Body").flat_map(Node::elements);
        let parts = match self.rpc {
            Some(_) => xml(contents.flat_map(Node::elements)),
            None => send
                .output_parts
                .iter()
                .zip(contents)
                .map(|(part, value)| format!("<{0}>{1}</{0}>", part.name, xml([value])))
                .collect(),
        };
        format!("<message>{parts}</message>")
    }
}

fn xml<'a>(elements: impl IntoIterator<Item = Node<'a>>) -> String {
    elements.into_iter().map(|element| element.to_tree().to_xml()).collect()
}

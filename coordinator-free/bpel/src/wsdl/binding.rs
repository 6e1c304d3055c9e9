//! The ports of WSDL services, and how their bindings put operations on the wire.

use staffel_xml::QName;

use super::port_type::Signature;
use super::{Definitions, Kind, PortType};
use crate::model::{Content, MessageType, Operation, SoapBinding, Style};
use crate::namespace::{SOAP_OVER_HTTP, WSDL_MIME, WSDL_SOAP, WSDL_SOAP_1_2};
use crate::source::Element;

#[derive(Clone, Copy)]
pub struct Port<'a> {
    pub element: Element<'a>,
    pub binding: Element<'a>,
}

pub struct BoundOperation<'a> {
    pub operation: Operation,
    /// Why Staffel cannot speak it. That is an error only if a process uses the operation.
    pub obstacle: Option<Obstacle<'a>>,
}

pub struct Obstacle<'a> {
    pub element: Element<'a>,
    pub feature: &'static str,
}

impl<'a> Port<'a> {
    pub fn name(self) -> &'a str {
        self.element.attribute("name").unwrap_or_default()
    }

    pub fn address(self) -> Option<&'a str> {
        self.element.elements().find(|child| child.tag() == "address")?.attribute("location")
    }

    /// A binding may list operations and name no protocol, which leaves the service as good as unbound.
    pub fn has_protocol(self) -> bool {
        self.binding.elements().any(|child| child.tag() == "binding")
    }

    fn obstacle(self) -> Option<Obstacle<'a>> {
        let is_other_transport = |it: &str| it.trim_end_matches('/') != SOAP_OVER_HTTP;
        let feature = match self.binding.child_in(WSDL_SOAP, "binding") {
            Some(soap) if soap.attribute("transport").is_some_and(is_other_transport) => "a transport other than HTTP",
            Some(_) => return None,
            None if self.binding.child_in(WSDL_SOAP_1_2, "binding").is_some() => "SOAP 1.2",
            None => "a protocol other than SOAP",
        };
        Some(Obstacle { element: self.binding, feature })
    }
}

impl<'a> Definitions<'a> {
    /// The ports of a service that offer a port type, those in SOAP 1.1 first.
    pub fn ports(&self, service: Element<'a>, port_type: &QName) -> Vec<Port<'a>> {
        let port = |element: Element<'a>| {
            let binding = self.find(Kind::Binding, &element.expand(element.attribute("binding")?)?)?;
            (binding.expand(binding.attribute("type")?)? == *port_type).then_some(Port { element, binding })
        };
        let mut ports: Vec<Port> = service.children("port").filter_map(port).collect();
        ports.sort_by_key(|port| (port.obstacle().is_some(), port.has_protocol()));
        ports
    }

    /// The operations of a port type as `port` binds them; with no port, in a made-up binding.
    pub fn operations(&self, port_type: &PortType<'a>, port: Option<Port<'a>>) -> Option<Vec<BoundOperation<'a>>> {
        let signatures = self.signatures(port_type)?;
        let namespace = &port_type.name.namespace;
        let fits = |it: &Signature| fits_document_style(&it.input) && it.output.iter().all(fits_document_style);
        let made_up_style = match signatures.iter().all(fits) {
            true => Style::Document,
            false => Style::Rpc { input_namespace: namespace.clone(), output_namespace: namespace.clone() },
        };
        let bind = |signature: Signature<'a>| {
            let (soap, obstacle) = match port {
                Some(port) => read_binding(port, &signature, namespace),
                None => (without_headers(signature.name, made_up_style.clone()), None),
            };
            let Signature { name, input, output, faults } = signature;
            BoundOperation { operation: Operation { name: name.to_owned(), input, output, faults, soap }, obstacle }
        };
        Some(signatures.into_iter().map(bind).collect())
    }
}

fn fits_document_style(message: &MessageType) -> bool {
    message.parts.len() <= 1 && message.parts.iter().all(|part| matches!(part.content, Content::Element(_)))
}

fn without_headers(action: &str, style: Style) -> SoapBinding {
    SoapBinding { action: action.to_owned(), style, input_headers: Vec::new(), output_headers: Vec::new() }
}

fn read_binding<'a>(port: Port<'a>, signature: &Signature, namespace: &str) -> (SoapBinding, Option<Obstacle<'a>>) {
    let bound = port.binding.children("operation").find(|bound| bound.attribute("name") == Some(signature.name));
    let soap_operation = bound.and_then(|bound| bound.child_in(WSDL_SOAP, "operation"));
    let [input, output] = ["input", "output"].map(|direction| bound.and_then(|bound| bound.child(direction)));

    let wrapper_namespace = |direction: Option<Element>| {
        let own = direction.and_then(|direction| direction.child_in(WSDL_SOAP, "body")?.attribute("namespace"));
        own.unwrap_or(namespace).to_owned()
    };
    let style_holders = [soap_operation, port.binding.child_in(WSDL_SOAP, "binding")];
    let style = match style_holders.into_iter().flatten().find_map(|holder| holder.attribute("style")) {
        Some("rpc") => {
            Style::Rpc { input_namespace: wrapper_namespace(input), output_namespace: wrapper_namespace(output) }
        }
        _ => Style::Document,
    };
    let mut soap = without_headers(soap_operation.and_then(|it| it.attribute("soapAction")).unwrap_or_default(), style);

    let mut obstacle = port.obstacle();
    let directions = [
        (input.zip(Some(&signature.input)), &mut soap.input_headers),
        (output.zip(signature.output.as_ref()), &mut soap.output_headers),
    ];
    for (bound_message, headers) in directions {
        if let Some((direction, message)) = bound_message {
            *headers = header_parts(direction, message);
            obstacle = obstacle.or_else(|| message_obstacle(direction, message, headers));
        }
    }
    (soap, obstacle)
}

fn header_parts(direction: Element, message: &MessageType) -> Vec<String> {
    let part = |header: Element| {
        if header.required_qname("message")? != message.name {
            return header
                .warning("this header belongs to another message than the operation's, so it is neither sent nor read")
                .hint(format!("make it a part of `{}`", message.name))
                .none();
        }
        let index = message.required_part(header.required("part")?, header.at("part"), None)?;
        Some(message.parts[index].name.clone())
    };
    direction.elements().filter(|child| child.is(WSDL_SOAP, "header")).filter_map(part).collect()
}

fn message_obstacle<'a>(direction: Element<'a>, message: &MessageType, headers: &[String]) -> Option<Obstacle<'a>> {
    let leaves_a_part_out = |body_parts: &str| {
        let travels = |name: &String| headers.contains(name) || body_parts.split_whitespace().any(|it| it == name);
        !message.parts.iter().all(|part| travels(&part.name))
    };
    direction.elements().find_map(|element| {
        let feature = match element.namespace() {
            WSDL_MIME => "MIME attachments",
            WSDL_SOAP if element.attribute("use") == Some("encoded") => "SOAP encoding",
            WSDL_SOAP if element.attribute("parts").is_some_and(leaves_a_part_out) => "only some parts of a message",
            _ => return None,
        };
        Some(Obstacle { element, feature })
    })
}

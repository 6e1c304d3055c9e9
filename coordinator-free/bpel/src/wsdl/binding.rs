//! The ports of WSDL services, and how their bindings put operations on the wire.

use staffel_xml::QName;

use super::port_type::Signature;
use super::{Definitions, Kind, PortType, addressing};
use crate::finding::listing;
use crate::model::{Content, MessageType, Operation, Part, Pattern, SoapBinding, SoapVersion, Style};
use crate::namespace::{PROCESS_SPACE, SOAP_OVER_HTTP, TUPLE_SPACE, WSDL_MIME, WSDL_SOAP, WSDL_SOAP_1_2};
use crate::source::Element;

const SOAP_1_2_OVER_HTTP: &str = "http://www.w3.org/2003/05/soap/bindings/HTTP";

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

    fn version(self) -> SoapVersion {
        if self.binding.child_in(WSDL_SOAP_1_2, "binding").is_some() { SoapVersion::V1_2 } else { SoapVersion::V1_1 }
    }

    /// The namespace of the elements with which the binding describes SOAP.
    pub(super) fn soap_namespace(self) -> &'static str {
        match self.version() {
            SoapVersion::V1_1 => WSDL_SOAP,
            SoapVersion::V1_2 => WSDL_SOAP_1_2,
        }
    }

    fn obstacle(self) -> Option<Obstacle<'a>> {
        let is_other_transport = |it: &str| {
            ![SOAP_OVER_HTTP, SOAP_1_2_OVER_HTTP, TUPLE_SPACE, PROCESS_SPACE].contains(&it.trim_end_matches('/'))
        };
        let feature = match self.binding.child_in(self.soap_namespace(), "binding") {
            Some(soap) if soap.attribute("transport").is_some_and(is_other_transport) => "a transport other than HTTP",
            Some(_) => return None,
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
        ports.sort_by_key(|port| (port.obstacle().is_some(), port.has_protocol(), port.version() != SoapVersion::V1_1));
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
        let wanted_addressing = port.and_then(addressing::wanted_by);
        let bind = |(signature, definition): (Signature<'a>, Element<'a>)| {
            let Signature { name, input, output, faults } = signature;
            let bound =
                port.and_then(|port| port.binding.children("operation").find(|it| it.attribute("name") == Some(name)));
            let action = match port {
                Some(port) => {
                    bound.and_then(|it| it.child_in(port.soap_namespace(), "operation")?.attribute("soapAction"))
                }
                None => Some(name),
            };
            let action = action.unwrap_or_default();
            let mut obstacle = port.and_then(Port::obstacle);
            let mut headers = |direction, message: Option<&MessageType>| {
                let Some((direction, message)) = bound.and_then(|it| it.child(direction)).zip(message) else {
                    return Vec::new();
                };
                let headers = self.header_parts(direction, message);
                obstacle = obstacle.take().or_else(|| message_obstacle(direction, message, &headers));
                headers
            };
            let soap = SoapBinding {
                version: port.map(Port::version).unwrap_or_default(),
                action: action.to_owned(),
                style: port.map_or_else(|| made_up_style.clone(), |port| style(port, bound, namespace)),
                input_headers: headers("input", Some(&input)),
                output_headers: headers("output", output.as_ref()),
                addressing: addressing::of_operation(port_type, definition, action, wanted_addressing),
                pattern: bound.and_then(|bound| pattern(bound, output.is_some())),
            };
            BoundOperation { operation: Operation { name: name.to_owned(), input, output, faults, soap }, obstacle }
        };
        Some(signatures.into_iter().zip(port_type.definition.children("operation")).map(bind).collect())
    }

    fn header_parts(&self, direction: Element, message: &MessageType) -> Vec<Part> {
        let mut parts: Vec<Part> = Vec::new();
        let is_header = |child: &Element| child.is(WSDL_SOAP, "header") || child.is(WSDL_SOAP_1_2, "header");
        for header in direction.elements().filter(is_header) {
            let is_free = |name: &String| !message.declares(name) && parts.iter().all(|part| part.name != *name);
            let part = match header.required_qname("message") {
                Some(name) if name == message.name => named_part(header, message),
                Some(name) => self.foreign_part(header, name).and_then(|part| with_free_name(header, part, is_free)),
                None => None,
            };
            parts.extend(part);
        }
        parts
    }

    fn foreign_part(&self, header: Element, message: QName) -> Option<Part> {
        let Some(definition) = self.find(Kind::Message, &message) else {
            return header
                .at("message")
                .warning(format!("the message `{message}` is not defined, so this header counts as undeclared"))
                .hint("check the name, or import the file that defines it")
                .none();
        };
        named_part(header, &self.message(message, definition)?)
    }
}

fn named_part(header: Element, message: &MessageType) -> Option<Part> {
    let index = message.required_part(header.required("part")?, header.at("part"), None)?;
    Some(message.parts[index].clone())
}

/// Parts of different messages often share a name, such as `parameters`. The header then goes by its element's.
fn with_free_name(header: Element, part: Part, is_free: impl Fn(&String) -> bool) -> Option<Part> {
    match &part.content {
        _ if is_free(&part.name) => Some(part),
        Content::Element(element) if is_free(&element.local) => Some(Part { name: element.local.clone(), ..part }),
        _ => header
            .at("part")
            .warning(format!("the message already has a part `{}`, so this header is neither sent nor read", part.name))
            .hint("rename one of the two parts")
            .none(),
    }
}

fn fits_document_style(message: &MessageType) -> bool {
    message.parts.len() <= 1 && message.parts.iter().all(|part| matches!(part.content, Content::Element(_)))
}

/// `bound` is the binding's element for the operation, and `namespace` that of the port type.
fn style<'a>(port: Port<'a>, bound: Option<Element<'a>>, namespace: &str) -> Style {
    let soap = port.soap_namespace();
    let wrapper_namespace = |direction| {
        let own = bound.and_then(|bound| bound.child(direction)?.child_in(soap, "body")?.attribute("namespace"));
        own.unwrap_or(namespace).to_owned()
    };
    let holders = [bound.and_then(|bound| bound.child_in(soap, "operation")), port.binding.child_in(soap, "binding")];
    match holders.into_iter().flatten().find_map(|holder| holder.attribute("style")) {
        Some("rpc") => {
            Style::Rpc { input_namespace: wrapper_namespace("input"), output_namespace: wrapper_namespace("output") }
        }
        _ => Style::Document,
    }
}

fn message_obstacle<'a>(direction: Element<'a>, message: &MessageType, headers: &[Part]) -> Option<Obstacle<'a>> {
    let leaves_a_part_out = |body_parts: &str| {
        let travels = |part: &Part| headers.contains(part) || body_parts.split_whitespace().any(|it| it == part.name);
        !message.parts.iter().all(travels)
    };
    direction.elements().find_map(|element| {
        let feature = match element.namespace() {
            WSDL_MIME => "MIME attachments",
            WSDL_SOAP | WSDL_SOAP_1_2 if element.attribute("use") == Some("encoded") => "SOAP encoding",
            WSDL_SOAP | WSDL_SOAP_1_2 if element.attribute("parts").is_some_and(leaves_a_part_out) => {
                "only some parts of a message"
            }
            _ => return None,
        };
        Some(Obstacle { element, feature })
    })
}

fn pattern(operation: Element, has_output: bool) -> Option<Pattern> {
    let name = operation.node.attribute((TUPLE_SPACE, "pattern"))?.trim();
    let fitting = || Pattern::ALL.into_iter().filter(|pattern| pattern.fits(has_output));
    fitting().find(|pattern| pattern.name() == name).or_else(|| {
        let kind = if has_output { "an operation with a reply" } else { "a one-way operation" };
        operation
            .error(format!("`{name}` is no pattern for {kind}"))
            .hint(format!("use one of {}", listing(fitting().map(Pattern::name))))
            .none()
    })
}

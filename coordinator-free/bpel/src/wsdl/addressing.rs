//! What WSDL says about WS-Addressing: whether a port wants it, and the action of each message.

use super::{Port, PortType};
use crate::model::{Addressing, AddressingVersion};
use crate::source::Element;

const METADATA: &str = "http://www.w3.org/2007/05/addressing/metadata";
const WSDL_BINDING: &str = "http://www.w3.org/2006/05/addressing/wsdl";
const SUBMISSION_POLICY: &str = "http://schemas.xmlsoap.org/ws/2004/08/addressing/policy";
const ACTION_NAMESPACES: [&str; 4] =
    [METADATA, WSDL_BINDING, AddressingVersion::V1_0.namespace(), AddressingVersion::Submission.namespace()];

/// The version that a port or its binding asks for, directly or through a policy in the same file.
pub(super) fn wanted_by(port: Port) -> Option<AddressingVersion> {
    let own = || [port.element, port.binding].into_iter().flat_map(Element::descendants);
    let policies = own().filter(|element| element.tag() == "PolicyReference").filter_map(referred_policy);
    own().chain(policies.flat_map(Element::descendants)).find_map(|element| {
        match (element.namespace(), element.tag()) {
            (METADATA, "Addressing") | (WSDL_BINDING, "UsingAddressing") => Some(AddressingVersion::V1_0),
            (SUBMISSION_POLICY, "UsingAddressing") => Some(AddressingVersion::Submission),
            _ => None,
        }
    })
}

fn referred_policy(reference: Element) -> Option<Element> {
    let id = reference.attribute("URI")?.strip_prefix('#')?;
    let has_the_id = |policy: &Element| {
        policy.node.attributes().any(|attribute| attribute.name().eq_ignore_ascii_case("id") && attribute.value() == id)
    };
    reference.root().elements().filter(|element| element.tag() == "Policy").find(has_the_id)
}

/// WS-Addressing 1.0 Metadata, section 4.4: the action that a message is given, else for an input the binding's
/// `soapAction`, else one made of names.
pub(super) fn of_operation(
    port_type: &PortType,
    operation: Element,
    soap_action: &str,
    wanted: Option<AddressingVersion>,
) -> Addressing {
    let namespace = &port_type.name.namespace;
    let delimiter = if namespace.starts_with("urn:") { ":" } else { "/" };
    let start = [namespace.strip_suffix('/').unwrap_or(namespace), &port_type.name.local].join(delimiter);
    let name = operation.attribute("name").unwrap_or_default();
    let (input, output) = (operation.child("input"), operation.child("output"));
    let made_up = |message: Option<Element>, suffix: &str| match message.and_then(|it| it.attribute("name")) {
        Some(own_name) => format!("{start}{delimiter}{own_name}"),
        None => format!("{start}{delimiter}{name}{suffix}"),
    };
    let of_fault = |fault: Element| {
        let steps = [&start, name, "Fault", fault.attribute("name").unwrap_or_default()];
        given_action(fault).unwrap_or_else(|| steps.join(delimiter))
    };
    Addressing {
        wanted,
        input_action: input.and_then(given_action).unwrap_or_else(|| match soap_action {
            "" => made_up(input, if output.is_some() { "Request" } else { "" }),
            _ => soap_action.to_owned(),
        }),
        output_action: output.and_then(given_action).unwrap_or_else(|| made_up(output, "Response")),
        fault_actions: operation.children("fault").map(of_fault).collect(),
    }
}

fn given_action(message: Element) -> Option<String> {
    let action = ACTION_NAMESPACES.iter().find_map(|&namespace| message.node.attribute((namespace, "Action")));
    action.map(str::trim).filter(|action| !action.is_empty()).map(str::to_owned)
}

//! Endpoint references: WS-Addressing addresses inside a `service-ref`.

use staffel_bpel::model::PartnerLinkId;
use staffel_xml::{Node, NodeId, Tree};

use crate::FrameId;
use crate::step::{OrFault, Step};

const ADDRESSING_NAMESPACES: [&str; 3] = [
    "http://www.w3.org/2005/08/addressing",
    "http://schemas.xmlsoap.org/ws/2004/08/addressing",
    "http://schemas.xmlsoap.org/ws/2003/03/addressing",
];
const EMPTY_REFERENCE: &str = concat!(
    r#"<service-ref xmlns="http://docs.oasis-open.org/wsbpel/2.0/serviceref">"#,
    r#"<EndpointReference xmlns="http://www.w3.org/2005/08/addressing"><Address/></EndpointReference></service-ref>"#
);

/// The address that the process gave a partner link, if it differs from the deployed one.
pub fn assigned<'s>(link: PartnerLinkId, step: &'s Step) -> Option<&'s str> {
    let endpoints = &step.marking.frame(owner(link, step)).data().endpoints;
    endpoints.iter().find(|(id, _)| *id == link).map(|(_, address)| address.as_str())
}

pub fn assign(link: PartnerLinkId, address: String, step: &mut Step) {
    let differs = deployed(link, step) != Some(&address);
    let endpoints = &mut step.marking.frame_mut(owner(link, step)).data_mut().endpoints;
    endpoints.retain(|(id, _)| *id != link);
    endpoints.extend(differs.then_some((link, address)));
}

pub fn current<'s>(link: PartnerLinkId, step: &'s Step) -> OrFault<&'s str> {
    assigned(link, step).or_else(|| deployed(link, step)).ok_or_else(|| {
        let name = &step.net.declarations.partner_links[link].name;
        step.fault("uninitializedPartnerRole", format!("partner link {name} has no address"))
    })
}

pub fn reference_to(address: &str) -> Tree {
    let mut reference = Tree::parse(EMPTY_REFERENCE).expect("it is well-formed");
    let id: NodeId = address_in(reference.root()).expect("it has an address").id();
    reference.replace_text(id, address);
    reference
}

/// The `Address` of an endpoint reference, whether or not a `service-ref` is wrapped around it.
pub fn address_in(reference: Node<'_>) -> Option<Node<'_>> {
    let mut candidates = reference.elements().chain(reference.elements().flat_map(Node::elements));
    candidates.find(|node| node.local() == "Address" && ADDRESSING_NAMESPACES.contains(&node.namespace()))
}

fn deployed<'a>(link: PartnerLinkId, step: &Step<'a>) -> Option<&'a str> {
    let partner = step.net.declarations.partner_links[link].partner.as_ref()?;
    partner.settings.url.as_deref().or(step.services[partner.service].address.as_deref())
}

fn owner(link: PartnerLinkId, step: &Step) -> FrameId {
    step.frame_of(step.net.declarations.partner_links[link].scope)
}

//! Endpoint references, and the addresses of partner links.

use staffel_bpel::model::{PartnerLinkId, ServiceId};
use staffel_xml::{Node, QName, Tree, escape_attribute, escape_text, without_forbidden};

use super::session;
use crate::FrameId;
use crate::step::{OrFault, Step};

pub const ADDRESSING_NAMESPACES: [&str; 3] = [
    "http://www.w3.org/2005/08/addressing",
    "http://schemas.xmlsoap.org/ws/2004/08/addressing",
    "http://schemas.xmlsoap.org/ws/2003/03/addressing",
];
const SOAP_BINDING_NAMESPACES: [&str; 2] =
    ["http://schemas.xmlsoap.org/wsdl/soap/", "http://schemas.xmlsoap.org/wsdl/soap12/"];
const SERVICE_REF_NAMESPACE: &str = "http://docs.oasis-open.org/wsbpel/2.0/serviceref";
const DEFAULT_WORKER_URL: &str = "http://127.0.0.1:8080";

#[derive(Clone)]
pub struct Endpoint {
    pub address: String,
    /// Which instance at that address is meant.
    pub session: Option<String>,
}

impl Endpoint {
    /// From a WS-Addressing reference or, as ODE allows, a WSDL port's address, with or without a `service-ref`.
    pub fn read(reference: Node) -> Option<Endpoint> {
        let mut level = vec![reference];
        // The deepest is service-ref, service, port, address.
        for _ in 0..4 {
            if let Some(found) = level.iter().find_map(|node| Endpoint::from_address(*node)) {
                return Some(found);
            }
            level = level.into_iter().flat_map(Node::elements).collect();
        }
        None
    }

    /// ODE takes a bare URL for a reference.
    pub fn from_url(text: &str) -> Option<Endpoint> {
        is_http(text.trim()).then(|| Endpoint { address: text.trim().to_owned(), session: None })
    }

    fn from_address(node: Node) -> Option<Endpoint> {
        let address = match node.local() {
            "Address" if ADDRESSING_NAMESPACES.contains(&node.namespace()) => node.text(),
            "address" if SOAP_BINDING_NAMESPACES.contains(&node.namespace()) => node.attribute("", "location")?.into(),
            _ => return None,
        };
        let session = node.parent().and_then(|reference| session::among(reference.elements()));
        Some(Endpoint { address: address.trim().to_owned(), session })
    }

    pub fn to_reference(&self) -> Tree {
        let reference = self.in_addressing(ADDRESSING_NAMESPACES[0]);
        escaped(&format!("<service-ref xmlns='{SERVICE_REF_NAMESPACE}'>{reference}</service-ref>"))
    }

    /// As an element or type of that name holds it.
    pub fn in_form_of(&self, name: &QName) -> Tree {
        match (name.namespace.as_str(), name.local.as_str()) {
            (namespace, "address") if SOAP_BINDING_NAMESPACES.contains(&namespace) => {
                let mut location = String::new();
                escape_attribute(&without_forbidden(&self.address), &mut location);
                escaped(&format!("<address xmlns='{namespace}' location=\"{location}\"/>"))
            }
            (namespace, _) if ADDRESSING_NAMESPACES.contains(&namespace) => escaped(&self.in_addressing(namespace)),
            _ => self.to_reference(),
        }
    }

    fn in_addressing(&self, namespace: &str) -> String {
        format!(
            "<EndpointReference xmlns='{namespace}'>{}</EndpointReference>",
            self.content(namespace, session::NAMESPACES[0])
        )
    }

    /// Its `Address` and `session` elements.
    pub fn content(&self, addressing: &str, session_namespace: &str) -> String {
        let mut content = format!("<Address xmlns='{addressing}'>");
        escape_text(&without_forbidden(&self.address), &mut content);
        content += "</Address>";
        content.extend(self.session.as_ref().map(|id| session::element(session_namespace, id).to_xml()));
        content
    }
}

/// The address that the process gave a partner link, if it differs from the deployed one.
pub fn assigned<'s>(link: PartnerLinkId, step: &'s Step) -> Option<&'s str> {
    step.marking.frame(owner(link, step)).data().endpoints.get(&link).map(String::as_str)
}

pub fn assign(link: PartnerLinkId, Endpoint { address, session }: Endpoint, step: &mut Step) {
    let partner = step.net.declarations.partner_links[link].partner.as_ref().expect("it has a partnerRole");
    // A process that is told where a deployed process lives goes on calling it directly.
    let is_deployed = deployed(link, step) == Some(&address)
        || (partner.settings.url.is_none() && public_address(partner.service, step) == address);
    let endpoints = &mut step.marking.frame_mut(owner(link, step)).data_mut().endpoints;
    endpoints.remove(&link);
    endpoints.extend((!is_deployed).then_some((link, address)));
    session::set_partners(link, session, step);
}

pub fn of_partner(link: PartnerLinkId, step: &Step) -> OrFault<Endpoint> {
    let address = assigned(link, step).or_else(|| deployed(link, step)).ok_or_else(|| {
        let name = &step.net.declarations.partner_links[link].name;
        step.fault("uninitializedPartnerRole", format!("partner link {name} has no address"))
    })?;
    Ok(Endpoint { address: address.to_owned(), session: session::partners(link, step).map(str::to_owned) })
}

pub fn own(link: PartnerLinkId, step: &Step) -> Endpoint {
    let service = step.net.declarations.partner_links[link].provides.expect("it has a myRole");
    Endpoint { address: public_address(service, step), session: session::own(link, step) }
}

/// Where others reach a service that the bundle provides.
fn public_address(service: ServiceId, step: &Step) -> String {
    let url = match step.program.service_homes.get(&service) {
        Some(home) if *home != step.here() => step.program.public_urls.get(home),
        _ => step.program.public_url.as_ref(),
    };
    let service = &step.program.services[service];
    match (url, &service.address) {
        (None, Some(address)) if is_http(address) => address.clone(),
        (url, _) => format!("{}/services/{}", url.map_or(DEFAULT_WORKER_URL, |url| url), service.name.local),
    }
}

pub fn escaped(xml: &str) -> Tree {
    Tree::parse(xml).expect("all text in it is escaped")
}

fn is_http(address: &str) -> bool {
    address.starts_with("http://") || address.starts_with("https://")
}

pub fn deployed<'a>(link: PartnerLinkId, step: &Step<'a>) -> Option<&'a str> {
    step.program.address_of(step.net.declarations.partner_links[link].partner.as_ref()?)
}

pub fn owner(link: PartnerLinkId, step: &Step) -> FrameId {
    step.frame_of(step.net.declarations.partner_links[link].scope)
}

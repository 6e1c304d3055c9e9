//! ODE's implicit correlation.
//!
//! A partner link on which the process receives without correlation sets has a session. Its messages carry that in a
//! `callback` header, and a partner that returns it in a `session` header reaches this very instance.

use staffel_bpel::ODE_SESSION_NAMESPACES;
use staffel_bpel::model::{Message, Operation, PartnerLinkId, Service};
use staffel_xml::{Node, QName, Tree};
use uuid::Uuid;

use super::endpoint::{self, Endpoint};
use crate::abroad::data;
use crate::correlation::routing_key;
use crate::net::Cell;
use crate::step::Step;

pub const NAMESPACES: [&str; 2] = ODE_SESSION_NAMESPACES;

fn is_named(node: Node, local: &str) -> bool {
    node.local() == local && NAMESPACES.contains(&node.namespace())
}

pub fn element(namespace: &str, id: &str) -> Tree {
    Tree::element(&QName::new(namespace, "session"), id)
}

pub fn among<'a>(mut elements: impl Iterator<Item = Node<'a>>) -> Option<String> {
    let id = elements.find(|node| is_named(*node, "session"))?.text();
    Some(id.trim().to_owned()).filter(|id| !id.is_empty())
}

/// The session that a message is meant for.
pub fn addressed_by(message: &Message) -> Option<String> {
    among(message.parts.iter().map(|(_, value)| value.root()))
}

pub fn key(service: &Service, operation: &Operation, id: &str) -> Uuid {
    routing_key(service, operation, vec![(&QName::new(NAMESPACES[0], "session"), id)])
}

pub fn own(link: PartnerLinkId, step: &Step) -> Option<String> {
    // The link of an onEvent's own scope does not exist before its message.
    let frame = step.find_frame_of(step.net.declarations.partner_links[link].scope)?;
    step.net.session_links.contains(&link).then(|| format!("{}-{}-{}", step.instance, frame.0, link.0))
}

pub fn partners<'s>(link: PartnerLinkId, step: &'s Step) -> Option<&'s str> {
    step.marking.frame(endpoint::owner(link, step)).data().sessions.get(&link).map(String::as_str)
}

pub fn set_partners(link: PartnerLinkId, session: Option<String>, step: &mut Step) {
    let owner = endpoint::owner(link, step);
    let sessions = &mut step.marking.frame_mut(owner).data_mut().sessions;
    sessions.remove(&link);
    sessions.extend(session.map(|session| (link, session)));
    data::written(owner, Cell::Endpoint(link), step);
}

/// Learns the partner's session from a message. Its address counts only where none is deployed.
pub fn note(link: PartnerLinkId, message: &Message, step: &mut Step) {
    let callback = message.parts.iter().map(|(_, value)| value.root()).find(|header| is_named(*header, "callback"));
    let has_partner = step.net.declarations.partner_links[link].partner.is_some();
    let Some(callback) = callback.filter(|_| has_partner).and_then(Endpoint::read) else { return };
    if endpoint::deployed(link, step).is_none() {
        endpoint::assign(link, callback, step);
    } else {
        set_partners(link, callback.session, step);
    }
}

/// Adds the headers of an outgoing message, in both of ODE's namespaces, unless the process has set them itself.
pub fn stamp(link: PartnerLinkId, message: &mut Message, step: &Step) {
    let is_unset = |local| !message.parts.iter().any(|(_, value)| is_named(value.root(), local));
    let theirs = partners(link, step).filter(|_| is_unset("session"));
    let ours = own(link, step).filter(|_| is_unset("callback")).map(|_| endpoint::own(link, step));
    for namespace in NAMESPACES {
        let callback = ours.as_ref().map(|ours| {
            let content = ours.content(endpoint::ADDRESSING_NAMESPACES[0], namespace);
            endpoint::escaped(&format!("<callback xmlns='{namespace}'>{content}</callback>"))
        });
        let headers = theirs.map(|id| element(namespace, id)).into_iter().chain(callback);
        // No part of a message can have such a name.
        message.parts.extend(headers.map(|header| (header.root().name().to_string(), header)));
    }
}

//! Gathers, for each operation that a process receives, the keys that its messages can be routed by.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use staffel_bpel::model::{Correlation, Inbound, Initiate, PartnerLinkId};

use crate::inlet::Conversation;
use crate::net::Action;
use crate::{Inlet, Net};

struct Receiving<'a> {
    inbound: &'a Inbound,
    starts: bool,
    inlet: usize,
}

pub fn of(net: &Net) -> Vec<Inlet> {
    let mut inlets: Vec<Inlet> = Vec::new();
    let mut all = Vec::new();
    let mut start_activities = 0;
    for transition in &net.transitions {
        let Action::Choose(choice) = &transition.action else { continue };
        start_activities += usize::from(choice.starts);
        for (inbound, _) in &choice.messages {
            let inlet = find_or_add(&mut inlets, inbound, net);
            inlets[inlet].starts |= choice.starts;
            all.push(Receiving { inbound, starts: choice.starts, inlet });
        }
    }
    // A lone start activity takes only the message that makes its instance, so it never waits.
    let may_wait = |receiving: &Receiving| !receiving.starts || start_activities > 1;
    let rivals = all.iter().filter(|receiving| may_wait(receiving) && inlets[receiving.inlet].starts);
    let contested: Vec<_> = rivals.flat_map(|rival| &rival.inbound.correlations).map(|rival| rival.set).collect();

    for receiving in &all {
        let inlet = &mut inlets[receiving.inlet];
        let mut signatures = vec![Vec::new()];
        for correlation in &receiving.inbound.correlations {
            let properties = properties(correlation, inlet, net);
            let with: Vec<_> = signatures.iter().map(|signature| [&signature[..], &properties].concat()).collect();
            // A set that the activity may initiate narrows the key only if it already has values.
            if correlation.initiate == Initiate::No {
                signatures.clear();
            }
            signatures.extend(with);
            if inlet.starts && contested.contains(&correlation.set) {
                inlet.conversations.push(Conversation {
                    set: correlation.set,
                    properties,
                    initiates: receiving.starts,
                });
            }
        }
        if may_wait(receiving) {
            inlet
                .signatures
                .extend(signatures.into_iter().filter(|signature| !(receiving.starts && signature.is_empty())));
        }
    }
    for inlet in &mut inlets {
        inlet.signatures.sort_by_key(|signature| (Reverse(signature.len()), signature.clone()));
        inlet.signatures.dedup();
    }
    inlets
}

/// Only a bundle that was made for ODE sends headers that its WSDL does not mention.
pub fn session_links(net: &Net) -> BTreeSet<PartnerLinkId> {
    let waiting = net.transitions.iter().flat_map(|transition| match &transition.action {
        Action::Choose(choice) if !choice.starts && net.declarations.ode.is_lenient => &choice.messages[..],
        _ => &[],
    });
    waiting.filter(|(inbound, _)| inbound.is_uncorrelated()).map(|(inbound, _)| inbound.partner_link).collect()
}

fn find_or_add(inlets: &mut Vec<Inlet>, inbound: &Inbound, net: &Net) -> usize {
    let service = net.declarations.partner_links[inbound.partner_link].provides.expect("it has a myRole");
    let operation = inbound.operation;
    inlets.iter().position(|inlet| (inlet.service, inlet.operation) == (service, operation)).unwrap_or_else(|| {
        inlets.push(Inlet {
            service,
            operation,
            starts: false,
            properties: vec![],
            signatures: vec![],
            conversations: vec![],
        });
        inlets.len() - 1
    })
}

/// Where the inlet lists each property of the set.
fn properties(correlation: &Correlation, inlet: &mut Inlet, net: &Net) -> Vec<usize> {
    let properties = net.declarations.correlation_sets[correlation.set].properties.iter().zip(&correlation.aliases);
    let indices = properties.map(|(property, alias)| {
        inlet.properties.iter().position(|(known, _)| known.name == property.name).unwrap_or_else(|| {
            inlet.properties.push((property.clone(), alias.clone()));
            inlet.properties.len() - 1
        })
    });
    indices.collect()
}

//! The messages between a process and its partners, which cross a border if the engine is not at the service.

use staffel_bpel::model::{ActivityKind, Inbound, Payload};
use staffel_bpel::placement::Subject;

use super::Crossings;
use crate::domains::{Domains, members};
use crate::odds::Odds;
use crate::things::{Numbered, Things};
use crate::traffic::Sizes;

pub struct Exchange<'b> {
    pub node: usize,
    /// The service, unless the bundle provides it, in which case the node lives with it.
    foreign: Option<&'b str>,
    frequency: f64,
    /// The bytes of the message in each direction, if there is one.
    sent: Option<f64>,
    received: Option<f64>,
}

pub fn exchanges<'b>(things: &Things<'b>, process: &Numbered, odds: &Odds) -> Vec<Exchange<'b>> {
    let (tree, sizes, mut all) = (&process.tree, Sizes::of(&process.tree), Vec::new());
    for node in tree.nodes() {
        let size = |payload: &Payload| Some(sizes.of_payload(node, payload));
        let silent = Exchange { node, foreign: None, frequency: odds.counts[node].runs, sent: None, received: None };
        let receiving = |inbound: &Inbound| Exchange { received: size(&inbound.payload), ..silent };
        match (tree.subject(node), tree.kind(node)) {
            (Subject::OnEvent(handler), _) => all.push(receiving(&handler.inbound)),
            (_, Some(ActivityKind::Receive { inbound, .. })) => all.push(receiving(inbound)),
            (_, Some(ActivityKind::Pick { on_messages, .. })) => {
                all.extend(on_messages.iter().map(|(inbound, body)| Exchange {
                    frequency: odds.counts[tree.at(body.position)].reached,
                    ..receiving(inbound)
                }))
            }
            (_, Some(ActivityKind::Reply(reply))) => all.push(Exchange { sent: size(&reply.payload), ..silent }),
            (_, Some(ActivityKind::Invoke(invoke))) => {
                let Some(partner) = &tree.process.declarations.partner_links[invoke.partner_link].partner else {
                    continue;
                };
                let answers = things.bundle.services[partner.service].operations[invoke.operation].output.is_some();
                let foreign = things.called_directly(tree, node).is_none().then(|| things.name(partner.service));
                let received = size(&invoke.output).filter(|_| answers);
                all.push(Exchange { foreign, sent: size(&invoke.input), received, ..silent });
            }
            _ => {}
        }
    }
    all
}

impl Exchange<'_> {
    pub fn is_offered(&self, domains: &Domains, domain: usize) -> bool {
        self.foreign.is_some_and(|service| domains.offering(service) >> domain & 1 == 1)
    }

    /// Where the other end is, for a node that lives `here`.
    pub fn partner(&self, domains: &Domains, here: usize) -> usize {
        let elsewhere = self.foreign.filter(|_| !self.is_offered(domains, here));
        elsewhere.and_then(|service| members(domains.offering(service)).next()).unwrap_or(here)
    }

    pub(super) fn cross(&self, engine: usize, partner: usize, crossings: &mut Crossings) {
        for (from, to, bytes) in [(engine, partner, self.sent), (partner, engine, self.received)] {
            bytes.inspect(|bytes| crossings.add(from, to, self.frequency, self.frequency * bytes));
        }
    }
}

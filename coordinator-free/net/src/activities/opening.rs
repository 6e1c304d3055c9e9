//! The message that made an instance, and the tokens that must wait until a start activity has taken it.

use staffel_bpel::placement::DomainId;

use crate::Incoming;
use crate::abroad::mail::Note;
use crate::inlet::petitioned_value;
use crate::step::Step;

/// After a petition the message is still stored in its own domain, where a start activity will wait for it.
pub fn begin(inlet: usize, incoming: &Incoming, step: &mut Step) {
    let (here, net, head) = (step.here(), step.net, &mut step.marking.head);
    (head.news.origin, head.news.opening, head.news.visited) = (Some(here), Some(inlet), here.into());
    if step.program.service_homes[&net.inlets[inlet].service] == here {
        head.opening = Some(incoming.clone());
        return;
    }
    for conversation in net.inlets[inlet].conversations.iter().filter(|conversation| conversation.initiates) {
        let properties = net.declarations.correlation_sets[conversation.set].properties.iter();
        let values: Option<_> = properties.map(|property| petitioned_value(property, &incoming.message)).collect();
        head.news.awaited_keys.extend(values.map(|values| (conversation.set, values)));
    }
}

/// The inlet of that message, unless it is known to have been taken.
pub fn pending(step: &Step) -> Option<usize> {
    step.marking.head.news.opening
}

/// The token is sent to its place again when the message has been taken.
pub fn wait(step: &mut Step) {
    if step.origin() != step.here() && step.marking.head.awaiting_start.is_empty() {
        step.tell(step.origin(), Note::AwaitStart);
    }
    step.marking.head.awaiting_start.push(step.token);
}

/// A start activity has a message.
pub fn note_taken(step: &mut Step) {
    if step.marking.head.news.opening.take().is_some() && step.origin() != step.here() {
        step.mail_to(step.origin());
    }
    release_if_taken(step);
}

pub fn release_if_taken(step: &mut Step) {
    if pending(step).is_none() {
        step.ahead.append(&mut step.marking.head.awaiting_start);
        std::mem::take(&mut step.marking.head.domains_awaiting_start).iter().for_each(|to| _ = step.mail_to(to));
    }
}

/// Any mail will do, since its news says so.
pub fn tell_when_taken(domain: DomainId, step: &mut Step) {
    match pending(step) {
        Some(_) => step.marking.head.domains_awaiting_start |= domain,
        None => _ = step.mail_to(domain),
    }
}

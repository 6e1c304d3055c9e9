//! The message that made an instance, and the tokens that must wait until a start activity has taken it.

use staffel_bpel::placement::DomainId;

use crate::Incoming;
use crate::abroad::mail::Note;
use crate::step::Step;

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

pub fn take(step: &mut Step) -> Incoming {
    step.marking.head.news.opening = None;
    release_if_taken(step);
    std::mem::take(&mut step.marking.head.domains_awaiting_start).iter().for_each(|to| _ = step.mail_to(to));
    step.marking.head.opening.take().expect("it is pending")
}

pub fn release_if_taken(step: &mut Step) {
    if pending(step).is_none() {
        step.ahead.append(&mut step.marking.head.awaiting_start);
    }
}

/// Any mail will do, since its news says so.
pub fn tell_when_taken(domain: DomainId, step: &mut Step) {
    match pending(step) {
        Some(_) => step.marking.head.domains_awaiting_start |= domain,
        None => _ = step.mail_to(domain),
    }
}

//! Frames outside the tree: completed scopes that can be compensated, and tickets for locks.
//!
//! There can be any number of them, so each names the next, and a chain is given up one frame per firing.

use crate::abroad::Domains;
use crate::frame::{State, Token};
use crate::step::Step;
use crate::{FrameId, ValueKey};

/// Gives up the chain that starts with this frame, whose page need not be at hand.
pub fn discard(first: FrameId, step: &mut Step) {
    step.queue(Token::new(step.net.discard, first));
}

pub fn discard_first(step: &mut Step) {
    step.marking.head.chained_frames -= 1;
    remove(step.token.frame, Domains::NONE, step);
}

/// Removes any frame, with its values, the chains that it leads to, and its copies in domains not yet `told`.
pub fn remove(id: FrameId, told: Domains, step: &mut Step) {
    if let State::Scope(data) = &step.marking.frame(id).state {
        for slot in data.filled.clone() {
            step.marking.set_value(ValueKey { frame: id, slot }, None);
        }
    }
    let frame = step.marking.remove_frame(id);
    step.forget_elsewhere(id, &frame, told);
    match frame.state {
        State::Scope(data) => {
            let scopes = data.installed.values().chain(&data.previous).map(|installed| installed.frame);
            let tickets = data.locks.values().filter_map(|lock| lock.queue).map(|(first, _)| first);
            scopes.chain(tickets).for_each(|first| discard(first, step));
        }
        State::Ticket(ticket) => ticket.next.into_iter().for_each(|next| discard(next, step)),
        State::Flow(_) | State::ForEach(_) | State::Events(_) | State::Application(_) => {}
    }
}

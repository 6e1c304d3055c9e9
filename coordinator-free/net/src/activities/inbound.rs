//! Taking a message.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use staffel_bpel::model::{Fault, Inbound, Message};

use super::choice::{self, choice_at, in_reach};
use super::{events, opening, reply, session};
use crate::abroad::loans::{self, Purpose};
use crate::correlation::property_value;
use crate::frame::Token;
use crate::net::{Choice, PlaceId};
use crate::step::{Fired, Halt, OrFault, Step};
use crate::{Effect, Incoming, Receiver, TokenId, requests};

/// A message that waits for the loans which it needs. By then another branch may have initiated a set, or ended the wait.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Undecided {
    token: TokenId,
    place: PlaceId,
    arm: usize,
    incoming: Incoming,
    /// The alarm that has fallen due meanwhile. The message came first, so it has its turn first.
    alarm: Option<usize>,
}

/// Nothing but the end of its frame takes a token away from a message that is undecided.
pub fn is_deciding(token: TokenId, step: &Step) -> bool {
    step.marking.head.undecided.iter().any(|it| it.token == token)
}

/// False if no message for the token is undecided.
pub fn hold_alarm(token: TokenId, alarm: usize, step: &mut Step) -> bool {
    let undecided = step.marking.head.undecided.iter_mut().find(|it| it.token == token);
    undecided.map(|undecided| undecided.alarm = Some(alarm)).is_some()
}

/// Gives a message to the first of the live receivers that it matches.
pub fn deliver(receivers: &[Receiver], incoming: &Incoming, step: &mut Step) -> Fired {
    let mut contenders = Vec::new();
    for receiver in receivers.iter().rev() {
        step.token = Token::new(step.resting(receiver.token).expect("it is live").place, receiver.token.frame);
        let messages = &choice_at(step.token.place, step).messages;
        let arm = receiver.arm as usize % messages.len();
        let (inbound, _) = &messages[arm];
        let sets: BTreeSet<_> = in_reach(inbound, step).map(|c| (step.frame_of_set(c.set), c.set)).collect();
        contenders.push((step.token.place, arm, sets));
    }
    let (place, arm, sets) = contenders.pop().expect("there is a receiver");
    // The same activity in several branches of a forEach is no rival: the branches take turns.
    let rival = contenders.iter().find(|(rival, rival_arm, _)| (*rival, *rival_arm) != (place, arm));
    let conflict = rival.map(|(rival, _, rival_sets)| {
        let name = if *rival_sets == sets { "conflictingReceive" } else { "ambiguousReceive" };
        let rival = &step.net.activities[step.net.transition(*rival).activity];
        step.fault(name, format!("{} on line {} waits for this message too", rival.label, rival.line))
    });
    let token = receivers[0].token;
    if conflict.is_none() && loans::defer(&step.net.transition(place).borrows_later, || Purpose::Decide(token), step) {
        step.marking.head.undecided.push(Undecided { token, place, arm, incoming: incoming.clone(), alarm: None });
        choice::suspend(token, step);
        return Ok(());
    }
    consume(token, arm, incoming, conflict, step)
}

/// The loans are here: takes the message if it is still meant for the token.
pub fn decide(token: TokenId, step: &mut Step) -> Fired {
    let index = step.marking.head.undecided.iter().position(|it| it.token == token).expect("its message waits");
    let undecided @ Undecided { place, arm, alarm, .. } = step.marking.head.undecided[index].clone();
    let still_waits = step.is_live(token.frame) && step.resting(token).is_some();
    let is_wanted = still_waits && fits(&choice_at(place, step).messages[arm].0, &undecided.incoming.message, step);
    let fired = if is_wanted { consume(token, arm, &undecided.incoming, None, step) } else { Ok(()) };
    if let Err(Halt::Missing(_)) = fired {
        return fired;
    }
    step.marking.head.undecided.remove(index);
    if !is_wanted {
        give_back(undecided, step);
    }
    step.token = Token::new(place, token.frame);
    match alarm {
        Some(alarm) if still_waits && !is_wanted => return choice::ring(token, alarm, step),
        _ => step.go(choice_at(place, step).rekey),
    }
    fired
}

pub fn give_back(Undecided { place, arm, incoming, .. }: Undecided, step: &mut Step) {
    let Inbound { partner_link, operation, .. } = choice_at(place, step).messages[arm].0;
    let service = step.net.declarations.partner_links[partner_link].provides.expect("it has a myRole");
    step.emit(Effect::GiveBack { service, operation, incoming });
}

fn fits(inbound: &Inbound, message: &Message, step: &Step) -> bool {
    choice::matched(inbound, step).all(|correlation| {
        let properties = step.net.declarations.correlation_sets[correlation.set].properties.iter();
        let values = properties.zip(&correlation.aliases).map(|(it, alias)| property_value(it, alias, message).ok());
        step.set_values(correlation.set).is_none_or(|held| values.eq(held.iter().cloned().map(Some)))
    })
}

fn consume(token: TokenId, arm: usize, incoming: &Incoming, conflict: Option<Box<Fault>>, step: &mut Step) -> Fired {
    let choice = choice_at(step.token.place, step);
    let Some(region) = choice.run else {
        step.wake(token);
        return match conflict {
            Some(fault) => Err(reject(incoming, fault, step).into()),
            None => accept(choice, arm, incoming, step),
        };
    };
    step.token.frame = events::open_run(region, step)?;
    let (inbound, start) = &choice.messages[arm];
    let fault = match conflict {
        Some(fault) => Some(reject(incoming, fault, step)),
        None => take(inbound, incoming, step).err(),
    };
    events::begin_run(*start, fault, step);
    Ok(())
}

pub fn accept(choice: &Choice, arm: usize, incoming: &Incoming, step: &mut Step) -> Fired {
    if choice.starts && step.marking.head.opening.is_none() {
        opening::note_taken(step);
    }
    let (inbound, next) = &choice.messages[arm];
    take(inbound, incoming, step)?;
    step.complete(*next);
    Ok(())
}

fn take(inbound: &Inbound, incoming: &Incoming, step: &mut Step) -> OrFault<()> {
    if let Some(requester) = incoming.requester.clone() {
        let exchange = reply::exchange(inbound.partner_link, inbound.operation, inbound.exchange, step);
        if requests::is_open(exchange, step) {
            let fault = step.fault("conflictingRequest", "an earlier request of this exchange has no reply yet");
            return Err(reject(incoming, fault, step));
        }
        requests::open(exchange, requester, step);
    }
    step.correlate(&inbound.correlations, &incoming.message)?;
    for (property, alias) in &inbound.further_properties {
        let value = property_value(property, alias, &incoming.message).ok();
        step.output.business_keys.extend(value.map(|value| (property.name.local.clone(), value)));
    }
    session::note(inbound.partner_link, &incoming.message, step);
    step.keep(&inbound.payload, &incoming.message);
    Ok(())
}

/// A request that is never opened cannot be replied to, so its caller gets the fault at once.
fn reject(incoming: &Incoming, fault: Box<Fault>, step: &mut Step) -> Box<Fault> {
    if let Some(to) = incoming.requester.clone() {
        step.emit(Effect::Reply { to, response: Err((*fault).clone()) });
    }
    fault
}

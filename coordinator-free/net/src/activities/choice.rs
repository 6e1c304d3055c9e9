//! `receive`, `pick` and `wait`, and the messages of `onEvent`.

use std::collections::BTreeSet;

use jiff::Timestamp;
use staffel_bpel::model::{Correlation, CorrelationSetId, Fault, Inbound, Initiate, Timer};
use staffel_xml::{add_duration, parse_deadline};
use uuid::Uuid;

use super::{events, opening, reply, session};
use crate::abroad::loans::{self, Purpose};
use crate::correlation::routing_key;
use crate::frame::{Rest, Token, Wait};
use crate::net::{Action, Choice, PlaceId};
use crate::step::{Fired, OrFault, Step};
use crate::{Effect, Incoming, Receiver, TokenId, requests};

pub fn open(choice: &Choice, step: &mut Step) -> Fired {
    if let Some(arm) = arm_for_opening_message(choice, step) {
        let incoming = step.marking.head.opening.take().expect("an arm was found for it");
        open_request(arm, &incoming, step)?;
        return accept(arm, &incoming, step);
    }
    if choice.run.is_none() {
        for correlation in choice.messages.iter().flat_map(|(inbound, _)| &inbound.correlations) {
            step.require_initiated(correlation)?;
        }
    } else if !events::may_enable(step) {
        return Ok(());
    }
    let deadlines = choice.alarms.iter().enumerate().map(|(alarm, (timer, _))| Ok((deadline(timer, step)?, alarm)));
    let earliest = deadlines.collect::<OrFault<Vec<_>>>()?.into_iter().min();
    if let Some((due, alarm)) = earliest
        && due <= step.now
        && choice.messages.is_empty()
    {
        step.complete(choice.alarms[alarm].1);
        return Ok(());
    }
    let keys = vec![None; choice.messages.len() * if step.net.session_links.is_empty() { 1 } else { 2 }];
    let token = step.rest(Wait::Choice { alarm: earliest.map(|(_, alarm)| alarm), keys });
    step.record("started", None);
    if let Some((due, _)) = earliest {
        step.emit(Effect::SetTimer { token, activity: step.activity(), due });
    }
    subscribe(token, choice, step);
    Ok(())
}

pub fn rekey(place: PlaceId, step: &mut Step) {
    if let Some(token) = step.resting_at(place) {
        subscribe(token, choice_at(place, step), step);
    }
}

/// False while the receiver waits under a key that a pending `Rekey` is about to narrow.
pub fn is_current(receiver: Receiver, step: &Step) -> bool {
    let Some(Rest { place, wait: Wait::Choice { keys: held, .. }, .. }) = step.resting(receiver.token) else {
        return false;
    };
    held[receiver.arm as usize] == keys(choice_at(*place, step), step)[receiver.arm as usize]
}

/// Withdraws the reminders of a token that no longer waits, lest a loop pile them up.
pub fn forget_reminders(place: PlaceId, step: &mut Step) {
    for reminder in reminders(choice_at(place, step), step) {
        awaiting(reminder.0, step).retain(|other| *other != reminder);
    }
}

pub fn ring(token: TokenId, alarm: usize, step: &mut Step) -> Fired {
    step.wake(token);
    step.complete(choice_at(step.token.place, step).alarms[alarm].1);
    Ok(())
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
    let choice = choice_at(place, step);
    match choice.run {
        Some(region) => step.token.frame = events::open_run(region, step)?,
        None => _ = step.wake(receivers[0].token),
    }
    let opened = match conflict {
        Some(fault) => Err(reject(incoming, fault, step)),
        None => open_request(arm, incoming, step),
    };
    if opened.is_err() {
        return proceed(arm, opened, step);
    }
    let purpose = || Purpose::TakeMessage { arm, incoming: incoming.clone() };
    if loans::defer(&step.net.transition(place).borrows_later, purpose, step) {
        Ok(())
    } else {
        accept(arm, incoming, step)
    }
}

/// For an `onEvent`, the token is in the frame of the new run.
pub fn accept(arm: usize, incoming: &Incoming, step: &mut Step) -> Fired {
    let choice = choice_at(step.token.place, step);
    if choice.starts && step.marking.head.opening.is_none() {
        opening::note_taken(step);
    }
    proceed(arm, take(&choice.messages[arm].0, incoming, step), step)
}

fn proceed(arm: usize, taken: OrFault<()>, step: &mut Step) -> Fired {
    let choice = choice_at(step.token.place, step);
    let (_, next) = choice.messages[arm];
    if choice.run.is_some() {
        events::begin_run(next, taken.err(), step);
    } else {
        taken?;
        step.complete(next);
    }
    Ok(())
}

/// At once, though the rest may wait for loans, so that the caller is answered however the instance ends.
fn open_request(arm: usize, incoming: &Incoming, step: &mut Step) -> OrFault<()> {
    let (inbound, _) = &choice_at(step.token.place, step).messages[arm];
    if let Some(requester) = incoming.requester {
        let exchange = reply::exchange(inbound.partner_link, inbound.operation, inbound.exchange, step);
        if requests::is_open(exchange, step) {
            let fault = step.fault("conflictingRequest", "an earlier request of this exchange has no reply yet");
            return Err(reject(incoming, fault, step));
        }
        requests::open(exchange, requester, step);
    }
    Ok(())
}

fn take(inbound: &Inbound, incoming: &Incoming, step: &mut Step) -> OrFault<()> {
    step.correlate(&inbound.correlations, &incoming.message)?;
    session::note(inbound.partner_link, &incoming.message, step);
    step.keep(&inbound.payload, &incoming.message);
    Ok(())
}

/// A request that is never opened cannot be replied to, so its caller gets the fault at once.
fn reject(incoming: &Incoming, fault: Box<Fault>, step: &mut Step) -> Box<Fault> {
    if let Some(to) = incoming.requester {
        step.emit(Effect::Reply { to, response: Err((*fault).clone()) });
    }
    fault
}

fn choice_at<'a>(place: PlaceId, step: &Step<'a>) -> &'a Choice {
    let Action::Choose(choice) = &step.net.transition(place).action else { unreachable!("not a choice") };
    choice
}

fn arm_for_opening_message(choice: &Choice, step: &Step) -> Option<usize> {
    let inlet =
        &step.net.inlets[opening::pending(step).filter(|_| choice.starts && step.marking.head.opening.is_some())?];
    choice.messages.iter().position(|(inbound, _)| {
        let service = step.net.declarations.partner_links[inbound.partner_link].provides;
        (service, inbound.operation) == (Some(inlet.service), inlet.operation)
    })
}

/// Brings a resting token's subscriptions in line with the correlation sets that have values now.
fn subscribe(token: TokenId, choice: &Choice, step: &mut Step) {
    for reminder in reminders(choice, step) {
        let awaiting = awaiting(reminder.0, step);
        if !awaiting.contains(&reminder) {
            awaiting.push(reminder);
        }
    }
    let wanted = keys(choice, step);
    let rest = step.marking.frame_mut(token.frame).resting.iter_mut().find(|rest| rest.serial == token.serial);
    let Some(Wait::Choice { keys, .. }) = rest.map(|rest| &mut rest.wait) else { unreachable!("it rests at a choice") };
    for ((arm, held), wanted) in (0..).zip(keys).zip(wanted) {
        let receiver = Receiver { token, arm };
        if *held != wanted {
            step.output.effects.extend(held.map(|key| Effect::Unsubscribe { receiver, key }));
            step.output.effects.extend(wanted.map(|key| Effect::Subscribe { receiver, key }));
            *held = wanted;
        }
    }
}

/// For each set that has no values yet, the token that renews the subscriptions when it gets them.
fn reminders(choice: &Choice, step: &Step) -> Vec<(CorrelationSetId, Token)> {
    let sets =
        choice.messages.iter().flat_map(|(inbound, _)| in_reach(inbound, step)).map(|correlation| correlation.set);
    let unset = sets.filter(|set| step.set_values(*set).is_none());
    unset.map(|set| (set, Token::new(choice.rekey, step.token.frame))).collect()
}

fn awaiting<'s>(set: CorrelationSetId, step: &'s mut Step) -> &'s mut Vec<(CorrelationSetId, Token)> {
    &mut step.marking.frame_mut(step.frame_of_set(set)).data_mut().awaiting_correlation
}

/// All its correlations but those whose set an `onEvent`'s own scope declares, which is new for each message.
fn in_reach<'i>(inbound: &'i Inbound, step: &Step) -> impl Iterator<Item = &'i Correlation> {
    let sets = &step.net.declarations.correlation_sets;
    inbound.correlations.iter().filter(|correlation| step.find_frame_of(sets[correlation.set].scope).is_some())
}

/// The keys to wait under: one for each message, and where sessions are used, one more for each.
fn keys(choice: &Choice, step: &Step) -> Vec<Option<Uuid>> {
    let inbounds = || choice.messages.iter().map(|(inbound, _)| inbound);
    let by_session = |inbound: &Inbound| {
        let id = session::own(inbound.partner_link, step).filter(|_| inbound.is_uncorrelated() && !choice.starts)?;
        let (service, operation) = step.own_operation(inbound.partner_link, inbound.operation);
        Some(session::key(service, operation, &id))
    };
    let by_session = inbounds().filter(|_| !step.net.session_links.is_empty()).map(by_session);
    inbounds().map(|inbound| key(inbound, choice, step)).chain(by_session).collect()
}

fn key(inbound: &Inbound, choice: &Choice, step: &Step) -> Option<Uuid> {
    // An event handler may be enabled before a set that it needs is initiated, and takes no message until then.
    if in_reach(inbound, step).any(|it| it.initiate == Initiate::No && step.set_values(it.set).is_none()) {
        return None;
    }
    // ODE does not match on a set that the activity is to initiate, even if it has values.
    let skips_initiated = step.net.declarations.ode.is_lenient && !inbound.is_uncorrelated();
    let matched = in_reach(inbound, step).filter(|it| !(skips_initiated && it.initiate == Initiate::Yes));
    let sets = matched.map(|correlation| correlation.set);
    let awaited = |set| step.marking.head.news.awaited_keys.get(&set).filter(|_| choice.starts);
    let known: Vec<_> = sets.filter_map(|set| Some((set, step.set_values(set).or_else(|| awaited(set))?))).collect();
    // With no key yet, a further start activity would take messages that are meant to start other instances.
    if choice.starts && known.is_empty() {
        return None;
    }
    let sets = &step.net.declarations.correlation_sets;
    let values = known.iter().flat_map(|(set, values)| sets[*set].properties.iter().zip(*values));
    let (service, operation) = step.own_operation(inbound.partner_link, inbound.operation);
    Some(routing_key(service, operation, values.map(|(property, value)| (&property.name, value.as_str())).collect()))
}

pub fn deadline(timer: &Timer, step: &Step) -> OrFault<Timestamp> {
    let (Timer::For(expression) | Timer::Until(expression)) = timer;
    let text = step.evaluate(expression)?.string();
    let (deadline, wanted) = match timer {
        Timer::For(_) => (add_duration(step.now, &text), "xsd:duration, such as PT5M"),
        Timer::Until(_) => (parse_deadline(&text), "xsd:dateTime or xsd:date"),
    };
    let invalid = || format!("`{}` gives \"{text}\", which is no {wanted}", expression.xpath.source().trim());
    let deadline =
        deadline.ok_or_else(|| step.fault_at(expression.position.line, "invalidExpressionValue", invalid()))?;
    Ok(deadline.max(step.now))
}

//! How `receive`, `pick`, `wait` and `onEvent` wait.

use jiff::Timestamp;
use staffel_bpel::model::{Correlation, CorrelationSetId, Inbound, Initiate, Timer};
use staffel_xml::{add_duration, parse_deadline};
use uuid::Uuid;

use super::{events, inbound, opening, session};
use crate::correlation::routing_key;
use crate::frame::{Rest, Token, Wait};
use crate::net::{Action, Choice, PlaceId};
use crate::step::{Fired, OrFault, Step};
use crate::{Effect, Receiver, TokenId};

pub fn open(choice: &Choice, step: &mut Step) -> Fired {
    if let Some(arm) = arm_for_opening_message(choice, step) {
        let incoming = step.marking.head.opening.take().expect("an arm was found for it");
        return inbound::accept(choice, arm, &incoming, step);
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
    if let Some(token) = step.resting_at(place).filter(|token| !inbound::is_deciding(*token, step)) {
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
    if inbound::hold_alarm(token, alarm, step) {
        *waiting(token, step).0 = None;
        step.emit(Effect::Cancel(token));
        return Ok(());
    }
    step.wake(token);
    step.complete(choice_at(step.token.place, step).alarms[alarm].1);
    Ok(())
}

/// Takes no further message until it is renewed.
pub fn suspend(token: TokenId, step: &mut Step) {
    hold_keys(token, std::iter::repeat(None), step);
}

pub fn choice_at<'a>(place: PlaceId, step: &Step<'a>) -> &'a Choice {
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
    hold_keys(token, keys(choice, step), step);
}

fn hold_keys(token: TokenId, wanted: impl IntoIterator<Item = Option<Uuid>>, step: &mut Step) {
    let mut effects = Vec::new();
    for ((arm, held), wanted) in (0..).zip(waiting(token, step).1).zip(wanted) {
        let receiver = Receiver { token, arm };
        if *held != wanted {
            effects.extend(held.map(|key| Effect::Unsubscribe { receiver, key }));
            effects.extend(wanted.map(|key| Effect::Subscribe { receiver, key }));
            *held = wanted;
        }
    }
    step.output.effects.append(&mut effects);
}

/// The alarm and the keys of a token that rests at a choice.
fn waiting<'s>(token: TokenId, step: &'s mut Step) -> (&'s mut Option<usize>, &'s mut Vec<Option<Uuid>>) {
    let rest = step.marking.frame_mut(token.frame).resting.iter_mut().find(|rest| rest.serial == token.serial);
    let Some(Wait::Choice { alarm, keys }) = rest.map(|rest| &mut rest.wait) else {
        unreachable!("it rests at a choice")
    };
    (alarm, keys)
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
pub fn in_reach<'i>(inbound: &'i Inbound, step: &Step) -> impl Iterator<Item = &'i Correlation> {
    let sets = &step.net.declarations.correlation_sets;
    inbound.correlations.iter().filter(|correlation| step.find_frame_of(sets[correlation.set].scope).is_some())
}

/// Those that a message must fit, as far as their sets have values.
pub fn matched<'i>(inbound: &'i Inbound, step: &Step) -> impl Iterator<Item = &'i Correlation> {
    // ODE does not match on a set that the activity is to initiate, even if it has values.
    let skips_initiated = step.net.declarations.ode.is_lenient && !inbound.is_uncorrelated();
    in_reach(inbound, step).filter(move |it| !(skips_initiated && it.initiate == Initiate::Yes))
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
    let sets = matched(inbound, step).map(|correlation| correlation.set);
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
    let expression = timer.expression();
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

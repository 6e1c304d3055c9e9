//! Event handlers. They share one frame with the body of their scope, and each run is a child of it.

use jiff::Timestamp;
use staffel_bpel::model::Expression;
use staffel_xml::add_duration;

use super::{choice, scope};
use crate::frame::{Events, Span, State, Token, Wait};
use crate::lifecycle::{self, Outcome};
use crate::net::{Action, Alarm, Entry, PlaceId, RegionId};
use crate::step::{Fired, OrFault, Step};
use crate::{Effect, FrameId, Missing, TokenId};

/// Further runs go into a span, so that the frame does not grow with their number.
const RUNS_LISTED_MAX: usize = 32;
/// Ids cost nothing, and this many last for two years at a thousand runs a second.
const SPAN_LENGTH: u64 = 1 << 36;

pub fn listen(region: RegionId, handlers: &[PlaceId], body: PlaceId, step: &mut Step) {
    let frame = lifecycle::open(region, step.token.frame, State::Events(Events::default()), step);
    handlers.iter().chain([&body]).for_each(|place| step.send(Token::new(*place, frame)));
}

/// If the instance's start activity is yet to come, the token is sent again after it.
pub fn may_enable(step: &mut Step) -> bool {
    if step.marking.head.opening.is_some() {
        step.marking.head.awaiting_start.push(step.token);
        return false;
    }
    !step.marking.frame_mut(step.token.frame).events_mut().body_has_ended
}

pub fn set_alarm(alarm: &Alarm, step: &mut Step) -> Fired {
    if !may_enable(step) {
        return Ok(());
    }
    let every = alarm.every.as_ref().map(|every| interval(every, step)).transpose()?;
    let due = match (&alarm.first, &every) {
        (Some(timer), _) => choice::deadline(timer, step)?,
        (None, every) => after(step.now, every.as_ref().expect("an alarm has a time or an interval")),
    };
    step.record("started", None);
    wait_until(due, every, step);
    Ok(())
}

pub fn ring(token: TokenId, step: &mut Step) -> Fired {
    let Action::Alarm(alarm) = &step.net.transition(step.token.place).action else { unreachable!("not an alarm") };
    start_run(alarm.run, step)?;
    if let Wait::Alarm { due, every: Some(every) } = step.wake(token).wait {
        // This one firing stands for all the beats that were missed.
        let next = Some(after(due, &every)).filter(|next| *next > step.now);
        wait_until(next.unwrap_or_else(|| after(step.now, &every)), Some(every), step);
    }
    Ok(())
}

pub fn start_run(run: Entry, step: &mut Step) -> Result<FrameId, Missing> {
    let id = step.token.frame;
    let frame = if step.marking.frame(id).children.len() < RUNS_LISTED_MAX {
        scope::enter(run, id, step)
    } else {
        if step.marking.frame(id).span.is_none() {
            step.marking.frame_mut(id).span = Some(Span::new(step.marking.reserve_frames(SPAN_LENGTH)));
        }
        lifecycle::enter_in_span(run, id, step)?
    };
    step.marking.frame_mut(id).events_mut().running += 1;
    step.record("fired", None);
    Ok(frame)
}

pub fn end_run(step: &mut Step) {
    step.marking.frame_mut(step.token.frame).events_mut().running -= 1;
    leave_if_through(step);
}

/// The body has ended, so whatever still rests in the frame is a handler.
pub fn stop_listening(step: &mut Step) {
    let frame = step.token.frame;
    while let Some(rest) = step.marking.frame(frame).resting.first() {
        let rest = step.wake(TokenId { frame, serial: rest.serial });
        step.record_for(step.net.transition(rest.place).activity, "disabled", None);
    }
    step.marking.frame_mut(frame).events_mut().body_has_ended = true;
    leave_if_through(step);
}

fn leave_if_through(step: &mut Step) {
    if let Events { body_has_ended: true, running: 0 } = step.marking.frame_mut(step.token.frame).events_mut() {
        lifecycle::leave(step.token.frame, Outcome::Done { successful: true }, step);
    }
}

fn wait_until(due: Timestamp, every: Option<String>, step: &mut Step) {
    let token = step.rest(Wait::Alarm { due, every });
    step.emit(Effect::SetTimer { token, activity: step.activity(), due });
}

fn interval(expression: &Expression, step: &Step) -> OrFault<String> {
    let text = step.evaluate(expression)?.string();
    if add_duration(step.now, &text).is_some_and(|next| next > step.now) {
        return Ok(text);
    }
    let source = expression.xpath.source().trim();
    let why = format!("`{source}` gives \"{text}\", which is no positive xsd:duration, such as PT5M");
    Err(step.fault_at(expression.position.line, "invalidExpressionValue", why))
}

fn after(moment: Timestamp, interval: &str) -> Timestamp {
    add_duration(moment, interval).expect("the interval was checked")
}

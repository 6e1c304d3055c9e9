//! Event handlers. They share one frame with the body of their scope, and each run is a child of it.

use jiff::Timestamp;
use staffel_bpel::model::{Expression, Fault};
use staffel_xml::add_duration;

use super::{choice, opening};
use crate::abroad::mail::Note;
use crate::frame::{Events, Span, State, Token, Wait};
use crate::lifecycle::{self, Outcome};
use crate::net::{Action, Alarm, PlaceId, RegionId, RegionKind};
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
    if opening::pending(step).is_some() {
        opening::wait(step);
        return false;
    }
    !step.marking.frame_mut(step.token.frame).events_mut().body_has_ended
}

pub fn set_alarm(alarm: &Alarm, step: &mut Step) -> Fired {
    // A token that comes again, after the start activity, has been passed on already.
    if let (Some(then), true) = (alarm.then, std::mem::take(&mut step.token.truth)) {
        step.go(then);
    }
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
    let run = open_run(alarm.run.region, step)?;
    step.send(Token::new(alarm.run.place, run));
    if let Wait::Alarm { due, every: Some(every) } = step.wake(token).wait {
        // This one firing stands for all the beats that were missed.
        let next = Some(after(due, &every)).filter(|next| *next > step.now);
        wait_until(next.unwrap_or_else(|| after(step.now, &every)), Some(every), step);
    }
    Ok(())
}

pub fn open_run(region: RegionId, step: &mut Step) -> Result<FrameId, Missing> {
    let id = step.token.frame;
    let frame = if step.marking.frame(id).children.len() < RUNS_LISTED_MAX {
        lifecycle::open(region, id, State::Scope(Box::default()), step)
    } else {
        if step.marking.frame(id).span.is_none() {
            step.marking.frame_mut(id).span = Some(Span::new(step.reserve_frames(SPAN_LENGTH)));
        }
        lifecycle::open_in_span(region, id, step)?
    };
    step.marking.frame_mut(id).events_mut().running += 1;
    step.record("fired", None);
    Ok(frame)
}

/// Starts the token's frame. A fault in taking its message waits until the scope can handle it.
pub fn begin_run(start: PlaceId, fault: Option<Box<Fault>>, step: &mut Step) {
    let (frame, home) = (step.token.frame, step.home_of(step.token.frame));
    match fault {
        Some(mut fault) if home != step.here() => {
            if step.net.activities[step.activity()].is_confidential {
                step.record_fault(&mut fault);
            }
            let holder = step.share(frame, home);
            step.tell(home, Note::EarlyFault { holder, fault });
        }
        fault => step.marking.frame_mut(frame).data_mut().early_fault = fault,
    }
    step.go(start);
}

pub fn end_run(step: &mut Step) {
    step.marking.frame_mut(step.token.frame).events_mut().running -= 1;
    leave_if_through(step);
}

/// The body has ended, so whatever still rests in the frame is a handler.
pub fn stop_listening(elsewhere: &[PlaceId], step: &mut Step) {
    let frame = step.token.frame;
    while let Some(rest) = step.marking.frame(frame).resting.first() {
        let rest = step.wake(TokenId { frame, serial: rest.serial });
        step.record_for(step.net.transition(rest.place).activity, "disabled", None);
    }
    let events = step.marking.frame_mut(frame).events_mut();
    events.body_has_ended = true;
    events.running += elsewhere.len() as u64;
    elsewhere.iter().for_each(|place| step.go(*place));
    leave_if_through(step);
}

pub fn leave_if_through(step: &mut Step) {
    let id = step.token.frame;
    let frame = step.marking.frame(id);
    if !(matches!(frame.state, State::Events(Events { body_has_ended: true, running: 0 })) && frame.is_empty()) {
        return;
    }
    match step.region(id).kind {
        RegionKind::Events { report: Some(report) } if step.home_of(id) != step.here() => step.go(report),
        _ => lifecycle::leave(id, Outcome::Done { successful: true }, step),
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

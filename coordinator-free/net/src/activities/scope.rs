//! `scope` and the process itself, with their fault and termination handlers.

use staffel_bpel::BPEL_NAMESPACE;
use staffel_bpel::model::{Content, Copy, Fault, FaultData, ValueRef, VariableKind};
use staffel_xml::{QName, Tree};

use super::{assign, throw};
use crate::abroad::{data, halt};
use crate::frame::{Cause, Frame, Phase, State, Token, Wait};
use crate::lifecycle::{self, Outcome};
use crate::net::{Catch, Entry, PlaceId, RegionKind};
use crate::step::{Fired, Step};
use crate::{ActivityId, FrameId, order, requests};

pub fn enter_process(step: &mut Step) {
    let Entry { region, place } = step.net.process;
    let id = FrameId::PROCESS;
    step.marking.insert_frame(id, Frame::new(region, None, State::Scope(Box::default())));
    step.record_for(ActivityId(0), "started", None);
    step.send(Token::new(place, id));
}

pub fn enter(entry: Entry, parent: FrameId, step: &mut Step) -> FrameId {
    let id = lifecycle::open(entry.region, parent, State::Scope(Box::default()), step);
    step.send(Token::new(entry.place, id));
    id
}

/// A scope that cannot be initialised has no handlers yet, so its parent gets the fault.
pub fn initialise(copies: &[Copy], next: PlaceId, step: &mut Step) {
    match assign::perform(copies, &[], step) {
        Ok(()) => step.go(next),
        Err(cause) => {
            let explanation = format!("{}: {}", cause.name.local, cause.explanation);
            let name = QName::new(BPEL_NAMESPACE, "scopeInitializationFailure");
            let mut fault = Box::new(Fault { name, data: None, explanation });
            step.record_fault(&mut fault);
            halt::raise(step.token.frame, Cause::Escalation(fault), None, step);
        }
    }
}

pub fn begin(next: PlaceId, step: &mut Step) -> Fired {
    let serial = step.new_serial();
    let data = step.marking.frame_mut(step.token.frame).data_mut();
    data.began = Some(serial);
    if let Some(fault) = data.early_fault.take() {
        return Err(fault.into());
    }
    step.go(next);
    Ok(())
}

pub fn finish(step: &mut Step) -> Fired {
    let id = step.token.frame;
    if id == FrameId::PROCESS && order::must_wait(step) {
        step.rest(Wait::Leaders);
        return Ok(());
    }
    // What its compensation handler reads elsewhere, and the last values of the process, must go while it is here.
    data::before(step.token.place, id, step);
    data::ship(step)?;
    if let Some(fault) = missing_reply(id, step) {
        return Err(fault.into());
    }
    lifecycle::leave(id, Outcome::Done { successful: true }, step);
    Ok(())
}

/// Starts the handler for a fault, once all else in the scope has ended.
pub fn handle(fault: Box<Fault>, step: &mut Step) {
    let id = step.token.frame;
    let RegionKind::Scope(handlers) = &step.region(id).kind else { unreachable!("only scopes handle faults") };
    let Some(catch) = select(&handlers.catches, &fault, step) else {
        match handlers.default_fault.filter(|_| !step.marking.frame(id).data().installed.is_empty()) {
            Some(handler) => {
                enter(handler, id, step);
                step.marking.frame_mut(id).phase = Phase::Handling(fault);
            }
            None => lifecycle::leave(id, Outcome::Fault(fault), step),
        }
        return;
    };
    step.record("caught", Some(fault.name.local.clone()));
    step.token.frame = enter(catch.handler, id, step);
    match (catch.variable, &fault.data) {
        (Some(variable), Some(FaultData::Message { message, .. })) => step.keep_in(variable, message),
        (Some(variable), Some(FaultData::Element(data))) => {
            step.set(ValueRef { variable, part: 0 }, Some(data.clone()))
        }
        _ => {}
    }
    step.marking.frame_mut(id).phase = Phase::Handling(fault);
}

pub fn propagate(step: &mut Step) {
    lifecycle::leave(step.token.frame, Outcome::Fault(throw::caught(step)), step);
}

/// Ends a frame that was told to stop and in which all has ended. A scope runs its termination handler first.
pub fn terminate(step: &mut Step) {
    let id = step.token.frame;
    if let RegionKind::Scope(handlers) = &step.region(id).kind
        && let Some(handler) = &handlers.termination
        && let data = step.marking.frame(id).data()
        && if handler.is_written { data.began.is_some() } else { !data.installed.is_empty() }
    {
        step.record("terminating", None);
        enter(handler.pattern, id, step);
        step.marking.frame_mut(id).phase = Phase::Terminating;
    } else {
        lifecycle::leave(id, Outcome::Terminated, step);
    }
}

/// Ends a scope whose fault handler has ended.
pub fn handled(id: FrameId, outcome: Outcome, step: &mut Step) {
    let outcome = match outcome {
        Outcome::Done { .. } if let Some(mut fault) = missing_reply(id, step) => {
            step.record_fault(&mut fault);
            if lifecycle::exits_on(&fault, id, step) {
                return lifecycle::exit_on(&fault, step);
            }
            Outcome::Fault(fault)
        }
        Outcome::Done { .. } => Outcome::Done { successful: false },
        other => other,
    };
    lifecycle::leave(id, outcome, step);
}

/// Whether a fault raised by the token would reach a handler that the process's author wrote.
pub fn would_catch(fault: &Fault, step: &Step) -> bool {
    let mut is_handling = false;
    for (id, frame) in step.marking.lineage(step.token.frame) {
        match &step.net.regions[frame.region].kind {
            _ if std::mem::take(&mut is_handling) => {}
            // A frame that is being ended swallows the faults of the handlers that still run in it.
            _ if !step.is_live(id) => break,
            RegionKind::TerminationHandler => break,
            RegionKind::FaultHandler => is_handling = true,
            RegionKind::Scope(handlers) if select(&handlers.catches, fault, step).is_some() => return true,
            _ => {}
        }
    }
    false
}

fn missing_reply(id: FrameId, step: &mut Step) -> Option<Box<Fault>> {
    let (link, operation) = requests::take_unanswered(id, step)?;
    let (_, operation) = step.own_operation(link, operation);
    Some(step.fault("missingReply", format!("the scope ends, but the request {} has no reply yet", operation.name)))
}

/// The order of preference of section 12.5: by name before by type alone, the data's own type before its element,
/// and the nearest head of a substitution group first.
fn select<'n>(catches: &'n [Catch], fault: &Fault, step: &Step) -> Option<&'n Catch> {
    let steps = |data: &Tree, wanted| step.program.shapes.substitution_steps(&data.root().name(), wanted);
    let rank = |catch: &Catch| {
        let by_name = match &catch.fault_name {
            Some(name) if *name != fault.name => return None,
            Some(_) => 0,
            None => 1,
        };
        let Some(variable) = catch.variable else { return Some((by_name, (2, 0))) };
        let by_type = match (&step.net.declarations.variables[variable].kind, fault.data.as_ref()?) {
            (VariableKind::Message(wanted), FaultData::Message { message_type, .. }) => {
                (wanted.name == *message_type).then_some((0, 0))
            }
            (VariableKind::Value(Content::Element(wanted)), FaultData::Element(data)) => {
                Some((0, steps(data, wanted)?))
            }
            (VariableKind::Value(Content::Element(wanted)), FaultData::Message { message, .. }) => {
                let [(_, only)] = &message.parts[..] else { return None };
                Some((1, steps(only, wanted)?))
            }
            _ => None,
        };
        Some((by_name, by_type?))
    };
    catches.iter().filter_map(|catch| Some((rank(catch)?, catch))).min_by_key(|(rank, _)| *rank).map(|(_, catch)| catch)
}

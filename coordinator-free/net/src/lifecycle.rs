//! How frames begin and end.
//!
//! A frame that must end early is first *stopped*: its tokens are dead from that moment. Its `Stop` transition then
//! sweeps it, in bounded steps, and tells its children to stop. When the last child has left, it *settles*.

use staffel_bpel::BPEL_NAMESPACE;
use staffel_bpel::model::Fault;
use staffel_xml::QName;

use crate::activities::{compensate, isolation, scope};
use crate::faults::is_fatal_standard_fault;
use crate::frame::{Cause, FRAMES_PER_PAGE, Frame, Phase, Span, State, Token};
use crate::net::{Entry, Handlers, RegionId, RegionKind};
use crate::step::{Fired, Step};
use crate::{ActivityId, Effect, Ending, FrameId, Missing, PageId, STAFFEL_NAMESPACE, TokenId, chain};

const FRAMES_STOPPED_PER_FIRING_MAX: u64 = 16 * FRAMES_PER_PAGE;

pub enum Outcome {
    /// A scope that has handled a fault is done, but not successful.
    Done {
        successful: bool,
    },
    Fault(Box<Fault>),
    Terminated,
}

pub fn open(region: RegionId, parent: FrameId, state: State, step: &mut Step) -> FrameId {
    let id = step.marking.reserve_frames(1);
    step.marking.insert_frame(id, Frame::new(region, Some(parent), state));
    step.marking.frame_mut(parent).children.push(id);
    id
}

/// Enters a scope in the next frame of the parent's span.
pub fn enter_in_span(entry: Entry, parent: FrameId, step: &mut Step) -> Result<FrameId, Missing> {
    let span = step.marking.frame(parent).span.expect("it has a span");
    let id = span.next();
    step.marking.require_pages([id.page()])?;
    step.marking.insert_frame(id, Frame::new(entry.region, Some(parent), State::Scope(Box::default())));
    let passed = if span.open == 0 { span.used } else { span.passed };
    step.marking.frame_mut(parent).span = Some(Span { used: span.used + 1, open: span.open + 1, passed, ..span });
    step.send(Token::new(entry.place, id));
    Ok(id)
}

/// Hands a fault to the innermost scope or handler around a live frame.
pub fn raise(frame: FrameId, fault: Box<Fault>, step: &mut Step) {
    if exits_on(&fault, frame, step) {
        return exit_on(&fault, step);
    }
    let mut lineage = step.marking.lineage(frame).map(|(id, frame)| (id, &step.net.regions[frame.region]));
    let found = lineage.find(|(_, region)| {
        region.scope.is_some() || matches!(region.kind, RegionKind::FaultHandler | RegionKind::TerminationHandler)
    });
    let (id, region) = found.expect("the process is a scope");
    drop(lineage);
    match region.kind {
        RegionKind::Scope(_) => stop(id, Cause::Fault(fault), step),
        _ => stop(id, Cause::Escalation(fault), step),
    }
}

/// Whether `exitOnStandardFault` applies to a fault in this frame. A scope's setting holds in its handlers too.
pub fn exits_on(fault: &Fault, frame: FrameId, step: &Step) -> bool {
    let setting = step.marking.lineage(frame).find_map(|(_, frame)| match step.net.regions[frame.region].kind {
        RegionKind::Scope(Handlers { exit_on_standard_fault, .. })
        | RegionKind::CompensationHandler { exit_on_standard_fault, .. } => Some(exit_on_standard_fault),
        _ => None,
    });
    setting == Some(true) && is_fatal_standard_fault(&fault.name)
}

pub fn exit_on(fault: &Fault, step: &mut Step) {
    terminate(format!("{} ended the instance: {}", fault.name.local, fault.explanation), step);
}

pub fn stop(id: FrameId, cause: Cause, step: &mut Step) {
    step.marking.frame_mut(id).phase = Phase::Stopping { cause, swept: false };
    send_stop(id, step);
}

/// The frame's page must be at hand.
fn send_stop(id: FrameId, step: &mut Step) {
    step.send(Token::new(step.region(id).stop, id));
}

pub fn sweep(step: &mut Step) -> Fired {
    let id = step.token.frame;
    let frame = step.marking.frame(id);
    if let Phase::Handling(_) | Phase::Terminating | Phase::Stopping { swept: true, .. } = frame.phase {
        return Ok(());
    }
    let children = frame.children.clone();
    let resting: Vec<_> = frame.resting.iter().map(|rest| TokenId { frame: id, serial: rest.serial }).collect();
    step.marking.require_pages(children.iter().map(|child| child.page()))?;
    let all_told = stop_some_of_span(id, step)?;

    resting.into_iter().for_each(|token| step.terminate_resting(token));
    children.into_iter().for_each(|child| send_stop(child, step));
    match &mut step.marking.frame_mut(id).phase {
        Phase::Stopping { swept, .. } => *swept = all_told,
        phase => *phase = Phase::Stopping { cause: Cause::Termination, swept: all_told },
    }
    if all_told {
        settle_if_empty(id, step);
    } else {
        step.send(step.token);
    }
    Ok(())
}

/// Tells the next few frames of a span to stop. True once none is left to tell.
fn stop_some_of_span(id: FrameId, step: &mut Step) -> Result<bool, Missing> {
    let Some(span @ Span { first, used, passed, open: 1.. }) = step.marking.frame(id).span else { return Ok(true) };
    let until = used.min(passed + FRAMES_STOPPED_PER_FIRING_MAX);
    let frames = first.0 + passed..first.0 + until;
    step.marking.require_pages((frames.start / FRAMES_PER_PAGE..frames.end.div_ceil(FRAMES_PER_PAGE)).map(PageId))?;
    for frame in frames.map(FrameId) {
        // A scope that has completed may have left its frame behind.
        if step.marking.find(frame).is_some_and(|frame| frame.parent == Some(id)) {
            send_stop(frame, step);
        }
    }
    step.marking.frame_mut(id).span = Some(Span { passed: until, ..span });
    Ok(until == used)
}

fn settle_if_empty(id: FrameId, step: &mut Step) {
    let frame = step.marking.frame(id);
    if matches!(frame.phase, Phase::Stopping { swept: true, .. }) && frame.is_childless() {
        step.send(Token::new(step.region(id).settle, id));
    }
}

pub fn settle(step: &mut Step) {
    let id = step.token.frame;
    let Phase::Stopping { cause, .. } = &step.marking.frame(id).phase else {
        unreachable!("only stopped frames settle")
    };
    match cause.clone() {
        Cause::Fault(fault) => scope::handle(fault, step),
        Cause::Escalation(fault) => leave(id, Outcome::Fault(fault), step),
        Cause::Termination => scope::terminate(step),
        Cause::Enough => leave(id, Outcome::Done { successful: true }, step),
    }
}

/// Ends a frame in which nothing runs any more, and lets its parent go on.
pub fn leave(id: FrameId, outcome: Outcome, step: &mut Step) {
    let region = step.region(id);
    let Some(parent) = step.marking.frame(id).parent else { return leave_process(outcome, step) };
    let successful = matches!(outcome, Outcome::Done { successful: true });
    if let State::Scope(_) = step.marking.frame(id).state {
        hand_over_orphan(id, &outcome, step);
        refuse_requests(Some(id), &outcome, step);
        isolation::leave(id, successful, step);
    }
    if !(successful && compensate::install(id, step)) {
        chain::remove_with_belongings(id, step);
    }
    let parent_frame = step.marking.frame_mut(parent);
    match parent_frame.children.iter().position(|child| *child == id) {
        Some(index) => _ = parent_frame.children.remove(index),
        None => parent_frame.span.as_mut().expect("a child is listed or in the span").open -= 1,
    }

    match region.kind {
        RegionKind::FaultHandler => return scope::handled(parent, outcome, step),
        // Its fault, if it has one, goes nowhere.
        RegionKind::TerminationHandler => return leave(parent, Outcome::Terminated, step),
        _ => {}
    }
    if !step.is_live(parent) {
        return settle_if_empty(parent, step);
    }
    match outcome {
        Outcome::Done { successful } => {
            let place = match step.region(parent).kind {
                RegionKind::Compensate { round, .. } => {
                    step.record_for(region.activity, "compensated", None);
                    round
                }
                _ => region.next.expect("a region within another is followed by a place"),
            };
            step.send(Token { place, frame: parent, truth: successful });
        }
        Outcome::Fault(fault) => raise(parent, fault, step),
        Outcome::Terminated => unreachable!("a frame is terminated only by a stopped parent"),
    }
}

fn leave_process(outcome: Outcome, step: &mut Step) {
    let (ending, event, detail) = match &outcome {
        Outcome::Fault(fault) => (Ending::Faulted(fault.name.clone()), "faulted", Some(fault.name.local.clone())),
        _ => (Ending::Completed, "completed", None),
    };
    step.record_for(ActivityId(0), event, detail);
    end_instance(ending, &outcome, step);
}

/// Ends the instance at once, with no handler run.
pub fn terminate(why: String, step: &mut Step) {
    step.record_for(ActivityId(0), "terminated", Some(why.clone()));
    let fault = step.named_fault(QName::new(STAFFEL_NAMESPACE, "processTerminated"), why);
    end_instance(Ending::Terminated, &Outcome::Fault(fault), step);
}

fn end_instance(ending: Ending, outcome: &Outcome, step: &mut Step) {
    refuse_requests(None, outcome, step);
    step.ahead.clear();
    step.marking.clear_frames();
    let head = &mut step.marking.head;
    head.ending = Some(ending);
    head.agenda.clear();
    head.awaiting_start.clear();
    step.output.effects.extend(head.continuation.take().map(Effect::Cancel));
    step.output.effects.extend(head.conversations.drain(..).map(Effect::Release));
}

/// A scope that is cut short leaves it to the one around it to raise `missingReply` (section 12.2).
fn hand_over_orphan(id: FrameId, outcome: &Outcome, step: &mut Step) {
    let is_reported =
        matches!(outcome, Outcome::Fault(fault) if fault.name == QName::new(BPEL_NAMESPACE, "missingReply"));
    if !is_reported && let Some(orphan) = scope::take_unanswered(id, step) {
        let outer = step.marking.lineage(id).skip(1).find(|(_, frame)| matches!(frame.state, State::Scope(_)));
        let outer = outer.expect("the process is a scope").0;
        step.marking.frame_mut(outer).data_mut().orphan = Some(orphan);
    }
}

/// Answers the callers whom no `reply` can reach once this frame, or the whole instance, has ended.
fn refuse_requests(frame: Option<FrameId>, outcome: &Outcome, step: &mut Step) {
    let head = &mut step.marking.head;
    let orphans = head.requests.extract_if(.., |(exchange, _)| frame.is_none_or(|frame| exchange.belongs_to(frame)));
    let mut callers: Vec<_> = orphans.map(|(_, requester)| requester).collect();
    if frame.is_none() {
        callers.extend(head.opening.take().and_then(|(_, incoming)| incoming.requester));
    }
    for to in callers {
        let fault = match outcome {
            Outcome::Fault(fault) => fault.clone(),
            _ => step.fault("missingReply", "the scope that was to reply has ended"),
        };
        step.emit(Effect::Reply { to, response: Err(*fault) });
    }
}

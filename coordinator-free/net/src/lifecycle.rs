//! How frames begin and end.
//!
//! A frame that must end early is first *stopped*: its tokens are dead from that moment. Its `Stop` transition then
//! sweeps it, in bounded steps, and tells its children to stop. When the last child has left, it *settles*.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use staffel_bpel::model::Fault;

use crate::abroad::mail::Note;
use crate::abroad::{Domains, data, halt};
use crate::activities::{compensate, isolation, scope};
use crate::faults::is_fatal_standard_fault;
use crate::frame::{Cause, FRAMES_PER_PAGE, Frame, Installed, Phase, Span, State, Token};
use crate::net::{Handlers, PlaceId, Region, RegionId, RegionKind};
use crate::step::{Fired, Step};
use crate::{FrameId, Missing, TokenId, chain, ending, requests};

const FRAMES_STOPPED_PER_FIRING_MAX: u64 = 16 * FRAMES_PER_PAGE;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Outcome {
    /// A scope that has handled a fault is done, but not successful.
    Done {
        successful: bool,
    },
    Fault(Box<Fault>),
    Terminated,
}

pub fn open(region: RegionId, parent: FrameId, state: State, step: &mut Step) -> FrameId {
    let id = step.reserve_frames(1);
    step.marking.insert_frame(id, Frame::new(region, Some(parent), state));
    step.marking.frame_mut(parent).children.push(id);
    id
}

/// Opens a scope in the next frame of the parent's span.
pub fn open_in_span(region: RegionId, parent: FrameId, step: &mut Step) -> Result<FrameId, Missing> {
    let span = step.marking.frame(parent).span.expect("it has a span");
    let id = span.next();
    step.marking.require_pages([id.page()])?;
    step.marking.insert_frame(id, Frame::new(region, Some(parent), State::Scope(Box::default())));
    let passed = if span.open == 0 { span.used } else { span.passed };
    step.marking.frame_mut(parent).span = Some(Span { used: span.used + 1, open: span.open + 1, passed, ..span });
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
    let child = step.marking.lineage(frame).find(|(_, frame)| frame.parent == Some(id));
    let child_at = child.map(|(child, _)| step.opener_of(child));
    match region.kind {
        RegionKind::Scope(_) => halt::raise(id, Cause::Fault(fault), child_at, step),
        _ => halt::raise(id, Cause::Escalation(fault), child_at, step),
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
    ending::terminate(format!("{} ended the instance: {}", fault.name.local, fault.explanation), step);
}

pub fn stop(id: FrameId, cause: Cause, step: &mut Step) {
    step.marking.frame_mut(id).phase = Phase::Stopping { cause, swept: false };
    send_stop(id, step);
}

/// The frame's page must be at hand.
fn send_stop(id: FrameId, step: &mut Step) {
    step.send(Token::new(step.region(id).stop, id));
}

fn stop_child(id: FrameId, step: &mut Step) {
    match step.home_of(id) {
        home if home == step.here() => send_stop(id, step),
        home => step.tell_within(home, id, Note::Stop(id)),
    }
}

pub fn sweep(step: &mut Step) -> Fired {
    let id = step.token.frame;
    let frame = step.marking.frame(id);
    if let Phase::Handling(_) | Phase::Terminating | Phase::Left | Phase::Stopping { swept: true, .. } = frame.phase {
        return Ok(());
    }
    let children = frame.children.clone();
    let resting: Vec<_> = frame.resting.iter().map(|rest| TokenId { frame: id, serial: rest.serial }).collect();
    step.marking.require_pages(children.iter().map(|child| child.page()))?;
    let all_told = stop_some_of_span(id, step)?;

    resting.into_iter().for_each(|token| step.terminate_resting(token));
    children.into_iter().for_each(|child| stop_child(child, step));
    halt::spread(id, step);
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
    step.marking.require_pages(BTreeSet::from_iter(frames.clone().map(|frame| FrameId(frame).page())))?;
    for frame in frames.map(FrameId) {
        // A scope that has completed may have left its frame behind.
        if step.marking.find(frame).is_some_and(|frame| frame.parent == Some(id)) {
            stop_child(frame, step);
        }
    }
    step.marking.frame_mut(id).span = Some(Span { passed: until, ..span });
    Ok(until == used)
}

pub fn settle_if_empty(id: FrameId, step: &mut Step) {
    let frame = step.marking.frame(id);
    if !(matches!(frame.phase, Phase::Stopping { swept: true, .. }) && frame.is_empty()) {
        return;
    }
    if step.home_of(id) == step.here() {
        step.send(Token::new(step.region(id).settle, id));
    } else {
        halt::answer(id, step);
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

/// Ends a frame in which nothing runs any more, at its home.
pub fn leave(id: FrameId, outcome: Outcome, step: &mut Step) {
    let Some(parent) = step.marking.frame(id).parent else { return ending::leave_process(outcome, step) };
    let successful = matches!(outcome, Outcome::Done { successful: true });
    if let State::Scope(_) = step.marking.frame(id).state {
        requests::hand_over_orphan(id, &outcome, step);
        requests::refuse(id, &outcome, step);
        isolation::leave(id, successful, step);
    }
    let installed = if successful { compensate::prepare(id, step) } else { None };
    let opener = step.opener_of(id);
    if opener == step.here() {
        return depart(id, outcome, installed, step);
    }
    if let Outcome::Done { .. } = outcome {
        data::before(sequel(step.region(id), step.region(parent)), parent, step);
    }
    data::before(step.region(parent).settle, parent, step);
    // It stays until the opener forgets it, or an order to stop that crosses this note would bring it back.
    step.marking.frame_mut(id).phase = Phase::Left;
    step.tell_within(opener, parent, Note::Left { frame: id, outcome, installed });
}

/// Takes a frame that has ended out of the tree, where it was opened, and lets its parent go on.
pub fn depart(id: FrameId, outcome: Outcome, installed: Option<Installed>, step: &mut Step) {
    let (region, parent) = (step.region(id), step.marking.frame(id).parent.expect("the process does not depart"));
    match installed {
        Some(installed) => compensate::install(installed, step),
        None => chain::remove(id, Domains::NONE, step),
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
            if let RegionKind::CompensationHandler { .. } = region.kind {
                step.record_for(region.activity, "compensated", None);
            }
            step.send(Token { place: sequel(region, step.region(parent)), frame: parent, truth: successful });
        }
        Outcome::Fault(fault) => raise(parent, fault, step),
        Outcome::Terminated => unreachable!("a frame is terminated only by a stopped parent"),
    }
}

/// Where the parent's token goes on when a frame is done.
fn sequel(region: &Region, parent: &Region) -> PlaceId {
    match parent.kind {
        RegionKind::Compensate { round, .. } => round,
        _ => region.next.expect("a region within another is followed by a place"),
    }
}

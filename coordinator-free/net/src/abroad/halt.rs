//! Stopping the copies of a frame.
//!
//! The order to halt follows the frame's tokens: each copy passes it to where it has sent any, and answers once those
//! have answered and nothing is left in it. So when the home has its answers, no token of the frame is alive anywhere.

use staffel_bpel::placement::DomainId;

use super::mail::Note;
use super::{Domains, data};
use crate::frame::{Cause, Phase};
use crate::step::Step;
use crate::{FrameId, Missing, lifecycle};

/// Hands a fault to the home of the frame that it ends.
pub fn raise(id: FrameId, cause: Cause, child_at: Option<DomainId>, step: &mut Step) {
    if step.home_of(id) != step.here() {
        // Or a forEach here could meet its completion condition before the order to halt comes back.
        step.marking.frame_mut(id).phase = Phase::Stopping { cause: Cause::Termination, swept: false };
        step.tell_within(step.home_of(id), id, Note::Raise { frame: id, cause, child_at });
        return data::before(step.region(id).settle, id, step);
    }
    if step.program.is_split() {
        // The frame's one token has faulted or is in that child, so no other domain needs to be asked.
        let (abroad, child_at) = (step.marking.frame_mut(id).abroad_mut(), Domains::from_iter(child_at));
        (abroad.went_to, abroad.told) = (child_at, Domains::ALL - child_at);
    }
    lifecycle::stop(id, cause, step);
}

/// Passes the order on from a frame that is being swept.
pub fn spread(id: FrameId, step: &mut Step) {
    let (here, opener) = (step.here(), step.opener_of(id));
    if step.marking.frame(id).abroad.is_none() {
        return;
    }
    let abroad = step.marking.frame_mut(id).abroad_mut();
    let others = (abroad.went_to | opener) - abroad.told - here;
    abroad.told |= others | here;
    abroad.awaited |= others;
    let told = abroad.told;
    others.iter().for_each(|to| step.tell_within(to, id, Note::Halt { frame: id, told }));
}

pub fn obey(id: FrameId, told: Domains, from: DomainId, step: &mut Step) {
    let abroad = step.marking.frame_mut(id).abroad_mut();
    if !abroad.told.is_empty() {
        return step.tell(from, Note::Halted(id));
    }
    (abroad.told, abroad.halted_by) = (told, Some(from));
    lifecycle::stop(id, Cause::Termination, step);
}

/// Nothing is left in this copy, nor in those that it has halted.
pub fn answer(id: FrameId, step: &mut Step) {
    let to = step.marking.frame_mut(id).abroad_mut().halted_by.take().expect("a copy is swept only when it is told");
    step.tell(to, Note::Halted(id));
    data::before(step.region(id).settle, id, step);
}

pub fn hear(id: FrameId, from: DomainId, step: &mut Step) -> Result<(), Missing> {
    step.marking.reach(id)?;
    let abroad = step.marking.frame_mut(id).abroad_mut();
    abroad.awaited = abroad.awaited - from;
    lifecycle::settle_if_empty(id, step);
    Ok(())
}

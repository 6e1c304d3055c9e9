//! Reading mail.

use staffel_bpel::placement::DomainId;

use super::mail::{Holder, Note};
use super::{Mail, data, halt, loans, news};
use crate::activities::{compensate, isolation, links, opening};
use crate::frame::{Abroad, Cause, Frame, Phase, State};
use crate::step::Step;
use crate::{FrameId, Missing, chain, ending, lifecycle, order, requests};

/// Takes the notes out of the mail one by one, so that it can go on after missing tuples have been supplied.
pub fn read(from: DomainId, mail: &Mail, done: &mut usize, step: &mut Step) -> Result<(), Missing> {
    if *done == 0 {
        step.marking.require_pages(mail.notes.iter().flat_map(Note::frames).flatten().map(FrameId::page))?;
        let known = &mut step.marking.head.news;
        let is_ordered = known.origin.is_some() && known.suspension < mail.news.suspension;
        known.merge(&mail.news);
        if is_ordered {
            news::spread(from.into(), step);
        }
        opening::release_if_taken(step);
    }
    loop {
        step.marking.head.agenda.extend(step.ahead.drain(..));
        let Some(note) = mail.notes.get(*done).filter(|_| step.marking.ending().is_none()) else { return Ok(()) };
        obey(note.clone(), from, step)?;
        *done += 1;
    }
}

fn obey(note: Note, from: DomainId, step: &mut Step) -> Result<(), Missing> {
    match note {
        Note::Frame { holder, parent } => hang(holder, parent, from, step),
        Note::Token(token) => step.send(token),
        Note::Forget { frame, told } if step.marking.find(frame).is_some() => chain::remove(frame, told, step),
        Note::Forget { .. } => {}

        Note::Raise { frame, cause, child_at } if step.is_live(frame) => halt::raise(frame, cause, child_at, step),
        Note::Stop(frame) if matches!(step.marking.frame(frame).phase, Phase::Running) => {
            lifecycle::stop(frame, Cause::Termination, step);
        }
        // Something else is ending it already.
        Note::Raise { .. } | Note::Stop(_) => {}
        Note::Halt { frame, told } => halt::obey(frame, told, from, step),
        Note::Halted(frame) => halt::hear(frame, from, step)?,
        Note::Left { frame, outcome, installed } => lifecycle::depart(frame, outcome, installed, step),
        Note::Install { owner, scope, run, installed } => {
            hold(run, from, step);
            compensate::add_to_chain(hold(owner, from, step), scope, installed, step);
        }
        Note::EarlyFault { holder, fault } => {
            let frame = hold(holder, from, step);
            step.marking.frame_mut(frame).data_mut().early_fault = Some(fault);
        }
        Note::End { ending, fault, told } => ending::follow(ending, fault, told, step),

        Note::Link { flow, link, truth } => links::learn(hold(flow, from, step), link, truth, step),
        Note::AddBranch { flow, place } => links::add_branch(place, flow, step),
        Note::HoldLink { scope, link } => {
            let frame = hold(scope, from, step);
            step.marking.frame_mut(frame).data_mut().true_links.insert(link);
        }
        Note::Unlock(frame) => {
            if step.marking.reach(frame)? {
                isolation::unlock(frame, step);
            }
        }

        Note::Data { owner, cell, version, content } => {
            data::receive(hold(owner, from, step), cell, version, content, step);
        }
        Note::Borrow(request) => loans::apply(*request, step),
        Note::Lent(id) => loans::grant(id, step),
        Note::Return { owner, cell } => loans::take_back(owner, cell, step),

        Note::AwaitStart => opening::tell_when_taken(from, step),
        Note::Refuse { frame, fault } => requests::refuse_here(Some(frame), &fault, step),
        Note::Orphan { scope, operation } => {
            let frame = hold(scope, from, step);
            step.marking.frame_mut(frame).data_mut().orphan = Some(operation);
        }

        Note::Order(signal) => order::hear(signal, from, step),
    }
    Ok(())
}

/// Makes sure that this domain has a copy of a frame that another has.
pub fn hold(Holder { frame, region }: Holder, other: DomainId, step: &mut Step) -> FrameId {
    if step.marking.find(frame).is_none() {
        step.marking.insert_frame(frame, Frame::new(region, None, State::blank(&step.net.regions[region].kind)));
    }
    if other != step.here() {
        step.share(frame, other);
    }
    frame
}

fn hang(holder: Holder, parent: Option<FrameId>, from: DomainId, step: &mut Step) {
    let id = hold(holder, from, step);
    let frame = step.marking.frame(id);
    if frame.region != holder.region {
        revive(holder, step);
    }
    if step.marking.frame(id).parent != parent {
        step.marking.frame_mut(id).parent = parent;
    }
}

/// Makes a completed scope's frame that of its compensation handler.
pub fn revive(Holder { frame, region }: Holder, step: &mut Step) {
    let frame = step.marking.frame_mut(frame);
    (frame.region, frame.phase) = (region, Phase::Running);
    if let Some(abroad) = &mut frame.abroad {
        let Abroad { copies, versions, lent, .. } = std::mem::take(&mut **abroad);
        **abroad = Abroad { copies, versions, lent, ..Abroad::default() };
    }
}

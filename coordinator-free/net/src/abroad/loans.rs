//! Data that parallel branches in different domains use, and one of them writes.
//!
//! It rests at its home, and is lent for one firing at a time. A request goes from home to home in one fixed order, so
//! no two wait for each other, and each home sends its data straight to the borrower.

use serde::{Deserialize, Serialize};
use staffel_bpel::model::Response;
use staffel_bpel::placement::DomainId;

use super::mail::{Holder, Note};
use super::{arrival, data};
use crate::activities::{events, inbound, invoke};
use crate::frame::{Frame, State, Token};
use crate::net::{Cell, PlaceId};
use crate::step::{Fired, Halt, Step};
use crate::{FrameId, Missing, TokenId, lifecycle, stratum};

/// A firing that waits for its loans. Its frame cannot end before it has had them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Borrower {
    serial: u64,
    pub place: PlaceId,
    #[serde(with = "jiff::fmt::serde::timestamp::millisecond::required")]
    pub since: jiff::Timestamp,
    purpose: Purpose,
    is_ready: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Purpose {
    Fire {
        truth: bool,
    },
    KeepAnswer(Response),
    /// On the message for that token.
    Decide(TokenId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    borrower: (DomainId, TokenId),
    /// What it has yet to get, last first, each with the version that the borrower has.
    wanted: Vec<(Holder, Cell, u64)>,
}

/// A request at one of its homes, as a frame outside the tree.
#[derive(Debug, Serialize, Deserialize)]
pub struct Application {
    request: Request,
    /// Behind it in the queue for the cell that it wants next.
    next: Option<FrameId>,
    is_queued: bool,
}

/// Whether what the token is about to do must wait for loans, in which case they are asked for.
pub fn defer(cells: &[Cell], purpose: impl FnOnce() -> Purpose, step: &mut Step) -> bool {
    let owner = |cell: &Cell| step.frame_of(step.net.owner(*cell));
    let is_at_hand = |cell: &Cell| home(*cell, step) == step.here() && !is_lent(owner(cell), *cell, step);
    if cells.iter().all(is_at_hand) {
        return false;
    }
    let wanted: Vec<_> = cells.iter().rev().map(|cell| (owner(cell), *cell)).collect();
    let wanted = wanted.into_iter().map(|(frame, cell)| {
        if home(cell, step) != step.here() {
            step.share(frame, home(cell, step));
        }
        (Holder { frame, region: step.marking.frame(frame).region }, cell, data::version(frame, cell, step).serial)
    });
    let wanted = wanted.collect();
    let id = TokenId { frame: step.token.frame, serial: step.new_serial() };
    let borrower =
        Borrower { serial: id.serial, place: step.token.place, since: step.now, purpose: purpose(), is_ready: false };
    step.marking.frame_mut(id.frame).abroad_mut().borrowers.push(borrower);
    pass_on(Request { borrower: (step.here(), id), wanted }, step);
    true
}

fn pass_on(request: Request, step: &mut Step) {
    let (borrower, id) = request.borrower;
    match request.wanted.last().map(|(_, cell, _)| home(*cell, step)) {
        Some(home) if home == step.here() => apply(request, step),
        Some(home) => step.tell(home, Note::Borrow(Box::new(request))),
        None if borrower == step.here() => grant(id, step),
        None => step.tell(borrower, Note::Lent(id)),
    }
}

pub fn apply(request: Request, step: &mut Step) {
    let id = step.reserve_frames(1);
    let application = Box::new(Application { request, next: None, is_queued: false });
    step.marking.insert_frame(id, Frame::new(step.net.process.region, None, State::Application(application)));
    step.send(Token::new(step.net.lend, id));
}

/// Gets an application its next cell, or a place in the queue for it.
pub fn lend(step: &mut Step) -> Fired {
    let id = step.token.frame;
    let &Application { ref request, next, is_queued } = application(id, step);
    let ((borrower, token), &(holder, cell, known)) = (request.borrower, request.wanted.last().expect("it wants one"));
    step.marking.require_pages(
        [holder.frame.page()].into_iter().chain((borrower == step.here()).then(|| token.frame.page())),
    )?;
    arrival::hold(holder, borrower, step);
    let queue = step.marking.frame_mut(holder.frame).abroad_mut().lent.get(&cell).copied();
    if !is_queued && let Some(queue) = queue {
        return Ok(enqueue(id, (holder.frame, cell), queue, step)?);
    }
    if borrower != step.here() && data::version(holder.frame, cell, step).serial > known {
        data::require([(holder.frame, cell)], step)?;
        data::send(holder.frame, cell, borrower, step);
    }
    let rest = next.zip(queue.flatten()).map(|(next, (_, last))| (next, last));
    step.marking.frame_mut(holder.frame).abroad_mut().lent.insert(cell, rest);
    let State::Application(mut application) = step.marking.remove_frame(id).state else { unreachable!("it was one") };
    application.request.wanted.pop();
    pass_on(application.request, step);
    Ok(())
}

fn enqueue(
    id: FrameId,
    (owner, cell): (FrameId, Cell),
    queue: Option<(FrameId, FrameId)>,
    step: &mut Step,
) -> Result<(), Missing> {
    if let Some((_, last)) = queue {
        step.marking.require_pages([last.page()])?;
        application_mut(last, step).next = Some(id);
    }
    application_mut(id, step).is_queued = true;
    step.marking.frame_mut(owner).abroad_mut().lent.insert(cell, Some((queue.map_or(id, |(first, _)| first), id)));
    Ok(())
}

/// At its home. It counts as lent until the next in the queue has it.
pub fn take_back(owner: FrameId, cell: Cell, step: &mut Step) {
    let lent = &mut step.marking.frame_mut(owner).abroad_mut().lent;
    match lent[&cell] {
        Some((first, _)) => step.queue(Token::new(step.net.lend, first)),
        None => _ = lent.remove(&cell),
    }
}

pub fn grant(id: TokenId, step: &mut Step) {
    let borrowers = &mut step.marking.frame_mut(id.frame).abroad_mut().borrowers;
    borrowers.iter_mut().find(|borrower| borrower.serial == id.serial).expect("it waits").is_ready = true;
    step.send(Token::new(step.net.use_loans, id.frame));
}

/// Does what was deferred, and returns the loans. An answer that has come is kept even in a stopped frame.
pub fn use_them(step: &mut Step) -> Fired {
    let frame = step.token.frame;
    let borrowers = &step.marking.frame(frame).abroad.as_ref().expect("it has a borrower").borrowers;
    let index = borrowers.iter().position(|borrower| borrower.is_ready).expect("one was granted");
    let Borrower { place, purpose, .. } = borrowers[index].clone();
    step.token = Token::new(place, frame);
    let (transition, is_live) = (step.net.transition(place), step.is_live(frame));
    let (cells, fired) = match &purpose {
        Purpose::Fire { truth } => {
            step.token.truth = *truth;
            (&transition.borrows, if is_live { stratum::fire(transition, step) } else { Ok(()) })
        }
        Purpose::KeepAnswer(response) => (&transition.borrows_later, invoke::keep_answer(response, step)),
        Purpose::Decide(token) => (&transition.borrows_later, inbound::decide(*token, step)),
    };
    if let Err(Halt::Missing(missing)) = fired {
        return Err(missing.into());
    }
    step.marking.frame_mut(frame).abroad_mut().borrowers.remove(index);
    for &cell in cells {
        let owner = step.frame_of(step.net.owner(cell));
        match home(cell, step) {
            home if home == step.here() => take_back(owner, cell, step),
            home => step.tell(home, Note::Return { owner, cell }),
        }
    }
    if !is_live {
        lifecycle::settle_if_empty(frame, step);
        return Ok(());
    }
    if fired.is_ok() && matches!(step.marking.frame(frame).state, State::Events(_)) {
        events::leave_if_through(step);
    }
    fired
}

fn home(cell: Cell, step: &Step) -> DomainId {
    step.net.routes.cells[&cell].home
}

fn is_lent(owner: FrameId, cell: Cell, step: &Step) -> bool {
    step.marking.frame(owner).abroad.as_ref().is_some_and(|abroad| abroad.lent.contains_key(&cell))
}

fn application<'s>(id: FrameId, step: &'s Step) -> &'s Application {
    let State::Application(application) = &step.marking.frame(id).state else { unreachable!("not an application") };
    application
}

fn application_mut<'s>(id: FrameId, step: &'s mut Step) -> &'s mut Application {
    let State::Application(application) = &mut step.marking.frame_mut(id).state else {
        unreachable!("not an application")
    };
    application
}

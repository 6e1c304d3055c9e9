//! Isolated scopes.
//!
//! One takes all its locks before it starts, or none, so no two wait for each other. A lock lies in the frame that owns
//! the data, and those who want it queue in the order of their coming. Scopes that compete for locks all take them in one domain.

use staffel_bpel::model::LinkId;
use staffel_bpel::placement::DomainId;

use super::{links, opening};
use crate::abroad::mail::Note;
use crate::frame::{Frame, Lock, State, Ticket, Token, Wait};
use crate::net::{Access, Action, Cell, Isolation};
use crate::step::{Fired, Step};
use crate::{FrameId, Missing};

pub fn enter(isolation: &Isolation, step: &mut Step) -> Fired {
    let id = step.token.frame;
    match opening::pending(step) {
        // The scope that takes the instance's first message must not find its locks taken.
        Some(inlet) => {
            let inlet = &step.net.inlets[inlet];
            if !isolation.starts.contains(&(inlet.service, inlet.operation)) {
                opening::wait(step);
                return Ok(());
            }
        }
        None => {
            if !links::all_known(&isolation.awaited, step) {
                wait(Some(Wait::Links), step);
                return Ok(());
            }
        }
    }
    // When an isolated scope compensates, its own claims cover those of the handlers.
    let is_covered =
        step.marking.lineage(id).any(|(_, frame)| matches!(&frame.state, State::Scope(data) if data.held.is_some()));
    let claims = isolation.claims.iter().filter(|_| !is_covered);
    let claims: Vec<_> =
        claims.filter_map(|&(cell, access)| Some((step.find_frame_of(step.net.owner(cell))?, cell, access))).collect();
    let is_newcomer = step.token.truth;
    let barred = claims.iter().find(|(owner, cell, access)| {
        let lock = step.marking.frame(*owner).data().locks.get(cell);
        lock.is_some_and(|lock| !lock.allows(*access) || (is_newcomer && lock.queue.is_some()))
    });
    if let Some(&(owner, cell, access)) = barred {
        queue_for(owner, cell, access, step)?;
        wait(Some(Wait::Lock), step);
        return Ok(());
    }
    wait(None, step);
    for &(owner, cell, access) in &claims {
        let lock = lock_mut(owner, cell, step);
        lock.holders += 1;
        lock.is_written = access == Access::Write;
    }
    step.marking.frame_mut(id).data_mut().held =
        Some(claims.into_iter().map(|(owner, cell, _)| (owner, cell)).collect());
    step.go(isolation.next);
    Ok(())
}

/// Keeps the status of a link that leaves an isolated scope until that scope ends. False if it leaves none.
pub fn holds_back(link: LinkId, truth: bool, step: &mut Step) -> bool {
    let mut lineage = step.marking.lineage(step.token.frame).map(|(id, _)| id);
    let holder = lineage.find(|id| isolation_of(*id, step).is_some_and(|(it, _)| it.leaving.contains(&link)));
    let Some(id) = holder else { return false };
    drop(lineage);
    match step.home_of(id) {
        _ if !truth => {}
        home if home == step.here() => _ = step.marking.frame_mut(id).data_mut().true_links.insert(link),
        home => {
            let scope = step.share(id, home);
            step.tell(home, Note::HoldLink { scope, link });
        }
    }
    true
}

/// Gives up what the frame holds. Links that are not sent here turn false, as they do after any scope.
pub fn leave(id: FrameId, successful: bool, step: &mut Step) {
    match isolation_of(id, step) {
        None => return,
        Some((_, locks_at)) if locks_at == step.here() => unlock(id, step),
        Some((_, locks_at)) => step.tell(locks_at, Note::Unlock(id)),
    }
    let links = std::mem::take(&mut step.marking.frame_mut(id).data_mut().true_links);
    links.into_iter().filter(|_| successful).for_each(|link| links::send(link, true, step));
}

pub fn unlock(id: FrameId, step: &mut Step) {
    for (owner, cell) in step.marking.frame_mut(id).data_mut().held.take().unwrap_or_default() {
        let lock = lock_mut(owner, cell, step);
        lock.holders -= 1;
        match lock {
            Lock { holders: 0, queue: None, .. } => _ = step.marking.frame_mut(owner).data_mut().locks.remove(&cell),
            Lock { holders: 0, .. } => call_next(owner, step),
            _ => {}
        }
    }
}

pub fn admit(step: &mut Step) -> Fired {
    let owner = step.token.frame;
    let locks = &step.marking.frame(owner).data().locks;
    let queues = || locks.iter().filter_map(|(cell, lock)| Some((*cell, lock, lock.queue?)));
    step.marking.require_pages(queues().map(|(_, _, (first, _))| first.page()))?;
    let mut firsts = queues().map(|(cell, lock, ends)| (cell, lock, ends, ticket(ends.0, step)));
    let admitted = firsts.find(|(_, lock, _, ticket)| lock.allows(ticket.access));
    let admitted = admitted.map(|(cell, _, ends, ticket)| (cell, ends, ticket));
    step.marking.frame_mut(owner).data_mut().admitting = false;
    if let Some((cell, (first, last), ticket)) = admitted {
        lock_mut(owner, cell, step).queue = ticket.next.map(|next| (next, last));
        step.marking.remove_frame(first);
        step.marking.head.chained_frames -= 1;
        step.send(ticket.token);
        // It may be gone, or only read, or be held up by another lock.
        call_next(owner, step);
    }
    Ok(())
}

fn call_next(owner: FrameId, step: &mut Step) {
    if !std::mem::replace(&mut step.marking.frame_mut(owner).data_mut().admitting, true) {
        step.queue(Token::new(step.net.admit, owner));
    }
}

fn queue_for(owner: FrameId, cell: Cell, access: Access, step: &mut Step) -> Result<(), Missing> {
    let queue = step.marking.frame(owner).data().locks[&cell].queue;
    step.marking.require_pages(queue.map(|(_, last)| last.page()))?;
    let id = step.reserve_frames(1);
    let ticket = Ticket { token: Token { truth: false, ..step.token }, access, next: None };
    let region = step.marking.frame(step.token.frame).region;
    step.marking.insert_frame(id, Frame::new(region, None, State::Ticket(ticket)));
    step.marking.head.chained_frames += 1;
    if let Some((_, last)) = queue {
        let ticket = Ticket { next: Some(id), ..self::ticket(last, step) };
        step.marking.frame_mut(last).state = State::Ticket(ticket);
    }
    lock_mut(owner, cell, step).queue = Some((queue.map_or(id, |(first, _)| first), id));
    Ok(())
}

/// Shows people what the token waits for now, if anything.
fn wait(wait: Option<Wait>, step: &mut Step) {
    if let Some(token) = step.resting_at(step.token.place) {
        step.wake(token);
    }
    if let Some(wait) = wait {
        step.rest(wait);
    }
}

/// With the domain in which it takes its locks.
fn isolation_of<'a>(id: FrameId, step: &Step<'a>) -> Option<(&'a Isolation, DomainId)> {
    let transition = step.net.transition(step.region(id).isolate?);
    let Action::Isolate(isolation) = &transition.action else { unreachable!("it is that of an Isolate") };
    Some((isolation, transition.home.expect("locks have their domain")))
}

fn ticket(id: FrameId, step: &Step) -> Ticket {
    let State::Ticket(ticket) = step.marking.frame(id).state else { unreachable!("a queue holds tickets") };
    ticket
}

fn lock_mut<'s>(owner: FrameId, cell: Cell, step: &'s mut Step) -> &'s mut Lock {
    step.marking.frame_mut(owner).data_mut().locks.entry(cell).or_default()
}

impl Lock {
    fn allows(&self, access: Access) -> bool {
        self.holders == 0 || (access == Access::Read && !self.is_written)
    }
}

//! Isolated scopes.
//!
//! One takes all its locks before it starts, or none, so no two wait for each other. A lock lies in the frame that owns
//! the data, and those who want it queue in the order of their coming.

use staffel_bpel::model::LinkId;

use super::links;
use crate::frame::{Frame, Isolated, Lock, State, Ticket, Token, Wait};
use crate::net::{Access, Isolation, Shared};
use crate::step::{Fired, Step};
use crate::{FrameId, Missing};

pub fn enter(isolation: &Isolation, step: &mut Step) -> Fired {
    let id = step.token.frame;
    match &step.marking.head.opening {
        // The scope that takes the instance's first message must not find its locks taken.
        Some((inlet, _)) => {
            let inlet = &step.net.inlets[*inlet];
            if !isolation.starts.contains(&(inlet.service, inlet.operation)) {
                step.marking.head.awaiting_start.push(step.token);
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
    let is_covered = step.marking.lineage(id).any(|(_, frame)| isolated(frame).is_some());
    let claims = isolation.claims.iter().filter(|_| !is_covered);
    let claims: Vec<_> = claims
        .filter_map(|&(shared, access)| Some((step.find_frame_of(step.net.owner(shared))?, shared, access)))
        .collect();
    let is_newcomer = step.token.truth;
    let barred = claims.iter().find(|(owner, shared, access)| {
        let lock = step.marking.frame(*owner).data().locks.get(shared);
        lock.is_some_and(|lock| !lock.allows(*access) || (is_newcomer && lock.queue.is_some()))
    });
    if let Some(&(owner, shared, access)) = barred {
        queue_for(owner, shared, access, step)?;
        wait(Some(Wait::Lock), step);
        return Ok(());
    }
    wait(None, step);
    for &(owner, shared, access) in &claims {
        let lock = lock_mut(owner, shared, step);
        lock.holders += 1;
        lock.is_written = access == Access::Write;
    }
    step.marking.frame_mut(id).data_mut().isolated = Some(Isolated {
        locks: claims.into_iter().map(|(owner, shared, _)| (owner, shared)).collect(),
        links: isolation.leaving.iter().map(|link| (*link, false)).collect(),
    });
    step.go(isolation.next);
    Ok(())
}

/// Keeps the status of a link that leaves an isolated scope until that scope ends. False if it leaves none.
pub fn holds_back(link: LinkId, truth: bool, step: &mut Step) -> bool {
    let mut lineage = step.marking.lineage(step.token.frame);
    let holder = lineage.find(|(_, frame)| isolated(frame).is_some_and(|isolated| isolated.links.contains_key(&link)));
    let Some((id, _)) = holder else { return false };
    drop(lineage);
    if truth {
        step.marking.frame_mut(id).data_mut().isolated.as_mut().expect("it holds the link").links.insert(link, true);
    }
    true
}

/// Gives up what the frame holds. Links that are not sent here turn false, as they do after any scope.
pub fn leave(id: FrameId, successful: bool, step: &mut Step) {
    let Some(Isolated { locks, links }) = step.marking.frame_mut(id).data_mut().isolated.take() else { return };
    for (owner, shared) in locks {
        let lock = lock_mut(owner, shared, step);
        lock.holders -= 1;
        match lock {
            Lock { holders: 0, queue: None, .. } => _ = step.marking.frame_mut(owner).data_mut().locks.remove(&shared),
            Lock { holders: 0, .. } => call_next(owner, step),
            _ => {}
        }
    }
    for (link, _) in links.into_iter().filter(|(_, truth)| successful && *truth) {
        links::send(link, true, step);
    }
}

pub fn admit(step: &mut Step) -> Fired {
    let owner = step.token.frame;
    let locks = &step.marking.frame(owner).data().locks;
    let queues = || locks.iter().filter_map(|(shared, lock)| Some((*shared, lock, lock.queue?)));
    step.marking.require_pages(queues().map(|(_, _, (first, _))| first.page()))?;
    let mut firsts = queues().map(|(shared, lock, ends)| (shared, lock, ends, ticket(ends.0, step)));
    let admitted = firsts.find(|(_, lock, _, ticket)| lock.allows(ticket.access));
    let admitted = admitted.map(|(shared, _, ends, ticket)| (shared, ends, ticket));
    step.marking.frame_mut(owner).data_mut().admitting = false;
    if let Some((shared, (first, last), ticket)) = admitted {
        lock_mut(owner, shared, step).queue = ticket.next.map(|next| (next, last));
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

fn queue_for(owner: FrameId, shared: Shared, access: Access, step: &mut Step) -> Result<(), Missing> {
    let queue = step.marking.frame(owner).data().locks[&shared].queue;
    step.marking.require_pages(queue.map(|(_, last)| last.page()))?;
    let id = step.marking.reserve_frames(1);
    let ticket = Ticket { token: Token { truth: false, ..step.token }, access, next: None };
    let region = step.marking.frame(step.token.frame).region;
    step.marking.insert_frame(id, Frame::new(region, None, State::Ticket(ticket)));
    step.marking.head.chained_frames += 1;
    if let Some((_, last)) = queue {
        let ticket = Ticket { next: Some(id), ..self::ticket(last, step) };
        step.marking.frame_mut(last).state = State::Ticket(ticket);
    }
    lock_mut(owner, shared, step).queue = Some((queue.map_or(id, |(first, _)| first), id));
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

fn isolated(frame: &Frame) -> Option<&Isolated> {
    if let State::Scope(data) = &frame.state { data.isolated.as_ref() } else { None }
}

fn ticket(id: FrameId, step: &Step) -> Ticket {
    let State::Ticket(ticket) = step.marking.frame(id).state else { unreachable!("a queue holds tickets") };
    ticket
}

fn lock_mut<'s>(owner: FrameId, shared: Shared, step: &'s mut Step) -> &'s mut Lock {
    step.marking.frame_mut(owner).data_mut().locks.entry(shared).or_default()
}

impl Lock {
    fn allows(&self, access: Access) -> bool {
        self.holders == 0 || (access == Access::Read && !self.is_written)
    }
}

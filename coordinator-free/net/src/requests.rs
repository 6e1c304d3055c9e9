//! The requests that wait for a reply, and what becomes of them when their scope ends without one.

use staffel_bpel::BPEL_NAMESPACE;
use staffel_bpel::model::{Fault, PartnerLinkId};

use crate::abroad::Domains;
use crate::abroad::mail::Note;
use crate::frame::State;
use crate::lifecycle::Outcome;
use crate::marking::Exchange;
use crate::step::Step;
use crate::{Effect, FrameId, Requester};

pub fn is_open(exchange: Exchange, step: &Step) -> bool {
    step.marking.head.requests.iter().any(|(open, _)| *open == exchange)
}

pub fn open(exchange: Exchange, requester: Requester, step: &mut Step) {
    step.marking.head.requests.push((exchange, requester));
    if [exchange.partner_link.0, exchange.exchange.0].into_iter().any(|frame| step.home_of(frame) != step.here()) {
        step.marking.head.news.add_request(exchange, step.program.here);
    }
}

pub fn close(exchange: Exchange, step: &mut Step) -> Requester {
    let head = &mut step.marking.head;
    head.news.requests.retain(|request| request.exchange != exchange);
    head.requests.remove(head.requests.iter().position(|(open, _)| *open == exchange).expect("it is open")).1
}

/// The operation of a request that can get no reply once this frame has ended.
pub fn take_unanswered(id: FrameId, step: &mut Step) -> Option<(PartnerLinkId, usize)> {
    let orphan = step.marking.frame_mut(id).data_mut().orphan.take();
    let head = &step.marking.head;
    let elsewhere = head.news.requests.iter().map(|request| &request.exchange);
    let open = head.requests.iter().map(|(exchange, _)| exchange).chain(elsewhere).find(|open| open.belongs_to(id));
    open.map(|exchange| (exchange.partner_link.1, exchange.operation)).or(orphan)
}

/// A scope that is cut short leaves it to the one around it to raise `missingReply` (section 12.2).
pub fn hand_over_orphan(id: FrameId, outcome: &Outcome, step: &mut Step) {
    let is_reported = matches!(outcome, Outcome::Fault(fault) if fault.name.is(BPEL_NAMESPACE, "missingReply"));
    if !is_reported && let Some(operation) = take_unanswered(id, step) {
        let outer = step.marking.lineage(id).skip(1).find(|(_, frame)| matches!(frame.state, State::Scope(_)));
        let outer = outer.expect("the process is a scope").0;
        match step.home_of(outer) {
            home if home == step.here() => step.marking.frame_mut(outer).data_mut().orphan = Some(operation),
            home => {
                let scope = step.share(outer, home);
                step.tell(home, Note::Orphan { scope, operation });
            }
        }
    }
}

/// Answers the callers, in any domain, whom no `reply` can reach once this frame has ended.
pub fn refuse(frame: FrameId, outcome: &Outcome, step: &mut Step) {
    let head = &step.marking.head;
    let known = head.news.requests.iter().filter(|request| request.exchange.belongs_to(frame));
    let domains = Domains::from_iter(known.map(|request| request.domain));
    if domains.is_empty() && !head.requests.iter().any(|(exchange, _)| exchange.belongs_to(frame)) {
        return;
    }
    let fault = refusal(outcome, step);
    refuse_here(Some(frame), &fault, step);
    (domains - step.here()).iter().for_each(|to| step.tell(to, Note::Refuse { frame, fault: fault.clone() }));
}

pub fn refusal(outcome: &Outcome, step: &Step) -> Box<Fault> {
    match outcome {
        Outcome::Fault(fault) => fault.clone(),
        _ => step.fault("missingReply", "the scope that was to reply has ended"),
    }
}

/// With no frame, all callers.
pub fn refuse_here(frame: Option<FrameId>, fault: &Fault, step: &mut Step) {
    let head = &mut step.marking.head;
    let is_meant = |exchange: &Exchange| frame.is_none_or(|frame| exchange.belongs_to(frame));
    head.news.requests.retain(|request| !is_meant(&request.exchange));
    let callers = head.requests.extract_if(.., |(exchange, _)| is_meant(exchange)).map(|(_, requester)| requester);
    let first = head.opening.take_if(|_| frame.is_none()).and_then(|incoming| incoming.requester);
    step.output.effects.extend(callers.chain(first).map(|to| Effect::Reply { to, response: Err(fault.clone()) }));
}

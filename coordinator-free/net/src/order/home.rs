//! What the home of a process decides: which calls may be made, when the instance finishes, and when it gives way.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_bpel::placement::DomainId;
use staffel_xml::QName;
use uuid::Uuid;

use super::probe::{self, Finding};
use super::{Ask, PROBE_PATIENCE, Signal, own, send, send_to_other};
use crate::frame::{Cause, Token, Wait};
use crate::step::Step;
use crate::{FrameId, STAFFEL_NAMESPACE, TokenId, lifecycle};

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Home {
    edges: Vec<Edge>,
    /// The calls that it has allowed and that are not over.
    under_way: BTreeSet<u64>,
    /// The instance to which it must give way, as soon as no call is under way that it could then not undo.
    doomed_by: Option<Uuid>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Edge {
    pub leader: Uuid,
    pub domain: DomainId,
    /// Until its probe is back.
    pub trial: Option<Trial>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Trial {
    ask: u64,
    call: u64,
    since: Timestamp,
}

/// Those on trial too, so that of two probes for one cycle, the later sees the other's edge.
pub fn edges<'s>(step: &'s mut Step) -> &'s mut Vec<Edge> {
    let (now, edges) = (step.now, &mut own(step).home.edges);
    edges.retain(|edge| edge.trial.is_none_or(|trial| now < trial.since + PROBE_PATIENCE));
    edges
}

pub fn consider(ask: Ask, domain: DomainId, step: &mut Step) {
    note_over(ask.call, step);
    let (trial, edges) = (Some(Trial { ask: ask.id, call: ask.call, since: step.now }), edges(step));
    let is_known =
        |leader: &Uuid| edges.iter().any(|it| (it.leader, it.domain) == (*leader, domain) && it.trial.is_none());
    let new = ask.earlier.iter().filter(|leader| !is_known(leader)).map(|&leader| Edge { leader, domain, trial });
    let new: Vec<_> = new.collect();
    edges.extend(&new);
    probe::start(ask, domain, new, step);
}

pub fn conclude(ask: Ask, domain: DomainId, finding: Finding, step: &mut Step) {
    let edges = edges(step);
    let tried: Vec<_> = edges.extract_if(.., |edge| edge.trial.is_some_and(|trial| trial.ask == ask.id)).collect();
    let firm = || tried.iter().chain(edges.iter().filter(|edge| edge.trial.is_none()));
    // An edge that was withdrawn meanwhile may have been missed by another's probe.
    let has_lasted = ask.earlier.iter().all(|leader| firm().any(|it| (it.leader, it.domain) == (*leader, domain)));
    let home = &mut own(step).home;
    let is_granted = finding == Finding::NoCycle && has_lasted && home.doomed_by.is_none();
    if is_granted {
        home.edges.extend(tried.iter().map(|edge| Edge { trial: None, ..*edge }));
        home.under_way.insert(ask.call);
        tried.iter().for_each(|edge| step.record_for(crate::ActivityId(0), "follows", Some(edge.leader.to_string())));
    } else if let (Finding::Cycle { through }, None) = (finding, home.doomed_by) {
        send_to_other(through, domain, Signal::Abort(step.instance), step);
    }
    send(domain, Signal::Answer { ask, is_granted }, step);
}

pub fn note_over(call: u64, step: &mut Step) {
    own(step).home.under_way.remove(&call);
    edges(step).retain(|edge| edge.trial.is_none_or(|trial| trial.call != call));
}

pub fn note_end(leader: Uuid, domain: DomainId, step: &mut Step) {
    edges(step).retain(|edge| (edge.leader, edge.domain) != (leader, domain));
    let resting = &step.marking.frame(FrameId::PROCESS).resting;
    let finishing = resting.iter().find(|rest| matches!(rest.wait, Wait::Leaders)).map(|rest| rest.serial);
    if let Some(serial) = finishing.filter(|_| !must_wait(step)) {
        let rest = step.wake(TokenId { frame: FrameId::PROCESS, serial });
        step.send(Token::new(rest.place, FrameId::PROCESS));
    }
}

/// Whether the process must not complete yet.
pub fn must_wait(step: &Step) -> bool {
    let Some(order) = &step.marking.head.order else { return false };
    order.home.doomed_by.is_some() || order.home.edges.iter().any(|edge| edge.trial.is_none())
}

pub fn doom(by: Uuid, step: &mut Step) {
    if step.is_live(FrameId::PROCESS) {
        own(step).home.doomed_by.get_or_insert(by);
    }
}

/// At the process's own scope, since a handler further in would leave the earlier calls as they are.
pub fn fault_if_doomed(step: &mut Step) {
    let home = &mut own(step).home;
    let Some(by) = home.doomed_by.take_if(|_| home.under_way.is_empty()) else { return };
    if step.is_live(FrameId::PROCESS) {
        step.token = Token::new(step.region(FrameId::PROCESS).stop, FrameId::PROCESS);
        let why = format!("its calls and those of instance {by} fit no serial order, and it gives way");
        let mut fault = step.named_fault(QName::new(STAFFEL_NAMESPACE, "isolationConflict"), why);
        step.record_fault(&mut fault);
        lifecycle::stop(FrameId::PROCESS, Cause::Fault(fault), step);
    }
}

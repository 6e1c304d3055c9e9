//! The search for a cycle: one message that walks the graph depth first, from instance to instance.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use staffel_bpel::placement::DomainId;
use uuid::Uuid;

use super::home::{self, Edge};
use super::{Ask, Signal, send_to_other};
use crate::FrameId;
use crate::step::Step;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Probe {
    ask: Ask,
    /// From the instance that asks to the one that has the probe.
    trail: Vec<Stop>,
    visited: BTreeSet<Uuid>,
    finding: Finding,
    /// The asker is not being undone, and can wait for those that are.
    is_patient: bool,
}

/// Its domains are numbered as its own process has them.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stop {
    instance: Uuid,
    entered_at: DomainId,
    untried: Vec<Edge>,
    /// Whether the edge by which the probe has left is on trial.
    left_on_trial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Finding {
    NoCycle,
    /// That instance, which the asker wants to come after, comes after the asker.
    Cycle {
        through: Uuid,
    },
    /// Ask again later.
    Unsettled,
}

impl Probe {
    /// Where it goes instead of to an instance that has ended.
    pub fn bounce(&mut self, ended: Uuid) -> Option<Uuid> {
        if self.trail.last()?.instance == ended {
            self.finding = Finding::Unsettled;
            self.trail.pop();
        }
        Some(self.trail.last()?.instance)
    }

    fn on_reaching_asker(&self) -> Finding {
        // If another probe is under way for the same cycle, one edge can still be had without a victim.
        match self.trail[1..].iter().any(|stop| stop.left_on_trial) {
            true => Finding::Unsettled,
            false => Finding::Cycle { through: self.trail[1].instance },
        }
    }
}

pub fn start(ask: Ask, domain: DomainId, new: Vec<Edge>, step: &mut Step) {
    let trail = vec![Stop { instance: step.instance, entered_at: domain, untried: new, left_on_trial: true }];
    let (visited, is_patient) = (BTreeSet::new(), step.is_live(FrameId::PROCESS));
    go_on(Box::new(Probe { ask, trail, visited, finding: Finding::NoCycle, is_patient }), step);
}

/// At the home of an instance, which it enters or returns to.
pub fn visit(mut probe: Box<Probe>, from: DomainId, step: &mut Step) {
    if probe.trail.last().is_some_and(|last| last.instance != step.instance) {
        // Whoever comes after an instance that is being undone would be undone too.
        if probe.is_patient && probe.trail.len() == 1 && !step.is_live(FrameId::PROCESS) {
            probe.finding = Finding::Unsettled;
        }
        let untried = home::edges(step).clone();
        probe.trail.push(Stop { instance: step.instance, entered_at: from, untried, left_on_trial: false });
    }
    go_on(probe, step);
}

fn go_on(mut probe: Box<Probe>, step: &mut Step) {
    while probe.finding == Finding::NoCycle
        && let Some(stop) = probe.trail.last_mut()
        && let Some(edge) = stop.untried.pop()
    {
        stop.left_on_trial = edge.trial.is_some();
        if edge.leader == probe.trail[0].instance {
            probe.finding = probe.on_reaching_asker();
        } else if probe.visited.insert(edge.leader) {
            return send_to_other(edge.leader, edge.domain, Signal::Probe(probe), step);
        }
    }
    let left = probe.trail.pop().expect("this instance is on the trail");
    match probe.trail.last() {
        Some(back) => send_to_other(back.instance, left.entered_at, Signal::Probe(probe), step),
        None => home::conclude(probe.ask, left.entered_at, probe.finding, step),
    }
}

//! The order between instances whose calls conflict.
//!
//! An instance knows only its own edges of the serialization graph: the instances that it comes after. They are kept
//! at the home of its process. An edge is added only once a [`Probe`] has found that it closes no cycle. If it would,
//! the later instance is faulted, and the call waits until that has compensated and ended.

mod home;
mod probe;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_bpel::placement::DomainId;
use uuid::Uuid;

use crate::abroad::mail::Note;
use crate::step::Step;
use crate::{Effect, FrameId, Marking};
pub(crate) use home::must_wait;
use probe::Probe;

/// A probe is lost if an instance ends while it passes. After this long it counts as lost.
const PROBE_PATIENCE: Duration = Duration::from_secs(15);

/// An instance's part of the graph, as one domain has it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Order {
    home: home::Home,
    /// This domain's calls that conflict with anything, by serial.
    calls: BTreeMap<u64, Permit>,
    /// Those that are over, which the home has yet to hear.
    over: Vec<u64>,
    /// The instances that it may come after here.
    leaders: BTreeSet<Uuid>,
    /// Those that wait here for its end.
    followers: BTreeSet<Uuid>,
}

#[derive(Debug, Serialize, Deserialize)]
enum Permit {
    Asked(Ask, Timestamp),
    Denied,
    Granted,
}

/// May this call come after those instances?
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    id: u64,
    call: u64,
    earlier: BTreeSet<Uuid>,
}

/// From one instance to another in the same domain, or between the domains of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Signal {
    Ask(Ask),
    Answer {
        ask: Ask,
        is_granted: bool,
    },
    Over(u64),
    /// Tell that instance of your end.
    Follow(Uuid),
    Ended(Uuid),
    /// That instance cannot go on unless this one is undone.
    Abort(Uuid),
    Probe(Box<Probe>),
    /// To be passed to another instance.
    For(Uuid, Box<Signal>),
}

impl Signal {
    /// What to send instead, and to whom, if the instance that it is for has ended.
    pub fn bounce(self, ended: Uuid) -> Option<(Uuid, Signal)> {
        match self {
            Signal::Follow(follower) => Some((follower, Signal::Ended(ended))),
            Signal::Probe(mut probe) => Some((probe.bounce(ended)?, Signal::Probe(probe))),
            _ => None,
        }
    }
}

impl Marking {
    /// Whether it has asked for a permit in this domain.
    pub fn is_ordered(&self) -> bool {
        self.head.order.is_some()
    }

    /// Whether the call may be made now, after those of the `earlier` instances.
    pub fn may_call(&self, call: u64, earlier: &BTreeSet<Uuid>) -> bool {
        let Some(order) = &self.head.order else { return false };
        matches!(order.calls.get(&call), Some(Permit::Granted)) && earlier.is_subset(&order.leaders)
    }
}

fn own<'s>(step: &'s mut Step) -> &'s mut Order {
    step.marking.head.order.get_or_insert_default()
}

pub(crate) fn ask(call: u64, earlier: &BTreeSet<Uuid>, step: &mut Step) {
    let now = step.now;
    if let Some(Permit::Asked(open, since)) = own(step).calls.get(&call)
        && open.earlier == *earlier
        && now < *since + PROBE_PATIENCE
    {
        return;
    }
    let ask = Ask { id: step.new_serial(), call, earlier: earlier.clone() };
    own(step).calls.insert(call, Permit::Asked(ask.clone(), now));
    send_home(Signal::Ask(ask), step);
}

/// From another instance.
pub(crate) fn receive(signal: Signal, step: &mut Step) {
    match signal {
        Signal::Follow(follower) => {
            own(step).followers.insert(follower);
            return;
        }
        Signal::Ended(leader) => _ = own(step).leaders.remove(&leader),
        _ => {}
    }
    send_home(signal, step);
}

/// From the instance's part in that domain, which may be this one.
pub(crate) fn hear(signal: Signal, from: DomainId, step: &mut Step) {
    match signal {
        Signal::Ask(ask) => home::consider(ask, from, step),
        Signal::Answer { ask, is_granted } => take_answer(ask, is_granted, step),
        Signal::Over(call) => home::note_over(call, step),
        Signal::Ended(leader) => home::note_end(leader, from, step),
        Signal::Abort(by) => home::doom(by, step),
        Signal::Probe(probe) => probe::visit(probe, from, step),
        Signal::For(to, signal) => step.emit(Effect::Signal { to, signal: *signal }),
        Signal::Follow(_) => unreachable!("it stays in the domain where it arrives"),
    }
}

fn take_answer(ask: Ask, is_granted: bool, step: &mut Step) {
    for &leader in ask.earlier.iter().filter(|_| is_granted) {
        if own(step).leaders.insert(leader) {
            step.emit(Effect::Signal { to: leader, signal: Signal::Follow(step.instance) });
        }
    }
    let order = own(step);
    match order.calls.get_mut(&ask.call) {
        Some(permit) if matches!(&*permit, Permit::Asked(open, _) if *open == ask) => {
            *permit = if is_granted { Permit::Granted } else { Permit::Denied };
        }
        None if is_granted => order.over.push(ask.call),
        _ => {}
    }
}

pub(crate) fn end_call(call: u64, step: &mut Step) {
    if let Some(order) = &mut step.marking.head.order {
        order.over.extend(order.calls.remove(&call).map(|_| call));
    }
}

/// For when no token can move, since a scope must get to install the handler that undoes its call. True if one can now.
pub(crate) fn report(step: &mut Step) -> bool {
    let Some(order) = step.marking.head.order.as_mut().filter(|_| step.marking.head.agenda.is_empty()) else {
        return false;
    };
    std::mem::take(&mut order.over).into_iter().for_each(|call| send_home(Signal::Over(call), step));
    home::fault_if_doomed(step);
    step.marking.head.agenda.extend(step.ahead.drain(..));
    !step.marking.head.agenda.is_empty()
}

pub(crate) fn end(step: &mut Step) {
    for to in step.marking.head.order.take().into_iter().flat_map(|order| order.followers) {
        step.emit(Effect::Signal { to, signal: Signal::Ended(step.instance) });
    }
}

fn send_home(signal: Signal, step: &mut Step) {
    send(step.net.regions[step.net.process.region].home, signal, step);
}

fn send(to: DomainId, signal: Signal, step: &mut Step) {
    // The home may not have had the process's frame yet.
    if to == step.here() { hear(signal, to, step) } else { step.tell_within(to, FrameId::PROCESS, Note::Order(signal)) }
}

/// Two instances can reach each other only in a domain where both have made a call.
fn send_to_other(instance: Uuid, via: DomainId, signal: Signal, step: &mut Step) {
    send(via, Signal::For(instance, Box::new(signal)), step);
}

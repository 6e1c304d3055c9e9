//! A stratum of rules: some messages, and all that they lead to here and now.
//!
//! What a message leads to comes before the next message, or two changes would both add to the same old total.
//! Nothing shows in the history until it has finished, so to others it is as if no message came in between.

use std::collections::{BTreeMap, HashMap, VecDeque};

use jiff::Timestamp;
use staffel_limits::{
    CYCLE_DELAY_MAX, DESCENDANTS_MAX, HOPS_MAX, PENDING_BYTES_MAX, READ_SLICES_BYTES_MAX, STRATUM_MESSAGES_MAX,
};

use crate::evaluate::{Enqueued, Evaluation, Findings, OwnSlices};
use crate::*;

/// Past this, the remaining messages wait for another stratum.
const STRATUM_BYTES_MAX: usize = 32 << 20;
/// So many messages may follow the end of its budget, so that it does not end between a change and its total.
const OVERRUN_MESSAGES_MAX: usize = 64;
/// Its own messages rank after those of the history.
const FIRST_RANK: u64 = 1 << 61;
/// After so many trips to the store, it looks ahead for all that its messages will read.
const TRIPS_BEFORE_LOOKING_AHEAD: usize = 3;

pub struct Cascade {
    input: Consignment,
    /// Whether the input is known to fit its queues.
    is_input_checked: bool,
    /// The domain of the caller who waits for a reply.
    caller: Option<u32>,
    waiting: VecDeque<Pending>,
    allowance: u32,
    stratum: Stratum,
    /// Of the messages that it has yet to process, and of those that leave.
    pending_bytes: usize,
    processed_bytes: usize,
    own: OwnSlices,
    /// The slices that it has read, with how many messages other cascades had added to each.
    seen: HashMap<SliceId, usize>,
    trips: usize,
    has_first_lacked: bool,
    /// How many of the waiting ones it has looked ahead to.
    scouted: usize,
    /// Until only so many wait, one of them is to join a slicing that its cause has read.
    settled_at: usize,
    overrun: usize,
    /// How many of the waiting ones are of the input.
    inputs_left: usize,
}

#[derive(Default)]
pub struct Stratum {
    pub processed: Vec<Processed>,
    pub leaving: Vec<Leaving>,
}

pub struct Processed {
    pub queue: usize,
    pub pending: Pending,
    pub slices: Vec<SliceId>,
    /// Of itself and of the slices that its rules have read.
    pub handled_bytes: usize,
}

pub struct Leaving {
    pub consignment: Consignment,
    pub sequel: Sequel,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sequel {
    /// To be processed then.
    Delay(Timestamp),
    /// The rest of a cascade that has used up its budget.
    Continue,
    /// Nothing has been done, since a queue on the way is not ready.
    Unready,
    Abroad(u32),
    /// It has been processed, and is to go out through its gateway, or to its caller.
    Send,
    Reply,
    /// With what is to blame, unless its queue is unknown.
    Park(Option<Part>, String),
}

impl Cascade {
    pub fn new(input: Consignment, is_input_checked: bool, caller: Option<u32>) -> Cascade {
        Cascade {
            is_input_checked,
            caller,
            waiting: input.messages.clone(),
            allowance: input.allowance,
            stratum: Stratum::default(),
            pending_bytes: input.messages.iter().map(Pending::bytes).sum(),
            processed_bytes: 0,
            own: OwnSlices::new(),
            seen: HashMap::new(),
            trips: 0,
            has_first_lacked: false,
            scouted: 0,
            settled_at: usize::MAX,
            overrun: 0,
            inputs_left: input.messages.len(),
            input,
        }
    }

    /// True if it is ready to finish. Otherwise it is to be run again once the history has what it lacks. It is also to
    /// be run again if another cascade finishes first. `spent` gives the time so far, as a multiple of what it should take.
    pub fn run(&mut self, context: Context, history: &mut History, spent: impl Fn() -> f64) -> bool {
        if self.seen.iter().any(|(id, count)| history.added_to(id) != *count) {
            *self = Cascade::new(self.input.clone(), self.is_input_checked, self.caller);
        }
        while !self.waiting.is_empty() {
            let count = self.stratum.processed.len();
            let is_full =
                count + OVERRUN_MESSAGES_MAX >= STRATUM_MESSAGES_MAX || self.processed_bytes > STRATUM_BYTES_MAX;
            let is_spent = count > 0 && (is_full || spent() > 1.0);
            self.overrun += usize::from(is_spent);
            if is_spent
                && (self.waiting.len() <= self.settled_at || self.overrun > OVERRUN_MESSAGES_MAX || spent() > 2.0)
            {
                let consignment = Consignment { messages: std::mem::take(&mut self.waiting), allowance: 0 };
                self.stratum.leaving.push(Leaving { consignment, sequel: Sequel::Continue });
            } else if !self.step(context, history) {
                self.look_ahead(context, history);
                return false;
            }
        }
        true
    }

    pub fn finish(mut self, context: Context, history: &mut History) -> Stratum {
        self.stratum.processed.iter().for_each(|it| history.add(&it.pending.message, &it.slices));
        let application = context.application;
        let may_recur = |leaving: &Leaving| {
            let mut queues = leaving.consignment.messages.iter().filter_map(|it| application.queue(&it.queue));
            !matches!(leaving.sequel, Sequel::Park(..)) && queues.any(|index| application.queues[index].leads_to_cycle)
        };
        // Those that may come round again share what is left, or a cycle that branches would never run out.
        let is_renewed = |it: &Leaving| matches!(it.sequel, Sequel::Delay(due) if due >= context.now + CYCLE_DELAY_MAX);
        let heirs = self.stratum.leaving.iter().filter(|it| may_recur(it) && !is_renewed(it)).count() as u32;
        for leaving in &mut self.stratum.leaving {
            match is_renewed(leaving) {
                true => leaving.consignment.renew(),
                false => leaving.consignment.allowance = self.allowance / if may_recur(leaving) { heirs } else { 1 },
            }
        }
        self.stratum
    }

    /// False if the first message lacks a slice.
    fn step(&mut self, context: Context, history: &mut History) -> bool {
        let pending = &self.waiting[0];
        let Some(queue) = context.application.queue(&pending.queue) else {
            let why = format!("the bundle no longer has the queue {}", pending.queue);
            return self.set_first_aside(Sequel::Park(None, why));
        };
        let is_scouting = self.has_first_lacked;
        let evaluation = Evaluation { context, queue, pending, history, own: &self.own, is_scouting };
        match self.home(&evaluation) {
            Ok(home) if home == context.here && context.unready.contains(&queue) => {
                self.give_up(Sequel::Unready);
                return true;
            }
            Ok(home) if home == context.here => {}
            Ok(home) => return self.set_first_aside(Sequel::Abroad(home)),
            Err(why) => return self.set_first_aside(Sequel::Park(Some(Part::Queue(queue)), why)),
        }
        let findings = evaluation.findings();
        self.seen.extend(findings.read.iter().map(|id| (id.clone(), history.added_to(id))));
        if !findings.lacking.is_empty() && history.bytes() > READ_SLICES_BYTES_MAX {
            let why = format!("its rules read more than {} MiB of slices", READ_SLICES_BYTES_MAX >> 20);
            self.set_first_aside(Sequel::Park(Some(Part::Queue(queue)), why));
        } else if !findings.lacking.is_empty() {
            findings.lacking.into_iter().for_each(|(id, lookup)| history.ask_for(id, lookup));
            self.has_first_lacked = true;
            return false;
        } else if let Some((part, why)) = findings.failure {
            self.set_first_aside(Sequel::Park(Some(part), why));
        } else if let Some(excess) = self.excess(&findings) {
            let why =
                format!("rules have run away at the queue {}, where a message has led to {excess}", pending.queue);
            self.stop_runaway(Sequel::Park(Some(Part::Queue(queue)), why));
        } else {
            self.accept(context, queue, findings);
        }
        true
    }

    fn home(&self, evaluation: &Evaluation) -> Result<u32, String> {
        let Evaluation { context: Context { application, shapes, schemas, here, .. }, pending, .. } = *evaluation;
        let queue = &application.queues[evaluation.queue];
        if !self.is_input_checked && self.waiting.len() == self.inputs_left {
            queue.admit(&pending.message, shapes, schemas)?;
        }
        if queue.kind == Kind::Reply { Ok(self.caller.unwrap_or(here)) } else { evaluation.home() }
    }

    fn excess(&self, Findings { enqueued, .. }: &Findings) -> Option<String> {
        let bytes: usize = enqueued.iter().map(|it| it.message.text().len()).sum();
        if !enqueued.is_empty() && self.waiting[0].hops >= HOPS_MAX {
            Some(format!("a chain of more than {HOPS_MAX} others"))
        } else if enqueued.len() > self.allowance as usize {
            Some(format!("more than its share of {DESCENDANTS_MAX} others"))
        } else {
            (self.pending_bytes + bytes > PENDING_BYTES_MAX)
                .then(|| format!("more than {} MiB at once", PENDING_BYTES_MAX >> 20))
        }
    }

    fn accept(&mut self, context: Context, index: usize, findings: Findings) {
        let was_scouted = self.scouted > 0;
        let (pending, queues) = (self.take_first(), &context.application.queues);
        let (mut children, reads) = (Vec::new(), &queues[index].reads);
        self.allowance -= findings.enqueued.len() as u32;
        for (number, Enqueued { queue, message, due }) in findings.enqueued.into_iter().enumerate() {
            let child = pending.child(queues[index].key, number + 1, &queues[queue].name, message);
            self.pending_bytes += child.bytes();
            match due {
                Some(due) => self.let_go(child, Sequel::Delay(due)),
                None => children.push((queue, child)),
            }
        }
        self.scouted += if was_scouted { children.len() } else { 0 };
        for (queue, child) in children.into_iter().rev() {
            let feeds = |slicing: &usize| context.application.slicings[*slicing].sources.iter().any(|it| it.0 == queue);
            if reads.iter().any(feeds) {
                self.settled_at = self.settled_at.min(self.waiting.len());
            }
            self.waiting.push_front(child);
        }
        match &queues[index].kind {
            Kind::Reply => self.let_go(pending.clone(), Sequel::Reply),
            kind if kind.is_outgoing() => self.let_go(pending.clone(), Sequel::Send),
            _ => {}
        }
        let (rank, slices) = (FIRST_RANK + self.stratum.processed.len() as u64, Vec::from_iter(findings.slices));
        slices.iter().for_each(|id| self.own.entry(id.clone()).or_default().push((rank, pending.message.clone())));
        self.pending_bytes -= pending.bytes();
        self.processed_bytes += pending.bytes();
        let handled_bytes = pending.bytes() + findings.read_bytes;
        self.stratum.processed.push(Processed { queue: index, pending, slices, handled_bytes });
    }

    fn take_first(&mut self) -> Pending {
        self.has_first_lacked = false;
        let first = self.waiting.pop_front().expect("it was being processed");
        self.scouted = self.scouted.saturating_sub(1);
        self.inputs_left = self.inputs_left.min(self.waiting.len());
        if self.waiting.len() <= self.settled_at {
            self.settled_at = usize::MAX;
        }
        first
    }

    fn set_first_aside(&mut self, sequel: Sequel) -> bool {
        let pending = self.take_first();
        self.let_go(pending, sequel);
        true
    }

    /// Those for one domain, or for one time, stay together and so in order.
    fn let_go(&mut self, pending: Pending, sequel: Sequel) {
        let is_gathered = matches!(sequel, Sequel::Abroad(_) | Sequel::Delay(_));
        let mut recent = self.stratum.leaving.iter_mut().rev().take(if is_gathered { STRATUM_MESSAGES_MAX } else { 0 });
        match recent.find(|leaving| leaving.sequel == sequel) {
            Some(leaving) => leaving.consignment.messages.push_back(pending),
            None => self.stratum.leaving.push(Leaving { consignment: Consignment::of(pending), sequel }),
        }
    }

    /// Messages that have merely waited for the same moment are not parked with the one that is to blame.
    fn stop_runaway(&mut self, parking: Sequel) {
        let begun = self.input.messages.len() - self.inputs_left;
        let blamed = if self.waiting.len() == self.inputs_left { begun } else { begun - 1 };
        self.give_up(parking);
        if self.input.messages.len() > 1 && self.input.messages[blamed].hops == 0 {
            let parked = &mut self.stratum.leaving[0].consignment;
            let culprit = Consignment::of(parked.messages.remove(blamed).expect("it is of the input"));
            let consignment = std::mem::replace(parked, culprit);
            self.stratum.leaving.push(Leaving { consignment, sequel: Sequel::Continue });
        }
    }

    /// Undoes all that it has done.
    fn give_up(&mut self, sequel: Sequel) {
        self.stratum =
            Stratum { processed: Vec::new(), leaving: vec![Leaving { consignment: self.input.clone(), sequel }] };
        self.allowance = self.input.allowance;
        self.waiting.clear();
    }

    /// Spares a trip for each of many messages that read a slice each.
    fn look_ahead(&mut self, context: Context, history: &mut History) {
        self.trips += 1;
        if self.trips < TRIPS_BEFORE_LOOKING_AHEAD {
            return;
        }
        let (mut lacking, end) = (BTreeMap::new(), self.waiting.len().min(STRATUM_MESSAGES_MAX));
        let start = std::mem::replace(&mut self.scouted, end).max(1).min(end);
        let (mut open, queues) =
            (VecDeque::from_iter(self.waiting.range(start..end).cloned()), &context.application.queues);
        let mut room = STRATUM_MESSAGES_MAX;
        while let Some(pending) = &open.pop_front() {
            let queue = context.application.queue(&pending.queue);
            let Some(queue) = queue.filter(|index| queues[*index].leads_to_read) else { continue };
            let evaluation = Evaluation { context, queue, pending, history, own: &self.own, is_scouting: true };
            let findings = evaluation.findings();
            lacking.extend(findings.lacking);
            for next in findings.enqueued.into_iter().filter(|it| it.due.is_none() && queues[it.queue].leads_to_read) {
                // Large ones count for more, which bounds what it holds.
                room = room.saturating_sub(1 + next.message.text().len() / (STRATUM_BYTES_MAX / STRATUM_MESSAGES_MAX));
                open.extend((room > 0).then(|| Pending::new(pending.id, &queues[next.queue].name, next.message)));
            }
        }
        lacking.into_iter().for_each(|(id, lookup)| history.ask_for(id, lookup));
    }
}

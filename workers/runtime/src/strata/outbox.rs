//! Tasks about rows of the outbox: timers, answers, failed calls and parking.

use bytes::Bytes;
use staffel_bpel::model::Response;
use staffel_net::{Event, FrameId, Signal, TokenId};
use staffel_space::{Claim, Result, Turn, Work, WorkId, WorkKind};
use uuid::Uuid;

use super::batch::{Batch, Fate, Move, Then};
use crate::calls::policy::{self, Rules, Sequel};
use crate::calls::{Failure, address};
use crate::codec::{self, CallBody};
use crate::task::Claimed;

const DONE: Move = Move::Settle(Fate::Done);

pub fn token(work: &Work) -> TokenId {
    TokenId { frame: FrameId(work.frame), serial: work.id.serial }
}

impl Batch<'_> {
    /// A row that is gone has been seen to: this is how repeats are recognised.
    pub(super) fn plan_due(&mut self, id: WorkId) -> Result<Move> {
        let Some((work @ Work { turn: Turn::Due(_), .. }, claim)) = self.work.get(&id).cloned() else {
            return Ok(DONE);
        };
        match (work.kind, claim) {
            (WorkKind::Timer | WorkKind::Message, _) if work.not_before > self.now => Ok(DONE),
            (WorkKind::Timer | WorkKind::Answer | WorkKind::Failure, _) if let Some(hold) = self.hold_on(id.owner) => {
                Ok(self.hold(work, hold))
            }
            (WorkKind::Failure, _) => self.give_up(Work { kind: WorkKind::Call, ..work }),
            (WorkKind::Timer, _) => self.consume(id, Event::Due(token(&work)), None),
            (WorkKind::Answer, _) => {
                let response = codec::decode(&work.body, "the answer")?;
                self.consume(id, Event::Answer { token: token(&work), response }, Some(work.activity.unwrap_or(0)))
            }
            (WorkKind::Arrival, _) => self.plan_stored_arrival(&work),
            (WorkKind::Reply, _) => self.plan_stored_answer(&work),
            (WorkKind::Signal, _) => self.plan_signal(&work),
            (WorkKind::Message, _) => self.plan_waiting_messages(&work),
            (WorkKind::Route, _) => self.plan_routing(id),
            (WorkKind::Call, Claim::Lapsed(holder) | Claim::Held(holder)) if holder == self.worker.id => {
                // Ours, but not under way: the worker never learnt of its claim, or lost the call to a panic.
                if self.worker.calls.is_in_flight(id) { Ok(DONE) } else { self.fail(work, &Failure::Lapsed) }
            }
            (WorkKind::Call, Claim::Lapsed(holder)) => {
                let lapses = work.lapses.saturating_sub(self.worker.suspects.explain(holder).into());
                self.fail(Work { lapses, ..work }, &Failure::Lapsed)
            }
            (WorkKind::Call | WorkKind::Parcel, _) => Ok(DONE),
        }
    }

    /// An answer counts even if its claim has lapsed and its call is parked. A failure counts only under the claim.
    pub(super) fn plan_called(
        &mut self,
        call: &Claimed,
        result: &std::result::Result<Response, Failure>,
    ) -> Result<Move> {
        match (result, self.work.get(&call.id)) {
            (Ok(response), _) if call.id.is_of_queues() => self.plan_gateway_answer(call.id, response),
            (Ok(response), _) => self.answer(call.id, call.frame, call.activity, response),
            (Err(failure), Some((work, Claim::Held(holder) | Claim::Lapsed(holder)))) if *holder == self.worker.id => {
                self.fail(work.clone(), failure)
            }
            (Err(_), _) => Ok(DONE),
        }
    }

    pub(super) fn answer(&mut self, call: WorkId, frame: u64, activity: u32, response: &Response) -> Result<Move> {
        if let Some(hold) = self.hold_on(call.owner) {
            let (row, body) = (Work::new(call, frame, WorkKind::Answer, self.now), codec::encode(response));
            self.weight += body.len();
            return Ok(self.hold(Work { activity: Some(activity), body, ..row }, hold));
        }
        let token = TokenId { frame: FrameId(frame), serial: call.serial };
        self.consume(call, Event::Answer { token, response: response.clone() }, Some(activity))
    }

    fn plan_signal(&mut self, row: &Work) -> Result<Move> {
        let (signal, instance): (Signal, _) = (codec::decode(&row.body, "the signal")?, row.id.owner);
        if matches!(self.instances.status_of(instance), Some("running" | "suspended")) {
            return self.consume(row.id, Event::Signal(signal), None);
        }
        self.remove_work(row.id);
        signal.bounce(instance).into_iter().for_each(|(to, signal)| self.signal(to, &signal));
        Ok(DONE)
    }

    /// Leaves the instance alone, since it may be what cannot be decoded.
    pub(super) fn plan_parking(&mut self, id: WorkId, why: &str, answer: Option<&Bytes>) -> Move {
        if let Some((mut work, claim)) = self.work.get(&id).cloned() {
            match answer {
                Some(answer) if id.is_of_queues() => self.keep_gateway_answer(&mut work, answer),
                Some(answer) => (work.kind, work.body) = (WorkKind::Answer, answer.clone()),
                None => {}
            }
            let process = work.process.or(self.instances.process_of(id.owner));
            let is_in_doubt = work.kind == WorkKind::Call && claim != Claim::Free;
            let doubt = if is_in_doubt { "; the call may have reached the partner" } else { "" };
            work.note_failure(&format!("{why}{doubt}"), self.now);
            self.park(Work { process, ..work });
        }
        DONE
    }

    pub(super) fn park(&mut self, mut work: Work) {
        if work.kind == WorkKind::Failure {
            work.kind = WorkKind::Call;
        }
        if let (Some(open), Some(activity)) = (self.instances.if_open(work.id.owner), work.activity) {
            open.note(activity, "parked", None);
        }
        self.replace_work(Work { turn: Turn::Parked { id: self.worker.world.new_id(), at: self.now }, ..work });
    }

    /// What keeps a locked instance from taking a step, if anything does.
    fn hold_on(&self, instance: Uuid) -> Option<Turn> {
        let is_paused = self.catalog.process(self.instances.process_of(instance)?)?.controls.is_paused;
        match self.instances.is_suspended(instance) {
            true => Some(Turn::Suspended),
            false => (is_paused && !self.instances.has_ended(instance)).then_some(Turn::Paused),
        }
    }

    fn hold(&mut self, work: Work, turn: Turn) -> Move {
        self.replace_work(Work { turn, process: self.instances.process_of(work.id.owner), ..work });
        DONE
    }

    fn consume(&mut self, work: WorkId, event: Event, answers: Option<u32>) -> Result<Move> {
        if !self.instances.open(work.owner, self.catalog)? {
            self.remove_work(work);
            return Ok(DONE);
        }
        Ok(Move::Fire(work.owner, event, Then::Consume { work, answers }))
    }

    pub(super) fn fail(&mut self, mut work: Work, failure: &Failure) -> Result<Move> {
        if work.id.is_of_queues() {
            return Ok(self.fail_gateway(work, failure));
        }
        let instance = work.id.owner;
        if !self.instances.open(instance, self.catalog)? {
            self.remove_work(work.id);
            return Ok(DONE);
        }
        let open = self.instances.get_mut(instance);
        let (call, link) = (codec::decode::<CallBody>(&work.body, "the call")?, work.partner.expect("it is a call"));
        let mut rules = Rules::of(&open.process, &work, &self.worker.settings);
        // An outcome is unknown only over HTTP, wherever the call was meant to go at first.
        let is_local = call.local && address::corrected(&open.process, link, &call).is_none();
        rules.repeatable |=
            matches!(failure, Failure::Lapsed) && (is_local || address::space(&open.process, link, &call).is_some());
        let sequel = policy::judge(&mut work, failure, rules, self.now);
        if !matches!(failure, Failure::NotStarted | Failure::Spared) {
            open.note(work.activity.unwrap_or(0), "failed", work.error().map(str::to_owned));
        }
        match sequel {
            Sequel::Retry(at) => self.replace_work(Work { not_before: at, turn: Turn::Due(at), ..work }),
            Sequel::Park => self.park(work),
            Sequel::GiveUp => return self.give_up(work),
        }
        Ok(DONE)
    }

    fn give_up(&mut self, work: Work) -> Result<Move> {
        let instance = work.id.owner;
        if let Some(hold) = self.hold_on(instance) {
            return Ok(self.hold(Work { kind: WorkKind::Failure, ..work }, hold));
        }
        if !self.instances.open(instance, self.catalog)? {
            self.remove_work(work.id);
            return Ok(DONE);
        }
        let event = Event::Failure { token: token(&work), explanation: work.error().unwrap_or_default().to_owned() };
        Ok(Move::Fire(instance, event, Then::ParkUnlessHandled(Box::new(work))))
    }
}

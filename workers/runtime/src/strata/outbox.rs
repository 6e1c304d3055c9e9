//! Tasks about rows of the outbox: timers, answers, failed calls and parking.

use bytes::Bytes;
use staffel_bpel::model::Response;
use staffel_net::{ActivityId, Event, FrameId, TokenId};
use staffel_space::{Claim, Result, Turn, Work, WorkId, WorkKind};

use super::batch::{Batch, Fate, Move, Then};
use crate::calls::Failure;
use crate::calls::policy::{self, Rules, Sequel};
use crate::codec::{self, CallBody};
use crate::task::Claimed;

const DONE: Move = Move::Settle(Fate::Done);

fn token(work: &Work) -> TokenId {
    TokenId { frame: FrameId(work.frame), serial: work.id.serial }
}

impl Batch<'_> {
    /// A row that is gone has been seen to: this is how repeats are recognised.
    pub(super) fn plan_due(&mut self, id: WorkId) -> Result<Move> {
        let Some((work @ Work { turn: Turn::Due(_), .. }, claim)) = self.work.get(&id).cloned() else {
            return Ok(DONE);
        };
        match (work.kind, claim) {
            (WorkKind::Timer, _) if work.not_before > self.now => Ok(DONE),
            (WorkKind::Timer, _) => self.consume(id, Event::Due(token(&work)), None),
            (WorkKind::Answer, _) => {
                let response = codec::decode(&work.body, "the answer")?;
                self.consume(id, Event::Answer { token: token(&work), response }, Some(work.activity.unwrap_or(0)))
            }
            (WorkKind::Arrival, _) => self.plan_stored_arrival(&work),
            (WorkKind::Route, _) => self.plan_routing(id),
            (WorkKind::Call, Claim::Lapsed(holder) | Claim::Held(holder)) if holder == self.worker.id => {
                // Ours, but not under way: the worker never learnt of its claim, or lost the call to a panic.
                if self.worker.calls.is_in_flight(id) { Ok(DONE) } else { self.fail(work, &Failure::Lapsed) }
            }
            (WorkKind::Call, Claim::Lapsed(_)) => self.fail(work, &Failure::Lapsed),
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
            (Ok(response), _) => self.consume(
                call.id,
                Event::Answer { token: call.token(), response: response.clone() },
                Some(call.activity),
            ),
            (Err(failure), Some((work, Claim::Held(holder) | Claim::Lapsed(holder)))) if *holder == self.worker.id => {
                self.fail(work.clone(), failure)
            }
            (Err(_), _) => Ok(DONE),
        }
    }

    /// Leaves the instance alone, since it may be what cannot be decoded.
    pub(super) fn plan_parking(&mut self, id: WorkId, why: &str, answer: Option<&Bytes>) -> Move {
        if let Some((mut work, _)) = self.work.get(&id).cloned() {
            if let Some(answer) = answer {
                (work.kind, work.body) = (WorkKind::Answer, answer.clone());
            }
            let process = work.process.or(self.instances.process_of(id.owner));
            self.park(Work { process, attempts: work.attempts + 1, error: Some(why.to_owned()), ..work });
        }
        DONE
    }

    pub(super) fn park(&mut self, work: Work) {
        if let (Some(open), Some(activity)) = (self.instances.if_open(work.id.owner), work.activity) {
            open.note(activity, "parked", None);
        }
        self.replace_work(Work { turn: Turn::Parked { id: self.worker.world.new_id(), at: self.now }, ..work });
    }

    fn consume(&mut self, work: WorkId, event: Event, answers: Option<u32>) -> Result<Move> {
        if !self.instances.open(work.owner, self.catalog)? {
            self.remove_work(work);
            return Ok(DONE);
        }
        Ok(Move::Fire(work.owner, event, Then::Consume { work, answers }))
    }

    fn fail(&mut self, mut work: Work, failure: &Failure) -> Result<Move> {
        let instance = work.id.owner;
        if !self.instances.open(instance, self.catalog)? {
            self.remove_work(work.id);
            return Ok(DONE);
        }
        let open = self.instances.get_mut(instance);
        let local = codec::decode::<CallBody>(&work.body, "the call")?.local;
        let (_, partner) = open.process.partner(work.partner.expect("a call has a partner"));
        let rules = Rules {
            repeatable: partner.settings.idempotent || local,
            retry_for: partner.settings.retry_for.min(self.worker.settings.retry_for_max),
            handling: work.activity.and_then(|id| open.process.net().activities[ActivityId(id)].failure_handling),
        };
        let sequel = policy::judge(&mut work, failure, rules, self.now);
        if !matches!(failure, Failure::NotStarted) {
            open.note(work.activity.unwrap_or(0), "failed", work.error.clone());
        }
        match sequel {
            Sequel::Retry(at) => self.replace_work(Work { not_before: at, turn: Turn::Due(at), ..work }),
            Sequel::Park => self.park(work),
            Sequel::GiveUp => {
                let event = Event::Failure { token: token(&work), explanation: work.error.clone().unwrap_or_default() };
                return Ok(Move::Fire(instance, event, Then::ParkUnlessHandled(Box::new(work))));
            }
        }
        Ok(DONE)
    }
}

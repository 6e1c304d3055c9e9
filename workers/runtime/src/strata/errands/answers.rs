//! What providers say to a call.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use staffel_bpel::model::{Message, Pattern, Response};
use staffel_space::{Error, Result, Work, WorkId};
use staffel_tuples::{Expression, Field, Shelf, Tuple};

use super::{Batch, DONE, Decided, Errand, Fate, Move, Sequel};
use crate::calls::Failure;
use crate::codec::{self, AnswerBody};
use crate::spaces::message::{self, FAILURE, Head, LAPSE};
use crate::task::{SpaceAnswer, Task};

const QUOTED_CHARACTERS_MAX: usize = 200;

impl Errand<'_> {
    fn hear(&mut self, shelf: &mut Shelf, answer: &Tuple) -> Decided {
        let Head { kind, from, .. } = Head::of(answer);
        let who = if from.is_empty() { "a provider" } else { from };
        let heard = match (kind, message::content(answer)) {
            (LAPSE, _) => Err(Failure::Unknown(format!("{}: the lease of {who} ran out", self.at))),
            (FAILURE, why) => {
                let why = if let Field::String(why) = why { why } else { "" };
                let why = format!("{why:.QUOTED_CHARACTERS_MAX$}");
                Err(Failure::NoEffect(format!("{}: {who} could not do it: {why:?}", self.at)))
            }
            _ => self
                .read(answer)
                .map_err(|why| Failure::Wrong(format!("{}: the answer of {who} is wrong: {why}", self.at))),
        };
        if !from.is_empty() {
            // Or one that fails at once would be the quickest.
            let least = if heard.is_ok() { Duration::ZERO } else { self.settings.timeout };
            self.time_answer_of(shelf, from, self.age(shelf).max(least))?;
        }
        if self.pattern() == Pattern::RequestForBid {
            self.progress.awaited.remove(from);
            self.progress.may_have_acted |= kind != FAILURE;
            match heard {
                Ok(response) => self.weigh(from, response),
                Err(failure) if self.progress.awaited.is_empty() && !self.progress.may_have_acted => {
                    return self.withdraw(shelf).map(|()| Sequel::Fail(failure));
                }
                Err(_) => {}
            }
            return self.close_bids_if_due(shelf);
        }
        let failure = match heard {
            Ok(response) => return self.stay_with(shelf, from).map(|()| Sequel::Answer(response)),
            Err(failure) => failure,
        };
        self.withdraw(shelf)?;
        self.progress.tried.insert(from.to_owned());
        let providers = self.providers(shelf)?;
        let is_repeatable = kind == FAILURE || (kind == LAPSE && self.settings.idempotent);
        Ok(match self.choose(shelf, &providers)?.filter(|next| is_repeatable && !self.progress.tried.contains(next)) {
            Some(next) => self.offer(shelf, BTreeSet::from([next]), true),
            None => Sequel::Fail(failure),
        })
    }

    fn read(&self, answer: &Tuple) -> std::result::Result<Response, String> {
        let program = &self.process.program;
        let response = message::read_response(program, self.operation, answer)?;
        if let (Ok(message), Some(output), true) = (&response, &self.operation.output, self.settings.strict_replies)
            && !message.parts.is_empty()
        {
            program.validate(message, output).map_err(|why| format!("it breaks its schema: {why}"))?;
        }
        Ok(response)
    }

    /// Of equal bids the first wins. A fault counts only if nobody bids.
    fn weigh(&mut self, provider: &str, response: Response) {
        let Some(score) = response.as_ref().map_or(Some(f64::NEG_INFINITY), |bid| self.score(bid)) else { return };
        if self.progress.best.as_ref().is_none_or(|(_, best, _)| score > *best) {
            self.progress.best = Some((provider.to_owned(), score, response));
        }
    }

    /// None if `best` gives no number for it.
    fn score(&self, bid: &Message) -> Option<f64> {
        let Some(source) = &self.settings.best else { return Some(0.0) };
        let score = Expression::new(source, &BTreeMap::new()).ok()?.evaluate(&bid.parts.first()?.1).ok()?.number();
        score.is_finite().then_some(score)
    }

    pub(super) fn close_bids_if_due(&mut self, shelf: &mut Shelf) -> Decided {
        let left = self.settings.timeout.saturating_sub(self.age(shelf));
        if !left.is_zero() && !self.progress.awaited.is_empty() {
            return Ok(Sequel::Review(left));
        }
        self.withdraw(shelf)?;
        let Some((provider, _, response)) = self.progress.best.take() else {
            return Ok(Sequel::Fail(Failure::Wrong(format!("{}: no provider has made a bid that counts", self.at))));
        };
        if response.is_ok() {
            self.stay_with(shelf, &provider)?;
        }
        Ok(Sequel::Answer(response))
    }

    /// An answer to an earlier offer may come after the call has gone to another.
    fn awaits(&self, Head { kind, service, from, .. }: Head, space: &str) -> bool {
        let awaited = &self.progress.awaited;
        let is_final = ![LAPSE, FAILURE].contains(&kind) && self.pattern() != Pattern::RequestForBid;
        (space, service) == (&self.at.space, &self.at.service)
            && (is_final || awaited.contains(from) || awaited.contains(""))
    }
}

impl Batch<'_> {
    /// Its call and its space are known only once it has been read, so it is heard in the next batch.
    pub(in crate::strata) fn plan_stored_answer(&mut self, row: &Work) -> Result<Move> {
        let AnswerBody { space, call, answer } = codec::decode(&row.body, "the answer")?;
        let answer =
            serde_json::from_str(&answer).map_err(|it| Error::Refused(format!("the answer is damaged: {it}")))?;
        let call = WorkId { owner: row.id.owner, serial: call };
        Ok(Move::Settle(Fate::Becomes(Task::Answer(Box::new(SpaceAnswer { row: row.id, call, space, answer })))))
    }

    pub(in crate::strata) fn plan_space_answer(
        &mut self,
        SpaceAnswer { row, call, space, answer }: &SpaceAnswer,
    ) -> Result<Move> {
        if !self.work.contains_key(row) {
            return Ok(DONE);
        }
        let work = self.changes.work.get(call).or(self.work.get(call).map(|(work, _)| work)).cloned();
        let errand = work.map(|work| self.errand(work)).transpose()?.flatten();
        let head = Head::of(answer);
        let Some(mut errand) = errand.filter(|errand| errand.awaits(head, space)) else {
            self.remove_work(*row);
            if head.kind != LAPSE && self.instances.open(row.owner, self.catalog)? {
                self.instances.get_mut(row.owner).note(0, "answered late", Some(format!("{:.100}", head.operation)));
            }
            return Ok(DONE);
        };
        let Some(sequel) = self.spaces.search(|shelf| errand.hear(shelf, answer))? else { return Ok(Move::Wait) };
        self.remove_work(*row);
        if !head.from.is_empty() {
            let said = format!("{} from {:.100}", head.kind, head.from);
            self.instances.get_mut(row.owner).note(errand.work.activity.unwrap_or(0), "heard", Some(said));
        }
        self.follow(errand, sequel)
    }
}

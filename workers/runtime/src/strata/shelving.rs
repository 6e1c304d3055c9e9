//! Tasks about tuples: the requests of programs, and the leases that have run out.

use std::collections::BTreeMap;
use std::time::Duration;

use jiff::Timestamp;
use staffel_limits::{MATCHING_TIME_MAX, TUPLE_KEY_AGE_MAX};
use staffel_space::{Error, FoundSpaces, Request, Result, is_engine_part};
use staffel_tuples::{Halt, Link, Outcome, Shelf, TupleChanges, Until};
use tokio::time::Instant;
use uuid::Uuid;

use super::batch::{Batch, Fate, Move};
use crate::Worker;
use crate::spaces::message::{Head, LAPSE};
use crate::spaces::{Act, Attempted, News, SpaceError, SpaceTask};
use crate::task::Task;

/// Longer than any outage that a caller sits out.
const WITNESS_LIFETIME: Duration = Duration::from_secs(3600);

/// The spaces that a batch has locked.
pub struct Shelving {
    pub shelf: Shelf,
    next_lapses: BTreeMap<String, Timestamp>,
    /// One row for the whole batch, by which all its requests can tell whether a commit in doubt took effect.
    witness: Option<Uuid>,
}

impl Shelving {
    pub fn new(found: &FoundSpaces, now: Timestamp) -> Result<Shelving> {
        let mut shelf = Shelf::new(now, found.base);
        for space in &found.spaces {
            let damaged = |why| Error::Refused(format!("the blacklist of {} cannot be decoded: {why}", space.name));
            shelf.open(space.name.clone(), &space.blacklist).map_err(damaged)?;
        }
        let next_lapses = found.spaces.iter().filter_map(|it| Some((it.name.clone(), it.next_lapse?))).collect();
        Ok(Shelving { shelf, next_lapses, witness: None })
    }

    pub fn attempt<T>(
        &mut self,
        act: impl FnOnce(&mut Shelf) -> std::result::Result<T, Halt>,
    ) -> std::result::Result<T, Halt> {
        let deadline = Instant::now() + MATCHING_TIME_MAX;
        self.shelf.attempt(move || Instant::now() > deadline, act)
    }

    /// For the engine's own searches, which wait for no match. None if something must be fetched first.
    pub fn search<T>(&mut self, act: impl FnOnce(&mut Shelf) -> std::result::Result<T, Halt>) -> Result<Option<T>> {
        // With no time limit, which a worker that stood still would exceed.
        match self.shelf.attempt(|| false, act) {
            Ok(found) => Ok(Some(found)),
            Err(Halt::Refused(refusal)) => Err(Error::Refused(SpaceError::from(refusal).to_string())),
            Err(Halt::Missing | Halt::NoMatch) => Ok(None),
        }
    }
}

fn require_news(shelf: &mut Shelf, News { awaited, after }: &News) -> std::result::Result<(), Halt> {
    let searches = awaited.iter().map(|(space, template)| shelf.has_match_after(space, template, *after));
    let mut searches = searches.filter(|found| *found != Ok(false));
    searches.next().ok_or(Halt::NoMatch)?.map(drop)
}

fn settle(result: std::result::Result<Attempted, SpaceError>, witness: Option<Uuid>) -> Move {
    Move::Settle(Fate::Attempted { result, witness })
}

/// After a commit that may have taken effect.
pub fn note_doubt(task: &mut Task, fate: Fate) {
    if let (Task::Space(task), Fate::Attempted { result: Ok(Attempted::Done(outcomes)), witness }) = (task, fate) {
        task.doubt = witness.map(|witness| (witness, outcomes));
    }
}

/// Wakes those who wait for what a commit has let be found.
pub fn announce(worker: &Worker, TupleChanges { added, relet, blacklists, .. }: &TupleChanges) {
    let found = added.iter().chain(relet).filter(|row| row.lease.is_none() && !is_engine_part(&row.space));
    let first = found.clone().map(|row| row.position).min();
    let keys: Vec<_> = found.flat_map(|row| row.keys).flatten().collect();
    if !blacklists.is_empty() {
        worker.announce_tuples(Vec::new(), 0);
    } else if let Some(first) = first {
        worker.announce_tuples(keys, first);
    }
}

impl Batch<'_> {
    /// A tuple returns to its place. Whether the request of a call is offered again is for that call's rules to say.
    pub(super) fn end_lapsed_leases(&mut self, found: FoundSpaces) {
        self.changes.has_tuple_base = found.base != 0;
        for row in found.lapsed {
            self.spaces.shelf.take_in(row.clone());
            if let Some(Link { until: Until::Call(_), .. }) = row.link {
                let head = Head::of(&row.tuple);
                self.spaces.shelf.remove(row.position);
                self.pass_on_answer(&row.space, head.answer(LAPSE, head.to).with("".into()));
            } else {
                self.spaces.shelf.set_lease(row.position, None);
            }
        }
    }

    pub(super) fn plan_space(&mut self, task: &SpaceTask) -> Result<Move> {
        if task.outcome.is_closed() {
            return Ok(Move::Settle(Fate::Done));
        }
        if let Some((witness, outcomes)) = task.doubt.clone().filter(|(witness, _)| self.requests.contains_key(witness))
        {
            return Ok(settle(Ok(Attempted::Done(outcomes)), Some(witness)));
        }
        if let Some(repeated) = task.key.and_then(|key| self.first_outcome(key)) {
            return Ok(settle(repeated.map(Attempted::Done), None));
        }
        let result = match &*task.act {
            Act::Tend => self.tend(task.spaces.first().expect("one space is tended")).map(|()| Vec::new()),
            Act::OnShelf(act) => self.spaces.attempt(|shelf| {
                task.spaces.iter().try_for_each(|space| shelf.require(space))?;
                task.news.iter().try_for_each(|news| require_news(shelf, news))?;
                act(shelf)
            }),
        };
        Ok(match result {
            Ok(outcomes) => {
                let witness = self.remember(task, &outcomes);
                settle(Ok(Attempted::Done(outcomes)), witness)
            }
            Err(Halt::Missing) => Move::Wait,
            Err(Halt::NoMatch) => {
                let next = task.spaces.iter().filter_map(|space| self.spaces.next_lapses.get(space)).min();
                let lapse_in = next.map(|at| at.duration_since(self.now).try_into().unwrap_or_default());
                settle(Ok(Attempted::NoMatch(lapse_in)), None)
            }
            Err(Halt::Refused(refusal)) => settle(Err(refusal.into()), None),
        })
    }

    fn first_outcome(&self, (id, fingerprint): (Uuid, i64)) -> Option<std::result::Result<Vec<Outcome>, SpaceError>> {
        let first = self.changes.requests.get(&id).map(|(new, _)| new).or(self.requests.get(&id))?;
        let damaged = |error| SpaceError::Failed(format!("the first outcome cannot be decoded: {error}"));
        Some(match first.reply.as_ref().filter(|_| first.fingerprint == Some(fingerprint)) {
            Some(reply) => serde_json::from_slice(reply).map_err(damaged),
            None => Err(SpaceError::KeyReused),
        })
    }

    /// Returns the witness, if the task has changed anything.
    fn remember(&mut self, task: &SpaceTask, outcomes: &[Outcome]) -> Option<Uuid> {
        self.weight += outcomes.iter().flat_map(|outcome| &outcome.tuples).map(|tuple| tuple.weight()).sum::<usize>();
        if let Some((id, fingerprint)) = task.key {
            let reply = Some(serde_json::to_vec(outcomes).expect("its keys are strings").into());
            let row = Request { id, fingerprint: Some(fingerprint), instance: None, reply };
            self.changes.requests.insert(id, (row, Some(self.now + TUPLE_KEY_AGE_MAX)));
        }
        if !self.spaces.shelf.has_attempt_changed_anything() {
            return None;
        }
        let id = *self.spaces.witness.get_or_insert_with(|| self.worker.world.new_id());
        let expiry = self.now + self.worker.settings.reply_timeout + WITNESS_LIFETIME;
        self.changes.requests.insert(id, (Request { id, ..Request::default() }, Some(expiry)));
        Some(id)
    }
}

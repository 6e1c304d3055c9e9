//! Calls that go through a space. Such a call keeps its row in the outbox while its request is out, so it is parked,
//! held and withdrawn like any other. The row comes up whenever there is something to decide.

mod answers;
mod choice;
mod conflicts;

use std::collections::BTreeSet;
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_bpel::model::{Choice, Message, Operation, PartnerSettings, Pattern, Response, SpaceAddress};
use staffel_net::{Event, Marking};
use staffel_space::{Claim, Result, Turn, Work, WorkId, WorkKind, engine_part};
use staffel_tuples::{Halt, Link, Row, Shelf, Until};
use uuid::Uuid;

use super::batch::{Batch, Fate, Move, Then};
use super::outbox::token;
use crate::calls::{Failure, idempotency_key};
use crate::catalog::Process;
use crate::codec::{self, CallBody};
use crate::spaces::message::{self, ENGINE, Head, REQUEST};
use crate::spaces::providers::{self, Provider};
use crate::spaces::usage::Role;

const DONE: Move = Move::Settle(Fate::Done);
/// Also for a call about which there is nothing to decide.
const REVIEW_PAUSE_MAX: Duration = Duration::from_secs(86_400);
const TURN_PAUSE_MIN: Duration = Duration::from_millis(10);
const TURN_PAUSE_MAX: Duration = Duration::from_secs(10);

/// How far an attempt at such a call has come.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Progress {
    since: Timestamp,
    /// Who has been sent a request and has not answered. An empty name stands for any provider.
    awaited: BTreeSet<String>,
    /// Those who have failed, or have left it lying.
    tried: BTreeSet<String>,
    /// By provider: the best bid so far with its score, or else the first fault.
    best: Option<(String, f64, Response)>,
    /// A bidder has said anything but that it has done nothing.
    may_have_acted: bool,
}

struct Errand<'c> {
    work: Work,
    body: CallBody,
    progress: Progress,
    process: &'c Process,
    at: &'c SpaceAddress,
    operation: &'c Operation,
    settings: &'c PartnerSettings,
    /// Deployed processes that provide the service.
    processes: BTreeSet<String>,
}

/// What becomes of the call's row.
enum Sequel {
    Review(Duration),
    AskPermit(BTreeSet<Uuid>),
    Answer(Response),
    Fail(Failure),
}

type Decided = std::result::Result<Sequel, Halt>;

impl Errand<'_> {
    fn link(&self) -> Link {
        Link { instance: self.work.id.owner, until: Until::Call(self.work.id.serial) }
    }

    fn pattern(&self) -> Pattern {
        match Pattern::of(self.operation) {
            Pattern::InOut if self.settings.choose == Some(Choice::All) => Pattern::RequestForBid,
            Pattern::InOnly if self.settings.choose == Some(Choice::All) => Pattern::OneToMany,
            pattern => pattern,
        }
    }

    fn age(&self, shelf: &Shelf) -> Duration {
        shelf.now().duration_since(self.progress.since).try_into().unwrap_or_default()
    }

    fn providers(&self, shelf: &mut Shelf) -> std::result::Result<Vec<Provider>, Halt> {
        providers::find(shelf, &self.at.space, Some(&self.at.service), None)
    }

    fn visit(&mut self, shelf: &mut Shelf, marking: &Marking) -> Decided {
        if self.progress.awaited.is_empty() {
            return self.begin(shelf, marking);
        }
        match self.pattern() {
            Pattern::RequestForBid => self.close_bids_if_due(shelf),
            _ => self.review(shelf),
        }
    }

    fn begin(&mut self, shelf: &mut Shelf, marking: &Marking) -> Decided {
        let providers = self.providers(shelf)?;
        let has_reply = self.operation.output.is_some();
        if let Pattern::OneToMany | Pattern::RequestForBid = self.pattern() {
            let all = providers.into_iter().map(|provider| provider.row.name).chain(self.processes.clone());
            let all: BTreeSet<_> = all.collect();
            if all.is_empty() {
                return Ok(Sequel::Fail(Failure::NoEffect(format!("{}: no provider is registered", self.at))));
            }
            return Ok(self.offer(shelf, all, has_reply));
        }
        let has_conflicts = match self.take_turn(shelf, &providers, marking)? {
            conflicts::Turn::Unordered => false,
            conflicts::Turn::Taken => true,
            conflicts::Turn::Ask(earlier) => return Ok(Sequel::AskPermit(earlier)),
            conflicts::Turn::Wait => return Ok(Sequel::Review(turn_pause(self.age(shelf)))),
        };
        let is_awaited = has_reply || has_conflicts || self.pattern() == Pattern::RobustInOnly;
        let chosen = self.choose(shelf, &providers)?.unwrap_or_default();
        if !is_awaited {
            self.stay_with(shelf, &chosen)?;
        }
        Ok(self.offer(shelf, BTreeSet::from([chosen]), is_awaited))
    }

    fn offer(&mut self, shelf: &mut Shelf, providers: BTreeSet<String>, is_awaited: bool) -> Sequel {
        let (SpaceAddress { space, service }, id) = (self.at, idempotency_key(self.work.id));
        let content =
            message::write_request(&self.process.program, self.operation, &self.body.message, self.settings.format);
        let (operation, pattern, link) = (&self.operation.name, self.pattern().name(), is_awaited.then(|| self.link()));
        for to in &providers {
            let from = if is_awaited { ENGINE } else { "" };
            shelf.write(
                space,
                Head { kind: REQUEST, service, to, operation, id: &id, from, pattern }.with(content.clone()),
                link,
            );
            if is_awaited && !to.is_empty() {
                shelf.write(&engine_part(space), providers::assignment(service, to), link);
            }
        }
        (self.progress.since, self.progress.awaited) = (shelf.now(), providers);
        match is_awaited {
            false => Sequel::Answer(Ok(Message::default())),
            true if self.progress.awaited.contains("") => Sequel::Review(REVIEW_PAUSE_MAX),
            true => Sequel::Review(self.settings.timeout),
        }
    }

    /// A request that its provider leaves lying goes to another, unless it is part of their conversation.
    fn review(&mut self, shelf: &mut Shelf) -> Decided {
        let addressee = self.progress.awaited.first().cloned().unwrap_or_default();
        if addressee.is_empty() {
            return Ok(Sequel::Review(REVIEW_PAUSE_MAX));
        }
        let is_lying = shelf.linked(self.link())?.iter().any(|row| row.space == self.at.space && row.lease.is_none());
        let providers = self.providers(shelf)?;
        let is_bound = self.partner_in_conversation(shelf, &providers)?.is_some_and(|name| name == addressee);
        if !is_lying || is_bound || self.age(shelf) < self.settings.timeout {
            return Ok(Sequel::Review(self.age(shelf).min(REVIEW_PAUSE_MAX).max(self.settings.timeout)));
        }
        // Its next fetch puts it online again.
        let silent = providers.iter().find(|provider| provider.row.name == addressee && provider.row.online);
        silent.inspect(|silent| silent.amend(shelf, |row| row.online = false));
        self.withdraw(shelf)?;
        self.progress.tried.insert(addressee);
        let next = self.choose(shelf, &providers)?.unwrap_or_default();
        Ok(self.offer(shelf, BTreeSet::from([next]), true))
    }

    /// Takes its requests back. It keeps its turn among the calls that it conflicts with.
    fn withdraw(&mut self, shelf: &mut Shelf) -> std::result::Result<(), Halt> {
        let own = shelf.linked(self.link())?.into_iter().filter(|row| !conflicts::is_latch(row));
        own.for_each(|Row { position, .. }| shelf.remove(position));
        self.progress.awaited.clear();
        Ok(())
    }
}

/// A short wait costs little delay, and a long one little work.
fn turn_pause(age: Duration) -> Duration {
    (age / 4).clamp(TURN_PAUSE_MIN, TURN_PAUSE_MAX)
}

impl<'a> Batch<'a> {
    /// Its row has been claimed. If the claim is gone, an answer has got in between and has seen to it.
    pub(super) fn plan_errand(&mut self, id: WorkId) -> Result<Move> {
        let is_ours = |claim: &Claim| matches!(claim, Claim::Held(by) | Claim::Lapsed(by) if *by == self.worker.id);
        let Some((work, _)) = self.work.get(&id).filter(|(_, claim)| is_ours(claim)).cloned() else { return Ok(DONE) };
        let Some(mut errand) = self.errand(Work { lapses: 0, ..work })? else {
            self.remove_work(id);
            return Ok(DONE);
        };
        let marking = &self.instances.get_mut(id.owner).marking;
        match self.spaces.search(|shelf| errand.visit(shelf, marking))? {
            Some(sequel) => self.follow(errand, sequel),
            None => Ok(Move::Wait),
        }
    }

    /// Opens its instance. None if that is gone, or this is no call through a space.
    fn errand(&mut self, work: Work) -> Result<Option<Errand<'a>>> {
        let (catalog, link) = (self.catalog, work.partner.filter(|_| work.kind == WorkKind::Call));
        let Some((process, link)) = work.process.and_then(|id| catalog.process(id)).zip(link) else { return Ok(None) };
        let (Some(at), true) = (&process.partner_controls(link).space, self.instances.open(work.id.owner, catalog)?)
        else {
            return Ok(None);
        };
        let mut body: CallBody = codec::decode(&work.body, "the call")?;
        let new = || Progress { since: self.now, ..Progress::default() };
        let (progress, (_, partner)) = (body.progress.take().unwrap_or_else(new), process.partner(link));
        let operation = &process.program.services[partner.service].operations[body.operation];
        let processes = catalog.spaces.of_service(at).filter(|user| user.role == Role::Provider { is_active: true });
        let processes = processes.map(|user| user.service().name.local.clone()).collect();
        Ok(Some(Errand { work, body, progress, process, at, operation, settings: &partner.settings, processes }))
    }

    fn follow(&mut self, errand: Errand, sequel: Sequel) -> Result<Move> {
        let (link, age) = (errand.link(), errand.age(&self.spaces.shelf));
        let Errand { work, body, progress, .. } = errand;
        let mut with = |progress| {
            let body = codec::encode(&CallBody { progress, ..body.clone() });
            self.weight += body.len();
            Work { body, ..work.clone() }
        };
        let after = |pause, work| Work { not_before: self.now + pause, turn: Turn::Due(self.now + pause), ..work };
        match sequel {
            Sequel::Review(pause) => {
                let work = after(pause, with(Some(progress)));
                self.replace_work(work);
                Ok(DONE)
            }
            Sequel::AskPermit(earlier) => {
                // Two that ask at once may both be put off, and must not return together. The end of an id is random.
                let pause = turn_pause(age).mul_f64(0.5 + f64::from(self.worker.world.new_id().as_bytes()[15]) / 256.0);
                let (event, later) =
                    (Event::Conflict { token: token(&work), earlier: earlier.clone() }, with(Some(progress)));
                Ok(Move::Fire(link.instance, event, Then::Permit(earlier, Box::new(after(pause, later)))))
            }
            Sequel::Answer(response) => {
                self.changes.withdrawn.insert(link);
                self.answer(work.id, work.frame, work.activity.unwrap_or(0), &response)
            }
            Sequel::Fail(failure) => {
                let work = with(None);
                self.fail(work, &failure)
            }
        }
    }

    /// The permit is often given at once. Otherwise the call comes up again as `later`.
    pub(super) fn conclude_permit(&mut self, earlier: &BTreeSet<Uuid>, later: Work) -> Fate {
        if self.instances.get_mut(later.id.owner).marking.may_call(later.id.serial, earlier) {
            return Fate::Again;
        }
        self.replace_work(later);
        Fate::Done
    }
}

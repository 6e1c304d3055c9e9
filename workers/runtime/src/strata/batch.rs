//! One attempt at committing a batch. It changes no task, so that it can be made again.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use jiff::Timestamp;
use staffel_bpel::model::Response;
use staffel_net::{Event, FIRINGS_PER_STRATUM_MAX, Missing, Output, Stratum, TupleKey, Verdict};
use staffel_space::{
    Changes, Claim, Committed, Error, Found, Request, Result, StoredMessage, Subscription, Transaction, Wanted, Work,
    WorkId,
};
use tokio::time::Instant;
use uuid::Uuid;

use super::cascades::Cascades;
use super::instance::Instances;
use super::shelving::Shelving;
use super::wanted;
use crate::calls::Failure;
use crate::limits::{BATCH_BYTES_MAX, BATCH_TIME_MAX, STEP_TIME_MAX};
use crate::operations::Obedience;
use crate::requests::Admission;
use crate::spaces::{Attempted, SpaceError};
use crate::task::Task;
use crate::{Catalog, Worker};

pub enum Stop {
    /// The catalog has changed.
    Outdated,
    Failed(Error),
    /// The task at this index fired for longer than a transaction may idle.
    TooSlow(usize),
    /// The commit was sent, and may have taken effect.
    InDoubt(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

/// What becomes of a task once its batch has committed.
pub enum Fate {
    Done,
    /// It goes first in the next batch.
    Again,
    /// Its caller is told this.
    Admitted(Admission),
    /// The call that brought this message has failed.
    Bounced(Failure),
    /// This task takes its place.
    Becomes(Task),
    /// The operator is told this.
    Obeyed(Obedience),
    /// The program is told this. If it has changed anything, the witness is a row that the same commit writes.
    Attempted {
        result: std::result::Result<Attempted, SpaceError>,
        witness: Option<Uuid>,
    },
}

/// What a task does next within its batch.
pub enum Move {
    Settle(Fate),
    Fire(Uuid, Event, Then),
    /// Something that must come first is waiting for tuples.
    Wait,
}

/// What is left to do after a task's stratum.
pub enum Then {
    Letter {
        subscriptions: Vec<Subscription>,
    },
    Consume {
        work: WorkId,
        answers: Option<u32>,
    },
    ParkUnlessHandled(Box<Work>),
    Order(Box<super::orders::Rest>),
    /// With the instances that the call would come after, and its row if it has to wait.
    Permit(BTreeSet<Uuid>, Box<Work>),
    Nothing,
}

struct Firing {
    instance: Uuid,
    stratum: Stratum,
    output: Output,
    then: Then,
}

/// A batch that has committed.
pub struct Done {
    pub fates: Vec<Fate>,
    pub changes: Changes,
    pub committed: Committed,
    pub replies: Vec<Replied>,
}

pub struct Replied {
    pub request: Uuid,
    /// Where the caller waits.
    pub worker: Uuid,
    pub instance: Option<Uuid>,
    pub response: Response,
}

/// What the batch has read, kept in step with what it has changed so far.
pub struct Batch<'a> {
    pub worker: &'a Worker,
    pub catalog: &'a Catalog,
    pub now: Timestamp,
    pub instances: Instances,
    pub spaces: Shelving,
    pub cascades: Cascades,
    pub work: HashMap<WorkId, (Work, Claim)>,
    pub messages: HashMap<Uuid, StoredMessage>,
    pub requests: HashMap<Uuid, Request>,
    pub subscriptions: BTreeSet<Subscription>,
    pub oldest_messages: HashMap<Uuid, Uuid>,
    pub held_conversations: HashSet<Uuid>,
    /// As they were before the batch.
    pub positions: BTreeSet<(Uuid, u32)>,
    /// The keys of messages that wait within this batch, and of those put off to the next. None may overtake them.
    pub waiting_keys: HashSet<Uuid>,
    pub deferred_keys: HashSet<Uuid>,
    pub changes: Changes,
    pub replies: Vec<Replied>,
    /// Stored parcels whose turn may come with this commit.
    pub woken: BTreeSet<WorkId>,
    /// Roughly, how many bytes the changes come to.
    pub weight: usize,
    deadline: Instant,
}

/// Does all but commit. After a conflict it is `wary`, and lets no slice grow while its rules run.
pub async fn prepare<'a>(
    worker: &'a Worker,
    catalog: &'a Catalog,
    tasks: &[Task],
    is_wary: bool,
) -> std::result::Result<(Batch<'a>, Vec<Fate>, Box<dyn Transaction>), Stop> {
    let all_slices = is_wary && tasks.iter().any(wanted::is_for_rules);
    let (mut transaction, found) = worker.store.begin(&Wanted { all_slices, ..wanted::of(tasks, catalog) }).await?;
    if found.generation != catalog.generation {
        return Err(Stop::Outdated);
    }
    let mut batch = Batch::new(worker, catalog, found)?;
    let fates = batch.work_through(tasks, &mut *transaction).await?;
    Ok((batch, fates, transaction))
}

pub async fn attempt(
    worker: &Worker,
    catalog: &Catalog,
    tasks: &mut [Task],
    is_wary: bool,
) -> std::result::Result<Done, Stop> {
    tasks.iter_mut().for_each(|task| super::letters::reroute(task, catalog));
    let (batch, fates, transaction) = prepare(worker, catalog, tasks, is_wary).await?;
    let Batch { instances, spaces, cascades, mut changes, replies, woken, .. } = batch;
    changes.tuples = spaces.shelf.changes();
    changes.slice_ends = cascades.history.ends();
    instances.write_to(&mut changes);
    match transaction.commit(&changes).await {
        Ok(mut committed) => {
            committed.woken.extend(woken);
            Ok(Done { fates, changes, committed, replies })
        }
        Err(error @ Error::Unavailable(_)) => {
            tasks.iter_mut().zip(fates).for_each(|(task, fate)| super::shelving::note_doubt(task, fate));
            Err(Stop::InDoubt(error))
        }
        Err(error) => Err(Stop::Failed(error)),
    }
}

impl<'a> Batch<'a> {
    fn new(worker: &'a Worker, catalog: &'a Catalog, found: Found) -> Result<Batch<'a>> {
        let mut batch = Batch {
            worker,
            catalog,
            now: found.now,
            instances: Instances::new(found.instances),
            spaces: Shelving::new(&found.spaces, found.now)?,
            cascades: Cascades::default(),
            work: found.work.into_iter().map(|(work, claim)| (work.id, (work, claim))).collect(),
            messages: found.messages.into_iter().map(|message| (message.id, message)).collect(),
            requests: found.requests.into_iter().map(|request| (request.id, request)).collect(),
            subscriptions: found.subscriptions.into_iter().collect(),
            oldest_messages: found.oldest_messages.into_iter().collect(),
            held_conversations: found.held_conversations.into_iter().collect(),
            positions: found.positions.into_iter().collect(),
            waiting_keys: HashSet::new(),
            deferred_keys: HashSet::new(),
            changes: Changes { now: found.now, worker: worker.id, ..Changes::default() },
            replies: Vec::new(),
            woken: BTreeSet::new(),
            weight: 0,
            deadline: Instant::now() + BATCH_TIME_MAX,
        };
        batch.end_lapsed_leases(found.spaces);
        Ok(batch)
    }

    /// Takes every task as far as it can go, fetches all that they lack in one round trip, and goes on.
    async fn work_through(
        &mut self,
        tasks: &[Task],
        transaction: &mut dyn Transaction,
    ) -> std::result::Result<Vec<Fate>, Stop> {
        let mut fates: Vec<_> = tasks.iter().map(|_| None).collect();
        let (mut firings, term) = (BTreeMap::new(), self.worker.lease.term());
        loop {
            let mut missing = BTreeSet::new();
            self.waiting_keys.clear();
            self.cascades.begin_round();
            for (index, task) in tasks.iter().enumerate() {
                if fates[index].is_none() {
                    let (started, _watched) = (Instant::now(), self.worker.watchdog.watch());
                    fates[index] = self.advance(task, index, &mut firings, &mut missing)?;
                    // If the lease ran out too, the whole worker stood still, and the step is not to blame.
                    if started.elapsed() > STEP_TIME_MAX && self.worker.lease.has_lasted(term) {
                        return Err(Stop::TooSlow(index));
                    }
                }
            }
            if firings.is_empty() && fates.iter().all(Option::is_some) {
                return Ok(fates.into_iter().flatten().collect());
            }
            self.weight += self.instances.fetch(missing, transaction).await?;
            let lacking = self.spaces.shelf.lacking();
            if !lacking.is_empty() {
                let supplied = transaction.look_up(&lacking).await?;
                self.spaces.shelf.supply(lacking, supplied);
            }
            let lacking = self.cascades.history.lacking();
            if !lacking.is_empty() {
                let found = transaction.read_slices(&lacking).await?;
                self.cascades.history.supply(lacking, found);
            }
        }
    }

    fn advance(
        &mut self,
        task: &Task,
        index: usize,
        firings: &mut BTreeMap<usize, Firing>,
        missing: &mut BTreeSet<(Uuid, TupleKey)>,
    ) -> Result<Option<Fate>> {
        self.cascades.task = index;
        let mut firing = match firings.remove(&index) {
            Some(firing) => firing,
            None => match self.plan(task, index == 0)? {
                Move::Settle(fate) => {
                    self.keep_order(task, Some(&fate));
                    return Ok(Some(fate));
                }
                Move::Fire(instance, event, then) => {
                    let open = self.instances.get_mut(instance);
                    open.busy = true;
                    // Mail and orders reach a paused process too, but move no token.
                    let budget = if open.process.controls.is_paused { 0 } else { FIRINGS_PER_STRATUM_MAX };
                    let deadline = self.deadline;
                    Firing {
                        instance,
                        stratum: Stratum::new(instance, event, budget).until(move || Instant::now() > deadline),
                        output: Output::default(),
                        then,
                    }
                }
                Move::Wait => {
                    self.keep_order(task, None);
                    missing.extend(self.page_awaited_by(task));
                    return Ok(None);
                }
            },
        };
        let open = self.instances.get_mut(firing.instance);
        let (program, net) = (&open.process.program, open.process.net());
        let fate = match firing.stratum.fire(program, net, &mut open.marking, self.now, &mut firing.output) {
            Ok(verdict) => {
                open.busy = false;
                open.was_suspended |= open.marking.is_suspended();
                // A message is signed for before its reply is written.
                let fate = self.conclude(task, firing.instance, verdict, firing.then, &mut firing.output);
                self.take_effect(firing.instance, firing.output);
                Some(fate)
            }
            Err(Missing(keys)) => {
                missing.extend(keys.into_iter().map(|key| (firing.instance, key)));
                firings.insert(index, firing);
                None
            }
        };
        self.keep_order(task, fate.as_ref());
        Ok(fate)
    }

    /// The first task is never put off, so that each gets through however much it must search.
    fn plan(&mut self, task: &Task, is_first: bool) -> Result<Move> {
        match task {
            Task::Confirmed { domain, parcels } => {
                self.changes.confirmed_parcels.entry(domain.clone()).or_default().extend(parcels);
                Ok(Move::Settle(Fate::Done))
            }
            _ if !is_first && self.is_full() => Ok(Move::Settle(Fate::Again)),
            _ if task.work().is_some_and(|work| self.instances.is_busy(work.owner)) => Ok(Move::Wait),
            Task::Letter(letter) => self.plan_letter(letter),
            Task::Arrival(arrival) => self.plan_arrival(arrival),
            Task::Order(order) => self.plan_order(order),
            Task::Due(work) => self.plan_due(*work),
            Task::Space(task) => self.plan_space(task),
            Task::Posting(posting) => self.plan_posting(posting),
            Task::Errand { call, .. } => self.plan_errand(call.id),
            Task::Answer(answer) => self.plan_space_answer(answer),
            Task::Called(called) => self.plan_called(&called.0, &called.1),
            Task::Park { work, why, answer, .. } => Ok(self.plan_parking(*work, why, answer.as_ref())),
        }
    }

    fn is_full(&self) -> bool {
        self.weight + self.spaces.shelf.weight() > BATCH_BYTES_MAX || Instant::now() > self.deadline
    }

    fn conclude(&mut self, task: &Task, instance: Uuid, verdict: Verdict, then: Then, output: &mut Output) -> Fate {
        match (then, task) {
            (Then::Letter { subscriptions }, Task::Letter(letter)) => {
                return self.conclude_letter(letter, instance, verdict, subscriptions);
            }
            (Then::Letter { .. }, _) => unreachable!("only a letter is delivered"),
            (Then::Order(rest), _) => return Fate::Obeyed(self.conclude_order(instance, verdict, *rest, output)),
            (Then::Permit(earlier, later), _) if verdict == Verdict::Taken => {
                return self.conclude_permit(&earlier, *later);
            }
            (Then::Permit(_, stale), _) => self.remove_work(stale.id),
            (Then::Nothing, _) => {}
            (Then::Consume { work, answers }, _) => {
                self.remove_work(work);
                if let (Verdict::Stale, Some(activity)) = (verdict, answers) {
                    self.instances.get_mut(instance).note(activity, "answered late", None);
                }
            }
            (Then::ParkUnlessHandled(work), _) if verdict == Verdict::Unhandled => self.park(*work),
            (Then::ParkUnlessHandled(work), _) => self.remove_work(work.id),
        }
        Fate::Done
    }

    fn keep_order(&mut self, task: &Task, fate: Option<&Fate>) {
        let Task::Letter(letter) = task else { return };
        let keys = letter.ordering_keys();
        match fate {
            None => self.waiting_keys.extend(keys),
            Some(Fate::Again) => self.deferred_keys.extend(keys),
            Some(_) => {}
        }
    }

    /// Many tasks for one large instance take their turns, but their pages can all come in the same fetch.
    fn page_awaited_by(&self, task: &Task) -> Option<(Uuid, TupleKey)> {
        let id = task.work()?;
        let frame = if let Task::Called(called) = task { called.0.frame } else { self.work.get(&id)?.0.frame };
        self.instances.lacking_page(id.owner, frame)
    }
}

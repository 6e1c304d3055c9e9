//! The loop that commits tasks in batches. A batch grows while the last one commits, and longer only on a busy machine.

mod batch;
mod cascades;
mod crossing;
mod effects;
mod errands;
mod gateways;
mod instance;
mod keeping;
mod letters;
mod orders;
mod outbox;
mod pace;
mod packing;
mod parcels;
mod petitions;
mod queue_repair;
mod redelivery;
mod rehearsal;
mod repair;
mod sequel;
mod serving;
mod shelving;
mod suspicion;
mod wanted;
mod watchdog;

use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use staffel_space::{Error, Hand, LEASE};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use crate::limits::{DEATHS_MAX, OUTAGE_PAUSE, STEP_TIME_MAX, TASKS_PER_BATCH_MAX};
use crate::operations::Obedience;
use crate::spaces::SpaceError;
use crate::task::{Origin, Task};
use crate::{Refusal, Worker, codec};
use batch::Stop;
pub use errands::Progress;
pub use keeping::is_held;
use pace::{Pace, Pause};
pub use rehearsal::rehearse;
pub use suspicion::Suspects;
use suspicion::{Mark, Standing};
pub use watchdog::Watchdog;

const LOOK_PAUSE: Duration = Duration::from_millis(2);
/// How long a caller's message is held through an outage before it is refused.
const OUTAGE_PATIENCE: Duration = Duration::from_secs(5);
const CONFLICTS_BEFORE_SPLITTING_MAX: u32 = 3;
const CONFLICTS_ALONE_MAX: u32 = 50;

struct Loop {
    worker: Arc<Worker>,
    inbox: UnboundedReceiver<Task>,
    pending: VecDeque<Task>,
    pace: Pace,
    /// Until when the next batch may grow, and to what size.
    awaited: (Instant, usize),
    started: Instant,
    /// What the store has of its hand, and the marks that it has yet to clear there.
    noted: Vec<Mark>,
    acquitted: Vec<Mark>,
}

pub async fn run(worker: Arc<Worker>, inbox: UnboundedReceiver<Task>, stop: CancellationToken) {
    // The first renewal tells what other workers have died of.
    _ = timeout(LEASE, worker.lease.held()).await;
    let (pending, pace, noted, acquitted) = Default::default();
    let started = Instant::now();
    let mut strata = Loop { worker, inbox, pending, pace, awaited: (started, 0), started, noted, acquitted };
    while !stop.is_cancelled() {
        strata.gather();
        if strata.pending.is_empty() {
            _ = strata.note_hand(Vec::new()).await;
            strata.pending.extend(stop.run_until_cancelled(strata.inbox.recv()).await.flatten());
            continue;
        }
        strata.let_batch_grow().await;
        let batch = strata.pending.drain(..strata.pending.len().min(TASKS_PER_BATCH_MAX)).collect();
        strata.see_through(batch).await;
        // The twin in memory never has to wait, and would otherwise keep the thread.
        tokio::task::yield_now().await;
    }
}

impl Loop {
    fn gather(&mut self) {
        while let Ok(task) = self.inbox.try_recv() {
            self.pending.push_back(task);
        }
        self.worker.inbox.set_backlog(self.pending.len());
    }

    async fn let_batch_grow(&mut self) {
        let (until, size) = self.awaited;
        // Not woken by each task, which would cost what is to be saved.
        while Instant::now() < until && pace::size(&self.pending) < size {
            sleep_until(until.min(Instant::now() + LOOK_PAUSE)).await;
            self.gather();
        }
    }

    fn set_pace(&mut self, committed: &[Task]) {
        self.pace.note_batch(committed.len(), Instant::now(), || self.worker.world.idle_share());
        // Callers who wait at other workers or domains show only in the size of the batch.
        let Pause { size, time } = self.pace.pause(self.worker.waiters.count().max(pace::size(committed)));
        self.awaited = (Instant::now() + time, size);
    }

    /// Commits every task or sets it aside. A batch that fails is halved until the task at fault is alone.
    async fn see_through(&mut self, batch: Vec<Task>) {
        let mut pieces = if self.worker.suspects.are_any() { self.set_suspects_apart(batch) } else { vec![batch] };
        let mut again = Vec::new();
        while let Some(mut tasks) = pieces.pop() {
            // What an earlier piece has put off must not be overtaken.
            if !again.is_empty() {
                again.extend(tasks);
                continue;
            }
            let Err(why) = self.commit(&mut tasks, &mut again).await else { continue };
            if tasks.len() > 1 {
                pieces.push(tasks.split_off(tasks.len() / 2));
                pieces.push(tasks);
            } else {
                self.pending.extend(tasks.pop().and_then(|task| set_aside(task, &why)));
            }
        }
        again.into_iter().rev().for_each(|task| self.pending.push_front(task));
    }

    /// A worker that has just started may be the successor of one whose death is not known yet.
    fn is_wary(&self) -> bool {
        self.worker.suspects.have_workers_died() || self.started.elapsed() < LEASE
    }

    /// Returns pieces, the first last.
    fn set_suspects_apart(&mut self, batch: Vec<Task>) -> Vec<Vec<Task>> {
        let (suspects, mut pieces) = (&self.worker.suspects, vec![Vec::new()]);
        for task in batch {
            self.acquitted.extend(suspects.acquit(suspicion::pardoned_by(&task)));
            match suspicion::mark(&task).map_or(Standing::Clear, |mark| suspects.standing(mark)) {
                Standing::Clear => pieces.last_mut().expect("one was begun").push(task),
                Standing::Suspect => pieces.extend([vec![task], Vec::new()]),
                Standing::Deadly => pieces.last_mut().expect("one was begun").extend(condemn(task)),
            }
        }
        pieces.into_iter().rev().filter(|piece| !piece.is_empty()).collect()
    }

    async fn note_hand(&mut self, marks: Vec<Mark>) -> staffel_space::Result<()> {
        if marks != self.noted || !self.acquitted.is_empty() {
            let hand = Hand { worker: self.worker.id, marks };
            self.worker.store.note_hand(&hand, &self.acquitted).await?;
            (self.noted, self.acquitted) = (hand.marks, Vec::new());
        }
        Ok(())
    }

    /// Tries until the tasks are committed, or it is clear that they cannot be as they are.
    async fn commit(&mut self, tasks: &mut Vec<Task>, again: &mut Vec<Task>) -> Result<(), String> {
        let mut conflicts = 0;
        loop {
            let (catalog, start) = (self.worker.catalog(), Instant::now());
            let marks = if self.is_wary() { tasks.iter().filter_map(suspicion::mark).collect() } else { Vec::new() };
            let attempt = match self.note_hand(marks).await {
                Ok(()) => {
                    AssertUnwindSafe(batch::attempt(&self.worker, &catalog, tasks, conflicts > 0)).catch_unwind().await
                }
                Err(error) => Ok(Err(Stop::Failed(Error::Unavailable(error.to_string())))),
            };
            let error = match attempt.map_err(|panic| describe_panic(&*panic))? {
                Ok(done) => {
                    self.worker.metrics.count_batch(&catalog, &done.changes, start.elapsed());
                    self.set_pace(tasks);
                    again.extend(sequel::follow_up(&self.worker, std::mem::take(tasks), done));
                    if again.is_empty() {
                        self.acquitted.extend(self.worker.suspects.acquit(self.noted.iter().copied()));
                    }
                    return Ok(());
                }
                Err(Stop::Outdated) => match self.worker.refresh_catalog().await {
                    Ok(_) => continue,
                    // No task is to blame for a catalog that cannot be read.
                    Err(error) => Error::Unavailable(error.to_string()),
                },
                Err(Stop::TooSlow(index)) => {
                    let why = format!(
                        "one step took longer than {STEP_TIME_MAX:?}; look for a costly expression on large data"
                    );
                    self.pending.extend(set_aside(tasks.remove(index), &why));
                    continue;
                }
                Err(Stop::Failed(error)) => error,
                Err(Stop::InDoubt(error)) => {
                    tasks.iter_mut().filter_map(Task::client_mut).for_each(|client| client.in_doubt = true);
                    error
                }
            };
            match error {
                Error::Refused(why) => return Err(why),
                Error::Conflict(why) => {
                    conflicts += 1;
                    if conflicts > if tasks.len() > 1 { CONFLICTS_BEFORE_SPLITTING_MAX } else { CONFLICTS_ALONE_MAX } {
                        return Err(why);
                    }
                }
                Error::Unavailable(_) => self.sit_out(&error, tasks).await,
            }
        }
    }

    /// Everything is kept through an outage, except for callers' messages that certainly took no effect.
    async fn sit_out(&mut self, error: &Error, tasks: &mut Vec<Task>) {
        if self.worker.lease.trouble().is_none() {
            tracing::warn!(%error, "a batch will be tried again");
        }
        tokio::time::sleep(OUTAGE_PAUSE).await;
        self.gather();
        let mut pending = Vec::from(std::mem::take(&mut self.pending));
        let expired = |task: &mut Task| task.refusable_since().is_some_and(|since| since.elapsed() > OUTAGE_PATIENCE);
        for task in tasks.extract_if(.., expired).chain(pending.extract_if(.., expired)) {
            match task {
                Task::Space(task) => _ = task.outcome.send(Err(SpaceError::Unavailable(error.to_string()))),
                task => task.admit(Err(Refusal::Unavailable(error.to_string()))),
            }
        }
        self.pending = pending.into();
    }
}

/// Parks a task without firing it. A caller's message is kept too, since its sender would only bring it again.
fn condemn(mut task: Task) -> Option<Task> {
    let why = format!("{DEATHS_MAX} workers died while they were taking this step and no other; see their logs");
    let Some(client) = task.client_mut() else { return set_aside(task, &why) };
    client.trouble = Some(why);
    Some(task)
}

/// Gives up on a task: its caller is told, or its row in the outbox is parked.
fn set_aside(task: Task, why: &str) -> Option<Task> {
    tracing::error!(
        instance = task.work().map(|work| tracing::field::display(work.owner)),
        why,
        "a step cannot be committed"
    );
    let park = |work, answer, call| Some(Task::Park { work, why: why.to_owned(), answer, call });
    match task {
        Task::Letter(_) | Task::Posting(_) => match task.into_origin()? {
            Origin::Client(client) => {
                _ = client.admission.send(Err(Refusal::Failed(why.to_owned())));
                None
            }
            Origin::Call(call) => park(call.id, None, Some(call)),
            Origin::Stored(work) => park(work, None, None),
        },
        Task::Due(work) => park(work, None, None),
        Task::Answer(answer) => park(answer.row, None, None),
        Task::Errand { call, .. } => park(call.id, None, Some(call)),
        Task::Space(task) => {
            let error = if task.doubt.is_some() { SpaceError::InDoubt } else { SpaceError::Failed(why.to_owned()) };
            _ = task.outcome.send(Err(error));
            None
        }
        Task::Called(called) => {
            let (call, result) = *called;
            park(call.id, result.ok().as_ref().map(codec::encode), Some(call))
        }
        Task::Park { work, answer: Some(_), call, .. } => park(work, None, call),
        Task::Arrival(mut arrival) if arrival.trouble.is_none() => {
            arrival.trouble = Some(why.to_owned());
            Some(Task::Arrival(arrival))
        }
        Task::Order(order) => {
            _ = order.obeyed.send(Obedience::Refused(why.to_owned()));
            None
        }
        // The rows are still in an outbox, and its sweep comes back to them.
        Task::Park { .. } | Task::Arrival(_) | Task::Confirmed { .. } => None,
    }
}

fn describe_panic(panic: &(dyn std::any::Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    format!("a fault in Staffel itself: {}", text.unwrap_or("see the worker's log"))
}

//! A request to some spaces, from its first attempt until it finds a match or its caller's patience ends.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use staffel_bpel::model::check_name;
use staffel_tuples::{Halt, NewLease, Operation, Outcome, Shelf};
use tokio::sync::{OwnedSemaphorePermit, oneshot};
use tokio::time::{Instant, sleep_until, timeout};
use uuid::Uuid;

use super::waiting::{Awaited, Place};
use super::{News, SpaceError};
use crate::limits::UNCOMMITTED_REQUEST_UNIT_BYTES;
use crate::requests::{request_id, short_digest};
use crate::task::Task;
use crate::{Idempotency, Worker};

/// What every request has besides its meaning.
#[derive(Clone, Copy, Default)]
pub struct Asking<'a> {
    /// Where it was sent, and its text. Two that agree in these have the same effect.
    pub path: &'a str,
    pub body: &'a [u8],
    pub idempotency: Option<Idempotency<'a>>,
    /// How long it waits for a match. No longer than a caller waits for a reply.
    pub patience: Duration,
}

type OnShelf = dyn Fn(&mut Shelf) -> Result<Vec<Outcome>, Halt> + Send + Sync;

pub enum Act {
    OnShelf(Box<OnShelf>),
    /// Takes in what has been written for the engine.
    Tend,
}

pub struct SpaceTask {
    pub spaces: Arc<BTreeSet<String>>,
    pub act: Arc<Act>,
    pub news: Option<News>,
    /// The row that remembers its idempotency key, and its fingerprint.
    pub key: Option<(Uuid, i64)>,
    /// A row that an earlier commit has written if it took effect, and what came of this task then.
    pub doubt: Option<(Uuid, Vec<Outcome>)>,
    pub since: Instant,
    pub outcome: oneshot::Sender<Result<Attempted, SpaceError>>,
    _room: OwnedSemaphorePermit,
}

pub enum Attempted {
    Done(Vec<Outcome>),
    /// With how long it is until a tuple may return from a lease.
    NoMatch(Option<Duration>),
}

impl Act {
    pub fn new(act: impl Fn(&mut Shelf) -> Result<Vec<Outcome>, Halt> + Send + Sync + 'static) -> Act {
        Act::OnShelf(Box::new(act))
    }
}

impl Worker {
    pub fn new_lease(&self, time: Duration) -> NewLease {
        NewLease { id: self.world.new_id(), time }
    }

    /// Commits the operations together, each in its space. None if one of them has found no match in time.
    pub async fn operate(
        &self,
        steps: Vec<(String, Operation)>,
        asking: Asking<'_>,
    ) -> Result<Option<Vec<Outcome>>, SpaceError> {
        let spaces: BTreeSet<_> = steps.iter().map(|(space, _)| space.clone()).collect();
        spaces.iter().try_for_each(|space| check_name("space", space)).map_err(SpaceError::Invalid)?;
        let steps = Arc::new(steps);
        let awaited = || {
            steps.iter().flat_map(|(space, step)| step.awaited().iter().map(|it| (space.clone(), it.clone()))).collect()
        };
        let own = steps.clone();
        let act = Act::new(move |shelf| own.iter().map(|(space, operation)| operation.apply(space, shelf)).collect());
        self.act(spaces, act, awaited, asking).await
    }

    /// Dropping the future withdraws the request, unless its batch is under way.
    pub(crate) async fn act(
        &self,
        spaces: BTreeSet<String>,
        act: Act,
        awaited: impl Fn() -> Awaited,
        asking: Asking<'_>,
    ) -> Result<Option<Vec<Outcome>>, SpaceError> {
        let (spaces, act) = (Arc::new(spaces), Arc::new(act));
        let deadline = Instant::now() + asking.patience.min(self.settings.reply_timeout);
        let fingerprint = || short_digest([asking.path.as_bytes(), asking.body]);
        let key = asking.idempotency.map(|key| (request_id(["", asking.path], key), fingerprint()));
        let mut place = None;
        loop {
            let (rung, news) = place.as_mut().map(Place::listen).unzip();
            let lapse_in = match self.attempt(&spaces, &act, news.flatten(), key, asking.body.len()).await? {
                Attempted::Done(outcomes) => return Ok(Some(outcomes)),
                Attempted::NoMatch(_) if Instant::now() >= deadline => return Ok(None),
                Attempted::NoMatch(lapse_in) => lapse_in,
            };
            let (Some(place), Some(rung)) = (&mut place, rung) else {
                place = Some(self.lines.join(fingerprint(), &awaited));
                continue;
            };
            tokio::select! {
                biased;
                () = self.lines.dismissal.cancelled() => return Ok(None),
                () = sleep_until(deadline) => return Ok(None),
                () = place.await_turn(rung, lapse_in) => {}
            }
        }
    }

    async fn attempt(
        &self,
        spaces: &Arc<BTreeSet<String>>,
        act: &Arc<Act>,
        news: Option<News>,
        key: Option<(Uuid, i64)>,
        bytes: usize,
    ) -> Result<Attempted, SpaceError> {
        let room = self.room.clone().try_acquire_many_owned((1 + bytes / UNCOMMITTED_REQUEST_UNIT_BYTES) as u32);
        let _room =
            room.map_err(|_| SpaceError::Unavailable("too many requests are waiting to be committed".into()))?;
        let (outcome, attempted) = oneshot::channel();
        let (spaces, act, since) = (spaces.clone(), act.clone(), Instant::now());
        self.inbox.push(Task::Space(Box::new(SpaceTask {
            spaces,
            act,
            news,
            key,
            doubt: None,
            since,
            outcome,
            _room,
        })));
        timeout(self.settings.reply_timeout, attempted).await.ok().and_then(Result::ok).ok_or(SpaceError::InDoubt)?
    }
}

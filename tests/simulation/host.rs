//! The machine of one worker: all that the worker does passes through here, and can go wrong here.

use std::fmt::Display;
use std::future::pending;
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use jiff::SignedDuration;
use staffel_runtime::{Answered, Failure, Mail, Post, Unanswered, World};
use staffel_space::memory::{Interference, MemoryStore, Moment};
use staffel_space::{Error, Result};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use crate::world::SimulatedWorld;

/// What the hosts of a domain share.
pub struct Site {
    pub name: &'static str,
    pub world: Arc<SimulatedWorld>,
    pub store: MemoryStore,
    pub deaths: Notify,
    pub store_away: Spell,
}

pub struct Host {
    pub id: Uuid,
    pub site: Arc<Site>,
    pub death: CancellationToken,
    skew: SignedDuration,
    store_away: Spell,
    frozen: Spell,
}

/// A stretch of time.
#[derive(Default)]
pub struct Spell(Mutex<Option<Instant>>);

impl Spell {
    pub fn cast(&self, length: std::time::Duration) {
        *self.0.lock().unwrap() = Some(Instant::now() + length);
    }

    pub fn end(&self) -> Option<Instant> {
        self.0.lock().unwrap().filter(|end| *end > Instant::now())
    }
}

impl Host {
    pub fn new(site: Arc<Site>, skew: SignedDuration) -> Host {
        let (death, store_away, frozen) = Default::default();
        Host { id: site.world.new_id(skew), site, death, skew, store_away, frozen }
    }

    pub fn note(&self, event: impl Display) {
        self.site.world.trace.note(format_args!("{}: worker {} {event}", self.site.name, self.id));
    }

    /// Gives the storm a chance to kill it.
    pub fn survives(&self, moment: &str) -> bool {
        let storm = &self.site.world.storm;
        if !self.death.is_cancelled() && storm.strikes(&storm.kill) {
            self.die(moment);
        }
        !self.death.is_cancelled()
    }

    /// Never returns if it is dead.
    pub async fn outlive(&self, moment: &str) {
        if !self.survives(moment) {
            pending().await
        }
    }

    fn die(&self, moment: &str) {
        self.note(format_args!("dies {moment}"));
        self.death.cancel();
        self.site.deaths.notify_one();
    }

    fn draw_troubles(&self) {
        let SimulatedWorld { storm, dice, .. } = &*self.site.world;
        if storm.strikes(&storm.outage) {
            let (length, is_alone) = (dice.milliseconds(1..=9000), dice.one_in(2));
            self.note(format_args!("loses the store for {length:?}{}", if is_alone { "" } else { ", as all do" }));
            if is_alone { &self.store_away } else { &self.site.store_away }.cast(length);
        }
        if storm.strikes(&storm.freeze) {
            let length = dice.milliseconds(1..=9000);
            self.note(format_args!("is frozen for {length:?}"));
            self.frozen.cast(length);
        }
        if storm.strikes(&storm.clock_step) {
            let step = dice.skew(10_000);
            self.note(format_args!("sees the store's clock step by {step:#}"));
            self.site.store.set_clock(self.site.store.now() + step);
        }
    }
}

#[async_trait]
impl Interference for Host {
    async fn at(&self, moment: Moment<'_>) -> Result<()> {
        let SimulatedWorld { storm, dice, poison, .. } = &*self.site.world;
        let when = match moment {
            Moment::Query => "at a query",
            Moment::Commit(_) => "before a commit",
            Moment::Confirmation => "after a commit",
        };
        if matches!(moment, Moment::Commit(changes) if !self.death.is_cancelled() && poison.kills(changes)) {
            self.die("of poison");
        }
        if !matches!(moment, Moment::Query) {
            self.outlive(when).await;
            self.draw_troubles();
            sleep(dice.milliseconds(0..=1)).await;
        }
        if let Some(end) = self.frozen.end() {
            sleep_until(end).await;
        }
        if self.death.is_cancelled() {
            return pending().await;
        }
        if self.store_away.end().or(self.site.store_away.end()).is_some() {
            return Err(Error::Unavailable("it is away".into()));
        }
        if !matches!(moment, Moment::Query) && storm.strikes(&storm.disconnection) {
            self.note(format_args!("is disconnected {when}"));
            return Err(Error::Unavailable("the connection was cut".into()));
        }
        Ok(())
    }

    fn has_hung_up(&self) -> bool {
        self.death.is_cancelled()
    }
}

impl World for Host {
    fn new_id(&self) -> Uuid {
        self.site.world.new_id(self.skew)
    }

    fn post(&self, post: Post) -> BoxFuture<'_, std::result::Result<Answered, Unanswered>> {
        let call = async move {
            self.outlive("before a call").await;
            let answered = timeout(post.timeout, self.site.world.call(post)).await;
            self.outlive("after a call").await;
            answered.unwrap_or(Err(Unanswered::TimedOut))
        };
        call.boxed()
    }

    fn mail(&self, _: Mail) -> BoxFuture<'_, std::result::Result<(), Failure>> {
        unreachable!("no simulated bundle sends mail")
    }

    fn offload(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }

    /// So that batches are made to wait wherever many tasks come.
    fn idle_share(&self) -> f64 {
        0.0
    }
}

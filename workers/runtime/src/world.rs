//! What a worker takes from its surroundings besides its space and tokio's clock. A simulation replaces all of it,
//! so that a seed replays a run.

use std::mem::replace;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use staffel_space::Result;
use tokio::sync::oneshot;
use uuid::Uuid;

use crate::Worker;
use crate::calls::{Answered, Client, Failure, Mail, Mailer, Network, Post, Unanswered};
use crate::cores::CoreTimes;
use crate::lock::locked;

pub trait World: Send + Sync {
    /// Later ids sort after earlier ones, and their last bytes are random.
    fn new_id(&self) -> Uuid;
    /// Makes one HTTP request to a partner.
    fn post(&self, post: Post) -> BoxFuture<'_, std::result::Result<Answered, Unanswered>>;
    /// Hands one mail to a server.
    fn mail(&self, mail: Mail) -> BoxFuture<'_, std::result::Result<(), Failure>>;
    /// Runs a long computation where it holds up none of the worker's loops.
    fn offload(&self, job: Box<dyn FnOnce() + Send>);
    /// How much of the time since the last call the machine's cores have been idle. All of it, where that is unknown.
    fn idle_share(&self) -> f64;
}

pub struct RealWorld {
    client: Client,
    mailer: Mailer,
    core_times: Mutex<CoreTimes>,
}

impl RealWorld {
    pub fn new(worker: Uuid, network: &Network) -> Result<RealWorld> {
        Ok(RealWorld {
            client: Client::new(worker, network)?,
            mailer: Mailer::new(network)?,
            core_times: Mutex::default(),
        })
    }
}

impl World for RealWorld {
    fn new_id(&self) -> Uuid {
        Uuid::now_v7()
    }

    fn post(&self, post: Post) -> BoxFuture<'_, std::result::Result<Answered, Unanswered>> {
        self.client.post(post).boxed()
    }

    fn mail(&self, mail: Mail) -> BoxFuture<'_, std::result::Result<(), Failure>> {
        self.mailer.send(mail).boxed()
    }

    fn offload(&self, job: Box<dyn FnOnce() + Send>) {
        tokio::task::spawn_blocking(job);
    }

    fn idle_share(&self) -> f64 {
        CoreTimes::read().map_or(1.0, |now| now.idle_share_since(replace(&mut locked(&self.core_times), now)))
    }
}

impl Worker {
    /// The result of a long computation, or its panic.
    pub(crate) async fn compute<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> T {
        let (sender, outcome) = oneshot::channel();
        self.world.offload(Box::new(move || _ = sender.send(catch_unwind(AssertUnwindSafe(job)))));
        outcome.await.expect("a job is run to its end").unwrap_or_else(|panic| resume_unwind(panic))
    }
}

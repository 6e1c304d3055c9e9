//! One simulated domain: its store, its broker, and workers that can be killed and replaced.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use jiff::SignedDuration;
use staffel_archive::Location;
use staffel_runtime::{Running, Settings, Threads, Worker};
use staffel_space::memory::MemoryStore;
use staffel_space::{Courier, Store};
use tokio::time::sleep;
use tower::ServiceExt;

use crate::broker::Broker;
use crate::common::betsy::judge::Received;
use crate::host::{Host, Site};
use crate::storm::Weather;
use crate::world::SimulatedWorld;

pub const RETRY_PAUSE: Duration = Duration::from_millis(100);
const TRACED_CHARACTERS_MAX: usize = 400;
const STORE_SKEW_MILLISECONDS_MAX: u64 = 3_600_000;
const WORKER_SKEW_MILLISECONDS_MAX: u64 = 30_000;

pub struct Domain {
    pub site: Arc<Site>,
    /// How far its store's clock was ahead at the start.
    pub skew: SignedDuration,
    weather: Weather,
    broker: Arc<Broker>,
    courier: Arc<dyn Courier>,
    disks: Location,
    is_stopped: Cell<bool>,
    members: RefCell<Vec<Member>>,
}

/// Dropping it ends the worker's loops.
struct Member {
    running: Running,
    /// Made on first use, since that takes as long as a short run.
    router: OnceCell<Router>,
    host: Arc<Host>,
}

impl Domain {
    pub async fn start(
        name: &'static str,
        world: &Arc<SimulatedWorld>,
        weather: Weather,
        courier: Arc<dyn Courier>,
        disks: Location,
    ) -> Domain {
        let skew = world.dice.skew(if weather == Weather::Rough { STORE_SKEW_MILLISECONDS_MAX } else { 0 });
        let store = MemoryStore::new(name, world.trace.now() + skew);
        // Or the first worker would draw a key that no seed replays.
        store.border().seed(world.dice.bytes()).await.unwrap();
        let (deaths, store_away, broker, members) = Default::default();
        let site = Arc::new(Site { name, world: world.clone(), store, deaths, store_away });
        let domain = Domain { site, skew, weather, broker, courier, disks, is_stopped: Cell::new(false), members };
        for _ in 0..world.dice.number(1..=2) {
            domain.add_worker().await;
        }
        domain
    }

    /// Kills its workers, and starts none until `restart`.
    pub fn stop(&self) {
        self.is_stopped.set(true);
        self.members.take().iter().for_each(|member| member.host.death.cancel());
    }

    pub async fn restart(&self) {
        if self.is_stopped.replace(false) {
            self.add_worker().await;
        }
    }

    async fn add_worker(&self) {
        let most = if self.weather == Weather::Rough { WORKER_SKEW_MILLISECONDS_MAX } else { 0 };
        let host = Arc::new(Host::new(self.site.clone(), self.site.world.dice.skew(most)));
        let settings =
            Settings { domain: self.site.name.into(), archive_store: self.disks.clone(), ..Settings::default() };
        let store = Arc::new(self.site.store.through(host.clone()));
        let (exchange, courier) = (Arc::new(self.broker.exchange(host.clone())), self.courier.clone());
        let running =
            Worker::start_in(host.clone(), host.id, settings, store, exchange, courier, &Threads::current()).await;
        let running = running.expect("nothing interferes with a start");
        if !self.is_stopped.get() {
            host.note("starts");
            self.members.borrow_mut().push(Member { running, router: OnceCell::new(), host });
        }
    }

    /// Buries each worker that dies, and soon starts another.
    pub async fn replace_the_dead(&self) {
        let mut successors = FuturesUnordered::new();
        loop {
            tokio::select! {
                biased;
                () = self.site.deaths.notified() => {}
                Some(()) = successors.next() => continue,
            }
            for _ in self.members.borrow_mut().extract_if(.., |member| member.host.death.is_cancelled()) {
                let pause = sleep(self.site.world.dice.milliseconds(300..=1500));
                successors.push(pause.then(|()| self.add_worker()));
            }
        }
    }

    pub fn has_worker(&self) -> bool {
        !self.members.borrow().is_empty()
    }

    /// At any worker. None if there is none, or it dies before it is done.
    pub async fn attempt<T>(&self, act: impl AsyncFnOnce(&Worker) -> T) -> Option<T> {
        let (worker, host) = self.any_member(|member| (member.running.worker.clone(), member.host.clone()))?;
        tokio::select! { biased; () = host.death.cancelled() => None, done = act(&worker) => Some(done) }
    }

    pub async fn persist<T>(&self, act: impl AsyncFn(&Worker) -> Option<T>) -> T {
        loop {
            match self.attempt(&act).await.flatten() {
                Some(done) => return done,
                None => sleep(RETRY_PAUSE).await,
            }
        }
    }

    pub fn any_worker(&self) -> Arc<Worker> {
        self.any_member(|member| member.running.worker.clone()).expect("the domain should have a worker")
    }

    /// As a load balancer would, to any worker.
    pub fn send(&self, request: Request<Body>) -> impl Future<Output = Received> + use<> {
        let member = self.any_member(|Member { running, router, host }| {
            let router = router.get_or_init(|| {
                staffel_gateway::router(running.worker.clone(), staffel_gateway::Access::new("token".into()))
            });
            (router.clone(), host.death.clone())
        });
        let trace = self.site.world.trace.clone();
        trace.note(format_args!("{}: {} {} {:?}", self.site.name, request.method(), request.uri(), request.headers()));
        async move {
            let (router, death) = member.ok_or("no worker is running")?;
            let Ok(response) = death.run_until_cancelled(router.oneshot(request)).await.ok_or("the worker died")?;
            let status = response.status().as_u16();
            let body = to_bytes(response.into_body(), usize::MAX).await.unwrap();
            let body = String::from_utf8_lossy(&body).into_owned();
            trace.note(format_args!("response {status} {:.TRACED_CHARACTERS_MAX$}", body.replace('\n', " ")));
            Ok((status, body))
        }
    }

    /// Repeats a request until it is answered, so the request needs an `Idempotency-Key` if it changes anything.
    pub async fn insist(&self, request: impl Fn() -> Request<Body>) -> (u16, String) {
        loop {
            match self.send(request()).await {
                Err(_) | Ok((503 | 504, _)) => sleep(RETRY_PAUSE).await,
                Ok(response) => return response,
            }
        }
    }

    fn any_member<T>(&self, take: impl FnOnce(&Member) -> T) -> Option<T> {
        let members = self.members.borrow();
        (!members.is_empty()).then(|| take(&members[self.site.world.dice.index(members.len())]))
    }
}

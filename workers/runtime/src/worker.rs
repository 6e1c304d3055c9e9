//! One member of the fleet: what its loops share, and how they start and stop.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::time::Duration;

use staffel_archive::{Archive, Location};
use staffel_space::{Courier, Exchange, Result, Store};
use tokio::runtime::Handle;
use tokio::sync::{Mutex, Notify, Semaphore, mpsc, watch};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use crate::border::{self, Border};
use crate::calls::{self, Calls, Network};
use crate::lease::{self, Lease};
use crate::limits::{UNCOMMITTED_REQUESTS_MAX, UNMATCHED_MESSAGES_MAX};
use crate::metrics::Metrics;
use crate::replies::{self, Waiters};
use crate::spaces::{Lines, tending};
use crate::strata::{Suspects, Watchdog};
use crate::sweep::{self, Alarm};
use crate::task::Inbox;
use crate::world::{RealWorld, World};
use crate::{Catalog, archiving, chores, notices, queues, strata};

#[derive(Clone, Debug)]
pub struct Settings {
    pub domain: String,
    /// How long a caller waits for a reply.
    pub reply_timeout: Duration,
    /// How long an early message is matched automatically.
    pub message_lifetime: Duration,
    /// How many messages may be stored in the domain before callers' are refused.
    pub unmatched_max: u64,
    /// Hosts that may be called at addresses taken from messages, besides those that the bundle names.
    pub allowed_hosts: Vec<String>,
    /// Where partners reach the fleet, for the addresses that processes give out. It ends in no slash.
    pub public_url: Option<String>,
    /// Shortens every partner's `retry_for`, for trying a bundle out.
    pub retry_for_max: Duration,
    pub network: Network,
    /// The domains whose ad-hoc processes may come here. `*` stands for all that have been added.
    pub ad_hoc_from: Vec<String>,
    pub archive_store: Location,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            domain: "main".into(),
            reply_timeout: Duration::from_secs(60),
            message_lifetime: Duration::from_secs(24 * 3600),
            unmatched_max: UNMATCHED_MESSAGES_MAX,
            allowed_hosts: Vec::new(),
            public_url: None,
            retry_for_max: Duration::MAX,
            network: Network::default(),
            ad_hoc_from: Vec::new(),
            archive_store: Location::in_memory(),
        }
    }
}

/// Where two of the loops run. Given threads of their own, a long stratum delays neither HTTP nor the lease, and a
/// flood of requests cannot make a living worker look dead.
pub struct Threads {
    pub strata: Handle,
    pub lease: Handle,
}

impl Threads {
    pub fn current() -> Threads {
        Threads { strata: Handle::current(), lease: Handle::current() }
    }
}

pub struct Worker {
    pub id: Uuid,
    pub settings: Settings,
    pub store: Arc<dyn Store>,
    pub watchdog: Watchdog,
    pub(crate) exchange: Arc<dyn Exchange>,
    pub(crate) world: Arc<dyn World>,
    pub(crate) border: Border,
    pub(crate) archive: Archive,
    pub(crate) catalog: watch::Sender<Arc<Catalog>>,
    /// Keeps an older load of the catalog from replacing a newer one.
    loading: Mutex<()>,
    pub(crate) inbox: Inbox,
    pub(crate) room: Arc<Semaphore>,
    pub(crate) waiters: Waiters,
    pub(crate) lines: Lines,
    pub(crate) lease: Lease,
    pub(crate) suspects: Suspects,
    /// How many more callers' messages may be stored, by the last count and this worker's own commits since.
    pub(crate) room_for_messages: AtomicI64,
    pub(crate) calls: Calls,
    pub(crate) alarm: Alarm,
    /// Rung to tidy now.
    pub(crate) chores: Notify,
    pub(crate) metrics: Metrics,
}

/// A worker's loops. Dropping this ends them at once, as a crash would.
pub struct Running {
    pub worker: Arc<Worker>,
    stop_strata: CancellationToken,
    strata: AbortOnDropHandle<()>,
    consumers: AbortOnDropHandle<()>,
    others: Vec<AbortOnDropHandle<()>>,
}

impl Worker {
    pub async fn start(
        id: Uuid,
        settings: Settings,
        store: Arc<dyn Store>,
        exchange: Arc<dyn Exchange>,
        courier: Arc<dyn Courier>,
        threads: &Threads,
    ) -> Result<Running> {
        let world = Arc::new(RealWorld::new(id, &settings.network)?);
        Worker::start_in(world, id, settings, store, exchange, courier, threads).await
    }

    pub async fn start_in(
        world: Arc<dyn World>,
        id: Uuid,
        settings: Settings,
        store: Arc<dyn Store>,
        exchange: Arc<dyn Exchange>,
        courier: Arc<dyn Courier>,
        threads: &Threads,
    ) -> Result<Running> {
        let (inbox, tasks) = Inbox::new();
        let worker = Arc::new(Worker {
            id,
            room_for_messages: AtomicI64::new(settings.unmatched_max as i64),
            suspects: Suspects::default(),
            watchdog: Watchdog::default(),
            border: Border::new(&settings.domain, &*store, courier).await?,
            archive: Archive::new(settings.archive_store.clone(), &settings.domain),
            calls: Calls::default(),
            catalog: watch::Sender::new(Arc::new(Catalog::load(&*store, &Catalog::default(), &settings).await?)),
            settings,
            store,
            exchange,
            world,
            loading: Mutex::new(()),
            inbox,
            room: Arc::new(Semaphore::new(UNCOMMITTED_REQUESTS_MAX)),
            waiters: Waiters::default(),
            lines: Lines::default(),
            lease: Lease::default(),
            alarm: Alarm::default(),
            chores: Notify::new(),
            metrics: Metrics::default(),
        });
        let stop_strata = CancellationToken::new();
        let (lots, to_claim) = mpsc::unbounded_channel();
        let others = [
            tokio::spawn(calls::claiming::run(worker.clone(), to_claim)),
            threads.lease.spawn(lease::keep(worker.clone())),
            tokio::spawn(sweep::run(worker.clone())),
            tokio::spawn(chores::run(worker.clone())),
            tokio::spawn(replies::poll(worker.clone())),
            tokio::spawn(notices::follow(worker.clone())),
            tokio::spawn(border::run(worker.clone())),
            tokio::spawn(tending::run(worker.clone())),
            tokio::spawn(queues::upkeep::run(worker.clone())),
            tokio::spawn(archiving::run(worker.clone())),
        ];
        Ok(Running {
            strata: AbortOnDropHandle::new(threads.strata.spawn(strata::run(
                worker.clone(),
                tasks,
                stop_strata.clone(),
            ))),
            consumers: AbortOnDropHandle::new(tokio::spawn(calls::consume(worker.clone(), lots))),
            others: others.map(AbortOnDropHandle::new).into(),
            stop_strata,
            worker,
        })
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.borrow().clone()
    }

    pub async fn refresh_catalog(&self) -> Result<Arc<Catalog>> {
        let _loading = self.loading.lock().await;
        let known = self.catalog();
        let loaded = Catalog::load(&*self.store, &known, &self.settings).await?;
        if loaded.generation != known.generation {
            self.catalog.send_replace(Arc::new(loaded));
        }
        Ok(self.catalog())
    }

    /// Why it cannot do all its work, if that is so.
    pub fn trouble(&self) -> Option<String> {
        self.lease.trouble().or_else(|| self.exchange.trouble())
    }

    /// Lets all who wait for a tuple go, as if their time were up. They lose nothing by asking another worker.
    pub fn dismiss_takers(&self) {
        self.lines.dismissal.cancel();
    }

    /// Lets every caller who still waits here go, as if the time for a reply were up.
    pub fn dismiss_callers(&self) {
        self.waiters.dismiss();
    }
}

impl Running {
    /// Takes no more calls, commits the answers of those under way, and leaves the fleet.
    pub async fn drain(self) {
        let Running { worker, stop_strata, strata, consumers, others } = self;
        worker.calls.draining.cancel();
        consumers.abort();
        _ = consumers.await;
        worker.calls.all_over().await;
        stop_strata.cancel();
        _ = strata.await;
        for task in others {
            task.abort();
            _ = task.await;
        }
        worker.exchange.close().await;
        if let Err(error) = worker.store.resign(worker.id).await {
            tracing::warn!(%error, "could not resign; the others will notice in a few seconds");
        }
    }
}

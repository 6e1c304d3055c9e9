//! `staffel worker`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use staffel_archive::Location;
use staffel_runtime::{Threads, Worker};
use staffel_space::Error;
use staffel_space::postgres::Database;
use staffel_space::rabbitmq::{Broker, RabbitCourier, RabbitExchange};
use tokio::runtime::{Builder, Runtime};
use uuid::Uuid;

use crate::arguments::{self, Settings, required};
use crate::server;

const USUAL_ARCHIVE_FOLDER: &str = ".local/share/staffel/archive";
const STARTUP_PAUSE: Duration = Duration::from_millis(250);

pub fn run(
    settings: &Settings,
    arguments::Worker { startup_timeout, archive_store, engine }: arguments::Worker,
) -> Result<()> {
    let database = Database::new(required(&settings.database_url, "database-url"))?;
    let broker = Broker::new(required(&settings.amqp_url, "amqp-url"))?;
    let in_home = || Location::Folder(std::env::home_dir().unwrap_or_default().join(USUAL_ARCHIVE_FOLDER));
    let archive_store = archive_store.unwrap_or_else(in_home);
    let engine_settings = staffel_runtime::Settings { archive_store, ..server::engine_settings(settings, &engine) };
    let broker = broker.trusting(engine_settings.network.authorities()?);
    server::start_logging(&engine);
    let pool =
        |name, threads| Builder::new_multi_thread().worker_threads(threads).thread_name(name).enable_all().build();
    // One core is left to the strata.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (runtime, strata, lease) = (pool("network", (cores - 1).max(1))?, pool("strata", 1)?, pool("lease", 1)?);
    let threads = Threads { strata: strata.handle().clone(), lease: lease.handle().clone() };
    let listener = runtime.block_on(server::listen(&settings.listen))?;

    let deadline = Instant::now() + startup_timeout;
    patiently(deadline, &format!("RabbitMQ at {broker}"), "STAFFEL_AMQP_URL", || runtime.block_on(broker.probe()))?;
    let domain = patiently(deadline, &format!("Postgres at {database}"), "STAFFEL_DATABASE_URL", || {
        database.migrate(&settings.domain)
    })?;

    let served = runtime.block_on(async {
        let id = Uuid::now_v7();
        let exchange = Arc::new(RabbitExchange::open(&broker, &settings.domain, domain.id, id));
        let (store, courier) = (Arc::new(database.for_worker(id).store()), Arc::new(RabbitCourier::new(&broker, id)));
        let running = Worker::start(id, engine_settings, store, exchange, courier, &threads).await?;
        let (worker, token) = (running.worker.clone(), settings.token().map_or(domain.token, str::to_owned));
        tokio::select! {
            served = server::serve(listener, running, token, &engine) => served,
            () = worker.watchdog.barks() => {
                bail!("one step has run for a minute and cannot be stopped; it is parked if that happens to more workers")
            }
        }
    });
    [runtime, strata, lease].into_iter().for_each(Runtime::shutdown_background);
    served
}

/// Servers are often started together with their workers, so one that does not answer gets some time.
fn patiently<T>(
    deadline: Instant,
    server: &str,
    variable: &str,
    attempt: impl Fn() -> staffel_space::Result<T>,
) -> Result<T> {
    let mut reported = false;
    loop {
        match attempt() {
            Ok(value) => return Ok(value),
            Err(Error::Refused(why)) => bail!("cannot use {server}: {why} (check {variable})"),
            Err(Error::Unavailable(why) | Error::Conflict(why)) if Instant::now() >= deadline => {
                bail!("cannot reach {server}: {why}; start it, or correct {variable}")
            }
            Err(Error::Unavailable(why) | Error::Conflict(why)) if !std::mem::replace(&mut reported, true) => {
                tracing::warn!("cannot reach {server}, which {variable} names: {why}; waiting for it");
            }
            Err(_) => {}
        }
        std::thread::sleep(STARTUP_PAUSE);
    }
}

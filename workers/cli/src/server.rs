//! Serving HTTP until a signal, then draining.

use std::io::IsTerminal;

use anyhow::{Context, Result, bail};
use staffel_gateway::Access;
use staffel_limits::CONNECTIONS_MAX;
use staffel_runtime::{Network, Running};
use tokio::net::{TcpListener, TcpSocket, lookup_host};
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tracing_subscriber::EnvFilter;

use crate::arguments::{Engine, LogFormat, Settings};

const CONNECTION_BACKLOG: u32 = 4096;
/// Staffel reports a lost connection once, where its libraries would at every attempt.
const DEFAULT_LOG_FILTER: &str = "warn,staffel=info,lapin=off,deadpool=off,amq_protocol=off";

pub fn start_logging(engine: &Engine) {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(DEFAULT_LOG_FILTER));
    let logger = tracing_subscriber::fmt().with_env_filter(filter).with_target(false);
    let logger = logger.with_writer(std::io::stderr);
    match engine.log_format {
        LogFormat::Text => logger.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => logger.json().flatten_event(true).init(),
    }
}

pub fn engine_settings(settings: &Settings, engine: &Engine) -> staffel_runtime::Settings {
    staffel_runtime::Settings {
        domain: settings.domain.clone(),
        reply_timeout: engine.reply_timeout,
        message_lifetime: engine.message_lifetime,
        unmatched_max: engine.unmatched_max,
        allowed_hosts: engine.allowed_hosts.iter().map(|host| host.trim().to_owned()).collect(),
        ad_hoc_from: engine.ad_hoc_from.iter().map(|domain| domain.trim().to_owned()).collect(),
        network: Network { ca_file: engine.ca_file.clone(), resolve: engine.resolve.clone() },
        public_url: engine.public_url.as_ref().map(|url| url.as_str().trim_end_matches('/').to_owned()),
        ..Default::default()
    }
}

pub async fn listen(address: &str) -> Result<TcpListener> {
    bind(address).await.with_context(|| format!("cannot listen on {address} (set STAFFEL_LISTEN to a free HOST:PORT)"))
}

pub async fn bind(address: &str) -> Result<TcpListener> {
    let address = lookup_host(address).await?.next().context("the name has no address")?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    Ok(socket.listen(CONNECTION_BACKLOG)?)
}

pub async fn serve(listener: TcpListener, running: Running, token: String, engine: &Engine) -> Result<()> {
    let mut signals = Signals::new()?;
    let worker = running.worker.clone();
    tracing::info!(worker = %worker.id, domain = worker.settings.domain, "serving on http://{}", listener.local_addr()?);
    let access = Access::new(token).protecting(&engine.protected_services);
    access.idle_protection(&worker.catalog()).inspect(|warning| tracing::warn!("{warning}"));
    let (router, closing) = (staffel_gateway::router(worker.clone(), access), CancellationToken::new());
    let mut server = tokio::spawn(staffel_gateway::serve(listener, router, connections_max()?, closing.clone()));

    signals.next().await;
    tracing::info!("draining");
    closing.cancel();
    worker.dismiss_takers();
    let drain = async {
        // Open requests come first, since their replies may need this worker's calls.
        if timeout(engine.drain_timeout / 4, &mut server).await.is_err() {
            worker.dismiss_callers();
            _ = timeout(engine.drain_timeout / 20, server).await;
        }
        running.drain().await;
    };
    tokio::select! {
        drained = timeout(engine.drain_timeout, drain) => if drained.is_ok() {
            tracing::info!("stopped");
            return Ok(());
        },
        () = signals.next() => {}
    }
    bail!("stopped before all calls had ended; other workers will retry or park them")
}

/// Half of the files that the process may open. The rest are for Postgres, RabbitMQ, partners and refusals.
fn connections_max() -> Result<usize> {
    let files = rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the limit on open files")?;
    let connections = (files / 2).min(CONNECTIONS_MAX as u64) as usize;
    if connections < CONNECTIONS_MAX {
        tracing::info!("taking {connections} connections at most, since `ulimit -Hn` allows only {files} open files");
    }
    Ok(connections)
}

pub struct Signals {
    terminate: Signal,
    interrupt: Signal,
}

impl Signals {
    pub fn new() -> Result<Signals> {
        Ok(Signals { terminate: signal(SignalKind::terminate())?, interrupt: signal(SignalKind::interrupt())? })
    }

    pub async fn next(&mut self) {
        tokio::select! { _ = self.terminate.recv() => {}, _ = self.interrupt.recv() => {} }
    }
}

//! `staffel bench`: deploys three small processes, loads them, and removes them again.

mod load;
mod partner;
mod workload;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::{ValueEnum, value_parser};
use reqwest::{Method, Url};
use serde::Serialize;
use staffel_gateway::api::deployments::Upload;
use staffel_runtime::operations::{ProcessChange, ProcessHealth, Steered};
use staffel_runtime::{Deployed, Undeployed};
use tokio_util::sync::CancellationToken;

use crate::arguments::{Settings, duration, url};
use crate::client::Client;
use crate::output;
use crate::server::Signals;
use load::Load;
use partner::Partner;
use workload::{BUNDLE, Workload};

#[derive(clap::Args)]
pub struct Options {
    /// [default: all]
    #[arg(value_name = "WORKLOAD")]
    workloads: Vec<Workload>,
    /// Each runs one workflow to its end and starts the next
    #[arg(long, default_value_t = 256, value_parser = value_parser!(u16).range(1..=8000))]
    clients: u16,
    /// How long each workload is measured
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = duration)]
    time: Duration,
    /// How long it runs before that
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = duration)]
    warm_up: Duration,
    /// Speak SOAP instead of JSON, as callers and as the partner
    #[arg(long)]
    soap: bool,
    /// Spread the clients over these workers [default: the one of STAFFEL_URL]
    #[arg(long = "worker", value_name = "URL", value_parser = url)]
    workers: Vec<Url>,
    /// Where this command serves the partner. Every worker must be able to reach it
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:0")]
    partner: String,
    /// How long the partner takes to answer
    #[arg(long, value_name = "TIME", default_value = "0s", value_parser = duration)]
    partner_delay: Duration,
    /// How many calls each worker makes at once [default: as in any bundle]
    #[arg(long, value_name = "CALLS", value_parser = value_parser!(u32).range(1..))]
    concurrency: Option<u32>,
    /// Keep the instances. Otherwise the fleet deletes them afterwards, with those of earlier runs
    #[arg(long)]
    keep: bool,
}

#[derive(Serialize)]
struct Figures {
    workload: Workload,
    workflows: usize,
    per_second: f64,
    median_ms: f64,
    p99_ms: f64,
    /// In each tenth of the time.
    trend_per_second: Vec<f64>,
    calls_by_worker: BTreeMap<String, u64>,
}

pub fn run(settings: &Settings, options: &Options) -> Result<()> {
    let client = Client::for_management(settings)?;
    let processes: Vec<ProcessHealth> = client.get(&["api", "processes"])?;
    if processes.iter().any(|it| it.census.active && it.census.bundle == BUNDLE) {
        bail!("another `staffel bench` is running; if it is not, run `staffel undeploy {BUNDLE}`");
    }
    rlimit::increase_nofile_limit(u64::MAX).context("cannot raise the limit on open files")?;
    // One thread for the clients and the partner, since they may share their cores with the fleet.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let partner = runtime.block_on(Partner::start(&options.partner, options.partner_delay))?;
    let stop = CancellationToken::new();
    let (mut signals, stopping) = (runtime.block_on(async { Signals::new() })?, stop.clone());
    runtime.spawn(async move {
        signals.next().await;
        output::note("Letting the workflows under way end. Interrupt again to leave at once.");
        stopping.cancel();
        signals.next().await;
        output::note(format_args!("error: {}", leftover()));
        std::process::exit(1);
    });

    let upload = Upload::from(&workload::bundle(&partner.url, options));
    client.fetch::<Deployed>(client.request(Method::POST, &["api", "deployments"]).json(&upload))?;
    let measure = |workload: &Workload| {
        let sample = runtime.block_on(Load::new(&client, options, *workload)?.run(&stop))?;
        let calls_by_worker = partner.take_calls();
        if stop.is_cancelled() {
            bail!("interrupted");
        }
        Ok(Figures {
            workload: *workload,
            workflows: sample.latencies.len(),
            per_second: sample.latencies.len() as f64 / options.time.as_secs_f64(),
            median_ms: sample.percentile_ms(50)?,
            p99_ms: sample.percentile_ms(99)?,
            trend_per_second: sample.trend_per_second(options.time),
            calls_by_worker,
        })
    };
    let workloads = if options.workloads.is_empty() { Workload::value_variants() } else { &options.workloads };
    let figures = retain(&client, "forever").and_then(|()| workloads.iter().map(measure).collect::<Result<Vec<_>>>());
    if let Err(error) = remove(&client, options.keep) {
        output::note(format_args!("warning: {} ({error:#})", leftover()));
    }
    output::either(settings, figures?, show);
    Ok(())
}

fn leftover() -> String {
    format!("the bundle is still deployed; run `staffel undeploy {BUNDLE}`")
}

fn remove(client: &Client, keeps_instances: bool) -> Result<()> {
    if !keeps_instances {
        retain(client, "1s")?;
    }
    client.fetch::<Undeployed>(client.request(Method::DELETE, &["api", "deployments", BUNDLE])).map(drop)
}

fn retain(client: &Client, retention: &str) -> Result<()> {
    let names = Workload::value_variants().iter().map(|workload| format!("{BUNDLE}/{workload:?}")).collect();
    let change =
        ProcessChange { names, dry_run: false, paused: None, retention: Some(retention.into()), archive_after: None };
    client.post::<Steered>(&["api", "processes", "set"], &change).map(drop)
}

fn show(figures: Vec<Figures>) {
    let rows =
        figures.into_iter().map(|Figures { workload, per_second, median_ms, p99_ms, calls_by_worker, .. }| {
            let calls: u64 = calls_by_worker.values().sum();
            let shares =
                Vec::from_iter(calls_by_worker.values().map(|its| format!("{}%", (its * 100 + calls / 2) / calls)));
            let name = format!("{workload:?}").to_lowercase();
            [
                name,
                format!("{per_second:.0}"),
                format!("{median_ms:.1} ms"),
                format!("{p99_ms:.1} ms"),
                shares.join(" "),
            ]
        });
    output::listing(["WORKLOAD", "A SECOND", "MEDIAN", "P99", "CALLS BY WORKER"], rows);
}

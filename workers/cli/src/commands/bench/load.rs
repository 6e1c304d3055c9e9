//! Clients that each run one workflow to its end, check its result, and start the next.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use reqwest::header::CONTENT_TYPE;
use reqwest::{StatusCode, Url};
use staffel_xml::Tree;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;

use super::Options;
use super::workload::{TEXT_BYTES, Workload};
use crate::client::{self, Client};
use crate::commands::send::explanation;

const TREND_STEPS: usize = 10;

pub struct Load {
    http: reqwest::Client,
    token: Option<String>,
    /// It goes only where it is asked for.
    is_token_wanted: AtomicBool,
    /// For each worker, those of the workload's operations.
    urls: Vec<Vec<Url>>,
    workload: Workload,
    is_soap: bool,
    clients: usize,
    timed: Range<Instant>,
}

/// The workflows that ended in the timed stretch.
#[derive(Default)]
pub struct Sample {
    /// Shortest first.
    pub latencies: Vec<Duration>,
    trend: [usize; TREND_STEPS],
}

impl Load {
    pub fn new(client: &Client, options: &Options, workload: Workload) -> Result<Load> {
        let own = std::slice::from_ref(&client.settings.url);
        let workers = if options.workers.is_empty() { own } else { &options.workers };
        let urls = |worker| {
            let url = |operation: &&str| client::below(worker, &["services", &workload.service(), operation]);
            workload.operations().iter().map(url).collect()
        };
        let http = reqwest::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none()).build()?;
        let start = Instant::now() + options.warm_up;
        Ok(Load {
            http,
            token: client.token.clone(),
            is_token_wanted: AtomicBool::new(false),
            urls: workers.iter().map(urls).collect(),
            workload,
            is_soap: options.soap,
            clients: options.clients.into(),
            timed: start..start + options.time,
        })
    }

    /// Even after a failure it lets the workflows under way end, so that none is left waiting.
    pub async fn run(self, stop: &CancellationToken) -> Result<Sample> {
        let (load, stop, mut clients) = (Arc::new(self), stop.child_token(), JoinSet::new());
        for number in 0..load.clients {
            let (load, stop) = (load.clone(), stop.clone());
            clients.spawn(async move { load.keep_going(number, &stop).await.inspect_err(|_| stop.cancel()) });
        }
        let mut all = Sample::default();
        for sample in clients.join_all().await {
            let Sample { latencies, trend } = sample?;
            all.latencies.extend(latencies);
            all.trend.iter_mut().zip(trend).for_each(|(sum, count)| *sum += count);
        }
        all.latencies.sort_unstable();
        Ok(all)
    }

    async fn keep_going(&self, client: usize, stop: &CancellationToken) -> Result<Sample> {
        let (urls, mut sample) = (&self.urls[client % self.urls.len()], Sample::default());
        while let start = Instant::now()
            && start < self.timed.end
            && !stop.is_cancelled()
        {
            self.run_workflow(urls).await?;
            let end = Instant::now();
            if self.timed.contains(&end) {
                let share = (end - self.timed.start).div_duration_f64(self.timed.end - self.timed.start);
                sample.trend[(share * TREND_STEPS as f64) as usize] += 1;
                sample.latencies.push(end - start);
            }
        }
        Ok(sample)
    }

    async fn run_workflow(&self, urls: &[Url]) -> Result<()> {
        let (key, text) = (Uuid::now_v7().to_string(), "n".repeat(TEXT_BYTES));
        let (content_type, note) = match self.is_soap {
            true => ("text/xml; charset=utf-8", envelope(&key, &text)),
            false => ("application/json", format!(r#"{{"key":"{key}","text":"{text}"}}"#)),
        };
        let mut reply = String::new();
        for (index, url) in urls.iter().enumerate() {
            let send = |with_token: bool| {
                let mut request = self.http.post(url.clone()).header(CONTENT_TYPE, content_type).body(note.clone());
                if index == 0 {
                    request = request.header("Idempotency-Key", &key);
                }
                self.token
                    .iter()
                    .filter(|_| with_token)
                    .fold(request, |request, token| request.bearer_auth(token))
                    .send()
            };
            let worker = || url.origin().ascii_serialization();
            let failed = |error: reqwest::Error| anyhow!("{} failed: {}", worker(), anyhow!(error).root_cause());
            let mut response = send(self.is_token_wanted.load(Relaxed)).await.map_err(failed)?;
            if response.status() == StatusCode::UNAUTHORIZED {
                self.is_token_wanted.store(true, Relaxed);
                response = send(true).await.map_err(failed)?;
            }
            let status = response.status();
            reply = response.text().await.map_err(failed)?;
            if !status.is_success() {
                let hint = if reply.contains("invokeFailure") { "; can every worker reach --partner?" } else { "" };
                bail!("{} answered {status}: {}{hint}", worker(), explanation(&reply).unwrap_or_default());
            }
        }
        let length = if self.is_soap { Tree::parse(&reply)?.root().text().into_owned() } else { reply };
        ensure!(length.trim().parse() == Ok(self.workload.reply()), "a workflow gave {length}, which is wrong");
        Ok(())
    }
}

fn envelope(key: &str, text: &str) -> String {
    let note = format!(r#"<note xmlns="urn:staffel:measure"><key>{key}</key><text>{text}</text></note>"#);
    format!(r#"<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>{note}</s:Body></s:Envelope>"#)
}

impl Sample {
    pub fn percentile_ms(&self, percent: usize) -> Result<f64> {
        let latency = self.latencies.get(self.latencies.len() * percent / 100);
        Ok(latency.ok_or_else(|| anyhow!("no workflow ended in that time; give a longer --time"))?.as_secs_f64() * 1e3)
    }

    pub fn trend_per_second(&self, time: Duration) -> Vec<f64> {
        self.trend.iter().map(|count| (count * TREND_STEPS) as f64 / time.as_secs_f64()).collect()
    }
}

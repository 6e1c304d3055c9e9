//! Trying rules out: sending messages to queues, and printing all that follows.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;
use staffel_gateway::queues::{self, Body, Posted};
use staffel_rules::Kind;
use staffel_runtime::Worker;
use staffel_runtime::queues::{MessagePaging, QueuedRow, Served};
use staffel_space::Oversight;
use staffel_space::filter::PoisonFilter;
use staffel_space::memory::MemoryStore;

use super::POLL_PAUSE;
use super::steps::Steps;
use crate::arguments::{Run, Settings};
use crate::commands::send::as_json;
use crate::input::Text;
use crate::output::{self, Shown};

/// For `--send`.
pub fn queue_and_file(text: &str) -> Result<(String, PathBuf), String> {
    text.split_once('=').map(|(queue, file)| (queue.into(), file.into())).ok_or("write it as QUEUE=FILE".into())
}

/// The queue that a message is meant for, among the gateways from HTTP and the queues that no rule fills.
pub fn choose(worker: &Worker, text: &Text) -> Result<String> {
    let catalog = worker.catalog();
    let served = catalog.applications.all().next().context("the bundle has no queues")?;
    let all = &served.application().queues;
    let is_filled = |index| all.iter().any(|queue| queue.targets.contains(&index) || queue.response == Some(index));
    let entries = all
        .iter()
        .enumerate()
        .filter(|(index, it)| it.kind == Kind::FromHttp || (it.kind == Kind::Basic && !is_filled(*index)));
    let tried = entries
        .map(|(_, queue)| (&*queue.name, queues::understand(&catalog, &posted(served, &queue.name, text)).err()));
    let (fitting, others): (Vec<_>, Vec<_>) = tried.partition(|(_, problem)| problem.is_none());
    let problems = others.into_iter().filter_map(|(queue, problem)| Some(format!("\n  {queue}: {}", problem?.message)));
    match &Vec::from_iter(fitting.into_iter().map(|(queue, _)| queue))[..] {
        [only] => Ok((*only).into()),
        [] => bail!(
            "the input fits no queue at which messages come in; name one with --send QUEUE=FILE{}",
            problems.collect::<String>()
        ),
        several => bail!("the input fits {}; choose with --send QUEUE=FILE", several.join(", ")),
    }
}

/// Each is sent once the last has been accepted and all is at rest, but for delays.
pub async fn run(
    settings: &Settings,
    options: &Run,
    messages: &[(String, Text)],
    store: &MemoryStore,
    worker: &Worker,
) -> Result<()> {
    let catalog = worker.catalog();
    let served = catalog.applications.all().next().context("the bundle has no queues")?;
    let (mut steps, mut processed, mut replies) = (Steps::default(), Vec::<QueuedRow>::new(), Vec::new());
    for (number, (queue, text)) in (1..).zip(messages) {
        let posted = posted(served, queue, text);
        let (mut exchange, mut accepted) = (std::pin::pin!(queues::exchange(worker, &posted)), None);
        // Further rounds after all has come to rest, for a reply that is on its way.
        let mut rounds_at_rest = 0;
        while rounds_at_rest < if accepted.is_some() { 1 } else { 10 } {
            tokio::select! {
                biased;
                outcome = &mut exchange, if accepted.is_none() => accepted = Some(outcome.map_err(|it| anyhow!(it.message))?),
                () = tokio::time::sleep(POLL_PAUSE) => {}
            }
            let patience = if number == messages.len() { options.engine.reply_timeout } else { POLL_PAUSE };
            let is_at_rest = store.idle_for().await.is_none_or(|idle| idle > patience);
            let paging = |seen: &[QueuedRow]| MessagePaging {
                after: Some(seen.last().map_or(0, |it| it.position)),
                ..Default::default()
            };
            while let page = worker.queued(served, None, &paging(&processed)).await?
                && !page.is_empty()
            {
                page.iter()
                    .filter(|_| !settings.json)
                    .for_each(|row| output::line(format_args!("{:<16} {}", row.queue, row.message)));
                processed.extend(page);
            }
            steps.follow(store, !settings.json).await?;
            rounds_at_rest = if is_at_rest { rounds_at_rest + 1 } else { 0 };
        }
        replies.push(accepted.and_then(|it| it.reply).map(|reply| as_json(&String::from_utf8_lossy(&reply))));
    }
    let (parked, mut waiting) = (store.poisoned(&PoisonFilter::default()).await?, worker.queues(Some(0)).await?);
    waiting.retain(|row| row.waiting > 0);
    if settings.json {
        output::json(
            &json!({ "messages": processed, "replies": replies, "parked": parked, "instances": steps.instances }),
        );
    }
    for row in waiting {
        output::note(format_args!("{} still has {} waiting; to wait longer, use --serve.", row.queue, row.waiting));
    }
    let parked = parked
        .iter()
        .rev()
        .map(|row| format!("{} has parked a {}: {}", row.activity.as_deref().unwrap_or("a step"), row.kind, row.error));
    let faults = steps.instances.iter().map(|it| &it.instance);
    let faults = faults.filter_map(|it| Some(format!("{} ended with the fault {}", it.process, it.fault.as_ref()?)));
    match Vec::from_iter(parked.chain(faults)).join("\n       ") {
        failures if failures.is_empty() => Ok(()),
        failures => Err(Shown(failures).into()),
    }
}

fn posted<'a>(served: &'a Served, queue: &'a str, Text { text, is_xml, .. }: &'a Text) -> Posted<'a> {
    let body = if *is_xml { Body::Xml(text) } else { Body::Json(text.as_bytes()) };
    Posted { bundle: &served.program().name, queue, body, idempotency: None, is_operator: true }
}

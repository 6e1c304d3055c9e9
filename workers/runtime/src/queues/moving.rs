//! Moving history to the domain that a new placement gives its slices to.
//!
//! The new home asks for a page, commits it together with how far it has got, and names it in its next question. Only
//! then does the old home delete it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_rules::{Application, Pending};
use staffel_space::{HistoryMove, Phase, Queued, QueuedPage};
use uuid::Uuid;

use crate::Worker;
use crate::border::{Answer, Question, Refusal};
use crate::catalog::Process;

const MESSAGES_AT_ONCE_MAX: u32 = 1000;

#[derive(Debug, Serialize, Deserialize)]
pub struct Handover {
    messages: QueuedPage,
    /// The last position that has been looked at.
    reached: i64,
    /// Whether all that is left has come under the new placement.
    is_last: bool,
}

/// Fetches one page.
pub async fn fetch(worker: &Worker, process: &Process, progress: &HistoryMove) -> Result<(), Refusal> {
    let HistoryMove { source, after, taken, .. } = progress.clone();
    worker.refresh_peers().await?;
    if worker.key_of(&source).is_none() {
        tracing::warn!(
            bundle = process.program.name,
            domain = source,
            "history stays in a domain that has been removed"
        );
        return Ok(worker.store.end_move(progress).await?);
    }
    let (key, _) = process.shared_name().expect("only a split version has moves");
    let Answer::History(handover) = worker.ask(&source, Question::History { key, after, taken }).await? else {
        return Err("it has answered another question".into());
    };
    if handover.is_last && handover.messages.is_empty() {
        return Ok(worker.store.end_move(progress).await?);
    }
    let (taken, process) = (handover.messages.iter().map(|(position, _)| *position).collect(), process.clone());
    let indexed = worker.compute(move || {
        let context = process.context(Timestamp::default());
        let known = handover.messages.into_iter().filter_map(|(_, it)| Some((find(context.application, &it)?, it)));
        let indexed = known.map(|((queue, pending), message)| {
            let slicings = context.application.slicings_of(queue);
            let slices = slicings.flat_map(|slicing| process.context(message.at).slices_of(slicing, queue, &pending));
            let slices = slices.collect();
            (message, slices)
        });
        indexed.collect()
    });
    let progress = HistoryMove { after: handover.reached, taken, ..progress.clone() };
    Ok(worker.store.import(after, &progress, &indexed.await).await?)
}

pub async fn hand_over(
    worker: &Worker,
    asker: &str,
    key: Uuid,
    after: i64,
    taken: &[i64],
) -> Result<Handover, Refusal> {
    let version = worker.fragment_shared_with(asker, key).await?;
    if !version.is_some_and(|version| matches!(version.phase, Phase::Active | Phase::Retired)) {
        return Err("it does not serve that version yet".into());
    }
    let catalog = worker.refresh_catalog().await?;
    let process = (0..).map_while(|net| catalog.fragment(key, net)).find(|it| it.rules().is_some());
    let process = process.ok_or("that version has no queues")?.clone();
    let home = process.program.domains.iter().position(|name| name == asker).expect("it shares the version") as u32;
    let application = process.rules().expect("it was found by them");
    let theirs = application
        .queues
        .iter()
        .enumerate()
        .filter(|(index, queue)| queue.homes.contains(&home) && application.slicings_of(*index).next().is_some());
    let queues = Vec::from_iter(theirs.map(|(_, queue)| queue.key));
    worker.store.remove_queued(&queues, taken).await?;
    let newest = worker.store.queued_before(&queues, i64::MAX, 1).await?.first().map_or(0, |(position, _)| *position);
    let mut messages = worker.store.queued_after(&queues, after, MESSAGES_AT_ONCE_MAX).await?;
    let reached = messages.last().map_or(after, |(position, _)| *position);
    let handover = worker.compute(move || {
        messages.retain(|(_, message)| {
            let context = process.context(message.at);
            find(context.application, message).is_some_and(|(queue, pending)| context.home_of(queue, &pending) == home)
        });
        Handover { messages, reached, is_last: reached >= newest }
    });
    Ok(handover.await)
}

/// Its queue, and the message as that evaluates it.
pub fn find(application: &Application, message: &Queued) -> Option<(usize, Pending)> {
    let index = application.queues.iter().position(|queue| queue.key == message.queue)?;
    Some((index, Pending::new(message.id, &application.queues[index].name, message.message.clone())))
}

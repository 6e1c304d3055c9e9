//! What every worker does to the history, in small transactions: fetching it, indexing it, and forgetting it.

use std::sync::Arc;
use std::time::Duration;

use staffel_space::{Kept, Result, Retention, Unindexed};
use tokio::time::{Instant, sleep, timeout};

use super::moving;
use crate::Worker;
use crate::border::Refusal;
use crate::catalog::Process;
use crate::limits::ROWS_PER_CHORE_MAX;

const MESSAGES_INDEXED_AT_ONCE_MAX: u32 = 2000;
const RETRY_PAUSE: Duration = Duration::from_millis(500);
const FORGETTING_PAUSE: Duration = Duration::from_secs(5);
/// Messages that only their slices keep are looked at again and again, so the pause grows with the time that this takes.
const PAUSE_PER_LOOK: u32 = 50;
const FORGETTING_PAUSE_MAX: Duration = Duration::from_secs(600);

pub async fn run(worker: Arc<Worker>) {
    tokio::join!(biased; catch_up(&worker), forget(&worker));
}

async fn catch_up(worker: &Worker) {
    let (mut catalogs, mut last_trouble) = (worker.catalog.subscribe(), None);
    loop {
        _ = catalogs.wait_for(|catalog| catalog.applications.is_catching_up).await;
        let trouble = catch_up_a_little(worker).await.err().map(|why| why.to_string());
        if let Some(why) = &trouble {
            if trouble != last_trouble {
                tracing::info!(why, "the history of queues will be caught up with later");
            }
            sleep(RETRY_PAUSE).await;
        }
        last_trouble = trouble;
    }
}

async fn catch_up_a_little(worker: &Worker) -> std::result::Result<(), Refusal> {
    let (catalog, progress) = (worker.catalog(), worker.store.catching_up().await?);
    let version = |deployment| catalog.applications.of_deployment(deployment);
    for (unindexed, process) in progress.unindexed.iter().filter_map(|it| Some((it, version(it.deployment)?))) {
        index(worker, process, unindexed).await?;
    }
    // A domain that does not answer must not keep the others waiting for ever.
    let mut trouble = Ok(());
    for (unfinished, process) in progress.moves.iter().filter_map(|it| Some((it, version(it.deployment)?))) {
        trouble = trouble.and(moving::fetch(worker, process, unfinished).await);
    }
    if worker.refresh_catalog().await?.generation != catalog.generation {
        worker.announce_catalog().await;
    } else if progress.unindexed.is_empty() && progress.moves.is_empty() {
        sleep(RETRY_PAUSE).await;
    }
    trouble
}

/// The active version indexes its new messages itself, so this is over once it has passed one that was the newest.
async fn index(worker: &Worker, process: &Process, from: &Unindexed) -> Result<()> {
    let newest =
        worker.store.queued_before(&[from.queue], i64::MAX, 1).await?.first().map_or(0, |(position, _)| *position);
    let page = worker.store.queued_after(&[from.queue], from.after, MESSAGES_INDEXED_AT_ONCE_MAX).await?;
    let reached = page.last().map(|(position, _)| *position).filter(|position| *position < newest);
    let (process, key) = (process.clone(), from.slicing);
    let entries = worker.compute(move || {
        let (application, mut entries) = (process.rules().expect("it has slicings"), Vec::new());
        let slicing = application.slicings.iter().find(|slicing| slicing.key == key).expect("it has declared it");
        for (position, message) in page {
            let (queue, pending) = moving::find(application, &message).expect("it has declared it");
            let slices = process.context(message.at).slices_of(slicing, queue, &pending);
            entries.extend(slices.into_iter().map(|slice| (position, message.at, slice.key)));
        }
        entries
    });
    worker.store.index(from, reached, &entries.await).await
}

async fn forget(worker: &Worker) {
    let (mut catalogs, mut pause) = (worker.catalog.subscribe(), FORGETTING_PAUSE);
    loop {
        _ = timeout(pause, catalogs.changed()).await;
        let start = Instant::now();
        // The lease reports an outage.
        _ = forget_once(worker).await;
        pause = (start.elapsed() * PAUSE_PER_LOOK).clamp(FORGETTING_PAUSE, FORGETTING_PAUSE_MAX);
    }
}

async fn forget_once(worker: &Worker) -> Result<()> {
    let catalog = worker.catalog();
    for served in catalog.applications.all() {
        let application = served.application();
        for (index, queue) in application.queues.iter().enumerate() {
            let Some(age) = queue.retention else { continue };
            let kept =
                application.slicings_of(index).map(|it| Kept { slicing: it.key, last: it.last, age: it.retention });
            let retention = Retention { deployment: served.deployment(), queue: queue.key, age, kept: kept.collect() };
            let mut next = Some(0);
            while let Some(after) = next {
                let start = Instant::now();
                next = worker.store.forget(&retention, after, ROWS_PER_CHORE_MAX).await?;
                // Leaves the database to the new messages half of the time.
                sleep(start.elapsed()).await;
            }
        }
    }
    Ok(())
}

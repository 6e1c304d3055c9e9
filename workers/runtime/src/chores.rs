//! What every worker does now and then, in small transactions: releasing paused work, counting, forgetting, and purging.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use staffel_space::Result;
use tokio::time::{Instant, sleep, timeout};

use crate::Worker;
use crate::limits::ROWS_PER_CHORE_MAX;

const PAUSE: Duration = Duration::from_secs(5);

pub async fn run(worker: Arc<Worker>) {
    loop {
        // The lease reports an outage.
        let most = worker.settings.unmatched_max;
        if let Ok(stored) = worker.store.count_messages(most).await {
            worker.room_for_messages.store((most - stored) as i64, Ordering::Relaxed);
        }
        _ = timeout(PAUSE, worker.chores.notified()).await;
        while let Ok(true) = round(&worker).await {}
    }
}

/// True if more is left.
async fn round(worker: &Worker) -> Result<bool> {
    // Afresh, so that nothing is deleted under a retention that has been withdrawn.
    let catalog = worker.refresh_catalog().await?;
    worker.retire_forgotten_ad_hoc(&catalog).await?;
    let paused: Vec<_> = catalog.processes().filter(|it| it.controls.is_paused).map(|it| it.id).collect();
    let released = worker.store.release(&paused, ROWS_PER_CHORE_MAX).await?;
    if released > 0 {
        worker.alarm.ring_within(Duration::ZERO);
    }
    if released == u64::from(ROWS_PER_CHORE_MAX) {
        return Ok(true);
    }
    let mut more = worker.store.tidy().await?;
    for (process, retention) in catalog.controls.retentions() {
        let (start, expired) = (Instant::now(), worker.store.expired(process, retention, ROWS_PER_CHORE_MAX).await?);
        if !expired.is_empty() {
            let purged = worker.store.purge(&expired).await?;
            worker.metrics.purged.inc_by(purged);
            tracing::debug!(%process, purged, "purged instances");
            more |= expired.len() == ROWS_PER_CHORE_MAX as usize;
            // Leaves the database to the running instances half of the time.
            sleep(start.elapsed()).await;
        }
    }
    Ok(more)
}

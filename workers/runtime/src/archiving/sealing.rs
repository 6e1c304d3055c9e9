//! Sealing the instances that their process's policy sends to the archive.

use std::collections::BTreeSet;
use std::time::Duration;

use staffel_archive::Result;
use staffel_limits::INSTANCES_PER_CONTAINER_MAX;
use staffel_space::{Error, Subject};
use tokio::time::timeout;
use uuid::Uuid;

use super::dossier::{self, Definitions};
use crate::Worker;

const PAUSE: Duration = Duration::from_secs(1);
const TURN_TIME: Duration = Duration::from_secs(30);
/// As Postgres has them. One instance may be larger.
const CONTAINER_BYTES_MAX: u64 = 8 << 20;
/// The next one is sealed while these get their copies. Without enough nodes, no more pile up.
const UNCONFIRMED_MAX: i64 = 3;
/// How long an instance that is due may wait for others to share its container, if its policy is no shorter.
const LINGER_TIME_MAX: Duration = Duration::from_secs(3600);

pub async fn run(worker: &Worker) {
    loop {
        // The lease reports an outage.
        if !round(worker).await.unwrap_or(false) {
            _ = timeout(PAUSE, worker.archive.confirmations.notified()).await;
        }
    }
}

/// True if it has sealed something.
async fn round(worker: &Worker) -> Result<bool> {
    worker.archive().require_vault().await?;
    // Afresh, so that nothing leaves under a policy that has been withdrawn.
    let (catalog, store) = (worker.refresh_catalog().await?, worker.store.archive());
    let (mut has_sealed, mut trouble) = (false, None);
    for (process, age) in catalog.controls.archivings() {
        if !store.take_turn(worker.id, TURN_TIME).await? || store.state().await?.totals.unconfirmed >= UNCONFIRMED_MAX {
            return Ok(has_sealed);
        }
        match seal_some(worker, process, age).await {
            Ok(is_done) => has_sealed |= is_done,
            Err(why) => trouble = Some(format!("the instances of {process} stay in Postgres: {why}")),
        }
    }
    if trouble != store.state().await?.trouble {
        trouble.iter().for_each(|why| tracing::warn!("{why}"));
        store.set_trouble(trouble.as_deref()).await?;
    }
    Ok(has_sealed)
}

async fn seal_some(worker: &Worker, process: &Subject, age: Duration) -> Result<bool> {
    let Some((due, bytes)) = choose(worker, process, age).await? else { return Ok(false) };
    let mut draft = worker.archive().draft(bytes).await?;
    let (all, mut definitions) = (worker.store.archive().export(&due).await?, Definitions::new());
    for (bundle, version) in BTreeSet::from_iter(all.iter().map(|it| (it.instance.bundle.clone(), it.instance.version)))
    {
        let found = worker.definition(&bundle, version).await?;
        definitions
            .insert((bundle, version), found.ok_or_else(|| Error::Refused("their definition is gone".into()))?.0);
    }
    let marks = Vec::from_iter(all.iter().map(|it| (it.instance.id, it.mark)));
    if marks.is_empty() {
        return Ok(false);
    }
    draft.manifest.entries = all.iter().map(|it| dossier::entry(draft.manifest.id, it)).collect();
    let (sealed, draft) = worker.compute(move || (dossier::seal(&draft, all, &definitions), draft)).await;
    let sealed = sealed.map_err(|error| Error::Refused(format!("they cannot be sealed: {error}")))?;
    let count = marks.len() as u64;
    let is_deposited = worker.archive().deposit_instances(&draft, sealed, marks).await?;
    worker.metrics.sealed.inc_by(if is_deposited { count } else { 0 });
    Ok(is_deposited)
}

/// Those for the next container, and their weight.
async fn choose(worker: &Worker, process: &Subject, age: Duration) -> Result<Option<(Vec<Uuid>, u64)>> {
    let due = worker.store.expired(process, age, INSTANCES_PER_CONTAINER_MAX).await?;
    let is_full = due.len() == INSTANCES_PER_CONTAINER_MAX as usize;
    if due.is_empty() || !is_full && worker.store.expired(process, age + age.min(LINGER_TIME_MAX), 1).await?.is_empty()
    {
        return Ok(None);
    }
    let (mut chosen, mut bytes) = (Vec::new(), 0);
    for (id, weight) in worker.store.archive().weights(&due).await? {
        if chosen.is_empty() || bytes + weight <= CONTAINER_BYTES_MAX {
            chosen.push(id);
            bytes += weight;
        }
    }
    Ok(Some((chosen, bytes)))
}

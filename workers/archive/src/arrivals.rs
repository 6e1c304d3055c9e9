//! Taking a copy from other nodes.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};
use staffel_custody::{Arrival, Condition, FileId, Holding, Label};
use staffel_space::Versioned;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{sleep, timeout};

use crate::Request;
use crate::node::{ArchiveError, Node, Result, refusal};

/// Each holds up to 30 MiB.
const ARRIVALS_AT_ONCE_MAX: usize = 2;
const ARRIVAL_LIFETIME: Duration = Duration::from_secs(30);
/// After this long the asker hears that the copy is arriving, and asks again later.
const ASKER_PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct Job {
    label: Label,
    sources: Vec<String>,
    file: FileId,
    outcome: oneshot::Sender<Result<Holding>>,
}

impl Node<'_> {
    pub(crate) async fn keep(self, label: Label, sources: Vec<String>) -> Result<Holding> {
        let (membership, file) = (self.member_with_vault().await?.membership, self.new_file());
        self.clear_up(&label).await?;
        let reserved = self.update(&label, |record, now| match record.holding(&membership, now) {
            _ if record.label != label => Err(refusal("it knows another container by this id")),
            Holding::Absent | Holding::Damaged if record.arrival.is_some() => Ok(Some(Holding::Arriving)),
            Holding::Absent | Holding::Damaged => {
                record.arrival = Some(Arrival { file, lapses_at: now + ARRIVAL_LIFETIME });
                record.review_by(now + ARRIVAL_LIFETIME);
                Ok(None)
            }
            holding => Ok(Some(holding)),
        });
        match reserved.await?? {
            Some(Holding::Sound | Holding::Unchecked) => return self.verify(label.id).await,
            Some(holding) => return Ok(holding),
            None => {}
        }
        let (outcome, done) = oneshot::channel();
        _ = self.archive.jobs.send(Job { label, sources, file, outcome });
        timeout(ASKER_PATIENCE, done).await.ok().and_then(|it| it.ok()).unwrap_or(Ok(Holding::Arriving))
    }

    pub(crate) async fn take_arrivals(self) {
        let (room, mut queue) = (Semaphore::new(ARRIVALS_AT_ONCE_MAX), self.archive.job_queue.lock().await);
        let mut under_way = FuturesUnordered::new();
        loop {
            tokio::select! {
                biased;
                Some(()) = under_way.next() => {}
                Some(job) = queue.recv() => under_way.push(self.carry_out(job, &room).boxed()),
            }
        }
    }

    async fn carry_out(self, Job { label, sources, file, outcome }: Job, room: &Semaphore) {
        let renew = async {
            loop {
                sleep(ARRIVAL_LIFETIME / 3).await;
                let renewal = self.update(&label, |record, now| {
                    record
                        .arrival
                        .iter_mut()
                        .filter(|it| it.file == file)
                        .for_each(|it| it.lapses_at = now + ARRIVAL_LIFETIME)
                });
                _ = renewal.await;
            }
        };
        let fetched = tokio::select! { biased; fetched = self.fetch(&label, &sources, file, room) => fetched, never = renew => never };
        _ = outcome.send(self.conclude(&label, &sources, file, fetched).await);
    }

    async fn fetch(self, label: &Label, sources: &[String], file: FileId, room: &Semaphore) -> Result<()> {
        // Its bytes count already, so two that arrive at once cannot both take the last of the quota.
        let mut status = self.member().await?.status();
        status.totals.bytes -= label.bytes as i64;
        let is_replacing = self.record(label.id).await?.copy.is_some();
        status.objection(label.bytes).filter(|_| !is_replacing).map_or(Ok(()), |why| Err(refusal(why)))?;
        let (_turn, vault, mut sources) = (room.acquire().await, &self.archive.vault, sources);
        loop {
            match vault.write(label.id, file, self.pieces(label, sources.to_vec())).await {
                Err(error @ ArchiveError::Damaged(_)) => {
                    _ = self.ask(&sources[0], Request::Verify(label.id)).await;
                    sources = Some(&sources[1..]).filter(|rest| !rest.is_empty()).ok_or(error)?;
                }
                written => break written?,
            }
        }
        self.read_through(label, file).await?;
        vault.write_label(label, file).await?;
        self.member_with_vault().await.map(drop)
    }

    async fn conclude(self, label: &Label, sources: &[String], file: FileId, fetched: Result<()>) -> Result<Holding> {
        let membership = self.member().await?.membership;
        let concluded = self.update(label, |record, now| {
            match &mut record.arrival {
                Some(arrival) if arrival.file == file && fetched.is_err() => arrival.lapses_at = now,
                Some(arrival) if arrival.file == file => {
                    record.take_arrival(Condition::Verified(now.max(membership.doubted_at)));
                    record.holders.extend(sources.iter().cloned().chain([self.site.domain().to_owned()]));
                }
                _ if record.copy.is_some_and(|copy| copy.file == file) => {}
                _ => _ = record.rubbish.insert(file),
            }
            // In case the asker does not get to finish its review.
            record.review_by(now + ARRIVAL_LIFETIME);
            record.holding(&membership, now)
        });
        let holding = concluded.await?;
        _ = self.clear_up(label).await;
        fetched?;
        self.archive.counts.taken.fetch_add(1, Relaxed);
        tracing::debug!(container = %label.id, "took a copy into the archive");
        Ok(holding)
    }

    /// Ends an arrival that has lapsed, and removes rubbish. What has arrived whole is kept, since it may be the last copy.
    pub(crate) async fn clear_up(self, label: &Label) -> Result<()> {
        let (now, mut found) = self.site.store().records(&[label.id]).await?;
        let Some(Versioned { record, .. }) = found.pop() else { return Ok(()) };
        let lapsed = record.arrival.filter(|arrival| arrival.lapses_at <= now);
        if let Some(arrival) = lapsed {
            let is_whole = self.read_through(&record.label, arrival.file).await.is_ok();
            self.member_with_vault().await?;
            let ended = self.update(label, |record, now| match record.arrival == lapsed {
                true if is_whole => {
                    record.take_arrival(Condition::Unchecked);
                    record.review_by(now);
                }
                true => record.abandon_arrival(),
                false => {}
            });
            ended.await?;
        }
        if lapsed.is_some() || !record.rubbish.is_empty() { self.remove_rubbish(label).await } else { Ok(()) }
    }
}

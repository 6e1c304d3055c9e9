//! Taking calls from the exchange, as many for each partner as its settings allow.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::StreamExt;
use staffel_space::{Delivery, Queue};
use tokio::sync::Semaphore;
use tokio::sync::mpsc::UnboundedSender;
use tokio_util::task::AbortOnDropHandle;

use super::claiming::Lot;
use super::gate::Gate;
use crate::Worker;

const LOTS_PER_ROOM: usize = 8;

type Lots = UnboundedSender<Lot>;

/// By the newest version's settings.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Consumer {
    queue: Queue,
    /// How many calls this worker makes at once.
    concurrency: u32,
    is_capped: bool,
}

/// Keeps one consumer for each partner of the catalog that is not paused.
pub async fn consume(worker: Arc<Worker>, lots: Lots) {
    let mut catalogs = worker.catalog.subscribe();
    let mut consumers = BTreeMap::new();
    loop {
        let catalog = catalogs.borrow_and_update().clone();
        let mut running = std::mem::take(&mut consumers);
        for (partner, (process, link)) in catalog.partners() {
            let (controls, concurrency) =
                (process.partner_controls(link), process.partner(link).1.settings.concurrency);
            let consumer =
                Consumer { queue: process.queue(link), concurrency, is_capped: controls.max_calls.is_some() };
            if !controls.is_paused {
                let start = || tokio::spawn(consumer.clone().run(worker.clone(), worker.gate(partner), lots.clone()));
                let task = running.remove(&consumer).unwrap_or_else(|| AbortOnDropHandle::new(start()));
                consumers.insert(consumer, task);
            }
        }
        drop((running, catalog));
        _ = catalogs.changed().await;
    }
}

impl Consumer {
    /// A worker with no share of a cap keeps away from the queue, or it would sit on calls that others could make.
    async fn run(self, worker: Arc<Worker>, gate: Arc<Gate>, lots: Lots) {
        let (room, mut share) = (gate.room(self.concurrency), gate.share.subscribe());
        loop {
            _ = share.wait_for(|share| !self.is_capped || share.allowed > 0).await;
            let loses_share = async { _ = share.wait_for(|share| self.is_capped && share.allowed == 0).await };
            tokio::select! { biased; () = loses_share => {}, () = self.take_all(&worker, &gate, &room, &lots) => return }
        }
    }

    async fn take_all(&self, worker: &Arc<Worker>, gate: &Arc<Gate>, room: &Arc<Semaphore>, lots: &Lots) {
        // Several lots fit the room, so that little of it is idle while the next one waits.
        let most = if self.is_capped { 1 } else { self.concurrency as usize };
        let per_lot = most.div_ceil(LOTS_PER_ROOM);
        let mut deliveries = worker.exchange.consume(&self.queue);
        while let Some(Delivery { mut calls, acknowledge }) = deliveries.next().await {
            // It may have been packed under a higher limit.
            if calls.len() > most {
                worker.exchange.publish(&self.queue, calls.split_off(most));
            }
            let (mut rest, mut acknowledge) = (&calls[..], Some(acknowledge));
            while acknowledge.is_some() {
                let ids = rest.split_off(..per_lot.min(rest.len())).expect("so many are left");
                let room = room.clone().acquire_many_owned(ids.len() as u32).await.expect("it is never closed");
                let (term, mut calls) = (worker.lease.held().await, Vec::new());
                for id in ids {
                    let pass = gate.enter(self.is_capped).await;
                    calls.extend(worker.calls.take_off(*id).map(|in_flight| (in_flight, pass)));
                }
                _ = lots.send(Lot { calls, room, term, acknowledge: acknowledge.take_if(|_| rest.is_empty()) });
            }
        }
    }
}

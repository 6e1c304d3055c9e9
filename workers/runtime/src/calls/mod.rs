//! Calls to partners: published to the exchange, claimed by whichever worker receives them, made outside any
//! transaction, and answered through the inbox.

pub mod address;
mod breaker;
pub mod claiming;
mod client;
mod consumer;
mod gate;
mod gateway;
mod http;
mod login;
mod mail;
mod making;
mod network;
pub mod policy;
mod post;
mod shares;
mod smtp;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use staffel_space::WorkId;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::Worker;
use crate::limits::CALLS_PER_MESSAGE_MAX;

pub use breaker::Outage;
pub use client::Client;
pub use consumer::consume;
pub use network::Network;
pub use policy::Failure;
pub use post::{Answered, Post, Unanswered};
pub use shares::Report;
pub use smtp::{Mail, Mailer};

type Ids = Arc<watch::Sender<HashSet<WorkId>>>;

#[derive(Default)]
pub struct Calls {
    in_flight: Ids,
    gates: gate::Gates,
    pub draining: CancellationToken,
}

/// While this lives, the worker ignores further deliveries of the call.
pub struct InFlight {
    id: WorkId,
    all: Ids,
}

impl Drop for InFlight {
    fn drop(&mut self) {
        self.all.send_if_modified(|all| all.remove(&self.id) && all.is_empty());
    }
}

impl Calls {
    pub fn is_in_flight(&self, id: WorkId) -> bool {
        self.in_flight.borrow().contains(&id)
    }

    pub async fn all_over(&self) {
        _ = self.in_flight.subscribe().wait_for(HashSet::is_empty).await;
    }

    fn take_off(&self, id: WorkId) -> Option<InFlight> {
        let mut new = false;
        self.in_flight.send_if_modified(|all| {
            new = all.insert(id);
            false
        });
        new.then(|| InFlight { id, all: self.in_flight.clone() })
    }
}

/// The same for every attempt and every replay of a call.
pub fn idempotency_key(id: WorkId) -> String {
    format!("{}-{}", id.owner, id.serial)
}

pub fn call_of_key(key: &str) -> Option<WorkId> {
    let (owner, serial) = key.rsplit_once('-')?;
    Some(WorkId { owner: owner.parse().ok()?, serial: serial.parse().ok()? })
}

impl Worker {
    /// Takes calls with their process and partner link.
    pub(crate) fn publish_calls(&self, calls: Vec<(WorkId, i32, u32)>) {
        let mut by_partner = BTreeMap::<_, Vec<_>>::new();
        calls.into_iter().for_each(|(id, process, link)| by_partner.entry((process, link)).or_default().push(id));
        let catalog = self.catalog();
        for ((process, link), calls) in by_partner {
            // A process that this worker has not heard of yet is left to the next sweep.
            let Some(process) = catalog.process(process) else { continue };
            // Less than a worker's room for this partner, so that a burst is spread over the fleet.
            let per_message = match process.partner_controls(link) {
                controls if controls.is_paused => continue,
                controls if controls.max_calls.is_some() => 1,
                _ => (process.partner(link).1.settings.concurrency / 2).clamp(1, CALLS_PER_MESSAGE_MAX),
            };
            let queue = process.queue(link);
            calls.chunks(per_message as usize).for_each(|calls| self.exchange.publish(&queue, calls.to_vec()));
        }
    }
}

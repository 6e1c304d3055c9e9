//! The lease that keeps a worker's claims alive.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use staffel_space::{LEASE, Notice};
use tokio::sync::{Notify, watch};
use tokio::time::{Instant, sleep};

use crate::Worker;
use crate::lock::locked;

const RENEWAL_PAUSE: Duration = Duration::from_millis(700);
/// While its share of a partner's calls is yet to be made known.
const HASTY_PAUSE: Duration = Duration::from_millis(10);
const RETRY_PAUSE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Lease {
    state: Mutex<State>,
    /// Not a watch, which wakes in random order, so that a simulation can be replayed.
    renewed: Notify,
    /// The catalog's generation at the last renewal.
    pub generation: watch::Sender<i64>,
}

#[derive(Default)]
struct State {
    term: Term,
    /// Counted from before the renewal was sent, so never later than the store reckons.
    until: Option<Instant>,
    error: Option<String>,
}

/// A stretch of time in which the lease never ran out, and so no claim of this worker can have lapsed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Term(u64);

impl State {
    fn is_held(&self) -> bool {
        self.until.is_some_and(|until| Instant::now() < until)
    }
}

impl Lease {
    pub async fn held(&self) -> Term {
        loop {
            let renewed = self.renewed.notified();
            let term = self.term();
            if self.has_lasted(term) {
                return term;
            }
            renewed.await;
        }
    }

    pub fn term(&self) -> Term {
        locked(&self.state).term
    }

    pub fn has_lasted(&self, term: Term) -> bool {
        let state = locked(&self.state);
        state.term == term && state.is_held()
    }

    /// Returns the error of the renewal before, if that failed.
    fn extend(&self, until: Instant) -> Option<String> {
        let mut state = locked(&self.state);
        state.term.0 += u64::from(!state.is_held());
        state.until = Some(until);
        self.renewed.notify_waiters();
        state.error.take()
    }

    pub fn trouble(&self) -> Option<String> {
        let state = locked(&self.state);
        state.error.clone().or_else(|| (!state.is_held()).then(|| "the database has not renewed the lease".into()))
    }
}

pub async fn keep(worker: Arc<Worker>) {
    let lease = &worker.lease;
    loop {
        let sent = Instant::now();
        let (catalog, term) = (worker.catalog(), lease.term());
        match worker.store.renew_lease(worker.id, &worker.report(&catalog)).await {
            Ok(renewal) => {
                worker.suspects.learn(renewal.hands);
                let is_settled = worker.share_caps(&catalog, &renewal.reports, lease.has_lasted(term));
                if lease.extend(sent + LEASE).is_some() {
                    tracing::info!("connected to the database again");
                    worker.greet_all();
                }
                lease
                    .generation
                    .send_if_modified(|known| std::mem::replace(known, renewal.generation) != renewal.generation);
                if !renewal.dead.is_empty() {
                    // It may have put old calls off for minutes, and died before it published them.
                    worker.exchange.notify(Some(worker.id), Notice::Reconnected);
                }
                for dead in renewal.dead {
                    tracing::warn!(worker = %dead, "a worker has died; its calls are retried or parked");
                    worker.alarm.ring_within(Duration::ZERO);
                }
                sleep(if is_settled { RENEWAL_PAUSE } else { HASTY_PAUSE }).await;
            }
            Err(error) => {
                if locked(&lease.state).error.replace(error.to_string()).is_none() {
                    tracing::warn!(%error, "work waits until the database is back");
                }
                sleep(RETRY_PAUSE).await;
            }
        }
    }
}

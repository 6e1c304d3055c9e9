//! Collecting what other domains send.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{FutureExt, StreamExt};
use staffel_space::{Mail, Notice};
use tokio::task::JoinSet;
use tokio::time::Instant;

use super::envelope::Dropped;
use super::{Dispatch, envelope, incoming};
use crate::Worker;

const WARNING_PAUSE: Duration = Duration::from_secs(10);

/// Keeps away from the broker while no domain is added.
pub async fn collect(worker: &Arc<Worker>) {
    let mut neighbours = worker.border.neighbours.subscribe();
    loop {
        _ = neighbours.wait_for(|neighbours| !neighbours.is_empty()).await;
        tokio::select! { biased; _ = neighbours.wait_for(|all| all.is_empty()) => {}, () = read_all(worker) => {} }
    }
}

async fn read_all(worker: &Arc<Worker>) {
    let border = &worker.border;
    let mut mailbox = border.courier.collect(&envelope::mailbox(&worker.settings.domain, &border.identity.key));
    let (mut handlers, mut warnings) = (JoinSet::new(), Warnings::default());
    while let Some(mail) = mailbox.next().await {
        while handlers.try_join_next().is_some() {}
        let Mail::Message { bytes, acknowledge } = mail else {
            worker.greet_all();
            continue;
        };
        let opened = match open(worker, &bytes) {
            Ok((_, Dispatch::Answer(ticket, _))) if ticket.worker != worker.id => {
                worker.exchange.notify(Some(ticket.worker), Notice::Forwarded(bytes));
                None
            }
            opened => opened.map_err(|why| warnings.add(&why)).ok(),
        };
        let worker = worker.clone();
        handlers.spawn(async move {
            if let Some((from, dispatch)) = opened {
                // A message that is never acknowledged would narrow the mailbox for good.
                _ = AssertUnwindSafe(incoming::handle(&worker, &from, dispatch)).catch_unwind().await;
            }
            acknowledge.await;
        });
    }
    std::future::pending().await
}

/// Takes an answer that has reached another worker of the fleet.
pub fn take_forwarded(worker: &Worker, bytes: &[u8]) {
    if let Ok((from, Dispatch::Answer(ticket, piece))) = open(worker, bytes) {
        worker.border.asks.hear(&from, ticket, piece);
    }
}

fn open(worker: &Worker, bytes: &[u8]) -> Result<(String, Dispatch), Dropped> {
    let opened = worker.border.identity.open(bytes, |name| worker.key_of(name));
    match &opened {
        Ok((from, _)) => _ = worker.border.neighbour(from).map(|it| it.bad_signature().take()),
        // Only one worker of the fleet gets a message, and any may be asked why that domain is silent.
        Err(Dropped::BadlySigned(from)) if note_bad_signature(worker, from) => {
            worker.exchange.notify(None, Notice::BadlySigned(from.clone()));
        }
        Err(_) => {}
    }
    opened
}

/// Whether that is news.
pub fn note_bad_signature(worker: &Worker, domain: &str) -> bool {
    let Some(neighbour) = worker.border.neighbour(domain) else { return false };
    let mut noted = neighbour.bad_signature();
    let is_news = noted.is_none_or(|noted| noted.elapsed() >= WARNING_PAUSE);
    if is_news {
        *noted = Some(Instant::now());
    }
    is_news
}

#[derive(Default)]
struct Warnings {
    last: Option<Instant>,
    dropped: u64,
}

impl Warnings {
    fn add(&mut self, why: &Dropped) {
        self.dropped += 1;
        if self.last.is_none_or(|last| last.elapsed() >= WARNING_PAUSE) {
            self.last = Some(Instant::now());
            tracing::warn!(why = why.to_string(), dropped_so_far = self.dropped, "dropped a message at the border");
        }
    }
}

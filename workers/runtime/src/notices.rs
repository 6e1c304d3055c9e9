//! Acting on what other workers, the exchange and the lease have to tell.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use staffel_space::Notice;

use crate::{Worker, border};

pub async fn follow(worker: Arc<Worker>) {
    let mut notices = worker.exchange.notices();
    let mut generations = worker.lease.generation.subscribe();
    generations.mark_changed();
    loop {
        let notice = tokio::select! {
            biased;
            _ = generations.changed() => Notice::CatalogChanged,
            Some(notice) = notices.next() => notice,
        };
        let handled = match notice {
            Notice::CatalogChanged => worker.refresh_catalog().await.map(drop),
            Notice::Reconnected => {
                worker.lines.wake(&[], 0);
                worker.store.hasten_calls().await.map(|()| worker.alarm.ring_within(Duration::ZERO))
            }
            Notice::Written { by, .. } if by == worker.id => Ok(()),
            Notice::Written { keys, first, .. } => {
                worker.lines.wake(&keys, first);
                Ok(())
            }
            Notice::Forwarded(message) => {
                border::take_forwarded(&worker, &message);
                Ok(())
            }
            Notice::BadlySigned(domain) => {
                border::note_bad_signature(&worker, &domain);
                Ok(())
            }
            Notice::Replied(requests) => {
                worker.waiters.look_for(requests);
                Ok(())
            }
        };
        if let Err(error) = handled {
            tracing::debug!(%error, "could not act on a notice");
            tokio::time::sleep(Duration::from_millis(200)).await;
            generations.mark_changed();
        }
    }
}

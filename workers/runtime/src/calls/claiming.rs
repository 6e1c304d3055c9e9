//! The loop that claims calls and starts them. It commits apart from the strata, so that calls are made while those fire.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures_util::future::{BoxFuture, join_all};
use staffel_space::{Error, Result, Work, WorkId};
use tokio::sync::OwnedSemaphorePermit;
use tokio::sync::mpsc::UnboundedReceiver;

use super::gate::Pass;
use super::{InFlight, making};
use crate::Worker;
use crate::lease::Term;
use crate::limits::{LOTS_PER_CLAIM_MAX, OUTAGE_PAUSE};
use crate::task::Claimed;

/// Calls of one delivery, for which the worker has room.
pub struct Lot {
    pub calls: Vec<(InFlight, Pass)>,
    pub room: OwnedSemaphorePermit,
    pub term: Term,
    /// With the delivery's last lot.
    pub acknowledge: Option<BoxFuture<'static, ()>>,
}

pub async fn run(worker: Arc<Worker>, mut inbox: UnboundedReceiver<Lot>) {
    let mut lots = Vec::new();
    while inbox.recv_many(&mut lots, LOTS_PER_CLAIM_MAX).await > 0 {
        let wanted: Vec<_> = lots.iter().flat_map(|lot| &lot.calls).map(|(in_flight, _)| in_flight.id).collect();
        let mut claimed = loop {
            match claim(&worker, &wanted).await {
                Ok(claimed) => break claimed,
                Err(Error::Refused(why)) => {
                    tracing::error!(why, "a claim was refused; the sweep will offer its calls again");
                    break BTreeMap::new();
                }
                Err(error) if worker.lease.trouble().is_none() => tracing::warn!(%error, "a claim will be tried again"),
                Err(_) => {}
            }
            tokio::time::sleep(OUTAGE_PAUSE).await;
        };
        let mut acknowledgements = Vec::new();
        for Lot { calls, mut room, term, acknowledge } in lots.drain(..) {
            for (in_flight, pass) in calls {
                if let Some(work) = claimed.remove(&in_flight.id) {
                    tokio::spawn(start(worker.clone(), work, in_flight, (room.split(1), pass), term));
                }
            }
            acknowledgements.extend(acknowledge);
        }
        tokio::spawn(join_all(acknowledgements));
    }
}

async fn claim(worker: &Worker, calls: &[WorkId]) -> Result<BTreeMap<WorkId, Work>> {
    let claims = worker.store.claim(worker.id, calls).await?;
    // The partner may just have been paused or given another address.
    if claims.generation.is_some_and(|generation| generation != worker.catalog().generation) {
        // The claims stand whatever the error, and the next try finds them again.
        worker.refresh_catalog().await.map_err(|error| Error::Unavailable(error.to_string()))?;
    }
    Ok(claims.calls.into_iter().map(|work| (work.id, work)).collect())
}

async fn start(
    worker: Arc<Worker>,
    work: Work,
    in_flight: InFlight,
    (room, pass): (Option<OwnedSemaphorePermit>, Pass),
    term: Term,
) {
    let Work { id, process, frame, activity, .. } = work;
    let call = Claimed { id, process, frame, activity: activity.unwrap_or(0), _in_flight: in_flight };
    let task = making::make(&worker, &work, call, pass.gate(), term).await;
    drop((room, pass));
    worker.inbox.push(task);
}

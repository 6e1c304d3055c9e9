//! Messages for the queues of another domain. A repeat is known by the row of its request, as a caller's is.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use staffel_space::WorkId;
use tokio::sync::oneshot;
use tokio::time::Instant;
use uuid::Uuid;

use super::parcels::Freight;
use super::petitions::FINGERPRINT;
use super::{Answer, Question};
use crate::queues::QueueBody;
use crate::task::{Client, Origin, Posting, Task};
use crate::{Catalog, Worker, codec};

/// Longer than any domain is away, or any backup is old.
const REMEMBERED_FOR: Duration = Duration::from_secs(365 * 86_400);

#[derive(Serialize, Deserialize)]
pub struct Shipment {
    pub id: Uuid,
    /// The number of the sender's version, and what all its domains call its rules.
    pub version: i32,
    pub process: (Uuid, usize),
    pub body: QueueBody,
}

/// Takes shipments, or the rows of those that have to be asked for. Returns the rows of those that are committed.
pub async fn receive(worker: &Worker, from: &str, shipments: Vec<Result<Shipment, WorkId>>) -> Vec<WorkId> {
    let (mut catalog, mut admissions) = (worker.catalog(), Vec::new());
    for shipment in shipments {
        let Some(shipment) = whole(worker, from, shipment).await else { continue };
        if !shipment.is_welcome(&catalog, from) {
            catalog = worker.refresh_catalog().await.unwrap_or(catalog);
        }
        if !shipment.is_welcome(&catalog, from) {
            tracing::warn!(domain = from, "messages stay with their sender, since their queues are not deployed here");
            continue;
        }
        let Ok(room) = worker.room.clone().acquire_owned().await else { continue };
        let ((admission, admitted), Shipment { id: request, body, .. }) = (oneshot::channel(), shipment);
        let (fingerprint, since) = (FINGERPRINT, Instant::now());
        let origin = Origin::Client(Client {
            request,
            fingerprint,
            in_doubt: false,
            trouble: None,
            since,
            admission,
            _room: room,
        });
        worker.inbox.push(Task::Posting(Box::new(Posting {
            body,
            generation: None,
            origin,
            remembered_for: REMEMBERED_FOR,
        })));
        admissions.push((WorkId::of_queues(request), admitted));
    }
    let mut receipts = Vec::new();
    for (row, admitted) in admissions {
        receipts.extend(matches!(admitted.await, Ok(Ok(_))).then_some(row));
    }
    receipts
}

async fn whole(worker: &Worker, from: &str, shipment: Result<Shipment, WorkId>) -> Option<Shipment> {
    let Err(row) = shipment else { return shipment.ok() };
    let Answer::Freight(bytes) = worker.ask(from, Question::Freight(row)).await.ok()? else { return None };
    let Freight::Messages(shipment) = codec::decode(&bytes?, "a parcel").ok()? else { return None };
    Some(shipment)
}

impl Shipment {
    /// Whether its bundle is served here, in its sender's version or a later one, and the sender has a part in either.
    fn is_welcome(&self, catalog: &Catalog, sender: &str) -> bool {
        let Some(served) = catalog.applications.get(&self.body.bundle).filter(|it| it.version >= self.version) else {
            return false;
        };
        let own = catalog.fragment(self.process.0, self.process.1).map(|process| &*process.program);
        let mut versions = own.into_iter().filter(|it| it.name == self.body.bundle).chain([served.program()]);
        !self.body.consignment.messages.is_empty() && versions.any(|it| it.domains.iter().any(|name| name == sender))
    }
}

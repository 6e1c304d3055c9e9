//! Keeps callers who wait for replies from taking all of a worker's connections.

use std::sync::Arc;

use axum::http::StatusCode;
use staffel_bpel::wire::soap;
use staffel_limits::WAITING_CALLERS_PERCENT_MAX;
use staffel_runtime::Catalog;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::problem::Problem;
use crate::talk::Content;

#[derive(Clone)]
pub struct Seats(Arc<Semaphore>);

impl Seats {
    pub fn among(connections: usize) -> Seats {
        Seats(Arc::new(Semaphore::new(connections * WAITING_CALLERS_PERCENT_MAX / 100)))
    }

    pub fn try_take(&self) -> Option<OwnedSemaphorePermit> {
        self.0.clone().try_acquire_owned().ok()
    }

    /// Any message takes a free seat, so that it need not be read here. One that wants no reply can do without.
    pub fn take(
        &self,
        catalog: &Catalog,
        service: &str,
        content: Content,
    ) -> Result<Option<OwnedSemaphorePermit>, Problem> {
        let seat = self.try_take();
        if seat.is_none() && wants_reply(catalog, service, content) {
            let why =
                "too many callers wait for replies at this worker; the message took no effect and can be sent again";
            return Err(Problem::new(StatusCode::SERVICE_UNAVAILABLE, why));
        }
        Ok(seat)
    }
}

fn wants_reply(catalog: &Catalog, service: &str, content: Content) -> bool {
    let mut versions = catalog.offers(service).iter().map(|offer| &offer.service().operations);
    let operation = versions.find_map(|operations| match content {
        Content::Json { operation, .. } | Content::Soap { operation: Some(operation), .. } => {
            operations.iter().find(|it| it.name == operation)
        }
        Content::Soap { envelope, action, operation: None } => {
            Some(&operations[soap::read_request(service, operations, envelope, action).ok()?.operation])
        }
    });
    operation.is_some_and(|it| it.output.is_some())
}

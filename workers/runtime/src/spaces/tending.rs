//! The engine as one more waiter in each space that a deployed process uses.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use staffel_tuples::Template;
use tokio::time::sleep;

use super::message::{self, ANSWERS, ENGINE, REQUEST};
use super::usage::{Role, User};
use super::{Act, Asking};
use crate::{Catalog, Worker};

const FAILURE_PAUSE: Duration = Duration::from_secs(1);

pub fn answers() -> impl Iterator<Item = Template> {
    ANSWERS.into_iter().map(|kind| message::template(kind, None, ENGINE, None))
}

/// A process takes what is for any provider, and what is addressed to its service's name in WSDL.
pub fn requests_for(user: &User) -> Vec<Template> {
    let operations = user.service().operations.iter().enumerate().filter(|(index, _)| user.takes(*index));
    let operations = match user.role {
        Role::Provider { is_active: true } => vec![None],
        _ => operations.map(|(_, operation)| Some(&*operation.name)).collect(),
    };
    let addressed = |operation| {
        ["", &user.service().name.local].map(|to| message::template(REQUEST, Some(&user.name), to, operation))
    };
    operations.into_iter().flat_map(addressed).collect()
}

pub async fn run(worker: Arc<Worker>) {
    let mut catalogs = worker.catalog.subscribe();
    loop {
        let catalog = catalogs.borrow_and_update().clone();
        let tenders = join_all(catalog.spaces.spaces().map(|space| tend(&worker, &catalog, space)));
        tokio::select! { biased; _ = catalogs.changed() => {}, _ = tenders, if catalog.spaces.spaces().count() > 0 => {} }
    }
}

async fn tend(worker: &Worker, catalog: &Catalog, space: &str) {
    let templates = || answers().chain(catalog.spaces.of(space).iter().flat_map(requests_for));
    let awaited = || templates().map(|template| (space.to_owned(), template)).collect();
    let generation = catalog.generation.to_be_bytes();
    let asking = Asking { path: space, body: &generation, idempotency: None, patience: Duration::MAX };
    while !worker.lines.dismissal.is_cancelled() {
        if let Err(error) = worker.act(BTreeSet::from([space.to_owned()]), Act::Tend, awaited, asking).await {
            tracing::debug!(space, %error, "could not look into a space");
            sleep(FAILURE_PAUSE).await;
        }
    }
    std::future::pending().await
}

//! The worker as a node of the archive.

mod dossier;
mod sealing;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use staffel_archive::{Joining, Node, Request, Response, Site};
use staffel_space::ArchiveStore;
use tokio::time::sleep;
use uuid::Uuid;

use crate::Worker;
use crate::border::{Answer, Question};

pub use dossier::{Dossier, KeptReply};

const RETRY_PAUSE: Duration = Duration::from_secs(1);

impl Worker {
    pub fn archive(&self) -> Node<'_> {
        Node { archive: &self.archive, site: self }
    }

    pub async fn join_archive(&self, joining: Joining) -> staffel_archive::Result<()> {
        let joined = self.archive().join(joining).await;
        self.announce_catalog().await;
        joined
    }
}

/// Costs nothing until the domain joins, which is a new generation of the catalog.
pub async fn run(worker: Arc<Worker>) {
    let mut catalogs = worker.catalog.subscribe();
    loop {
        match worker.store.archive().state().await {
            Ok(state) if state.membership.is_some() => break,
            Ok(_) => _ = catalogs.changed().await,
            Err(_) => sleep(RETRY_PAUSE).await,
        }
    }
    tokio::join!(biased; worker.archive().tend(), sealing::run(&worker));
}

#[async_trait]
impl Site for Worker {
    fn domain(&self) -> &str {
        &self.settings.domain
    }

    fn store(&self) -> &dyn ArchiveStore {
        self.store.archive()
    }

    fn new_id(&self) -> Uuid {
        self.world.new_id()
    }

    async fn peers(&self) -> staffel_space::Result<Vec<String>> {
        self.refresh_peers().await.map(|()| self.peer_names())
    }

    async fn ask(&self, domain: &str, request: Request) -> Result<Response, String> {
        match Worker::ask(self, domain, Question::Archive(Box::new(request))).await? {
            Answer::Archive(response) => Ok(*response),
            _ => Err(format!("{domain} has answered another question")),
        }
    }
}

//! Time that the twin's transactions can be made to take. Batches then fill, and a worker can die around a commit.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use super::MemoryStore;
use crate::{Changes, Committed, Fetched, PageKey, Result, Transaction, VariableKey};

#[derive(Clone, Default)]
pub struct Latency(Option<Arc<dyn Fn() -> Duration + Send + Sync>>);

impl MemoryStore {
    /// `draw` says how long each commit takes to arrive, and how long its confirmation takes to return.
    pub fn with_latency(self, draw: impl Fn() -> Duration + Send + Sync + 'static) -> MemoryStore {
        MemoryStore { latency: Latency(Some(Arc::new(draw))), ..self }
    }
}

impl Latency {
    pub fn around(&self, transaction: impl Transaction + 'static) -> Box<dyn Transaction> {
        Box::new(Delayed { transaction: Box::new(transaction), latency: self.clone() })
    }

    async fn pass(&self) {
        if let Some(delay) = self.0.as_ref().map(|draw| draw()).filter(|delay| !delay.is_zero()) {
            tokio::time::sleep(delay).await;
        }
    }
}

struct Delayed {
    transaction: Box<dyn Transaction>,
    latency: Latency,
}

#[async_trait]
impl Transaction for Delayed {
    async fn fetch(&mut self, pages: &[PageKey], values: &[VariableKey]) -> Result<Fetched> {
        self.transaction.fetch(pages, values).await
    }

    async fn commit(self: Box<Self>, changes: &Changes) -> Result<Committed> {
        self.latency.pass().await;
        let committed = self.transaction.commit(changes).await;
        self.latency.pass().await;
        committed
    }
}

//! Where a simulation can delay the twin, make it fail, or end its caller.

use std::sync::{Arc, Weak};

use async_trait::async_trait;
use staffel_rules::FoundSlice;
use staffel_tuples::{Lookups, Supplied};

use super::MemoryStore;
use crate::{Changes, Committed, Fetched, PageKey, Result, Transaction, VariableKey};

#[derive(Clone, Copy)]
pub enum Moment<'a> {
    /// Before a transaction, a sweep or a renewal.
    Query,
    /// Before these changes take effect.
    Commit(&'a Changes),
    /// After they have, and before the caller knows.
    Confirmation,
}

#[async_trait]
pub trait Interference: Send + Sync {
    /// An error is what the store's caller gets.
    async fn at(&self, moment: Moment<'_>) -> Result<()>;
    /// Whether the store would have seen its caller's connections close.
    fn has_hung_up(&self) -> bool;
}

#[derive(Clone, Default)]
pub struct Connection(Option<Arc<dyn Interference>>);

impl MemoryStore {
    /// Another way to the same tables.
    pub fn through(&self, interference: Arc<dyn Interference>) -> MemoryStore {
        MemoryStore { connection: Connection(Some(interference)), ..self.clone() }
    }
}

impl Connection {
    pub fn caller(&self) -> Option<Weak<dyn Interference>> {
        self.0.as_ref().map(Arc::downgrade)
    }

    pub fn around(&self, transaction: impl Transaction + 'static) -> Box<dyn Transaction> {
        Box::new(Exposed { transaction: Box::new(transaction), connection: self.clone() })
    }

    pub async fn pass(&self, moment: Moment<'_>) -> Result<()> {
        match &self.0 {
            Some(interference) => interference.at(moment).await,
            None => Ok(()),
        }
    }
}

struct Exposed {
    transaction: Box<dyn Transaction>,
    connection: Connection,
}

#[async_trait]
impl Transaction for Exposed {
    async fn fetch(&mut self, pages: &[PageKey], values: &[VariableKey]) -> Result<Fetched> {
        self.transaction.fetch(pages, values).await
    }

    async fn look_up(&mut self, lookups: &Lookups) -> Result<Supplied> {
        self.transaction.look_up(lookups).await
    }

    async fn read_slices(&mut self, lookups: &staffel_rules::Lookups) -> Result<Vec<FoundSlice>> {
        self.transaction.read_slices(lookups).await
    }

    async fn commit(self: Box<Self>, changes: &Changes) -> Result<Committed> {
        self.connection.pass(Moment::Commit(changes)).await?;
        let committed = self.transaction.commit(changes).await;
        self.connection.pass(Moment::Confirmation).await?;
        committed
    }
}

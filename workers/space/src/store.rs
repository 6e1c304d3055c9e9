//! The interface that Postgres and the twin in memory share.

use std::time::Duration;

use async_trait::async_trait;
use serde::Deserialize;
use staffel_rules::FoundSlice;
use staffel_tuples::{Lookups, Supplied};
use uuid::Uuid;

use crate::tally::{Recent, Tally};
use crate::{
    ArchiveStore, BorderStore, Changes, Claims, Committed, Fetched, Found, NewDeployment, Oversight, PageKey,
    QueueStore, Request, Result, SpaceStore, StoredCatalog, Swept, VariableKey, Wanted, Work, WorkId,
};

/// A worker that has not renewed its lease for this long is dead, and its claims lapse.
pub const LEASE: Duration = Duration::from_millis(3500);
/// How long the hand of a dead worker is remembered.
pub(crate) const HAND_LIFETIME: Duration = Duration::from_secs(900);

/// The tasks that a worker last said it was firing.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Hand {
    pub worker: Uuid,
    pub marks: Vec<i64>,
}

#[derive(Debug)]
pub struct Renewal {
    pub generation: i64,
    /// The workers that this renewal has declared dead.
    pub dead: Vec<Uuid>,
    /// What the other workers had reported when this renewal began, by id.
    pub reports: Vec<(Uuid, String)>,
    /// One for each other worker that has lately died, has missed half a lease, or has gone with a full hand.
    pub hands: Vec<Hand>,
}

#[async_trait]
pub trait Store: Oversight + SpaceStore + QueueStore {
    /// Opens a transaction, takes its locks, and reads.
    async fn begin(&self, wanted: &Wanted) -> Result<(Box<dyn Transaction>, Found)>;
    async fn requests(&self, ids: &[Uuid]) -> Result<Vec<Request>>;
    /// Claims those of the calls that are due, and are free or the worker's own already.
    async fn claim(&self, worker: Uuid, calls: &[WorkId]) -> Result<Claims>;

    async fn renew_lease(&self, worker: Uuid, report: &str) -> Result<Renewal>;
    /// Replaces the worker's hand, and turns the `acquitted` marks in all others into 0. A crash may lose this.
    async fn note_hand(&self, hand: &Hand, acquitted: &[i64]) -> Result<()>;
    async fn resign(&self, worker: Uuid) -> Result<()>;
    /// Takes up to `most` due rows of the outbox that no other living worker has claimed, and puts off their next turn.
    async fn sweep(&self, worker: Uuid, most: u32) -> Result<Swept>;
    /// Makes every unclaimed call due that is not waiting for a retry.
    async fn hasten_calls(&self) -> Result<()>;
    /// Makes all parcels for a domain due.
    async fn hasten_parcels(&self, domain: &str) -> Result<()>;
    /// Those of the rows that exist, without locking them.
    async fn work(&self, ids: &[WorkId]) -> Result<Vec<Work>>;
    /// How many messages are stored, up to `most`.
    async fn count_messages(&self, most: u64) -> Result<u64>;
    /// Forgets some of what has expired, and retired deployments that have no running instance. True if more is left.
    async fn tidy(&self) -> Result<bool>;

    fn archive(&self) -> &dyn ArchiveStore;
    fn border(&self) -> &dyn BorderStore;
    async fn catalog(&self, known: &[i32]) -> Result<StoredCatalog>;
    /// Retires the bundle's active version, and returns the number of the new one.
    async fn deploy(&self, deployment: NewDeployment) -> Result<i32>;
    /// Returns the version that was active, if one was.
    async fn undeploy(&self, name: &str) -> Result<Option<i32>>;

    /// With an `asker`, this and `tally` cover only the versions in which that domain has a part.
    async fn recent(&self, bundle: &str, process: &str, asker: Option<&str>) -> Result<Recent>;
    async fn tally(&self, instances: &[Uuid], asker: Option<&str>) -> Result<Tally>;
}

/// Dropping it rolls it back.
#[async_trait]
pub trait Transaction: Send {
    /// Of instances that it has locked.
    async fn fetch(&mut self, pages: &[PageKey], values: &[VariableKey]) -> Result<Fetched>;
    /// In spaces that it has locked.
    async fn look_up(&mut self, lookups: &Lookups) -> Result<Supplied>;
    /// The first one at least, in their order.
    async fn read_slices(&mut self, lookups: &staffel_rules::Lookups) -> Result<Vec<FoundSlice>>;
    async fn commit(self: Box<Self>, changes: &Changes) -> Result<Committed>;
}

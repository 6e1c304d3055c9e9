//! What a store does for operators, apart from changing instances: only a batch of strata does that.

use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use uuid::Uuid;

use crate::filter::{InstanceFilter, MessageFilter, Paging, PoisonFilter, Search};
use crate::listing::{ActionRow, CauseRow, InstanceDetail, InstanceRow, MessageRow, PoisonRow};
use crate::pulse::Pulse;
use crate::{Result, Setting, StoredMessage, Subject, Work};

#[async_trait]
pub trait Oversight: Send + Sync {
    /// The newest first.
    async fn search(&self, search: &Search) -> Result<Vec<Uuid>>;
    /// Those that exist, the newest first.
    async fn instance_rows(&self, ids: &[Uuid]) -> Result<Vec<InstanceRow>>;
    async fn instances(&self, filter: &InstanceFilter) -> Result<Vec<InstanceRow>> {
        self.instance_rows(&self.search(&filter.into()).await?).await
    }
    async fn instance(&self, id: Uuid) -> Result<Option<InstanceDetail>>;

    async fn poisoned(&self, filter: &PoisonFilter) -> Result<Vec<PoisonRow>>;
    /// The largest first.
    async fn causes(&self, filter: &PoisonFilter) -> Result<Vec<CauseRow>>;
    /// What is parked under these ids, or belongs to an instance or a message with one of them. The oldest first.
    async fn parked_work(&self, ids: &[Uuid]) -> Result<Vec<Work>>;

    async fn unmatched(&self, filter: &MessageFilter) -> Result<Vec<MessageRow>>;
    async fn messages(&self, ids: &[Uuid]) -> Result<Vec<StoredMessage>>;
    /// Whether a routing is due for one of these stored messages.
    async fn is_routing(&self, messages: &[Uuid]) -> Result<bool>;

    async fn pulse(&self) -> Result<Pulse>;
    /// With whether that version is split.
    async fn sources_of(&self, bundle: &str, version: i32) -> Result<Option<(Bytes, bool)>>;

    /// With no value, the setting goes back to its default. Either way it is a new generation of the catalog.
    async fn set_control(&self, subject: &Subject, setting: Setting, value: Option<&str>) -> Result<()>;
    /// Makes up to `most` rows due that were held for a process which is not among the paused ones. Returns how many.
    async fn release(&self, paused: &[i32], most: u32) -> Result<u64>;
    /// Up to `most` instances of a process that ended longer ago than that, and are not on their way into the archive.
    async fn expired(&self, process: &Subject, age: Duration, most: u32) -> Result<Vec<Uuid>>;
    /// Deletes those that have ended, with all that belongs to them. Returns how many.
    async fn purge(&self, instances: &[Uuid]) -> Result<u64>;

    /// Its time is set by the store.
    async fn record(&self, action: ActionRow) -> Result<()>;
    async fn actions(&self, paging: &Paging) -> Result<Vec<ActionRow>>;
}

//! What a store keeps for the archive.

use std::collections::BTreeMap;
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_custody::{Entry, KnownNode, Membership, Ownership, Record, Totals};
use utoipa::IntoParams;
use uuid::Uuid;

use crate::Result;
use crate::listing::{HistoryRow, InstanceRow, VariableRow};

#[derive(Clone, Debug, Default, Deserialize)]
pub struct ArchiveState {
    pub now: Timestamp,
    pub membership: Option<Membership>,
    pub ownership: Option<Ownership>,
    /// Why instances are not being sealed.
    pub trouble: Option<String>,
    pub totals: Totals,
    /// The others.
    pub nodes: BTreeMap<String, KnownNode>,
}

#[derive(Clone, Debug)]
pub struct Versioned {
    pub version: i64,
    pub record: Record,
}

/// A change of one container, and all that follows from it.
pub struct Swap<'a> {
    pub earlier: Option<&'a Versioned>,
    pub record: &'a Record,
    pub contents: &'a Contents,
}

#[derive(Default)]
pub struct Contents {
    /// To be added to the index.
    pub entries: Vec<Entry>,
    /// Those that stay until the container is confirmed, each with its mark.
    pub instances: Vec<(Uuid, i64)>,
}

/// All that is stored of an instance that has ended.
pub struct Ended {
    /// Changes if its history does.
    pub mark: i64,
    pub instance: InstanceRow,
    pub variables: Vec<VariableRow>,
    pub history: Vec<HistoryRow>,
    /// Those that are kept for repeats of its requests.
    pub replies: Vec<Bytes>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct EntryFilter {
    pub id: Option<Uuid>,
    pub container: Option<Uuid>,
    /// Of a process or a file.
    pub name: Option<String>,
    /// `name=value`, or only a value.
    pub key: Option<String>,
    pub before: Option<Uuid>,
    pub limit: Option<u32>,
}

impl Swap<'_> {
    pub(crate) fn growth(&self) -> Totals {
        self.record.totals().minus(self.earlier.map(|it| it.record.totals()).unwrap_or_default())
    }

    /// Its entries leave the index. Instances that it has not released stay.
    pub(crate) fn is_forgetting(&self) -> bool {
        let is_indexed = |record: &Record| record.is_watched && record.deletion.is_none();
        !is_indexed(self.record) && self.earlier.is_some_and(|it| is_indexed(&it.record))
    }

    /// Its instances are purged.
    pub(crate) fn is_confirming(&self) -> bool {
        self.growth().unconfirmed < 0 && !self.is_forgetting()
    }
}

#[async_trait]
pub trait ArchiveStore: Send + Sync {
    async fn state(&self) -> Result<ArchiveState>;
    /// Makes all containers due, and is a new generation of the catalog.
    async fn set_membership(&self, membership: &Membership) -> Result<()>;
    async fn set_ownership(&self, ownership: &Ownership) -> Result<()>;
    async fn set_trouble(&self, why: Option<&str>) -> Result<()>;
    /// With `is_upset`, it makes all containers due.
    async fn set_node(&self, name: &str, node: Option<&KnownNode>, is_upset: bool) -> Result<()>;

    /// The time, and those that are known.
    async fn records(&self, ids: &[Uuid]) -> Result<(Timestamp, Vec<Versioned>)>;
    /// Takes up to `most` that are due, and puts them off.
    async fn claim_due(&self, most: u32, time: Duration) -> Result<Vec<Record>>;
    /// False, with no effect, if the container is no longer as `earlier` says, or another has one of its instances.
    async fn swap(&self, swap: Swap<'_>) -> Result<bool>;
    /// The newest first, deleted ones too.
    async fn containers(&self, before: Uuid, only_at_risk: bool, most: u32) -> Result<Vec<Record>>;
    async fn entries(&self, filter: &EntryFilter) -> Result<Vec<Entry>>;

    /// False while another living worker has the turn to seal instances.
    async fn take_turn(&self, worker: Uuid, time: Duration) -> Result<bool>;
    /// Roughly the bytes of each of those instances that exist.
    async fn weights(&self, instances: &[Uuid]) -> Result<BTreeMap<Uuid, u64>>;
    /// Those that have ended, by id.
    async fn export(&self, instances: &[Uuid]) -> Result<Vec<Ended>>;
}

//! The tuple spaces that programs use. Their tuples are read and written by batches.

use async_trait::async_trait;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_tuples::{Position, Row};
use utoipa::ToSchema;

use crate::Result;

const ENGINE_PART: &str = "/engine";
/// The others wait for the next batch.
pub(crate) const LAPSED_AT_ONCE_MAX: usize = 1024;

#[derive(Debug, Default)]
pub struct FoundSpaces {
    /// Those that exist.
    pub spaces: Vec<FoundSpace>,
    /// The oldest of their tuples whose lease has run out.
    pub lapsed: Vec<Row>,
    /// The batch's own positions follow it. Without any space it is 0, and they are settled by the commit.
    pub base: Position,
}

#[derive(Debug)]
pub struct FoundSpace {
    pub name: String,
    /// JSON.
    pub blacklist: String,
    /// When the first of its leases runs out, or did.
    pub next_lapse: Option<Timestamp>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct SpaceRow {
    pub name: String,
    pub tuples: u64,
    /// How many of them have been taken under a lease that still runs.
    pub leased: u64,
    /// Templates whose matches are hidden.
    pub blacklist: Vec<serde_json::Value>,
}

/// Where the engine keeps what it knows about a space. It shares that space's lock.
pub fn engine_part(space: &str) -> String {
    format!("{space}{ENGINE_PART}")
}

pub fn is_engine_part(space: &str) -> bool {
    space.ends_with(ENGINE_PART)
}

#[async_trait]
pub trait SpaceStore: Send + Sync {
    /// False if it exists already.
    async fn create_space(&self, name: &str) -> Result<bool>;
    /// Returns how many tuples it held, if it existed.
    async fn remove_space(&self, name: &str) -> Result<Option<u64>>;
    /// One or all, by name. Counting takes as long as the spaces are large.
    async fn spaces(&self, name: Option<&str>, is_counting: bool) -> Result<Vec<SpaceRow>>;
}

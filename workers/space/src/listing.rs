//! The rows of the public views, which are also what the management API returns.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

const ROWS_PER_PAGE_MAX: u32 = 1000;

/// Listings are newest first. To go on, pass the last id as `before`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InstanceFilter {
    pub process: Option<String>,
    pub status: Option<String>,
    pub before: Option<Uuid>,
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PoisonFilter {
    pub id: Option<Uuid>,
    pub instance: Option<Uuid>,
    pub process: Option<String>,
    pub activity: Option<String>,
    pub before: Option<Uuid>,
    pub limit: Option<u32>,
}

pub(crate) fn page_size(limit: Option<u32>) -> u32 {
    limit.unwrap_or(ROWS_PER_PAGE_MAX).min(ROWS_PER_PAGE_MAX)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InstanceRow {
    pub id: Uuid,
    pub process: String,
    pub version: i32,
    pub status: String,
    pub started_at: Timestamp,
    pub ended_at: Option<Timestamp>,
    pub fault: Option<String>,
    pub fault_namespace: Option<String>,
    pub bundle: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct InstanceDetail {
    #[serde(flatten)]
    pub instance: InstanceRow,
    pub variables: Vec<VariableRow>,
    pub tokens: Vec<TokenRow>,
    pub history: Vec<HistoryRow>,
    pub poisoned: Vec<PoisonRow>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VariableRow {
    pub scope: String,
    pub name: String,
    pub part: Option<String>,
    pub value: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TokenRow {
    pub activity: String,
    pub waiting_for: String,
    pub since: Timestamp,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HistoryRow {
    pub domain: String,
    pub clock: u64,
    pub activity: String,
    pub kind: String,
    pub event: String,
    pub detail: Option<String>,
    pub at: Timestamp,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PoisonRow {
    pub id: Uuid,
    pub instance_id: Option<Uuid>,
    pub process: Option<String>,
    pub activity: Option<String>,
    pub error: String,
    pub attempts: u32,
    pub parked_at: Timestamp,
    pub kind: String,
}

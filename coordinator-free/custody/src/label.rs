//! What anyone may know of a container.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

/// Of labels, and of what containers hold.
pub const FORMAT: u32 = 1;

/// It never changes, and lies beside every copy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Label {
    pub format: u32,
    pub id: Uuid,
    /// The domain that has sealed it.
    pub origin: String,
    pub sealed_at: Timestamp,
    /// Of the encrypted file, as is the digest.
    pub bytes: u64,
    pub sha256: String,
    /// How many are to be kept.
    pub copies: u32,
    /// The Ed25519 keys, any of which can delete it.
    pub owners: Vec<String>,
}

/// An owner's order to delete one container. Any node can pass it on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Deletion {
    pub owner: String,
    pub signature: String,
}

//! The index of what an owner has archived.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

/// An instance or a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = ArchiveEntry)]
pub struct Entry {
    /// A file has that of its container.
    pub id: Uuid,
    pub container: Uuid,
    /// Of the process, or the file.
    pub name: String,
    /// Absent for a file, as is the status.
    pub bundle: Option<String>,
    pub status: Option<String>,
    /// When it ended, or was put.
    pub at: Timestamp,
    pub keys: Vec<Key>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[schema(as = ArchiveKey)]
pub struct Key {
    pub name: String,
    pub value: String,
}

impl Entry {
    pub fn is_file(&self) -> bool {
        self.id == self.container
    }
}

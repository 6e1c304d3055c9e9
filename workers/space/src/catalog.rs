//! Deployments, as the store knows them.

use bytes::Bytes;
use uuid::Uuid;

#[derive(Clone, Debug)]
pub struct NewDeployment {
    pub name: String,
    pub program: Bytes,
    pub sources: Bytes,
    /// The names of the services that it provides.
    pub services: Vec<String>,
    pub processes: Vec<ProcessLabels>,
    /// What the views need to write values as JSON: entries by name, each a JSON text.
    pub shapes: Vec<(String, String)>,
    pub queues: crate::DeclaredQueues,
}

/// What turns the numbers in an instance's rows into names in the views.
#[derive(Clone, Debug)]
pub struct ProcessLabels {
    pub name: String,
    pub activities: Vec<ActivityLabel>,
    pub slots: Vec<SlotLabel>,
}

#[derive(Clone, Debug)]
pub struct ActivityLabel {
    pub label: String,
    pub kind: String,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub struct SlotLabel {
    pub scope: String,
    pub variable: String,
    pub part: Option<String>,
    /// The schema type of its value, unless that is an element.
    pub type_name: Option<String>,
}

/// The deployments that are staged or active, or may have running instances, the newest first.
#[derive(Debug, Default)]
pub struct StoredCatalog {
    pub generation: i64,
    pub deployments: Vec<StoredDeployment>,
    pub controls: Vec<crate::Control>,
}

#[derive(Debug)]
pub struct StoredDeployment {
    pub id: i32,
    pub version: i32,
    pub active: bool,
    /// Of a split version.
    pub key: Option<Uuid>,
    pub processes: Vec<i32>,
    /// Absent if the caller has it already.
    pub program: Option<Bytes>,
}

pub(crate) fn service_is_taken(service: &str, holder: &str) -> crate::Error {
    crate::Error::Refused(format!(
        "the service name {service} is held by the bundle {holder}; rename the service, or run `staffel undeploy {holder}`"
    ))
}

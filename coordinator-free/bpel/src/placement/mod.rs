//! Placements: which domain each activity and variable of a bundle lives in.

mod file;
mod homes;
mod outline;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use file::parse_toml;
pub use homes::{DOMAINS_MAX, DomainId, Homes, ProcessHomes, check_domain_name};
pub use outline::{Node, Outline, Subject};

/// The distributed deployment descriptor, as its TOML file has it. [`Outline`] gives the names that it uses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub domains: Vec<String>,
    /// Where each service that the bundle provides is offered.
    #[serde(default)]
    pub services: BTreeMap<String, String>,
    #[serde(default)]
    pub processes: BTreeMap<String, ProcessPlacement>,
    /// One that is left out lives with those that share its slices, and else in the first domain.
    #[serde(default)]
    pub queues: BTreeMap<String, QueuePlacement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = r#"a queue is placed in "a domain", or split over ["a list", "of domains"]"#)]
pub enum QueuePlacement {
    Whole(String),
    /// Each entry gets an equal part of the keys.
    Split(Vec<String>),
}

impl QueuePlacement {
    pub fn domains(&self) -> &[String] {
        match self {
            QueuePlacement::Whole(domain) => std::slice::from_ref(domain),
            QueuePlacement::Split(domains) => domains,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProcessPlacement {
    /// Of the process itself: its handlers are chosen there, and it ends there.
    pub home: String,
    /// One that is left out lives with its service if it receives or replies, and else with the activity around it.
    #[serde(default)]
    pub activities: BTreeMap<String, String>,
    /// One that is left out lives where it is last written.
    #[serde(default)]
    pub variables: BTreeMap<String, String>,
}

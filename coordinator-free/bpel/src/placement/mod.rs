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

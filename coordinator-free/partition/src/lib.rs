//! Decides in which domain each activity and variable of a bundle lives.
//!
//! `rules` and `discovery` say where things may live. `odds` says how often each node runs, and `traffic` what passes
//! between them. `search` finds the cheapest homes, and `report` tells what to expect of them. `queues` puts the same
//! search to the fragments of its rules.

mod constraints;
mod discovery;
mod domains;
#[cfg(test)]
mod fixture;
mod history;
mod odds;
mod queues;
mod report;
mod rules;
mod search;
mod shuffle;
mod sightings;
#[cfg(test)]
mod tests;
mod things;
mod traffic;
mod tree;
mod uses;

pub use domains::{Domain, Domains};
pub use history::{History, PartSize, StepCount};
pub use queues::{Allocated, Allocation, Flow, Method, allocate};
pub use report::{Border, ChosenProvider, Forecast, Load, Report, report};
pub use search::partition;
pub use shuffle::shuffle;

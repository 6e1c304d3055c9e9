//! What the system tests and the simulation share.

mod answer;
pub mod betsy;
pub mod crew;

pub use answer::{Answer, envelope};

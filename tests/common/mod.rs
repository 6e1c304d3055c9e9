//! What the system tests and the simulation share.

mod answer;
pub mod betsy;

pub use answer::{Answer, envelope};

//! Decides in which domain each activity and variable of a bundle lives.

mod constraints;
mod domains;
mod rules;
mod shuffle;
mod tree;
mod uses;

pub use domains::{Domain, Domains};
pub use shuffle::shuffle;

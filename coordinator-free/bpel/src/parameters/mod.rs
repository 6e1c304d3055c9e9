//! Reads the partitioner's parameters into the processes that they speak of.

mod tables;
mod value;

use crate::model::Process;
use crate::source::Library;

pub use tables::{PARTNER_KEYS, SECTIONS};

/// The processes must have no errors, since their names are looked up.
pub fn read(library: &Library, processes: &mut [Process]) {
    tables::read(library, processes);
}

//! Reads the partitioner's parameters into the processes that they speak of.

mod assertions;
mod attachments;
mod policy;
mod tables;
mod value;

use crate::model::Process;
use crate::source::Library;

pub use policy::is_policy_file;
pub use tables::{PARTNER_KEYS, SECTIONS};

/// The processes must have no errors, since their names are looked up. `staffel.toml` comes last, and so wins.
pub fn read(library: &Library, processes: &mut [Process]) {
    attachments::read(library, processes);
    tables::read(library, processes);
}

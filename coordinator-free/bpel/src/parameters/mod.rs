//! Reads the partitioner's parameters into the processes that they speak of.

mod assertions;
mod attachments;
mod policy;
mod tables;
mod value;

use crate::model::Bundle;
use crate::source::Library;

pub use policy::is_policy_file;
pub use tables::{PARTNER_KEYS, SECTIONS};

/// The processes must have no errors, since their names are looked up. `staffel.toml` comes last, and so wins.
pub fn read(library: &Library, Bundle { processes, rules, .. }: &mut Bundle) {
    let queues = rules.iter().flat_map(|rules| &rules.application.queues);
    let gateways: Vec<_> = queues.filter(|queue| queue.kind.is_outgoing()).map(|queue| &*queue.name).collect();
    attachments::read(library, processes);
    tables::read(library, processes, &gateways);
}

//! What the archive knows of its containers and nodes, and where copies belong. The design follows
//! Distarnet, by L. Rosenthaler and R. Gschwind.

mod choice;
mod entry;
mod label;
mod node;
mod record;

pub use choice::{Candidate, choose};
pub use entry::{Entry, Key};
pub use label::{Deletion, FORMAT, Label};
pub use node::{KnownNode, Membership, NodeStatus, Ownership, Profile, Standing, Totals};
pub use record::{Arrival, Condition, FileId, Holding, OwnCopy, Record};

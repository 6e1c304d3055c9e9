//! Staffel's archive: sealed containers, kept in several copies at dissimilar sites.
//!
//! Every domain that has joined is a [`Node`], and any of its workers acts for it. No node is in charge: each *reviews* the
//! containers that it holds or has in its index, by asking the others what they have. The store has a record of each
//! container, which is changed only by compare-and-swap, and the *vault* has the files.

mod answers;
mod arrivals;
mod checking;
pub mod container;
mod deleting;
mod intake;
pub mod keys;
mod membership;
mod node;
mod overview;
mod protocol;
mod recovery;
mod review;
mod survey;
mod transfer;
mod upkeep;
mod vault;

pub use deleting::Deleted;
pub use intake::{Draft, NewFile, Stored};
pub use membership::Joining;
pub use node::{Archive, ArchiveError, Counts, Node, Result, Site};
pub use overview::{ArchiveStatus, ContainerDetail, ContainerPaging, ContainerRow, CopyRow, NodeRow};
pub use protocol::{Request, Response};
pub use recovery::{Found, Recovery};
pub use vault::Location;

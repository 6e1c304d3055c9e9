//! Queues: taking messages in, showing their history, and keeping that in order. Batches run their rules.

mod applications;
mod body;
pub(crate) mod holdings;
mod listing;
pub(crate) mod moving;
mod sending;
pub(crate) mod upkeep;

pub use applications::{Applications, Served};
pub(crate) use body::{Awaited, Caller, QueueBody};
pub(crate) use listing::flows_for;
pub use listing::{MessagePaging, QueueFlow, QueueRow, QueueTraffic, QueuedRow};
pub use sending::{Enqueued, Sending};

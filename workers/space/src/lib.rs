//! Staffel's process spaces: Postgres with RabbitMQ, and their twin in memory.
//!
//! A [`Store`] holds the tuples, and is the truth. An [`Exchange`] only tells competing workers that there is work.
//! A [`Courier`] carries messages to other domains.
//! None knows what an instance's tuples mean: states and bodies are bytes here.

mod archive;
mod border;
mod catalog;
mod control;
mod courier;
mod error;
mod exchange;
pub mod filter;
pub mod listing;
pub mod memory;
mod oversight;
pub mod postgres;
pub mod pulse;
mod queues;
pub mod rabbitmq;
mod spaces;
mod store;
mod stratum;
pub mod tally;
mod version;
mod work;

pub use archive::*;
pub use border::*;
pub use catalog::*;
pub use control::*;
pub use courier::*;
use error::storable;
pub use error::{Error, Result, with_causes};
pub use exchange::*;
pub use oversight::*;
pub use queues::*;
pub use spaces::*;
pub use store::*;
pub use stratum::*;
pub use version::{Phase, Split, Version};
pub use work::*;

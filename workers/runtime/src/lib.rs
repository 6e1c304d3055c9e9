//! Staffel's worker loop: strata, outbox, timers, partner calls and parking.
//!
//! Everything that changes an instance is a task in one inbox, which the loop in `strata` commits in batches. The
//! other loops only feed it: `calls` with answers, `sweep` with what is due, `requests` with messages,
//! `operations` with the orders of operators, `spaces` with what programs ask of tuples, `queues` with messages for rules.

pub mod ad_hoc;
pub mod archiving;
pub mod border;
mod calls;
mod catalog;
mod chores;
mod codec;
mod controls;
mod cores;
mod deploy;
mod lease;
pub mod limits;
mod lock;
mod metrics;
mod notices;
pub mod operations;
pub mod queues;
mod replies;
mod requests;
mod rollout;
pub mod spaces;
mod strata;
mod sweep;
mod task;
mod trace;
mod worker;
mod world;

pub use calls::{Answered, Failure, Mail, Network, Post, Unanswered};
pub use catalog::{Catalog, Offer};
pub use deploy::{DeployError, Deployed, Retired, Undeployed, build, check_placement};
pub use requests::{Idempotency, Outcome, Refusal, Submission};
pub use rollout::Straggler;
pub use trace::Trace;
pub use worker::{Running, Settings, Threads, Worker};
pub use world::World;

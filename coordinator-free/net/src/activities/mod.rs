//! What each kind of activity does when its transitions fire.

mod append;
pub mod assign;
pub mod branch;
pub mod choice;
pub mod compensate;
pub mod endpoint;
pub mod events;
pub mod flow;
pub mod for_each;
pub mod inbound;
pub mod invoke;
pub mod isolation;
pub mod links;
pub mod opening;
pub mod reply;
pub mod scope;
pub mod session;
mod target;
pub mod throw;
pub mod validate;

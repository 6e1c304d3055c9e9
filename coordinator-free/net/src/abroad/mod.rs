//! Running one instance in several domains.
//!
//! Each domain has a marking of its own. A transition fires at its home, and its token goes there. A domain holds a
//! *copy* of each frame that it has had to do with, which lists only what rests or was opened in that domain. The copy
//! at the home of the frame's region decides how the frame ends.
//!
//! Domains tell each other things in [`Mail`]. All here relies on [`Post`], which hands mail over once and in causal
//! order. With one domain there is never anything to tell.

pub mod arrival;
pub mod data;
mod domains;
pub mod halt;
pub mod loans;
pub mod mail;
pub mod news;
mod post;
pub mod sending;

pub use domains::Domains;
pub use mail::Mail;
pub use post::{Post, Postmark, Turn};

//! Staffel's token net: its compiler and its firing function.
//!
//! [`compile`] turns a checked bundle into a [`Program`], one [`Net`] for each process. An instance is a
//! [`Marking`] of its net. A [`Stratum`] applies one [`Event`] to a marking and fires until the instance must wait.

mod abroad;
mod activities;
mod chain;
mod compile;
mod correlation;
mod edit;
mod ending;
mod event;
mod expression;
mod extensions;
mod faults;
mod frame;
mod inlet;
mod intervention;
mod lifecycle;
mod marking;
mod net;
mod order;
mod payload;
mod requests;
mod step;
mod stratum;
mod validation;

pub use abroad::{Mail, Post, Postmark, Turn};
pub use compile::{RULES_PROCESS, compile};
pub use event::*;
pub use faults::STAFFEL_NAMESPACE;
pub use frame::{FrameId, Page, PageId, TokenId};
pub use inlet::{Inlet, Keys};
pub use intervention::{Assignment, Intervention};
pub use marking::{Changed, Head, Marking, Missing, TupleKey, ValueKey, Waiting};
pub use net::{ActivityId, ActivityInfo, Net, Program, Slot, SlotId};
pub use order::Signal;
pub use stratum::{FIRINGS_PER_STRATUM_MAX, Stratum};

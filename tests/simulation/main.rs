//! The real worker loops on the twin in memory: several domains on one thread, under a paused clock, with every
//! chance drawn from one seed.

mod betsy;
mod checks;
#[allow(dead_code, reason = "the system tests use the rest")]
#[path = "../common/mod.rs"]
mod common;
mod dice;
mod domain;
mod layout;
mod loans;
mod network;
mod script;
mod simulation;
mod storm;
mod trace;
mod world;

//! The real worker loops on the twin in memory: several domains on one thread, under a paused clock, with every
//! chance drawn from one seed.

mod archive;
mod betsy;
mod broker;
mod checks;
#[allow(dead_code, reason = "the system tests use the rest")]
#[path = "../common/mod.rs"]
mod common;
mod dice;
mod domain;
mod generated;
mod host;
mod isolation;
mod layout;
mod loans;
mod network;
mod operator;
mod partners;
mod poison;
mod queues;
mod script;
mod simulation;
mod storm;
mod trace;
mod tuples;
mod world;

#[allow(dead_code, reason = "the net's tests use the rest")]
#[path = "../../coordinator-free/net/tests/firing/race_free.rs"]
mod race_free;
#[allow(dead_code, reason = "the net's tests use the rest")]
#[path = "../../coordinator-free/net/tests/firing/random_process.rs"]
mod random_process;
#[path = "../../coordinator-free/rules/tests/rules/random_rules.rs"]
mod random_rules;
#[path = "../../coordinator-free/rules/tests/rules/serial.rs"]
mod serial;
#[path = "../../coordinator-free/net/tests/firing/shorthand.rs"]
mod shorthand;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

//! Black-box tests of the `staffel` binary on real Postgres and RabbitMQ. `tests/run` provides the servers.

mod bad_input;
mod betsy;
mod calls;
#[path = "../common/mod.rs"]
mod common;
mod deployment;
mod desk;
mod domains;
mod extremes;
mod files;
mod fleet;
mod graph;
mod handlers;
mod in_memory;
mod looking;
mod looking_abroad;
mod messages;
mod ode;
mod outages;
mod partition;
mod rollout;
mod room;
mod secrets;
mod sessions;
mod shop;
mod soap;
mod split;
mod static_analysis;
mod stores;
mod support;
mod three_sites;
mod traffic;
mod transforms;
mod twin_domains;
mod versions;
mod zeep;

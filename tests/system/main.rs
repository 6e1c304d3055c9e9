//! Black-box tests of the `staffel` binary on real Postgres and RabbitMQ. `tests/run` provides the servers.

mod betsy;
#[allow(dead_code, unused_imports)]
mod support;

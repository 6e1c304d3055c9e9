//! Black-box tests of the `staffel` binary on real Postgres and RabbitMQ. `tests/run` provides the servers.

#[allow(dead_code, unused_imports)]
mod support;

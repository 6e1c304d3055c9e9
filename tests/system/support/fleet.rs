//! One domain: a fresh database, the broker, and the workers that a test starts on them.

use std::env;
use std::sync::Arc;

use postgres::Row;
use postgres::types::{FromSqlOwned, ToSql};

use super::command::{Command, staffel};
use super::database::Database;
use super::worker::Worker;

/// The database lasts until the fleet and all its workers are dropped.
#[derive(Clone)]
pub struct Fleet {
    database: Arc<Database>,
    amqp_url: String,
}

impl Fleet {
    pub fn new() -> Fleet {
        Fleet::on_broker(server("STAFFEL_TEST_AMQP_URL"))
    }

    /// Each on a broker of its own, if the environment names two more.
    pub fn three_apart() -> [Fleet; 3] {
        let further = ["STAFFEL_TEST_SECOND_AMQP_URL", "STAFFEL_TEST_THIRD_AMQP_URL"].map(env::var);
        let [Ok(second), Ok(third)] = further else {
            eprintln!("three domains share one broker, since the environment names no others");
            return [(); 3].map(|()| Fleet::new());
        };
        [Fleet::new(), Fleet::on_broker(second), Fleet::on_broker(third)]
    }

    fn on_broker(amqp_url: String) -> Fleet {
        Fleet::on(server("STAFFEL_TEST_DATABASE_URL"), amqp_url)
    }

    pub fn on(postgres_url: String, amqp_url: String) -> Fleet {
        Fleet { database: Arc::new(Database::create(postgres_url)), amqp_url }
    }

    pub fn database_url(&self) -> &str {
        &self.database.url
    }

    pub fn database_name(&self) -> &str {
        &self.database.name
    }

    pub fn amqp_url(&self) -> &str {
        &self.amqp_url
    }

    /// A worker that is ready.
    pub fn worker(&self) -> Worker {
        self.worker_with(&[], &[])
    }

    /// A worker that is ready. Its `variables` may replace the fleet's own.
    pub fn worker_with(&self, flags: &[&str], variables: &[(&str, &str)]) -> Worker {
        let mut worker = self.starting_worker(flags, variables);
        worker.wait_until_ready();
        worker
    }

    /// A worker that has only just been started.
    pub fn starting_worker(&self, flags: &[&str], variables: &[(&str, &str)]) -> Worker {
        let command = self.staffel(&[&["worker"], flags].concat()).env("STAFFEL_AMQP_URL", &self.amqp_url);
        Worker::start(
            Some(self.clone()),
            variables.iter().fold(command, |command, (name, value)| command.env(name, value)),
        )
    }

    /// A command that can reach the database, and so finds the token there.
    pub(super) fn staffel(&self, arguments: &[&str]) -> Command {
        staffel(arguments).env("STAFFEL_DATABASE_URL", self.database_url())
    }

    pub fn token(&self) -> String {
        self.staffel(&["token"]).succeed().trim().to_owned()
    }

    /// On a new connection each time, so that a test may cut them all.
    #[track_caller]
    pub fn query(&self, sql: &str, parameters: &[&(dyn ToSql + Sync)]) -> Vec<Row> {
        self.database.connect().query(sql, parameters).expect(sql)
    }

    /// Statements that return nothing.
    #[track_caller]
    pub fn execute(&self, statements: &str) {
        self.database.connect().batch_execute(statements).expect(statements);
    }

    /// The first column of every row.
    #[track_caller]
    pub fn column<T: FromSqlOwned>(&self, sql: &str) -> Vec<T> {
        self.query(sql, &[]).iter().map(|row| row.get(0)).collect()
    }

    /// Such as `count("staffel.instances WHERE status = 'running'")`.
    #[track_caller]
    pub fn count(&self, rows: &str) -> i64 {
        self.column(&format!("SELECT count(*) FROM {rows}"))[0]
    }
}

fn server(variable: &str) -> String {
    env::var(variable).unwrap_or_else(|_| panic!("{variable} is not set: use tests/run, which provides the servers"))
}

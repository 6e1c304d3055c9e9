//! Connections to Postgres, and what its errors mean.

use std::time::Duration;

use deadpool_postgres::{Hook, HookError, Manager, Pool, PoolError, Runtime};
use staffel_schema::session;
use tokio_postgres::config::{Host, TargetSessionAttrs};
use tokio_postgres::error::SqlState;
use tokio_postgres_rustls::MakeRustlsConnect;
use uuid::Uuid;

use super::PostgresStore;
use crate::{Error, Result, with_causes};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a connection may stay silent at the TCP level before it counts as cut.
const SILENCE_MAX: Duration = Duration::from_secs(10);
/// Silence counts only from a probe that goes unanswered, and is checked only when the next one is due.
const PROBE_PAUSE: Duration = Duration::from_secs(2);

/// Where a domain's database is. Displays without its password.
#[derive(Clone)]
pub struct Database {
    pub(super) config: tokio_postgres::Config,
    pub(super) tls: MakeRustlsConnect,
}

impl Database {
    pub fn new(url: &str) -> Result<Database> {
        // The driver does not know libpq's name for what `require` means here.
        let mut config: tokio_postgres::Config =
            url.replace("sslmode=verify-full", "sslmode=require").parse().map_err(|error| {
                let why = with_causes(&error);
                Error::Refused(format!(
                    "the database URL is not like postgresql://user:password@host:5432/database: {why}"
                ))
            })?;
        config.connect_timeout(*config.get_connect_timeout().unwrap_or(&CONNECT_TIMEOUT));
        config.application_name("staffel").tcp_user_timeout(SILENCE_MAX);
        config.keepalives_idle(PROBE_PAUSE).keepalives_interval(PROBE_PAUSE);
        Ok(Database { tls: super::tls::connector(&mut config)?, config })
    }

    /// Names its sessions, so that whoever declares this worker dead can end their transactions.
    pub fn for_worker(mut self, worker: Uuid) -> Database {
        self.config.application_name(format!("staffel {worker}"));
        self
    }

    /// Connects when first used.
    pub fn store(&self) -> PostgresStore {
        PostgresStore {
            strata: self.pool(1, session::KEYED),
            claims: self.pool(1, session::KEYED),
            lease: self.pool(1, session::LEASE),
            chores: self.pool(2, session::KEYED),
            management: self.pool(2, ""),
        }
    }

    fn pool(&self, size: usize, settings: &'static str) -> Pool {
        let configure = Hook::async_fn(move |client, _| {
            Box::pin(async move {
                client.batch_execute(&[session::COMMON, settings].concat()).await.map_err(HookError::Backend)
            })
        });
        // A connection to a standby would stay in the pool, and fail every write, long after a failover.
        let mut config = self.config.clone();
        config.target_session_attrs(TargetSessionAttrs::ReadWrite);
        let builder = Pool::builder(Manager::new(config, self.tls.clone())).max_size(size);
        let builder = builder.runtime(Runtime::Tokio1).create_timeout(Some(CONNECT_TIMEOUT)).post_create(configure);
        builder.build().expect("a runtime is given")
    }
}

impl std::fmt::Display for Database {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => write!(f, "{host}:{}", self.config.get_ports().first().unwrap_or(&5432)),
            _ => f.write_str("its local socket"),
        }
    }
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Error {
        let text = error.as_db_error().map_or_else(|| with_causes(&error), |error| error.message().to_owned());
        let Some(code) = error.code() else { return Error::Unavailable(text) };
        match &code.code()[..2] {
            _ if *code == SqlState::UNIQUE_VIOLATION => Error::Conflict(text),
            // Transaction rollback: deadlocks and failures to serialise.
            "40" => Error::Conflict(text),
            // What the data itself can cause: cardinality, data exception, constraint, program limit.
            "21" | "22" | "23" | "54" => Error::Refused(text),
            // Everything else, such as a full disk, a standby or a revoked right, is no fault of any event.
            _ => Error::Unavailable(text),
        }
    }
}

impl From<PoolError> for Error {
    fn from(error: PoolError) -> Error {
        match error {
            PoolError::Backend(error) => error.into(),
            other => Error::Unavailable(with_causes(&other)),
        }
    }
}

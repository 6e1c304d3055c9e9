//! Tuple spaces that programs use, and the services in them. Whatever touches tuples is a task of a batch.

mod jobs;
pub(crate) mod message;
pub(crate) mod providers;
mod request;
pub(crate) mod tending;
pub(crate) mod usage;
mod waiting;

use staffel_bpel::model::check_name;
use staffel_space::Error;
use staffel_tuples::Refusal;

use crate::Worker;
pub use jobs::{Job, JobAnswer, JobFormat, JobId, JobWish};
pub use providers::{Conflict, ProviderRow, Registration};
pub use request::Asking;
pub(crate) use request::{Act, Attempted, SpaceTask};
pub(crate) use waiting::{Lines, News};

/// Unless it says otherwise, the request took no effect.
#[derive(Clone, Debug, thiserror::Error)]
pub enum SpaceError {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotFound(String),
    #[error("{0}")]
    Conflict(String),
    #[error("this idempotency key was used for another request; give each request a key of its own")]
    KeyReused,
    #[error("{0}; the request took no effect and can be sent again")]
    Unavailable(String),
    #[error("{0}; the request took no effect")]
    Failed(String),
    #[error("the request may yet take effect; one with an Idempotency-Key can be repeated to learn its outcome")]
    InDoubt,
}

impl From<Refusal> for SpaceError {
    fn from(refusal: Refusal) -> SpaceError {
        match refusal {
            Refusal::NoSpace(name) => no_space(&name),
            Refusal::NoLease(id) => SpaceError::Conflict(format!(
                "the lease {id} is over: it has run out or has been ended before, or its call was withdrawn"
            )),
            Refusal::Invalid(why) => SpaceError::Invalid(why),
        }
    }
}

impl From<Error> for SpaceError {
    fn from(error: Error) -> SpaceError {
        match error {
            Error::Refused(why) => SpaceError::Failed(why),
            other => SpaceError::Unavailable(other.to_string()),
        }
    }
}

pub fn no_space(name: &str) -> SpaceError {
    SpaceError::NotFound(format!("there is no space {name}; create it with `staffel space create {name}`"))
}

impl Worker {
    /// False if it exists already.
    pub async fn create_space(&self, name: &str) -> Result<bool, SpaceError> {
        check_name("space", name).map_err(SpaceError::Invalid)?;
        Ok(self.store.create_space(name).await?)
    }

    /// Returns how many tuples it held.
    pub async fn remove_space(&self, name: &str) -> Result<u64, SpaceError> {
        check_name("space", name).map_err(SpaceError::Invalid)?;
        if let Some(user) = self.refresh_catalog().await?.spaces.of(name).first() {
            let bundle = &user.process.program.name;
            let why = format!("{bundle} uses the space {name}; undeploy it, and let its instances end");
            return Err(SpaceError::Conflict(why));
        }
        let removed = self.store.remove_space(name).await?.ok_or_else(|| no_space(name))?;
        self.announce_tuples(Vec::new(), 0);
        Ok(removed)
    }
}

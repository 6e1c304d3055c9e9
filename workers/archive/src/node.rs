//! One worker, acting for its domain's node.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use async_trait::async_trait;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use jiff::Timestamp;
use staffel_custody::{FileId, Holding, Label, Membership, NodeStatus, Record};
use staffel_space::{ArchiveState, ArchiveStore, Contents, Swap};
use tokio::sync::{Mutex, Notify, mpsc};
use uuid::Uuid;

use crate::arrivals::Job;
use crate::vault::Vault;
use crate::{Location, Request, Response};

#[derive(Debug, thiserror::Error)]
pub enum ArchiveError {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotFound(String),
    /// What has been read is not what its label says.
    #[error("the container {0} is damaged")]
    Damaged(Uuid),
    #[error(transparent)]
    Failed(#[from] staffel_space::Error),
}

pub type Result<T> = std::result::Result<T, ArchiveError>;

pub(crate) fn refusal(why: impl Into<String>) -> ArchiveError {
    staffel_space::Error::Refused(why.into()).into()
}

/// What the archive needs of its worker.
#[async_trait]
pub trait Site: Send + Sync {
    fn domain(&self) -> &str;
    fn store(&self) -> &dyn ArchiveStore;
    /// Later ids sort after earlier ones, and their last bytes are random.
    fn new_id(&self) -> Uuid;
    /// The domains that this one has added.
    async fn peers(&self) -> staffel_space::Result<Vec<String>>;
    /// An error names the domain and the cause.
    async fn ask(&self, domain: &str, request: Request) -> std::result::Result<Response, String>;
}

/// What a worker holds of the archive.
pub struct Archive {
    pub counts: Counts,
    /// Rung when a container has released its instances.
    pub confirmations: Notify,
    pub(crate) vault: Vault,
    /// As last found.
    has_vault: AtomicBool,
    /// Rung when a container may be due.
    pub(crate) bell: Notify,
    pub(crate) jobs: mpsc::UnboundedSender<Job>,
    pub(crate) job_queue: Mutex<mpsc::UnboundedReceiver<Job>>,
}

/// Of copies.
#[derive(Default)]
pub struct Counts {
    pub taken: AtomicU64,
    pub damaged: AtomicU64,
    pub trimmed: AtomicU64,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub archive: &'a Archive,
    pub site: &'a dyn Site,
}

/// The state of a domain that has joined.
pub(crate) struct Member {
    pub state: ArchiveState,
    pub membership: Membership,
}

impl Archive {
    pub fn new(location: Location, domain: &str) -> Archive {
        let ((jobs, job_queue), (counts, confirmations, bell, has_vault)) =
            (mpsc::unbounded_channel(), Default::default());
        Archive {
            counts,
            confirmations,
            has_vault,
            vault: Vault::new(location, domain),
            bell,
            jobs,
            job_queue: job_queue.into(),
        }
    }
}

impl Member {
    pub fn status(&self) -> NodeStatus {
        let Membership { profile, incarnation, .. } = self.membership.clone();
        NodeStatus { profile, incarnation, totals: self.state.totals }
    }
}

impl<'a> Node<'a> {
    pub(crate) async fn member(self) -> Result<Member> {
        let state = self.site.store().state().await?;
        let outside =
            || refusal(format!("{} is no node of the archive; see `staffel archive join`", self.site.domain()));
        Ok(Member { membership: state.membership.clone().ok_or_else(outside)?, state })
    }

    /// The same, for whoever is to rely on the vault.
    pub(crate) async fn member_with_vault(self) -> Result<Member> {
        let (member, vault) = (self.member().await?, &self.archive.vault);
        let is_marked = vault.is_marked(member.membership.incarnation).await;
        self.archive.has_vault.store(matches!(is_marked, Ok(true)), Relaxed);
        if is_marked? {
            return Ok(member);
        }
        Err(refusal(format!(
            "{} is not the store with which {} has joined the archive. All its workers need the same \
             STAFFEL_ARCHIVE_STORE; if the store is lost or has been replaced, run `staffel archive join` again",
            vault.location,
            self.site.domain()
        )))
    }

    /// A worker that lacks the vault must take no work from those that have it. It looks only if it has had cause to doubt.
    pub async fn require_vault(self) -> Result<()> {
        if self.archive.has_vault.load(Relaxed) { Ok(()) } else { self.member_with_vault().await.map(drop) }
    }

    pub(crate) async fn record(self, id: Uuid) -> Result<Record> {
        let found = self.site.store().records(&[id]).await?.1.pop();
        let unknown = || ArchiveError::NotFound(format!("{} knows no container {id}", self.site.domain()));
        Ok(found.ok_or_else(unknown)?.record)
    }

    /// Changes a record, which is made from the label if there is none. `change` is run again if another gets in between.
    pub(crate) async fn update<T>(
        self,
        label: &Label,
        mut change: impl FnMut(&mut Record, Timestamp) -> T,
    ) -> Result<T> {
        loop {
            let (now, mut found) = self.site.store().records(&[label.id]).await?;
            let earlier = found.pop();
            let before = earlier.as_ref().map_or_else(|| Record::new(label.clone()), |it| it.record.clone());
            let mut record = before.clone();
            let outcome = change(&mut record, now);
            let swap = Swap { earlier: earlier.as_ref(), record: &record, contents: &Contents::default() };
            if record == before || self.site.store().swap(swap).await? {
                if record.due_at.is_some_and(|due| due <= now) {
                    self.archive.bell.notify_one();
                }
                return Ok(outcome);
            }
        }
    }

    pub(crate) fn new_file(self) -> FileId {
        self.site.new_id().as_u128() as FileId
    }

    /// Of any node, this one too.
    pub(crate) fn ask<'b>(self, node: &'b str, request: Request) -> BoxFuture<'b, Result<Response>>
    where
        'a: 'b,
    {
        match node == self.site.domain() {
            true => self.answer(node, request).boxed(),
            false => async move { self.site.ask(node, request).await.map_err(refusal) }.boxed(),
        }
    }

    pub(crate) async fn ask_holding(self, node: &str, request: Request) -> Result<Holding> {
        match self.ask(node, request).await? {
            Response::Holding(holding) => Ok(holding),
            _ => Err(confused(node)),
        }
    }
}

pub(crate) fn confused(node: &str) -> ArchiveError {
    refusal(format!("{node} has answered another question"))
}

//! What a store keeps about other domains, and about the versions that it shares with them.

use async_trait::async_trait;
use bytes::Bytes;
use uuid::Uuid;

use crate::{NewDeployment, Phase, Result, Split, Version};

/// An Ed25519 public key, or the seed of a private one.
pub type Key = [u8; 32];

/// A domain that this one has added. It has no `Debug`, since its URL holds a password.
#[derive(Clone, PartialEq, Eq)]
pub struct Peer {
    pub name: String,
    pub amqp_url: String,
    pub key: Key,
}

/// A change of the peers or of a phase is a new generation of the catalog, which is how the workers learn of it.
#[async_trait]
pub trait BorderStore: Send + Sync {
    /// The seed of this domain's key. The first one that is proposed stays.
    async fn seed(&self, proposed: Key) -> Result<Key>;
    /// By name.
    async fn peers(&self) -> Result<Vec<Peer>>;
    /// Replaces the one of the same name.
    async fn add_peer(&self, peer: Peer) -> Result<()>;
    /// False if there was none. Refused while an active version runs there.
    async fn remove_peer(&self, name: &str) -> Result<bool>;
    async fn publish(&self, description: Option<&str>) -> Result<()>;
    async fn published(&self) -> Result<Option<String>>;

    /// Zero for a bundle that has had none.
    async fn latest_version(&self, bundle: &str) -> Result<i32>;
    /// Refused if the number is not above the latest, or another bundle holds a service name. A repeat does nothing.
    async fn stage(&self, deployment: NewDeployment, number: i32, split: Split) -> Result<()>;
    /// Moves a split version on. Leaving `Staged` retires the active version, unless that is the newer one.
    async fn advance(&self, bundle: &str, key: Uuid, to: Phase) -> Result<()>;
    /// Notes that a domain knows the version's phase, if that is still the one that it was told.
    async fn told(&self, key: Uuid, domain: &str, phase: Phase) -> Result<()>;
    /// The split versions that are staged or retired, or of which word is owed.
    async fn unsettled(&self) -> Result<Vec<Version>>;

    async fn fragment(&self, key: Uuid) -> Result<Option<Version>>;
    /// An instance's version if that is split, and the position of its process in it.
    async fn fragment_of(&self, instance: Uuid) -> Result<Option<(Version, usize)>>;
    async fn program(&self, key: Uuid) -> Result<Option<Bytes>>;
    async fn sources(&self, key: Uuid) -> Result<Option<Bytes>>;
    /// Whether it has a running instance or a row in the outbox.
    async fn is_busy(&self, key: Uuid) -> Result<bool>;
    /// How many running instances it has, and how many parcels that are yet to be confirmed.
    async fn unfinished(&self, key: Uuid) -> Result<(u64, u64)>;
    /// Ended ones too.
    async fn count_instances(&self, key: Uuid) -> Result<u64>;
}

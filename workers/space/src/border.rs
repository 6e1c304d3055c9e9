//! What a store keeps about other domains.

use async_trait::async_trait;

use crate::Result;

/// An Ed25519 public key, or the seed of a private one.
pub type Key = [u8; 32];

/// A domain that this one has added. It has no `Debug`, since its URL holds a password.
#[derive(Clone, PartialEq, Eq)]
pub struct Peer {
    pub name: String,
    pub amqp_url: String,
    pub key: Key,
}

/// Every change counts as a generation of the catalog, which is how the workers learn of it.
#[async_trait]
pub trait BorderStore: Send + Sync {
    /// The seed of this domain's key. The first one that is proposed stays.
    async fn seed(&self, proposed: Key) -> Result<Key>;
    /// By name.
    async fn peers(&self) -> Result<Vec<Peer>>;
    /// Replaces the one of the same name.
    async fn add_peer(&self, peer: Peer) -> Result<()>;
    /// False if there was none.
    async fn remove_peer(&self, name: &str) -> Result<bool>;
}

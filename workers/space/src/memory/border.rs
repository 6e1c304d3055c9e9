//! Other domains, in the twin.

use std::collections::BTreeMap;

use async_trait::async_trait;

use super::MemoryStore;
use crate::{BorderStore, Key, Peer, Result};

#[derive(Default)]
pub struct BorderTables {
    seed: Option<Key>,
    peers: BTreeMap<String, Peer>,
}

#[async_trait]
impl BorderStore for MemoryStore {
    async fn seed(&self, proposed: Key) -> Result<Key> {
        Ok(*self.tables.lock().await.border.seed.get_or_insert(proposed))
    }

    async fn peers(&self) -> Result<Vec<Peer>> {
        Ok(self.tables.lock().await.border.peers.values().cloned().collect())
    }

    async fn add_peer(&self, peer: Peer) -> Result<()> {
        let mut tables = self.tables.lock().await;
        tables.generation += 1;
        tables.border.peers.insert(peer.name.clone(), peer);
        Ok(())
    }

    async fn remove_peer(&self, name: &str) -> Result<bool> {
        let mut tables = self.tables.lock().await;
        tables.generation += 1;
        Ok(tables.border.peers.remove(name).is_some())
    }
}

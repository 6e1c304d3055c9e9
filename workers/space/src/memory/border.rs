//! Other domains, in the twin.

use std::collections::BTreeMap;

use async_trait::async_trait;
use bytes::Bytes;
use uuid::Uuid;

use super::MemoryStore;
use super::tables::{Deployment, Tables};
use crate::version::{self, domain_is_needed};
use crate::{BorderStore, Key, NewDeployment, Peer, Phase, Result, Split, Version, WorkKind};

#[derive(Default)]
pub struct BorderTables {
    seed: Option<Key>,
    peers: BTreeMap<String, Peer>,
    description: Option<String>,
}

impl Tables {
    /// Unless it was abandoned.
    fn split(&self, key: Uuid) -> Option<&Deployment> {
        self.deployments.iter().find(|it| it.version.key() == Some(key) && it.version.phase != Phase::Abandoned)
    }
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
        let mut active = tables.deployments.iter().map(|it| &it.version).filter(|it| it.phase == Phase::Active);
        if let Some(version) = active.find(|version| version.others().iter().any(|other| other == name)) {
            return Err(domain_is_needed(name, &version.bundle));
        }
        tables.generation += 1;
        Ok(tables.border.peers.remove(name).is_some())
    }

    async fn publish(&self, description: Option<&str>) -> Result<()> {
        self.tables.lock().await.border.description = description.map(str::to_owned);
        Ok(())
    }

    async fn published(&self) -> Result<Option<String>> {
        Ok(self.tables.lock().await.border.description.clone())
    }

    async fn latest_version(&self, bundle: &str) -> Result<i32> {
        Ok(version::latest_number(self.tables.lock().await.versions_of(bundle)))
    }

    async fn stage(&self, deployment: NewDeployment, number: i32, split: Split) -> Result<()> {
        let (mut tables, new) = (self.tables.lock().await, Version::staged(&deployment.name, number, split));
        if tables.amend(&deployment.name, |versions| version::admit(versions, &new))? {
            tables.require_free(&deployment)?;
            tables.require_settled_history(&deployment.name)?;
            tables.add_deployment(deployment, new);
        }
        Ok(())
    }

    async fn advance(&self, bundle: &str, key: Uuid, to: Phase) -> Result<()> {
        self.tables.lock().await.amend(bundle, |versions| version::advance(versions, key, to))
    }

    async fn told(&self, key: Uuid, domain: &str, phase: Phase) -> Result<()> {
        let mut tables = self.tables.lock().await;
        let versions = tables.deployments.iter_mut().map(|it| &mut it.version).filter(|it| it.phase == phase);
        if let Some(split) = versions.filter_map(|version| version.split.as_mut()).find(|split| split.key == key) {
            split.untold.retain(|untold| untold != domain);
        }
        Ok(())
    }

    async fn unsettled(&self) -> Result<Vec<Version>> {
        let is_unsettled = |version: &&Version| {
            let is_passing = matches!(version.phase, Phase::Staged | Phase::Retired);
            version.split.as_ref().is_some_and(|split| is_passing || !split.untold.is_empty())
        };
        Ok(self.tables.lock().await.deployments.iter().map(|it| &it.version).filter(is_unsettled).cloned().collect())
    }

    async fn fragment(&self, key: Uuid) -> Result<Option<Version>> {
        let tables = self.tables.lock().await;
        Ok(tables.deployments.iter().map(|it| &it.version).find(|version| version.key() == Some(key)).cloned())
    }

    async fn fragment_of(&self, instance: Uuid) -> Result<Option<(Version, usize)>> {
        let tables = self.tables.lock().await;
        let Some(process) = tables.instances.get(&instance).map(|it| it.head.process) else { return Ok(None) };
        let split = tables.deployments.iter().find(|it| it.processes.contains(&process) && it.version.split.is_some());
        Ok(split.map(|it| (it.version.clone(), (process - it.processes.start) as usize)))
    }

    async fn program(&self, key: Uuid) -> Result<Option<Bytes>> {
        Ok(self.tables.lock().await.split(key).map(|deployment| deployment.bundle.program.clone()))
    }

    async fn sources(&self, key: Uuid) -> Result<Option<Bytes>> {
        Ok(self.tables.lock().await.split(key).map(|deployment| deployment.bundle.sources.clone()))
    }

    async fn is_busy(&self, key: Uuid) -> Result<bool> {
        let tables = self.tables.lock().await;
        let processes = tables.split(key).map_or(0..0, |deployment| deployment.processes.clone());
        let running = tables.instances.values().filter(|it| it.ended_at.is_none()).map(|it| it.head.process);
        let moving = tables.queues.moves.iter().map(|it| tables.deployments[it.deployment as usize].processes.start);
        let owed = tables.work.values().filter_map(|work| work.process);
        Ok(running.chain(owed).chain(moving).any(|it| processes.contains(&it)))
    }

    async fn unfinished(&self, key: Uuid) -> Result<(u64, u64)> {
        let tables = self.tables.lock().await;
        let processes = tables.split(key).map_or(0..0, |deployment| deployment.processes.clone());
        let running = tables.instances.values().filter(|it| it.ended_at.is_none()).map(|it| it.head.process);
        let parcels = tables.work.values().filter(|work| work.kind == WorkKind::Parcel).filter_map(|work| work.process);
        let is_its = |process: &i32| processes.contains(process);
        Ok((running.filter(is_its).count() as u64, parcels.filter(is_its).count() as u64))
    }

    async fn count_instances(&self, key: Uuid) -> Result<u64> {
        let tables = self.tables.lock().await;
        let processes = tables.split(key).map_or(0..0, |deployment| deployment.processes.clone());
        let all = tables.instances.values().map(|instance| &instance.head.process).chain(tables.purged.values());
        Ok(all.filter(|process| processes.contains(process)).count() as u64)
    }
}

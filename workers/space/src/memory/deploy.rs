//! Changes to the twin's catalog.

use super::tables::{Deployment, Tables};
use crate::catalog::service_is_taken;
use crate::{NewDeployment, Phase, Result, Version};

impl Tables {
    pub fn versions_of(&self, bundle: &str) -> impl Iterator<Item = &Version> {
        self.deployments.iter().map(|deployment| &deployment.version).filter(move |version| version.bundle == bundle)
    }

    /// Keeps what `change` makes of the bundle's versions, unless one would become active under a name that is held.
    pub fn amend<T>(&mut self, bundle: &str, change: impl FnOnce(&mut [Version]) -> Result<T>) -> Result<T> {
        let mut versions: Vec<_> = self.versions_of(bundle).cloned().collect();
        let outcome = change(&mut versions)?;
        let ids = (0..self.deployments.len()).filter(|id| self.deployments[*id].version.bundle == bundle);
        let changed: Vec<_> = ids.zip(versions).filter(|(id, new)| self.deployments[*id].version != *new).collect();
        for (id, _) in changed.iter().filter(|(_, new)| new.phase == Phase::Active) {
            self.require_free(&self.deployments[*id].bundle)?;
        }
        for (id, new) in changed {
            let old = std::mem::replace(&mut self.deployments[id].version, new);
            if (old.phase, self.deployments[id].version.phase) == (Phase::Staged, Phase::Active) {
                self.activate_slicings(id);
            }
        }
        self.generation += 1;
        Ok(outcome)
    }

    pub fn require_free(&self, bundle: &NewDeployment) -> Result<()> {
        let active = self.deployments.iter().filter(|other| other.version.phase == Phase::Active);
        for other in active.map(|other| &other.bundle).filter(|other| other.name != bundle.name) {
            if let Some(service) = bundle.services.iter().find(|service| other.services.contains(service)) {
                return Err(service_is_taken(service, &other.name));
            }
        }
        Ok(())
    }

    pub fn add_deployment(&mut self, bundle: NewDeployment, version: Version) {
        let first = self.deployments.last().map_or(0, |last| last.processes.end);
        let processes = first..first + bundle.processes.len() as i32;
        let (id, is_active) = (self.deployments.len(), version.phase == Phase::Active);
        self.deployments.push(Deployment { bundle, version, processes });
        self.declare_queues(id);
        if is_active {
            self.activate_slicings(id);
        }
    }
}

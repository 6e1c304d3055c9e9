//! Deploying and undeploying bundles.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use staffel_bpel::Finding;
use staffel_bpel::model::Sources;
use staffel_bpel::placement::{DomainId, Homes};
use staffel_net::{Net, Program};
use staffel_space::{ActivityLabel, NewDeployment, Notice, ProcessLabels, SlotLabel};

use crate::{Worker, codec};

#[derive(Debug, Serialize, Deserialize)]
pub struct Deployed {
    pub name: String,
    pub version: i32,
    pub processes: Vec<String>,
    pub services: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum DeployError {
    #[error("the bundle has errors")]
    Invalid(Vec<Finding>),
    #[error(transparent)]
    Store(#[from] staffel_space::Error),
}

/// Reads, checks and compiles a bundle. There is a program exactly when no finding is an error.
pub fn build(sources: &Sources, domain: &str) -> (Option<Program>, Vec<Finding>) {
    let (bundle, mut findings) = staffel_bpel::read(sources);
    let compiled = bundle.map(|bundle| {
        let homes = Homes::central(&bundle, domain);
        staffel_net::compile(bundle, &homes, DomainId(0))
    });
    let program = compiled.and_then(|compiled| compiled.map_err(|refusals| findings.extend(refusals)).ok());
    (program, findings)
}

impl Worker {
    /// Once this returns, every worker serves the new version, since none commits under an older catalog.
    pub async fn deploy(&self, sources: Sources) -> Result<Deployed, DeployError> {
        let domain = self.settings.domain.clone();
        let deployment = self.compute(move || match build(&sources, &domain) {
            (Some(program), _) => Ok(package(&program, &sources)),
            (None, findings) => Err(DeployError::Invalid(findings)),
        });
        let deployment = deployment.await?;
        let (name, services) = (deployment.name.clone(), deployment.services.clone());
        let processes = deployment.processes.iter().map(|process| process.name.clone()).collect();
        let version = self.store.deploy(deployment).await?;
        tracing::info!(bundle = name, version, "deployed");
        self.announce_catalog().await;
        Ok(Deployed { name, version, processes, services })
    }

    /// Returns the version that was active, if one was.
    pub async fn undeploy(&self, name: &str) -> staffel_space::Result<Option<i32>> {
        let version = self.store.undeploy(name).await?;
        if let Some(version) = version {
            tracing::info!(bundle = name, version, "undeployed");
            // With no instance running, its services go at once. If this fails, the next tidying does it.
            _ = self.store.tidy().await;
            self.announce_catalog().await;
        }
        Ok(version)
    }

    /// Only spares the workers a delay: each also learns of the change with its next batch or lease.
    pub(crate) async fn announce_catalog(&self) {
        self.exchange.notify(None, Notice::CatalogChanged);
        _ = self.refresh_catalog().await;
    }
}

fn package(program: &Program, sources: &Sources) -> NewDeployment {
    let services = program.nets.iter().flat_map(|net| program.offered_services(net));
    // As `Bytes`, since serde would write a `Vec<u8>` number by number.
    let files: BTreeMap<_, _> =
        sources.files.iter().map(|(path, bytes)| (path, Bytes::copy_from_slice(bytes))).collect();
    NewDeployment {
        name: program.name.clone(),
        program: codec::encode(program),
        sources: codec::encode(&files),
        services: services.map(|service| program.services[service].name.local.clone()).collect(),
        processes: program.nets.iter().map(labels).collect(),
    }
}

fn labels(net: &Net) -> ProcessLabels {
    let activities =
        net.activities.iter().map(|a| ActivityLabel { label: a.label.clone(), kind: a.kind.clone(), line: a.line });
    let slots = net.slots.iter().map(|s| SlotLabel {
        scope: s.scope.clone(),
        variable: s.variable.clone(),
        part: s.part.clone(),
    });
    ProcessLabels { name: net.name.local.clone(), activities: activities.collect(), slots: slots.collect() }
}

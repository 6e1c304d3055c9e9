//! Deploying one version to several domains: each stages its fragment, and only then is it activated in any.

mod drain;
mod fragment;
mod settle;

use std::collections::BTreeMap;

use futures_util::future::join_all;
use sha2::{Digest, Sha256};
use staffel_bpel::model::Sources;
use staffel_bpel::placement::{DomainId, Placement};
use staffel_net::{Net, Program};
use staffel_space::{Phase, Split};
use uuid::Uuid;

use crate::border::{Answer, Question};
use crate::deploy::{Siting, compile};
use crate::{DeployError, Deployed, Retired, Worker, codec};
pub(crate) use drain::standing;
pub use fragment::{Descriptor, Readiness};
pub(crate) use fragment::{descriptor, follow, readiness, stage};
pub use settle::Straggler;
pub(crate) use settle::run;

/// Domains compile the same net only if they run the same Staffel.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

impl Worker {
    /// If this fails, no domain has changed what it serves.
    pub async fn deploy_placed(&self, sources: Sources, mut placement: Placement) -> Result<Deployed, DeployError> {
        let here = &self.settings.domain;
        let others: Vec<_> = placement.domains.iter().filter(|domain| *domain != here).cloned().collect();
        if others.is_empty() {
            return self.deploy_here(sources, Siting::Placed(placement)).await;
        }
        let (domain, siting) = (here.clone(), Siting::Placed(placement.clone()));
        let (program, sources) = self.compute(move || (compile(&sources, &domain, &siting), sources)).await;
        let program = program?;
        placement.domains.clone_from(&program.domains);

        let mut descriptor = Descriptor::new(sources, placement);
        descriptor.public_urls.extend(self.settings.public_url.clone().map(|url| (program.here, url)));
        let mut latest = self.store.border().latest_version(&program.name).await?;
        descriptor.earlier = self.holdings(&program.name).await?;
        for (domain, readiness) in self.sound_out(&program.name, &others).await? {
            let index = program.domains.iter().position(|name| *name == domain).expect("it is of the placement");
            descriptor.public_urls.extend(readiness.public_url.map(|url| (DomainId(index as u32), url)));
            latest = latest.max(readiness.latest_version);
            descriptor.earlier.update(readiness.holdings);
        }
        self.require_none_behind(descriptor.earlier.left_behind_by(&program)).await?;
        descriptor.version = latest.saturating_add(1);

        let key = self.world.new_id();
        let split = Split { key, origin: None, others: others.clone(), untold: Vec::new() };
        let mut deployed = Deployed::of(&program, descriptor.version);
        deployed.retired_elsewhere = self.left_out_of(&deployed).await?;
        let question = Question::Stage { release: RELEASE.into(), key, digest: digest(&program) };
        fragment::store(self, program, descriptor, split).await?;
        self.stage_and_activate(&deployed.name, key, &others, question).await?;
        tracing::info!(bundle = deployed.name, version = deployed.version, "deployed");
        deployed.to_follow = self.spread_word(&deployed.name).await;
        deployed.controls = self.catalog().controls.overriding(&deployed.name);
        Ok(deployed)
    }

    /// To be asked before the new version is activated.
    pub(crate) async fn left_out_of(&self, new: &Deployed) -> staffel_space::Result<Option<Retired>> {
        let catalog = self.refresh_catalog().await?;
        let active = catalog.active_versions().find(|(_, program)| program.name == new.name && program.is_split());
        let retired = active.map(|(version, program)| {
            let left_out = program.domains.iter().filter(|domain| !new.domains.contains_key(*domain));
            Retired { version, domains: left_out.cloned().collect() }
        });
        Ok(retired.filter(|retired| !retired.domains.is_empty()))
    }

    /// Checks that all the domains are there and have added each other.
    async fn sound_out(&self, bundle: &str, others: &[String]) -> Result<BTreeMap<String, Readiness>, DeployError> {
        self.refresh_peers().await?;
        let here = &self.settings.domain;
        let keys = others.iter().map(|other| match self.key_of(other) {
            Some(key) => Ok((other.clone(), key)),
            None => Err(not_added(here, other)),
        });
        let question = Question::Readiness { release: RELEASE.into(), bundle: bundle.into(), peers: all_of(keys)? };
        let answers = others.iter().map(async |other| match self.ask(other, question.clone()).await? {
            Answer::Readiness(readiness) => Ok((other.clone(), readiness)),
            _ => Err(format!("{other} has answered another question")),
        });
        all_of(join_all(answers).await)
    }

    async fn stage_and_activate(
        &self,
        bundle: &str,
        key: Uuid,
        others: &[String],
        question: Question,
    ) -> Result<(), DeployError> {
        let answers = join_all(others.iter().map(|other| self.ask(other, question.clone()))).await;
        let staged: Vec<_> = others.iter().zip(&answers).filter(|(_, it)| it.is_ok()).map(|(other, _)| other).collect();
        let activation = async {
            all_of::<_, Vec<_>>(answers)?;
            self.advance(bundle, key, Phase::Active).await?;
            match self.store.border().fragment(key).await?.map(|version| version.phase) {
                Some(Phase::Abandoned) => Err(DeployError::Refused("staging took too long; try again".into())),
                _ => Ok(()),
            }
        };
        let outcome = activation.await;
        // Whatever is left undone here is settled later. After a commit in doubt, the version may be active after all.
        if outcome.is_err()
            && self.advance(bundle, key, Phase::Abandoned).await.is_ok()
            && let Ok(Some(version)) = self.store.border().fragment(key).await
        {
            join_all(staged.into_iter().map(|other| self.tell(other, key, version.phase))).await;
        }
        outcome
    }

    async fn advance(&self, bundle: &str, key: Uuid, to: Phase) -> staffel_space::Result<()> {
        self.store.border().advance(bundle, key, to).await?;
        self.announce_catalog().await;
        Ok(())
    }
}

/// Tells apart two builds of one release that compile a bundle differently.
fn digest(program: &Program) -> [u8; 32] {
    Sha256::digest(codec::encode(&program.nets.iter().map(Net::skeleton).collect::<Vec<_>>())).into()
}

pub(crate) fn not_added(by: &str, domain: &str) -> String {
    format!("{by} has not added {domain}: run `staffel domains add {domain} --amqp-url URL --key KEY` at {by}")
}

/// Or a refusal with every cause.
fn all_of<T, C: FromIterator<T>>(results: impl IntoIterator<Item = Result<T, String>>) -> Result<C, DeployError> {
    let mut causes = Vec::new();
    let all = results.into_iter().filter_map(|result| result.map_err(|cause| causes.push(cause)).ok()).collect();
    if causes.is_empty() { Ok(all) } else { Err(DeployError::Refused(causes.join("\n"))) }
}

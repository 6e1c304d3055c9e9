//! One domain's part in a deploy. It trusts no compiled net, and makes its own from the sources.

use std::collections::BTreeMap;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use staffel_bpel::model::Sources;
use staffel_bpel::placement::{DomainId, Placement};
use staffel_net::Program;
use staffel_space::{Key, Phase, Split, Version};
use uuid::Uuid;

use super::{RELEASE, all_of, digest, not_added};
use crate::border::{Answer, Question, Refusal};
use crate::deploy::{Siting, compile, package};
use crate::queues::holdings::Holdings;
use crate::{Worker, ad_hoc, codec};

/// The distributed deployment descriptor with the bundle that it places: all that a fragment is made from.
#[derive(Debug, Serialize, Deserialize)]
pub struct Descriptor {
    bundle: String,
    pub(super) version: i32,
    files: BTreeMap<String, Bytes>,
    pub(crate) placement: Placement,
    pub(super) public_urls: BTreeMap<DomainId, String>,
    #[serde(default)]
    pub(super) earlier: Holdings,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Readiness {
    pub latest_version: i32,
    pub public_url: Option<String>,
    pub holdings: Holdings,
}

impl Descriptor {
    pub(super) fn new(Sources { name, files }: Sources, placement: Placement) -> Descriptor {
        let files = files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect();
        Descriptor {
            bundle: name,
            version: 0,
            files,
            placement,
            public_urls: BTreeMap::new(),
            earlier: Holdings::default(),
        }
    }

    pub(crate) fn sources(&self) -> Sources {
        let files = self.files.iter().map(|(path, bytes)| (path.clone(), bytes.to_vec())).collect();
        Sources { name: self.bundle.clone(), files }
    }
}

/// `peers` are the version's domains besides the asker, with the keys by which the asker knows them.
pub async fn readiness(
    worker: &Worker,
    release: &str,
    bundle: &str,
    peers: BTreeMap<String, Key>,
) -> Result<Answer, Refusal> {
    require_same(release)?;
    worker.refresh_peers().await?;
    let here = &worker.settings.domain;
    all_of::<_, ()>(peers.iter().filter(|(name, _)| *name != here).map(|(name, key)| match worker.key_of(name) {
        None => Err(not_added(here, name)),
        Some(known) if known != *key => Err(format!("it has added {name} with another key than the deploying domain")),
        Some(_) => Ok(()),
    }))?;
    let latest_version = worker.store.border().latest_version(bundle).await?;
    let (public_url, holdings) = (worker.settings.public_url.clone(), worker.holdings(bundle).await?);
    Ok(Answer::Readiness(Readiness { latest_version, public_url, holdings }))
}

/// Asks back for the descriptor, since only an answer's pieces all reach the same worker.
pub async fn stage(
    worker: &Worker,
    origin: &str,
    release: &str,
    key: Uuid,
    expected: [u8; 32],
) -> Result<Answer, Refusal> {
    require_same(release)?;
    if worker.fragment_shared_with(origin, key).await?.is_some() {
        return Ok(Answer::Done);
    }
    let Answer::Descriptor(descriptor) = worker.ask(origin, Question::Descriptor(key)).await? else {
        return Err("it was sent no bundle".into());
    };
    if ad_hoc::id_of(&descriptor.bundle).is_some() && !worker.admits_ad_hoc(origin) {
        return Err(ad_hoc::not_admitted(origin).into());
    }
    let here = worker.settings.domain.clone();
    let others: Vec<_> = descriptor.placement.domains.iter().filter(|domain| **domain != here).cloned().collect();
    let is_listed = |domain: &str| descriptor.placement.domains.iter().any(|listed| listed == domain);
    if let Some(stranger) = [origin, &here].into_iter().find(|domain| !is_listed(domain)) {
        return Err(format!("{stranger} is not a domain of the placement").into());
    }
    let (sources, siting) = (descriptor.sources(), Siting::Placed(descriptor.placement.clone()));
    let program = worker.compute(move || compile(&sources, &here, &siting)).await?;
    if digest(&program) != expected {
        return Err(
            format!("it compiles the bundle to another net than {origin}; run one build of Staffel in both").into()
        );
    }
    store(worker, program, *descriptor, Split { key, origin: Some(origin.into()), others, untold: Vec::new() }).await?;
    Ok(Answer::Done)
}

pub async fn descriptor(worker: &Worker, asker: &str, key: Uuid) -> Result<Answer, Refusal> {
    let gone = "that deploy has been given up";
    worker.fragment_shared_with(asker, key).await?.ok_or(gone)?;
    let stored = worker.store.border().sources(key).await?.ok_or(gone)?;
    Ok(Answer::Descriptor(codec::decode(&stored, "a deployed bundle")?))
}

/// Takes the word of another of its domains that a version has moved on.
pub async fn follow(worker: &Worker, teller: &str, key: Uuid, phase: Phase) -> Result<Answer, Refusal> {
    let Some(version) = worker.fragment_shared_with(teller, key).await? else {
        return if phase == Phase::Active { Err("it has no such version".into()) } else { Ok(Answer::Done) };
    };
    let is_origin = version.split.as_ref().is_some_and(|split| split.origin.as_deref() == Some(teller));
    if phase != Phase::Retired && !(is_origin && matches!(phase, Phase::Active | Phase::Abandoned)) {
        return Err(format!("{teller} did not deploy that version").into());
    }
    if version.phase != phase {
        worker.advance(&version.bundle, key, phase).await?;
        tracing::info!(bundle = version.bundle, version = version.number, ?phase, domain = teller, "followed a domain");
    }
    Ok(Answer::Done)
}

pub(super) async fn store(
    worker: &Worker,
    mut program: Program,
    descriptor: Descriptor,
    split: Split,
) -> staffel_space::Result<()> {
    let number = descriptor.version;
    program.public_urls.clone_from(&descriptor.public_urls);
    let deployment = worker.compute(move || package(&program, codec::encode(&descriptor), &descriptor.earlier)).await;
    worker.store.border().stage(deployment, number, split).await?;
    worker.announce_catalog().await;
    Ok(())
}

fn require_same(release: &str) -> Result<(), String> {
    if release == RELEASE { Ok(()) } else { Err(format!("it runs Staffel {RELEASE}, not {release}")) }
}

impl Worker {
    /// A domain learns nothing of a version in which it has no part.
    pub(crate) async fn fragment_shared_with(&self, domain: &str, key: Uuid) -> staffel_space::Result<Option<Version>> {
        let version = self.store.border().fragment(key).await?;
        Ok(version.filter(|version| version.others().iter().any(|other| other == domain)))
    }
}

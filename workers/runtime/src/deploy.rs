//! Deploying and undeploying bundles.

use std::collections::{BTreeMap, BTreeSet};

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use staffel_bpel::Finding;
use staffel_bpel::model::{Bundle, Content, Sources, VariableKind};
use staffel_bpel::placement::{DOMAINS_MAX, DomainId, Homes, Placement};
use staffel_net::{Net, Program, RULES_PROCESS};
use staffel_rules::{Kind, Queue};
use staffel_space::{ActivityLabel, NewDeployment, Notice, ProcessLabels, SlotLabel};

use crate::queues::holdings::Holdings;
use crate::{Straggler, Worker, ad_hoc, codec};

#[derive(Debug, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Deployed {
    pub name: String,
    pub version: i32,
    pub processes: Vec<String>,
    /// Those that this domain offers.
    pub services: Vec<String>,
    /// Those that take messages over HTTP.
    pub queues: Vec<String>,
    /// Each domain of the version, with the services that it offers.
    pub domains: BTreeMap<String, Vec<String>>,
    pub to_follow: Vec<Straggler>,
    pub retired_elsewhere: Option<Retired>,
    /// Operators' settings that may come as a surprise, such as a pause, which a deploy does not undo.
    pub controls: Vec<String>,
}

/// The version that was active, and those of its domains that have no part in the new one.
#[derive(Debug, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Retired {
    pub version: i32,
    pub domains: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Undeployed {
    pub name: String,
    pub version: i32,
    pub to_follow: Vec<Straggler>,
}

#[derive(Debug, thiserror::Error)]
pub enum DeployError {
    #[error("the bundle has errors:{}", lines(.0))]
    Invalid(Vec<Finding>),
    /// The bundle is sound, but cannot run where it is put.
    #[error("{summary}:{}", lines(.findings))]
    Misplaced { summary: String, findings: Vec<Finding> },
    /// By the placement, or by another domain.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Store(#[from] staffel_space::Error),
}

fn lines(findings: &[Finding]) -> String {
    findings.iter().map(|finding| format!("\n{finding}")).collect()
}

/// Where a bundle is compiled for.
pub(crate) enum Siting {
    /// One domain that stands in for all, so no variable is confined.
    Trial,
    Central,
    Placed(Placement),
}

/// Reads, checks and compiles a bundle, for no placement. There is a program exactly when no finding is an error.
pub fn build(sources: &Sources, domain: &str) -> (Option<Program>, Vec<Finding>) {
    let (bundle, mut findings) = staffel_bpel::read(sources);
    let compiled = bundle.map(|bundle| compile_centrally(unconfined(bundle), domain));
    let program = compiled.and_then(|compiled| compiled.map_err(|refusals| findings.extend(refusals)).ok());
    (program, findings)
}

/// Refuses what a deploy would, as far as that needs no domain to be asked.
pub fn check_placement(sources: &Sources, placement: Placement) -> Result<(), DeployError> {
    let first = placement.domains.first().cloned().unwrap_or_default();
    compile(sources, &first, &Siting::Placed(placement)).map(drop)
}

/// The fragment of the domain `here`. If a placement leaves that out, it is added with nothing to do.
pub(crate) fn compile(sources: &Sources, here: &str, siting: &Siting) -> Result<Program, DeployError> {
    let (bundle, findings) = staffel_bpel::read(sources);
    let mut bundle = bundle.ok_or(DeployError::Invalid(findings))?;
    if bundle.rules.is_some() && ad_hoc::id_of(&bundle.name).is_some() {
        return Err(DeployError::Refused("an ad-hoc process cannot have queues; deploy its bundle".into()));
    }
    let compiled = match siting {
        Siting::Trial => compile_centrally(unconfined(bundle), here),
        Siting::Central => compile_centrally(bundle, here),
        Siting::Placed(placement) => {
            let mut homes = placement.resolve(&bundle).map_err(|problems| {
                DeployError::Refused(format!("the placement does not fit the bundle:\n{}", problems.join("\n")))
            })?;
            let here = homes.domain(here).map_or_else(|| add_idle(&mut homes, here), Ok)?;
            ad_hoc::privatise(&mut bundle);
            staffel_net::compile(bundle, &homes, here)
        }
    };
    // A trial has no placement to blame, so what it refuses is wrong with the bundle itself.
    compiled.map_err(|findings| match (build(sources, here), siting) {
        ((None, faults), _) => DeployError::Invalid(faults),
        (_, Siting::Placed(_)) => DeployError::Misplaced { summary: "the placement is not allowed".into(), findings },
        _ => DeployError::Misplaced { summary: format!("{} cannot run in {here} alone", sources.name), findings },
    })
}

fn add_idle(homes: &mut Homes, domain: &str) -> Result<DomainId, DeployError> {
    if homes.domains.len() == DOMAINS_MAX {
        let why = format!("a version has at most {DOMAINS_MAX} domains, so deploy at one that the placement lists");
        return Err(DeployError::Refused(why));
    }
    homes.domains.push(domain.to_owned());
    Ok(DomainId(homes.domains.len() as u32 - 1))
}

fn compile_centrally(bundle: Bundle, domain: &str) -> Result<Program, Vec<Finding>> {
    let homes = Homes::central(&bundle, domain);
    staffel_net::compile(bundle, &homes, DomainId(0))
}

fn unconfined(mut bundle: Bundle) -> Bundle {
    let variables = bundle.processes.iter_mut().flat_map(|process| &mut process.declarations.variables);
    variables.for_each(|variable| variable.confined_to = None);
    bundle
}

impl Deployed {
    pub(crate) fn of(program: &Program, version: i32) -> Deployed {
        let offered_in = |domain| {
            let services = program.service_homes.iter().filter(|(_, home)| home.0 == domain);
            services.map(|(service, _)| program.services[*service].name.local.clone()).collect()
        };
        Deployed {
            name: program.name.clone(),
            version,
            processes: program.nets.iter().map(|net| net.name.local.clone()).filter(|it| it != RULES_PROCESS).collect(),
            queues: queues_of(program).filter(|it| it.kind == Kind::FromHttp).map(|it| it.name.clone()).collect(),
            services: offered_services(program),
            domains: program.domains.iter().cloned().zip((0..).map(offered_in)).collect(),
            to_follow: Vec::new(),
            retired_elsewhere: None,
            controls: Vec::new(),
        }
    }
}

impl Worker {
    /// Once this returns, every worker serves the new version, since none commits under an older catalog.
    pub async fn deploy(&self, sources: Sources) -> Result<Deployed, DeployError> {
        self.deploy_here(sources, Siting::Central).await
    }

    /// The same for trying a bundle out in one domain, wherever its variables are confined to.
    pub async fn deploy_on_trial(&self, sources: Sources) -> Result<Deployed, DeployError> {
        self.deploy_here(sources, Siting::Trial).await
    }

    pub(crate) async fn deploy_here(&self, sources: Sources, siting: Siting) -> Result<Deployed, DeployError> {
        let (domain, earlier) = (self.settings.domain.clone(), self.holdings(&sources.name).await?);
        let compiled = self.compute(move || {
            let program = compile(&sources, &domain, &siting)?;
            // As `Bytes`, since serde would write a `Vec<u8>` number by number.
            let files = sources.files.into_iter().map(|(path, bytes)| (path, Bytes::from(bytes)));
            let deployment = package(&program, codec::encode(&files.collect::<BTreeMap<_, _>>()), &earlier);
            Ok::<_, DeployError>((deployment, Deployed::of(&program, 0), earlier.left_behind_by(&program)))
        });
        let (deployment, deployed, left_behind) = compiled.await?;
        self.require_none_behind(left_behind).await?;
        let retired_elsewhere = self.left_out_of(&deployed).await?;
        let version = self.store.deploy(deployment).await?;
        tracing::info!(bundle = deployed.name, version, "deployed");
        self.announce_catalog().await;
        let controls = self.catalog().controls.overriding(&deployed.name);
        Ok(Deployed {
            version,
            controls,
            to_follow: self.spread_word(&deployed.name).await,
            retired_elsewhere,
            ..deployed
        })
    }

    /// None if no version was active.
    pub async fn undeploy(&self, name: &str) -> staffel_space::Result<Option<Undeployed>> {
        let Some(version) = self.store.undeploy(name).await? else { return Ok(None) };
        tracing::info!(bundle = name, version, "undeployed");
        // With no instance running, its services go at once. If this fails, the next tidying does it.
        _ = self.store.tidy().await;
        self.announce_catalog().await;
        Ok(Some(Undeployed { name: name.to_owned(), version, to_follow: self.spread_word(name).await }))
    }

    /// Only spares the workers a delay: each also learns of the change with its next batch or lease.
    pub(crate) async fn announce_catalog(&self) {
        self.exchange.notify(None, Notice::CatalogChanged);
        _ = self.refresh_catalog().await;
    }
}

pub(crate) fn package(program: &Program, sources: Bytes, earlier: &Holdings) -> NewDeployment {
    let served_by_queues = queues_of(program).filter_map(|queue| match &queue.kind {
        Kind::FromProcess(operation) => Some(operation.service.clone()),
        _ => None,
    });
    NewDeployment {
        name: program.name.clone(),
        program: codec::encode(program),
        sources,
        services: offered_services(program).into_iter().chain(BTreeSet::from_iter(served_by_queues)).collect(),
        processes: program.nets.iter().map(labels).collect(),
        queues: earlier.declare(program),
        shapes: program.shapes.json_outline().into_iter().map(|(name, entry)| (name, entry.to_string())).collect(),
    }
}

fn queues_of(program: &Program) -> impl Iterator<Item = &Queue> {
    program.rules.iter().flat_map(|application| &application.queues)
}

fn offered_services(program: &Program) -> Vec<String> {
    let services = program.nets.iter().flat_map(|net| program.offered_services(net));
    services.map(|service| program.services[service].name.local.clone()).collect()
}

fn labels(net: &Net) -> ProcessLabels {
    let activities =
        net.activities.iter().map(|a| ActivityLabel { label: a.label.clone(), kind: a.kind.clone(), line: a.line });
    let slots = net.slots.iter().zip(slot_contents(net)).map(|(s, content)| SlotLabel {
        scope: s.scope.clone(),
        variable: s.variable.clone(),
        part: s.part.clone(),
        type_name: match content {
            Content::Element(_) => None,
            Content::Type { name, .. } => Some(name.to_string()),
        },
    });
    ProcessLabels { name: net.name.local.clone(), activities: activities.collect(), slots: slots.collect() }
}

/// In the order of the net's slots.
fn slot_contents(net: &Net) -> impl Iterator<Item = &Content> {
    let declarations = &net.declarations;
    declarations.variables.iter().flat_map(|variable| match &variable.kind {
        VariableKind::Message(message) => {
            message.parts.iter().chain(&declarations.ode.headers).map(|part| &part.content).collect()
        }
        VariableKind::Value(content) => vec![content],
    })
}

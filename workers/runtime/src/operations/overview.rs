//! The health of the fleet, its processes and their partners.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_bpel::model::PartnerLinkId;
use staffel_net::{ActivityId, ActivityInfo, RULES_PROCESS};
use staffel_rules::Kind;
use staffel_space::pulse::{Census, Minute, Pulse, WorkCount};
use staffel_space::{Result, Setting, Subject};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::calls::{Outage, Report, address};
use crate::catalog::Process;
use crate::{Catalog, Worker};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct FleetHealth {
    pub version: String,
    pub domain: String,
    pub now: Timestamp,
    /// Why the worker that answers cannot do all its work.
    pub trouble: Option<String>,
    pub workers: Vec<WorkerHealth>,
    /// Calls, timers and other work whose time has come.
    pub backlog: u64,
    pub oldest_work_seconds: f64,
    /// By how much the oldest timer is overdue.
    pub oldest_timer_seconds: f64,
    pub parked: u64,
    pub unmatched: u64,
    /// Those of the last hour in which something happened, the oldest first.
    pub minutes: Vec<Minute>,
    pub other_domains: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct WorkerHealth {
    pub id: Uuid,
    pub started_at: Timestamp,
    pub renewed_at: Timestamp,
    /// Under way.
    pub calls: u32,
    /// Tasks that wait for their batch.
    pub backlog: usize,
    pub trouble: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ProcessHealth {
    #[serde(flatten)]
    pub census: Census,
    pub paused: bool,
    /// Absent if ended instances are kept for ever.
    pub retention_seconds: Option<u64>,
    /// Present if they go to the archive instead.
    pub archive_after_seconds: Option<u64>,
    pub parked: u64,
    pub services: BTreeSet<String>,
    /// Those at which an instance can wait.
    pub activities: BTreeSet<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct PartnerHealth {
    pub bundle: String,
    pub process: String,
    pub partner: String,
    pub service: String,
    /// Absent if a deployed process provides it, or the process must assign one.
    pub address: Option<String>,
    pub is_deployed_process: bool,
    pub address_is_corrected: bool,
    pub state: PartnerState,
    pub error: Option<String>,
    pub down_since: Option<Timestamp>,
    /// In the whole fleet.
    pub max_calls: Option<u32>,
    pub under_way: u64,
    pub waiting: u64,
    pub retrying: u64,
    pub parked: u64,
    /// Those that call it.
    pub activities: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum PartnerState {
    Up,
    /// The latest call to it found no connection, got no answer, or was turned away.
    Down,
    Paused,
}

impl Worker {
    pub async fn fleet_health(&self) -> Result<FleetHealth> {
        let pulse = self.store.pulse().await?;
        let workers = pulse.workers.iter().map(|row| {
            let Report { calls, backlog, trouble, .. } = Report::read(&row.report);
            WorkerHealth { id: row.id, started_at: row.started_at, renewed_at: row.renewed_at, calls, backlog, trouble }
        });
        Ok(FleetHealth {
            version: env!("CARGO_PKG_VERSION").into(),
            domain: self.settings.domain.clone(),
            now: pulse.now,
            trouble: self.trouble(),
            workers: workers.collect(),
            backlog: pulse.backlog,
            oldest_work_seconds: age_in_seconds(&pulse, pulse.oldest_work),
            oldest_timer_seconds: age_in_seconds(&pulse, pulse.oldest_timer),
            parked: pulse.work.iter().map(|count| count.parked).sum(),
            unmatched: pulse.unmatched,
            minutes: pulse.minutes,
            other_domains: self.peer_names(),
        })
    }

    /// An undeployed process is listed while it has instances.
    pub async fn process_health(&self) -> Result<Vec<ProcessHealth>> {
        let (catalog, Pulse { processes, work, .. }) = (self.refresh_catalog().await?, self.store.pulse().await?);
        let has_instances = |it: &Census| it.running + it.suspended + it.completed + it.faulted + it.terminated > 0;
        let processes = processes.into_iter().filter(|census| census.process != RULES_PROCESS);
        let listed = processes.filter(|census| census.active || has_instances(census)).map(|census| {
            let subject =
                Subject { bundle: census.bundle.clone(), process: census.process.clone(), partner: String::new() };
            let versions = || catalog.processes().filter(|process| process.controls.subject == subject);
            let services = versions().flat_map(|Process { program, .. }| {
                let net = program.nets.iter().filter(|net| net.name.local == subject.process);
                net.flat_map(|net| program.offered_services(net)).map(|it| program.services[it].name.local.clone())
            });
            let is_its = |count: &&WorkCount| versions().any(|process| Some(process.id) == count.process_id);
            ProcessHealth {
                paused: catalog.controls.get(&subject, Setting::Paused).is_some(),
                retention_seconds: catalog.controls.get(&subject, Setting::Retention).and_then(|it| it.parse().ok()),
                archive_after_seconds: catalog
                    .controls
                    .get(&subject, Setting::ArchiveAfter)
                    .and_then(|it| it.parse().ok()),
                parked: work.iter().filter(is_its).map(|count| count.parked).sum(),
                services: services.collect(),
                activities: labels(versions().flat_map(|process| process.net().waiters())),
                census,
            }
        });
        Ok(listed.collect())
    }

    pub async fn partner_health(&self) -> Result<Vec<PartnerHealth>> {
        let (catalog, pulse) = (self.refresh_catalog().await?, self.store.pulse().await?);
        let (mut outages, mut work) = (outages(&pulse), BTreeMap::<_, Vec<_>>::new());
        for count in &pulse.work {
            let process = count.process_id.and_then(|id| catalog.process(id));
            let partner = process.zip(count.partner).map(|(process, link)| &process.partner_controls(link).subject);
            work.entry(partner).or_default().push(count);
        }
        let is_called = |(process, link): (&Process, u32)| callers(process, link).next().is_some();
        let called =
            catalog.partners().into_iter().filter(|(it, newest)| is_called(*newest) || work.contains_key(&Some(*it)));
        let partners = called.collect::<Vec<_>>().into_iter().map(|(subject, (process, link))| {
            let counts = work.remove(&Some(subject)).unwrap_or_default();
            partner_health(&catalog, (process, link), outages.remove(&subject.to_string()), &counts)
        });
        Ok(partners.collect())
    }
}

fn partner_health(
    catalog: &Catalog,
    (process, link): (&Process, u32),
    outage: Option<Outage>,
    counts: &[&WorkCount],
) -> PartnerHealth {
    let (controls, (_, partner)) = (process.partner_controls(link), process.partner(link));
    let (Subject { bundle, process: name, partner: link_name }, program) = (controls.subject.clone(), &process.program);
    let service = &program.services[partner.service];
    let hands_over = process.rules().is_some_and(|it| matches!(it.queues[link as usize].kind, Kind::ToProcess(_)));
    let is_provided = hands_over || service.operations.iter().any(|it| catalog.provides(service, it));
    let is_local = partner.settings.url.is_none() && controls.space.is_none() && is_provided;
    let address = controls.address.as_deref().or(program.address_of(partner).filter(|_| !is_local));
    let sum = |field: fn(&WorkCount) -> u64| counts.iter().copied().map(field).sum();
    PartnerHealth {
        bundle,
        process: name,
        partner: link_name,
        service: service.name.local.clone(),
        address: address.map(address::without_credentials),
        is_deployed_process: is_local && controls.address.is_none(),
        address_is_corrected: controls.address.is_some(),
        state: match outage {
            _ if controls.is_paused => PartnerState::Paused,
            Some(_) => PartnerState::Down,
            None => PartnerState::Up,
        },
        down_since: outage.as_ref().map(|outage| outage.since),
        error: outage.map(|outage| outage.error),
        max_calls: controls.max_calls,
        under_way: sum(|count| count.under_way),
        waiting: sum(|count| count.waiting),
        retrying: sum(|count| count.retrying),
        parked: sum(|count| count.parked),
        activities: labels(callers(process, link)),
    }
}

/// A gateway is its own caller.
fn callers(process: &Process, link: u32) -> impl Iterator<Item = &ActivityInfo> {
    let gateway = process.rules().map(|_| &process.net().activities[ActivityId(link)]);
    process.net().callers(PartnerLinkId(link)).chain(gateway)
}

/// By partner, if the fleet's latest call to it failed.
pub(crate) fn outages(pulse: &Pulse) -> BTreeMap<String, Outage> {
    let mut reported: Vec<_> = pulse.workers.iter().flat_map(|worker| Report::read(&worker.report).health).collect();
    reported.sort_by_key(|(_, health)| health.at);
    let latest = BTreeMap::from_iter(reported);
    latest.into_iter().filter_map(|(partner, health)| Some((partner, health.outage?))).collect()
}

pub(crate) fn age_in_seconds(pulse: &Pulse, since: Option<Timestamp>) -> f64 {
    since.map_or(0.0, |since| pulse.now.duration_since(since).as_millis() as f64 / 1000.0)
}

fn labels<'a>(activities: impl Iterator<Item = &'a ActivityInfo>) -> BTreeSet<String> {
    activities.map(|activity| activity.label.clone()).collect()
}

//! Ad-hoc processes. Each is a version of its own, under a name that no bundle can have. It is active only until its
//! one instance has started, and is drained like any retired version once that has ended.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use staffel_bpel::model::{ActivityKind, Bundle, Format, Partner, Process, Sources, SpaceAddress};
use staffel_bpel::placement::{Outline, Placement, ProcessPlacement, Subject};
pub use staffel_net::SpaceRequester;
use staffel_space::{EntryFilter, Result, STATUSES};
use staffel_tuples::{Field, Taking, Template};
use tokio::time::Instant;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::border::offers::Offers;
use crate::spaces::message::{self, FAULT, Head};
use crate::spaces::{Act, Asking, SpaceError, usage};
use crate::{Catalog, DeployError, Worker};

/// What all such versions are called where operators see and steer them.
pub const FAMILY: &str = "ad-hoc";
/// The space that holds their replies. No program can name it.
pub(crate) const RESULTS: &str = "/ad-hoc";
/// One that is active for longer has been left so by a worker that died.
const ACTIVE_TIME_MAX: Duration = Duration::from_secs(600);
const STATUS_PAUSE: Duration = Duration::from_millis(500);

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Collected {
    pub instance: Uuid,
    /// It may still be running after its reply.
    pub status: String,
    pub fault: Option<String>,
    /// JSON if the input was, and otherwise a SOAP envelope as a string. Null until there is one.
    pub reply: Value,
    pub is_xml: bool,
    pub is_fault: bool,
}

impl Collected {
    /// Whether it has replied or ended.
    pub fn is_final(&self) -> bool {
        !self.reply.is_null() || !STATUSES[..2].contains(&&*self.status)
    }
}

/// None for a bundle that was deployed.
pub(crate) fn id_of(bundle: &str) -> Option<Uuid> {
    bundle.strip_prefix(FAMILY)?.strip_prefix('/')?.parse().ok()
}

/// Keeps its services, and the messages for them, apart from those of every other process.
pub(crate) fn privatise(bundle: &mut Bundle) {
    let Some(id) = id_of(&bundle.name) else { return };
    for service in provided(bundle) {
        let service = &mut bundle.services[service];
        (service.name.local, service.address) = (private_name(&service.name.local, id), None);
    }
}

fn private_name(service: &str, id: Uuid) -> String {
    format!("{service}.{id}")
}

fn provided(bundle: &Bundle) -> BTreeSet<staffel_bpel::model::ServiceId> {
    bundle.processes.iter().flat_map(|it| &it.declarations.partner_links).filter_map(|link| link.provides).collect()
}

pub fn requester(service: &str, operation: &str, format: Format) -> SpaceRequester {
    SpaceRequester {
        address: SpaceAddress { space: RESULTS.into(), service: String::new() },
        service: service.into(),
        operation: operation.into(),
        format,
        sender: FAMILY.into(),
        id: String::new(),
        pattern: String::new(),
    }
}

/// Where the calls of a bundle are made.
struct Sites<'s> {
    bundle: &'s Bundle,
    offers: &'s Offers,
    here: &'s str,
}

impl<'s> Sites<'s> {
    fn placement(&self) -> std::result::Result<Placement, String> {
        let names = provided(self.bundle).into_iter().map(|id| self.bundle.services[id].name.local.clone());
        let services = names.map(|name| (name, self.here.to_owned())).collect();
        let processes = self.bundle.processes.iter().map(|it| Ok((it.name.local.clone(), self.place(it)?)));
        let processes: BTreeMap<_, _> = processes.collect::<std::result::Result<_, String>>()?;
        let others: BTreeSet<_> =
            processes.values().flat_map(|it| it.activities.values()).filter(|it| *it != self.here).collect();
        let domains = [self.here.to_owned()].into_iter().chain(others.into_iter().cloned()).collect();
        Ok(Placement { domains, services, processes, queues: BTreeMap::new() })
    }

    fn place(&self, process: &Process) -> std::result::Result<ProcessPlacement, String> {
        let mut placed = ProcessPlacement { home: self.here.to_owned(), ..ProcessPlacement::default() };
        for node in Outline::of(process).nodes {
            let Subject::Activity(activity) = node.subject else { continue };
            let kind = match &activity.kind {
                ActivityKind::Scope(scope) if scope.body.position == activity.position => &scope.body.kind,
                kind => kind,
            };
            if let ActivityKind::Invoke(invoke) = kind
                && let Some(partner) = &process.declarations.partner_links[invoke.partner_link].partner
            {
                placed.activities.insert(node.key, self.site_of(partner)?.to_owned());
            }
        }
        Ok(placed)
    }

    fn site_of(&self, partner: &Partner) -> std::result::Result<&'s str, String> {
        let (service, url) = (&self.bundle.services[partner.service], partner.settings.url.as_deref());
        let space = usage::address(url.or(service.address.as_deref()));
        if provided(self.bundle).contains(&partner.service) || (url.is_some() && space.is_none()) {
            return Ok(self.here);
        }
        let name = space.map_or_else(|| service.name.local.clone(), |at| at.to_string());
        let offering = || self.offers.domains.iter().filter(|domain| domain.services.contains(&name));
        let open = offering().find(|it| it.name == self.here).or_else(|| offering().find(|it| it.admits_ad_hoc));
        match (open, offering().next(), &self.offers.unanswered[..]) {
            (Some(domain), ..) => Ok(&domain.name),
            (None, Some(closed), _) => Err(format!("{} offers {name}, but {}", closed.name, not_admitted(self.here))),
            // Its calls go to its WSDL's address, or wait here for a provider.
            (None, None, []) => Ok(self.here),
            (None, None, silent) => {
                Err(format!("no domain that answers offers {name}; these do not answer: {}", silent.join(", ")))
            }
        }
    }
}

pub(crate) fn not_admitted(origin: &str) -> String {
    format!("it admits no ad-hoc processes from {origin}; add {origin} to STAFFEL_AD_HOC_FROM there")
}

impl Worker {
    pub(crate) fn admits_ad_hoc(&self, origin: &str) -> bool {
        self.settings.ad_hoc_from.iter().any(|allowed| allowed == origin || allowed == "*")
    }

    /// Takes it to the domains that offer its services. Returns its name, which is to be undeployed once it has started.
    pub async fn stage_ad_hoc(&self, sources: Sources) -> std::result::Result<(String, Vec<String>), DeployError> {
        let sources = Sources { name: format!("{FAMILY}/{}", self.world.new_id()), ..sources };
        let (offers, here) = (self.offers().await?, self.settings.domain.clone());
        let placed = self.compute(move || {
            let (bundle, findings) = staffel_bpel::read(&sources);
            let bundle = bundle.ok_or(DeployError::Invalid(findings))?;
            let placement = Sites { bundle: &bundle, offers: &offers, here: &here }.placement();
            Ok::<_, DeployError>((sources, placement.map_err(DeployError::Refused)?))
        });
        let (sources, placement) = placed.await?;
        let deployed = self.deploy_placed(sources, placement).await?;
        self.refresh_catalog().await?;
        Ok((deployed.name, deployed.domains.into_keys().collect()))
    }

    /// Under which name that instance has a service. It may be of an earlier submission with the same key.
    pub async fn service_of_ad_hoc(&self, instance: Uuid, service: &str) -> Result<Option<String>> {
        let row = self.store.instance_rows(&[instance]).await?.pop();
        Ok(row.and_then(|row| id_of(&row.bundle)).map(|id| private_name(service, id)))
    }

    pub(crate) async fn retire_forgotten_ad_hoc(&self, catalog: &Catalog) -> Result<()> {
        let seconds = |id: Uuid| id.get_timestamp().map_or(0, |at| at.to_unix().0);
        for (name, id) in catalog.active_versions().filter_map(|(_, it)| Some((&it.name, id_of(&it.name)?))) {
            if seconds(self.world.new_id()) > seconds(id) + ACTIVE_TIME_MAX.as_secs() {
                self.undeploy(name).await?;
            }
        }
        Ok(())
    }

    /// Waits until it has replied or ended, or the caller's patience has.
    pub async fn collect(&self, instance: Uuid, patience: Duration) -> std::result::Result<Collected, SpaceError> {
        let (id, deadline) = (instance.to_string(), Instant::now() + patience.min(self.settings.reply_timeout));
        let template = Template::of([None, None, None, None, Some(&id), None, None, None]);
        let mut reply = None;
        let mut patience = Duration::ZERO;
        loop {
            let unknown =
                || SpaceError::NotFound(format!("no ad-hoc process {id} was submitted at {}", self.settings.domain));
            let found = self.store.instance_rows(&[instance]).await?.pop().filter(|row| id_of(&row.bundle).is_some());
            let Some(row) = found else {
                let filter = EntryFilter { id: Some(instance), ..EntryFilter::default() };
                let archived =
                    SpaceError::NotFound(format!("{id} has been archived; open it with `staffel archive get {id}`"));
                return Err(if self.store.archive().entries(&filter).await?.is_empty() { unknown() } else { archived });
            };
            // After its status, since an instance that has ended has committed its reply.
            if reply.is_none() {
                let read = staffel_tuples::Operation::One(vec![template.clone()], Taking::No);
                let act = Act::new(move |shelf| Ok(vec![read.apply(RESULTS, shelf)?]));
                let asking = Asking { path: RESULTS, body: id.as_bytes(), idempotency: None, patience };
                let outcomes = self.act(
                    BTreeSet::from([RESULTS.into()]),
                    act,
                    || vec![(RESULTS.into(), template.clone())],
                    asking,
                );
                reply = outcomes.await?.and_then(|mut outcomes| outcomes.pop()?.tuples.pop());
                if reply.is_some() {
                    continue;
                }
            }
            patience = STATUS_PAUSE.min(deadline.saturating_duration_since(Instant::now()));
            if reply.is_some() || row.ended_at.is_some() || patience.is_zero() || self.lines.dismissal.is_cancelled() {
                let is_fault = reply.as_ref().is_some_and(|reply| Head::of(reply).kind == FAULT);
                let is_xml = matches!(reply.as_ref().map(message::content), Some(Field::Xml(_)));
                let reply = match reply.as_ref().map(message::content) {
                    Some(Field::Xml(text)) => text.clone().into(),
                    Some(Field::Json(value)) => value.clone(),
                    _ => Value::Null,
                };
                return Ok(Collected { instance, status: row.status, fault: row.fault, reply, is_xml, is_fault });
            }
        }
    }
}

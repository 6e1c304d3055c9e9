//! A worker's copy of what is deployed. Every batch checks its generation against the store's.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use staffel_bpel::model::{Message, Operation, Partner, PartnerLinkId, Service, ServiceId};
use staffel_net::{Inlet, Keys, Net, Program, STAFFEL_NAMESPACE};
use staffel_rules::Application;
use staffel_space::{Queue, Result, Store, Subject};
use staffel_xml::QName;
use uuid::Uuid;

use crate::border::petitions;
use crate::controls::{Controls, PartnerControls, ProcessControls};
use crate::queues::Applications;
use crate::spaces::usage::SpaceUsage;
use crate::{Settings, ad_hoc, codec};

#[derive(Default)]
pub struct Catalog {
    pub generation: i64,
    pub(crate) controls: Controls,
    pub(crate) spaces: SpaceUsage,
    pub applications: Applications,
    programs: HashMap<i32, Arc<Program>>,
    /// By the bundle's name, with the version's number.
    active: BTreeMap<String, (i32, Arc<Program>)>,
    processes: BTreeMap<i32, Process>,
    /// The processes of the split versions, by what all their domains call them.
    fragments: HashMap<(Uuid, usize), i32>,
    /// By the service's name: the active version first, then the retired ones from newest to oldest.
    offers: BTreeMap<String, Vec<Offer>>,
    /// The same for the services that other domains offer, and for which they send petitions here.
    petitioned: BTreeMap<String, Vec<Offer>>,
}

/// One version of one process.
#[derive(Clone)]
pub struct Process {
    pub id: i32,
    pub program: Arc<Program>,
    pub(crate) controls: Arc<ProcessControls>,
    key: Option<Uuid>,
    index: usize,
}

/// A service as one version of a process provides it.
#[derive(Clone)]
pub struct Offer {
    process: Process,
    service: ServiceId,
    pub active: bool,
}

/// Where a message can go, by one generation of the catalog.
#[derive(Default)]
pub struct Routing {
    pub generation: i64,
    pub keys: Keys,
    /// The process that it can start, and by which inlet.
    pub start: Option<(Process, usize)>,
    /// Why it is refused if no running instance wants it.
    pub dead_end: Option<DeadEnd>,
    /// A paused process that receives it.
    pub paused: Option<i32>,
}

#[derive(Clone)]
pub enum DeadEnd {
    /// It could only start an instance of something that is undeployed.
    Undeployed(String),
    /// No instance could ever take it.
    Unroutable(String),
}

impl Process {
    pub fn net(&self) -> &Net {
        &self.program.nets[self.index]
    }

    /// If it stands for its bundle's rules.
    pub fn rules(&self) -> Option<&Application> {
        self.program.rules.as_ref().filter(|_| self.index + 1 == self.program.nets.len())
    }

    /// What all domains of a split version call it: the version's key, and the index of the net.
    pub fn shared_name(&self) -> Option<(Uuid, usize)> {
        Some((self.key?, self.index))
    }

    pub fn partner(&self, link: u32) -> (&str, &Partner) {
        let link = &self.net().declarations.partner_links[PartnerLinkId(link)];
        (&link.name, link.partner.as_ref().expect("only a link with a partner is called"))
    }

    pub(crate) fn partner_controls(&self, link: u32) -> &PartnerControls {
        &self.controls.partners[&link]
    }

    pub fn queue(&self, link: u32) -> Queue {
        Queue {
            space: format!("{}.{}", self.controls.subject.bundle, self.net().name.local),
            partner: self.partner(link).0.to_owned(),
        }
    }
}

impl Offer {
    pub fn program(&self) -> &Program {
        &self.process.program
    }

    pub fn service(&self) -> &Service {
        &self.process.program.services[self.service]
    }

    pub fn is_paused(&self) -> bool {
        self.process.controls.is_paused
    }

    /// As its WSDL has it, without what makes that of an ad-hoc process unique.
    pub fn written_name(&self) -> &str {
        let name = &self.service().name.local;
        ad_hoc::id_of(&self.program().name).and(name.rsplit_once('.')).map_or(name, |(written, _)| written)
    }

    /// The names of the operations that start an instance.
    pub fn start_operations(&self) -> impl Iterator<Item = &str> {
        let inlets = self.process.net().inlets.iter().filter(|inlet| inlet.starts && inlet.service == self.service);
        inlets.map(|inlet| self.service().operations[inlet.operation].name.as_str())
    }

    pub fn is_called_by_its_bundle(&self) -> bool {
        let links = self.program().nets.iter().flat_map(|net| &net.declarations.partner_links);
        links.flat_map(|link| &link.partner).any(|partner| partner.service == self.service)
    }

    fn inlet(&self, operation: &str, input: &QName) -> Option<(usize, &Inlet)> {
        let wanted = (self.service, self.operation(operation, input)?);
        self.process.net().inlets.iter().enumerate().find(|(_, inlet)| (inlet.service, inlet.operation) == wanted)
    }

    fn operation(&self, name: &str, input: &QName) -> Option<usize> {
        let fits = |operation: &Operation| operation.input.name == *input || *input == petitions::message_type();
        self.service().operations.iter().position(|operation| operation.name == name && fits(operation))
    }
}

impl Catalog {
    pub(crate) async fn load(store: &dyn Store, known: &Catalog, settings: &Settings) -> Result<Catalog> {
        let stored = store.catalog(&known.programs.keys().copied().collect::<Vec<_>>()).await?;
        let controls = Controls::new(stored.controls);
        let mut catalog = Catalog { generation: stored.generation, controls, ..Catalog::default() };
        for deployment in stored.deployments {
            let program = match deployment.program {
                Some(bytes) => {
                    let mut program: Program = codec::decode(&bytes, "a deployed bundle")?;
                    program.public_url.clone_from(&settings.public_url);
                    Arc::new(program)
                }
                None => known.programs[&deployment.id].clone(),
            };
            for (index, id) in deployment.processes.into_iter().enumerate() {
                let controls = Arc::new(catalog.controls.of(&program, &program.nets[index]));
                let process = Process { id, program: program.clone(), controls, key: deployment.key, index };
                catalog.fragments.extend(process.shared_name().map(|name| (name, id)));
                let offered = program.offered_services(process.net());
                let starting = process.net().inlets.iter().filter(|inlet| inlet.starts).map(|inlet| inlet.service);
                let registered = starting.filter(|_| process.net().registrar == program.here).collect();
                for &service in offered.union(&registered) {
                    let offer = Offer { process: process.clone(), service, active: deployment.active };
                    let table = if offered.contains(&service) { &mut catalog.offers } else { &mut catalog.petitioned };
                    table.entry(offer.service().name.local.clone()).or_default().push(offer);
                }
                catalog.spaces.add(&process, deployment.active);
                catalog.applications.add(&process, deployment.id, deployment.version, deployment.active);
                catalog.processes.insert(id, process);
            }
            if deployment.active {
                catalog.active.insert(program.name.clone(), (deployment.version, program.clone()));
            }
            catalog.programs.insert(deployment.id, program);
        }
        catalog.applications.note_progress(store).await?;
        catalog
            .offers
            .values_mut()
            .chain(catalog.petitioned.values_mut())
            .for_each(|offers| offers.sort_by_key(|offer| !offer.active));
        Ok(catalog)
    }

    /// The active version first, then those that still have running instances.
    pub fn offers(&self, service: &str) -> &[Offer] {
        self.offers.get(service).map_or(&[], Vec::as_slice)
    }

    /// Each bundle's, with its number, whether or not it offers a service here.
    pub fn active_versions(&self) -> impl Iterator<Item = (i32, &Program)> {
        self.active.values().map(|(number, program)| (*number, &**program))
    }

    /// The newest offer of each service.
    pub fn services(&self) -> impl Iterator<Item = &Offer> {
        self.offers.values().map(|offers| &offers[0])
    }

    /// None only for a retired version whose instances have all ended.
    pub(crate) fn process(&self, id: i32) -> Option<&Process> {
        self.processes.get(&id)
    }

    /// The process of that [`Process::shared_name`], from when it is staged until it is drained.
    pub fn fragment(&self, key: Uuid, net: usize) -> Option<&Process> {
        self.process(*self.fragments.get(&(key, net))?)
    }

    /// Each version, the oldest first.
    pub(crate) fn processes(&self) -> impl Iterator<Item = &Process> {
        self.processes.values()
    }

    /// Each partner, with the newest version that has it and its link there.
    pub(crate) fn partners(&self) -> BTreeMap<&Subject, (&Process, u32)> {
        let all = self
            .processes()
            .flat_map(|it| it.controls.partners.iter().map(move |(link, of)| (&of.subject, (it, *link))));
        all.collect()
    }

    /// The versions that receive such a message, the newest first.
    pub(crate) fn inlets(
        &self,
        service: &str,
        operation: &str,
        input: &QName,
    ) -> impl Iterator<Item = (&Process, &Inlet)> {
        let offers = self.offers(service).iter();
        offers.filter_map(move |offer| Some((&offer.process, offer.inlet(operation, input)?.1)))
    }

    /// Whether a deployed process or queue serves this operation of a partner.
    pub(crate) fn provides(&self, service: &Service, operation: &Operation) -> bool {
        let mut offers = self.offers(&service.name.local).iter().filter(|offer| offer.service().name == service.name);
        offers.any(|offer| offer.operation(&operation.name, &operation.input.name).is_some())
            || self.applications.serving(&service.name.local, &operation.name).is_some()
    }

    /// Where no active version starts an instance, the `caller`'s own version may: running instances need it to finish.
    pub(crate) fn route(
        &self,
        service: &str,
        operation: &str,
        input: &QName,
        message: &Message,
        caller: Option<i32>,
    ) -> Routing {
        let own = caller.and_then(|caller| self.process(caller)).map(|caller| &caller.program);
        let mut routing = Routing { generation: self.generation, ..Routing::default() };
        let (mut received, mut served, mut started_once) = (false, false, false);
        let is_petition = input.namespace == STAFFEL_NAMESPACE && *input == petitions::message_type();
        let offers =
            if is_petition { &self.petitioned } else { &self.offers }.get(service).map_or(&[][..], Vec::as_slice);
        for offer @ Offer { process, active, .. } in offers {
            let Some((index, inlet)) = offer.inlet(operation, input) else { continue };
            routing.paused = routing.paused.or(process.controls.is_paused.then_some(process.id));
            let is_own = own.is_some_and(|own| Arc::ptr_eq(own, &process.program));
            let starts = inlet.starts && (*active || (is_own && routing.start.is_none()));
            routing.keys.gather(&process.program, process.net(), inlet, message, starts);
            if starts {
                routing.start = Some((process.clone(), index));
            }
            (received, served, started_once) = (true, served || *active, started_once || inlet.starts);
        }
        routing.dead_end = if routing.start.is_some() {
            None
        } else if offers.is_empty() || (started_once && !served) {
            Some(DeadEnd::Undeployed(format!("{service} is not deployed, so {operation} starts no instance")))
        } else if !received {
            Some(DeadEnd::Unroutable(format!("no activity of the process behind {service} receives {operation}")))
        } else if routing.keys.routing.is_empty() {
            let why = routing.keys.unreadable.as_deref().unwrap_or_default();
            Some(DeadEnd::Unroutable(format!("the message does not say which instance it is for: {why}")))
        } else {
            None
        };
        routing
    }
}

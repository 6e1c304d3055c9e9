//! A compiled bundle, as one domain has it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use staffel_bpel::model::{Partner, Service, ServiceId, VariableId};
use staffel_bpel::placement::DomainId;
use staffel_rules::Application;
use staffel_xml::{Schemas, Shapes};

use super::Net;

/// All that a worker needs to run a bundle.
#[derive(Debug, Serialize, Deserialize)]
pub struct Program {
    pub name: String,
    /// All that its placement names.
    pub domains: Vec<String>,
    /// The domain whose fragment this is.
    pub here: DomainId,
    /// Where each service that it provides is offered.
    pub service_homes: BTreeMap<ServiceId, DomainId>,
    /// Where partners reach the other domains, as far as those said so when it was deployed.
    pub public_urls: BTreeMap<DomainId, String>,
    pub nets: Vec<Net>,
    pub services: Vec<Service>,
    pub shapes: Shapes,
    pub schemas: Schemas,
    /// Every address that the bundle itself names.
    pub addresses: BTreeSet<String>,
    /// If it has any, its last net stands for them.
    #[serde(default)]
    pub rules: Option<Application>,
    /// Where partners reach the workers, if these have been told. It is theirs, not the bundle's, so it is not stored.
    #[serde(skip)]
    pub public_url: Option<String>,
}

impl Program {
    pub fn is_split(&self) -> bool {
        self.domains.len() > 1
    }

    /// The domains to which a variable's value may come.
    pub fn seen_by(&self, net: &Net, variable: VariableId) -> BTreeSet<DomainId> {
        net.routes.viewers[variable.0 as usize].iter().collect()
    }

    /// The services of a process that this domain offers.
    pub fn offered_services(&self, net: &Net) -> BTreeSet<ServiceId> {
        let provided = net.declarations.partner_links.iter().filter_map(|link| link.provides);
        provided.filter(|service| self.service_homes[service] == self.here).collect()
    }

    /// The address that a partner was deployed with.
    pub fn address_of<'a>(&'a self, partner: &'a Partner) -> Option<&'a str> {
        partner.settings.url.as_deref().or(self.services[partner.service].address.as_deref())
    }
}

//! Which deployed processes call or provide services in which spaces.

use std::collections::BTreeMap;

use staffel_bpel::model::{Operation, Service, ServiceId, SpaceAddress};
use staffel_net::Program;

use crate::catalog::Process;

/// By space, the newest version first.
#[derive(Default)]
pub struct SpaceUsage(BTreeMap<String, Vec<User>>);

pub struct User {
    pub process: Process,
    /// The service's name in the space.
    pub name: String,
    service: ServiceId,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Caller,
    Provider { is_active: bool },
}

/// None unless it is in a space.
pub fn address(written: Option<&str>) -> Option<SpaceAddress> {
    SpaceAddress::parse(written?)?.ok()
}

impl User {
    pub fn service(&self) -> &Service {
        &self.process.program.services[self.service]
    }

    /// Whether it takes requests for this operation, which a retired version does only for its running instances.
    pub fn takes(&self, operation: usize) -> bool {
        let mut inlets = self.process.net().inlets.iter();
        let own = inlets.find(|inlet| (inlet.service, inlet.operation) == (self.service, operation));
        matches!(self.role, Role::Provider { is_active } if is_active || own.is_some_and(|inlet| !inlet.starts))
    }
}

impl SpaceUsage {
    pub fn add(&mut self, process: &Process, is_active: bool) {
        let program = &process.program;
        let partners = process.net().declarations.partner_links.iter().flat_map(|link| &link.partner);
        let called = partners.map(|it| (it.service, program.address_of(it), Role::Caller));
        let provided = program.offered_services(process.net()).into_iter();
        let provided = provided.map(|id| (id, program.services[id].address.as_deref(), Role::Provider { is_active }));
        for (service, written, role) in called.chain(provided) {
            if let Some(SpaceAddress { space, service: name }) = address(written) {
                self.0.entry(space).or_default().push(User { process: process.clone(), name, service, role });
            }
        }
    }

    pub fn spaces(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    /// The services that an active version provides.
    pub fn provided(&self) -> impl Iterator<Item = SpaceAddress> {
        let users = self.0.iter().flat_map(|(space, users)| users.iter().map(move |user| (space, user)));
        let active = users.filter(|(_, user)| user.role == Role::Provider { is_active: true });
        active.map(|(space, user)| SpaceAddress { space: space.clone(), service: user.name.clone() })
    }

    pub fn of(&self, space: &str) -> &[User] {
        self.0.get(space).map_or(&[], Vec::as_slice)
    }

    pub fn of_service<'u>(&'u self, address: &SpaceAddress) -> impl Iterator<Item = &'u User> {
        self.of(&address.space).iter().filter(|user| user.name == address.service)
    }

    /// Every known form of an operation.
    pub fn operations<'u>(
        &'u self,
        address: &SpaceAddress,
        name: &str,
    ) -> impl Iterator<Item = (&'u Program, &'u Operation)> {
        self.of_service(address).filter_map(move |user| {
            Some((&*user.process.program, user.service().operations.iter().find(|it| it.name == name)?))
        })
    }
}

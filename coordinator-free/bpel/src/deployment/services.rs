//! Binds the roles of partner links to services.

use std::collections::HashMap;

use staffel_xml::QName;

use super::further_ports::FurtherPorts;
use super::settings::has_credentials;
use super::{Descriptor, Endpoint};
use crate::finding::listing;
use crate::model::{Operation, Service, ServiceId, SpaceAddress};
use crate::source::{Element, Span, is_http_url};
use crate::wsdl::{BoundOperation, Definitions, Kind, Obstacle, Port, PortType, publish};

/// The bundle's table of services, as its processes fill it.
#[derive(Default)]
pub struct Services<'a> {
    table: Vec<Service>,
    /// In the order of `table`.
    origins: Vec<Origin<'a>>,
    /// By service, port and port type.
    ids: HashMap<(QName, Option<&'a str>, QName), ServiceId>,
    /// The partner link that provides a service, by the local name, which is all that its URL shows.
    providers: HashMap<String, (ServiceId, Element<'a>)>,
    further_ports: FurtherPorts<'a>,
}

struct Origin<'a> {
    port_type: PortType<'a>,
    port: Option<Port<'a>>,
    /// One for each operation.
    obstacles: Vec<Option<Obstacle<'a>>>,
}

/// A partner link that is invoked, and gets an address neither from `staffel.toml` nor from an assignment.
pub struct Call<'a> {
    pub link: Element<'a>,
    pub service: ServiceId,
}

impl<'a> Services<'a> {
    pub fn new(descriptor: Option<&Descriptor<'a>>) -> Services<'a> {
        Services { further_ports: descriptor.map(FurtherPorts::read).unwrap_or_default(), ..Services::default() }
    }

    /// The service for a role: the one that `deploy.xml` names, else the only one in WSDL, else a made-up one.
    pub fn bind(
        &mut self,
        definitions: &Definitions<'a>,
        port_type: PortType<'a>,
        endpoint: Option<&Endpoint<'a>>,
        role: Span,
    ) -> Option<ServiceId> {
        let (name, port) = match endpoint {
            Some(endpoint) if endpoint.is_binding() => with_binding(definitions, &port_type.name, endpoint)?,
            Some(endpoint) => (endpoint.name.clone(), named_port(definitions, &port_type.name, endpoint)),
            None => only_port(definitions, &port_type.name, role),
        };
        let name = self.further_ports.service_name(name, port.map(Port::name).or(endpoint.and_then(|it| it.port)));
        let key = (name.clone(), port.map(Port::name), port_type.name.clone());
        if let Some(&id) = self.ids.get(&key) {
            return Some(id);
        }
        let address = port.and_then(Port::address).map(str::to_owned);
        if let Some(port) = port.filter(|port| port.address().is_some_and(has_credentials)) {
            port.element
                .warning("this port's address holds credentials, which are stored with the bundle")
                .hint("remove them, and set `username_env` and `password_env` in staffel.toml");
        }
        if let Some((port, Err(why))) = port.zip(address.as_deref().and_then(SpaceAddress::parse)) {
            port.element.error(why).hint("correct this port's address");
        }
        let port = port.filter(|port| port.has_protocol());
        let bound = definitions.operations(&port_type, port)?.into_iter();
        let (operations, obstacles) = bound.map(|BoundOperation { operation, obstacle }| (operation, obstacle)).unzip();
        let id = ServiceId(self.table.len() as u32);
        self.table.push(Service { name, address, operations, description: Vec::new() });
        self.origins.push(Origin { port_type, port, obstacles });
        self.ids.insert(key, id);
        Some(id)
    }

    pub fn provide(&mut self, definitions: &Definitions<'a>, id: ServiceId, link: Element<'a>) {
        let name = &self.table[id].name.local;
        let Some(&(first_id, first)) = self.providers.get(name) else {
            self.providers.insert(name.clone(), (id, link));
            let Origin { port_type, port, .. } = &self.origins[id.0 as usize];
            self.table[id].description = publish(definitions.catalog, &self.table[id], port_type, *port);
            return;
        };
        if first_id != id || first.root() != link.root() {
            link.at("myRole")
                .error(format!("the partner link at {} already provides a service named `{name}`", first.place()))
                .hint("give each a service or a port of its own, with <provide> in a deploy.xml");
        }
    }

    pub fn operations(&self, id: ServiceId) -> &[Operation] {
        &self.table[id].operations
    }

    pub fn port_type(&self, id: ServiceId) -> &QName {
        &self.origins[id.0 as usize].port_type.name
    }

    /// Refuses an operation that is used over SOAP, if its binding asks for something else.
    pub fn check_binding(&self, id: ServiceId, operation: usize) {
        if let Some(Obstacle { element, feature }) = &self.origins[id.0 as usize].obstacles[operation] {
            element
                .error(format!(
                    "the service `{}` uses {feature}, which is not supported yet",
                    self.table[id].name.local
                ))
                .hint("bind it to SOAP 1.1 or 1.2 over HTTP, with `use=\"literal\"`");
        }
    }

    /// Only a warning, because another bundle may provide the service.
    pub fn warn_of_missing_addresses(&self, calls: &[Call], is_served_by_queues: impl Fn(&str) -> bool) {
        for Call { link, service } in calls {
            let Service { name, address, .. } = &self.table[*service];
            let is_provided = self.providers.get(&name.local).is_some_and(|(id, _)| self.table[*id].name == *name);
            if !is_provided
                && !is_served_by_queues(&name.local)
                && !address.as_deref().is_some_and(|it| is_http_url(it) || SpaceAddress::parse(it).is_some())
            {
                let partner = link.attribute("name").unwrap_or_default();
                link.at("partnerRole")
                    .warning(format!("the partner `{partner}` has no address, and no process here provides `{name}`"))
                    .hint(format!(
                        "deploy a bundle that does, or set `url` under [partners.{partner}] in staffel.toml"
                    ));
            }
        }
    }

    pub fn into_table(self) -> Vec<Service> {
        self.table
    }
}

/// The WSDL services that offer a port type, each with its best port.
fn offers<'a>(definitions: &Definitions<'a>, port_type: &QName) -> Vec<(QName, Port<'a>)> {
    let offer = |name: &QName| {
        let port = *definitions.ports(definitions.find(Kind::Service, name)?, port_type).first()?;
        Some((name.clone(), port))
    };
    definitions.catalog.names(Kind::Service).filter_map(offer).collect()
}

fn only_port<'a>(definitions: &Definitions<'a>, port_type: &QName, role: Span) -> (QName, Option<Port<'a>>) {
    let offers = offers(definitions, port_type);
    if offers.len() > 1 {
        let names = listing(offers.iter().map(|(name, _)| &name.local));
        role.error(format!("several services offer the port type `{port_type}`: {names}"))
            .hint("choose one with <provide> or <invoke> in a deploy.xml, or remove the others from the WSDL");
    }
    offers.into_iter().next().map_or_else(|| (port_type.clone(), None), |(name, port)| (name, Some(port)))
}

/// The only port with the binding that `endpoint` names, else the binding alone, which gives no address.
fn with_binding<'a>(
    definitions: &Definitions<'a>,
    port_type: &QName,
    endpoint: &Endpoint,
) -> Option<(QName, Option<Port<'a>>)> {
    let Endpoint { element, name, .. } = endpoint;
    let of_port_type = |name: &QName| {
        let binding = definitions.find(Kind::Binding, name)?;
        (binding.expand(binding.attribute("type")?)? == *port_type).then_some(binding)
    };
    let Some(binding) = of_port_type(name) else {
        let others = definitions.catalog.names(Kind::Binding).filter(|name| of_port_type(name).is_some());
        return element
            .at("name")
            .error(format!("there is no binding `{name}` for the port type `{port_type}`"))
            .hint(format!("the bindings for that type: {}", listing(others)))
            .none();
    };
    let mut users = definitions.catalog.names(Kind::Service).flat_map(|name| {
        let ports = definitions.find(Kind::Service, name).into_iter().flat_map(|it| definitions.ports(it, port_type));
        ports.filter(move |port| port.binding == binding).map(move |port| (name.clone(), Some(port)))
    });
    Some(match (users.next(), users.next()) {
        (Some(only), None) => only,
        _ => (name.clone(), Some(Port { element: binding, binding })),
    })
}

fn named_port<'a>(definitions: &Definitions<'a>, port_type: &QName, endpoint: &Endpoint) -> Option<Port<'a>> {
    let Endpoint { element, name, port: wanted } = endpoint;
    let Some(service) = definitions.find(Kind::Service, name) else {
        if let Some((offered, _)) = offers(definitions, port_type).first() {
            element
                .at("name")
                .warning(format!("no WSDL defines the service `{name}`, so it gets a made-up binding and no address"))
                .hint(format!("`{offered}` offers this port type"));
        }
        return None;
    };
    let ports = definitions.ports(service, port_type);
    ports.iter().copied().find(|port| wanted.is_none_or(|wanted| port.name() == wanted)).or_else(|| {
        let port = wanted.map(|wanted| format!(" `{wanted}`")).unwrap_or_default();
        element
            .at("port")
            .error(format!("the service `{name}` has no port{port} for the port type `{port_type}`"))
            .hint(format!("its ports for that type: {}", listing(ports.iter().map(|port| port.name()))))
            .none()
    })
}

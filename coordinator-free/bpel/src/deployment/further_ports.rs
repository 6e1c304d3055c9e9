//! Messages are routed by the name of a service, so each further port that is provided gets a name of its own.

use std::collections::HashMap;

use staffel_xml::QName;

use super::Descriptor;

/// By service, the ports that `deploy.xml` provides after its first.
#[derive(Default)]
pub(super) struct FurtherPorts<'a>(HashMap<QName, Vec<&'a str>>);

impl<'a> FurtherPorts<'a> {
    pub fn read(descriptor: &Descriptor<'a>) -> FurtherPorts<'a> {
        let active = descriptor.entries.iter().filter(|entry| entry.is_active);
        let mut provided: Vec<_> = active.flat_map(|entry| entry.provides.values()).collect();
        provided.sort_by_key(|endpoint| endpoint.element.position().offset);
        let (mut further, mut first_ports) = (FurtherPorts::default(), HashMap::new());
        for endpoint in provided {
            let Some(port) = endpoint.port else { continue };
            let first = *first_ports.entry(&endpoint.name).or_insert(port);
            if first != port {
                further.0.entry(endpoint.name.clone()).or_default().push(port);
                let service = &endpoint.name.local;
                endpoint
                    .element
                    .at("port")
                    .warning(format!(
                        "this port is served as `{service}.{port}`, since `{service}` is the port `{first}`"
                    ))
                    .hint("to call it from another bundle, give the partner a `url` in that bundle's staffel.toml");
            }
        }
        further
    }

    pub fn service_name(&self, service: QName, port: Option<&str>) -> QName {
        match port.filter(|port| self.0.get(&service).is_some_and(|ports| ports.contains(port))) {
            Some(port) => QName::new(&service.namespace, format!("{}.{port}", service.local)),
            None => service,
        }
    }
}

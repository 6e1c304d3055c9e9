//! Where a run puts its bundle.

use staffel_bpel::model::Bundle;
use staffel_bpel::placement::Placement;
use staffel_partition::{Domain, Domains, Method};

const DOMAINS: [&str; 3] = ["north", "south", "west"];

pub enum Layout {
    Unsplit,
    Split(Placement),
}

impl Layout {
    /// Over three domains, any of which may come to offer any service.
    pub fn draw(bundle: &Bundle, seed: u64) -> Layout {
        let mut domain = Domain::default();
        domain.services.extend(bundle.services.iter().map(|service| service.name.local.clone()));
        let domains = Domains::published(DOMAINS.map(|name| (name.to_owned(), domain.clone())).into()).unwrap();
        let mut placement = staffel_partition::shuffle(bundle, &domains, seed).expect("nothing is confined");
        if let Some(rules) = &bundle.rules {
            staffel_partition::allocate(&rules.application, &domains, Method::Shuffle(seed), &mut placement).unwrap();
        }
        Layout::Split(placement)
    }

    pub fn domains(&self) -> &'static [&'static str] {
        match self {
            Layout::Unsplit => &DOMAINS[..1],
            Layout::Split(_) => &DOMAINS,
        }
    }

    pub fn domain_of(&self, service: &str) -> &str {
        self.placement().map_or(DOMAINS[0], |placement| &placement.services[service])
    }

    pub fn placement(&self) -> Option<&Placement> {
        if let Layout::Split(placement) = self { Some(placement) } else { None }
    }

    /// As `staffel deploy --placement` takes it.
    pub fn describe(&self) -> String {
        self.placement().map(|placement| toml::to_string(placement).unwrap()).unwrap_or_default()
    }
}

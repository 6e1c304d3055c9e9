//! The net that stands for a bundle's rules. It never has a token.
//!
//! Its activities are the queues, rules and slicings, and its partner links the outgoing gateways, numbered as the
//! queues are. So their calls are spread, capped, paused and parked like those of any process.

use staffel_bpel::model::{Declarations, Partner, PartnerLink, Rules, ScopeId, Service, ServiceId};
use staffel_bpel::placement::DomainId;
use staffel_xml::QName;

use crate::net::{Entry, PlaceId, RegionId};
use crate::{ActivityInfo, Net};

/// No process can have this name.
pub const RULES_PROCESS: &str = ".rules";

pub fn net(Rules { application, gateways }: &Rules, services: &mut Vec<Service>, here: DomainId) -> Net {
    let links = application.queues.iter().zip(gateways).map(|(queue, settings)| {
        let partner = settings.clone().map(|settings| {
            let (name, address) = (QName::new("", &queue.name), queue.kind.url().map(str::to_owned));
            services.push(Service { name, address, operations: Vec::new(), description: Vec::new() });
            Partner { service: ServiceId(services.len() as u32 - 1), settings }
        });
        PartnerLink { name: queue.name.clone(), scope: ScopeId(0), provides: None, partner }
    });
    let activities = application.parts().map(|(label, kind, place)| ActivityInfo {
        label: label.into(),
        kind: kind.into(),
        line: place.line,
        failure_handling: None,
        is_confidential: false,
    });
    let nowhere = PlaceId(0);
    Net {
        name: QName::new("", RULES_PROCESS),
        file: String::new(),
        declarations: Declarations { partner_links: links.collect(), ..Declarations::default() },
        activities: activities.collect(),
        slots: Vec::new(),
        inlets: Vec::new(),
        registrar: here,
        session_links: Default::default(),
        places: Vec::new(),
        transitions: Vec::new(),
        regions: Vec::new(),
        first_slots: Vec::new(),
        links: Vec::new(),
        process: Entry { region: RegionId(0), place: nowhere },
        routes: Default::default(),
        discard: nowhere,
        admit: nowhere,
        lend: nowhere,
        use_loans: nowhere,
    }
}

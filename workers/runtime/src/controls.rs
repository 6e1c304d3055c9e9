//! What operators have set for processes and partners, as a worker's catalog holds it.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::time::Duration;

use staffel_bpel::model::SpaceAddress;
use staffel_net::{Net, Program};
use staffel_space::{Control, Setting, Subject, family_of};
use url::Url;

use crate::calls::address::without_credentials;
use crate::spaces::usage;

#[derive(Default)]
pub struct Controls(BTreeMap<(Subject, Setting), String>);

/// For one version of a process, so that no step has to look a name up.
pub struct ProcessControls {
    pub subject: Subject,
    pub is_paused: bool,
    pub calls_through_spaces: bool,
    /// By partner link.
    pub partners: BTreeMap<u32, PartnerControls>,
}

pub struct PartnerControls {
    pub subject: Subject,
    /// Also while its process is.
    pub is_paused: bool,
    pub address: Option<String>,
    /// In the whole fleet.
    pub max_calls: Option<u32>,
    /// Of the calls that have no address of their own, once one has been made.
    pub url: OnceLock<Url>,
    /// Set if it was deployed with an address in a space.
    pub space: Option<SpaceAddress>,
}

impl Controls {
    pub fn new(stored: Vec<Control>) -> Controls {
        Controls(stored.into_iter().map(|it| ((it.subject, it.setting), it.value)).collect())
    }

    pub fn get(&self, subject: &Subject, setting: Setting) -> Option<&str> {
        self.0.get(&(subject.clone(), setting)).map(String::as_str)
    }

    /// Those of undeployed processes too.
    pub fn retentions(&self) -> impl Iterator<Item = (&Subject, Duration)> {
        self.ages(Setting::Retention).filter(|(subject, _)| self.get(subject, Setting::ArchiveAfter).is_none())
    }

    pub fn archivings(&self) -> impl Iterator<Item = (&Subject, Duration)> {
        self.ages(Setting::ArchiveAfter)
    }

    fn ages(&self, wanted: Setting) -> impl Iterator<Item = (&Subject, Duration)> {
        let set = self.0.iter().filter(move |((_, setting), _)| *setting == wanted);
        set.filter_map(|((subject, _), seconds)| Some((subject, Duration::from_secs(seconds.parse().ok()?))))
    }

    /// In words, those that keep a bundle from running as it was deployed.
    pub fn overriding(&self, bundle: &str) -> Vec<String> {
        let own = self.0.iter().filter(|((subject, _), _)| subject.bundle == bundle);
        let described = own.filter_map(|((subject, setting), value)| match setting {
            Setting::Paused => Some(format!("{subject} is paused")),
            Setting::Address => Some(format!("{subject} is called at {}", without_credentials(value))),
            Setting::Retention | Setting::MaxCalls | Setting::ArchiveAfter => None,
        });
        described.collect()
    }

    pub fn of(&self, program: &Program, net: &Net) -> ProcessControls {
        let subject = Subject {
            bundle: family_of(&program.name).to_owned(),
            process: net.name.local.clone(),
            partner: String::new(),
        };
        let is_paused = self.get(&subject, Setting::Paused).is_some();
        let partners = net.partners().map(|(link, name, _)| {
            let subject = Subject { partner: name.to_owned(), ..subject.clone() };
            let partner = net.declarations.partner_links[link].partner.as_ref();
            let controls = PartnerControls {
                is_paused: is_paused || self.get(&subject, Setting::Paused).is_some(),
                address: self.get(&subject, Setting::Address).map(str::to_owned),
                max_calls: self.get(&subject, Setting::MaxCalls).and_then(|it| it.parse().ok()),
                url: OnceLock::new(),
                space: usage::address(partner.and_then(|partner| program.address_of(partner))),
                subject,
            };
            (link.0, controls)
        });
        let partners: BTreeMap<_, _> = partners.collect();
        let calls_through_spaces = partners.values().any(|partner| partner.space.is_some());
        ProcessControls { partners, subject, is_paused, calls_through_spaces }
    }
}

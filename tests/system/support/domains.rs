//! Several domains that have added each other, each with its own database and one worker.

use std::ops::Index;

use super::eventually::eventually;
use super::fleet::Fleet;
use super::relay::Relay;
use super::worker::Worker;

pub struct Site {
    pub name: String,
    pub worker: Worker,
    pub fleet: Fleet,
    /// Between its broker and the other domains.
    pub inbound: Relay,
    /// Between its worker and the broker.
    pub outbound: Relay,
}

impl Site {
    /// It has added nobody.
    pub fn start(name: &str) -> Site {
        Site::start_on(name, Fleet::new())
    }

    fn start_on(name: &str, fleet: Fleet) -> Site {
        let (inbound, outbound) = (Relay::start(fleet.amqp_url(), 5672), Relay::start(fleet.amqp_url(), 5672));
        let worker = fleet.worker_with(&[], &[("STAFFEL_DOMAIN", name), ("STAFFEL_AMQP_URL", &outbound.url)]);
        Site { name: name.to_owned(), worker, fleet, inbound, outbound }
    }

    /// A further worker, which is ready.
    pub fn start_worker(&self, flags: &[&str]) -> Worker {
        self.fleet.worker_with(flags, &[("STAFFEL_DOMAIN", &self.name), ("STAFFEL_AMQP_URL", &self.outbound.url)])
    }

    pub fn key(&self) -> String {
        self.worker.staffel(&["domains", "key"]).succeed().trim().to_owned()
    }

    #[track_caller]
    pub fn add(&self, other: &Site) {
        let add = ["domains", "add", &other.name, "--amqp-url", &other.inbound.url, "--key", &other.key()];
        self.worker.staffel(&add).succeed();
    }

    /// Takes its broker away from itself and from the others, so that it hears and answers nothing. What its worker
    /// has already been told may still make it send to them.
    pub fn cut_off(&mut self) {
        self.inbound.cut();
        self.outbound.cut();
    }

    pub fn restore(&mut self) {
        self.inbound.mend();
        self.outbound.mend();
    }

    #[track_caller]
    pub fn await_answers(&self) {
        eventually(&format!("all domains answer {}", self.name), || {
            let peers = self.worker.staffel(&["domains", "list"]).json();
            peers.as_array().unwrap().iter().all(|peer| peer["answers"] == true)
        });
    }
}

/// Indexed by name.
pub struct Domains(pub Vec<Site>);

impl Domains {
    pub fn connected(names: &[&str]) -> Domains {
        Domains::connect(names.iter().map(|name| Site::start(name)).collect())
    }

    /// Each has its own broker too.
    pub fn apart(names: [&str; 3]) -> Domains {
        Domains::connect(names.iter().zip(Fleet::three_apart()).map(|(name, it)| Site::start_on(name, it)).collect())
    }

    fn connect(sites: Vec<Site>) -> Domains {
        for site in &sites {
            sites.iter().filter(|other| other.name != site.name).for_each(|other| site.add(other));
        }
        sites.iter().for_each(Site::await_answers);
        Domains(sites)
    }

    pub fn site_mut(&mut self, name: &str) -> &mut Site {
        self.0.iter_mut().find(|site| site.name == name).expect("a domain of that name")
    }
}

impl Index<&str> for Domains {
    type Output = Site;

    fn index(&self, name: &str) -> &Site {
        self.0.iter().find(|site| site.name == name).expect("a domain of that name")
    }
}

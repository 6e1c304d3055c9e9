//! The unreliable network between simulated domains, in front of the twin's mailboxes.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Bytes;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use staffel_space::memory::MemoryCourier;
use staffel_space::{Courier, Line, Mail};
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, sleep_until};

use crate::world::SimulatedWorld;

const REPEATED_ONE_IN: u64 = 8;
const OVERTAKEN_ONE_IN: u64 = 8;

pub struct Network {
    world: Arc<SimulatedWorld>,
    mailboxes: MemoryCourier,
    in_transit: AtomicUsize,
    /// By domain, or by two with a blank between them.
    cuts: Mutex<BTreeMap<String, Cut>>,
    cut_noticed: Notify,
}

#[derive(Clone, Copy)]
struct Cut {
    until: Instant,
    /// If not, lines seem to be up and swallow what they are given.
    is_noticed: bool,
}

/// Never contacted: it only tells the network where a line leads.
pub fn broker_url(domain: &str) -> String {
    format!("amqp://broker.invalid/{domain}")
}

impl Network {
    pub fn new(world: Arc<SimulatedWorld>) -> Arc<Network> {
        let (mailboxes, in_transit, cuts, cut_noticed) = Default::default();
        Arc::new(Network { world, mailboxes, in_transit, cuts, cut_noticed })
    }

    pub fn courier(self: &Arc<Network>, domain: &'static str) -> Arc<dyn Courier> {
        Arc::new(Access { network: self.clone(), domain })
    }

    pub fn part(&self, one: &str, other: &str, length: Duration) {
        let cut = Cut { until: Instant::now() + length, is_noticed: false };
        self.cuts.lock().unwrap().extend([(format!("{one} {other}"), cut), (format!("{other} {one}"), cut)]);
    }

    pub fn is_idle(&self) -> bool {
        self.in_transit.load(Relaxed) == 0
    }
}

struct Access {
    network: Arc<Network>,
    domain: &'static str,
}

impl Courier for Access {
    fn open(&self, broker_url: &str, mailbox: &str) -> Box<dyn Line> {
        let (_, to) = broker_url.rsplit_once('/').expect(broker_url);
        let mailbox = self.network.mailboxes.open(broker_url, mailbox).into();
        Box::new(Route { network: self.network.clone(), ends: [self.domain.into(), to.into()], mailbox })
    }

    fn collect(&self, mailbox: &str) -> BoxStream<'static, Mail> {
        self.network.mailboxes.collect(mailbox)
    }
}

#[derive(Clone)]
struct Route {
    network: Arc<Network>,
    /// The sender and the recipient.
    ends: [String; 2],
    mailbox: Arc<dyn Line>,
}

impl Line for Route {
    fn send(&self, message: Bytes) -> bool {
        let SimulatedWorld { dice, storm, .. } = &*self.network.world;
        if self.trouble().is_some() {
            return false;
        }
        if storm.strikes(&storm.cut) {
            self.cut_off(&self.ends[dice.index(2)]);
        }
        if storm.strikes(&storm.loss) {
            self.note(&message, "is lost");
            return true;
        }
        if dice.one_in(REPEATED_ONE_IN) {
            // However late it comes, a repeat must change nothing.
            self.deliver(message.clone(), dice.milliseconds(0..=300), "is repeated");
        }
        let longest = match () {
            () if storm.strikes(&storm.delay) => 10_000,
            () if dice.one_in(OVERTAKEN_ONE_IN) => 25,
            () => 3,
        };
        self.deliver(message, dice.milliseconds(0..=longest), "arrives");
        true
    }

    fn trouble(&self) -> Option<String> {
        self.down_until().map(|_| "the line is cut".into())
    }

    fn openings(&self) -> BoxStream<'static, ()> {
        let openings = stream::unfold((self.clone(), false), async |(route, was_up)| {
            while was_up && route.down_until().is_none() {
                route.network.cut_noticed.notified().await;
            }
            while let Some(until) = route.down_until() {
                sleep_until(until).await;
            }
            Some(((), (route, true)))
        });
        openings.boxed()
    }
}

impl Route {
    fn deliver(&self, message: Bytes, delay: Duration, event: &'static str) {
        let route = self.clone();
        self.network.in_transit.fetch_add(1, Relaxed);
        tokio::spawn(async move {
            sleep(delay).await;
            if route.cuts().is_empty() {
                route.note(&message, event);
                route.mailbox.send(message);
            } else {
                route.note(&message, "falls into the cut");
            }
            route.network.in_transit.fetch_sub(1, Relaxed);
        });
    }

    fn cut_off(&self, domain: &str) {
        let SimulatedWorld { dice, trace, .. } = &*self.network.world;
        let (length, is_noticed) = (dice.milliseconds(1..=20_000), dice.one_in(2));
        trace.note(format_args!("{domain}: is cut off for {length:?}{}", if is_noticed { "" } else { ", unnoticed" }));
        let cut = Cut { until: Instant::now() + length, is_noticed };
        self.network.cuts.lock().unwrap().insert(domain.to_owned(), cut);
        self.network.cut_noticed.notify_waiters();
    }

    fn cuts(&self) -> Vec<Cut> {
        let cuts = self.network.cuts.lock().unwrap();
        let own = self.ends.iter().filter_map(|end| cuts.get(end)).chain(cuts.get(&self.ends.join(" ")));
        own.filter(|cut| cut.until > Instant::now()).copied().collect()
    }

    fn down_until(&self) -> Option<Instant> {
        self.cuts().iter().filter(|cut| cut.is_noticed).map(|cut| cut.until).max()
    }

    fn note(&self, message: &Bytes, event: &str) {
        let ([from, to], mut hasher) = (&self.ends, DefaultHasher::new());
        message.hash(&mut hasher);
        let (name, length) = (hasher.finish() as u32, message.len());
        self.network.world.trace.note(format_args!("{from} to {to}: message {name:08x} of {length} bytes {event}"));
    }
}

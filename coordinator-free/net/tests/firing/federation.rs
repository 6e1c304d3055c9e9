//! Plays the keepers of one instance in several domains, and a network that delays, reorders and repeats their mail.

use std::collections::BTreeMap;

use staffel_bpel::model::Bundle;
use staffel_bpel::placement::{DomainId, Outline, Placement, ProcessPlacement};
use staffel_net::{Event, Post, Postmark, Program, Turn};

use crate::fixture;
use crate::keeper::Keeper;
use crate::random_process::Dice;

pub const DOMAINS: [&str; 4] = ["a", "b", "c", "d"];

/// Each domain's fragment. `home` is given the key of everything that can be placed; the service is offered in `a`.
pub fn fragments(bundle: &Bundle, mut home: impl FnMut(&str) -> Option<&'static str>) -> (Vec<Program>, Placement) {
    let outline = Outline::of(&bundle.processes[0]);
    let mut place = |keys: Vec<&String>| -> BTreeMap<_, _> {
        keys.into_iter().filter_map(|key| Some((key.clone(), home(key)?.to_owned()))).collect()
    };
    let free = outline.nodes.iter().filter(|node| node.serves.is_empty());
    let mut activities = place(free.map(|node| &node.key).collect());
    let variables = place(outline.variables.iter().collect());
    let process = ProcessPlacement { home: activities.remove("P").unwrap_or("a".into()), activities, variables };
    let provided = bundle.processes[0].declarations.partner_links.iter().filter_map(|link| link.provides);
    let placement = Placement {
        queues: Default::default(),
        domains: DOMAINS.map(String::from).into(),
        services: provided.map(|service| (bundle.services[service].name.local.clone(), "a".into())).collect(),
        processes: [("P".into(), process)].into(),
    };
    let homes = placement.resolve(bundle).unwrap();
    let compile = |here| fixture::stored(&staffel_net::compile(bundle.clone(), &homes, DomainId(here)).unwrap());
    let fragments: Vec<_> = (0..DOMAINS.len() as u32).map(compile).collect();
    let first = skeleton(&fragments[0]);
    assert!(fragments[1..].iter().all(|other| skeleton(other) == first), "a deploy would refuse these fragments");
    (fragments, placement)
}

pub fn skeleton(fragment: &Program) -> Vec<u8> {
    rmp_serde::to_vec(&fragment.nets[0].skeleton()).unwrap()
}

/// Some placements keep neighbours together, since a stratum that stays in one domain takes other paths.
pub fn random_fragments(bundle: &Bundle, dice: &mut Dice) -> (Vec<Program>, Placement) {
    let (domains, sparseness) = (2 + dice.below(3), [1, 1, 2, 4][dice.below(4)]);
    fragments(bundle, |_| (dice.below(sparseness) == 0).then(|| DOMAINS[dice.below(domains)]))
}

pub struct Federation<'p> {
    pub keepers: Vec<Keeper<'p>>,
    posts: Vec<Post>,
    in_flight: Vec<(Postmark, Vec<u8>)>,
    /// Every parcel so far: from, to, and its bytes.
    pub traffic: Vec<(usize, usize, Vec<u8>)>,
    /// It neither fires nor gets mail.
    pub down: Option<usize>,
}

impl<'p> Federation<'p> {
    pub fn new(fragments: &'p [Program], budget: usize) -> Federation<'p> {
        Federation {
            keepers: fragments.iter().map(|program| Keeper::new(program, budget)).collect(),
            posts: fragments.iter().map(|_| Post::default()).collect(),
            in_flight: Vec::new(),
            traffic: Vec::new(),
            down: None,
        }
    }

    /// Takes one step that needs nothing from outside. False if there is none.
    pub fn step(&mut self, dice: &mut Dice) -> bool {
        self.collect();
        let is_up = |domain: usize| Some(domain) != self.down;
        let busy = (0..self.keepers.len()).filter(|it| is_up(*it) && self.keepers[*it].continuation.is_some());
        let busy = busy.filter(|it| !self.keepers[*it].is_suspended);
        let busy: Vec<_> = busy.collect();
        let arrivals = self.in_flight.iter().enumerate().filter(|(_, (mark, _))| {
            is_up(mark.to.0 as usize) && self.posts[mark.to.0 as usize].turn(mark) != Turn::Later
        });
        let arrivals: Vec<_> = arrivals.map(|(index, _)| index).collect();
        if busy.is_empty() && arrivals.is_empty() {
            assert!(self.in_flight.is_empty() || self.down.is_some(), "parcels wait for each other");
            return false;
        }
        match dice.below(busy.len() + arrivals.len()) {
            drawn if drawn < busy.len() => {
                let keeper = &mut self.keepers[busy[drawn]];
                assert!(keeper.costs.len() < 200_000, "the instance never comes to rest");
                keeper.stratum(Event::Due(keeper.continuation.unwrap()));
            }
            drawn => self.deliver(arrivals[drawn - busy.len()], dice.below(8) == 0),
        }
        true
    }

    pub fn settle(&mut self, dice: &mut Dice) {
        while self.step(dice) {}
    }

    /// Obeys a command of the scripts in one domain, and lets all come to rest.
    pub fn run(&mut self, domain: usize, command: &str) {
        assert_eq!(self.keepers[domain].obey(command), "", "{command}");
        self.settle(&mut Dice(0));
    }

    /// Rings the earliest timer of all. False if there is none.
    pub fn ring(&mut self) -> bool {
        let timers = self
            .keepers
            .iter()
            .enumerate()
            .flat_map(|(domain, keeper)| keeper.timers.values().map(move |(due, _)| (*due, domain)));
        let Some((due, domain)) = timers.min() else { return false };
        self.keepers.iter_mut().for_each(|keeper| keeper.now = keeper.now.max(due));
        self.keepers[domain].obey("ring");
        true
    }

    /// Whether it has ended, and then in the same way, in every domain that it has been to.
    pub fn has_ended(&self) -> bool {
        let mut visited = self.keepers.iter().filter(|keeper| !keeper.costs.is_empty());
        visited.all(|keeper| keeper.ending.is_some() && keeper.ending == self.keepers[0].ending)
    }

    pub fn transcript(&mut self) -> String {
        let sites = DOMAINS.iter().zip(&mut self.keepers).filter(|(_, keeper)| !keeper.costs.is_empty());
        sites.map(|(name, keeper)| format!("[{name}]\n{}{}", keeper.news(), keeper.state())).collect()
    }

    fn collect(&mut self) {
        for (from, keeper) in self.keepers.iter_mut().enumerate() {
            let marks = self.posts[from].mark(DomainId(from as u32), keeper.mail.iter().map(|(to, _)| *to));
            for (mark, (to, mail)) in marks.into_iter().zip(keeper.mail.drain(..)) {
                let bytes = rmp_serde::to_vec(&mail).unwrap();
                self.traffic.push((from, to.0 as usize, bytes.clone()));
                self.in_flight.push((mark, bytes));
            }
        }
    }

    fn deliver(&mut self, index: usize, repeats: bool) {
        let (mark, bytes) = if repeats { self.in_flight[index].clone() } else { self.in_flight.swap_remove(index) };
        let to = mark.to.0 as usize;
        if self.posts[to].turn(&mark) == Turn::Now {
            self.posts[to].take(&mark);
            self.keepers[to].stratum(Event::Mail { from: mark.from, mail: rmp_serde::from_slice(&bytes).unwrap() });
        }
    }
}

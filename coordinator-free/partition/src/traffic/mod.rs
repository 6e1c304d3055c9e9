//! All that one instance of a process sends from one thing to another. It crosses a border if their homes differ.

mod joins;
mod patterns;
mod route;
mod sharing;
mod sizes;
mod values;

use std::collections::BTreeMap;

use staffel_bpel::model::{ScopeId, VariableId};

use crate::odds::Odds;
use crate::things::{Numbered, Things};
pub use route::Route;
pub use sizes::Sizes;

pub struct Traffic {
    pub odds: Odds,
    pub route: Route,
    pub deliveries: Vec<Delivery>,
    pub shared: BTreeMap<VariableId, Shared>,
}

/// A value, which goes once to each domain that wants it.
pub struct Delivery {
    pub variable: VariableId,
    /// The point that writes it.
    pub point: usize,
    pub bytes: f64,
    /// The things that want it, and how often.
    pub readers: Vec<(usize, f64)>,
}

/// A variable that is lent for each use instead of being delivered, once its racers are in several domains.
#[derive(Default)]
pub struct Shared {
    pub racers: Vec<usize>,
    pub messages: Vec<Message>,
}

pub struct Message {
    pub from: usize,
    pub to: usize,
    pub frequency: f64,
    pub bytes: f64,
}

impl Traffic {
    pub fn of(things: &Things, process: &Numbered) -> Traffic {
        let tree = &process.tree;
        let (odds, sizes) = (Odds::of(tree), Sizes::of(tree));
        let route = Route::of(things, process, &odds);
        let outlives = |variable: VariableId| tree.process.declarations.variables[variable].scope == ScopeId(0);
        let deliveries = values::values(&route, outlives).into_iter().map(|((point, slot), value)| {
            let stated = |point: usize| sizes.stated_at(route.points[point].node, slot);
            let as_read = || value.readers.iter().filter_map(|(reader, _)| stated(*reader)).reduce(f64::max);
            let bytes = stated(point).or_else(as_read).unwrap_or_else(|| sizes.usual(slot));
            let readers = value.readers.iter().map(|(reader, frequency)| (route.points[*reader].site, *frequency));
            let readers = readers.chain([(process.variable(slot.0), value.lasts)]);
            Delivery {
                variable: slot.0,
                point,
                bytes,
                readers: readers.filter(|(_, frequency)| *frequency > 0.0).collect(),
            }
        });
        let deliveries = deliveries.collect();

        let mut shared = BTreeMap::<_, Shared>::new();
        for (variable, accesses) in sharing::contested(tree, &route) {
            let (home, Shared { racers, messages }) = (process.variable(variable), shared.entry(variable).or_default());
            for access in accesses {
                let point = &route.points[access.point];
                let (user, frequency, bytes) = (point.site, point.frequency, sizes.of_variable(point.node, variable));
                racers.extend(access.races.then_some(user));
                messages.push(Message { from: user, to: home, frequency, bytes: 0.0 });
                messages.push(Message { from: home, to: user, frequency, bytes });
                messages.push(Message {
                    from: user,
                    to: home,
                    frequency,
                    bytes: if access.writes { bytes } else { 0.0 },
                });
            }
        }
        Traffic { odds, route, deliveries, shared }
    }
}

impl Shared {
    /// `homes` is by thing.
    pub fn is_lent(&self, homes: &[usize]) -> bool {
        self.racers.iter().any(|racer| homes[*racer] != homes[self.racers[0]])
    }
}

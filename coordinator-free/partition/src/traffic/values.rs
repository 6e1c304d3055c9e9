//! Which write each read finds: reaching definitions, with probabilities.

use std::collections::{BTreeMap, HashMap};

use staffel_bpel::model::VariableId;

use super::route::{Route, Step};
use crate::uses::Slot;

/// Of the writes that one read may find, only the likeliest count. This keeps the graph as small as the process.
const WRITERS_MAX: usize = 16;

/// What one point writes to one slot.
#[derive(Default)]
pub struct Value {
    /// The points, and how often each finds it.
    pub readers: Vec<(usize, f64)>,
    /// How often it is still there when the process completes.
    pub lasts: f64,
}

/// Points, each with the probability that its write is the latest.
type Writers = Vec<(usize, f64)>;
type Changes = BTreeMap<Slot, Writers>;

/// By writing point and slot.
pub fn values(route: &Route, outlives: impl Fn(VariableId) -> bool) -> BTreeMap<(usize, Slot), Value> {
    let mut walk = Walk {
        route,
        latest: HashMap::new(),
        replaced: Changes::new(),
        carried: HashMap::new(),
        values: BTreeMap::new(),
    };
    // The first pass finds what each loop carries into its next round.
    for _ in 0..2 {
        (walk.latest, walk.values) = Default::default();
        walk.steps(&route.script);
    }
    let completes = route.points.last().map_or(0.0, |end| end.frequency);
    for (slot, writers) in walk.latest.iter().filter(|((variable, _), _)| outlives(*variable)) {
        writers
            .iter()
            .for_each(|(writer, share)| walk.values.entry((*writer, *slot)).or_default().lasts = share * completes);
    }
    walk.values
}

struct Walk<'r> {
    route: &'r Route,
    latest: HashMap<Slot, Writers>,
    /// What was there before the current alternative.
    replaced: Changes,
    /// By loop.
    carried: HashMap<usize, Changes>,
    values: BTreeMap<(usize, Slot), Value>,
}

impl Walk<'_> {
    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::At(point) => self.pass(*point),
                Step::OneOf(alternatives) => {
                    let outcomes =
                        alternatives.iter().map(|(share, steps)| (*share, self.try_out(|this| this.steps(steps))));
                    let outcomes = outcomes.collect();
                    self.blend(outcomes);
                }
                Step::Loop { node, rounds, body } => {
                    let carried = self.carried.remove(node).unwrap_or_default();
                    let changes = self.try_out(|this| {
                        this.blend(vec![(1.0 - 1.0 / rounds.max(1.0), carried)]);
                        this.steps(body);
                    });
                    self.carried.insert(*node, changes.clone());
                    self.blend(vec![(rounds.min(1.0), changes)]);
                }
            }
        }
    }

    fn pass(&mut self, index: usize) {
        let point = &self.route.points[index];
        for slot in &point.uses.reads {
            // A process reads a variable only on the ways on which it has written it.
            let Some(writers) = self.latest.get(slot) else { continue };
            let written = total(writers);
            for (writer, share) in writers {
                let often = share / written * point.frequency;
                self.values.entry((*writer, *slot)).or_default().readers.push((index, often));
            }
        }
        point.uses.writes.iter().for_each(|slot| self.set(*slot, vec![(index, 1.0)]));
    }

    fn set(&mut self, slot: Slot, writers: Writers) {
        let earlier = self.latest.insert(slot, writers);
        self.replaced.entry(slot).or_insert(earlier.unwrap_or_default());
    }

    /// Returns what it changes, and takes that back.
    fn try_out(&mut self, run: impl FnOnce(&mut Self)) -> Changes {
        let outer = std::mem::take(&mut self.replaced);
        run(self);
        let replaced = std::mem::replace(&mut self.replaced, outer);
        replaced
            .into_iter()
            .map(|(slot, earlier)| (slot, self.latest.insert(slot, earlier).unwrap_or_default()))
            .collect()
    }

    fn blend(&mut self, outcomes: Vec<(f64, Changes)>) {
        let mut blends = BTreeMap::<Slot, (f64, BTreeMap<usize, f64>)>::new();
        for (share, changes) in outcomes {
            for (slot, writers) in changes {
                let (changed, blend) = blends.entry(slot).or_default();
                *changed += share;
                writers.into_iter().for_each(|(writer, its)| *blend.entry(writer).or_default() += share * its);
            }
        }
        for (slot, (changed, mut blend)) in blends {
            // Writes that may each be left out are taken to exclude each other, as far as their shares allow.
            let earlier = self.latest.get(&slot).map_or(&[][..], Vec::as_slice);
            let kept = ((1.0 - changed).max(0.0) / total(earlier)).min(1.0);
            for (writer, its) in earlier {
                *blend.entry(*writer).or_default() += kept * its;
            }
            let mut writers: Writers = blend.into_iter().filter(|(_, share)| *share > 1e-9).collect();
            writers.sort_by(|(_, one), (_, other)| other.total_cmp(one));
            writers.truncate(WRITERS_MAX);
            self.set(slot, writers);
        }
    }
}

fn total(writers: &[(usize, f64)]) -> f64 {
    writers.iter().map(|(_, share)| share).sum()
}

//! Random events, combined so that what they have in common is not forgotten.

use std::collections::HashMap;

/// So that the recursion fits any stack.
const DEPTH_MAX: usize = 1500;
const SAMPLE_WORDS: usize = 256;
/// Sampled chances are rounded to this many binary places.
const CHANCE_BITS: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Event(usize);

pub const NEVER: Event = Event(0);
pub const ALWAYS: Event = Event(1);

pub trait Events {
    /// A new event, independent of all others. `probability` is neither 0 nor 1.
    fn toss(&mut self, probability: f64) -> Event;
    /// `then` where the condition holds, and `otherwise` elsewhere.
    fn choose(&mut self, condition: Event, then: Event, otherwise: Event) -> Event;
    fn probability(&self, event: Event) -> f64;

    fn chance(&mut self, probability: f64) -> Event {
        match probability {
            1.0.. => ALWAYS,
            _ if probability > 0.0 => self.toss(probability),
            _ => NEVER,
        }
    }

    fn and(&mut self, one: Event, other: Event) -> Event {
        self.choose(one, other, NEVER)
    }

    fn or(&mut self, one: Event, other: Event) -> Event {
        self.choose(one, ALWAYS, other)
    }

    fn unless(&mut self, event: Event, exception: Event) -> Event {
        self.choose(exception, NEVER, event)
    }

    /// Events that exclude each other. What the shares leave over is none of them.
    fn one_of(&mut self, shares: &[f64]) -> Vec<Event> {
        let (mut open, mut left, mut events) = (ALWAYS, 1.0, Vec::new());
        for share in shares {
            let taken = self.chance(if *share > 0.0 && left - share < 1e-9 { 1.0 } else { share / left });
            events.push(self.and(taken, open));
            open = self.unless(open, taken);
            left -= share;
        }
        events
    }

    /// Thins the event out or fills it up, inside `within`, until it has that probability.
    fn adjust(&mut self, event: Event, within: Event, wanted: f64) -> Event {
        let (has, most) = (self.probability(event), self.probability(within));
        if wanted < has {
            let kept = self.chance(wanted / has);
            return self.and(kept, event);
        }
        let added = self.chance((wanted - has) / (most - has));
        self.choose(added, within, event)
    }
}

fn plain_choice(condition: Event, then: Event, otherwise: Event) -> Option<Event> {
    match (condition, then, otherwise) {
        (ALWAYS, ..) => Some(then),
        (NEVER, ..) => Some(otherwise),
        (_, ALWAYS, NEVER) => Some(condition),
        _ if then == otherwise => Some(then),
        _ if condition == then && otherwise == NEVER || condition == otherwise && then == ALWAYS => Some(condition),
        _ => None,
    }
}

/// A reduced ordered binary decision diagram. The newest toss is on top, so that adding a condition takes one step.
pub struct Exact {
    decisions: Vec<(Decision, f64)>,
    known: HashMap<Decision, Event>,
    choices: HashMap<[Event; 3], Event>,
    tosses: Vec<f64>,
    steps_left: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Decision {
    /// 0 at the two leaves.
    toss: usize,
    outcomes: [Event; 2],
}

impl Exact {
    pub fn new(steps_max: usize) -> Exact {
        let leaf = |event, probability| (Decision { toss: 0, outcomes: [event; 2] }, probability);
        let decisions = vec![leaf(NEVER, 0.0), leaf(ALWAYS, 1.0)];
        Exact { decisions, known: HashMap::new(), choices: HashMap::new(), tosses: vec![0.0], steps_left: steps_max }
    }

    /// If so, its answers mean nothing.
    pub fn gave_up(&self) -> bool {
        self.steps_left == 0
    }

    fn decide(&mut self, decision: Decision) -> Event {
        let ([yes, no], chance) = (decision.outcomes, self.tosses[decision.toss]);
        if yes == no {
            return yes;
        }
        let probability = chance * self.probability(yes) + (1.0 - chance) * self.probability(no);
        *self.known.entry(decision).or_insert_with(|| {
            self.decisions.push((decision, probability));
            Event(self.decisions.len() - 1)
        })
    }

    fn expand(&mut self, parts: [Event; 3], depth: usize) -> Event {
        if let Some(event) = plain_choice(parts[0], parts[1], parts[2]).or_else(|| self.choices.get(&parts).copied()) {
            return event;
        }
        self.steps_left = if depth < DEPTH_MAX { self.steps_left.saturating_sub(1) } else { 0 };
        if self.gave_up() {
            return NEVER;
        }
        let toss = parts.iter().map(|part| self.decisions[part.0].0.toss).max().unwrap_or_default();
        let outcomes = [0, 1].map(|side| {
            let after = parts.map(|part| match self.decisions[part.0].0 {
                decision if decision.toss == toss => decision.outcomes[side],
                _ => part,
            });
            self.expand(after, depth + 1)
        });
        let event = self.decide(Decision { toss, outcomes });
        self.choices.insert(parts, event);
        event
    }
}

impl Events for Exact {
    fn toss(&mut self, probability: f64) -> Event {
        self.tosses.push(probability);
        self.decide(Decision { toss: self.tosses.len() - 1, outcomes: [ALWAYS, NEVER] })
    }

    fn choose(&mut self, condition: Event, then: Event, otherwise: Event) -> Event {
        self.expand([condition, then, otherwise], 0)
    }

    fn probability(&self, event: Event) -> f64 {
        self.decisions[event.0].1
    }
}

/// Each event is one bit for each of 16,384 imagined instances, always the same ones.
pub struct Sampled {
    samples: Vec<[u64; SAMPLE_WORDS]>,
    random: fastrand::Rng,
}

impl Default for Sampled {
    fn default() -> Sampled {
        Sampled { samples: vec![[0; SAMPLE_WORDS], [u64::MAX; SAMPLE_WORDS]], random: fastrand::Rng::with_seed(0) }
    }
}

impl Events for Sampled {
    fn toss(&mut self, probability: f64) -> Event {
        // From the last binary place to the first, each fair bit halves the chance or halves what it lacks.
        let places = (probability * f64::from(1 << CHANCE_BITS)) as u32;
        let place = |word: u64, place: u32, fair: u64| if places >> place & 1 == 1 { word | fair } else { word & fair };
        let word = |_| (0..CHANCE_BITS).fold(0, |word, index| place(word, index, self.random.u64(..)));
        self.samples.push(std::array::from_fn(word));
        Event(self.samples.len() - 1)
    }

    fn choose(&mut self, condition: Event, then: Event, otherwise: Event) -> Event {
        plain_choice(condition, then, otherwise).unwrap_or_else(|| {
            let [condition, then, otherwise] = [condition, then, otherwise].map(|event| &self.samples[event.0]);
            self.samples.push(std::array::from_fn(|at| condition[at] & then[at] | !condition[at] & otherwise[at]));
            Event(self.samples.len() - 1)
        })
    }

    fn probability(&self, event: Event) -> f64 {
        f64::from(self.samples[event.0].iter().map(|word| word.count_ones()).sum::<u32>()) / (SAMPLE_WORDS * 64) as f64
    }
}

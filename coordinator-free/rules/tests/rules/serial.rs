//! One message at a time, with nothing optimised and nothing in parallel: what every history has to agree with.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use staffel_rules::{
    Application, Cascade, Consignment, Context, FoundSlice, History, Message, Optimisation, Pending, Sequel, SliceId,
    Stratum,
};
use uuid::Uuid;

/// A message of a history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub id: Uuid,
    pub queue: String,
    pub text: String,
}

pub struct Serial {
    pub application: Application,
    pub now: Timestamp,
    /// Each message with its position and time.
    slices: BTreeMap<SliceId, Vec<(i64, Timestamp, Message)>>,
    position: i64,
    /// The slices that have been read or written.
    pub touched: BTreeSet<SliceId>,
    /// How often slices have been fetched.
    pub trips: usize,
}

impl Entry {
    pub fn of(pending: &Pending) -> Entry {
        Entry { id: pending.id, queue: pending.queue.clone(), text: pending.message.text().into() }
    }
}

impl Serial {
    #[track_caller]
    pub fn new(rules: &str, optimisation: Optimisation) -> Serial {
        let (application, problems) = staffel_rules::read("test", &[("test.rules", rules)], optimisation);
        assert!(problems.is_empty(), "{problems:?}\n{rules}");
        let (now, slices, touched) = Default::default();
        Serial { application, now, slices, position: 0, touched, trips: 0 }
    }

    /// With `is_alone`, what the first message leads to is left for later.
    pub fn process(&mut self, input: Consignment, is_alone: bool) -> Stratum {
        let (shapes, schemas, unready) = &Default::default();
        let context = Context { application: &self.application, shapes, schemas, here: 0, unready, now: self.now };
        let (mut cascade, mut history) = (Cascade::new(input, false, None), History::default());
        while !cascade.run(context, &mut history, || if is_alone { f64::INFINITY } else { 0.0 }) {
            let lookups = history.lacking();
            let found = lookups.iter().map(|(id, lookup)| {
                let all = self.slices.get(id).into_iter().flatten().rev().take(lookup.most);
                let shown = all.take_while(|(_, at, _)| lookup.cutoff.is_none_or(|cutoff| *at > cutoff));
                FoundSlice { messages: Some(shown.map(|(position, _, it)| (*position, it.clone())).collect()), end: 0 }
            });
            let found = found.collect();
            self.trips += 1;
            self.touched.extend(lookups.keys().cloned());
            history.supply(lookups, found);
        }
        let stratum = cascade.finish(context, &mut history);
        for processed in &stratum.processed {
            self.position += 1;
            for id in &processed.slices {
                let entry = (self.position, self.now, Message::stored(processed.pending.message.text().into()));
                self.slices.entry(id.clone()).or_default().push(entry);
                self.touched.insert(id.clone());
            }
        }
        stratum
    }
}

/// Checks the history of each domain, in the order of positions. Every message that was `accepted`, or that rules enqueue
/// when they see exactly the messages before theirs, must be there once, unless it is `parked`. Nothing else may be.
pub fn check(rules: &str, histories: &[Vec<Entry>], accepted: Vec<Entry>, parked: &[Uuid]) -> Result<(), String> {
    let (mut expected, mut holders) = (accepted, BTreeMap::new());
    for (domain, history) in histories.iter().enumerate() {
        let mut serial = Serial::new(rules, Optimisation::None);
        let positions = BTreeMap::from_iter(history.iter().enumerate().map(|(position, entry)| (entry.id, position)));
        for (position, entry) in history.iter().enumerate() {
            let pending = Pending::new(entry.id, &entry.queue, Message::stored(entry.text.clone()));
            for leaving in serial.process(Consignment::of(pending), true).leaving {
                match leaving.sequel {
                    Sequel::Continue | Sequel::Delay(_) => {
                        expected.extend(leaving.consignment.messages.iter().map(Entry::of))
                    }
                    other => return Err(format!("{entry:?} was processed, but one at a time gives {other:?}")),
                }
                let is_earlier = |it: &Pending| positions.get(&it.id).is_some_and(|found| *found < position);
                if leaving.consignment.messages.iter().any(is_earlier) {
                    return Err(format!("{entry:?} comes after what it has led to"));
                }
            }
        }
        if let Some(slice) = serial.touched.into_iter().find(|id| holders.insert(id.clone(), domain).is_some()) {
            return Err(format!("two domains use {slice:?}"));
        }
    }
    let mut found = BTreeMap::new();
    for (id, entry) in histories.iter().flatten().map(|it| (it.id, Some(it))).chain(parked.iter().map(|id| (*id, None)))
    {
        if found.insert(id, entry).is_some() {
            return Err(format!("{id} is there twice"));
        }
    }
    for entry in &expected {
        match found.remove(&entry.id) {
            None => return Err(format!("{entry:?} is lost")),
            Some(Some(other)) if other != entry => return Err(format!("expected {entry:?}, found {other:?}")),
            Some(_) => {}
        }
    }
    found.first_key_value().map_or(Ok(()), |stranger| Err(format!("nothing has led to {stranger:?}")))
}

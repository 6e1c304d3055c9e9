//! The slices that one transaction has read, with what it has added to them.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;

use crate::Message;

/// Those that this transaction adds rank after all that are stored.
const FIRST_ADDED_RANK: u64 = 1 << 60;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SliceId {
    /// The key of its slicing.
    pub slicing: i64,
    pub key: String,
}

/// Asks for the newest messages of a slice, up to the first one that was processed at `cutoff` or earlier.
#[derive(Clone, Copy, Debug)]
pub struct SliceLookup {
    pub most: usize,
    pub cutoff: Option<Timestamp>,
}

pub type Lookups = BTreeMap<SliceId, SliceLookup>;

#[derive(Debug, Default)]
pub struct FoundSlice {
    /// With their positions, the newest first. None if they are too large to be read at once.
    pub messages: Option<Vec<(i64, Message)>>,
    /// The position of its newest message, however old that is, or 0.
    pub end: i64,
}

#[derive(Default)]
pub struct History {
    /// With how many messages were asked for.
    stored: HashMap<SliceId, (FoundSlice, usize)>,
    added: HashMap<SliceId, Vec<(u64, Message)>>,
    added_count: u64,
    lacking: Lookups,
    bytes: usize,
}

pub(crate) enum Gap {
    Lacking,
    TooLarge,
}

impl History {
    /// What is to be looked up before anything can go on.
    pub fn lacking(&mut self) -> Lookups {
        std::mem::take(&mut self.lacking)
    }

    /// In the order of the lookups. Those that are left over will be asked for again.
    pub fn supply(&mut self, lookups: Lookups, found: Vec<FoundSlice>) {
        for ((id, lookup), mut slice) in lookups.into_iter().zip(found) {
            self.bytes += slice.messages.iter().flatten().map(|(_, message)| message.text().len()).sum::<usize>();
            // The commit must notice what has come since the first look.
            slice.end = self.stored.get(&id).map_or(slice.end, |(earlier, _)| earlier.end);
            self.stored.insert(id, (slice, lookup.most));
        }
    }

    /// The slices that must still end at these positions when the transaction commits.
    pub fn ends(&self) -> BTreeMap<SliceId, i64> {
        self.stored.iter().map(|(id, (slice, _))| (id.clone(), slice.end)).collect()
    }

    /// Of all that it has been supplied with.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The newest first, with ranks above 1.
    pub(crate) fn newest(&self, id: &SliceId, most: usize) -> Result<impl Iterator<Item = (u64, &Message)>, Gap> {
        let stored = match self.stored.get(id) {
            Some((FoundSlice { messages: Some(all), .. }, asked)) if most <= *asked || all.len() < *asked => all,
            Some((FoundSlice { messages: None, .. }, asked)) if most >= *asked => return Err(Gap::TooLarge),
            _ => return Err(Gap::Lacking),
        };
        let added = self.added.get(id).into_iter().flatten().rev().map(|(rank, message)| (*rank, message));
        Ok(added.chain(stored.iter().map(|(position, message)| (*position as u64 + 2, message))))
    }

    pub(crate) fn ask_for(&mut self, id: SliceId, lookup: SliceLookup) {
        let asked = self.lacking.entry(id).or_insert(lookup);
        asked.most = asked.most.max(lookup.most);
    }

    pub(crate) fn added_to(&self, id: &SliceId) -> usize {
        self.added.get(id).map_or(0, Vec::len)
    }

    pub(crate) fn add(&mut self, message: &Message, slices: &[SliceId]) {
        self.added_count += 1;
        for id in slices {
            self.added.entry(id.clone()).or_default().push((FIRST_ADDED_RANK + self.added_count, message.clone()));
        }
    }
}

//! Which values rest in their instance's row, and which in rows of their own.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

use uuid::Uuid;

use super::transaction::Locked;
use crate::{Changes, VariableKey};

/// For all the small values of an instance. Each of its steps reads and writes them, whether it uses them or not.
const BYTES_MAX: usize = 1536;
/// What a value takes besides its text, roughly.
const RECORD_BYTES: usize = 8;
const BETWEEN_RECORDS: char = '\x1e';
const BETWEEN_FIELDS: char = '\x1f';

/// Two columns of an instance's row.
#[derive(Default)]
pub struct SmallValues {
    pub records: String,
    pub has_spilled: bool,
}

/// Where a batch's values go.
#[derive(Default)]
pub struct Stowage<'a> {
    pub small: HashMap<Uuid, SmallValues>,
    pub rows: Vec<(VariableKey, &'a str)>,
    pub removed_rows: Vec<VariableKey>,
}

impl SmallValues {
    pub fn get(&self, key: VariableKey) -> Option<&str> {
        self.unpack(key.instance).find_map(|(found, value)| (found == key).then_some(value))
    }

    fn unpack(&self, instance: Uuid) -> impl Iterator<Item = (VariableKey, &str)> {
        self.records.split(BETWEEN_RECORDS).filter_map(move |record| {
            let (frame, rest) = record.split_once(BETWEEN_FIELDS)?;
            let (slot, value) = rest.split_once(BETWEEN_FIELDS)?;
            Some((VariableKey { instance, frame: frame.parse::<i64>().ok()? as u64, slot: slot.parse().ok()? }, value))
        })
    }
}

pub fn stow<'a>(changes: &'a Changes, locked: &HashMap<Uuid, Locked>) -> Stowage<'a> {
    let mut edits = HashMap::<Uuid, Vec<(VariableKey, Option<&str>)>>::new();
    let removals = changes.removed_values.iter().map(|key| (*key, None));
    for (key, value) in removals.chain(changes.values.iter().map(|(key, value)| (*key, Some(&**value)))) {
        edits.entry(key.instance).or_default().push((key, value));
    }
    let (mut stowage, new) = (Stowage::default(), SmallValues::default());
    for instance in &changes.instances {
        let before = locked.get(&instance.id).map_or(&new, |locked| &locked.small_values);
        let mut small: BTreeMap<_, _> = before.unpack(instance.id).collect();
        let mut edits = edits.remove(&instance.id).unwrap_or_default();
        // Removals make room, and then the smallest go first.
        edits.sort_by_key(|(_, value)| value.map(str::len));
        let mut bytes: usize = small.values().map(|value| value.len() + RECORD_BYTES).sum();
        let mut has_spilled = before.has_spilled;
        for (key, value) in edits {
            let old = small.remove(&key);
            bytes -= old.map_or(0, |old| old.len() + RECORD_BYTES);
            match value {
                Some(value) if bytes + value.len() + RECORD_BYTES > BYTES_MAX => {
                    has_spilled = true;
                    stowage.rows.push((key, value));
                    continue;
                }
                Some(value) => {
                    bytes += value.len() + RECORD_BYTES;
                    small.insert(key, value);
                }
                None => {}
            }
            stowage.removed_rows.extend((before.has_spilled && old.is_none()).then_some(key));
        }
        small.retain(|key, _| key.frame == 0 || !instance.needs_clearing);
        stowage.small.insert(instance.id, SmallValues { records: pack(small, bytes), has_spilled });
    }
    assert!(edits.is_empty(), "a value is written with its instance");
    stowage
}

fn pack(values: BTreeMap<VariableKey, &str>, bytes: usize) -> String {
    let mut records = String::with_capacity(bytes);
    for (key, value) in values {
        records.extend((!records.is_empty()).then_some(BETWEEN_RECORDS));
        _ = write!(records, "{}{BETWEEN_FIELDS}{}{BETWEEN_FIELDS}{value}", key.frame as i64, key.slot);
    }
    records
}

//! The hashes by which tuples are indexed. They are stored, so they must never change.

use sha2::{Digest, Sha256};
use staffel_limits::INDEXED_FIELDS_MAX;

use crate::field::exact_value;
use crate::{Field, Tuple};

pub type Key = i64;

/// One for a tuple's space and length, then one for each leading field that is no document.
pub type Keys = [Option<Key>; 1 + INDEXED_FIELDS_MAX];

/// The keys that every match of a template has. There is at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Probe(pub Keys);

pub fn of_tuple(space: &str, tuple: &Tuple) -> Keys {
    let mut keys = of_fields(space, tuple.fields().iter().map(Some));
    keys[0] = Some(of_shape(space, tuple.fields().len()));
    keys
}

impl Probe {
    pub(crate) fn new<'f>(space: &str, fields: impl ExactSizeIterator<Item = Option<&'f Field>>) -> Probe {
        let length = fields.len();
        let mut keys = of_fields(space, fields);
        // Any other key implies this one.
        keys[0] = keys.iter().all(Option::is_none).then(|| of_shape(space, length));
        Probe(keys)
    }

    /// Of its keys the last, which tends to be the rarest.
    pub fn last(&self) -> Key {
        self.0.iter().rev().find_map(|key| *key).expect("a probe has a key")
    }

    pub fn admits(&self, keys: &Keys) -> bool {
        self.0.iter().zip(keys).all(|(wanted, key)| wanted.is_none() || wanted == key)
    }
}

fn of_shape(space: &str, length: usize) -> Key {
    hash(space, [length as u8, 0, 0], "")
}

fn of_fields<'f>(space: &str, fields: impl ExactSizeIterator<Item = Option<&'f Field>>) -> Keys {
    let (mut keys, length) = (Keys::default(), fields.len() as u8);
    for ((key, field), number) in keys[1..].iter_mut().zip(fields).zip(1..) {
        *key = match field {
            Some(Field::String(text)) => Some(hash(space, [length, number, b's'], text)),
            Some(Field::Number(value)) => Some(hash(space, [length, number, b'n'], &exact_value(value))),
            Some(Field::Boolean(truth)) => Some(hash(space, [length, number, b'b'], if *truth { "1" } else { "0" })),
            Some(Field::Xml(_) | Field::Json(_)) | None => None,
        };
    }
    keys
}

fn hash(space: &str, place: [u8; 3], value: &str) -> Key {
    let digest = Sha256::new().chain_update(space).chain_update([0]).chain_update(place).chain_update(value).finalize();
    Key::from_be_bytes(*digest.first_chunk().expect("it has 32 bytes"))
}

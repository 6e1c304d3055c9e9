//! Queues and rules, after Alexander Böhm's Demaq.
//!
//! [`read`] turns a bundle's `*.rules` files into an [`Application`]. A [`Cascade`] processes a message and all that
//! follows from it, and asks a [`History`] for the slices that it reads.

mod cascade;
mod compile;
mod consignment;
mod evaluate;
mod form;
mod history;
mod message;
mod model;
mod placement;
mod resolve;
mod syntax;

pub use cascade::{Cascade, Leaving, Processed, Sequel, Stratum};
pub use compile::Optimisation;
pub use consignment::{Consignment, Pending};
pub use evaluate::Context;
pub use history::{FoundSlice, History, Lookups, SliceId, SliceLookup};
pub use message::Message;
pub use model::*;
pub use placement::Fragment;
pub use resolve::{read, schemas_named_in};
pub use syntax::Problem;

/// That of the functions with the prefix `qs`.
const NAMESPACE: &str = "urn:staffel:queues";

fn digest(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> [u8; 16] {
    use sha2::Digest;
    let mut hash = sha2::Sha256::new();
    for piece in pieces {
        hash.update((piece.as_ref().len() as u64).to_be_bytes());
        hash.update(piece);
    }
    *hash.finalize().first_chunk().expect("it is longer")
}

/// The same in every domain and release.
fn key_of(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> i64 {
    i64::from_be_bytes(*digest(pieces).first_chunk().expect("it is longer"))
}

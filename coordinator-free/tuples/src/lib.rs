//! What the operations on tuple spaces mean.
//!
//! A [`Shelf`] holds as much of some locked spaces as has been asked for. An [`Operation`] on it either takes effect,
//! or says what it lacks and can be tried again once that has been supplied.

mod field;
mod index;
mod join;
mod key;
mod operation;
mod replacement;
mod row;
mod shelf;
mod template;
#[cfg(test)]
mod tests;

pub use field::{Field, Tuple};
pub use index::Index;
pub use key::{Key, Keys, Probe};
pub use operation::{NewLease, Operation, Outcome, Taking};
pub use replacement::Replacement;
pub use row::{Lease, Link, Lookups, Page, Position, Row, Scan, Supplied, TupleChanges, Until};
pub use shelf::{Halt, Refusal, Shelf};
pub use template::{Expression, Template};

//! Finding the instances whose earlier calls conflict with this one. What follows from that is the net's to say.
//!
//! A call leaves a *touch* until its instance ends, and a *latch* until it is answered. The latch keeps conflicting
//! calls from being out together, so the order in which they leave is that in which they are carried out.

use std::collections::{BTreeMap, BTreeSet};

use staffel_net::Marking;
use staffel_space::engine_part;
use staffel_tuples::{Expression, Field, Halt, Link, Row, Shelf, Template, Until};
use uuid::Uuid;

use super::Errand;
use crate::spaces::providers::Provider;

const TOUCH: &str = "touch";
const LATCH: &str = "latch";
/// An instance that nobody can be waiting for does not join a longer chain, whose every link would probe all others.
const LEADERS_OF_A_NEWCOMER_MAX: usize = 4;

pub enum Turn {
    /// It conflicts with nothing.
    Unordered,
    Taken,
    /// Its instance must be asked whether it can come after these.
    Ask(BTreeSet<Uuid>),
    Wait,
}

pub fn is_latch(row: &Row) -> bool {
    row.tuple.text(0) == LATCH
}

impl Errand<'_> {
    pub(super) fn take_turn(&self, shelf: &mut Shelf, providers: &[Provider], marking: &Marking) -> Result<Turn, Halt> {
        let rivals = self.rivals(providers)?;
        if rivals.is_empty() {
            return Ok(Turn::Unordered);
        }
        if shelf.linked(self.link())?.iter().any(is_latch) {
            return Ok(Turn::Taken);
        }
        let (part, service, own) = (engine_part(&self.at.space), &*self.at.service, self.work.id.owner);
        let mut find = |kind, (key, operation): (&str, &str), instance: Option<&str>, most| {
            shelf.find(&part, &Template::of([Some(kind), Some(service), Some(key), Some(operation), instance]), most)
        };
        let mut earlier = BTreeSet::new();
        for (key, operation) in &rivals {
            if !find(LATCH, (key, operation), None, 1)?.is_empty() {
                return Ok(Turn::Wait);
            }
            earlier.extend(
                find(TOUCH, (key, operation), None, usize::MAX)?.iter().filter_map(|row| Some(row.link?.instance)),
            );
        }
        earlier.remove(&own);
        if earlier.len() > LEADERS_OF_A_NEWCOMER_MAX && !marking.is_ordered() && !self.process.program.is_split() {
            return Ok(Turn::Wait);
        }
        if !marking.may_call(self.work.id.serial, &earlier) {
            return Ok(Turn::Ask(earlier));
        }
        let (name, mut new) = (own.to_string(), Vec::new());
        for key in BTreeSet::from_iter(rivals.iter().map(|(key, _)| key)) {
            new.push((LATCH, key, self.link()));
            if find(TOUCH, (key, &self.operation.name), Some(&name), 1)?.is_empty() {
                new.push((TOUCH, key, Link { instance: own, until: Until::End }));
            }
        }
        for (kind, key, link) in new {
            let tuple = [kind, service, key, &self.operation.name, &name].map(Field::from);
            shelf.write(&part, tuple.into_iter().collect(), Some(link));
        }
        Ok(Turn::Taken)
    }

    /// The keys and operations of the calls that this one conflicts with, by what any of the providers declares.
    fn rivals<'p>(&self, providers: &'p [Provider]) -> Result<BTreeSet<(String, &'p str)>, String> {
        let mut rivals = BTreeSet::new();
        for conflict in BTreeSet::from_iter(providers.iter().flat_map(|provider| &provider.row.conflicts)) {
            let Some(own) = conflict.operations.iter().position(|name| *name == self.operation.name) else { continue };
            let path = Expression::new(&conflict.key, &BTreeMap::new())?;
            let key = self.body.message.parts.first().map(|(_, part)| path.evaluate(part)).transpose()?;
            let key = key.map(|key| key.string().trim().to_owned()).unwrap_or_default();
            rivals.insert((key, &*conflict.operations[1 - own]));
        }
        Ok(rivals)
    }
}

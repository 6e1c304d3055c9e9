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
/// Each link of a chain probes all before it. So a newcomer gives a longer chain time to shorten, but not for ever,
/// since its members may be waiting for the newcomer.
const CHAIN_JOINED_AT_ONCE_MAX: usize = 4;
const JOINING_PAUSE_MILLISECONDS: u64 = 1000;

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
        let now = shelf.now().as_millisecond();
        let mut find = |kind, (key, operation): (&str, &str), instance: Option<&str>, most| {
            shelf.find(
                &part,
                &Template::of([Some(kind), Some(service), Some(key), Some(operation), instance, None]),
                most,
            )
        };
        let (mut earlier, mut has_just_grown) = (BTreeSet::new(), false);
        for (key, operation) in &rivals {
            if !find(LATCH, (key, operation), None, 1)?.is_empty() {
                return Ok(Turn::Wait);
            }
            let touches = find(TOUCH, (key, operation), None, usize::MAX)?;
            earlier.extend(touches.iter().filter_map(|row| Some(row.link?.instance)));
            let last = touches.last().and_then(|row| row.tuple.text(5).parse().ok());
            has_just_grown |= last.is_some_and(|last| now.abs_diff(last) < JOINING_PAUSE_MILLISECONDS);
        }
        earlier.remove(&own);
        if earlier.len() > CHAIN_JOINED_AT_ONCE_MAX && has_just_grown && !marking.is_ordered() {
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
            let tuple = [kind, service, key, &self.operation.name, &name, &now.to_string()].map(Field::from);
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

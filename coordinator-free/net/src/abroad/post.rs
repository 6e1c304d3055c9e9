//! The order in which a domain takes an instance's parcels: each once, and after all that led to it.
//!
//! A parcel says how many its sender knew each domain to have sent to each other one (Raynal, Schiper and Toueg, 1991).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use staffel_bpel::placement::DomainId;

/// By sender and recipient.
type Counts = BTreeMap<(DomainId, DomainId), u64>;

/// It outlasts its instance, so that a late repeat is still known for one.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Post {
    sent: Counts,
    /// By sender.
    taken: BTreeMap<DomainId, u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Postmark {
    pub from: DomainId,
    pub to: DomainId,
    /// From 1, for this pair of domains.
    pub number: u64,
    sent: Counts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Past,
    Now,
    /// It has overtaken a parcel that must come first.
    Later,
}

impl Post {
    /// Marks the parcels of one transaction, given their recipients. Each knows of all the others.
    pub fn mark(&mut self, from: DomainId, recipients: impl IntoIterator<Item = DomainId>) -> Vec<Postmark> {
        let numbers = recipients.into_iter().map(|to| {
            let count = self.sent.entry((from, to)).or_default();
            *count += 1;
            (to, *count)
        });
        let numbers: Vec<_> = numbers.collect();
        numbers.into_iter().map(|(to, number)| Postmark { from, to, number, sent: self.sent.clone() }).collect()
    }

    pub fn turn(&self, mark: &Postmark) -> Turn {
        let mut from_others = mark.sent.iter().filter(|((from, to), _)| *to == mark.to && *from != mark.from);
        match self.next_from(mark.from) {
            next if mark.number < next => Turn::Past,
            next if mark.number == next && from_others.all(|((from, _), count)| *count < self.next_from(*from)) => {
                Turn::Now
            }
            _ => Turn::Later,
        }
    }

    pub fn take(&mut self, mark: &Postmark) {
        assert_eq!(self.turn(mark), Turn::Now, "a parcel is taken out of turn");
        self.taken.insert(mark.from, mark.number);
        for (pair, count) in &mark.sent {
            let known = self.sent.entry(*pair).or_default();
            *known = (*known).max(*count);
        }
    }

    pub fn next_from(&self, sender: DomainId) -> u64 {
        self.taken.get(&sender).map_or(1, |taken| taken + 1)
    }
}

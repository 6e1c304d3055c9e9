//! The operations that programs ask for.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use staffel_limits::{BLACKLIST_ENTRIES_MAX, MESSAGE_BYTES_MAX, TUPLES_AT_ONCE_MAX};
use uuid::Uuid;

use crate::shelf::Search;
use crate::{Halt, Lease, Position, Replacement, Row, Shelf, Template, Tuple, join};

#[derive(Clone, Debug)]
pub enum Operation {
    Write(Vec<Tuple>),
    /// The oldest tuple that matches any of the templates.
    One(Vec<Template>, Taking),
    /// The oldest matches after that position, if there is at least one or that is not the start.
    All {
        template: Template,
        taking: Taking,
        after: Position,
        most: usize,
    },
    Sync(Vec<Template>, Taking),
    /// Takes the oldest match, and writes what becomes of it.
    Update(Template, Replacement),
    /// Removes matches, even blacklisted ones, and does not wait for any.
    Destroy(Template),
    /// Returns the tuples of a lease, and may let it run for so long from now.
    Hold(Uuid, Option<Duration>),
    /// Removes them for good.
    Finish(Uuid),
    /// Puts them back in their old places.
    Release(Uuid),
    /// With the template's JSON.
    Blacklist(Value, Template),
    /// One entry, or all.
    Unblacklist(Option<Template>),
}

#[derive(Clone, Copy, Debug)]
pub enum Taking {
    No,
    ForGood,
    Leased(NewLease),
}

#[derive(Clone, Copy, Debug)]
pub struct NewLease {
    pub id: Uuid,
    pub time: Duration,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub tuples: Vec<Tuple>,
    /// How many tuples or entries it has touched.
    pub count: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lease: Option<Lease>,
    /// How often these tuples have been leased, this time included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<u32>,
    /// Set if it has stopped at a limit, to the position at which to go on. As text, since it may not fit a float.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

impl Outcome {
    fn counting(count: usize) -> Outcome {
        Outcome { count, ..Outcome::default() }
    }
}

impl Operation {
    /// Only a new tuple that one of these matches can end its wait.
    pub fn awaited(&self) -> &[Template] {
        match self {
            Operation::One(templates, _) | Operation::Sync(templates, _) => templates,
            Operation::All { template, .. } | Operation::Update(template, _) => std::slice::from_ref(template),
            _ => &[],
        }
    }

    /// To be called within [`Shelf::attempt`].
    pub fn apply(&self, space: &str, shelf: &mut Shelf) -> Result<Outcome, Halt> {
        match self {
            Operation::Write(tuples) => {
                tuples.iter().for_each(|tuple| shelf.write(space, tuple.clone(), None));
                Ok(Outcome::counting(tuples.len()))
            }
            Operation::One(templates, taking) => Ok(hand_over(vec![oldest(shelf, space, templates)?], *taking, shelf)),
            Operation::All { template, taking, after, most } => {
                let page = shelf.gather(Search::new(space, template).after(*after), *most, MESSAGE_BYTES_MAX)?;
                if page.rows.is_empty() && *after == 0 {
                    return Err(Halt::NoMatch);
                }
                let next = page.cut_at().map(|position| position.to_string());
                Ok(Outcome { next, ..hand_over(page.rows, *taking, shelf) })
            }
            Operation::Sync(templates, taking) => Ok(hand_over(join::find(shelf, space, templates)?, *taking, shelf)),
            Operation::Update(template, replacement) => {
                let shown = oldest(shelf, space, std::slice::from_ref(template))?;
                let new = replacement.apply(&shelf.row(shown.position).tuple, || shelf.check_time())?;
                shelf.write(space, new, shown.link);
                Ok(hand_over(vec![shown], Taking::ForGood, shelf))
            }
            Operation::Destroy(template) => {
                let mut search = Search::new(space, template);
                search.sees_blacklisted = true;
                let page = shelf.gather(search, TUPLES_AT_ONCE_MAX, MESSAGE_BYTES_MAX)?;
                page.rows.iter().for_each(|row| shelf.remove(row.position));
                let next = page.cut_at().map(|position| position.to_string());
                Ok(Outcome { next, ..Outcome::counting(page.rows.len()) })
            }
            Operation::Hold(id, time) => {
                let rows = shelf.leased(space, *id)?;
                let lease = time.map(|time| Lease { id: *id, until: shelf.now() + time }).or(rows[0].lease);
                rows.iter().for_each(|row| shelf.set_lease(row.position, lease));
                let tuples = rows.iter().map(|row| row.tuple.clone()).collect();
                Ok(Outcome { tuples, lease, ..Outcome::counting(rows.len()) })
            }
            Operation::Finish(id) => {
                let rows = shelf.leased(space, *id)?;
                rows.iter().for_each(|row| shelf.remove(row.position));
                Ok(Outcome::counting(rows.len()))
            }
            Operation::Release(id) => {
                let rows = shelf.leased(space, *id)?;
                rows.iter().for_each(|row| shelf.set_lease(row.position, None));
                Ok(Outcome::counting(rows.len()))
            }
            Operation::Blacklist(json, template) => match shelf.blacklist_mut(space) {
                entries if entries.iter().any(|(_, known)| known == template) => Ok(Outcome::counting(0)),
                entries if entries.len() == BLACKLIST_ENTRIES_MAX => {
                    Err(format!("a blacklist has {BLACKLIST_ENTRIES_MAX} entries at most").into())
                }
                entries => {
                    entries.push((json.clone(), template.clone()));
                    Ok(Outcome::counting(1))
                }
            },
            Operation::Unblacklist(template) => {
                let is_meant = |(_, known): &mut (Value, Template)| template.as_ref().is_none_or(|it| it == known);
                Ok(Outcome::counting(shelf.blacklist_mut(space).extract_if(.., is_meant).count()))
            }
        }
    }
}

fn oldest(shelf: &mut Shelf, space: &str, templates: &[Template]) -> Result<Row, Halt> {
    // All are searched before any failure counts, so that all that is lacking comes in one round.
    let searches: Vec<_> = templates.iter().map(|template| shelf.find(space, template, 1)).collect();
    let found = searches.into_iter().collect::<Result<Vec<_>, _>>()?;
    found.into_iter().flatten().min_by_key(|row| row.position).ok_or(Halt::NoMatch)
}

fn hand_over(rows: Vec<Row>, taking: Taking, shelf: &mut Shelf) -> Outcome {
    let mut outcome = Outcome::default();
    for row in rows {
        outcome.tuples.push(row.tuple);
        outcome.count += 1;
        match taking {
            Taking::No => {}
            Taking::ForGood => shelf.remove(row.position),
            Taking::Leased(NewLease { id, time }) => {
                outcome.lease = Some(Lease { id, until: shelf.now() + time });
                outcome.attempt = outcome.attempt.max(Some(row.takes + 1));
                shelf.set_lease(row.position, outcome.lease);
            }
        }
    }
    outcome
}

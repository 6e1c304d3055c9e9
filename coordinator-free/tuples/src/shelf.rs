//! The tuples that are at hand, with what has been done to them since their spaces were locked.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde_json::Value;
use staffel_limits::{EXAMINED_BYTES_MAX, EXAMINED_TUPLES_MAX};
use uuid::Uuid;

use crate::template::Bindings;
use crate::{
    Field, Index, Lease, Link, Lookups, Page, Position, Probe, Row, Scan, Supplied, Template, Tuple, TupleChanges, key,
};

const FIRST_PAGE_MAX: usize = 256;

/// Why nothing was done.
#[derive(Debug, PartialEq)]
pub enum Halt {
    /// Supply what the shelf lacks, and try again.
    Missing,
    NoMatch,
    Refused(Refusal),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NoSpace(String),
    NoLease(Uuid),
    Invalid(String),
}

impl From<String> for Halt {
    fn from(why: String) -> Halt {
        Halt::Refused(Refusal::Invalid(why))
    }
}

/// Each template with its JSON.
pub(crate) type Blacklist = Vec<(Value, Template)>;

#[derive(Clone, Copy, Default)]
struct Progress {
    through: Position,
    count: usize,
    is_complete: bool,
}

/// What one attempt has used up and changed.
struct Attempt {
    tuples: usize,
    bytes: usize,
    is_late: Box<dyn Fn() -> bool + Send + Sync>,
    replaced: Vec<(Position, Option<Row>)>,
    blacklists: Vec<(String, Blacklist)>,
}

impl Attempt {
    fn new(is_late: impl Fn() -> bool + Send + Sync + 'static) -> Attempt {
        Attempt { tuples: 0, bytes: 0, is_late: Box::new(is_late), replaced: Vec::new(), blacklists: Vec::new() }
    }
}

pub struct Shelf {
    now: Timestamp,
    /// Roughly, how many bytes have been supplied and written.
    weight: usize,
    last_position: Position,
    /// Of the spaces that exist, with whether it has changed.
    blacklists: BTreeMap<String, (Blacklist, bool)>,
    index: Index,
    /// The space and lease of each that came from the store.
    stored: BTreeMap<Position, (String, Option<Lease>, u32)>,
    scans: BTreeMap<(Probe, Position), Progress>,
    known_leases: BTreeSet<Uuid>,
    known_links: BTreeSet<Link>,
    lacking: Lookups,
    attempt: Attempt,
}

/// Goes through the matches of a template, the oldest first.
pub(crate) struct Search<'s> {
    space: &'s str,
    template: &'s Template,
    bindings: &'s Bindings,
    /// How many matches the caller is likely to want.
    appetite: usize,
    pub sees_blacklisted: bool,
    pub probe: Probe,
    start: Position,
    after: Position,
}

impl<'s> Search<'s> {
    pub fn new(space: &'s str, template: &'s Template) -> Search<'s> {
        static NONE: Bindings = Bindings::new();
        Search::given(space, template, &NONE)
    }

    pub fn given(space: &'s str, template: &'s Template, bindings: &'s Bindings) -> Search<'s> {
        let probe = template.probe_given(space, bindings);
        Search { space, template, bindings, appetite: 1, sees_blacklisted: false, probe, start: 0, after: 0 }
    }

    pub fn after(self, start: Position) -> Search<'s> {
        Search { start, after: start, ..self }
    }
}

impl Shelf {
    /// New tuples get the positions after `base`.
    pub fn new(now: Timestamp, base: Position) -> Shelf {
        Shelf {
            now,
            weight: 0,
            last_position: base,
            blacklists: BTreeMap::new(),
            index: Index::default(),
            stored: BTreeMap::new(),
            scans: BTreeMap::new(),
            known_leases: BTreeSet::new(),
            known_links: BTreeSet::new(),
            lacking: Lookups::default(),
            attempt: Attempt::new(|| false),
        }
    }

    pub fn now(&self) -> Timestamp {
        self.now
    }

    pub fn weight(&self) -> usize {
        self.weight
    }

    /// Takes note of a space that exists and is locked.
    pub fn open(&mut self, space: String, blacklist: &str) -> Result<(), String> {
        let entries: Vec<Value> = serde_json::from_str(blacklist).map_err(|error| error.to_string())?;
        let entries = entries.into_iter().map(|entry| Ok((entry.clone(), Template::read(entry)?)));
        self.blacklists.insert(space, (entries.collect::<Result<_, String>>()?, false));
        Ok(())
    }

    /// All or nothing. It is refused once `is_late` holds, since counting cannot tell how long a condition takes.
    pub fn attempt<T>(
        &mut self,
        is_late: impl Fn() -> bool + Send + Sync + 'static,
        act: impl FnOnce(&mut Shelf) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        self.attempt = Attempt::new(is_late);
        let result = act(self);
        if result.is_err() {
            self.undo();
        }
        result
    }

    pub fn has_attempt_changed_anything(&self) -> bool {
        !self.attempt.replaced.is_empty() || !self.attempt.blacklists.is_empty()
    }

    fn undo(&mut self) {
        let Attempt { replaced, blacklists, .. } = std::mem::replace(&mut self.attempt, Attempt::new(|| false));
        replaced.into_iter().rev().for_each(|(position, row)| _ = self.index.put(position, row));
        self.blacklists.extend(blacklists.into_iter().rev().map(|(space, old)| (space, (old, true))));
    }

    pub fn lacking(&mut self) -> Lookups {
        std::mem::take(&mut self.lacking)
    }

    pub fn supply(&mut self, asked: Lookups, supplied: Supplied) {
        let mut rows = supplied.rows;
        for ((name, scan), page) in asked.scans.into_iter().zip(supplied.pages) {
            let progress = self.scans.entry(name).or_default();
            progress.through = page.rows.last().map_or(scan.after, |last| last.position);
            progress.count += page.rows.len();
            progress.is_complete = page.is_last;
            rows.extend(page.rows);
        }
        self.known_leases.extend(asked.leases);
        self.known_links.extend(asked.links);
        rows.into_iter().for_each(|row| self.take_in(row));
    }

    /// Adds a row from the store, unless it has been here before.
    pub fn take_in(&mut self, row: Row) {
        self.weight += row.tuple.weight();
        if let Entry::Vacant(place) = self.stored.entry(row.position) {
            place.insert((row.space.clone(), row.lease, row.takes));
            self.index.put(row.position, Some(row));
        }
    }

    pub fn changes(self) -> TupleChanges {
        let (mut changes, mut rows) = (TupleChanges::default(), self.index.into_rows());
        for (position, (space, lease, takes)) in self.stored {
            match rows.remove(&position) {
                Some(row) => changes.relet.extend(((row.lease, row.takes) != (lease, takes)).then_some(row)),
                None => changes.removed.entry(space).or_default().push(position),
            }
        }
        changes.added = rows.into_values().collect();
        for (space, (entries, _)) in self.blacklists.into_iter().filter(|(_, (_, has_changed))| *has_changed) {
            changes.blacklists.insert(space, Value::from_iter(entries.into_iter().map(|(json, _)| json)).to_string());
        }
        changes
    }

    pub fn write(&mut self, space: &str, tuple: Tuple, link: Option<Link>) {
        self.last_position += 1;
        self.weight += tuple.weight();
        let (position, keys) = (self.last_position, key::of_tuple(space, &tuple));
        self.put(position, Some(Row { space: space.to_owned(), position, keys, tuple, lease: None, takes: 0, link }));
    }

    pub fn remove(&mut self, position: Position) {
        self.put(position, None);
    }

    pub fn set_lease(&mut self, position: Position, lease: Option<Lease>) {
        let row = self.row(position);
        let takes = row.takes + u32::from(row.lease.is_none() && lease.is_some());
        self.put(position, Some(Row { lease, takes, ..row }));
    }

    /// The oldest matches.
    pub fn find(&mut self, space: &str, template: &Template, most: usize) -> Result<Vec<Row>, Halt> {
        self.page(space, template, most, usize::MAX).map(|page| page.rows)
    }

    /// The same, up to the tuple that brings them beyond `bytes_max`.
    pub fn page(&mut self, space: &str, template: &Template, most: usize, bytes_max: usize) -> Result<Page, Halt> {
        self.gather(Search::new(space, template), most, bytes_max)
    }

    pub(crate) fn gather(&mut self, mut search: Search, most: usize, bytes_max: usize) -> Result<Page, Halt> {
        search.appetite = most.min(FIRST_PAGE_MAX);
        let (mut rows, mut bytes) = (Vec::new(), 0);
        while rows.len() < most && bytes <= bytes_max {
            let Some((row, _)) = self.next(&mut search)? else { return Ok(Page { rows, is_last: true }) };
            bytes += row.tuple.weight();
            rows.push(row);
        }
        Ok(Page { rows, is_last: false })
    }

    pub fn linked(&mut self, link: Link) -> Result<Vec<Row>, Halt> {
        if !self.known_links.contains(&link) {
            self.lacking.links.insert(link);
            return Err(Halt::Missing);
        }
        Ok(self.index.linked(link, link.until).cloned().collect())
    }

    /// The tuples of a lease that has not run out.
    pub fn leased(&mut self, space: &str, id: Uuid) -> Result<Vec<Row>, Halt> {
        if !self.known_leases.contains(&id) {
            self.lacking.leases.insert(id);
            return Err(Halt::Missing);
        }
        let is_held = |row: &&Row| row.space == space && row.lease.is_some_and(|lease| lease.until > self.now);
        let rows: Vec<_> = self.index.leased(id).filter(is_held).cloned().collect();
        if rows.is_empty() { Err(Halt::Refused(Refusal::NoLease(id))) } else { Ok(rows) }
    }

    pub fn require(&self, space: &str) -> Result<(), Halt> {
        if self.blacklists.contains_key(space) { Ok(()) } else { Err(Halt::Refused(Refusal::NoSpace(space.into()))) }
    }

    pub(crate) fn blacklist_mut(&mut self, space: &str) -> &mut Blacklist {
        let (entries, has_changed) = self.blacklists.get_mut(space).expect("the space was required");
        self.attempt.blacklists.push((space.to_owned(), entries.clone()));
        *has_changed = true;
        entries
    }

    /// Whether a tuple after that position matches.
    pub fn has_match_after(&mut self, space: &str, template: &Template, after: Position) -> Result<bool, Halt> {
        Ok(self.next(&mut Search::new(space, template).after(after))?.is_some())
    }

    pub(crate) fn check_time(&mut self) -> Result<(), String> {
        self.attempt.charge(0, 0)
    }

    /// The row as it is, whatever a template has shown of it.
    pub(crate) fn row(&self, position: Position) -> Row {
        self.index.rows()[&position].clone()
    }

    /// The row has the tuple as the template shows it.
    pub(crate) fn next(&mut self, search: &mut Search) -> Result<Option<(Row, Bindings)>, Halt> {
        let name = (search.probe, search.start);
        let untouched = Progress { through: search.start, ..Progress::default() };
        let Progress { through, count, is_complete } = self.scans.get(&name).copied().unwrap_or(untouched);
        let blacklist = self.blacklists.get(search.space).filter(|_| !search.sees_blacklisted);
        let blacklist = blacklist.map_or(&[][..], |(entries, _)| entries);
        let candidates = self.index.free(search.probe, search.after).filter(|row| row.space == search.space);
        for row in candidates.take_while(|row| is_complete || row.position <= through) {
            self.attempt.charge(1, row.tuple.weight())?;
            search.after = row.position;
            let mut charge = |shown: Option<&Field>| self.attempt.charge(0, shown.map_or(0, Field::weight));
            let Some((tuple, bindings)) = search.template.bind(&row.tuple, search.bindings, &mut charge)? else {
                continue;
            };
            let mut entries = blacklist.iter().map(|(_, entry)| entry.bind(&row.tuple, &Bindings::new(), &mut charge));
            if entries.find_map(Result::transpose).transpose()?.is_none() {
                return Ok(Some((Row { tuple, ..row.clone() }, bindings)));
            }
        }
        if is_complete {
            return Ok(None);
        }
        // At least twice what has come so far, so that a long search takes few round trips.
        let scan = self.lacking.scans.entry(name).or_insert(Scan { after: through, most: 2 * count + 1 });
        scan.most += search.appetite;
        Err(Halt::Missing)
    }

    fn put(&mut self, position: Position, row: Option<Row>) {
        let old = self.index.put(position, row);
        self.attempt.replaced.push((position, old));
    }
}

impl Attempt {
    fn charge(&mut self, tuples: usize, bytes: usize) -> Result<(), String> {
        (self.tuples, self.bytes) = (self.tuples + tuples, self.bytes + bytes);
        if self.tuples > EXAMINED_TUPLES_MAX || self.bytes > EXAMINED_BYTES_MAX || (self.is_late)() {
            return Err(format!(
                "the search was given up at tuple {}; narrow it with a value in one of the leading fields, or simplify it",
                self.tuples
            ));
        }
        Ok(())
    }
}

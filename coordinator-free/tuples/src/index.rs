//! Rows in memory, with the same indexes that the database has.

use std::collections::{BTreeMap, BTreeSet};

use uuid::Uuid;

use crate::{Key, Link, Lookups, Page, Position, Probe, Row, Supplied, Until};

#[derive(Default)]
pub struct Index {
    rows: BTreeMap<Position, Row>,
    free: BTreeSet<(Key, Position)>,
    leased: BTreeSet<(Uuid, Position)>,
    linked: BTreeSet<(Link, Position)>,
}

impl Index {
    /// Returns the row that was there.
    pub fn put(&mut self, position: Position, new: Option<Row>) -> Option<Row> {
        let old = self.rows.remove(&position);
        if let Some(Row { keys, lease, link, .. }) = &old {
            keys.iter().flatten().for_each(|key| _ = self.free.remove(&(*key, position)));
            lease.inspect(|lease| _ = self.leased.remove(&(lease.id, position)));
            link.inspect(|link| _ = self.linked.remove(&(*link, position)));
        }
        if let Some(row) = new {
            match row.lease {
                Some(lease) => _ = self.leased.insert((lease.id, position)),
                None => self.free.extend(row.keys.iter().flatten().map(|key| (*key, position))),
            }
            self.linked.extend(row.link.map(|link| (link, position)));
            self.rows.insert(position, row);
        }
        old
    }

    pub fn rows(&self) -> &BTreeMap<Position, Row> {
        &self.rows
    }

    pub(crate) fn into_rows(self) -> BTreeMap<Position, Row> {
        self.rows
    }

    /// Those without a lease that the probe admits, the oldest first.
    pub fn free(&self, probe: Probe, after: Position) -> impl Iterator<Item = &Row> {
        let under_key = self.free.range((probe.last(), after.saturating_add(1))..=(probe.last(), Position::MAX));
        under_key.map(|(_, position)| &self.rows[position]).filter(move |row| probe.admits(&row.keys))
    }

    pub fn all_leased(&self) -> impl Iterator<Item = &Row> {
        self.leased.iter().map(|(_, position)| &self.rows[position])
    }

    pub fn leased(&self, id: Uuid) -> impl Iterator<Item = &Row> {
        self.leased.range((id, 0)..=(id, Position::MAX)).map(|(_, position)| &self.rows[position])
    }

    /// Those with this link, and with the instance's further ones up to `last`.
    pub fn linked(&self, first: Link, last: Until) -> impl Iterator<Item = &Row> {
        let range = (first, 0)..=(Link { until: last, ..first }, Position::MAX);
        self.linked.range(range).map(|(_, position)| &self.rows[position])
    }

    /// Answers as a store with these rows would.
    pub fn look_up(&self, Lookups { scans, leases, links }: &Lookups) -> Supplied {
        let pages = scans.iter().map(|((probe, _), scan)| {
            let rows: Vec<_> = self.free(*probe, scan.after).take(scan.most).cloned().collect();
            Page { is_last: rows.len() < scan.most, rows }
        });
        let linked = links.iter().flat_map(|link| self.linked(*link, link.until));
        let rows = leases.iter().flat_map(|id| self.leased(*id)).chain(linked);
        Supplied { pages: pages.collect(), rows: rows.cloned().collect() }
    }

    /// With their positions moved by `base`.
    pub fn apply(&mut self, changes: &crate::TupleChanges, base: Position) {
        changes.removed.values().flatten().for_each(|position| _ = self.put(*position, None));
        let added = changes.added.iter().map(|row| Row { position: base + row.position, ..row.clone() });
        changes.relet.iter().cloned().chain(added).for_each(|row| _ = self.put(row.position, Some(row)));
    }
}

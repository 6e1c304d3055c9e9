//! The twin's tuple spaces.

use std::collections::BTreeMap;

use async_trait::async_trait;
use jiff::Timestamp;
use staffel_tuples::{Index, Link, Position, Row, Until};

use super::MemoryStore;
use crate::*;

const POSITIONS_PER_BATCH: Position = 1 << 20;

#[derive(Default)]
pub struct SpaceTables {
    /// Each space's, as JSON.
    blacklists: BTreeMap<String, String>,
    pub index: Index,
    base: Position,
}

impl SpaceTables {
    pub fn open(&mut self, Wanted { spaces, founded_spaces, .. }: &Wanted, now: Timestamp) -> FoundSpaces {
        founded_spaces.iter().for_each(|name| _ = self.create(name));
        let spaces: Vec<_> = spaces.iter().filter(|name| self.blacklists.contains_key(*name)).collect();
        if spaces.is_empty() {
            return FoundSpaces::default();
        }
        let base = self.next_base();
        let leased = || self.index.all_leased();
        let until = |row: &Row| row.lease.map(|lease| lease.until);
        let found = spaces.iter().map(|&name| FoundSpace {
            name: name.clone(),
            blacklist: self.blacklists[name].clone(),
            next_lapse: leased().filter(|row| row.space == *name).filter_map(until).min(),
        });
        let lapsed = leased().filter(|row| spaces.contains(&&row.space) && until(row) <= Some(now));
        FoundSpaces { spaces: found.collect(), lapsed: lapsed.take(LAPSED_AT_ONCE_MAX).cloned().collect(), base }
    }

    pub fn write(&mut self, Changes { tuples, withdrawn, has_tuple_base, .. }: &Changes) {
        let base = if *has_tuple_base || tuples.added.is_empty() { 0 } else { self.next_base() };
        self.index.apply(tuples, base);
        self.blacklists.extend(tuples.blacklists.clone());
        withdrawn.iter().for_each(|link| self.withdraw(*link));
    }

    /// The end of an instance, and its purge, take along all that would have gone before.
    pub fn withdraw(&mut self, link: Link) {
        let last = if let Until::Call(_) = link.until { link.until } else { Until::Call(u64::MAX) };
        self.remove(self.index.linked(link, last).map(|row| row.position).collect());
    }

    fn create(&mut self, name: &str) -> bool {
        !self.blacklists.contains_key(name) && self.blacklists.insert(name.to_owned(), "[]".into()).is_none()
    }

    fn next_base(&mut self) -> Position {
        self.base += POSITIONS_PER_BATCH;
        self.base
    }

    fn remove(&mut self, positions: Vec<Position>) {
        positions.into_iter().for_each(|position| _ = self.index.put(position, None));
    }
}

#[async_trait]
impl SpaceStore for MemoryStore {
    async fn create_space(&self, name: &str) -> Result<bool> {
        Ok(self.tables.lock().await.spaces.create(name))
    }

    async fn remove_space(&self, name: &str) -> Result<Option<u64>> {
        let (tables, engine) = (&mut self.tables.lock().await.spaces, engine_part(name));
        let count = tables.index.rows().values().filter(|row| row.space == name).count();
        let own = tables.index.rows().values().filter(|row| row.space == name || row.space == engine);
        tables.remove(own.map(|row| row.position).collect());
        Ok(tables.blacklists.remove(name).map(|_| count as u64))
    }

    async fn spaces(&self, wanted: Option<&str>, is_counting: bool) -> Result<Vec<SpaceRow>> {
        let (tables, now) = (&self.tables.lock().await.spaces, self.now());
        let is_shown = |name: &str| !name.contains('/') && wanted.is_none_or(|wanted| wanted == name);
        let spaces = tables.blacklists.iter().filter(|(name, _)| is_shown(name)).map(|(name, blacklist)| {
            let rows = || tables.index.rows().values().filter(|row| is_counting && row.space == *name);
            SpaceRow {
                name: name.clone(),
                tuples: rows().count() as u64,
                leased: rows().filter(|row| row.lease.is_some_and(|lease| lease.until > now)).count() as u64,
                blacklist: serde_json::from_str(blacklist).expect("a shelf has written it"),
            }
        });
        Ok(spaces.collect())
    }
}

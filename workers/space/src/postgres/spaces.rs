//! Tuple spaces in Postgres.

use async_trait::async_trait;
use deadpool_postgres::Client;
use staffel_schema::tuples;
use staffel_tuples::{Keys, Lease, Link, Lookups, Page, Row, Supplied, Until};

use super::pipeline::{Answers, Pipeline, Ticket, columns, parameters};
use super::{PostgresStore, execute, rows};
use crate::*;

/// One statement returns about this much at most.
const FETCHED_BYTES_MAX: i64 = 16 << 20;

pub struct Opening {
    spaces: Ticket,
    lapsed: Ticket,
}

impl Opening {
    pub fn new<'a>(pipeline: &mut Pipeline<'a>, Wanted { spaces, founded_spaces, .. }: &'a Wanted) -> Opening {
        let names = || columns!(spaces, |name| [name]);
        pipeline.add_for(spaces.len(), tuples::LOCK, names());
        pipeline.add_for(founded_spaces.len(), tuples::CREATE, columns!(founded_spaces, |name| [name]));
        let bounds = parameters![LAPSED_AT_ONCE_MAX as i32, FETCHED_BYTES_MAX];
        Opening {
            spaces: pipeline.add_for(spaces.len(), tuples::OPEN, names()),
            lapsed: pipeline.add_for(spaces.len(), tuples::LAPSED, names().into_iter().chain(bounds).collect()),
        }
    }

    pub fn read(self, answers: &Answers) -> Result<FoundSpaces> {
        let spaces = answers.rows(self.spaces);
        Ok(FoundSpaces {
            spaces: spaces
                .map(|it| FoundSpace { name: it.get(0), blacklist: it.get(1), next_lapse: it.get(2) })
                .collect(),
            lapsed: answers.rows(self.lapsed).map(tuple).collect::<Result<_>>()?,
            base: answers.rows(self.spaces).next().map_or(0, |row| row.get(3)),
        })
    }
}

pub async fn look_up(client: &Client, Lookups { scans, leases, links }: &Lookups) -> Result<Supplied> {
    let mut pipeline = Pipeline::default();
    let mut probes = columns!(scans, |((probe, _), scan)| [
        array(probe.0.iter().zip(1..).filter_map(|(key, number)| key.map(|_| Some(number)))),
        array(probe.0.into_iter().filter(Option::is_some)),
        scan.after,
        scan.most as i32,
    ]);
    probes.extend(parameters![FETCHED_BYTES_MAX]);
    let scanned = pipeline.add_for(scans.len(), tuples::SCAN, probes);
    let leased = pipeline.add_for(leases.len(), tuples::LEASED, columns!(leases, |id| [id]));
    let linked = pipeline.add_for(links.len(), tuples::LINKED, columns!(links, |it| [it.instance, serial(it.until)]));
    let answers = pipeline.run(client).await?;

    let mut pages: Vec<_> = scans.iter().map(|_| Page { rows: Vec::new(), is_last: true }).collect();
    for row in answers.rows(scanned) {
        let page = &mut pages[row.get::<_, i64>("ordinal") as usize - 1];
        match row.get::<_, Option<&str>>(3) {
            Some(_) => page.rows.push(tuple(row)?),
            None => page.is_last = false,
        }
    }
    pages.iter_mut().zip(scans.values()).for_each(|(page, scan)| page.is_last &= page.rows.len() < scan.most);
    Ok(Supplied { pages, rows: answers.rows(leased).chain(answers.rows(linked)).map(tuple).collect::<Result<_>>()? })
}

pub fn write<'a>(pipeline: &mut Pipeline<'a>, changes: &'a Changes) {
    let staffel_tuples::TupleChanges { added, relet, removed, blacklists } = &changes.tuples;
    removed.iter().for_each(|(space, positions)| _ = pipeline.add(tuples::REMOVE, parameters![space, positions]));
    let leases = columns!(relet, |it| [
        &it.space,
        it.position,
        it.lease.map(|it| it.id),
        it.lease.map(|it| it.until),
        it.takes as i32
    ]);
    pipeline.add_for(relet.len(), tuples::RELET, leases);
    let mut new = columns!(added, |row| [
        &row.space,
        row.position,
        array(row.keys.into_iter().take(1 + row.tuple.fields().len())),
        serde_json::to_string(&row.tuple).expect("its keys are strings"),
        row.lease.map(|lease| lease.id),
        row.lease.map(|lease| lease.until),
        row.takes as i32,
        row.link.map(|link| link.instance),
        row.link.map(|link| serial(link.until)),
    ]);
    new.extend(parameters![changes.has_tuple_base]);
    pipeline.add_for(added.len(), tuples::ADD, new);
    blacklists.iter().for_each(|(space, json)| _ = pipeline.add(tuples::SET_BLACKLIST, parameters![space, json]));
    for Link { instance, until } in &changes.withdrawn {
        let last = if *until == Until::End { i64::MAX } else { serial(*until) };
        pipeline.add(tuples::WITHDRAW, parameters![instance, serial(*until), last]);
    }
}

fn array(numbers: impl Iterator<Item = Option<i64>>) -> String {
    let texts: Vec<_> = numbers.map(|number| number.map_or("NULL".into(), |number| number.to_string())).collect();
    format!("{{{}}}", texts.join(","))
}

fn serial(until: Until) -> i64 {
    match until {
        Until::Purge => -2,
        Until::End => -1,
        Until::Call(serial) => serial as i64,
    }
}

/// From the columns that `tuples/leased.sql` has.
fn tuple(row: &tokio_postgres::Row) -> Result<Row> {
    let (space, position, mut keys): (String, i64, _) = (row.get(0), row.get(1), Keys::default());
    keys.iter_mut().zip(row.get::<_, Vec<Option<i64>>>(2)).for_each(|(key, stored)| *key = stored);
    let damaged = |error| Error::Refused(format!("tuple {position} of the space {space} cannot be decoded: {error}"));
    let link = |instance| {
        let until = [Until::Purge, Until::End].into_iter().find(|until| serial(*until) == row.get::<_, i64>(8));
        Link { instance, until: until.unwrap_or(Until::Call(rows::unsigned(row, 8))) }
    };
    Ok(Row {
        tuple: serde_json::from_str(row.get(3)).map_err(damaged)?,
        lease: row.get::<_, Option<_>>(4).map(|id| Lease { id, until: row.get(5) }),
        takes: rows::small(row, 6),
        link: row.get::<_, Option<_>>(7).map(link),
        space,
        position,
        keys,
    })
}

#[async_trait]
impl SpaceStore for PostgresStore {
    async fn create_space(&self, name: &str) -> Result<bool> {
        Ok(execute(&self.management, tuples::CREATE, &[&[name]]).await? == 1)
    }

    async fn remove_space(&self, name: &str) -> Result<Option<u64>> {
        let mut client = self.management.get().await?;
        let transaction = client.transaction().await?;
        transaction.execute(tuples::LOCK, &[&[name]]).await?;
        let removed = transaction.query_opt(tuples::REMOVE_SPACE, &[&name]).await?;
        transaction.commit().await?;
        Ok(removed.map(|row| rows::unsigned(&row, 0)))
    }

    async fn spaces(&self, name: Option<&str>, is_counting: bool) -> Result<Vec<SpaceRow>> {
        self.list(tuples::LIST, &[&name, &is_counting]).await
    }
}

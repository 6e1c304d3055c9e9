//! The history of queues in Postgres.

use std::collections::BTreeMap;
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use deadpool_postgres::Client;
use jiff::Timestamp;
use staffel_limits::{SLICE_BYTES_MAX, SLICE_MESSAGES_MAX};
use staffel_rules::{FoundSlice, Lookups, Message, SliceId};
use staffel_schema::queues;
use tokio_postgres::Row;
use tokio_postgres::types::{Json, ToSql};

use super::pipeline::{Parameter, Pipeline, columns, parameters};
use super::{PostgresStore, execute, query, rows};
use crate::*;

/// Slices share so many locks, since the server's lock table is small.
const BUCKETS: i32 = 256;
/// One more than the largest slice, with the message that shows it to be too large.
const ROWS_READ_AT_ONCE_MAX: usize = SLICE_MESSAGES_MAX + 2;

pub fn lock_at_start<'a>(pipeline: &mut Pipeline<'a>, wanted: &'a Wanted) {
    let own = Vec::from_iter(wanted.work.iter().filter(|id| id.is_of_queues()));
    pipeline.add_for(own.len(), queues::LOCK_ROWS, columns!(own, |id| [rows::work_key(id)]));
    lock(pipeline, (0..BUCKETS).filter(|_| wanted.all_slices).map(|bucket| (bucket, true)).collect());
}

/// Slices are read without a lock, and must not have grown by the time that they have one.
pub fn lock_slices<'a>(pipeline: &mut Pipeline<'a>, Changes { queued, slice_ends, .. }: &'a Changes) {
    lock(pipeline, buckets(slice_ends.keys(), false).chain(buckets(slices_of(queued), true)).collect());
    let ends = columns!(slice_ends, |(id, end)| [id.slicing, &id.key, *end]);
    pipeline.add_for(slice_ends.len(), queues::REQUIRE_ENDS, ends);
}

fn slices_of(messages: &NewQueued) -> impl Iterator<Item = &SliceId> {
    messages.iter().flat_map(|(_, slices)| slices)
}

/// Every release must choose the same, since two may work side by side.
fn buckets<'s>(slices: impl Iterator<Item = &'s SliceId>, is_exclusive: bool) -> impl Iterator<Item = (i32, bool)> {
    let hash =
        |id: &SliceId| id.key.bytes().fold(id.slicing as u8, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte));
    slices.map(move |id| (i32::from(hash(id)), is_exclusive))
}

fn lock(pipeline: &mut Pipeline, locks: BTreeMap<i32, bool>) {
    pipeline.add_for(locks.len(), queues::LOCK_SLICES, columns!(locks, |(bucket, exclusive)| [*bucket, *exclusive]));
}

pub fn write<'a>(pipeline: &mut Pipeline<'a>, messages: &'a NewQueued) {
    pipeline.add_for(messages.len(), queues::ADD, new_rows(messages));
}

fn new_rows(messages: &NewQueued) -> Vec<Parameter<'_>> {
    let mut values = columns!(messages, |(it, _)| [
        it.queue,
        it.at,
        it.id,
        it.cause.map(|(id, _)| id),
        it.cause.map(|(_, queue)| queue),
        it.handled_bytes as i32,
        it.message.text(),
    ]);
    let entries = (1_i64..).zip(messages).flat_map(|(number, (it, all))| all.iter().map(move |id| (number, id, it)));
    let entries = Vec::from_iter(entries);
    values.extend(columns!(entries, |&(number, id, it)| [number, id.slicing, &id.key, it.queue, it.at]));
    values
}

pub async fn read_slices(client: &Client, lookups: &Lookups) -> Result<Vec<FoundSlice>> {
    let mut values = columns!(lookups, |(id, lookup)| [id.slicing, &id.key, lookup.most as i32, lookup.cutoff]);
    values.extend(parameters![SLICE_BYTES_MAX as i64, ROWS_READ_AT_ONCE_MAX as i64]);
    let mut pipeline = Pipeline::default();
    let ticket = pipeline.add(queues::READ_SLICES, values);
    let (answers, mut found) = (pipeline.run(client).await?, Vec::<FoundSlice>::new());
    for (count, row) in (1..).zip(answers.rows(ticket)) {
        if found.len() < row.get::<_, i64>(0) as usize {
            found.push(FoundSlice { messages: Some(Vec::new()), end: row.get(1) });
        }
        let (position, body) = (row.get::<_, Option<i64>>(2), row.get::<_, Option<String>>(3));
        if count == ROWS_READ_AT_ONCE_MAX || position.is_some() != body.is_some() {
            // A slice is too large only if it has had the whole statement to itself.
            match &mut found[..] {
                [only] => only.messages = None,
                _ => drop(found.pop()),
            }
            break;
        }
        let messages = found.last_mut().and_then(|slice| slice.messages.as_mut()).expect("one was begun");
        messages.extend(position.zip(body.map(Message::stored)));
    }
    Ok(found)
}

pub async fn declare(transaction: &deadpool_postgres::Transaction<'_>, id: i32, new: &NewDeployment) -> Result<()> {
    if let Some(row) = transaction.query_opt(queues::MOVING_FROM, &[&new.name]).await? {
        return Err(crate::queues::history_is_moving(&new.name, row.get(0)));
    }
    let mut values = parameters![id, &new.name];
    values.extend(columns!(new.queues.queues, |(key, name)| [key, name]));
    values.extend(columns!(new.queues.slicings, |(key, name, queue)| [key, queue, name]));
    values.extend(parameters![&new.queues.sources]);
    transaction.execute(queues::DECLARE, &borrowed(&values)).await?;
    Ok(())
}

fn borrowed<'p>(values: &'p [Parameter]) -> Vec<&'p (dyn ToSql + Sync)> {
    values.iter().map(|value| &**value as _).collect()
}

fn page(rows: Vec<Row>) -> QueuedPage {
    let queued = |row: &Row| Queued {
        queue: row.get(0),
        at: row.get(2),
        id: row.get(3),
        cause: row.get::<_, Option<_>>(4).zip(row.get(5)),
        handled_bytes: rows::small(row, 6),
        message: Message::stored(row.get(7)),
    };
    rows.iter().map(|row| (row.get(1), queued(row))).collect()
}

#[async_trait]
impl QueueStore for PostgresStore {
    async fn queued_after(&self, queues: &[i64], after: i64, most: u32) -> Result<QueuedPage> {
        query(&self.management, queues::PAGE, &[&queues, &after, &(most as i32), &(PAGE_BYTES_MAX as i64)])
            .await
            .map(page)
    }

    async fn queued_before(&self, queues: &[i64], before: i64, most: u32) -> Result<QueuedPage> {
        let values: super::Parameters = &[&queues, &before, &(most as i32), &(PAGE_BYTES_MAX as i64)];
        query(&self.management, queues::NEWEST, values).await.map(page)
    }

    async fn slice_before(&self, slice: &SliceId, before: i64, most: u32) -> Result<QueuedPage> {
        let values: super::Parameters =
            &[&slice.slicing, &before, &(most as i32), &(PAGE_BYTES_MAX as i64), &slice.key];
        query(&self.management, queues::NEWEST_OF_SLICE, values).await.map(page)
    }

    async fn oldest_shown(&self, slice: &SliceId, last: Option<u32>, age: Option<Duration>) -> Result<i64> {
        let (last, seconds) = (last.map(|last| last as i32), age.map(|age| age.as_secs_f64()));
        Ok(query(&self.management, queues::OLDEST_SHOWN, &[&slice.slicing, &slice.key, &last, &seconds]).await?[0]
            .get(0))
    }

    async fn queue_sizes(&self, queues: &[i64], most: u64) -> Result<Vec<(u64, Option<Timestamp>)>> {
        let rows = query(&self.management, queues::COUNTS, &[&queues, &(most as i64)]).await?;
        Ok(rows.iter().map(|row| (rows::unsigned(row, 0), row.get(1))).collect())
    }

    async fn backlogs(&self) -> Result<Vec<Backlog>> {
        let backlog = |row: &Row| Backlog {
            bundle: row.get(0),
            kind: row.get(1),
            name: row.get(2),
            waiting: rows::unsigned(row, 3),
            parked: rows::unsigned(row, 4),
        };
        Ok(query(&self.management, queues::BACKLOG, &[]).await?.iter().map(backlog).collect())
    }

    async fn flows(&self, queues: &[i64], most: u64, within: Duration) -> Result<Vec<Flow>> {
        let rows = query(&self.management, queues::TRAFFIC, &[&queues, &(most as i64), &within.as_secs_f64()]).await?;
        let flow = |row: &Row| Flow {
            queue: row.get(0),
            from: row.get(1),
            count: rows::unsigned(row, 2),
            bytes: rows::unsigned(row, 3),
            handled_bytes: rows::unsigned(row, 4),
        };
        Ok(rows.iter().map(flow).collect())
    }

    async fn latest_program(&self, bundle: &str) -> Result<Option<(i32, Bytes)>> {
        let rows = query(&self.management, queues::LATEST_PROGRAM, &[&bundle]).await?;
        Ok(rows.first().map(|row| (row.get(0), rows::bytes(row, 1))))
    }

    async fn catching_up(&self) -> Result<CatchingUp> {
        Ok(query(&self.chores, queues::CATCHING_UP, &[]).await?[0].get::<_, Json<_>>(0).0)
    }

    async fn index(&self, from: &Unindexed, reached: Option<i64>, entries: &[(i64, Timestamp, String)]) -> Result<()> {
        let mut values = parameters![from.deployment, from.slicing, from.queue, from.after, reached];
        values.extend(columns!(entries, |(position, at, key)| [position, at, key]));
        execute(&self.chores, queues::INDEX, &borrowed(&values)).await.map(drop)
    }

    async fn import(&self, after: i64, progress: &HistoryMove, messages: &NewQueued) -> Result<()> {
        let mut client = self.chores.get().await?;
        let transaction = client.transaction().await?;
        let values: super::Parameters =
            &[&progress.deployment, &progress.source, &after, &progress.after, &progress.taken];
        // No batch uses these slices until the move has ended, so they need no lock.
        if transaction.execute(queues::ADVANCE_MOVE, values).await? == 1 {
            transaction.execute(queues::ADD, &borrowed(&new_rows(messages))).await?;
        }
        Ok(transaction.commit().await?)
    }

    async fn end_move(&self, ended: &HistoryMove) -> Result<()> {
        execute(&self.chores, queues::END_MOVE, &[&ended.deployment, &ended.source]).await.map(drop)
    }

    async fn remove_queued(&self, queues: &[i64], positions: &[i64]) -> Result<()> {
        execute(&self.chores, queues::REMOVE, &[&queues, &positions]).await.map(drop)
    }

    async fn forget(&self, retention: &Retention, after: i64, most: u32) -> Result<Option<i64>> {
        let mut values =
            parameters![retention.queue, after, most as i32, retention.age.as_secs_f64(), retention.deployment];
        values.extend(columns!(retention.kept, |it| [
            it.slicing,
            it.last.map(|last| last as i32),
            it.age.map(|it| it.as_secs_f64())
        ]));
        Ok(query(&self.chores, queues::FORGET, &borrowed(&values)).await?[0].get(0))
    }
}

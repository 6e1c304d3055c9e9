//! The archive's tables, in Postgres.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use async_trait::async_trait;
use jiff::Timestamp;
use serde_json::json;
use staffel_custody::{Entry, KnownNode, Membership, Ownership, Record, Totals};
use staffel_schema::{archive, operating};
use tokio_postgres::Row;
use tokio_postgres::types::Json;
use uuid::Uuid;

use super::{Parameters, PostgresStore, execute, query, rows};
use crate::filter::{key_patterns, page_size};
use crate::listing::HistoryRow;
use crate::*;

impl PostgresStore {
    async fn change_and_hasten(&self, sql: &str, parameters: Parameters<'_>) -> Result<()> {
        let mut client = self.management.get().await?;
        let transaction = client.transaction().await?;
        // Containers are locked before the sums, as a swap locks them.
        transaction.execute(archive::HASTEN, &[]).await?;
        transaction.execute(sql, parameters).await?;
        transaction.commit().await?;
        // For those that have been claimed meanwhile, by workers that could not see the change yet.
        Ok(client.execute(archive::HASTEN, &[]).await.map(drop)?)
    }
}

#[async_trait]
impl ArchiveStore for PostgresStore {
    async fn state(&self) -> Result<ArchiveState> {
        Ok(query(&self.chores, archive::STATE, &[]).await?[0].try_get::<_, Json<_>>(0)?.0)
    }

    async fn set_membership(&self, membership: &Membership) -> Result<()> {
        self.change_and_hasten(archive::SET_MEMBERSHIP, &[&Json(membership)]).await
    }

    async fn set_ownership(&self, ownership: &Ownership) -> Result<()> {
        execute(&self.management, archive::SET_OWNERSHIP, &[&Json(ownership)]).await.map(drop)
    }

    async fn set_trouble(&self, why: Option<&str>) -> Result<()> {
        execute(&self.chores, archive::SET_TROUBLE, &[&why.map(storable)]).await.map(drop)
    }

    async fn set_node(&self, name: &str, node: Option<&KnownNode>, is_upset: bool) -> Result<()> {
        let parameters: Parameters = &[&name, &node.map(Json)];
        match is_upset {
            true => self.change_and_hasten(archive::SET_NODE, parameters).await,
            false => execute(&self.chores, archive::SET_NODE, parameters).await.map(drop),
        }
    }

    async fn records(&self, ids: &[Uuid]) -> Result<(Timestamp, Vec<Versioned>)> {
        let rows = query(&self.chores, archive::LOAD, &[&ids]).await?;
        let found = rows.iter().filter(|row| row.get::<_, Option<i64>>(1).is_some());
        Ok((rows[0].get(0), found.map(versioned).collect::<Result<_>>()?))
    }

    async fn claim_due(&self, most: u32, time: Duration) -> Result<Vec<Record>> {
        let rows = query(&self.chores, archive::CLAIM, &[&(most as i32), &time.as_secs_f64()]).await?;
        rows.iter().map(|row| Ok(versioned(row)?.record)).collect()
    }

    async fn swap(&self, swap: Swap<'_>) -> Result<bool> {
        let (Swap { earlier, record, contents }, mut client) = (&swap, self.chores.get().await?);
        let (id, version, is_at_risk) = (record.label.id, earlier.map_or(-1, |it| it.version), record.is_at_risk());
        let Totals { bytes, copies, at_risk, arriving, unconfirmed } = swap.growth();
        let transaction = client.transaction().await?;
        let run = async |sql, parameters: Parameters<'_>| {
            transaction.query(&transaction.prepare_cached(sql).await?, parameters).await
        };
        // The sums come last, since all swaps wait for their row.
        if !contents.instances.is_empty() {
            let (instances, marks): (Vec<_>, Vec<_>) = contents.instances.iter().copied().unzip();
            let add = transaction.prepare_cached(archive::ADD_SEALED).await?;
            if transaction.execute(&add, &[&id, &instances, &marks]).await? < instances.len() as u64 {
                return Ok(false);
            }
        }
        if !contents.entries.is_empty() {
            run(archive::ADD_ENTRIES, &[&Json(&contents.entries)]).await?;
        }
        if swap.is_confirming() {
            let unchanged: Vec<Uuid> = run(archive::RELEASE, &[&id]).await?.iter().map(|row| row.get(0)).collect();
            run(operating::PURGE, &[&unchanged]).await?;
        }
        let json = Json(record);
        let parameters: Parameters =
            &[&id, &version, &record.due_at, &is_at_risk, &json, &bytes, &copies, &at_risk, &arriving, &unconfirmed];
        if run(archive::SWAP, parameters).await?.is_empty() {
            return Ok(false);
        }
        if swap.is_forgetting() {
            run(archive::FORGET, &[&id]).await?;
        }
        transaction.commit().await?;
        Ok(true)
    }

    async fn containers(&self, before: Uuid, only_at_risk: bool, most: u32) -> Result<Vec<Record>> {
        self.list(archive::CONTAINERS, &[&before, &only_at_risk, &(most as i32)]).await
    }

    async fn entries(
        &self,
        EntryFilter { id, container, name, key, before, limit }: &EntryFilter,
    ) -> Result<Vec<Entry>> {
        let readings = Vec::from_iter(key.iter().flat_map(|key| key_patterns(key)).map(|pattern| match pattern {
            (Some(name), value) => json!([{ "name": name, "value": value }]),
            (None, value) => json!([{ "value": value }]),
        }));
        let (before, limit) = (before.unwrap_or(Uuid::max()), page_size(*limit) as i32);
        self.list(archive::ENTRIES, &[id, container, name, &readings.first(), &readings.last(), &before, &limit]).await
    }

    async fn take_turn(&self, worker: Uuid, time: Duration) -> Result<bool> {
        Ok(execute(&self.chores, archive::TAKE_TURN, &[&worker, &time.as_secs_f64()]).await? > 0)
    }

    async fn weights(&self, instances: &[Uuid]) -> Result<BTreeMap<Uuid, u64>> {
        let rows = query(&self.chores, archive::WEIGHTS, &[&instances]).await?;
        Ok(rows.iter().map(|row| (row.get(1), rows::unsigned(row, 0))).collect())
    }

    async fn export(&self, instances: &[Uuid]) -> Result<Vec<Ended>> {
        let rows = query(&self.chores, archive::EXPORT, &[&instances]).await?;
        let processes = Vec::from_iter(BTreeSet::from_iter(rows.iter().map(|row| row.get::<_, i32>(4))));
        let activities = query(&self.chores, archive::ACTIVITIES, &[&processes]).await?;
        let activities = BTreeMap::from_iter(activities.iter().map(|row| ((row.get(0), row.get(1)), row)));
        let ended = rows.iter().map(|row| {
            Ok(Ended {
                mark: row.get(0),
                instance: row.try_get::<_, Json<_>>(1)?.0,
                variables: row.try_get::<_, Json<_>>(2)?.0,
                history: history(row, &activities)?,
                replies: row.get::<_, Vec<Vec<u8>>>(3).into_iter().map(Into::into).collect(),
            })
        });
        ended.collect()
    }
}

/// As the view `staffel.history` has it. Activities are by process and id.
fn history(instance: &Row, activities: &BTreeMap<(i32, i32), &Row>) -> Result<Vec<HistoryRow>> {
    #[derive(serde::Deserialize)]
    struct Step(i32, String, Option<String>);

    let (clocks, times, strata): (Vec<i64>, Vec<Timestamp>, Vec<&str>) =
        (instance.get(5), instance.get(6), instance.get(7));
    let (process, mut history) = (instance.get(4), Vec::new());
    let damaged = || Error::Refused("the history of one is damaged".into());
    for ((before, at), steps) in clocks.into_iter().zip(times).zip(strata) {
        let steps: Vec<Step> = serde_json::from_str(steps).map_err(|_| damaged())?;
        for (clock, Step(activity, event, detail)) in (before as u64 + 1..).zip(steps) {
            let it = activities.get(&(process, activity)).ok_or_else(damaged)?;
            let (activity, kind, line, domain) = (it.get(2), it.get(3), it.get::<_, i32>(4) as u32, it.get(5));
            history.push(HistoryRow { domain, clock, activity, kind, line, event, detail, at });
        }
    }
    Ok(history)
}

fn versioned(row: &Row) -> Result<Versioned> {
    Ok(Versioned { version: row.get(1), record: Record { due_at: row.get(2), ..row.try_get::<_, Json<_>>(3)?.0 } })
}

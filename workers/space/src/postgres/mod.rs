//! The store in Postgres. Its SQL is in the crate `staffel-schema`.

mod archive;
mod border;
mod commit;
mod connect;
mod deploy;
mod migrate;
mod oversight;
mod pipeline;
mod queues;
mod rows;
mod small_values;
mod spaces;
mod tls;
mod transaction;

use std::time::Duration;

use async_trait::async_trait;
use deadpool_postgres::Pool;
use serde::de::DeserializeOwned;
use staffel_schema::{catalog, listing, outbox, stratum, worker};
use tokio_postgres::Row;
use tokio_postgres::types::{Json, ToSql};
use uuid::Uuid;

use crate::tally::{INSTANCES_MAX, INSTANCES_SEARCHED_MAX, Recent, Tally};
use crate::*;

pub use connect::Database;
pub use migrate::Domain;

const ROWS_EXPIRED_AT_ONCE_MAX: i32 = 10_000;

type Parameters<'a> = &'a [&'a (dyn ToSql + Sync)];

/// Holds seven connections at most. Each job has its own, so that none can starve another.
pub struct PostgresStore {
    strata: Pool,
    claims: Pool,
    lease: Pool,
    chores: Pool,
    management: Pool,
}

async fn query(pool: &Pool, sql: &str, parameters: Parameters<'_>) -> Result<Vec<Row>> {
    let client = pool.get().await?;
    Ok(client.query(&client.prepare_cached(sql).await?, parameters).await?)
}

async fn execute(pool: &Pool, sql: &str, parameters: Parameters<'_>) -> Result<u64> {
    let client = pool.get().await?;
    Ok(client.execute(&client.prepare_cached(sql).await?, parameters).await?)
}

impl PostgresStore {
    /// Planned afresh each time, since the best plan depends on which filters are given.
    async fn list<T: DeserializeOwned>(&self, sql: &str, parameters: Parameters<'_>) -> Result<Vec<T>> {
        let rows = self.management.get().await?.query(sql, parameters).await?;
        rows.iter().map(|row| Ok(row.try_get::<_, Json<T>>(0)?.0)).collect()
    }
}

#[async_trait]
impl Store for PostgresStore {
    async fn begin(&self, wanted: &Wanted) -> Result<(Box<dyn Transaction>, Found)> {
        transaction::begin(self.strata.get().await?, wanted).await
    }

    async fn requests(&self, ids: &[Uuid]) -> Result<Vec<Request>> {
        Ok(query(&self.chores, stratum::REQUESTS, &[&ids]).await?.iter().map(rows::request).collect())
    }

    async fn claim(&self, worker: Uuid, calls: &[WorkId]) -> Result<Claims> {
        let keys: Vec<_> = calls.iter().map(rows::work_key).collect();
        let rows = query(&self.claims, outbox::CLAIM, &[&keys, &worker, &SWEEP_GRACE.as_secs_f64()]).await?;
        Ok(Claims {
            calls: rows.iter().map(rows::work).collect(),
            generation: rows.first().map(|it| it.get("generation")),
        })
    }

    async fn renew_lease(&self, id: Uuid, report: &str) -> Result<Renewal> {
        let rows = query(&self.lease, worker::RENEW, &[&id, &LEASE.as_secs_f64(), &report]).await?;
        let reports = rows[0].get::<_, Vec<_>>(2).into_iter().zip(rows[0].get::<_, Vec<_>>(3)).collect();
        let (Json(hands), dead): (_, Vec<_>) = (rows[0].get(4), rows[0].get(1));
        if !dead.is_empty()
            && let Err(error) = execute(&self.lease, worker::END_TRANSACTIONS, &[&dead]).await
        {
            tracing::warn!(%error, "a dead worker may keep its locks for 20 s");
        }
        Ok(Renewal { generation: rows[0].get(0), dead, reports, hands })
    }

    async fn note_hand(&self, hand: &Hand, acquitted: &[i64]) -> Result<()> {
        execute(&self.strata, worker::NOTE_HAND, &[&hand.worker, &hand.marks, &acquitted]).await.map(drop)
    }

    async fn resign(&self, id: Uuid) -> Result<()> {
        execute(&self.lease, worker::RESIGN, &[&id]).await.map(drop)
    }

    async fn sweep(&self, worker: Uuid, most: u32) -> Result<Swept> {
        let mut swept = Swept::default();
        for row in query(&self.chores, outbox::SWEEP, &[&(most as i32), &SWEEP_GRACE.as_secs_f64(), &worker]).await? {
            let id = rows::work_id(row.get(0));
            match (row.get::<_, Option<i32>>(2), row.get(3)) {
                (Some(partner), _) => swept.calls.push((id, row.get(1), partner as u32)),
                (_, Some(domain)) => swept.parcels.push((id, domain)),
                _ => swept.others.push(id),
            }
        }
        let seconds: Option<f64> = query(&self.chores, outbox::NEXT_DUE, &[]).await?[0].get(0);
        swept.next_due_in = seconds.map(|seconds| Duration::from_secs_f64(seconds.max(0.0)));
        Ok(swept)
    }

    async fn hasten_calls(&self) -> Result<()> {
        execute(&self.chores, outbox::HASTEN, &[]).await.map(drop)
    }

    async fn hasten_parcels(&self, domain: &str) -> Result<()> {
        execute(&self.chores, outbox::HASTEN_PARCELS, &[&domain]).await.map(drop)
    }

    async fn work(&self, ids: &[WorkId]) -> Result<Vec<Work>> {
        let keys: Vec<_> = ids.iter().map(rows::work_key).collect();
        Ok(query(&self.chores, outbox::LOAD, &[&keys]).await?.iter().map(rows::work).collect())
    }

    async fn count_messages(&self, most: u64) -> Result<u64> {
        Ok(rows::unsigned(&query(&self.chores, worker::COUNT_MESSAGES, &[&(most as i64)]).await?[0], 0))
    }

    async fn tidy(&self) -> Result<bool> {
        execute(&self.chores, worker::FORGET_HANDS, &[&HAND_LIFETIME.as_secs_f64()]).await?;
        execute(&self.chores, catalog::DRAIN, &[]).await?;
        execute(&self.chores, worker::FOLD_CENSUS, &[&Uuid::nil()]).await?;
        let mut more = false;
        for expire in [worker::EXPIRE_REQUESTS, worker::EXPIRE_MESSAGE_KEYS] {
            more |=
                execute(&self.chores, expire, &[&ROWS_EXPIRED_AT_ONCE_MAX]).await? == ROWS_EXPIRED_AT_ONCE_MAX as u64;
        }
        Ok(more)
    }

    fn archive(&self) -> &dyn ArchiveStore {
        self
    }

    fn border(&self) -> &dyn BorderStore {
        self
    }

    async fn catalog(&self, known: &[i32]) -> Result<StoredCatalog> {
        let rows = query(&self.chores, catalog::LOAD, &[&known]).await?;
        let deployments = rows.iter().filter_map(|row| {
            Some(StoredDeployment {
                id: row.get::<_, Option<i32>>(1)?,
                version: row.get(2),
                active: row.get(3),
                key: row.get(6),
                processes: row.get(4),
                program: row.get::<_, Option<Vec<u8>>>(5).map(Into::into),
            })
        });
        let Json(controls) = rows[0].get(7);
        Ok(StoredCatalog { generation: rows[0].get(0), deployments: deployments.collect(), controls })
    }

    async fn deploy(&self, deployment: NewDeployment) -> Result<i32> {
        deploy::deploy(self.management.get().await?, &deployment).await
    }

    async fn undeploy(&self, name: &str) -> Result<Option<i32>> {
        deploy::undeploy(self.management.get().await?, name).await
    }

    async fn recent(&self, bundle: &str, process: &str, asker: Option<&str>) -> Result<Recent> {
        let (most, searched) = (INSTANCES_MAX as i32, INSTANCES_SEARCHED_MAX as i32);
        Ok(self.list(listing::RECENT, &[&bundle, &process, &asker, &most, &searched]).await?.remove(0))
    }

    async fn tally(&self, instances: &[Uuid], asker: Option<&str>) -> Result<Tally> {
        Ok(self.list(listing::TALLY, &[&instances, &asker]).await?.remove(0))
    }
}

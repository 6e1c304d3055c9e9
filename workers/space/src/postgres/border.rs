//! Other domains, in Postgres.

use async_trait::async_trait;
use bytes::Bytes;
use staffel_schema::border;
use tokio_postgres::Row;
use uuid::Uuid;

use super::{PostgresStore, deploy, execute, query, rows};
use crate::{BorderStore, Key, NewDeployment, Peer, Phase, Result, Split, Version};

#[async_trait]
impl BorderStore for PostgresStore {
    async fn seed(&self, proposed: Key) -> Result<Key> {
        Ok(key(&query(&self.chores, border::SEED, &[&&proposed[..]]).await?[0], 0))
    }

    async fn peers(&self) -> Result<Vec<Peer>> {
        let rows = query(&self.chores, border::PEERS, &[]).await?;
        Ok(rows.iter().map(|row| Peer { name: row.get(0), amqp_url: row.get(1), key: key(row, 2) }).collect())
    }

    async fn add_peer(&self, Peer { name, amqp_url, key }: Peer) -> Result<()> {
        execute(&self.management, border::ADD_PEER, &[&name, &amqp_url, &&key[..]]).await.map(drop)
    }

    async fn remove_peer(&self, name: &str) -> Result<bool> {
        deploy::remove_peer(self.management.get().await?, name).await
    }

    async fn publish(&self, description: Option<&str>) -> Result<()> {
        execute(&self.management, border::PUBLISH, &[&description]).await.map(drop)
    }

    async fn published(&self) -> Result<Option<String>> {
        Ok(query(&self.management, border::PUBLISHED, &[]).await?[0].get(0))
    }

    async fn latest_version(&self, bundle: &str) -> Result<i32> {
        Ok(query(&self.management, border::LATEST_VERSION, &[&bundle]).await?[0].get(0))
    }

    async fn stage(&self, deployment: NewDeployment, number: i32, split: Split) -> Result<()> {
        let version = Version::staged(&deployment.name, number, split);
        deploy::stage(self.management.get().await?, &deployment, &version).await
    }

    async fn advance(&self, bundle: &str, key: Uuid, to: Phase) -> Result<()> {
        deploy::advance(self.management.get().await?, bundle, key, to).await
    }

    async fn told(&self, key: Uuid, domain: &str, phase: Phase) -> Result<()> {
        execute(&self.management, border::TOLD, &[&key, &domain, &phase.name()]).await.map(drop)
    }

    async fn unsettled(&self) -> Result<Vec<Version>> {
        Ok(query(&self.chores, border::UNSETTLED, &[]).await?.iter().map(deploy::version).collect())
    }

    async fn fragment(&self, key: Uuid) -> Result<Option<Version>> {
        Ok(query(&self.management, border::FRAGMENT, &[&key]).await?.first().map(deploy::version))
    }

    async fn fragment_of(&self, instance: Uuid) -> Result<Option<(Version, usize)>> {
        let rows = query(&self.management, border::FRAGMENT_OF, &[&instance]).await?;
        Ok(rows.first().map(|row| (deploy::version(row), row.get::<_, i32>("position") as usize)))
    }

    async fn program(&self, key: Uuid) -> Result<Option<Bytes>> {
        Ok(query(&self.management, border::PROGRAM, &[&key]).await?.first().map(|row| rows::bytes(row, 0)))
    }

    async fn sources(&self, key: Uuid) -> Result<Option<Bytes>> {
        Ok(query(&self.management, border::SOURCES, &[&key]).await?.first().map(|row| rows::bytes(row, 0)))
    }

    async fn is_busy(&self, key: Uuid) -> Result<bool> {
        Ok(query(&self.management, border::IS_BUSY, &[&key]).await?[0].get(0))
    }

    async fn unfinished(&self, key: Uuid) -> Result<(u64, u64)> {
        let row = &query(&self.management, border::UNFINISHED, &[&key]).await?[0];
        Ok((rows::unsigned(row, 0), rows::unsigned(row, 1)))
    }

    async fn count_instances(&self, key: Uuid) -> Result<u64> {
        Ok(rows::unsigned(&query(&self.management, border::COUNT_INSTANCES, &[&key]).await?[0], 0))
    }
}

fn key(row: &Row, column: usize) -> Key {
    row.get::<_, &[u8]>(column).try_into().expect("a constraint checks its length")
}

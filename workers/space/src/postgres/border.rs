//! Other domains, in Postgres.

use async_trait::async_trait;
use staffel_schema::border;
use tokio_postgres::Row;

use super::{PostgresStore, execute, query};
use crate::{BorderStore, Key, Peer, Result};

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
        Ok(execute(&self.management, border::REMOVE_PEER, &[&name]).await? > 0)
    }
}

fn key(row: &Row, column: usize) -> Key {
    row.get::<_, &[u8]>(column).try_into().expect("a constraint checks its length")
}

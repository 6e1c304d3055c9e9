//! The transaction of one batch: a round trip to lock and read, one for each fetch of what is large, and one to commit.

use std::collections::{BTreeMap, HashMap};

use async_trait::async_trait;
use deadpool_postgres::Client;
use staffel_rules::FoundSlice;
use staffel_schema::{outbox, stratum};
use staffel_tuples::{Lookups, Supplied};
use tokio_postgres::Row;
use uuid::Uuid;

use super::pipeline::{Pipeline, columns, parameters};
use super::small_values::SmallValues;
use super::{commit, queues, rows, spaces};
use crate::*;

struct Open {
    client: Option<Client>,
    locked: HashMap<Uuid, Locked>,
}

/// What the commit needs to know of an instance's row.
pub struct Locked {
    /// Its ctid.
    pub place: String,
    pub small_values: SmallValues,
}

pub async fn begin(client: Client, wanted: &Wanted) -> Result<(Box<dyn Transaction>, Found)> {
    let mut transaction = Open { client: Some(client), locked: HashMap::new() };
    let Wanted { routes, messages, instances, routing_keys, conversations, requests, work, positions, .. } = wanted;
    let keys = || columns!(routing_keys, |(key, most)| [key, *most as i32]);
    let all_keys: Vec<_> = routing_keys.keys().chain(conversations).collect();

    // Each statement has its own snapshot, so all that follows the locks sees what their last holders committed.
    let mut pipeline = Pipeline::default();
    pipeline.add("BEGIN", parameters![]);
    pipeline.add_for(usize::from(*routes), stratum::SHARE_CATALOG, parameters![]);
    let messages = pipeline.add_for(messages.len(), stratum::LOCK_MESSAGES, columns!(messages, |id| [id]));
    let to_lock = columns!(instances, |id| [id]).into_iter().chain(keys()).collect();
    let instances = pipeline.add_for(instances.len() + routing_keys.len(), stratum::LOCK_INSTANCES, to_lock);
    let spaces = spaces::Opening::new(&mut pipeline, wanted);
    queues::lock_at_start(&mut pipeline, wanted);
    let now = pipeline.add(stratum::NOW, parameters![]);
    let requests = pipeline.add_for(requests.len(), stratum::REQUESTS, parameters![requests]);
    let subscriptions = pipeline.add_for(routing_keys.len(), stratum::SUBSCRIPTIONS, keys());
    let oldest = pipeline.add_for(all_keys.len(), stratum::OLDEST_MESSAGES, parameters![&all_keys]);
    let held = pipeline.add_for(conversations.len(), stratum::HELD_CONVERSATIONS, columns!(conversations, |key| [key]));
    let work = pipeline.add_for(work.len(), outbox::LOAD, columns!(work, |id| [rows::work_key(id)]));
    let positions = pipeline.add_for(positions.len(), stratum::POSITIONS, parameters![positions]);
    let answers = pipeline.run(transaction.client()).await?;

    let locked = |row: &Row| Locked {
        small_values: SmallValues { records: row.get(5), has_spilled: row.get(6) },
        place: row.get(7),
    };
    transaction.locked = answers.rows(instances).map(|row| (row.get(0), locked(row))).collect();
    let now = answers.rows(now).next().expect("the domain has its row");
    let found = Found {
        now: now.get(0),
        generation: now.get(1),
        messages: answers.rows(messages).map(rows::message).collect(),
        instances: (answers.rows(instances))
            .map(|row| FoundInstance {
                id: row.get(0),
                process: row.get(1),
                clock: rows::unsigned(row, 2),
                state: rows::bytes(row, 3),
                status: STATUSES.into_iter().find(|status| *status == row.get::<_, &str>(4)),
            })
            .collect(),
        subscriptions: (answers.rows(subscriptions))
            .map(|row| Subscription {
                key: row.get(0),
                instance: row.get(1),
                serial: rows::unsigned(row, 2),
                frame: rows::unsigned(row, 3),
                arm: rows::small(row, 4),
            })
            .collect(),
        oldest_messages: answers.rows(oldest).map(|row| (row.get(0), row.get(1))).collect(),
        held_conversations: answers.rows(held).map(|row| row.get(0)).collect(),
        requests: answers.rows(requests).map(rows::request).collect(),
        work: answers.rows(work).map(|row| (rows::work(row), claim(row))).collect(),
        positions: answers.rows(positions).map(|row| (row.get(0), rows::small(row, 1))).collect(),
        spaces: spaces.read(&answers)?,
    };
    Ok((Box::new(transaction), found))
}

fn claim(row: &Row) -> Claim {
    match row.get("claimed_by") {
        None => Claim::Free,
        Some(worker) if row.get("lapsed") => Claim::Lapsed(worker),
        Some(worker) => Claim::Held(worker),
    }
}

impl Open {
    fn client(&self) -> &Client {
        self.client.as_ref().expect("the transaction is open")
    }
}

#[async_trait]
impl Transaction for Open {
    async fn fetch(&mut self, pages: &[PageKey], values: &[VariableKey]) -> Result<Fetched> {
        let small = values
            .iter()
            .filter_map(|key| Some((*key, self.locked.get(&key.instance)?.small_values.get(*key)?.into())));
        let small: BTreeMap<_, String> = small.collect();
        let large: Vec<_> = values.iter().filter(|key| !small.contains_key(key)).copied().collect();
        let mut pipeline = Pipeline::default();
        let pages = pipeline.add_for(pages.len(), stratum::PAGES, commit::page_columns(pages));
        let values = pipeline.add_for(large.len(), stratum::VALUES, commit::variable_columns(&large));
        let answers = pipeline.run(self.client()).await?;
        let pages = answers
            .rows(pages)
            .map(|row| (PageKey { instance: row.get(0), number: rows::unsigned(row, 1) }, rows::bytes(row, 2)));
        let values = answers.rows(values).map(|row| {
            (VariableKey { instance: row.get(0), frame: rows::unsigned(row, 1), slot: rows::small(row, 2) }, row.get(3))
        });
        Ok(Fetched { pages: pages.collect(), values: values.chain(small).collect() })
    }

    async fn look_up(&mut self, lookups: &Lookups) -> Result<Supplied> {
        spaces::look_up(self.client(), lookups).await
    }

    async fn read_slices(&mut self, lookups: &staffel_rules::Lookups) -> Result<Vec<FoundSlice>> {
        queues::read_slices(self.client(), lookups).await
    }

    async fn commit(mut self: Box<Self>, changes: &Changes) -> Result<Committed> {
        let committed = commit::run(self.client(), changes, &self.locked).await?;
        self.client = None;
        Ok(committed)
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        let Some(client) = self.client.take() else { return };
        // The connection returns to its pool only once it is clean; otherwise it is closed, which rolls back too.
        tokio::spawn(async move {
            if client.batch_execute("ROLLBACK").await.is_err() {
                drop(Client::take(client));
            }
        });
    }
}

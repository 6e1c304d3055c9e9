//! What operators see of queues.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::join_all;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_rules::{Application, Kind, SliceId};
use staffel_space::filter::page_size;
use staffel_space::{Backlog, Flow, QueuedPage, Result};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::Served;
use crate::Worker;
use crate::border::{Answer, Question, Refusal};

const MESSAGES_COUNTED_MAX: u64 = 100_000;
const MESSAGES_MEASURED_MAX: u64 = 1_000_000;
const MEASURED_TIME: Duration = Duration::from_secs(86_400);

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct QueueRow {
    pub bundle: String,
    pub queue: String,
    /// Such as `basic` or `outgoing smtp`.
    pub kind: String,
    pub rules: Vec<String>,
    /// Those that its messages belong to.
    pub slicings: Vec<String>,
    /// Those that process its messages. The numbers are this domain's.
    pub domains: Vec<String>,
    /// False while slices that it needs are being indexed, or fetched from another domain.
    pub is_ready: bool,
    /// In the history. Counting stops at 100,000, or at `count_to`.
    pub processed: u64,
    pub has_more: bool,
    pub last_processed_at: Option<Timestamp>,
    /// Delayed, or on their way out. Messages that wait together count as one.
    pub waiting: u64,
    pub parked: u64,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct QueuedRow {
    pub queue: String,
    pub position: i64,
    pub id: Uuid,
    pub cause: Option<Uuid>,
    pub processed_at: Timestamp,
    pub message: String,
}

/// A page may be cut short by the size of its messages.
#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct MessagePaging {
    /// A position: the newest before it, the newest first.
    pub before: Option<i64>,
    /// A position: the oldest after it, the oldest first. Not for a slice.
    pub after: Option<i64>,
    pub limit: Option<u32>,
}

/// Of the last 24 hours, and the newest million messages of each queue, in all domains.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct QueueTraffic {
    pub flows: Vec<QueueFlow>,
    /// Those that have history which a new placement must not leave behind.
    pub holders: Vec<String>,
    pub unanswered: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct QueueFlow {
    pub queue: String,
    /// Absent for messages from outside.
    pub from: Option<String>,
    pub count: u64,
    pub bytes: u64,
    /// With those of the slices that their rules have read.
    pub handled_bytes: u64,
}

impl Worker {
    pub async fn queues(&self, count_to: Option<u64>) -> Result<Vec<QueueRow>> {
        let most = count_to.unwrap_or(u64::MAX).min(MESSAGES_COUNTED_MAX);
        let (catalog, mut rows) = (self.refresh_catalog().await?, Vec::new());
        let backlogs = self.store.backlogs().await?;
        for served in catalog.applications.all() {
            let (program, application) = (served.program(), served.application());
            let sizes = self.store.queue_sizes(&keys(application), most + 1).await?;
            for (index, (queue, (count, last_processed_at))) in application.queues.iter().zip(sizes).enumerate() {
                let own = || {
                    backlogs.iter().filter(|it| it.bundle == program.name && queue_of(application, it) == Some(index))
                };
                let homes = queue.homes.iter().map(|home| &program.domains[*home as usize]);
                rows.push(QueueRow {
                    bundle: program.name.clone(),
                    queue: queue.name.clone(),
                    kind: queue.kind.describe().into(),
                    rules: application.rules.iter().filter(|it| it.queue == index).map(|it| it.name.clone()).collect(),
                    slicings: application.slicings_of(index).map(|slicing| slicing.name.clone()).collect(),
                    domains: if queue.kind == Kind::Reply { program.domains.clone() } else { homes.cloned().collect() },
                    is_ready: !served.unready.contains(&index),
                    processed: count.min(most),
                    has_more: count > most,
                    last_processed_at,
                    waiting: own().map(|it| it.waiting).sum(),
                    parked: own().map(|it| it.parked).sum(),
                });
            }
        }
        Ok(rows)
    }

    /// Of one queue, or of all.
    pub async fn queued(
        &self,
        served: &Served,
        queue: Option<usize>,
        paging: &MessagePaging,
    ) -> Result<Vec<QueuedRow>> {
        let (application, most) = (served.application(), page_size(paging.limit));
        let queues = queue.map_or_else(|| keys(application), |index| vec![application.queues[index].key]);
        let page = match paging.after {
            Some(after) => self.store.queued_after(&queues, after, most).await?,
            None => self.store.queued_before(&queues, paging.before.unwrap_or(i64::MAX), most).await?,
        };
        Ok(rows(application, page))
    }

    /// What a rule would see of it.
    pub async fn slice(
        &self,
        served: &Served,
        slicing: usize,
        key: &str,
        paging: &MessagePaging,
    ) -> Result<Vec<QueuedRow>> {
        let (application, most) = (served.application(), page_size(paging.limit));
        let (slicing, before) = (&application.slicings[slicing], paging.before.unwrap_or(i64::MAX));
        let id = SliceId { slicing: slicing.key, key: key.trim_ascii().to_owned() };
        let oldest = self.store.oldest_shown(&id, slicing.last, slicing.retention).await?;
        let mut page = self.store.slice_before(&id, before, most).await?;
        page.retain(|(position, _)| *position >= oldest);
        Ok(rows(application, page))
    }

    pub async fn queue_traffic(&self, served: &Served) -> Result<QueueTraffic> {
        let (program, application) = (served.program(), served.application());
        let others = Vec::from_iter(program.domains.iter().filter(|domain| **domain != self.settings.domain));
        let answers = join_all(others.iter().map(|other| self.ask(other, Question::Flows(program.name.clone())))).await;
        let (mut all, mut unanswered) = (self.own_flows(application).await?, Vec::new());
        for (other, answer) in others.into_iter().zip(answers) {
            match answer {
                Ok(Answer::Flows(flows)) => all.extend(flows),
                _ => unanswered.push(other.clone()),
            }
        }
        let names = names(application);
        let flows = all.into_iter().filter_map(|Flow { queue, from, count, bytes, handled_bytes }| {
            let from = from.and_then(|from| names.get(&from)).map(|name| (*name).to_owned());
            Some(QueueFlow { queue: (*names.get(&queue)?).to_owned(), from, count, bytes, handled_bytes })
        });
        Ok(QueueTraffic { flows: flows.collect(), holders: super::holdings::holders(program), unanswered })
    }

    async fn own_flows(&self, application: &Application) -> Result<Vec<Flow>> {
        self.store.flows(&keys(application), MESSAGES_MEASURED_MAX, MEASURED_TIME).await
    }
}

pub(crate) async fn flows_for(worker: &Worker, asker: &str, bundle: &str) -> std::result::Result<Vec<Flow>, Refusal> {
    let catalog = worker.refresh_catalog().await?;
    let shared = catalog.applications.get(bundle).filter(|it| it.program().domains.iter().any(|name| name == asker));
    Ok(worker.own_flows(shared.ok_or("it shares no such queues")?.application()).await?)
}

fn keys(application: &Application) -> Vec<i64> {
    application.queues.iter().map(|queue| queue.key).collect()
}

fn names(application: &Application) -> BTreeMap<i64, &str> {
    application.queues.iter().map(|queue| (queue.key, &*queue.name)).collect()
}

/// A slicing's failures count for its first queue.
fn queue_of(application: &Application, Backlog { kind, name, .. }: &Backlog) -> Option<usize> {
    match &**kind {
        "queue" => application.queue(name),
        "rule" => application.rules.iter().find(|rule| rule.name == *name).map(|rule| rule.queue),
        _ => Some(application.slicings[application.slicing(name)?].sources[0].0),
    }
}

fn rows(application: &Application, page: QueuedPage) -> Vec<QueuedRow> {
    let names = names(application);
    let rows = page.into_iter().map(|(position, it)| QueuedRow {
        queue: names.get(&it.queue).copied().unwrap_or_default().to_owned(),
        position,
        id: it.id,
        cause: it.cause.map(|(id, _)| id),
        processed_at: it.at,
        message: it.message.text().to_owned(),
    });
    rows.collect()
}

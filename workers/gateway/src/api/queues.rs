//! Queues, and the history of their messages.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Request, State};
use axum::response::Response;
use serde::Deserialize;
use staffel_runtime::Catalog;
use staffel_runtime::queues::{MessagePaging, QueueRow, QueueTraffic, QueuedRow, Served};
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::extract::{Path, Query};
use super::{Answer, Routes, Shared};
use crate::problem::Problem;
use crate::queues::{Receipt, post};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct SlicePaging {
    /// The key of the slice.
    #[serde(default)]
    key: String,
    /// A position.
    before: Option<i64>,
    limit: Option<u32>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Counting {
    /// Where to stop counting a queue's history, which takes time.
    count_to: Option<u64>,
}

pub fn routes() -> Routes {
    let of_bundles = Routes::new().routes(routes!(list_queues)).routes(routes!(of_bundle)).routes(routes!(traffic));
    of_bundles.routes(routes!(of_queue, enqueue)).routes(routes!(of_slice))
}

/// Those of the active versions, by bundle, as they are declared.
#[utoipa::path(get, path = "/api/queues", tag = "queues", params(Counting), responses((status = OK, description = "Found", body = Vec<QueueRow>)))]
async fn list_queues(State(worker): Shared, Query(Counting { count_to }): Query<Counting>) -> Answer<Vec<QueueRow>> {
    Ok(Json(worker.queues(count_to).await?))
}

/// The messages that all queues of a bundle have processed in this domain.
#[utoipa::path(get, path = "/api/queues/{bundle}", tag = "queues", params(("bundle" = String, Path), MessagePaging), responses((status = OK, description = "Found", body = Vec<QueuedRow>)))]
async fn of_bundle(
    State(worker): Shared,
    Path(bundle): Path<String>,
    Query(paging): Query<MessagePaging>,
) -> Answer<Vec<QueuedRow>> {
    Ok(Json(worker.queued(served(&worker.refresh_catalog().await?, &bundle)?, None, &paging).await?))
}

/// The same for one queue.
#[utoipa::path(get, path = "/api/queues/{bundle}/{queue}", tag = "queues", params(("bundle" = String, Path), ("queue" = String, Path), MessagePaging), responses((status = OK, description = "Found", body = Vec<QueuedRow>)))]
async fn of_queue(
    State(worker): Shared,
    Path((bundle, queue)): Path<(String, String)>,
    Query(paging): Query<MessagePaging>,
) -> Answer<Vec<QueuedRow>> {
    let catalog = worker.refresh_catalog().await?;
    let served = served(&catalog, &bundle)?;
    let unknown = || Problem::not_found(format!("there is no queue {bundle}/{queue}; see `staffel queues`"));
    Ok(Json(worker.queued(served, Some(served.application().queue(&queue).ok_or_else(unknown)?), &paging).await?))
}

/// Sends a message in XML or JSON, as `/queues/{bundle}/{queue}` does, but to a queue of any kind.
#[utoipa::path(post, path = "/api/queues/{bundle}/{queue}", tag = "queues", params(("bundle" = String, Path), ("queue" = String, Path)), request_body(content((String = "application/xml"), (Object = "application/json"))), responses((status = ACCEPTED, description = "It is durable", body = Receipt), (status = OK, description = "The reply of its rules")))]
async fn enqueue(
    State(worker): Shared,
    Path((bundle, queue)): Path<(String, String)>,
    request: Request,
) -> Result<Response, Problem> {
    post(&worker, (&bundle, &queue), request, true).await
}

/// What a rule would see of one slice, the newest first.
#[utoipa::path(get, path = "/api/slices/{bundle}/{slicing}", tag = "queues", params(("bundle" = String, Path), ("slicing" = String, Path), SlicePaging), responses((status = OK, description = "Found", body = Vec<QueuedRow>)))]
async fn of_slice(
    State(worker): Shared,
    Path((bundle, slicing)): Path<(String, String)>,
    Query(SlicePaging { key, before, limit }): Query<SlicePaging>,
) -> Answer<Vec<QueuedRow>> {
    let catalog = worker.refresh_catalog().await?;
    let served = served(&catalog, &bundle)?;
    let unknown = || Problem::not_found(format!("there is no slicing {bundle}/{slicing}; see `staffel queues`"));
    let slicing = served.application().slicing(&slicing).ok_or_else(unknown)?;
    Ok(Json(worker.slice(served, slicing, &key, &MessagePaging { before, after: None, limit }).await?))
}

/// What has come to each queue from each other, for `staffel partition --from-history`.
#[utoipa::path(get, path = "/api/traffic/{bundle}", tag = "queues", params(("bundle" = String, Path)), responses((status = OK, description = "Found", body = QueueTraffic)))]
async fn traffic(State(worker): Shared, Path(bundle): Path<String>) -> Answer<QueueTraffic> {
    Ok(Json(worker.queue_traffic(served(&worker.refresh_catalog().await?, &bundle)?).await?))
}

fn served<'c>(catalog: &'c Arc<Catalog>, bundle: &str) -> Result<&'c Served, Problem> {
    catalog
        .applications
        .get(bundle)
        .ok_or_else(|| Problem::not_found(format!("no bundle {bundle} with queues is deployed")))
}

//! The part of the management API that is about other domains.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::routing::{delete, get, put};
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use staffel_runtime::Worker;
use staffel_runtime::border::{Offers, PeerStatus, Removed};

use crate::api::{Answer, Shared, read_json};
use crate::problem::Problem;

const BODY_BYTES_MAX: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewPeer {
    pub name: String,
    pub amqp_url: String,
    pub key: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Removal {
    #[serde(default)]
    pub force: bool,
}

pub(crate) fn routes() -> Router<Arc<Worker>> {
    Router::new()
        .route("/api/domains", get(list).post(add))
        .route("/api/domains/key", get(key))
        .route("/api/domains/offers", get(offers))
        .route("/api/domains/description", put(publish))
        .route("/api/domains/added/{name}", delete(remove))
}

async fn key(State(worker): Shared) -> Json<Value> {
    Json(json!({ "name": worker.settings.domain, "key": worker.public_key() }))
}

async fn list(State(worker): Shared) -> Answer<Vec<PeerStatus>> {
    Ok(Json(worker.peer_statuses().await?))
}

async fn add(State(worker): Shared, body: Body) -> Answer<Value> {
    let NewPeer { name, amqp_url, key } = read_json(body, BODY_BYTES_MAX).await?;
    worker.add_peer(&name, &amqp_url, &key).await?;
    Ok(Json(json!({ "added": name })))
}

async fn remove(
    State(worker): Shared,
    Path(name): Path<String>,
    removal: Result<Query<Removal>, QueryRejection>,
) -> Answer<Removed> {
    match worker.remove_peer(&name, removal.map_err(Problem::bad_request)?.force).await? {
        Some(removed) => Ok(Json(removed)),
        None => Err(Problem::not_found(format!("no domain named {name} has been added; see `staffel domains list`"))),
    }
}

async fn offers(State(worker): Shared) -> Answer<Offers> {
    Ok(Json(worker.offers().await?))
}

/// An empty description withdraws the last.
async fn publish(State(worker): Shared, body: Body) -> Answer<Value> {
    let description = Value::Object(read_json(body, BODY_BYTES_MAX).await?);
    staffel_partition::Domain::deserialize(&description)
        .map_err(|error| Problem::bad_request(format!("that is not an entry of a domains file: {error}")))?;
    let description = Some(description).filter(|description| *description != json!({}));
    worker.store.border().publish(description.as_ref().map(Value::to_string).as_deref()).await?;
    Ok(Json(json!({ "description": description })))
}

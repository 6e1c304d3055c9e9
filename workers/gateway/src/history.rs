//! The part of the management API from which the partitioner learns.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::routing::get;
use axum::{Json, Router};
use staffel_runtime::Worker;
use staffel_runtime::border::Experience;

use crate::api::{Answer, Shared};

pub(crate) fn routes() -> Router<Arc<Worker>> {
    Router::new().route("/api/history/{bundle}/{process}", get(experience))
}

async fn experience(State(worker): Shared, Path((bundle, process)): Path<(String, String)>) -> Answer<Experience> {
    Ok(Json(worker.experience(&bundle, &process).await?))
}

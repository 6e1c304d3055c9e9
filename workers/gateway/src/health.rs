//! What load balancers and monitoring ask. None of it needs the token.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use staffel_runtime::Worker;

pub fn routes() -> Router<Arc<Worker>> {
    Router::new().route("/healthz", get("alive\n")).route("/readyz", get(ready)).route("/metrics", get(metrics))
}

async fn ready(State(worker): State<Arc<Worker>>) -> (StatusCode, String) {
    match worker.trouble() {
        None => (StatusCode::OK, "ready\n".into()),
        Some(trouble) => (StatusCode::SERVICE_UNAVAILABLE, format!("{trouble}\n")),
    }
}

async fn metrics(State(worker): State<Arc<Worker>>) -> String {
    format!(
        "# HELP staffel_calls_total Calls that this worker has made to partners over HTTP.\n\
         # TYPE staffel_calls_total counter\n\
         staffel_calls_total {}\n",
        worker.calls_made()
    )
}

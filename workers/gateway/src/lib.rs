//! Staffel's HTTP front: SOAP, JSON, queues, the management API and the console.

mod access;
pub mod api;
mod body;
mod connections;
mod console;
pub mod entrance;
mod health;
mod openapi;
mod problem;
pub mod queues;
mod services;
pub mod talk;
mod waiting;
mod wsdl;

use std::sync::Arc;

use axum::http::HeaderValue;
use axum::http::header::X_CONTENT_TYPE_OPTIONS;
use axum::middleware::map_response;
use axum::response::Response;
use axum::{Extension, Router};
use staffel_runtime::Worker;

pub use access::Access;
pub use connections::serve;

/// Everything that a worker serves.
pub fn router(worker: Arc<Worker>, access: Access) -> Router {
    let id = HeaderValue::try_from(worker.id.to_string()).expect("a UUID is ASCII");
    let sign = move |mut response: Response| {
        response.headers_mut().insert("staffel-worker", id.clone());
        response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        std::future::ready(response)
    };
    let routes = services::routes()
        .merge(queues::routes())
        .merge(health::routes())
        .merge(api::routes())
        .merge(console::routes());
    routes
        .layer(Extension(body::Room::new()))
        .layer(Extension(Arc::new(access)))
        .layer(map_response(sign))
        .with_state(worker)
}

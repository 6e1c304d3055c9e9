//! The providers of services in spaces.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use staffel_runtime::spaces::{ProviderRow, Registration};
use utoipa_axum::routes;

use super::asked::Asked;
use super::extract::Path;
use super::jobs::address;
use super::{Answer, Routes, Shared};
use crate::access::Reach;
use crate::problem::Problem;

type Named = Path<(String, String, String)>;

pub fn routes() -> Routes {
    Routes::new().routes(routes!(list_providers)).routes(routes!(register, remove_provider)).routes(routes!(set_state))
}

/// Of all services, by space, service and name.
#[utoipa::path(get, path = "/api/providers", tag = "providers", responses((status = OK, description = "Found", body = Vec<ProviderRow>)))]
async fn list_providers(State(worker): Shared) -> Answer<Vec<ProviderRow>> {
    Ok(Json(worker.providers().await?))
}

/// Registers a provider, or replaces its cost and conflicts. With the full token, it creates the space if need be.
#[utoipa::path(put, path = "/api/spaces/{space}/services/{service}/providers/{name}", tag = "providers", params(("space" = String, Path), ("service" = String, Path), ("name" = String, Path)), request_body = Registration, responses((status = NO_CONTENT, description = "It is registered")))]
async fn register(
    State(worker): Shared,
    Path((space, service, name)): Named,
    asked: Asked,
) -> Result<StatusCode, Problem> {
    let (at, registration) = (address(&space, &service)?, asked.json()?);
    if asked.head.extensions.get::<Reach>().is_none() {
        worker.create_space(&space).await?;
    }
    worker.register(at, name, registration).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Removes a provider. Its conversations go to others.
#[utoipa::path(delete, path = "/api/spaces/{space}/services/{service}/providers/{name}", tag = "providers", params(("space" = String, Path), ("service" = String, Path), ("name" = String, Path)), responses((status = NO_CONTENT, description = "It is gone")))]
async fn remove_provider(State(worker): Shared, Path((space, service, name)): Named) -> Result<StatusCode, Problem> {
    worker.remove_provider(address(&space, &service)?, name).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Puts a provider `online` or `offline`.
#[utoipa::path(post, path = "/api/spaces/{space}/services/{service}/providers/{name}/{state}", tag = "providers", params(("space" = String, Path), ("service" = String, Path), ("name" = String, Path), ("state" = String, Path)), responses((status = NO_CONTENT, description = "It is so")))]
async fn set_state(
    State(worker): Shared,
    Path((space, service, name, state)): Path<(String, String, String, String)>,
) -> Result<StatusCode, Problem> {
    if !["online", "offline"].contains(&&*state) {
        return Err(Problem::not_found("a provider is online or offline"));
    }
    worker.set_online(address(&space, &service)?, name, state == "online").await?;
    Ok(StatusCode::NO_CONTENT)
}

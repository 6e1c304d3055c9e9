//! The management API. All of it is behind the token, unknown paths too. Its description is made from its routes.

pub mod ad_hoc;
mod archive;
mod asked;
pub mod deployments;
pub mod domains;
mod extract;
mod instances;
mod jobs;
mod messages;
mod overview;
mod poison;
mod providers;
mod queues;
mod selection;
mod spaces;
mod steps;

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, WWW_AUTHENTICATE};
use axum::http::{Method, StatusCode};
use axum::middleware::{Next, from_fn};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, get};
use axum::{Extension, Json, Router};
use staffel_runtime::Worker;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa::{OpenApi, ToSchema};
use utoipa_axum::router::OpenApiRouter;

use crate::access::{Access, Rights, bearer_token};
use crate::problem::Problem;

type Shared = State<Arc<Worker>>;
type Answer<T> = Result<Json<T>, Problem>;
type Routes = OpenApiRouter<Arc<Worker>>;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Staffel's management API",
        description = "Listings are newest first; pass the last id as `before` for the next page. The read-only token \
                       opens every GET."
    ),
    security(("token" = [])),
    components(schemas(Error))
)]
struct Description;

/// What every failure answers with.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes what `Problem` writes")]
struct Error {
    /// The cause, and what to do.
    error: String,
}

pub(crate) fn routes() -> Router<Arc<Worker>> {
    let parts = [
        ad_hoc::routes,
        archive::routes,
        jobs::routes,
        providers::routes,
        queues::routes,
        spaces::routes,
        deployments::routes,
        domains::routes,
        instances::routes,
        messages::routes,
        overview::routes,
        poison::routes,
    ];
    let all = parts.into_iter().fold(Routes::with_openapi(Description::openapi()), |all, part| all.merge(part()));
    let (routes, description) = all.split_for_parts();
    let description = Arc::new(completed(description));
    let unknown = || any(async || Problem::not_found("the management API has no such path; see /api/openapi.json"));
    routes
        .route("/api/openapi.json", get(async move || Json(description)))
        .route("/api", unknown())
        .route("/api/", unknown())
        .route("/api/{*unknown}", unknown())
        .route_layer(from_fn(guard))
}

/// Adds what holds for all operations.
fn completed(mut description: utoipa::openapi::OpenApi) -> utoipa::openapi::OpenApi {
    description.info.license = None;
    let scheme = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    description.components.get_or_insert_default().add_security_scheme("token", scheme);
    let failure = ResponseBuilder::new()
        .description("400 for a wrong request, 401 or 403 for the token, 404, 409 for a refusal, 503 with no database")
        .content("application/json", Content::new(Some(Ref::from_schema_name("Error"))))
        .build();
    let paths = description.paths.paths.values_mut();
    for operation in paths.flat_map(|path| [&mut path.get, &mut path.post, &mut path.put, &mut path.delete]).flatten() {
        operation.responses.responses.insert("default".into(), failure.clone().into());
    }
    description
}

/// The token is never in a cookie, so another site cannot make a browser send it.
async fn guard(Extension(access): Extension<Arc<Access>>, mut request: Request, next: Next) -> Response {
    if let Some(reach) = access.reach(request.headers()) {
        if !reach.opens(request.method(), request.uri().path()) {
            return Problem::new(StatusCode::FORBIDDEN, format!("this token opens only {reach}")).into_response();
        }
        request.extensions_mut().insert(reach);
        return ([(CACHE_CONTROL, "no-store")], next.run(request).await).into_response();
    }
    let Some(rights) = access.rights(request.headers()) else {
        let why = match bearer_token(request.headers()) {
            Some(_) => "the token is wrong",
            None => "the management API needs its token, as `Authorization: Bearer TOKEN`",
        };
        let message = format!("{why}; set STAFFEL_TOKEN to what `staffel token` prints where the worker runs");
        return ([(WWW_AUTHENTICATE, "Bearer")], Problem::new(StatusCode::UNAUTHORIZED, message)).into_response();
    };
    if rights == Rights::ReadOnly && !matches!(*request.method(), Method::GET | Method::HEAD) {
        return Problem::new(StatusCode::FORBIDDEN, "this token is read-only, and changes nothing").into_response();
    }
    request.extensions_mut().insert(rights);
    ([(CACHE_CONTROL, "no-store")], next.run(request).await).into_response()
}

/// A caller who disconnects must not leave it half done.
async fn to_the_end<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> T {
    tokio::spawn(work).await.unwrap_or_else(|panic| std::panic::resume_unwind(panic.into_panic()))
}

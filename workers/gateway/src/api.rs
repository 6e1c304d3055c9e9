//! The management API. All of it is behind the token, unknown paths too.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, Request, State};
use axum::http::StatusCode;
use axum::http::header::{AUTHORIZATION, WWW_AUTHENTICATE};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, delete, get, post};
use axum::{Json, Router};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use staffel_bpel::model::Sources;
use staffel_bpel::placement::Placement;
use staffel_runtime::border::{InstanceView, Unknown};
use staffel_runtime::limits::BUNDLE_BYTES_MAX;
use staffel_runtime::{DeployError, ParkedDetail, Undeployed, Worker};
use staffel_space::listing::{InstanceFilter, InstanceRow, PoisonFilter, PoisonRow};
use subtle::ConstantTimeEq;
use uuid::Uuid;

use crate::problem::Problem;
use crate::{body, domains};

pub const STATUSES: [&str; 5] = ["running", "suspended", "completed", "faulted", "terminated"];
const BUNDLE_NAME_BYTES_MAX: usize = 200;
const FILTER_BYTES_MAX: usize = 1 << 20;

pub(crate) type Shared = State<Arc<Worker>>;
pub(crate) type Answer<T> = Result<Json<T>, Problem>;

/// A bundle on its way to a worker.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upload {
    name: String,
    /// In Base64, by path.
    files: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placement: Option<Placement>,
}

impl From<&Sources> for Upload {
    fn from(Sources { name, files }: &Sources) -> Upload {
        Upload {
            name: name.clone(),
            files: files.iter().map(|(path, bytes)| (path.clone(), BASE64_STANDARD.encode(bytes))).collect(),
            placement: None,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// An empty one means everything.
    pub filter: PoisonFilter,
}

pub(crate) fn routes(token: String) -> Router<Arc<Worker>> {
    let unknown = || any(async || Problem::not_found("the management API has no such path"));
    Router::new()
        .route("/", get(index))
        .route("/api", unknown())
        .route("/api/", unknown())
        .route("/api/{*unknown}", unknown())
        .route("/api/deployments", post(deploy))
        .route("/api/deployments/{name}", delete(undeploy))
        .route("/api/instances", get(instances))
        .route("/api/instances/{id}", get(instance))
        .route("/api/poison", get(poisoned))
        .route("/api/poison/replay", post(replay))
        .route("/api/poison/{id}", get(parked))
        .merge(domains::routes())
        .merge(crate::history::routes())
        .route_layer(from_fn_with_state(Arc::<str>::from(token), guard))
}

async fn guard(State(token): State<Arc<str>>, request: Request, next: Next) -> Response {
    let credentials = request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let why = match credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
        Some((_, given)) if given.trim().as_bytes().ct_eq(token.as_bytes()).into() => return next.run(request).await,
        Some(_) => "the token is wrong",
        None => "the management API needs its token, as `Authorization: Bearer TOKEN`",
    };
    let message = format!("{why}; set STAFFEL_TOKEN to what `staffel token` prints where the worker runs");
    ([(WWW_AUTHENTICATE, "Bearer")], Problem::new(StatusCode::UNAUTHORIZED, message)).into_response()
}

async fn index(State(worker): Shared) -> Answer<Value> {
    let catalog = worker.refresh_catalog().await?;
    let services: Vec<_> =
        catalog.services().filter(|offer| offer.active).map(|offer| &offer.service().name.local).collect();
    Ok(Json(json!({ "version": env!("CARGO_PKG_VERSION"), "domain": worker.settings.domain, "services": services })))
}

async fn deploy(State(worker): Shared, body: Body) -> Result<Response, Problem> {
    // Base64 takes a third more room.
    let Upload { name, files, placement } = read_json(body, BUNDLE_BYTES_MAX / 2 * 3).await?;
    if name.trim().is_empty()
        || name.len() > BUNDLE_NAME_BYTES_MAX
        || name.contains(|c: char| c.is_control() || c == '/')
    {
        let rule = format!("1 to {BUNDLE_NAME_BYTES_MAX} bytes, with no slash or control character");
        return Err(Problem::bad_request(format!("a bundle's name must have {rule}; rename its folder")));
    }
    let files = files.into_iter().map(|(path, text)| match BASE64_STANDARD.decode(text) {
        Ok(bytes) => Ok((path, bytes)),
        Err(error) => Err(Problem::bad_request(format!("the file {path} is not in Base64: {error}"))),
    });
    let sources = Sources { name, files: files.collect::<Result<_, _>>()? };
    let deployed = match placement {
        // A caller who disconnects must not leave it staged.
        Some(placement) => tokio::spawn(async move { worker.deploy_placed(sources, placement).await })
            .await
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic.into_panic())),
        None => worker.deploy(sources).await,
    };
    match deployed {
        Ok(deployed) => Ok((StatusCode::CREATED, Json(deployed)).into_response()),
        Err(DeployError::Store(error)) => Err(error.into()),
        Err(DeployError::Refused(why)) => Err(Problem::new(StatusCode::CONFLICT, why)),
        Err(ref error @ (DeployError::Invalid(ref findings) | DeployError::Misplaced { ref findings, .. })) => {
            let body = json!({ "error": error.to_string(), "findings": findings });
            Ok((StatusCode::BAD_REQUEST, Json(body)).into_response())
        }
    }
}

async fn undeploy(State(worker): Shared, Path(name): Path<String>) -> Answer<Undeployed> {
    match worker.undeploy(&name).await? {
        Some(undeployed) => Ok(Json(undeployed)),
        None => {
            let catalog = worker.refresh_catalog().await?;
            let known: Vec<_> = catalog.active_versions().map(|(_, program)| &*program.name).collect();
            let known = if known.is_empty() { "none is".into() } else { format!("these are: {}", known.join(", ")) };
            Err(Problem::not_found(format!("no bundle named {name} is deployed; {known}")))
        }
    }
}

async fn instances(
    State(worker): Shared,
    filter: Result<Query<InstanceFilter>, QueryRejection>,
) -> Answer<Vec<InstanceRow>> {
    let Query(filter) = filter.map_err(Problem::bad_request)?;
    if let Some(status) = filter.status.as_deref().filter(|status| !STATUSES.contains(status)) {
        return Err(Problem::bad_request(format!("there is no status {status}; use one of: {}", STATUSES.join(", "))));
    }
    Ok(Json(worker.store.instances(&filter).await?))
}

async fn instance(State(worker): Shared, id: Result<Path<Uuid>, PathRejection>) -> Answer<InstanceView> {
    let Path(id) = id.map_err(Problem::bad_request)?;
    worker.instance(id).await?.map(Json).map_err(|Unknown { unanswered }| {
        let reasons: String = unanswered.values().map(|why| format!("\n  {why}")).collect();
        Problem::not_found(match Vec::from_iter(unanswered.into_keys()).join(", ").as_str() {
            "" => format!("there is no instance {id}; see `staffel instances list`"),
            domains => format!("there is no instance {id}, unless in a domain that did not answer: {domains}{reasons}"),
        })
    })
}

async fn poisoned(
    State(worker): Shared,
    filter: Result<Query<PoisonFilter>, QueryRejection>,
) -> Answer<Vec<PoisonRow>> {
    Ok(Json(worker.store.poisoned(&filter.map_err(Problem::bad_request)?.0).await?))
}

async fn parked(State(worker): Shared, id: Result<Path<Uuid>, PathRejection>) -> Answer<ParkedDetail> {
    let Path(id) = id.map_err(Problem::bad_request)?;
    let unknown = || {
        Problem::not_found(match worker.peer_names().join(", ").as_str() {
            "" => format!("nothing is parked under the id {id}; see `staffel poison list`"),
            others => format!(
                "nothing is parked under the id {id} in {}; it may be parked in another domain ({others}), so run \
                 this at the one that `staffel instances show` gives for it",
                worker.settings.domain
            ),
        })
    };
    worker.parked(id).await?.map(Json).ok_or_else(unknown)
}

async fn replay(State(worker): Shared, body: Body) -> Answer<Value> {
    let Replay { filter } = read_json(body, FILTER_BYTES_MAX).await?;
    Ok(Json(json!({ "replayed": worker.replay(filter).await? })))
}

pub(crate) async fn read_json<T: DeserializeOwned>(body: Body, limit: usize) -> Result<T, Problem> {
    let body = body::read(body, limit, |_| Ok(())).await?;
    serde_json::from_slice(&body)
        .map_err(|error| Problem::bad_request(format!("the body is not the JSON that is expected: {error}")))
}

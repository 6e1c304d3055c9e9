//! Deploying and undeploying bundles.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::json;
use staffel_bpel::model::Sources;
use staffel_bpel::placement::Placement;
use staffel_limits::{BUNDLE_BYTES_MAX, BUNDLE_FILES_MAX};
use staffel_runtime::{DeployError, Deployed, Undeployed};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::extract::{Path, read_json};
use super::{Answer, Routes, Shared, to_the_end};
use crate::Access;
use crate::problem::Problem;

const BUNDLE_NAME_BYTES_MAX: usize = 200;

/// A bundle on its way to a worker.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Upload {
    name: String,
    /// In Base64, by path.
    pub files: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    /// The keys of a placement file.
    #[schema(value_type = Option<Object>)]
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

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(deploy)).routes(routes!(undeploy))
}

/// Deploys a bundle as a new version. One with errors is answered with 400 and its `findings`.
#[utoipa::path(post, path = "/api/deployments", tag = "deployments", request_body = Upload, responses((status = CREATED, description = "Every worker serves it", body = Deployed)))]
async fn deploy(
    State(worker): Shared,
    Extension(access): Extension<Arc<Access>>,
    body: Body,
) -> Result<Response, Problem> {
    // Base64 takes a third more room.
    let Upload { name, files, placement } = read_json(body, BUNDLE_BYTES_MAX / 2 * 3).await?;
    if name.trim().is_empty()
        || name.len() > BUNDLE_NAME_BYTES_MAX
        || name.contains(|c: char| c.is_control() || c == '/')
    {
        let rule = format!("1 to {BUNDLE_NAME_BYTES_MAX} bytes, with no slash or control character");
        return Err(Problem::bad_request(format!("a bundle's name must have {rule}; rename its folder")));
    }
    let sources = unpack(name, files)?;
    let deployed = match placement.map(|placement| (placement, worker.clone())) {
        Some((placement, worker)) => to_the_end(async move { worker.deploy_placed(sources, placement).await }).await,
        None => worker.deploy(sources).await,
    };
    match deployed {
        Ok(mut deployed) => {
            deployed.controls.extend(access.idle_protection(&worker.catalog()));
            Ok((StatusCode::CREATED, Json(deployed)).into_response())
        }
        Err(error) => refusal(error),
    }
}

pub(super) fn unpack(name: String, files: BTreeMap<String, String>) -> Result<Sources, Problem> {
    let files = files.into_iter().map(|(path, text)| match BASE64_STANDARD.decode(text) {
        Ok(bytes) => Ok((path, bytes)),
        Err(error) => Err(Problem::bad_request(format!("the file {path} is not in Base64: {error}"))),
    });
    let sources = Sources { name, files: files.collect::<Result<_, _>>()? };
    if sources.files.len() > BUNDLE_FILES_MAX || sources.files.values().map(Vec::len).sum::<usize>() > BUNDLE_BYTES_MAX
    {
        let why = format!("a bundle may have {BUNDLE_FILES_MAX} files and {} MiB at most", BUNDLE_BYTES_MAX >> 20);
        return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, why));
    }
    Ok(sources)
}

pub(super) fn refusal(error: DeployError) -> Result<Response, Problem> {
    match error {
        DeployError::Store(error) => Err(error.into()),
        DeployError::Refused(why) => Err(Problem::new(StatusCode::CONFLICT, why)),
        DeployError::Invalid(ref findings) | DeployError::Misplaced { ref findings, .. } => {
            let body = json!({ "error": error.to_string(), "findings": findings });
            Ok((StatusCode::BAD_REQUEST, Json(body)).into_response())
        }
    }
}

/// Starts no more instances of a bundle.
#[utoipa::path(delete, path = "/api/deployments/{name}", tag = "deployments", params(("name" = String, Path)), responses((status = OK, description = "It is retired", body = Undeployed)))]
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

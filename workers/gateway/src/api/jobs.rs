//! The requests to a service in a space, as jobs for programs.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_bpel::model::SpaceAddress;
use staffel_bpel::wire::{parameter_of, soap};
use staffel_runtime::spaces::{Job, JobAnswer, JobFormat, JobId, JobWish};
use staffel_tuples::Field;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::asked::{Asked, lease_time};
use super::extract::Path;
use super::{Answer, Routes, Shared};
use crate::problem::Problem;
use crate::services::header;

const DEFAULT_LEASE: &str = "5m";

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Fetch {
    /// A registered provider. Without one, only requests for any provider are fetched.
    provider: Option<String>,
    /// Only requests for this one.
    operation: Option<String>,
    /// By default `5m`.
    lease_for: Option<String>,
    /// How long to wait for one. By default, and at most, as long as callers wait for replies.
    timeout: Option<String>,
    #[serde(default)]
    format: JobFormat,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Extension {
    /// From now.
    lease_for: String,
}

#[derive(Serialize, ToSchema)]
struct Extended {
    leased_until: Timestamp,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(fetch_job)).routes(routes!(extend_job)).routes(routes!(answer_job))
}

pub fn address(space: &str, service: &str) -> Result<SpaceAddress, Problem> {
    SpaceAddress::new(space, service).map_err(Problem::bad_request)
}

/// Takes the oldest request under a lease, or waits for one.
#[utoipa::path(post, path = "/api/spaces/{space}/services/{service}/fetch", tag = "jobs", params(("space" = String, Path), ("service" = String, Path)), request_body = Fetch, responses((status = OK, description = "It is the caller's", body = Job), (status = NO_CONTENT, description = "There was none in time")))]
async fn fetch_job(
    State(worker): Shared,
    Path((space, service)): Path<(String, String)>,
    asked: Asked,
) -> Result<Response, Problem> {
    let Fetch { provider, operation, lease_for, timeout, format } = asked.json()?;
    let wish =
        JobWish { provider, operation, format, lease_for: lease_time(lease_for.as_deref().unwrap_or(DEFAULT_LEASE))? };
    match worker.fetch_job(address(&space, &service)?, wish, asked.asking(timeout.as_deref())?).await? {
        Some(job) => Ok(Json(job).into_response()),
        None => asked.require_seat().map(|()| StatusCode::NO_CONTENT.into_response()),
    }
}

/// Moves the end of a job's lease.
#[utoipa::path(post, path = "/api/spaces/{space}/services/{service}/jobs/{job}/extend", tag = "jobs", params(("space" = String, Path), ("service" = String, Path), ("job" = String, Path)), request_body = Extension, responses((status = OK, description = "It is still the caller's", body = Extended)))]
async fn extend_job(
    State(worker): Shared,
    Path((space, service, job)): Path<(String, String, String)>,
    asked: Asked,
) -> Answer<Extended> {
    let (job, time) = (job.parse().map_err(Problem::bad_request)?, lease_time(&asked.json::<Extension>()?.lease_for)?);
    Ok(Json(Extended { leased_until: worker.extend_job(address(&space, &service)?, job, time).await? }))
}

/// Ends a job: with `reply` or `fault` and a body in JSON or XML, with `done`, or with `fail` and a reason as text.
#[utoipa::path(post, path = "/api/spaces/{space}/services/{service}/jobs/{job}/{ending}", tag = "jobs", params(("space" = String, Path), ("service" = String, Path), ("job" = String, Path), ("ending" = String, Path)), request_body = serde_json::Value, responses((status = NO_CONTENT, description = "It is committed")))]
async fn answer_job(
    State(worker): Shared,
    Path((space, service, job, ending)): Path<(String, String, String, String)>,
    asked: Asked,
) -> Result<StatusCode, Problem> {
    let answer = match &*ending {
        "reply" => JobAnswer::Reply(content(&asked)?),
        "fault" => JobAnswer::Fault(content(&asked)?),
        "done" => JobAnswer::Done,
        "fail" => JobAnswer::Failure(String::from_utf8_lossy(&asked.body.bytes).into()),
        _ => return Err(Problem::not_found("a job ends with reply, fault, done or fail")),
    };
    let job: JobId = job.parse().map_err(Problem::bad_request)?;
    worker.answer_job(address(&space, &service)?, job, answer, asked.asking(None)?).await?;
    Ok(StatusCode::NO_CONTENT)
}

fn content(asked: &Asked) -> Result<Field, Problem> {
    let content_type = header(&asked.head, CONTENT_TYPE.as_str()).unwrap_or_default();
    if !content_type.contains("xml") {
        return JobAnswer::json(&asked.body.bytes).map_err(Problem::bad_request);
    }
    let text =
        staffel_xml::decode(&asked.body.bytes, parameter_of(content_type, "charset")).map_err(Problem::bad_request)?;
    Ok(Field::Xml(soap::enveloped(&text).map_err(Problem::bad_request)?.into_owned()))
}

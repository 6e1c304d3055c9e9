//! Submitting a process with its input, and collecting its result.

use std::collections::BTreeMap;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use staffel_bpel::model::Format;
use staffel_bpel::wire::soap;
use staffel_limits::{BUNDLE_BYTES_MAX, MESSAGE_BYTES_MAX};
use staffel_runtime::Worker;
use staffel_runtime::ad_hoc::{self, Collected};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;
use uuid::Uuid;

use super::asked::duration;
use super::deployments::{refusal, unpack};
use super::extract::{Path, Query, read_json};
use super::{Answer, Routes, Shared, to_the_end};
use crate::entrance::{self, Hints, Input};
use crate::problem::Problem;
use crate::services::key_and_caller;
use crate::talk;

/// It has either `input` or `xml`.
#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AdHocProcess {
    /// A bundle's, in Base64, by path.
    pub files: BTreeMap<String, String>,
    /// The first message, as JSON.
    pub input: Option<Value>,
    /// The same as XML, with or without an envelope.
    pub xml: Option<String>,
    /// Where it goes, if it fits several.
    pub service: Option<String>,
    pub operation: Option<String>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Submitted {
    pub instance: Uuid,
    /// Where further messages reach it.
    pub service: String,
    /// Those that it has been taken to.
    pub domains: Vec<String>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Patience {
    /// How long to wait for its reply or its end. By default, and at most, as long as callers wait for replies.
    timeout: Option<String>,
}

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(submit)).routes(routes!(collect))
}

/// Starts one instance of a process that is not deployed. One with errors is answered with 400 and its `findings`.
#[utoipa::path(post, path = "/api/ad-hoc", tag = "ad-hoc", request_body = AdHocProcess, responses((status = CREATED, description = "It has started", body = Submitted)))]
async fn submit(State(worker): Shared, headers: HeaderMap, body: Body) -> Result<Response, Problem> {
    let mut process: AdHocProcess = read_json(body, BUNDLE_BYTES_MAX / 2 * 3 + MESSAGE_BYTES_MAX).await?;
    let (text, format) = match (process.input.take(), process.xml.take()) {
        (Some(json), None) => (json.to_string(), Format::Json),
        (None, Some(xml)) => (soap::enveloped(&xml).map_err(Problem::bad_request)?.into_owned(), Format::Soap),
        _ => return Err(Problem::bad_request("give the first message as either `input` or `xml`")),
    };
    if text.len() > MESSAGE_BYTES_MAX {
        let why = format!("the input may have {} MiB at most", MESSAGE_BYTES_MAX >> 20);
        return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, why));
    }
    let sources = unpack(String::new(), process.files)?;
    to_the_end(async move {
        let (bundle, domains) = match worker.stage_ad_hoc(sources).await {
            Ok(staged) => staged,
            Err(error) => return refusal(error),
        };
        let hints = Hints {
            bundle: Some(&bundle),
            service: process.service.as_deref(),
            operation: process.operation.as_deref(),
        };
        let started = start(&worker, (&text, format), hints, &headers).await;
        // If this fails, a chore does it later.
        _ = worker.undeploy(&bundle).await;
        let (instance, service) = started?;
        Ok((StatusCode::CREATED, Json(Submitted { instance, service, domains })).into_response())
    })
    .await
}

async fn start(
    worker: &Worker,
    (text, format): (&str, Format),
    hints: Hints<'_>,
    headers: &HeaderMap,
) -> Result<(Uuid, String), Problem> {
    let input = if format == Format::Json { Input::Json(text.as_bytes()) } else { Input::Envelope(text) };
    let (catalog, (key, caller)) = (worker.catalog(), key_and_caller(headers)?);
    let (service, operation) = entrance::choose(&catalog, input, hints).map_err(Problem::bad_request)?;
    let offer = &catalog.offers(&service)[0];
    // Its message would be stored, and outlast its version.
    let paused = || Problem::new(StatusCode::CONFLICT, "an operator has paused it; see `staffel processes list`");
    if offer.is_paused() {
        return Err(paused());
    }
    let request = talk::Request { service: &service, content: input.to(&operation), key, caller, trace: None };
    let answer = talk::send(worker, request, Some(ad_hoc::requester(&service, &operation, format))).await?;
    let instance = answer.instance.ok_or_else(paused)?;
    Ok((instance, worker.service_of_ad_hoc(instance, offer.written_name()).await.ok().flatten().unwrap_or(service)))
}

/// Waits for the reply of an ad-hoc process, or for its end. It can be collected until its instance is purged.
#[utoipa::path(get, path = "/api/ad-hoc/{id}", tag = "ad-hoc", params(("id" = Uuid, Path), Patience), responses((status = OK, description = "How it stands", body = Collected)))]
async fn collect(
    State(worker): Shared,
    Path(id): Path<Uuid>,
    Query(Patience { timeout }): Query<Patience>,
) -> Answer<Collected> {
    let patience = timeout.map_or(Ok(Duration::MAX), |text| duration("timeout", &text))?;
    Ok(Json(worker.collect(id, patience).await?))
}

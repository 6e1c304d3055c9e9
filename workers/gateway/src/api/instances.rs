//! Instances: finding, showing and steering them.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use staffel_bpel::wire::Correction;
use staffel_runtime::border::{InstanceView, Unknown};
use staffel_runtime::operations::{Action, Assignment, FrameId, Outcome};
use staffel_space::EntryFilter;
use staffel_space::filter::InstanceFilter;
use staffel_space::listing::InstanceRow;
use utoipa::ToSchema;
use utoipa_axum::routes;
use uuid::Uuid;

use super::extract::{Given, Path, Query};
use super::selection::{bulk_request, remark, shorten};
use super::{Answer, Routes, Shared};
use crate::problem::Problem;

bulk_request!(InstanceOrder of Instances(InstanceFilter) {
    /// For the history.
    reason: Option<String>,
});

bulk_request!(SetOrder of Instances(InstanceFilter) {
    /// `name`, or `name.part`.
    variable: String,
    scope: Option<String>,
    scope_instance: Option<String>,
    value: Correction,
});

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewValue {
    /// `name`, or `name.part`.
    variable: String,
    /// Needed if several scopes declare that name.
    scope: Option<String>,
    /// Needed if its scope runs several times at once.
    scope_instance: Option<String>,
    value: Correction,
}

impl NewValue {
    pub fn into_assignment(self) -> Result<Assignment, Problem> {
        let NewValue { variable, scope, scope_instance, value } = self;
        let frame = scope_instance.map(|digits| digits.parse().map(FrameId)).transpose();
        let frame = frame.map_err(|_| Problem::bad_request("a scope instance is a whole number"))?;
        Ok(Assignment { variable, scope, frame, value })
    }
}

pub fn routes() -> Routes {
    let reading = Routes::new().routes(routes!(list_instances)).routes(routes!(show_instance));
    reading.routes(routes!(suspend)).routes(routes!(resume)).routes(routes!(terminate)).routes(routes!(set_variable))
}

/// The instances of this domain.
#[utoipa::path(get, path = "/api/instances", tag = "instances", params(InstanceFilter), responses((status = OK, description = "Found", body = Vec<InstanceRow>)))]
async fn list_instances(State(worker): Shared, Query(mut filter): Query<InstanceFilter>) -> Answer<Vec<InstanceRow>> {
    shorten(&worker, &mut filter.process).await?;
    Ok(Json(worker.store.instances(&filter).await?))
}

/// An instance, with the tokens and history of all its domains.
#[utoipa::path(get, path = "/api/instances/{id}", tag = "instances", params(("id" = Uuid, Path)), responses((status = OK, description = "Found", body = InstanceView)))]
async fn show_instance(State(worker): Shared, Path(id): Path<Uuid>) -> Answer<InstanceView> {
    let (found, filter) = (worker.instance(id).await?, EntryFilter { id: Some(id), ..EntryFilter::default() });
    if found.is_err() && !worker.store.archive().entries(&filter).await?.is_empty() {
        return Err(Problem::not_found(format!("{id} has been archived; open it with `staffel archive get {id}`")));
    }
    found.map(Json).map_err(|Unknown { unanswered }| {
        let reasons: String = unanswered.values().map(|why| format!("\n  {why}")).collect();
        Problem::not_found(match Vec::from_iter(unanswered.into_keys()).join(", ").as_str() {
            "" => format!("there is no instance {id}; see `staffel instances list`"),
            domains => format!("there is no instance {id}, unless in a domain that did not answer: {domains}{reasons}"),
        })
    })
}

/// Takes no step and starts no call until they are resumed. A filter with no status means the unfinished ones.
#[utoipa::path(post, path = "/api/instances/suspend", tag = "instances", request_body = InstanceOrder, responses((status = OK, description = "What was done", body = Outcome)))]
async fn suspend(State(worker): Shared, Given(mut request): Given<InstanceOrder>) -> Answer<Outcome> {
    let action = Action::Suspend { reason: remark(request.reason.take())? };
    request.carry_out(worker, action).await
}

/// Lets suspended instances go on, with all that has arrived meanwhile.
#[utoipa::path(post, path = "/api/instances/resume", tag = "instances", request_body = InstanceOrder, responses((status = OK, description = "What was done", body = Outcome)))]
async fn resume(State(worker): Shared, Given(mut request): Given<InstanceOrder>) -> Answer<Outcome> {
    let action = Action::Resume { reason: remark(request.reason.take())? };
    request.carry_out(worker, action).await
}

/// Ends instances at once, as `exit` does: no handler runs.
#[utoipa::path(post, path = "/api/instances/terminate", tag = "instances", request_body = InstanceOrder, responses((status = OK, description = "What was done", body = Outcome)))]
async fn terminate(State(worker): Shared, Given(mut request): Given<InstanceOrder>) -> Answer<Outcome> {
    let action = Action::Terminate { reason: remark(request.reason.take())? };
    request.carry_out(worker, action).await
}

/// Gives a variable another value.
#[utoipa::path(post, path = "/api/instances/set", tag = "instances", request_body = SetOrder, responses((status = OK, description = "What was done", body = Outcome)))]
async fn set_variable(State(worker): Shared, Given(mut request): Given<SetOrder>) -> Answer<Outcome> {
    let (variable, value) = (request.variable.clone(), request.value.clone());
    let new = NewValue { variable, scope: request.scope.take(), scope_instance: request.scope_instance.take(), value };
    let action = Action::Set(new.into_assignment()?);
    request.carry_out(worker, action).await
}

//! Tuple spaces.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use staffel_limits::{OPERATIONS_AT_ONCE_MAX, TUPLES_AT_ONCE_MAX};
use staffel_runtime::Worker;
use staffel_runtime::spaces::no_space;
use staffel_space::SpaceRow;
use staffel_tuples::Operation;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::asked::Asked;
use super::extract::Path;
use super::steps::{Step, counted};
use super::{Answer, Routes, Shared};
use crate::access::Reach;
use crate::problem::Problem;

#[derive(Serialize, ToSchema)]
struct RemovedSpace {
    /// How many it held.
    tuples: u64,
}

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_spaces))
        .routes(routes!(show_space, create_space, remove_space))
        .routes(routes!(operate))
}

/// All spaces, by name.
#[utoipa::path(get, path = "/api/spaces", tag = "spaces", responses((status = OK, description = "Found", body = Vec<SpaceRow>)))]
async fn list_spaces(State(worker): Shared) -> Answer<Vec<SpaceRow>> {
    Ok(Json(worker.store.spaces(None, true).await?))
}

/// One space, with its blacklist.
#[utoipa::path(get, path = "/api/spaces/{space}", tag = "spaces", params(("space" = String, Path)), responses((status = OK, description = "Found", body = SpaceRow)))]
async fn show_space(State(worker): Shared, Path(space): Path<String>) -> Answer<SpaceRow> {
    Ok(Json(worker.store.spaces(Some(&space), true).await?.pop().ok_or_else(|| no_space(&space))?))
}

/// Creates a space, unless it exists.
#[utoipa::path(put, path = "/api/spaces/{space}", tag = "spaces", params(("space" = String, Path)), responses((status = CREATED, description = "It is new"), (status = NO_CONTENT, description = "It was there")))]
async fn create_space(State(worker): Shared, Path(space): Path<String>) -> Result<StatusCode, Problem> {
    Ok(if worker.create_space(&space).await? { StatusCode::CREATED } else { StatusCode::NO_CONTENT })
}

/// Removes a space with its tuples and providers, unless a deployed process uses it.
#[utoipa::path(delete, path = "/api/spaces/{space}", tag = "spaces", params(("space" = String, Path)), responses((status = OK, description = "It is gone", body = RemovedSpace)))]
async fn remove_space(State(worker): Shared, Path(space): Path<String>) -> Answer<RemovedSpace> {
    Ok(Json(RemovedSpace { tuples: worker.remove_space(&space).await? }))
}

/// One operation, or with `transaction` several that commit together.
#[utoipa::path(post, path = "/api/spaces/{space}/{operation}", tag = "spaces", params(("space" = String, Path), ("operation" = String, Path)), request_body = Step, responses((status = OK, description = "Its outcome: `tuples`, `count`, and any `lease`, `attempt` and `next`. For a transaction, an array of those", body = serde_json::Value), (status = NO_CONTENT, description = "There was no match in time, and nothing was done")))]
async fn operate(
    State(worker): Shared,
    Path((space, name)): Path<(String, String)>,
    asked: Asked,
) -> Result<Response, Problem> {
    let mut step: Step = asked.json()?;
    let (asking, is_transaction) = (asked.asking(step.timeout.take().as_deref())?, name == "transaction");
    let steps = match is_transaction {
        true => transaction(step, &space, asked.head.extensions.get(), &worker)?,
        false => vec![(space, step.into_operation(&name, &worker)?)],
    };
    let Some(outcomes) = worker.operate(steps, asking).await? else {
        return asked.require_seat().map(|()| StatusCode::NO_CONTENT.into_response());
    };
    let json = if is_transaction { serde_json::to_vec(&outcomes) } else { serde_json::to_vec(&outcomes[0]) };
    Ok(([(CONTENT_TYPE, "application/json")], asked.body.reply(json.expect("its keys are strings"))).into_response())
}

fn transaction(
    mut whole: Step,
    space: &str,
    reach: Option<&Reach>,
    worker: &Worker,
) -> Result<Vec<(String, Operation)>, Problem> {
    let steps = counted(whole.operations.take().unwrap_or_default(), "operations", OPERATIONS_AT_ONCE_MAX)?;
    whole.require_spent("transaction")?;
    let read = |mut step: Step| {
        let space = step.space.take().unwrap_or_else(|| space.to_owned());
        if let Some(reach) = reach.filter(|reach| !reach.has_space(&space)) {
            return Err(Problem::new(StatusCode::FORBIDDEN, format!("this token opens only {reach}")));
        }
        let name = step.op.take().ok_or_else(|| Problem::bad_request("`op` is missing"))?;
        Ok((space, step.into_operation(&name, worker)?))
    };
    let numbered =
        |problem: Problem, at| Problem { message: format!("operation {at}: {}", problem.message), ..problem };
    let steps = steps.into_iter().zip(1..).map(|(step, at)| read(step).map_err(|problem| numbered(problem, at)));
    let steps: Vec<_> = steps.collect::<Result<_, _>>()?;
    let written = steps.iter().map(|(_, it)| if let Operation::Write(tuples) = it { tuples.len() } else { 0 });
    if written.sum::<usize>() > TUPLES_AT_ONCE_MAX {
        return Err(Problem::bad_request(format!("a transaction may write {TUPLES_AT_ONCE_MAX} tuples at most")));
    }
    Ok(steps)
}

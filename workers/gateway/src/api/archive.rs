//! The archive: its nodes, its index and its containers. No secret key comes here.

use axum::Json;
use axum::body::{Body, HttpBody};
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use serde_json::{Value, json};
use staffel_archive::{
    ArchiveError, ArchiveStatus, ContainerDetail, ContainerPaging, ContainerRow, Deleted, Found, Joining, NewFile,
    Recovery, Stored,
};
use staffel_custody::{Deletion, Entry, Key, Ownership};
use staffel_limits::BODY_TIME_MAX;
use staffel_space::EntryFilter;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;
use utoipa::IntoParams;
use utoipa_axum::routes;
use uuid::Uuid;

use super::extract::{Given, Path, Query};
use super::{Answer, Routes, Shared, to_the_end};
use crate::problem::Problem;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Size {
    #[serde(default)]
    bytes: u64,
}

pub fn routes() -> Routes {
    let nodes =
        [routes!(archive_status), routes!(join), routes!(retire), routes!(own), routes!(room), routes!(check_own)];
    let index = [routes!(list_entries), routes!(recover), routes!(index_container)];
    let containers = [
        routes!(list_containers, put_file),
        routes!(show_container),
        routes!(download),
        routes!(check_container),
        routes!(delete_container),
    ];
    nodes.into_iter().chain(index).chain(containers).fold(Routes::new(), Routes::routes)
}

/// The nodes, and whom containers are sealed for.
#[utoipa::path(get, path = "/api/archive", tag = "archive", responses((status = OK, description = "Found", body = ArchiveStatus)))]
async fn archive_status(State(worker): Shared) -> Answer<ArchiveStatus> {
    Ok(Json(worker.archive().status().await?))
}

/// Makes this domain a node, or replaces what it has declared.
#[utoipa::path(post, path = "/api/archive/join", tag = "archive", request_body = Joining, responses((status = OK, description = "It has joined", body = ArchiveStatus)))]
async fn join(State(worker): Shared, Given(joining): Given<Joining>) -> Answer<ArchiveStatus> {
    to_the_end(async move {
        let detail = format!("{}, {}, {} bytes", joining.region, joining.operator, joining.quota_bytes);
        worker.join_archive(joining).await?;
        worker.record("join", "archive".into(), Some(detail), 1).await;
        archive_status(State(worker)).await
    })
    .await
}

/// Hands this node's copies on to the others.
#[utoipa::path(post, path = "/api/archive/retire", tag = "archive", responses((status = OK, description = "It has begun", body = ArchiveStatus)))]
async fn retire(State(worker): Shared) -> Answer<ArchiveStatus> {
    worker.archive().retire().await?;
    worker.record("retire", "archive".into(), None, 1).await;
    archive_status(State(worker)).await
}

/// Sets the owners and the copies of this domain's new containers.
#[utoipa::path(post, path = "/api/archive/own", tag = "archive", request_body = Ownership, responses((status = OK, description = "It is set", body = ArchiveStatus)))]
async fn own(State(worker): Shared, Given(ownership): Given<Ownership>) -> Answer<ArchiveStatus> {
    let detail = format!("{} copies, for {:.200}", ownership.copies, ownership.owners.join(" "));
    worker.archive().own(ownership).await?;
    worker.record("set", "archive".into(), Some(detail), 1).await;
    archive_status(State(worker)).await
}

/// Is refused as a file of that size would be.
#[utoipa::path(get, path = "/api/archive/room", tag = "archive", params(Size), responses((status = OK, description = "There is room", body = Object)))]
async fn room(State(worker): Shared, Query(Size { bytes }): Query<Size>) -> Answer<Value> {
    worker.archive().draft(bytes).await?;
    Ok(Json(json!({ "bytes": bytes })))
}

/// Begins to verify all copies that this node holds.
#[utoipa::path(post, path = "/api/archive/check", tag = "archive", responses((status = OK, description = "It has begun", body = ArchiveStatus)))]
async fn check_own(State(worker): Shared) -> Answer<ArchiveStatus> {
    worker.archive().doubt().await?;
    archive_status(State(worker)).await
}

/// The instances and files that this domain has archived.
#[utoipa::path(get, path = "/api/archive/entries", tag = "archive", params(EntryFilter), responses((status = OK, description = "Found", body = Vec<Entry>)))]
async fn list_entries(State(worker): Shared, Query(filter): Query<EntryFilter>) -> Answer<Vec<Entry>> {
    Ok(Json(worker.store.archive().entries(&filter).await?))
}

/// Asks all nodes for a page of an owner's containers.
#[utoipa::path(post, path = "/api/archive/recover", tag = "archive", request_body = Recovery, responses((status = OK, description = "Found", body = Found)))]
async fn recover(State(worker): Shared, Given(recovery): Given<Recovery>) -> Answer<Found> {
    Ok(Json(worker.archive().recover(recovery).await?))
}

/// Adds the entries of a container's manifest to the index.
#[utoipa::path(post, path = "/api/archive/containers/{id}/entries", tag = "archive", params(("id" = Uuid, Path)), request_body = Vec<Entry>, responses((status = OK, description = "Their number, as `entries`", body = Object)))]
async fn index_container(
    State(worker): Shared,
    Path(id): Path<Uuid>,
    Given(entries): Given<Vec<Entry>>,
) -> Answer<Value> {
    let count = entries.len();
    worker.archive().index(id, entries).await?;
    Ok(Json(json!({ "entries": count })))
}

/// Those that this domain holds or has in its index.
#[utoipa::path(get, path = "/api/archive/containers", tag = "archive", params(ContainerPaging), responses((status = OK, description = "Found", body = Vec<ContainerRow>)))]
async fn list_containers(State(worker): Shared, Query(paging): Query<ContainerPaging>) -> Answer<Vec<ContainerRow>> {
    Ok(Json(worker.archive().containers(paging).await?))
}

/// Seals a file, and answers once all its copies are verified. It needs a `Content-Length`.
#[utoipa::path(post, path = "/api/archive/containers", tag = "archive", params(("name" = String, Query), ("key" = Option<Vec<String>>, Query, description = "`name=value`")), request_body(content = String, content_type = "application/octet-stream"), responses((status = OK, description = "It is archived", body = Stored)))]
async fn put_file(State(worker): Shared, Query(query): Query<Vec<(String, String)>>, body: Body) -> Answer<Stored> {
    let bytes = body
        .size_hint()
        .exact()
        .ok_or_else(|| Problem::new(StatusCode::LENGTH_REQUIRED, "a file needs a Content-Length"))?;
    let mut file = NewFile { name: String::new(), keys: Vec::new(), bytes };
    for (parameter, text) in query {
        match (&*parameter, text.split_once('=')) {
            ("name", _) => file.name = text,
            ("key", Some((name, value))) => file.keys.push(Key { name: name.into(), value: value.into() }),
            _ => return Err(Problem::bad_request("a file has a `name`, and any number of `key`s such as case=4711")),
        }
    }
    let content = stream::unfold(body.into_data_stream(), |mut body| async move {
        let cut = |why: String| ArchiveError::Invalid(format!("the file has not arrived: {why}"));
        match timeout(BODY_TIME_MAX, body.next()).await {
            Ok(piece) => Some((piece?.map_err(|error| cut(error.to_string())), body)),
            Err(_) => Some((Err(cut(format!("nothing came for {BODY_TIME_MAX:?}"))), body)),
        }
    });
    Ok(Json(to_the_end(async move { worker.archive().put(file, content.boxed()).await }).await?))
}

/// A container, and what each node has of it.
#[utoipa::path(get, path = "/api/archive/containers/{id}", tag = "archive", params(("id" = Uuid, Path)), responses((status = OK, description = "Found", body = ContainerDetail)))]
async fn show_container(State(worker): Shared, Path(id): Path<Uuid>) -> Answer<ContainerDetail> {
    Ok(Json(worker.archive().container(id).await?))
}

/// The encrypted file. It is cut short if it turns out not to fit its label.
#[utoipa::path(get, path = "/api/archive/containers/{id}/sealed", tag = "archive", params(("id" = Uuid, Path)), responses((status = OK, description = "Found", body = String, content_type = "application/octet-stream")))]
async fn download(State(worker): Shared, Path(id): Path<Uuid>) -> Result<Response, Problem> {
    let ((begin, begun), (pass, mut passed)) = (oneshot::channel(), mpsc::channel(1));
    tokio::spawn(async move {
        let (label, mut pieces) = match worker.archive().download(id).await {
            Ok(found) => found,
            Err(error) => return drop(begin.send(Err(error))),
        };
        _ = begin.send(Ok(label.bytes));
        while let Some(piece) = pieces.next().await
            && pass.send(piece).await.is_ok()
        {}
    });
    let bytes = begun.await.expect("it says how it has begun")?;
    let head = [(CONTENT_TYPE, "application/octet-stream".to_owned()), (CONTENT_LENGTH, bytes.to_string())];
    Ok((head, Body::from_stream(stream::poll_fn(move |context| passed.poll_recv(context)))).into_response())
}

/// Has all its copies verified now, and repaired if need be.
#[utoipa::path(post, path = "/api/archive/containers/{id}/check", tag = "archive", params(("id" = Uuid, Path)), responses((status = OK, description = "How it is now", body = ContainerDetail)))]
async fn check_container(State(worker): Shared, Path(id): Path<Uuid>) -> Answer<ContainerDetail> {
    Ok(Json(to_the_end(async move { worker.archive().check(id).await }).await?))
}

/// Deletes it everywhere, on its owner's signature.
#[utoipa::path(post, path = "/api/archive/containers/{id}/delete", tag = "archive", params(("id" = Uuid, Path)), request_body = Deletion, responses((status = OK, description = "It is deleted", body = Deleted)))]
async fn delete_container(
    State(worker): Shared,
    Path(id): Path<Uuid>,
    Given(deletion): Given<Deletion>,
) -> Answer<Deleted> {
    to_the_end(async move {
        let deleted = worker.archive().delete(id, &deletion).await?;
        worker.record("delete", format!("container {id}"), Some(format!("by {}", deletion.owner)), 1).await;
        Ok(Json(deleted))
    })
    .await
}

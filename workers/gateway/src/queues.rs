//! Messages to queues over HTTP, in XML or JSON.

use std::sync::Arc;

use axum::extract::{Path, Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use axum::{Json, Router};
use serde::{Deserialize, Serialize};
use staffel_bpel::wire::parameter_of;
use staffel_rules::{Kind, Message, Queue};
use staffel_runtime::queues::{Enqueued, Sending, Served};
use staffel_runtime::{Catalog, Idempotency, Refusal, Worker};
use staffel_xml::{Tree, parse_json};
use tokio::time::Instant;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::Access;
use crate::body::Room;
use crate::problem::{Problem, XML_CONTENT_TYPE};
use crate::services::{by_address, challenge, header, key_and_caller, service_at};
use crate::talk::{no_effect, refused};
use crate::waiting::Seats;

const MESSAGE_HEADER: &str = "staffel-message";

#[derive(Clone, Copy)]
pub enum Body<'a> {
    Xml(&'a str),
    Json(&'a [u8]),
}

pub struct Posted<'a> {
    pub bundle: &'a str,
    pub queue: &'a str,
    pub body: Body<'a>,
    pub idempotency: Option<Idempotency<'a>>,
    /// An operator may send to any queue but one of replies, and others only to a gateway.
    pub is_operator: bool,
}

pub struct Accepted {
    pub id: Uuid,
    /// In the format of the request.
    pub reply: Option<Vec<u8>>,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub struct Receipt {
    /// The message's.
    pub id: Uuid,
}

pub(crate) fn routes() -> Router<Arc<Worker>> {
    Router::new().route("/queues/{bundle}/{queue}", any(serve))
}

async fn serve(
    State(worker): State<Arc<Worker>>,
    Path((bundle, queue)): Path<(String, String)>,
    request: Request,
) -> Response {
    // A WSDL may have this path for its address.
    if worker.catalog().applications.get(&bundle).is_none() && service_at(&worker, request.uri().path()).await.is_some()
    {
        return by_address(State(worker), request).await;
    }
    let name = format!("{bundle}/{queue}");
    if !request.extensions().get::<Arc<Access>>().expect("the router adds it").opens(&name, request.headers()) {
        return challenge(&name, Problem::into_response);
    }
    if request.method() != Method::POST {
        return Problem::new(StatusCode::METHOD_NOT_ALLOWED, "messages are sent with POST").into_response();
    }
    post(&worker, (&bundle, &queue), request, false).await.into_response()
}

pub(crate) async fn post(
    worker: &Worker,
    (bundle, queue): (&str, &str),
    request: Request,
    is_operator: bool,
) -> Result<Response, Problem> {
    let (head, body) = request.into_parts();
    let content_type = header(&head, CONTENT_TYPE.as_str()).unwrap_or_default().to_ascii_lowercase();
    let media_type = content_type.split(';').next().unwrap_or_default().trim();
    if !media_type.ends_with("xml") && !media_type.ends_with("json") {
        let why = "send the message with the Content-Type application/xml or application/json";
        return Err(Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, why));
    }
    let admitted = head.extensions.get::<Room>().expect("the router adds it").admit(body).await?;
    let xml = media_type
        .ends_with("xml")
        .then(|| staffel_xml::decode(&admitted.bytes, parameter_of(&content_type, "charset")));
    let xml = xml.transpose().map_err(Problem::bad_request)?;
    let ((key, caller), body) =
        (key_and_caller(&head.headers)?, xml.as_deref().map_or(Body::Json(&admitted.bytes), Body::Xml));
    let posted = Posted { bundle, queue, body, idempotency: key.map(|key| Idempotency { key, caller }), is_operator };
    let _seat = seat(&head, &worker.catalog(), &posted)?;
    let Accepted { id, reply } = exchange(worker, &posted).await?;
    let (named, reply_type) =
        ([(MESSAGE_HEADER, id.to_string())], if xml.is_some() { XML_CONTENT_TYPE } else { "application/json" });
    Ok(match reply {
        Some(reply) => (named, [(CONTENT_TYPE, reply_type)], admitted.reply(reply)).into_response(),
        None => (StatusCode::ACCEPTED, named, Json(Receipt { id })).into_response(),
    })
}

fn seat(head: &Parts, catalog: &Catalog, posted: &Posted) -> Result<Option<impl Send + use<>>, Problem> {
    let wants_reply = find(catalog, posted).is_ok_and(|(_, queue)| queue.response.is_some());
    let full = || no_effect(StatusCode::SERVICE_UNAVAILABLE, "too many callers wait for replies at this worker");
    head.extensions.get::<Seats>().filter(|_| wants_reply).map(|seats| seats.try_take().ok_or_else(full)).transpose()
}

pub async fn exchange(worker: &Worker, posted: &Posted<'_>) -> Result<Accepted, Problem> {
    let (mut catalog, since) = (worker.catalog(), Instant::now());
    loop {
        let (served, queue, message) = match understand(&catalog, posted) {
            Ok(understood) => understood,
            // This worker may not have heard of a deploy yet.
            Err(problem) => match worker.refresh_catalog().await {
                Ok(newer) if newer.generation != catalog.generation => {
                    catalog = newer;
                    continue;
                }
                Err(error) if problem.status == StatusCode::NOT_FOUND => return Err(error.into()),
                _ => return Err(problem),
            },
        };
        let sending =
            Sending { generation: catalog.generation, served, queue, message, idempotency: posted.idempotency, since };
        match worker.enqueue(sending).await {
            Ok(Enqueued::Accepted { id, reply }) => {
                let replies = queue.response.map(|index| &served.application().queues[index]);
                let reply = reply.zip(replies).map(|(reply, replies)| match posted.body {
                    Body::Xml(_) => reply.to_xml().into_bytes(),
                    Body::Json(_) => replies.tree_as_json(&reply, &served.program().shapes),
                });
                return Ok(Accepted { id, reply });
            }
            Ok(Enqueued::NoReplyYet { id }) => {
                let state = id.map_or("the message may yet take effect".into(), |id| {
                    format!("the message {id} has been accepted")
                });
                let why = format!(
                    "there is no reply yet, and {state}; with an Idempotency-Key, a repeat waits for the same reply"
                );
                return Err(Problem::new(StatusCode::GATEWAY_TIMEOUT, why));
            }
            Err(Refusal::Outdated) => catalog = worker.catalog(),
            Err(refusal) => return Err(refused(refusal)),
        }
    }
}

pub fn understand<'c>(catalog: &'c Catalog, posted: &Posted) -> Result<(&'c Served, &'c Queue, Message), Problem> {
    let (served, queue) = find(catalog, posted)?;
    let (shapes, schemas) = (&served.program().shapes, &served.program().schemas);
    let message = match posted.body {
        Body::Xml(text) => Tree::parse(text).map(Message::of).map_err(|error| format!("malformed XML at {error}")),
        Body::Json(bytes) => parse_json(bytes)
            .map_err(|error| format!("malformed JSON: {error}"))
            .and_then(|value| queue.read_json(&value, shapes, None)),
    };
    let message = message.and_then(|message| queue.admit(&message, shapes, schemas).map(|()| message));
    Ok((served, queue, message.map_err(Problem::bad_request)?))
}

fn find<'c>(
    catalog: &'c Catalog,
    Posted { bundle, queue: name, is_operator, .. }: &Posted,
) -> Result<(&'c Served, &'c Queue), Problem> {
    let served = catalog.applications.get(bundle);
    match served.and_then(|it| Some((it, it.application().queues.iter().find(|queue| queue.name == *name)?))) {
        Some((served, queue)) if queue.kind == Kind::FromHttp => Ok((served, queue)),
        _ if !is_operator => {
            Err(Problem::not_found(format!("{bundle}/{name} is no queue that takes messages over HTTP")))
        }
        Some((_, queue)) if queue.kind == Kind::Reply => Err(Problem::bad_request("only rules can enqueue replies")),
        found => {
            found.ok_or_else(|| Problem::not_found(format!("there is no queue {bundle}/{name}; see `staffel queues`")))
        }
    }
}

//! The HTTP routes of deployed services.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, Request, State};
use axum::http::header::{AUTHORIZATION, CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::any;
use staffel_bpel::model::SoapVersion;
use staffel_bpel::wire::parameter_of;
use staffel_bpel::wire::soap::Framing;
use staffel_runtime::{Catalog, Trace, Worker};

use crate::Access;
use crate::body::{Admitted, Room};
use crate::problem::{Problem, naming_instance};
use crate::talk::{self, Content};
use crate::waiting::Seats;
use crate::{openapi, wsdl};

const ODE_PREFIX: &str = "/ode/processes";

type Shared = State<Arc<Worker>>;

pub fn routes() -> Router<Arc<Worker>> {
    Router::new()
        .route("/services/{service}", any(by_name))
        .route("/ode/processes/{service}", any(by_name))
        .route("/services/{service}/{operation}", any(by_operation))
        .fallback(by_address)
}

async fn by_name(State(worker): Shared, Path(service): Path<String>, request: Request) -> Response {
    if worker.catalog().offers(&service).is_empty()
        && let Some(service) = service_at(&worker, request.uri().path()).await
    {
        return serve(&worker, &service, None, request).await;
    }
    serve(&worker, &service, None, request).await
}

async fn by_operation(
    State(worker): Shared,
    Path((service, operation)): Path<(String, String)>,
    request: Request,
) -> Response {
    let is_known = worker
        .catalog()
        .offers(&service)
        .iter()
        .flat_map(|offer| &offer.service().operations)
        .any(|o| o.name == operation);
    if !is_known && let Some(service) = service_at(&worker, request.uri().path()).await {
        return serve(&worker, &service, None, request).await;
    }
    serve(&worker, &service, Some(&operation), request).await
}

pub async fn by_address(State(worker): Shared, request: Request) -> Response {
    match service_at(&worker, request.uri().path()).await {
        Some(service) => serve(&worker, &service, None, request).await,
        None => {
            let path = request.uri().path();
            Problem::not_found(format!("nothing is served at {path}; services are at /services/NAME")).into_response()
        }
    }
}

/// The service whose WSDL gives this path as its address, here or as Apache ODE would serve it.
pub async fn service_at(worker: &Worker, path: &str) -> Option<String> {
    let path = path.trim_end_matches('/');
    let find = |catalog: &Catalog| {
        // Axis2, which served ODE, also answers at Service.Port and below it.
        let first = path.strip_prefix(ODE_PREFIX).and_then(|rest| rest.split('/').nth(1)).unwrap_or_default();
        let names = [first, first.rsplit_once('.').map_or(first, |(service, _)| service)];
        let by_name = names.into_iter().find(|name| !catalog.offers(name).is_empty());
        let mut offers: Vec<_> = catalog.services().collect();
        offers.sort_by_key(|offer| !offer.active);
        let found = offers.into_iter().map(|offer| offer.service()).find(|service| {
            let address = service.address.as_deref().and_then(|address| address.parse::<Uri>().ok());
            address.is_some_and(|address| {
                address.scheme().is_some()
                    && [Some(path), path.strip_prefix(ODE_PREFIX)].contains(&Some(address.path().trim_end_matches('/')))
            })
        });
        found.map(|service| service.name.local.clone()).or(by_name.map(str::to_owned))
    };
    match find(&worker.catalog()) {
        None => find(&*worker.refresh_catalog().await.ok()?),
        found => found,
    }
}

async fn serve(worker: &Worker, service: &str, operation: Option<&str>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let content_type = header(&head, CONTENT_TYPE.as_str()).unwrap_or_default();
    let is_soap = operation.is_none() || content_type.contains("xml");
    let framing = Framing::plain(SoapVersion::of_content_type(content_type));
    let refuse = |problem: Problem| if is_soap { problem.into_soap(&framing) } else { problem.into_response() };
    if !head.extensions.get::<Arc<Access>>().expect("the router adds it").opens(service, &head.headers) {
        return challenge(service, refuse);
    }
    let served = match head.method {
        Method::GET | Method::HEAD if openapi::is_asked_for(operation, &head) => {
            return openapi::serve(worker, service, &head).await.into_response();
        }
        Method::GET | Method::HEAD if operation.is_none() => {
            return wsdl::serve(worker, service, &head).await.into_response();
        }
        Method::POST if operation.is_none() && content_type.contains("json") => {
            return Problem::bad_request(format!(
                "JSON goes to /services/{service}/OPERATION; this address takes SOAP"
            ))
            .into_response();
        }
        Method::POST => post(worker, service, operation, is_soap, &head, body).await,
        _ => Err(Problem::new(StatusCode::METHOD_NOT_ALLOWED, "messages are sent with POST")),
    };
    served.unwrap_or_else(refuse)
}

pub fn challenge(service: &str, refuse: impl FnOnce(Problem) -> Response) -> Response {
    let why =
        format!("{service} wants its token, as a bearer token or a password; see `staffel token --service {service}`");
    let challenge = [(WWW_AUTHENTICATE, "Basic realm=\"staffel\", Bearer")];
    (challenge, refuse(Problem::new(StatusCode::UNAUTHORIZED, why))).into_response()
}

async fn post(
    worker: &Worker,
    service: &str,
    operation: Option<&str>,
    is_soap: bool,
    head: &Parts,
    body: Body,
) -> Result<Response, Problem> {
    let body = head.extensions.get::<Room>().expect("the routes add it").admit(body).await?;
    if let Some(operation) = operation.filter(|_| !is_soap) {
        return exchange(worker, service, head, &body, Content::Json { body: &body.bytes, operation }).await;
    }
    let parameter = |name| parameter_of(header(head, CONTENT_TYPE.as_str())?, name);
    let envelope = staffel_xml::decode(&body.bytes, parameter("charset")).map_err(Problem::bad_request)?;
    let action = parameter("action").or(header(head, "soapaction"));
    let answered =
        exchange(worker, service, head, &body, Content::Soap { envelope: &envelope, action, operation }).await;
    answered.or_else(|problem| match Framing::read(&envelope) {
        Some(framing) => Ok(problem.into_soap(&framing)),
        None => Err(problem),
    })
}

async fn exchange(
    worker: &Worker,
    service: &str,
    head: &Parts,
    body: &Admitted,
    content: Content<'_>,
) -> Result<Response, Problem> {
    let (key, caller) = key_and_caller(&head.headers)?;
    let trace = header(head, "traceparent").and_then(|parent| {
        let state: Vec<_> = head.headers.get_all("tracestate").iter().filter_map(|it| it.to_str().ok()).collect();
        Trace::read(parent, &state.join(","))
    });
    let _seat = head.extensions.get::<Seats>().map(|it| it.take(&worker.catalog(), service, content)).transpose()?;
    let answer = talk::exchange(worker, talk::Request { service, content, key, caller, trace }).await?;
    let response = if answer.body.is_empty() {
        answer.status.into_response()
    } else {
        (answer.status, [(CONTENT_TYPE, answer.content_type)], body.reply(answer.body)).into_response()
    };
    Ok(naming_instance(response, answer.instance))
}

pub fn key_and_caller(headers: &HeaderMap) -> Result<(Option<&[u8]>, &[u8]), Problem> {
    let key = headers.get("idempotency-key").map(|key| key.as_bytes());
    if key.is_some_and(|key| matches!(key.trim_ascii(), b"" | b"\"\"")) {
        return Err(Problem::bad_request(
            "the Idempotency-Key is empty; give each message a key of its own, or leave the header out",
        ));
    }
    Ok((key, headers.get(AUTHORIZATION).map(|caller| caller.as_bytes()).unwrap_or_default()))
}

pub fn header<'a>(head: &'a Parts, name: &str) -> Option<&'a str> {
    head.headers.get(name)?.to_str().ok()
}

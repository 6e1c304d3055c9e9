//! One exchange with a service, in SOAP or JSON, apart from the HTTP around it.

use axum::http::StatusCode;
use staffel_bpel::model::{Message, Operation};
use staffel_bpel::wire::json;
use staffel_bpel::wire::soap::{self, Framing};
use staffel_runtime::ad_hoc::SpaceRequester;
use staffel_runtime::{Catalog, Idempotency, Offer, Outcome, Refusal, Submission, Trace, Worker};
use uuid::Uuid;

pub use crate::problem::Problem;

pub struct Request<'a> {
    pub service: &'a str,
    pub content: Content<'a>,
    pub key: Option<&'a [u8]>,
    /// Whatever tells this caller's keys from those of others.
    pub caller: &'a [u8],
    pub trace: Option<Trace>,
}

#[derive(Clone, Copy)]
pub enum Content<'a> {
    /// With no operation, the body and the action decide.
    Soap {
        envelope: &'a str,
        action: Option<&'a str>,
        operation: Option<&'a str>,
    },
    Json {
        body: &'a [u8],
        operation: &'a str,
    },
}

pub struct Answer {
    pub status: StatusCode,
    /// Empty for a one-way operation.
    pub body: Vec<u8>,
    pub content_type: &'static str,
    pub instance: Option<Uuid>,
}

/// A message that has been read by one version of its service.
pub struct Understood<'c> {
    offer: &'c Offer,
    operation: &'c Operation,
    message: Message,
    framing: Framing,
}

pub async fn exchange(worker: &Worker, request: Request<'_>) -> Result<Answer, Problem> {
    send(worker, request, None).await
}

/// With `reply_to`, the message is only accepted.
pub(crate) async fn send(
    worker: &Worker,
    request: Request<'_>,
    reply_to: Option<SpaceRequester>,
) -> Result<Answer, Problem> {
    let mut catalog = worker.catalog();
    loop {
        let Understood { offer, operation, message, framing } =
            match understand(&catalog, request.service, request.content) {
                Ok(understood) => understood,
                // It may be meant for something that was deployed through another worker a moment ago.
                Err(problem) => match worker.refresh_catalog().await {
                    Ok(fresh) if fresh.generation != catalog.generation => {
                        catalog = fresh;
                        continue;
                    }
                    Err(error) if problem.status == StatusCode::NOT_FOUND => return Err(error.into()),
                    _ => return Err(problem),
                },
            };
        let key = request.key.or(framing.message_id.as_deref().map(str::as_bytes));
        let idempotency = key.map(|key| Idempotency { key, caller: request.caller });
        match worker
            .submit(Submission {
                catalog: &catalog,
                service: request.service,
                operation,
                message,
                idempotency,
                trace: request.trace.clone(),
                reply_to: reply_to.clone(),
            })
            .await
        {
            Ok(outcome) => return answer(outcome, offer, operation, request.content, &framing),
            Err(Refusal::Outdated) => catalog = worker.catalog(),
            Err(refusal) => return Err(refused(refusal)),
        }
    }
}

/// Reads a message by the newest version of the service that it fits. The error is that of the newest of all.
pub fn understand<'c>(catalog: &'c Catalog, service: &str, content: Content) -> Result<Understood<'c>, Problem> {
    let mut readings = catalog.offers(service).iter().map(|offer| read(offer, content));
    let newest = readings.next().unwrap_or_else(|| Err(unknown_service(catalog, service)));
    newest.or_else(|problem| readings.find_map(Result::ok).ok_or(problem))
}

pub(crate) fn unknown_service(catalog: &Catalog, service: &str) -> Problem {
    if let Some(place) = offered_elsewhere(catalog, service) {
        return Problem::not_found(format!("{service} is not offered here, but in the domain {place}"));
    }
    let known: Vec<_> =
        catalog.services().filter(|offer| offer.active).map(|offer| &*offer.service().name.local).collect();
    Problem::not_found(match known.join(", ") {
        known if known.is_empty() && catalog.active_versions().next().is_some() => {
            format!("there is no service {service}: what is deployed here offers its services in other domains")
        }
        known if known.is_empty() => {
            format!("there is no service {service}: nothing is deployed; run `staffel deploy`")
        }
        known => format!("there is no service {service}; deploy its bundle, or use one of: {known}"),
    })
}

/// The domain, and its address if that is known.
fn offered_elsewhere(catalog: &Catalog, service: &str) -> Option<String> {
    catalog.active_versions().find_map(|(_, program)| {
        let (_, home) = program.service_homes.iter().find(|(id, _)| program.services[**id].name.local == service)?;
        let url = program.public_urls.get(home).map(|url| format!(", at {url}/services/{service}"));
        Some(format!("{}{}", program.domains[*home], url.unwrap_or_default()))
    })
}

fn read<'c>(offer: &'c Offer, content: Content) -> Result<Understood<'c>, Problem> {
    let service = offer.service();
    let named = |name: &str| {
        service.operations.iter().find(|operation| operation.name == name).ok_or_else(|| {
            let known: Vec<_> = service.operations.iter().map(|operation| &*operation.name).collect();
            Problem::not_found(format!(
                "{} has no operation {name}; use one of: {}",
                service.name.local,
                known.join(", ")
            ))
        })
    };
    match content {
        Content::Json { body, operation } => {
            let operation = named(operation)?;
            let message =
                json::read_message(&offer.program().shapes, &operation.input, body).map_err(Problem::bad_request)?;
            Ok(Understood { offer, operation, message, framing: Framing::default() })
        }
        Content::Soap { envelope, action, operation } => {
            let operations = operation.map(named).transpose()?.map_or(&service.operations[..], std::slice::from_ref);
            let request = soap::read_request(&service.name.local, operations, envelope, action)?;
            Ok(Understood {
                offer,
                operation: &operations[request.operation],
                message: request.message,
                framing: request.framing,
            })
        }
    }
}

fn answer(
    outcome: Outcome,
    offer: &Offer,
    operation: &Operation,
    content: Content,
    framing: &Framing,
) -> Result<Answer, Problem> {
    let content_type = match content {
        Content::Json { .. } => "application/json",
        Content::Soap { .. } => framing.version.content_type(),
    };
    let (instance, response) = match outcome {
        Outcome::Accepted { instance } => {
            return Ok(Answer { status: StatusCode::ACCEPTED, body: Vec::new(), content_type, instance });
        }
        Outcome::NoReplyYet { instance } => return Err(no_reply_yet(instance)),
        Outcome::Replied { instance, response } => (instance, response),
    };
    let shapes = &offer.program().shapes;
    let body = match (content, &response, &operation.output) {
        (Content::Json { .. }, Ok(message), Some(output)) => json::write_message(shapes, output, message),
        (Content::Json { .. }, Err(fault), _) => json::write_fault(shapes, operation, fault),
        _ => soap::write_response(framing, operation, &response).into_bytes(),
    };
    let status = if response.is_ok() { StatusCode::OK } else { StatusCode::INTERNAL_SERVER_ERROR };
    Ok(Answer { status, body, content_type, instance })
}

fn no_reply_yet(instance: Option<Uuid>) -> Problem {
    let state = match instance {
        Some(id) => format!("instance {id} has not replied yet and goes on; see `staffel instances show {id}`"),
        None => "no instance has taken the message yet, but one still may; see `staffel messages list`".into(),
    };
    let message = format!("{state}. A request with an Idempotency-Key can be repeated to wait for its reply");
    Problem { instance, ..Problem::new(StatusCode::GATEWAY_TIMEOUT, message) }
}

pub(crate) fn refused(refusal: Refusal) -> Problem {
    match refusal {
        Refusal::KeyReused => {
            let message = "this idempotency key was used for another message; give each message a key of its own";
            Problem::new(StatusCode::UNPROCESSABLE_ENTITY, message)
        }
        Refusal::Undeployed(why) => Problem::not_found(why),
        Refusal::Unroutable(why) => Problem::bad_request(why),
        Refusal::Outdated => no_effect(StatusCode::SERVICE_UNAVAILABLE, "a deploy has come in between"),
        Refusal::Unavailable(why) => no_effect(StatusCode::SERVICE_UNAVAILABLE, &why),
        Refusal::Failed(why) => no_effect(StatusCode::INTERNAL_SERVER_ERROR, &why),
    }
}

pub(crate) fn no_effect(status: StatusCode, why: &str) -> Problem {
    Problem::new(status, format!("{why}; the message took no effect and can be sent again"))
}

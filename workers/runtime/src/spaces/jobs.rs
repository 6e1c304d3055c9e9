//! Requests in a space as jobs: fetched under a lease, and answered in the same commit that ends it.

use std::collections::BTreeSet;
use std::str::FromStr;
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use staffel_bpel::model::{Format, Pattern, SpaceAddress, check_name};
use staffel_tuples::{Field, Halt, Lease, Operation, Outcome, Refusal, Row, Shelf, Taking, Tuple};
use utoipa::ToSchema;
use uuid::Uuid;

use super::message::{self, DONE, FAILURE, FAULT, Head, REPLY, REQUEST};
use super::{Act, Asking, SpaceError};
use crate::{Catalog, Worker};

const REST_AFTER_FAILURE_MAX: Duration = Duration::from_secs(300);

pub struct JobWish {
    /// Without one, only requests for any provider are fetched.
    pub provider: Option<String>,
    pub operation: Option<String>,
    pub lease_for: Duration,
    pub format: JobFormat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum JobFormat {
    #[default]
    Json,
    Xml,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Job {
    /// Names it in the answer, from any address, for as long as its lease runs.
    pub job: String,
    /// The same each time that one request is offered.
    pub key: String,
    pub operation: String,
    pub pattern: String,
    /// Whether anyone waits for more than that it is done.
    pub is_awaited: bool,
    pub leased_until: Timestamp,
    /// As asked for, unless no deployed process knows the operation.
    pub format: JobFormat,
    /// JSON, or a SOAP envelope as a string.
    pub input: Value,
}

/// A lease, and the provider who holds it.
#[derive(Clone)]
pub struct JobId {
    lease: Uuid,
    provider: String,
}

#[derive(Clone)]
pub enum JobAnswer {
    Reply(Field),
    Fault(Field),
    Done,
    /// It has done nothing, and why.
    Failure(String),
}

impl FromStr for JobId {
    type Err = String;

    fn from_str(text: &str) -> Result<JobId, String> {
        let (lease, provider) = text.split_once('.').unwrap_or((text, ""));
        let lease = lease.parse().ok().filter(|_| provider.is_empty() || check_name("provider", provider).is_ok());
        Ok(JobId { lease: lease.ok_or("that is no `job` as a fetch gives it")?, provider: provider.into() })
    }
}

impl JobAnswer {
    pub fn json(bytes: &[u8]) -> Result<Field, String> {
        message::read_json(bytes)
    }
}

impl Worker {
    /// A provider that fetches is online.
    pub async fn fetch_job(
        &self,
        at: SpaceAddress,
        wish: JobWish,
        asking: Asking<'_>,
    ) -> Result<Option<Job>, SpaceError> {
        if let Some(name) = &wish.provider {
            self.set_online(at.clone(), name.clone(), true).await?;
        }
        let addressees = wish.provider.as_deref().into_iter().chain([""]);
        let templates =
            addressees.map(|to| message::template(REQUEST, Some(&at.service), to, wish.operation.as_deref()));
        let take = Operation::One(templates.collect(), Taking::Leased(self.new_lease(wish.lease_for)));
        let taken = self.operate(vec![(at.space.clone(), take)], asking).await?.and_then(|mut outcomes| outcomes.pop());
        let Some(Outcome { tuples, lease: Some(lease), .. }) = taken else { return Ok(None) };
        let Head { operation, id, from, pattern, .. } = Head::of(&tuples[0]);
        let (format, input) = match converted(&self.catalog(), &at, &tuples[0], wish.format) {
            Field::Xml(text) => (JobFormat::Xml, text.into()),
            Field::Json(value) => (JobFormat::Json, value),
            plain => (JobFormat::Json, json!(plain)),
        };
        Ok(Some(Job {
            job: wish.provider.map_or_else(|| lease.id.to_string(), |name| format!("{}.{name}", lease.id)),
            key: id.into(),
            operation: operation.into(),
            pattern: pattern.into(),
            is_awaited: !from.is_empty(),
            leased_until: lease.until,
            format,
            input,
        }))
    }

    /// Lets its lease run for so long from now, and returns the new end.
    pub async fn extend_job(&self, at: SpaceAddress, job: JobId, time: Duration) -> Result<Timestamp, SpaceError> {
        let spaces = BTreeSet::from([at.space.clone()]);
        let act = Act::new(move |shelf| {
            request_under(shelf, &at, job.lease)?;
            Ok(vec![Operation::Hold(job.lease, Some(time)).apply(&at.space, shelf)?])
        });
        let extended = self.act(spaces, act, Vec::new, Asking::default()).await?;
        Ok(extended.and_then(|outcomes| outcomes[0].lease).expect("it waits for nothing").until)
    }

    /// An answer that does not fit is refused, and the job stays with its provider.
    pub async fn answer_job(
        &self,
        at: SpaceAddress,
        job: JobId,
        answer: JobAnswer,
        asking: Asking<'_>,
    ) -> Result<(), SpaceError> {
        let (spaces, catalog, rest) = (BTreeSet::from([at.space.clone()]), self.catalog(), self.world.new_id());
        let (kind, content) = match answer {
            JobAnswer::Reply(content) => (REPLY, content),
            JobAnswer::Fault(content) => (FAULT, content),
            JobAnswer::Done => (DONE, Field::from("")),
            JobAnswer::Failure(why) => (FAILURE, Field::String(why.replace('\0', ""))),
        };
        let act = Act::new(move |shelf| {
            let request = request_under(shelf, &at, job.lease)?;
            let head = Head::of(&request.tuple);
            match (kind, head.from) {
                // Nobody else would offer it again.
                (FAILURE, "") if !head.to.is_empty() && head.pattern != Pattern::OneToMany.name() => {
                    shelf.write(&at.space, message::without_addressee(&request.tuple), None);
                }
                (FAILURE, "") => {
                    let time = Duration::from_secs(u64::from(request.takes).pow(2)).min(REST_AFTER_FAILURE_MAX);
                    shelf.set_lease(request.position, Some(Lease { id: rest, until: shelf.now() + time }));
                    return Ok(Vec::new());
                }
                (DONE, "") => {}
                (_, "") => Err("nobody waits for an answer to this job; say that it is done".to_owned())?,
                _ => {
                    let from = if head.to.is_empty() { &job.provider } else { head.to };
                    let answer = head.answer(kind, from).with(content.clone());
                    check(&catalog, &at, &answer)?;
                    shelf.write(&at.space, answer, None);
                }
            }
            shelf.remove(request.position);
            Ok(Vec::new())
        });
        self.act(spaces, act, Vec::new, asking).await.map(drop)
    }
}

/// A token for one service must not reach the other leases of its space.
fn request_under(shelf: &mut Shelf, at: &SpaceAddress, lease: Uuid) -> Result<Row, Halt> {
    match <[Row; 1]>::try_from(shelf.leased(&at.space, lease)?) {
        Ok([row]) if (row.tuple.text(0), row.tuple.text(1)) == (REQUEST, &at.service) => Ok(row),
        _ => Err(Halt::Refused(Refusal::NoLease(lease))),
    }
}

fn converted(catalog: &Catalog, at: &SpaceAddress, request: &Tuple, format: JobFormat) -> Field {
    let (content, format) =
        (message::content(request), if format == JobFormat::Xml { Format::Soap } else { Format::Json });
    let mut forms =
        catalog.spaces.operations(at, Head::of(request).operation).filter(|_| message::format_of(content) != format);
    let converted = forms.find_map(|(program, operation)| {
        let message = message::read_request(program, operation, content).ok()?;
        Some(message::write_request(program, operation, &message, format))
    });
    converted.unwrap_or_else(|| content.clone())
}

/// It must fit some version of its operation, if any is known. The error is that of the newest.
fn check(catalog: &Catalog, at: &SpaceAddress, answer: &Tuple) -> Result<(), String> {
    let Head { kind, operation, .. } = Head::of(answer);
    let forms = catalog.spaces.operations(at, operation).filter(|_| kind != FAILURE);
    let mut readings = forms.map(|(program, operation)| message::read_response(program, operation, answer).map(drop));
    readings.next().unwrap_or(Ok(())).or_else(|why| readings.find(Result::is_ok).unwrap_or(Err(why)))
}

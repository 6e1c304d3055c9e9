//! Looking at one piece of parked work.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use staffel_bpel::wire::Document;
use staffel_space::filter::PoisonFilter;
use staffel_space::listing::PoisonRow;
use staffel_space::{FailedAttempt, Result, Work, WorkKind};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::calls::{address, idempotency_key};
use crate::codec::{self, CallBody};
use crate::queues::QueueBody;
use crate::{Catalog, Worker};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ParkedDetail {
    #[serde(flatten)]
    pub row: PoisonRow,
    /// The first attempt and the latest ones, 50 at most.
    pub failures: Vec<FailedAttempt>,
    /// Present for a call whose body can be read.
    pub call: Option<ParkedCall>,
    /// The stored message, if it is the routing of one.
    pub message_id: Option<Uuid>,
    /// Present for messages of queues that can be read.
    pub queued: Option<ParkedMessages>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ParkedMessages {
    pub bundle: String,
    pub count: usize,
    /// These describe the first of them.
    pub queue: String,
    pub id: Uuid,
    pub document: Document,
    /// Where a replay would send it, if it was on its way out over HTTP or SMTP.
    pub address: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ParkedCall {
    pub bundle: String,
    pub partner: String,
    pub operation: String,
    /// Where a replay would go. Absent for a deployed process.
    pub address: Option<String>,
    pub idempotent: bool,
    pub idempotency_key: String,
    pub has_reply: bool,
    /// Those that the operation declares.
    pub faults: Vec<String>,
    /// The XML of each part.
    pub payload: BTreeMap<String, String>,
    /// The whole message, as an edit takes it.
    pub document: Document,
}

impl Worker {
    /// Given the id of an instance, the oldest of its parked work.
    pub async fn parked(&self, id: Uuid) -> Result<Option<ParkedDetail>> {
        let Some(work) = self.store.parked_work(&[id]).await?.into_iter().next() else { return Ok(None) };
        let filter = PoisonFilter { id: work.parked_id(), ..PoisonFilter::default() };
        let Some(row) = self.store.poisoned(&filter).await?.pop() else { return Ok(None) };
        let catalog = self.refresh_catalog().await?;
        let (call, queued) = match work.id.is_of_queues() {
            true => (None, messages_in(&work, &catalog)),
            false => (call_in(&work, &catalog), None),
        };
        let message_id = (work.kind == WorkKind::Route).then_some(work.id.owner);
        Ok(Some(ParkedDetail { row, failures: work.failures, call, message_id, queued }))
    }

    pub fn not_parked(&self, id: Uuid) -> String {
        match self.peer_names().join(", ").as_str() {
            "" => format!("nothing is parked under the id {id}; see `staffel poison list`"),
            others => format!(
                "nothing is parked under the id {id} in {}; it may be parked in another domain ({others}), so run \
                 this at the one that `staffel instances show` gives for it",
                self.settings.domain
            ),
        }
    }
}

fn messages_in(work: &Work, catalog: &Catalog) -> Option<ParkedMessages> {
    let body = QueueBody::of(work).ok()?;
    let (first, process) = (body.first(), catalog.process_of_row(work, &body));
    let json = process.and_then(|it| it.queue_named(&first.queue)?.write_json(&first.message, &it.program.shapes).ok());
    let address = process.zip(work.partner).and_then(|(process, link)| body.address(process, link));
    Some(ParkedMessages {
        bundle: body.bundle.clone(),
        count: body.consignment.messages.len(),
        queue: first.queue.clone(),
        id: first.id,
        document: Document {
            xml: first.message.text().to_owned(),
            json: String::from_utf8_lossy(&json.unwrap_or_default()).into_owned(),
        },
        address: address.map(address::without_credentials),
    })
}

fn call_in(work: &Work, catalog: &Catalog) -> Option<ParkedCall> {
    let (process, link) = (catalog.process(work.process?)?, work.partner.filter(|_| work.kind == WorkKind::Call)?);
    let (body, (name, partner)) = (codec::decode::<CallBody>(&work.body, "a call").ok()?, process.partner(link));
    let operation = &process.program.services[partner.service].operations[body.operation];
    Some(ParkedCall {
        bundle: process.program.name.clone(),
        partner: name.to_owned(),
        operation: operation.name.clone(),
        address: address::of(process, link, &body).map(address::without_credentials),
        idempotent: partner.settings.idempotent,
        idempotency_key: idempotency_key(work.id),
        has_reply: operation.output.is_some(),
        faults: operation.faults.iter().map(|fault| fault.name.to_string()).collect(),
        payload: body.message.parts.iter().map(|(part, value)| (part.clone(), value.to_xml())).collect(),
        document: Document::of_request(&process.program.shapes, operation, &body.message),
    })
}

//! Why a stored message has not reached an instance.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_bpel::wire::Document;
use staffel_space::Result;
use staffel_space::filter::MessageFilter;
use staffel_space::listing::MessageRow;
use utoipa::ToSchema;
use uuid::Uuid;

use super::nearest::Takers;
use super::{Difference, Neighbour};
use crate::Worker;
use crate::codec::{self, MessageBody};
use crate::strata::is_held;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Explanation {
    #[serde(flatten)]
    pub message: MessageRow,
    /// Absent if nothing that is deployed can read it.
    pub document: Option<Document>,
    pub cause: Cause,
    /// The cause in words, and what to do.
    pub summary: String,
    pub nearest: Vec<Neighbour>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    OtherValue,
    NotWaitingYet,
    Finished,
    Suspended,
    Paused,
    Expired,
    Parked,
    /// An earlier message with the same keys must be taken first.
    Behind,
    NotDeployed,
    NoInstance,
    OnItsWay,
}

impl Worker {
    /// None if no such message is stored.
    pub async fn explain(&self, id: Uuid) -> Result<Option<Explanation>> {
        let Some(stored) = self.store.messages(&[id]).await?.pop() else { return Ok(None) };
        let (catalog, message) = (self.refresh_catalog().await?, MessageRow::from(&stored));
        let MessageRow { service, operation, keys, .. } = &message;
        let body = codec::decode::<MessageBody>(&stored.body, "the stored message").ok();
        let inlets: Vec<_> =
            body.iter().flat_map(|body| catalog.inlets(service, operation, &body.message_type)).collect();
        let document = body.as_ref().zip(inlets.first()).map(|(body, (process, inlet))| {
            let operation = &process.program.services[inlet.service].operations[inlet.operation];
            Document::of_request(&process.program.shapes, operation, &body.message)
        });
        let receivers = inlets.iter().flat_map(|(process, inlet)| process.net().receivers(inlet));
        let process = inlets.first().map(|(process, _)| process.net().name.local.clone());
        let takers = Takers { process, activities: receivers.map(|it| it.label.clone()).collect(), keys };
        let nearest = takers.nearest(&*self.store).await?;

        let paused = inlets.iter().map(|(process, _)| &process.controls).find(|controls| controls.is_paused);
        let (cause, summary) = if let Some(parked) = self.store.parked_work(&[id]).await?.pop() {
            (Cause::Parked, format!("Routing it failed, and is parked: {}.", parked.error().unwrap_or_default()))
        } else if let Some(paused) = paused {
            (Cause::Paused, format!("The process {} is paused. {}", paused.subject, outlook(&message)))
        } else if inlets.is_empty() && nearest.is_empty() {
            (Cause::NotDeployed, format!("Nothing that is deployed here receives {service}/{operation}."))
        } else {
            by_nearest(&message, nearest.first(), self.earlier_twin(&message).await?)
        };
        Ok(Some(Explanation { message, document, cause, summary, nearest }))
    }

    async fn earlier_twin(&self, message: &MessageRow) -> Result<Option<Uuid>> {
        let filter = MessageFilter {
            service: Some(message.service.clone()),
            operation: Some(message.operation.clone()),
            key: message.keys.iter().next().map(|(name, value)| format!("{name}={value}")),
            before: Some(message.id),
            limit: Some(10),
        };
        let is_ahead = |other: &&MessageRow| other.keys == message.keys && other.expires_at > Timestamp::now();
        Ok(self.store.unmatched(&filter).await?.iter().find(is_ahead).map(|other| other.id))
    }
}

fn outlook(MessageRow { received_at, expires_at, .. }: &MessageRow) -> String {
    if *expires_at <= Timestamp::now() {
        format!("It expired at {expires_at:.0}, so it is routed again only if it is redelivered.")
    } else if is_held(*received_at, *expires_at) {
        "The message is kept until it can be taken.".into()
    } else {
        format!("It is delivered if an instance asks for it by {expires_at:.0}.")
    }
}

fn by_nearest(message: &MessageRow, nearest: Option<&Neighbour>, earlier: Option<Uuid>) -> (Cause, String) {
    let keys: Vec<_> = message.keys.iter().map(|(name, value)| format!("{name} {value:?}")).collect();
    let (keys, outlook, has_expired) = (keys.join(" and "), outlook(message), message.expires_at <= Timestamp::now());
    let Some(Neighbour { instance, difference, mismatches, .. }) = nearest else {
        let holds = if keys.is_empty() { String::new() } else { format!("holds {keys}, and none ") };
        return (Cause::NoInstance, format!("No instance {holds}waits for {}. {outlook}", message.operation));
    };
    let id = instance.id;
    match difference {
        Difference::OtherValue => {
            let held: Vec<_> = mismatches.iter().map(|it| format!("{} {:?}", it.name, it.instance)).collect();
            let advice = "If the message is mistyped, correct it and redeliver it";
            (
                Cause::OtherValue,
                format!("No instance holds {keys}. The nearest has {}. {advice}. {outlook}", held.join(" and ")),
            )
        }
        Difference::Finished => (Cause::Finished, format!("Its instance {id} has already finished. {outlook}")),
        _ if has_expired => (Cause::Expired, format!("Instance {id} did not ask for it in time. {outlook}")),
        Difference::Suspended => (Cause::Suspended, format!("Its instance {id} is suspended. {outlook}")),
        _ if let Some(earlier) = earlier => {
            (Cause::Behind, format!("The message {earlier} came earlier with the same keys, and goes first. {outlook}"))
        }
        Difference::NotWaitingYet => {
            (Cause::NotWaitingYet, format!("Its instance {id} is not waiting for it yet. {outlook}"))
        }
        Difference::None => {
            (Cause::OnItsWay, format!("Instance {id} seems to wait for it. If it stays, redeliver it."))
        }
    }
}

//! Looking at parked work, and replaying it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use staffel_space::listing::{PoisonFilter, PoisonRow};
use staffel_space::{Result, WorkKind};
use uuid::Uuid;

use crate::Worker;
use crate::calls::{address, idempotency_key};
use crate::codec::{self, CallBody};

#[derive(Debug, Serialize, Deserialize)]
pub struct ParkedDetail {
    #[serde(flatten)]
    pub row: PoisonRow,
    /// Present for a call whose body can be read.
    pub call: Option<ParkedCall>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ParkedCall {
    pub partner: String,
    pub operation: String,
    pub address: Option<String>,
    pub idempotent: bool,
    pub idempotency_key: String,
    /// The XML of each part.
    pub payload: serde_json::Map<String, serde_json::Value>,
}

impl Worker {
    pub async fn parked(&self, id: Uuid) -> Result<Option<ParkedDetail>> {
        let row = self.store.poisoned(&PoisonFilter { id: Some(id), ..PoisonFilter::default() }).await?.pop();
        let (Some(row), Some(work)) = (row, self.store.parked_work(id).await?) else { return Ok(None) };
        let catalog = self.refresh_catalog().await?;
        let call = Some(&work).filter(|work| work.kind == WorkKind::Call).and_then(|work| {
            let process = catalog.process(work.process?)?;
            let (name, partner) = process.partner(work.partner?);
            let body: CallBody = codec::decode(&work.body, "a call").ok()?;
            Some(ParkedCall {
                partner: name.to_owned(),
                operation: process.program.services[partner.service].operations[body.operation].name.clone(),
                address: address::of(&process.program, partner, &body).map(address::without_credentials),
                idempotent: partner.settings.idempotent,
                idempotency_key: idempotency_key(work.id),
                payload: body.message.parts.into_iter().map(|(part, value)| (part, value.to_xml().into())).collect(),
            })
        });
        Ok(Some(ParkedDetail { row, call }))
    }

    /// Makes the parked work that matches due again, under its old key, and returns how much there was.
    pub async fn replay(&self, mut filter: PoisonFilter) -> Result<u64> {
        let mut replayed = 0;
        // From newest to oldest, so that work which is parked again meanwhile, under a new id, is not met twice.
        loop {
            let rows = self.store.poisoned(&filter).await?;
            let Some(last) = rows.last() else { return Ok(replayed) };
            filter.before = Some(last.id);
            replayed += self.store.replay(&rows.iter().map(|row| row.id).collect::<Vec<_>>()).await?;
            for row in &rows {
                tracing::info!(instance = row.instance_id.map(tracing::field::display), parked = %row.id, "replayed");
            }
            self.alarm.ring_within(Duration::ZERO);
        }
    }
}

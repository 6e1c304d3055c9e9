//! `staffel poison`.

use anyhow::Result;
use reqwest::Method;
use serde_json::{Value, json};
use staffel_gateway::api::Replay;
use staffel_runtime::ParkedDetail;
use staffel_space::listing::{PoisonFilter, PoisonRow};
use uuid::Uuid;

use crate::arguments::{self, Poison, Settings};
use crate::client::Client;
use crate::output::{self, time};

pub fn run(settings: &Settings, command: Poison) -> Result<()> {
    let client = Client::for_management(settings)?;
    match command {
        Poison::List { filter, limit } => {
            let rows = client.list(&["api", "poison"], &matching(filter), limit, |row: &PoisonRow| row.id)?;
            if settings.json { output::json(&rows) } else { list(rows) }
        }
        Poison::Show { id } => {
            let detail = fetch(&client, id)?;
            if settings.json { output::json(&detail) } else { show(detail) }
        }
        Poison::Replay { ids, filter, .. } => {
            let replayed = replay(&client, &ids, filter)?;
            if settings.json {
                output::json(&json!({ "replayed": replayed }))
            } else {
                output::line(format_args!("Replayed {replayed}."))
            }
        }
    }
    Ok(())
}

fn matching(arguments::PoisonFilter { instance, process, activity }: arguments::PoisonFilter) -> PoisonFilter {
    PoisonFilter { instance, process, activity, ..PoisonFilter::default() }
}

fn fetch(client: &Client, id: Uuid) -> Result<ParkedDetail> {
    client.get(&["api", "poison", &id.to_string()])
}

fn replay(client: &Client, ids: &[Uuid], filter: arguments::PoisonFilter) -> Result<u64> {
    // First, so that one mistyped id changes nothing.
    ids.iter().try_for_each(|id| fetch(client, *id).map(drop))?;
    let by_id = ids.iter().map(|id| PoisonFilter { id: Some(*id), ..PoisonFilter::default() });
    let counts = by_id.chain(ids.is_empty().then(|| matching(filter))).map(|filter| {
        let answer: Value =
            client.fetch(client.request(Method::POST, &["api", "poison", "replay"]).json(&Replay { filter }))?;
        Ok(answer["replayed"].as_u64().unwrap_or(0))
    });
    counts.sum()
}

fn list(rows: Vec<PoisonRow>) {
    let head = ["ID", "PROCESS", "ACTIVITY", "ATTEMPTS", "PARKED", "ERROR"].map(String::from);
    let rows = rows.into_iter().map(|row| {
        let (process, activity) = (row.process.unwrap_or_default(), row.activity.unwrap_or_default());
        [row.id.to_string(), process, activity, row.attempts.to_string(), time(row.parked_at), row.error]
    });
    output::table("", [head].into_iter().chain(rows));
}

fn show(ParkedDetail { row, call }: ParkedDetail) {
    let mut facts = vec![
        ("id".to_owned(), Some(row.id.to_string())),
        ("kind".into(), Some(row.kind)),
        ("instance".into(), row.instance_id.map(|id| id.to_string())),
        ("process".into(), row.process),
        ("activity".into(), row.activity),
        ("parked".into(), Some(time(row.parked_at))),
        ("attempts".into(), Some(row.attempts.to_string())),
        ("error".into(), Some(row.error)),
    ];
    if let Some(call) = call {
        let idempotent = if call.idempotent { "idempotent" } else { "not idempotent" };
        facts.push(("partner".into(), Some(format!("{} ({idempotent})", call.partner))));
        facts.push(("operation".into(), Some(call.operation)));
        facts.push(("address".into(), call.address));
        facts.push(("key".into(), Some(call.idempotency_key)));
        facts.extend(
            call.payload.into_iter().map(|(part, xml)| (format!("part {part}"), xml.as_str().map(str::to_owned))),
        );
    }
    output::table("", facts.into_iter().filter_map(|(name, value)| Some([name, value?])));
}

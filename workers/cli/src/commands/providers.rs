//! `staffel providers`.

use anyhow::Result;
use clap::{Args, Subcommand};
use reqwest::Method;
use serde_json::json;
use staffel_bpel::model::SpaceAddress;
use staffel_runtime::spaces::{Conflict, ProviderRow, Registration};

use crate::arguments::Settings;
use crate::client::Client;
use crate::output;

#[derive(Subcommand)]
pub enum Providers {
    /// Each with what it offers, and how it stands
    #[command(after_help = "Examples:
  staffel providers list")]
    List,
    /// Register a provider of a service, or replace its cost and conflicts
    #[command(after_help = "Examples:
  staffel providers register ada field/Repair --cost 40
  staffel providers register bank money/Accounts --conflict 'debit,debit=*:account' --conflict 'debit,balance=*:account'")]
    Register {
        #[command(flatten)]
        offer: Offer,
        /// Of one call, in any unit
        #[arg(long, default_value_t = 0.0, value_parser = cost)]
        cost: f64,
        /// The order of these two operations matters if that XPath gives the same for both requests
        #[arg(long = "conflict", value_name = "OPERATION,OPERATION=KEY", value_parser = conflict)]
        conflicts: Vec<Conflict>,
    },
    /// Let it be chosen again. So does its next fetch
    #[command(after_help = "Examples:
  staffel providers online ada field/Repair")]
    Online(Offer),
    /// Choose others. It keeps its jobs and conversations
    #[command(after_help = "Examples:
  staffel providers offline ada field/Repair")]
    Offline(Offer),
    /// Forget it. Its conversations go to others
    #[command(after_help = "Examples:
  staffel providers remove ada field/Repair")]
    Remove(Offer),
}

#[derive(Args)]
pub struct Offer {
    name: String,
    #[arg(value_name = "SPACE/SERVICE", value_parser = address)]
    service: SpaceAddress,
}

/// With or without `ts://`.
pub fn address(text: &str) -> Result<SpaceAddress, String> {
    let bare = || text.split_once('/').map(|(space, service)| SpaceAddress::new(space, service));
    SpaceAddress::parse(text).or_else(bare).unwrap_or_else(|| Err("write it as SPACE/SERVICE".into()))
}

fn cost(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|cost: &f64| cost.is_finite()).ok_or_else(|| "it must be a number".into())
}

fn conflict(text: &str) -> Result<Conflict, String> {
    let parts = text.split_once('=').and_then(|(operations, key)| Some((operations.split_once(',')?, key)));
    let ((first, second), key) = parts.ok_or("write it like debit,balance=*:account")?;
    Ok(Conflict { operations: [first, second].map(|name| name.trim().to_owned()), key: key.to_owned() })
}

pub fn run(settings: &Settings, command: Option<Providers>) -> Result<()> {
    let client = Client::for_management(settings)?;
    let request = |method, Offer { name, service: at }: &Offer, state: &[&str]| {
        let path = ["api", "spaces", &at.space, "services", &at.service, "providers", name];
        client.request(method, &[&path, state].concat())
    };
    let (request, offer, state) = match command.unwrap_or(Providers::List) {
        Providers::List => {
            output::either(settings, client.get(&["api", "providers"])?, list);
            return Ok(());
        }
        Providers::Register { offer, cost, conflicts } => {
            (request(Method::PUT, &offer, &[]).json(&Registration { cost, conflicts }), offer, "registered")
        }
        Providers::Online(offer) => (request(Method::POST, &offer, &["online"]), offer, "online"),
        Providers::Offline(offer) => (request(Method::POST, &offer, &["offline"]), offer, "offline"),
        Providers::Remove(offer) => (request(Method::DELETE, &offer, &[]), offer, "removed"),
    };
    client.succeed(request)?;
    let Offer { name, service } = offer;
    let said = json!({ "name": name, "space": service.space, "service": service.service, "state": state });
    output::either(settings, said, |_| output::line(format_args!("{name} is {state} as a provider of {service}.")));
    Ok(())
}

fn list(providers: Vec<ProviderRow>) {
    let rows = providers.into_iter().map(|it| {
        let conflicts = it.conflicts.iter().map(|it| format!("{}={}", it.operations.join(","), it.key));
        [
            it.name,
            format!("{}/{}", it.space, it.service),
            if it.online { "online" } else { "offline" }.into(),
            it.cost.to_string(),
            it.load.to_string(),
            it.latency_ms.map(|latency| format!("{latency:.0} ms")).unwrap_or_default(),
            conflicts.collect::<Vec<_>>().join(" "),
        ]
    });
    output::listing(["PROVIDER", "SERVICE", "STATE", "COST", "LOAD", "LATENCY", "CONFLICTS"], rows);
}

//! This domain's part in the archive, and the state of all nodes.

use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::DecimalBytes;
use serde::Serialize;
use staffel_archive::keys::PublicKey;
use staffel_archive::{ArchiveStatus, Joining, NodeRow};
use staffel_custody::Ownership;

use crate::arguments::Settings;
use crate::client::Client;
use crate::output;

#[derive(clap::Args)]
pub struct Join {
    /// Where it is. Copies go to nodes that differ in this first
    #[arg(long)]
    region: String,
    /// Who runs it
    #[arg(long)]
    operator: String,
    /// What else could strike it along with others, such as flood
    #[arg(long, value_delimiter = ',')]
    hazard: Vec<String>,
    /// How much it holds at most, such as 500GB or 2TiB
    #[arg(long, value_name = "SIZE")]
    quota: bytesize::ByteSize,
    /// How often it verifies each copy [default: 1d]
    #[arg(long, value_name = "TIME", value_parser = time)]
    check_every: Option<Duration>,
    /// How long another node may be silent before its copies are replaced [default: 1h]
    #[arg(long, value_name = "TIME", value_parser = time)]
    lost_after: Option<Duration>,
}

fn time(text: &str) -> Result<Duration, &'static str> {
    staffel_xml::parse_duration(text).ok_or("write it like 30s, 10m, 12h or 7d")
}

pub fn join(client: &Client, Join { region, operator, hazard, quota, check_every, lost_after }: Join) -> Result<()> {
    let joining = Joining {
        region,
        operator,
        hazards: hazard,
        quota_bytes: quota.as_u64(),
        check_every_seconds: check_every.map_or_else(Joining::usual_check_every, |it| it.as_secs()),
        lost_after_seconds: lost_after.map_or_else(Joining::usual_lost_after, |it| it.as_secs()),
    };
    order(client, "join", &joining)
}

pub fn own(client: &Client, owners: Vec<String>, copies: u32) -> Result<()> {
    // Here too, so that a secret key that is given by mistake is not sent.
    owners.iter().try_for_each(|owner| owner.parse::<PublicKey>().map(drop).map_err(|why| anyhow!(why)))?;
    order(client, "own", &Ownership { owners, copies })
}

pub fn order(client: &Client, verb: &str, body: &impl Serialize) -> Result<()> {
    show(client.settings, client.post(&["api", "archive", verb], body)?)
}

pub fn show(settings: &Settings, status: ArchiveStatus) -> Result<()> {
    output::either(settings, status, |ArchiveStatus { nodes, ownership, trouble }| {
        if nodes.is_empty() {
            output::line("This domain is no node of the archive; see `staffel archive join`.");
        } else {
            let head =
                ["NODE", "STATE", "REGION", "OPERATOR", "HAZARDS", "COPIES", "USED", "QUOTA", "AT RISK", "ARRIVING"];
            output::listing(head, nodes.iter().map(cells));
        }
        match ownership {
            Some(Ownership { owners, copies }) => {
                output::line(format_args!("\nNew containers get {copies} copies, and are sealed for:"));
                owners.iter().for_each(|owner| output::line(format_args!("  {owner:.120}")));
            }
            None => output::line("\nIt has no owner, so it seals nothing itself; see `staffel archive own`."),
        }
        nodes
            .into_iter()
            .filter_map(|node| node.trouble)
            .chain(trouble)
            .for_each(|why| output::line(format_args!("\n{why}")));
    });
    Ok(())
}

fn cells(NodeRow { name, standing, profile, totals, .. }: &NodeRow) -> [String; 10] {
    let retirement = match (profile.is_retiring, totals.copies) {
        (false, _) => "",
        (true, 0) => ", retired",
        (true, _) => ", retiring",
    };
    [
        name.clone(),
        format!("{}{retirement}", standing.name()),
        profile.region.clone(),
        profile.operator.clone(),
        Vec::from_iter(profile.hazards.iter().cloned()).join(","),
        totals.copies.to_string(),
        DecimalBytes(totals.bytes as u64).to_string(),
        DecimalBytes(profile.quota_bytes).to_string(),
        totals.at_risk.to_string(),
        totals.arriving.to_string(),
    ]
}

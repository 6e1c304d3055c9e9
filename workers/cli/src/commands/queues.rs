//! `staffel queues`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::Subcommand;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Method, StatusCode};
use serde_json::json;
use staffel_gateway::queues::Receipt;
use staffel_runtime::queues::{MessagePaging, QueueRow, QueuedRow};

use super::send::as_json;
use crate::arguments::Settings;
use crate::client::Client;
use crate::input::Text;
use crate::output;

const FOLLOWING_PAUSE: Duration = Duration::from_millis(250);
/// Messages get their positions a moment before they commit, so one may appear behind another that has been shown.
const OVERLAP: Duration = Duration::from_secs(2);

#[derive(Subcommand)]
pub enum Queues {
    /// Each with its rules, and what it has processed, holds and has parked
    #[command(after_help = "Examples:
  staffel queues list")]
    List,
    /// Send an XML or JSON message, and print the reply if its rules give one
    #[command(after_help = "Examples:
  staffel queues send orders order.xml
  echo '{\"order\": {\"id\": 7}}' | staffel queues send shop/orders - --idempotency-key order-7")]
    Send {
        /// QUEUE, or BUNDLE/QUEUE
        queue: String,
        /// - for standard input
        file: PathBuf,
        /// A repeat with the same key takes no further effect
        #[arg(long, value_name = "KEY")]
        idempotency_key: Option<String>,
    },
    /// Print the newest messages that have been processed, the oldest first
    #[command(after_help = "Examples:
  staffel queues tail orders --limit 100
  staffel queues tail shop/ --follow  # all queues of the bundle")]
    Tail {
        /// QUEUE, BUNDLE/QUEUE, or BUNDLE/ for all of its queues
        queue: String,
        #[arg(long, short = 'n', default_value_t = 10, value_name = "COUNT")]
        limit: usize,
        /// Go on with new ones until interrupted. With --json, each is a line
        #[arg(long, short)]
        follow: bool,
    },
    /// Print what a rule would see of a slice, the oldest first
    #[command(after_help = "Examples:
  staffel queues slice customerMasterdata 4711")]
    Slice {
        /// SLICING, or BUNDLE/SLICING
        slicing: String,
        key: String,
        /// Only so many of the newest
        #[arg(long, short = 'n', value_name = "COUNT")]
        limit: Option<usize>,
    },
}

pub fn run(settings: &Settings, command: Option<Queues>) -> Result<()> {
    let client = Client::for_management(settings)?;
    match command.unwrap_or(Queues::List) {
        Queues::List => output::either(settings, client.get(&["api", "queues"])?, list),
        Queues::Send { queue, file, idempotency_key } => {
            let (text, (bundle, queue)) = (Text::read(&file)?, resolve(&client, &queue, "queue")?);
            send(&client, [&bundle, &queue], text, idempotency_key)?;
        }
        Queues::Tail { queue, limit, follow } => {
            let (bundle, queue) = resolve(&client, &queue, "queue")?;
            let path = Vec::from_iter(["api", "queues", &bundle, &queue].into_iter().filter(|it| !it.is_empty()));
            let mut rows = newest(&client, &path, None, limit.max(follow.into()))?;
            let after = rows.last().map_or(0, |row| row.position);
            rows.truncate(limit);
            if follow {
                return keep_following(&client, &path, rows, after);
            }
            output::either(settings, rows, |rows| rows.iter().for_each(show));
        }
        Queues::Slice { slicing, key, limit } => {
            let (bundle, slicing) = resolve(&client, &slicing, "slicing")?;
            let rows = newest(&client, &["api", "slices", &bundle, &slicing], Some(&key), limit.unwrap_or(usize::MAX))?;
            output::either(settings, rows, |rows| rows.iter().for_each(show));
        }
    }
    Ok(())
}

fn resolve(client: &Client, given: &str, noun: &str) -> Result<(String, String)> {
    if let Some((bundle, name)) = given.split_once('/') {
        return Ok((bundle.into(), name.into()));
    }
    let rows: Vec<QueueRow> =
        client.fetch(client.request(Method::GET, &["api", "queues"]).query(&[("count_to", 0)]))?;
    let has_it =
        |row: &QueueRow| if noun == "queue" { row.queue == given } else { row.slicings.iter().any(|it| it == given) };
    match &Vec::from_iter(BTreeSet::from_iter(rows.into_iter().filter(has_it).map(|row| row.bundle)))[..] {
        [only] => Ok((only.clone(), given.into())),
        [] => bail!("there is no {noun} {given}; see `staffel queues`"),
        several => bail!("{} each have a {noun} {given}; write BUNDLE/{given}", several.join(" and ")),
    }
}

fn list(rows: Vec<QueueRow>) {
    if rows.is_empty() {
        return output::line("No deployed bundle has queues.");
    }
    let rows = rows.into_iter().map(|row| {
        [
            format!("{}/{}", row.bundle, row.queue),
            row.kind,
            row.domains.join(",") + if row.is_ready { "" } else { " (catching up)" },
            format!("{}{}", row.processed, if row.has_more { "+" } else { "" }),
            row.waiting.to_string(),
            row.parked.to_string(),
            row.slicings.join(","),
            row.rules.join(","),
        ]
    });
    output::listing(["QUEUE", "KIND", "DOMAINS", "PROCESSED", "WAITING", "PARKED", "SLICINGS", "RULES"], rows);
}

fn send(client: &Client, [bundle, queue]: [&str; 2], text: Text, key: Option<String>) -> Result<()> {
    let request = client.request(Method::POST, &["api", "queues", bundle, queue]);
    let request = key.into_iter().fold(request, |request, key| request.header("Idempotency-Key", key));
    let content_type = if text.is_xml { "application/xml; charset=utf-8" } else { "application/json" };
    let response = client.succeed(request.header(CONTENT_TYPE, content_type).body(text.text))?;
    match (response.status(), client.settings.json) {
        (StatusCode::ACCEPTED, true) => {
            output::json(&json!({ "accepted": true, "id": response.json::<Receipt>()?.id }))
        }
        (StatusCode::ACCEPTED, false) => output::line(format_args!("Accepted as {}.", response.json::<Receipt>()?.id)),
        (_, true) => output::json(&as_json(&response.text()?)),
        (_, false) => output::line(response.text()?),
    }
    Ok(())
}

/// The oldest first.
fn newest(client: &Client, path: &[&str], key: Option<&str>, most: usize) -> Result<Vec<QueuedRow>> {
    let mut rows = Vec::<QueuedRow>::new();
    while rows.len() < most {
        let (before, limit) = (rows.last().map(|row| row.position), u32::try_from(most - rows.len()).ok());
        let request = client.request(Method::GET, path).query(&MessagePaging { before, after: None, limit });
        match client.fetch::<Vec<_>>(request.query(&[("key", key)]))? {
            page if page.is_empty() => break,
            page => rows.extend(page),
        }
    }
    rows.reverse();
    Ok(rows)
}

fn keep_following(client: &Client, path: &[&str], first: Vec<QueuedRow>, mut settled: i64) -> Result<()> {
    let print = |row: &QueuedRow| if client.settings.json { output::json_line(row) } else { show(row) };
    first.iter().for_each(print);
    // The positions after the settled one that have been shown, and how far each round has got.
    let (mut shown, mut rounds) = (BTreeSet::new(), Vec::new());
    loop {
        settled =
            rounds.extract_if(.., |(at, _): &mut (Instant, i64)| at.elapsed() > OVERLAP).fold(settled, |_, it| it.1);
        shown.retain(|position| *position > settled);
        let (start, mut after) = (Instant::now(), settled);
        while let page = client.fetch::<Vec<QueuedRow>>(client.request(Method::GET, path).query(&[("after", after)]))?
            && let Some(last) = page.last()
        {
            page.iter().filter(|row| shown.insert(row.position)).for_each(print);
            after = last.position;
        }
        rounds.push((start, after));
        std::thread::sleep(FOLLOWING_PAUSE);
    }
}

fn show(row: &QueuedRow) {
    output::line(format_args!("{}  {}  {}", output::time(row.processed_at), row.queue, row.message));
}

//! `staffel space`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::{Args, Subcommand};
use reqwest::Method;
use serde_json::{Value, json};
use staffel_bpel::model::check_name;
use staffel_space::SpaceRow;
use staffel_tuples::Outcome;
use uuid::Uuid;

use crate::arguments::{Settings, duration};
use crate::client::Client;
use crate::{input, output};

#[derive(Subcommand)]
pub enum Space {
    /// Each with how many tuples it holds
    #[command(after_help = "Examples:
  staffel space list")]
    List,
    /// Create a space, unless it exists
    #[command(after_help = "Examples:
  staffel space create jobs")]
    Create { space: String },
    /// Remove a space with all its tuples and providers
    #[command(after_help = "Examples:
  staffel space remove jobs")]
    Remove { space: String },
    /// Add tuples, all or none
    #[command(after_help = r#"Examples:
  staffel space write jobs '["job", 7]' '["job", 8]'
  staffel space write jobs '["order", {"xml": "<order><total>70</total></order>"}]'
  staffel space write jobs @tuple.json"#)]
    Write {
        space: String,
        /// JSON arrays, or @FILE
        #[arg(required = true)]
        tuples: Vec<String>,
    },
    /// Print the oldest match, or wait for one
    #[command(after_help = r#"Examples:
  staffel space read jobs '["job", null]'
  staffel space read jobs '["order", {"where": "total > 50", "select": "total"}]' --timeout 0"#)]
    Read(Matching),
    /// Remove and print the oldest match, or wait for one
    #[command(after_help = r#"Examples:
  staffel space take jobs '["job", null]' --timeout 5s
  staffel space take jobs '["job", {"type": "number"}]' --lease-for 10m"#)]
    Take(Taking),
    /// Print all matches, or wait for one
    #[command(
        alias = "readAll",
        after_help = r#"Examples:
  staffel space read-all jobs '["job", null]'"#
    )]
    ReadAll(Matching),
    /// Remove and print all matches, or wait for one
    #[command(
        alias = "takeAll",
        after_help = r#"Examples:
  staffel space take-all jobs '["job", null]'"#
    )]
    TakeAll(Taking),
    /// Replace the oldest match, and print it as it was
    #[command(after_help = r#"Examples:
  staffel space update jobs '["job", 7]' '["done", null]'  # null keeps a field"#)]
    Update {
        #[command(flatten)]
        matching: Matching,
        tuple: String,
    },
    /// Remove all matches, and print how many there were
    #[command(after_help = r#"Examples:
  staffel space destroy jobs '["done", null]'"#)]
    Destroy { space: String, template: String },
    /// Take one tuple for each template, all or none, such that their variables agree
    #[command(after_help = r#"Examples:
  staffel space sync jobs '["order", {"var": "id"}]' '["paid", {"var": "id"}]'"#)]
    Sync {
        #[command(flatten)]
        taking: Taking,
        #[arg(value_name = "TEMPLATE")]
        more: Vec<String>,
    },
    /// Commit several operations together
    #[command(after_help = r#"Examples:
  staffel space transaction jobs '[{"op": "take", "template": ["job", 7]}, {"op": "write", "tuple": ["done", 7]}]'"#)]
    Transaction {
        space: String,
        /// A JSON array, or @FILE
        operations: String,
        #[command(flatten)]
        patience: Patience,
    },
    /// Let a lease run for so long from now
    #[command(after_help = "Examples:
  staffel space extend jobs 01923f6e-8c1a-7b52-9d3e-5a7c1e0f4b21 10m")]
    Extend {
        #[command(flatten)]
        held: Held,
        #[arg(value_parser = duration)]
        time: Duration,
    },
    /// End a lease, and remove its tuples for good
    #[command(after_help = "Examples:
  staffel space finish jobs 01923f6e-8c1a-7b52-9d3e-5a7c1e0f4b21")]
    Finish(Held),
    /// End a lease, and put its tuples back
    #[command(after_help = "Examples:
  staffel space release jobs 01923f6e-8c1a-7b52-9d3e-5a7c1e0f4b21")]
    Release(Held),
    /// Hide the matches of a template from all operations but destroy, or list what is hidden
    #[command(after_help = r#"Examples:
  staffel space blacklist jobs '["job", 13]'
  staffel space blacklist jobs"#)]
    Blacklist { space: String, template: Option<String> },
    /// Remove one entry from the blacklist, or all
    #[command(after_help = r#"Examples:
  staffel space unblacklist jobs '["job", 13]'"#)]
    Unblacklist { space: String, template: Option<String> },
}

#[derive(Args)]
pub struct Matching {
    space: String,
    /// A JSON array in which null matches anything, or @FILE
    template: String,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Args)]
pub struct Taking {
    #[command(flatten)]
    matching: Matching,
    /// The tuples return after this long, unless the lease is finished
    #[arg(long, value_name = "TIME", value_parser = duration)]
    lease_for: Option<Duration>,
}

#[derive(Args)]
pub struct Held {
    space: String,
    lease: Uuid,
}

#[derive(Args, Clone, Copy)]
pub struct Patience {
    /// Fail after waiting this long, such as 5s; a bare number is seconds [default: wait for ever]
    #[arg(long, value_name = "TIME", value_parser = seconds_or_duration)]
    timeout: Option<Duration>,
}

fn seconds_or_duration(text: &str) -> Result<Duration, String> {
    duration(&if text.parse::<f64>().is_ok() { format!("{text}s") } else { text.to_owned() })
}

impl Patience {
    const NONE: Patience = Patience { timeout: Some(Duration::ZERO) };

    /// Asks again whenever a worker has waited as long as it will. `ask` gets the timeout to send.
    pub fn persist<T>(self, mut ask: impl FnMut(Option<String>) -> Result<Option<T>>) -> Result<Option<T>> {
        let start = Instant::now();
        loop {
            let left = self.timeout.map(|timeout| timeout.saturating_sub(start.elapsed()));
            match ask(left.map(written))? {
                None if self.timeout.is_none_or(|timeout| start.elapsed() < timeout) => {}
                found => return Ok(found),
            }
        }
    }
}

pub fn written(time: Duration) -> String {
    format!("{}ms", time.as_micros().div_ceil(1000))
}

fn read_json(what: &str, argument: &str) -> Result<Value> {
    let text = argument.strip_prefix('@').map(|path| input::read_text(path.as_ref())).transpose()?;
    serde_json::from_str(text.as_deref().unwrap_or(argument)).with_context(|| format!("the {what} is not JSON"))
}

struct Session<'s> {
    client: Client<'s>,
    space: String,
}

impl Session<'_> {
    fn new(settings: &Settings, space: String) -> Result<Session<'_>> {
        check_name("space", &space).map_err(anyhow::Error::msg)?;
        Ok(Session { client: Client::for_management(settings)?, space })
    }

    fn ask<T: serde::de::DeserializeOwned>(
        &self,
        name: &str,
        mut body: Value,
        patience: Patience,
    ) -> Result<Option<T>> {
        patience.persist(|timeout| {
            body["timeout"] = json!(timeout);
            let request = self.client.request(Method::POST, &["api", "spaces", &self.space, name]);
            self.client.fetch_if_any(request.json(&body))
        })
    }

    fn operate(&self, name: &str, body: Value, patience: Patience) -> Result<Outcome> {
        self.ask(name, body, patience)?.context("there was no match in time")
    }

    fn count(&self, name: &str, body: Value, said: &str) -> Result<()> {
        let mut count = 0;
        loop {
            let outcome = self.operate(name, body.clone(), Patience::NONE)?;
            count += outcome.count;
            if outcome.next.is_none() {
                break;
            }
        }
        output::either(self.client.settings, json!({ "count": count }), |_| {
            output::line(format_args!("{said} {count}."))
        });
        Ok(())
    }

    /// As JSON, a lone tuple is itself and several are an array. With a lease, it is the whole outcome.
    fn show(&self, outcome: Outcome, is_lone: bool) {
        match (self.client.settings.json, outcome.lease) {
            (true, Some(_)) => output::json(&outcome),
            (true, None) if is_lone => output::json(&outcome.tuples[0]),
            (true, None) => output::json(&outcome.tuples),
            (false, lease) => {
                outcome.tuples.iter().for_each(output::json_line);
                lease.inspect(|it| output::note(format_args!("Leased as {} until {}.", it.id, output::time(it.until))));
            }
        }
    }
}

pub fn run(settings: &Settings, command: Space) -> Result<()> {
    let at = |space| Session::new(settings, space);
    let template = |text: &str| read_json("template", text);
    let matches = |name: &str, Taking { matching, lease_for }| {
        let body = json!({ "template": template(&matching.template)?, "lease_for": lease_for.map(written) });
        find(&at(matching.space)?, name, body, matching.patience)
    };
    match command {
        Space::List => {
            let spaces: Vec<SpaceRow> = Client::for_management(settings)?.get(&["api", "spaces"])?;
            let row =
                |it: SpaceRow| [it.name, it.tuples.to_string(), it.leased.to_string(), it.blacklist.len().to_string()];
            output::either(settings, spaces, |it| {
                output::listing(["SPACE", "TUPLES", "LEASED", "BLACKLIST"], it.into_iter().map(row))
            });
        }
        Space::Create { space } => {
            let Session { client, space } = at(space)?;
            let is_new = client.succeed(client.request(Method::PUT, &["api", "spaces", &space]))?.status() == 201;
            let said = if is_new { format!("Created {space}.") } else { format!("{space} exists already.") };
            output::either(settings, json!({ "name": space, "created": is_new }), |_| output::line(said));
        }
        Space::Remove { space } => {
            let Session { client, space } = at(space)?;
            let removed: Value = client.fetch(client.request(Method::DELETE, &["api", "spaces", &space]))?;
            output::either(settings, removed, |it| {
                output::line(format_args!("Removed {space} with {} tuples.", it["tuples"]))
            });
        }
        Space::Write { space, tuples } => {
            let tuples = tuples.iter().map(|text| read_json("tuple", text)).collect::<Result<Vec<_>>>()?;
            at(space)?.count("write", json!({ "tuples": tuples }), "Wrote")?;
        }
        Space::Read(matching) => matches("read", Taking { matching, lease_for: None })?,
        Space::ReadAll(matching) => matches("readAll", Taking { matching, lease_for: None })?,
        Space::Take(taking) => matches("take", taking)?,
        Space::TakeAll(taking) => matches("takeAll", taking)?,
        Space::Update { matching, tuple } => {
            let body = json!({ "template": template(&matching.template)?, "tuple": read_json("tuple", &tuple)? });
            find(&at(matching.space)?, "update", body, matching.patience)?;
        }
        Space::Sync { taking: Taking { matching, lease_for }, more } => {
            let templates =
                [matching.template].iter().chain(&more).map(|it| template(it)).collect::<Result<Vec<_>>>()?;
            let body = json!({ "templates": templates, "lease_for": lease_for.map(written) });
            find(&at(matching.space)?, "sync", body, matching.patience)?;
        }
        Space::Destroy { space, template: text } => {
            at(space)?.count("destroy", json!({ "template": template(&text)? }), "Destroyed")?;
        }
        Space::Transaction { space, operations, patience } => {
            let body = json!({ "operations": read_json("list of operations", &operations)? });
            let Some(outcomes) = at(space)?.ask::<Vec<Outcome>>("transaction", body, patience)? else {
                bail!("there was no match in time, and nothing was done")
            };
            output::either(settings, outcomes, |outcomes| outcomes.iter().for_each(output::json_line));
        }
        Space::Extend { held: Held { space, lease }, time } => {
            let session = at(space)?;
            session.show(
                session.operate("extend", json!({ "lease": lease, "lease_for": written(time) }), Patience::NONE)?,
                false,
            );
        }
        Space::Finish(Held { space, lease }) => at(space)?.count("finish", json!({ "lease": lease }), "Finished")?,
        Space::Release(Held { space, lease }) => at(space)?.count("release", json!({ "lease": lease }), "Released")?,
        Space::Blacklist { space, template: Some(text) } => {
            at(space)?.count("blacklist", json!({ "template": template(&text)? }), "Added")?;
        }
        Space::Blacklist { space, template: None } => {
            let Session { client, space } = at(space)?;
            let space: SpaceRow = client.get(&["api", "spaces", &space])?;
            output::either(settings, space.blacklist, |entries| entries.iter().for_each(output::json_line));
        }
        Space::Unblacklist { space, template: text } => {
            let body = json!({ "template": text.as_deref().map(template).transpose()? });
            at(space)?.count("unblacklist", body, "Removed")?;
        }
    }
    Ok(())
}

/// What has been taken is shown even if a later page fails. One lease covers one page.
fn find(session: &Session, name: &str, mut body: Value, patience: Patience) -> Result<()> {
    let mut all = session.operate(name, body.clone(), patience)?;
    let mut failure = Ok(());
    while let Some(next) = all.next.take_if(|_| all.lease.is_none()) {
        body["after"] = next.into();
        match session.ask::<Outcome>(name, body.clone(), Patience::NONE) {
            Ok(Some(page)) => {
                all.tuples.extend(page.tuples);
                all.next = page.next;
            }
            other => failure = other.map(drop).map_err(|error| output::Shown(format!("{error:#}"))),
        }
    }
    session.show(all, !matches!(name, "readAll" | "takeAll" | "sync"));
    Ok(failure?)
}

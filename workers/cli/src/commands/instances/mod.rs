//! `staffel instances`.

mod show;

pub use show::show;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::json;
use staffel_space::STATUSES;
use staffel_space::filter::{InstanceFilter, StatusFilter};
use staffel_space::listing::InstanceRow;
use uuid::Uuid;

use crate::arguments::{Limit, Settings, id, moment};
use crate::bulk::{self, Bulk, Verb};
use crate::client::Client;
use crate::correction::Content;
use crate::output::{self, time};

#[derive(Subcommand)]
pub enum Instances {
    /// The newest first
    #[command(after_help = "Examples:
  staffel instances list --status faulted --since 1h
  staffel instances list --process LoanApproval --activity assess
  staffel instances list --key orderId=4711 --json")]
    List {
        #[command(flatten)]
        filter: Filter,
        #[command(flatten)]
        limit: Limit,
    },
    /// Its status, tokens, variables and history
    #[command(after_help = "Examples:
  staffel instances show 019b7c4e-5f3a-7c21-8a6e-2d94b1f07c55")]
    Show {
        #[arg(value_parser = id)]
        id: Uuid,
    },
    /// Take no step and start no call until resumed. What arrives meanwhile is kept
    #[command(after_help = "Examples:
  staffel instances suspend --activity assess --reason 'wrong rates'
  psql -c 'SELECT instance_id FROM staffel.poisoned' | staffel instances suspend -")]
    Suspend(Order),
    /// Let suspended instances go on
    #[command(after_help = "Examples:
  staffel instances resume --status suspended")]
    Resume(Order),
    /// End them at once, as `exit` does: no handler runs and nothing is compensated
    #[command(after_help = "Examples:
  staffel instances terminate --process LoanApproval --until 90d --dry-run")]
    Terminate(Order),
    /// Give a variable another value
    #[command(mut_group("content", |group| group.required(true)))]
    #[command(after_help = "Examples:
  staffel instances set 019b7c4e-5f3a-7c21-8a6e-2d94b1f07c55 --variable limit --value 5000
  staffel instances set --key orderId=4711 --variable order --patch '{\"currency\": \"EUR\"}'
  staffel instances set --key orderId=4711 --variable order.body --file order.xml")]
    Set {
        /// Its name, or NAME.PART
        #[arg(long, value_name = "NAME")]
        variable: String,
        /// The scope that declares it, if several do
        #[arg(long, value_name = "NAME")]
        scope: Option<String>,
        /// Which run of that scope, if there are several
        #[arg(long, value_name = "NUMBER")]
        scope_instance: Option<u64>,
        #[command(flatten)]
        content: Content,
        #[command(flatten)]
        bulk: Bulk<Filter>,
    },
}

#[derive(Args)]
pub struct Order {
    /// For the history
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    #[command(flatten)]
    bulk: Bulk<Filter>,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Filter")]
pub struct Filter {
    #[arg(long)]
    process: Option<String>,
    #[arg(long, value_parser = statuses())]
    status: Option<StatusFilter>,
    /// A token rests at this activity now
    #[arg(long)]
    activity: Option<String>,
    /// It holds this business key
    #[arg(long, value_name = "[NAME=]VALUE")]
    key: Option<String>,
    /// It started then or later: 15m, 2d, 2027-01-31 or 2027-01-31T14:00Z
    #[arg(long, value_name = "TIME", value_parser = moment)]
    since: Option<Timestamp>,
    /// It started before then
    #[arg(long, value_name = "TIME", value_parser = moment)]
    until: Option<Timestamp>,
}

impl Filter {
    fn into_query(self) -> InstanceFilter {
        let Filter { process, status, activity, key, since, until } = self;
        InstanceFilter { process, status, activity, key, since, until, ..InstanceFilter::default() }
    }
}

impl bulk::Filter for Filter {
    const LISTING: &str = "instances";

    fn for_action(self) -> impl Serialize {
        Filter { status: self.status.or(Some(StatusFilter::Unfinished)), ..self }.into_query()
    }
}

fn statuses() -> impl TypedValueParser<Value = StatusFilter> {
    PossibleValuesParser::new(STATUSES.into_iter().chain(["unfinished"]))
        .try_map(|name| serde_json::from_value(name.into()))
}

pub fn run(settings: &Settings, command: Instances) -> Result<()> {
    let client = Client::for_management(settings)?;
    let order = |present, past, Order { reason, bulk }| {
        bulk.carry_out(&client, Verb { present, past }, json!({ "reason": reason }))
    };
    match command {
        Instances::List { filter, limit } => {
            let rows = client.list(&["api", "instances"], &filter.into_query(), limit, |row: &InstanceRow| row.id)?;
            output::either(settings, rows, list);
        }
        Instances::Show { id } => output::either(settings, client.get(&["api", "instances", &id.to_string()])?, show),
        Instances::Suspend(it) => order("suspend", "suspended", it)?,
        Instances::Resume(it) => order("resume", "resumed", it)?,
        Instances::Terminate(it) => order("terminate", "terminated", it)?,
        Instances::Set { variable, scope, scope_instance, content, bulk } => {
            let (run, value) = (scope_instance.map(|number| number.to_string()), content.read()?);
            let details = json!({ "variable": variable, "scope": scope, "scope_instance": run, "value": value });
            bulk.carry_out(&client, Verb { present: "set", past: "set" }, details)?;
        }
    }
    Ok(())
}

fn list(rows: Vec<InstanceRow>) {
    let rows = rows.into_iter().map(|row| {
        let parked = if row.parked > 0 { " (parked)" } else { "" };
        let place = row.fault.unwrap_or_else(|| row.waiting_at.join(", ") + parked);
        let keys = output::pairs(row.keys.iter().map(|key| (&key.name, &key.value)));
        [row.id.to_string(), row.process, row.version.to_string(), row.status, time(row.started_at), place, keys]
    });
    output::listing(["ID", "PROCESS", "VERSION", "STATUS", "STARTED", "AT, OR FAULT", "KEYS"], rows);
}

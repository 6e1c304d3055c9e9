//! `staffel processes`.

use anyhow::Result;
use clap::Subcommand;
use staffel_runtime::operations::{ProcessChange, ProcessHealth};

use crate::arguments::Settings;
use crate::client::Client;
use crate::output;
use crate::steering::{Named, steer};

#[derive(Subcommand)]
pub enum Processes {
    /// Each with its instances by status
    #[command(after_help = "Examples:
  staffel processes list")]
    List,
    /// Start no instance, take no step and make no call in this domain. Messages are kept
    #[command(after_help = "Examples:
  staffel processes pause LoanApproval")]
    Pause(Named),
    /// Let a paused process go on
    #[command(after_help = "Examples:
  staffel processes resume LoanApproval")]
    Resume(Named),
    /// Say how long ended instances are kept
    #[command(after_help = "Examples:
  staffel processes set LoanApproval --retention 90d --dry-run
  staffel processes set LoanApproval --retention forever
  staffel processes set LoanApproval --archive-after 30d")]
    Set {
        #[command(flatten)]
        named: Named,
        /// Such as 12h or 90d, after which they are deleted for good; or forever, the default
        #[arg(long, value_name = "TIME", required_unless_present = "archive_after")]
        retention: Option<String>,
        /// Such as 30d, after which they move to the archive instead; or never, the default
        #[arg(long, value_name = "TIME")]
        archive_after: Option<String>,
    },
}

pub fn run(settings: &Settings, command: Processes) -> Result<()> {
    let client = Client::for_management(settings)?;
    let (past, Named { names, dry_run }, paused, (retention, archive_after)) = match command {
        Processes::List => {
            output::either(settings, client.get(&["api", "processes"])?, list);
            return Ok(());
        }
        Processes::Pause(named) => ("paused", named, Some(true), (None, None)),
        Processes::Resume(named) => ("resumed", named, Some(false), (None, None)),
        Processes::Set { named, retention, archive_after } => ("changed", named, None, (retention, archive_after)),
    };
    steer(&client, "processes", past, &ProcessChange { names, dry_run, paused, retention, archive_after })
}

fn list(processes: Vec<ProcessHealth>) {
    let rows = processes.into_iter().map(
        |ProcessHealth { census: it, paused, retention_seconds, archive_after_seconds, parked, .. }| {
            let state = if paused {
                "paused"
            } else if it.active {
                "active"
            } else {
                "retired"
            };
            let [running, suspended, completed, faulted, terminated] =
                [it.running, it.suspended, it.completed, it.faulted, it.terminated].map(|count| count.to_string());
            let archived = archive_after_seconds.map(|seconds| format!("{}, then archived", span(seconds)));
            let (name, kept) = (
                format!("{}/{}", it.bundle, it.process),
                archived.or(retention_seconds.map(span)).unwrap_or("forever".into()),
            );
            [
                name,
                it.version.to_string(),
                state.into(),
                running,
                suspended,
                parked.to_string(),
                completed,
                faulted,
                terminated,
                kept,
            ]
        },
    );
    let head =
        ["PROCESS", "VERSION", "STATE", "RUNNING", "SUSPENDED", "PARKED", "COMPLETED", "FAULTED", "TERMINATED", "KEPT"];
    output::listing(head, rows);
}

/// In the largest unit that fits.
fn span(seconds: u64) -> String {
    let units = [(86_400, 'd'), (3600, 'h'), (60, 'm')];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds.is_multiple_of(*size)).unwrap_or((1, 's'));
    format!("{}{unit}", seconds / size)
}

//! `staffel instances`.

use anyhow::Result;
use staffel_space::listing::{InstanceDetail, InstanceFilter, InstanceRow};

use crate::arguments::{Instances, Settings};
use crate::client::Client;
use crate::output::{self, time};

/// Of a value, in the summary. `--json` and SQL have all of it.
const VALUE_CHARACTERS_MAX: usize = 2000;

pub fn run(settings: &Settings, command: Instances) -> Result<()> {
    let client = Client::for_management(settings)?;
    match command {
        Instances::List { process, status, limit } => {
            let filter = InstanceFilter { process, status, ..InstanceFilter::default() };
            let rows: Vec<InstanceRow> =
                client.list(&["api", "instances"], &filter, limit, |row: &InstanceRow| row.id)?;
            if settings.json { output::json(&rows) } else { list(rows) }
        }
        Instances::Show { id } => {
            let detail: InstanceDetail = client.get(&["api", "instances", &id.to_string()])?;
            if settings.json { output::json(&detail) } else { show(detail) }
        }
    }
    Ok(())
}

fn list(rows: Vec<InstanceRow>) {
    let head = ["ID", "PROCESS", "VERSION", "STATUS", "STARTED", "FAULT"].map(String::from);
    let rows = rows.into_iter().map(|row| {
        [
            row.id.to_string(),
            row.process,
            row.version.to_string(),
            row.status,
            time(row.started_at),
            row.fault.unwrap_or_default(),
        ]
    });
    output::table("", [head].into_iter().chain(rows));
}

fn show(InstanceDetail { instance, variables, tokens, history, poisoned }: InstanceDetail) {
    let facts = [
        ("instance", Some(instance.id.to_string())),
        ("process", Some(format!("{} in {}, version {}", instance.process, instance.bundle, instance.version))),
        ("status", Some(instance.status)),
        ("fault", instance.fault),
        ("started", Some(time(instance.started_at))),
        ("ended", instance.ended_at.map(time)),
    ];
    output::table("", facts.into_iter().filter_map(|(name, value)| Some([name.into(), value?])));
    section(
        "Waiting",
        tokens.into_iter().map(|t| [t.activity, format!("for {}", t.waiting_for), format!("since {}", time(t.since))]),
    );
    section(
        "Parked",
        poisoned.into_iter().map(|row| [row.id.to_string(), row.activity.unwrap_or_default(), row.error]),
    );
    let variables = variables.into_iter().map(|variable| {
        let name = variable.part.map_or(variable.name.clone(), |part| format!("{}.{part}", variable.name));
        let cut = variable
            .value
            .char_indices()
            .nth(VALUE_CHARACTERS_MAX)
            .map(|(at, _)| format!("{}...", &variable.value[..at]));
        [variable.scope, name, cut.unwrap_or(variable.value)]
    });
    section("Variables", variables);
    section(
        "History",
        history.into_iter().map(|row| [time(row.at), row.activity, row.event, row.detail.unwrap_or_default()]),
    );
}

fn section<const N: usize>(title: &str, rows: impl ExactSizeIterator<Item = [String; N]>) {
    if rows.len() > 0 {
        output::line(format_args!("\n{title}"));
        output::table("  ", rows);
    }
}

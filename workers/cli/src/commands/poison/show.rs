//! Parked work, for a person.

use staffel_runtime::operations::{ParkedDetail, ParkedMessages};
use staffel_space::listing::{CauseRow, PoisonRow};

use crate::output::{self, time};

/// The groups count all that is parked, and the rows may be only the newest.
pub fn list(causes: Vec<CauseRow>, rows: Vec<PoisonRow>) {
    if causes.is_empty() {
        output::line("Nothing is parked.");
    }
    for (index, CauseRow { process, activity, kind, cause, count, .. }) in causes.iter().enumerate() {
        let place: Vec<_> = [process, activity].into_iter().flatten().map(String::as_str).collect();
        let place = if place.is_empty() { String::new() } else { format!(" at {}", place.join("/")) };
        let (gap, plural) = (if index > 0 { "\n" } else { "" }, if *count > 1 { "s" } else { "" });
        output::line(format_args!("{gap}{count} {kind}{plural}{place}: {}", cause.replace('\n', " ")));
        let own = rows
            .iter()
            .filter(|row| (&row.process, &row.activity, &row.kind, &row.cause) == (process, activity, kind, cause));
        let own = own.map(|row| {
            let instance = row.instance_id.map(|id| format!("instance {id}")).unwrap_or_default();
            [row.id.to_string(), instance, format!("attempts {}", row.attempts), time(row.parked_at)]
        });
        output::table("  ", own);
    }
}

pub fn detail(ParkedDetail { row, failures, call, message_id, queued }: ParkedDetail) {
    let mut facts = vec![
        ("id", Some(row.id.to_string())),
        ("kind", Some(row.kind)),
        ("instance", row.instance_id.map(|id| id.to_string())),
        ("message", message_id.map(|id| id.to_string())),
        ("process", row.process),
        ("activity", row.activity),
        ("parked", Some(time(row.parked_at))),
        ("attempts", Some(row.attempts.to_string())),
        ("error", Some(row.error)),
    ];
    if let Some(call) = call {
        let idempotent = if call.idempotent { "idempotent" } else { "not idempotent" };
        facts.extend([
            ("partner", Some(format!("{} ({idempotent})", call.partner))),
            ("operation", Some(call.operation)),
            ("faults", Some(call.faults.join(", ")).filter(|faults| !faults.is_empty())),
            ("address", call.address),
            ("key", Some(call.idempotency_key)),
            ("payload", Some(call.document.json)),
        ]);
        facts.extend(call.payload.into_iter().map(|(part, xml)| ("", Some(format!("{part}: {xml}")))));
    }
    if let Some(ParkedMessages { bundle, count, queue, id, document, address }) = queued {
        facts.extend([
            ("queue", Some(format!("{bundle}/{queue}"))),
            ("message", Some(if count > 1 { format!("{id}, and {} behind it", count - 1) } else { id.to_string() })),
            ("address", address),
            ("payload", Some(document.xml)),
        ]);
    }
    output::facts(facts);
    output::line("\nAttempts");
    output::table("  ", failures.into_iter().map(|failure| [time(failure.at), failure.error]));
}

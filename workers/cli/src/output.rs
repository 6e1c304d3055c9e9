//! Printing. Whatever a process or a partner said stays text, and cannot drive the terminal.

use std::fmt::Display;
use std::io::Write;

use jiff::Timestamp;
use serde::Serialize;

use crate::arguments::Settings;

/// A failure whose details are on standard output already.
#[derive(Debug)]
pub struct Shown(pub String);

impl Display for Shown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Shown {}

pub fn line(text: impl Display) {
    write_out(&harmless(&text.to_string()));
}

pub fn note(text: impl Display) {
    eprintln!("{}", harmless(&text.to_string()));
}

pub fn json(value: &impl Serialize) {
    write_out(&serde_json::to_string_pretty(value).expect("it has only string keys"));
}

pub fn report(settings: &Settings, error: &anyhow::Error) {
    if settings.json && !error.is::<Shown>() {
        json(&serde_json::json!({ "error": format!("{error:#}") }));
    }
    note(format_args!("error: {error:#}"));
}

/// Columns as wide as their widest cell.
pub fn table<const N: usize>(indent: &str, rows: impl IntoIterator<Item = [String; N]>) {
    let rows: Vec<_> = rows.into_iter().map(|row| row.map(|cell| cell.replace(['\n', '\t'], " "))).collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().filter(|_| column + 1 < N).unwrap_or(0).min(80)
    });
    for row in &rows {
        let cells: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        line(format_args!("{indent}{}", cells.join("  ").trim_end()));
    }
}

pub fn time(at: Timestamp) -> String {
    format!("{at:.3}")
}

fn write_out(text: &str) {
    if let Err(error) = writeln!(std::io::stdout(), "{text}") {
        // A reader that has seen enough, such as `head`, is no failure.
        let seen_enough = error.kind() == std::io::ErrorKind::BrokenPipe;
        if !seen_enough {
            eprintln!("error: cannot write the output: {error}");
        }
        std::process::exit(i32::from(!seen_enough));
    }
}

fn harmless(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => safe.push(character),
            _ if character.is_control() => safe.extend(character.escape_default()),
            _ => safe.push(character),
        }
    }
    safe
}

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
    write_json(serde_json::to_string_pretty(value));
}

pub fn json_line(value: &impl Serialize) {
    write_json(serde_json::to_string(value));
}

fn write_json(text: serde_json::Result<String>) {
    // JSON itself escapes only the first 32 characters.
    write_out(&escaped(&text.expect("it has only string keys"), |character| {
        format!("\\u{:04x}", u32::from(character))
    }));
}

/// As JSON if that is asked for, and otherwise for a person.
pub fn either<T: Serialize>(settings: &Settings, value: T, show: impl FnOnce(T)) {
    if settings.json { json(&value) } else { show(value) }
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

/// With a heading.
pub fn listing<const N: usize>(head: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
    table("", [head.map(String::from)].into_iter().chain(rows));
}

/// Names and values, without those that have none.
pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) {
    table("", facts.into_iter().filter_map(|(name, value)| Some([name.into(), value?])));
}

pub fn pairs<'a>(pairs: impl IntoIterator<Item = (&'a String, &'a String)>) -> String {
    pairs.into_iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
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
    escaped(text, |character| character.escape_default().to_string())
}

/// Escapes control characters, and those that turn the text around them.
fn escaped(text: &str, escape: fn(char) -> String) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => safe.push(character),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => safe += &escape(character),
            _ if character.is_control() => safe += &escape(character),
            _ => safe.push(character),
        }
    }
    safe
}

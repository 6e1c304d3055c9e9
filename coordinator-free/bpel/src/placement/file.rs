//! The placement as a TOML file for people to read and edit.

use std::fmt::Write;

use super::{Outline, Placement, ProcessPlacement, Subject};
use crate::model::{ActivityKind, Bundle, Process};

const COMMENT_COLUMN: usize = 40;
const INDENT_MAX: usize = 12;

const HEADING: &str = "\
# Where each part of the bundle lives. Edit it freely: `staffel deploy --placement` checks it.
# An activity that is left out lives with the one around it, and a variable where it is last written.
";

impl Placement {
    /// Reads the file's form only; [`Placement::resolve`] checks its names.
    pub fn parse(text: &str) -> Result<Placement, String> {
        parse_toml(text).map_err(|problem| match parse_toml::<toml::Table>(text) {
            Ok(file) if file.get("domains").is_some_and(toml::Value::is_table) => {
                "it is a domains file, from which `staffel partition --domains` makes one".into()
            }
            _ => problem,
        })
    }

    /// In the order of the bundle's processes, whose names it must use.
    pub fn to_toml(&self, bundle: &Bundle) -> String {
        let domains: Vec<_> = self.domains.iter().map(|name| quoted(name)).collect();
        let mut text = format!("{HEADING}\ndomains = [{}]\n\n[services]\n", domains.join(", "));
        self.services.iter().for_each(|(service, domain)| line(&mut text, service, domain, ""));
        for process in &bundle.processes {
            if let Some(placed) = self.processes.get(&process.name.local) {
                write_process(&mut text, bundle, process, placed);
            }
        }
        if !self.queues.is_empty() {
            text += "\n# A list splits a queue by the key of its slices.\n[queues]\n";
        }
        for (name, placed) in &self.queues {
            text += &match Vec::from_iter(placed.domains().iter().map(|domain| quoted(domain))) {
                only if only.len() == 1 => format!("{} = {}\n", key(name), only[0]),
                several => format!("{} = [{}]\n", key(name), several.join(", ")),
            };
        }
        text
    }
}

/// With an error that begins with the line to blame.
pub fn parse_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    let text = text.trim_start_matches('\u{feff}');
    toml::from_str(text).map_err(|error| {
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start.min(text.len()))];
        format!("line {}: {}", 1 + before.iter().filter(|byte| **byte == b'\n').count(), error.message())
    })
}

fn write_process(text: &mut String, bundle: &Bundle, process: &Process, placed: &ProcessPlacement) {
    let (outline, table) = (Outline::of(process), format!("processes.{}", key(&process.name.local)));
    *text += &format!("\n[{table}]\n");
    line(text, "home", &placed.home, &format!("{}: it ends here", process.file));

    *text += &format!("\n[{table}.activities]\n");
    let mut around = vec![process.position];
    for node in &outline.nodes[1..] {
        while around.pop_if(|last| Some(*last) != node.parent).is_some() {}
        let indent = "  ".repeat(around.len().saturating_sub(1).min(INDENT_MAX));
        around.push(node.position);
        let Some(domain) = placed.activities.get(&node.key) else { continue };
        let mut comment = format!("{indent}{}, line {}", kind(node.subject), node.position.line);
        if let Some(service) = node.serves.first() {
            comment += &format!("; stays with {}", bundle.services[*service].name.local);
        }
        line(text, &node.key, domain, &comment);
    }

    *text += &format!("\n[{table}.variables]\n");
    for (name, variable) in outline.variables.iter().zip(&process.declarations.variables) {
        let Some(domain) = placed.variables.get(name) else { continue };
        let comment = variable.confined_to.as_ref().map(|domains| format!("confined to {}", domains.join(", ")));
        line(text, name, domain, &comment.unwrap_or_default());
    }
}

fn kind(subject: Subject) -> &'static str {
    match subject {
        Subject::Process(_) => "process",
        Subject::OnEvent(_) => "onEvent",
        Subject::OnAlarm(_) => "onAlarm",
        Subject::Activity(activity) => match &activity.kind {
            ActivityKind::Scope(scope) if scope.body.position == activity.position => scope.body.kind.name(),
            kind => kind.name(),
        },
    }
}

fn line(text: &mut String, name: &str, domain: &str, comment: &str) {
    let setting = format!("{} = {}", key(name), quoted(domain));
    let written = match comment {
        "" => writeln!(text, "{setting}"),
        _ => writeln!(text, "{setting:COMMENT_COLUMN$} # {}", comment.replace(char::is_control, " ")),
    };
    written.expect("a string takes any text");
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
    if is_bare { name.to_owned() } else { quoted(name) }
}

/// TOML has all of JSON's escapes, and forbids one more character.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

//! Showing what is wrong with a bundle, as a compiler would.

use anyhow::Result;
use serde_json::{Value, json};
use staffel_bpel::{Finding, Severity};

use crate::arguments::Settings;
use crate::bundle::Packed;
use crate::output::{self, Shown};

/// How much of a long line is shown on each side of the place.
const CONTEXT_CHARACTERS_MAX: usize = 100;

/// Checks a bundle that is about to be used, showing its warnings and failing on its errors.
pub fn require_valid(settings: &Settings, packed: &Packed) -> Result<()> {
    require(settings, packed, staffel_runtime::build(&packed.sources, &settings.domain)).map(drop)
}

/// The same for whatever was made of the bundle.
pub fn require<T>(settings: &Settings, packed: &Packed, (made, findings): (Option<T>, Vec<Finding>)) -> Result<T> {
    findings.iter().for_each(|finding| output::note(describe(finding, packed)));
    if let Some(made) = made {
        return Ok(made);
    }
    let error = format!("{} has {}", packed.sources.name, count(&findings));
    if settings.json {
        output::json(
            &json!({ "error": error, "findings": findings.iter().map(|f| to_json(f, packed)).collect::<Vec<_>>() }),
        );
    }
    Err(Shown(error).into())
}

pub fn count(findings: &[Finding]) -> String {
    match findings.iter().filter(|finding| finding.severity == Severity::Error).count() {
        1 => "1 error".into(),
        errors => format!("{errors} errors"),
    }
}

pub fn describe(finding: &Finding, packed: &Packed) -> String {
    let mut text = Finding { file: path(finding, packed), ..finding.clone() }.to_string();
    if let Some((line, underline)) = excerpt(finding, packed) {
        let number = finding.position.line.to_string();
        text += &format!("\n {number} | {line}\n {} | {underline}", " ".repeat(number.len()));
    }
    if let Some(hint) = &finding.hint {
        text += &format!("\n  hint: {hint}");
    }
    text + "\n"
}

pub fn to_json(finding: &Finding, packed: &Packed) -> Value {
    let Finding { severity, rule, message, hint, position, .. } = finding;
    json!({
        "file": path(finding, packed), "line": position.line, "column": position.column,
        "severity": severity, "rule": rule, "message": message, "hint": hint,
    })
}

/// As the user would type it.
fn path(finding: &Finding, packed: &Packed) -> String {
    let is_file = packed.sources.files.contains_key(&finding.file);
    if is_file { packed.root.join(&finding.file) } else { packed.root.clone() }.display().to_string()
}

fn excerpt(finding: &Finding, packed: &Packed) -> Option<(String, String)> {
    let text = staffel_xml::decode(packed.sources.files.get(&finding.file)?, None).ok()?;
    let (before, after) = text.split_at_checked(finding.position.offset as usize)?;
    let in_line = |character: &char| !matches!(character, '\n' | '\r');
    let before: Vec<_> = before.chars().rev().take_while(in_line).take(CONTEXT_CHARACTERS_MAX).collect();
    let before: String = before.into_iter().rev().skip_while(|character| character.is_whitespace()).collect();
    let after: String = after.chars().take_while(in_line).take(CONTEXT_CHARACTERS_MAX).collect();
    let marked = after.char_indices().take_while(|(at, _)| *at < finding.length.max(1) as usize).count();
    Some((
        format!("{before}{after}").replace('\t', " "),
        " ".repeat(before.chars().count()) + &"^".repeat(marked.max(1)),
    ))
}

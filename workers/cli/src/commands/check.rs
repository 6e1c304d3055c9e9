//! `staffel check`.

use std::path::PathBuf;

use anyhow::Result;

use crate::arguments::Settings;
use crate::output::{self, Shown};
use crate::{bundle, findings};

pub fn run(settings: &Settings, paths: &[PathBuf]) -> Result<()> {
    let (mut as_json, mut failures) = (Vec::new(), Vec::new());
    for path in paths {
        let packed = match bundle::pack(path) {
            Ok(packed) => packed,
            Err(error) => {
                as_json.push(serde_json::json!({ "file": path.display().to_string(), "severity": "error", "message": format!("{error:#}") }));
                failures.push(format!("{error:#}"));
                continue;
            }
        };
        let (program, found) = staffel_runtime::build(&packed.sources, &settings.domain);
        if settings.json {
            as_json.extend(found.iter().map(|finding| findings::to_json(finding, &packed)));
        } else {
            found.iter().for_each(|finding| output::line(findings::describe(finding, &packed)));
        }
        match program {
            None => failures.push(format!("{} has {}", path.display(), findings::count(&found))),
            Some(_) if settings.json => {}
            Some(_) => output::line(format_args!("{}: ok", path.display())),
        }
    }
    if settings.json {
        output::json(&as_json);
    }
    if failures.is_empty() { Ok(()) } else { Err(Shown(failures.join("\n       ")).into()) }
}

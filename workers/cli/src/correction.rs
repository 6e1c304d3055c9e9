//! A value or a payload that the user gives on the command line.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;
use staffel_bpel::wire::Correction;

use crate::input;

#[derive(clap::Args)]
#[group(id = "content", multiple = false)]
pub struct Content {
    /// The whole of it: XML, JSON, or else plain text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    value: Option<String>,
    /// The same from a file, or - for standard input
    #[arg(long, visible_alias = "payload", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Only these keys of its JSON form; null removes one
    #[arg(long, value_name = "JSON")]
    patch: Option<String>,
}

impl Content {
    pub fn read(self) -> Result<Option<Correction>> {
        let is_plain = |text: &str| !text.trim_start().starts_with(['<', '{', '[']) && text.parse::<Value>().is_err();
        let value = self.value.map(|text| if is_plain(&text) { Value::from(text).to_string() } else { text });
        let whole = self.file.as_deref().map(input::read_text).transpose()?.or(value);
        let whole =
            whole.map(|it| if it.trim_start().starts_with('<') { Correction::Xml(it) } else { Correction::Json(it) });
        Ok(whole.or(self.patch.map(Correction::Patch)))
    }
}

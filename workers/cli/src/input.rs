//! A message that the user has saved in a file.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use staffel_bpel::wire::soap;
use staffel_gateway::entrance;

use crate::bundle::Packed;

pub enum Input {
    Envelope(String),
    Json(Vec<u8>),
}

impl Input {
    pub fn read(path: &Path) -> Result<Input> {
        let mut bytes = Vec::new();
        let read = match path.to_str() {
            Some("-") => std::io::stdin().read_to_end(&mut bytes),
            _ => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
        };
        read.with_context(|| format!("cannot read {}", path.display()))?;
        Input::new(&path.display().to_string(), &bytes)
    }

    pub fn given_or_bundled(given: Option<&Path>, bundle: &Path, packed: &mut Packed) -> Result<Input> {
        if let Some(path) = given {
            return Input::read(path);
        }
        for name in ["request.xml", "request.json"] {
            if let Some(bytes) = packed.read(name)? {
                return Input::new(name, &bytes);
            }
        }
        bail!("{} has no request.xml or request.json; name a message with --input FILE", bundle.display())
    }

    pub fn borrowed(&self) -> entrance::Input<'_> {
        match self {
            Input::Envelope(envelope) => entrance::Input::Envelope(envelope),
            Input::Json(body) => entrance::Input::Json(body),
        }
    }

    /// No JSON text starts with `<`, and every XML text does.
    pub fn new(name: &str, bytes: &[u8]) -> Result<Input> {
        let text = staffel_xml::decode(bytes, None).with_context(|| name.to_owned())?;
        Ok(if !text.trim_start().starts_with('<') && !name.ends_with(".xml") {
            Input::Json(text.as_bytes().to_vec())
        } else {
            Input::Envelope(soap::enveloped(&text).with_context(|| name.to_owned())?.into_owned())
        })
    }
}

/// In whichever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(staffel_xml::decode(&bytes, None).with_context(|| path.display().to_string())?.into_owned())
}

pub fn parse_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
    parse(&read_text(path)?).map_err(|problem| anyhow::anyhow!("{}: {problem}", path.display()))
}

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

/// A file's message, decoded.
pub struct Text {
    name: String,
    pub text: String,
    pub is_xml: bool,
}

impl Text {
    pub fn read(path: &Path) -> Result<Text> {
        Text::new(&path.display().to_string(), &read_bytes(path)?)
    }

    pub fn given_or_bundled(given: Option<&Path>, bundle: &Path, packed: &mut Packed) -> Result<Text> {
        if let Some(path) = given {
            return Text::read(path);
        }
        for name in ["request.xml", "request.json"] {
            if let Some(bytes) = packed.read(name)? {
                return Text::new(name, &bytes);
            }
        }
        bail!("{} has no request.xml or request.json; name a message with --input FILE", bundle.display())
    }

    /// No JSON text starts with `<`, and every XML text does.
    pub fn new(name: &str, bytes: &[u8]) -> Result<Text> {
        let text = staffel_xml::decode(bytes, None).with_context(|| name.to_owned())?.into_owned();
        Ok(Text { name: name.into(), is_xml: text.trim_start().starts_with('<') || name.ends_with(".xml"), text })
    }

    pub fn for_a_service(&self) -> Result<Input> {
        Ok(match self.is_xml {
            true => Input::Envelope(soap::enveloped(&self.text).with_context(|| self.name.clone())?.into_owned()),
            false => Input::Json(self.text.as_bytes().to_vec()),
        })
    }
}

impl Input {
    pub fn borrowed(&self) -> entrance::Input<'_> {
        match self {
            Input::Envelope(envelope) => entrance::Input::Envelope(envelope),
            Input::Json(body) => entrance::Input::Json(body),
        }
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => std::io::stdin().read_to_end(&mut bytes),
        _ => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
    };
    read.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// In whichever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(staffel_xml::decode(&read_bytes(path)?, None).with_context(|| path.display().to_string())?.into_owned())
}

pub fn parse_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<T> {
    parse(&read_text(path)?).map_err(|problem| anyhow::anyhow!("{}: {problem}", path.display()))
}

//! A placement that the user has saved in a file.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use staffel_bpel::model::Bundle;
use staffel_bpel::placement::{Homes, Placement};

pub fn read(path: &Path) -> Result<Placement> {
    let name = path.display();
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let text = staffel_xml::decode(&bytes, None).with_context(|| name.to_string())?;
    Placement::parse(&text).map_err(|problem| anyhow!("{name} is not a placement: {problem}"))
}

/// As it is written, and with its names resolved in the bundle.
pub fn load(path: &Path, bundle: &Bundle) -> Result<(Placement, Homes)> {
    let (name, placement) = (path.display(), read(path)?);
    let misfit = |problems: Vec<String>| anyhow!("{name} does not fit {}:\n  {}", bundle.name, problems.join("\n  "));
    let homes = placement.resolve(bundle).map_err(misfit)?;
    Ok((placement, homes))
}

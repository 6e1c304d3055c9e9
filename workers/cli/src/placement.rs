//! A placement that the user has saved in a file.

use std::path::Path;

use anyhow::{Result, anyhow};
use staffel_bpel::model::Bundle;
use staffel_bpel::placement::{Homes, Placement};

use crate::input;

pub fn read(path: &Path) -> Result<Placement> {
    let text = input::read_text(path)?;
    Placement::parse(&text).map_err(|problem| anyhow!("{} is not a placement: {problem}", path.display()))
}

/// As it is written, and with its names resolved in the bundle.
pub fn load(path: &Path, bundle: &Bundle) -> Result<(Placement, Homes)> {
    let (name, placement) = (path.display(), read(path)?);
    let misfit = |problems: Vec<String>| anyhow!("{name} does not fit {}:\n  {}", bundle.name, problems.join("\n  "));
    let homes = placement.resolve(bundle).map_err(misfit)?;
    Ok((placement, homes))
}

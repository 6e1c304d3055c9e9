//! `staffel graph`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use serde_json::json;
use staffel_bpel::placement::Homes;

use crate::arguments::Settings;
use crate::{bundle, findings, output, placement};

#[derive(Args)]
pub struct Options {
    /// A folder, a zip or a .bpel file
    bundle: PathBuf,
    /// Where each activity lives, as `staffel partition` writes it [default: all in this domain]
    #[arg(long, value_name = "FILE")]
    placement: Option<PathBuf>,
    /// Draw only this process [default: all of the bundle's]
    #[arg(long, value_name = "NAME")]
    process: Option<String>,
    /// Write the SVG there [default: to standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(settings: &Settings, options: &Options) -> Result<()> {
    let packed = bundle::pack(&options.bundle)?;
    let bundle = findings::require(settings, &packed, staffel_bpel::read(&packed.sources))?;
    let homes = match &options.placement {
        Some(path) => {
            let (placement, homes) = placement::load(path, &bundle)?;
            staffel_runtime::check_placement(&packed.sources, placement)?;
            homes
        }
        None => Homes::central(&bundle, &settings.domain),
    };
    let svg = staffel_diagram::draw(&bundle, &homes, options.process.as_deref())?;
    if let Some(path) = &options.out {
        std::fs::write(path, format!("{svg}\n")).with_context(|| format!("cannot write {}", path.display()))?;
    }
    match (&options.out, settings.json) {
        (None, false) => output::line(svg),
        (None, true) => output::json(&json!({ "svg": svg })),
        (Some(path), false) => output::line(format_args!("Wrote {}.", path.display())),
        (Some(path), true) => output::json(&json!({ "out": path.display().to_string() })),
    }
    Ok(())
}

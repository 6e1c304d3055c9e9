//! `staffel partition`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde_json::json;
use staffel_partition::Domains;

use crate::arguments::Settings;
use crate::{bundle, findings, output};

#[derive(clap::Args)]
pub struct Options {
    /// A folder, a zip or a .bpel file
    bundle: PathBuf,
    /// Which services live where
    #[arg(long, value_name = "FILE")]
    domains: PathBuf,
    /// Where to write the placement [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Draw a random legal placement, for testing
    #[arg(long, value_name = "SEED")]
    shuffle: u64,
}

pub fn run(settings: &Settings, options: &Options) -> Result<()> {
    let packed = bundle::pack(&options.bundle)?;
    findings::require_valid(settings, &packed)?;
    let bundle = staffel_bpel::read(&packed.sources).0.expect("it is valid");
    let domains = read_domains(&options.domains)?;
    let placement =
        staffel_partition::shuffle(&bundle, &domains, options.shuffle).map_err(|all| anyhow!(all.join("\n")))?;
    let text = placement.to_toml(&bundle);
    if let Some(path) = &options.out {
        std::fs::write(path, &text).with_context(|| format!("cannot write {}", path.display()))?;
    }
    if settings.json {
        output::json(&json!({ "placement": placement }));
    } else if options.out.is_none() {
        output::line(text.trim_end());
    }
    Ok(())
}

fn read_domains(path: &Path) -> Result<Domains> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let text = staffel_xml::decode(&bytes, None).with_context(|| path.display().to_string())?;
    Domains::parse(&text).map_err(|problem| anyhow!("{}: {problem}", path.display()))
}

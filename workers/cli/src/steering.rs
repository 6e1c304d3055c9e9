//! Changing the controls of processes or partners.

use anyhow::Result;
use serde::Serialize;
use staffel_runtime::operations::Steered;

use crate::client::Client;
use crate::output;

#[derive(clap::Args)]
pub struct Named {
    /// As `list` shows them, or as much of the end of a name as is clear
    #[arg(required = true, value_name = "NAME")]
    pub names: Vec<String>,
    /// Say what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

/// `past` completes "shop/Sale ...".
pub fn steer(client: &Client, listing: &str, past: &str, change: &impl Serialize) -> Result<()> {
    let steered = client.post(&["api", listing, "set"], change)?;
    output::either(client.settings, steered, |Steered { dry_run, changed, unchanged, purgeable, archivable }| {
        let is = if dry_run { "would be" } else { "is" };
        changed.iter().for_each(|name| output::line(format_args!("{name} {is} {past}.")));
        unchanged.iter().for_each(|name| output::line(format_args!("{name} is so already.")));
        if let Some((count, fate)) = purgeable.zip(Some("deleted")).or(archivable.zip(Some("archived"))) {
            let are = if dry_run { "would be" } else { "are being" };
            output::line(format_args!("Ended instances that are older, and {are} {fate} now: {count}."));
        }
    });
    Ok(())
}

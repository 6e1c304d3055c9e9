//! Files of secret keys.

use std::fs::OpenOptions;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;
use staffel_archive::keys::{self, SecretKey};

use crate::arguments::Settings;
use crate::{input, output};

#[derive(clap::Args)]
pub struct Identity {
    /// The file with an owner's secret keys; - for standard input
    #[arg(long, short, env = "STAFFEL_ARCHIVE_IDENTITY", value_name = "FILE", hide_env_values = true)]
    identity: Option<PathBuf>,
}

impl Identity {
    pub fn keys(&self) -> Result<Vec<SecretKey>> {
        let file =
            self.identity.as_deref().context("this needs an owner's secret key: name its file with --identity")?;
        input::parse_file(file, SecretKey::read_all)
    }
}

pub fn generate(settings: &Settings, path: &Path, is_post_quantum: bool) -> Result<()> {
    let write = || {
        let mut file = OpenOptions::new().write(true).create_new(true).mode(0o600).open(path)?;
        file.write_all(keys::generate(is_post_quantum).as_bytes())?;
        file.sync_all()
    };
    write().with_context(|| format!("cannot write a new key into {}", path.display()))?;
    output::note(format_args!(
        "Keep {} safe, and a copy elsewhere. Nothing else opens what is sealed for it.",
        path.display()
    ));
    show_public(settings, path)
}

pub fn show_public(settings: &Settings, path: &Path) -> Result<()> {
    let public =
        Vec::from_iter(input::parse_file(path, SecretKey::read_all)?.iter().map(|key| key.public().to_string()));
    output::either(settings, json!({ "public_keys": public }), |_| public.iter().for_each(output::line));
    Ok(())
}

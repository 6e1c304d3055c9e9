//! Fetching containers and decrypting them. Nothing is saved unless it is whole, and nothing is overwritten.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use reqwest::Method;
use serde_json::{Value, json};
use staffel_archive::container::{self, path_of, read_manifest};
use staffel_archive::keys::SecretKey;
use staffel_archive::{Found, Recovery};
use staffel_runtime::archiving::Dossier;
use staffel_runtime::border::InstanceView;
use uuid::Uuid;

use super::contents::container_of;
use super::keys::Identity;
use crate::arguments;
use crate::client::Client;
use crate::commands::instances;
use crate::output::{self, Shown};

#[derive(clap::Args)]
pub struct Get {
    /// Of an instance, a file or a container
    #[arg(value_parser = arguments::id)]
    id: Uuid,
    /// Where a file is saved, with - for standard output; or the new folder for an instance's whole container
    /// [default: the file's name, or the container's id]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Save the container as it is stored, which needs no key
    #[arg(long)]
    sealed: bool,
    #[command(flatten)]
    identity: Identity,
}

fn download(client: &Client, id: Uuid) -> Result<impl Read + use<>> {
    let request = client.request(Method::GET, &["api", "archive", "containers", &id.to_string(), "sealed"]);
    Ok(BufReader::with_capacity(1 << 20, client.succeed(request)?))
}

pub fn get(client: &Client, Get { id, out, sealed, identity }: Get) -> Result<()> {
    let container = container_of(client, id)?;
    let saved = match sealed {
        true => save(out.unwrap_or_else(|| format!("{container}.tar.gz.age").into()), download(client, container)?)?,
        false => {
            let (keys, sealed) = (identity.keys()?, download(client, container)?);
            open(client, sealed, &keys, (id, container), out)
                .with_context(|| format!("cannot open the container {container}"))?
        }
    };
    if let Some(path) = saved {
        output::either(client.settings, json!({ "saved": path.to_string_lossy() }), |_| {
            output::line(format_args!("Saved {}.", path.display()))
        });
    }
    Ok(())
}

fn open(
    client: &Client,
    sealed: impl Read,
    keys: &[SecretKey],
    (id, container): (Uuid, Uuid),
    out: Option<PathBuf>,
) -> Result<Option<PathBuf>> {
    let mut archive = container::open(sealed, keys)?;
    let mut members = archive.entries()?;
    let manifest = read_manifest(&mut members)?;
    let entry = manifest.entries.iter().find(|entry| entry.id == id);
    if manifest.id != container || entry.is_none() && id != container {
        bail!("it does not hold {id}");
    }
    let Some(entry) = entry.filter(|entry| entry.is_file() || out.is_none()) else {
        let folder = out.unwrap_or_else(|| container.to_string().into());
        let unpacked = tempfile::tempdir_in(vacant_in(&folder)?)?;
        std::fs::write(unpacked.path().join(container::MANIFEST), serde_json::to_vec(&manifest)?)?;
        members.try_for_each(|member| member?.unpack_in(unpacked.path()).map(drop))?;
        io::copy(&mut archive.into_inner(), &mut io::sink())?;
        std::fs::rename(unpacked.path(), &folder)?;
        return Ok(Some(folder));
    };
    let is_wanted = |member: &io::Result<tar::Entry<_>>| {
        member.as_ref().map_or(true, |it| *it.path_bytes() == *path_of(entry).as_bytes())
    };
    let member = members.find(is_wanted).with_context(|| format!("it does not hold {id}"))??;
    if entry.is_file() {
        let name = || {
            Path::new(&entry.name)
                .file_name()
                .map(|name| Path::new(".").join(name))
                .context("its file has no name; give one with --out")
        };
        return save(out.map_or_else(name, Ok)?, member);
    }
    output::either(
        client.settings,
        serde_json::from_reader(BufReader::new(member))?,
        |Dossier { instance, variables, history, .. }| {
            instances::show(InstanceView {
                instance,
                variables,
                history,
                tokens: Vec::new(),
                poisoned: Vec::new(),
                spread: None,
            })
        },
    );
    Ok(None)
}

fn save(path: PathBuf, mut content: impl Read) -> Result<Option<PathBuf>> {
    if path == Path::new("-") {
        return Ok(io::copy(&mut content, &mut io::stdout().lock()).map(|_| None)?);
    }
    let mut file = tempfile::NamedTempFile::new_in(vacant_in(&path)?)?;
    io::copy(&mut BufReader::with_capacity(1 << 20, content), &mut file)?;
    file.as_file().sync_all()?;
    file.persist_noclobber(&path)?;
    Ok(Some(path))
}

/// The folder of a path at which there is nothing yet.
fn vacant_in(path: &Path) -> Result<PathBuf> {
    if path.symlink_metadata().is_ok() {
        bail!("{} exists already; name another place with --out", path.display());
    }
    Ok(std::path::absolute(path)?.parent().context("that is no place to save at")?.to_owned())
}

pub fn recover(client: &Client, keys: &[SecretKey]) -> Result<()> {
    let (mut containers, mut problems, mut entries) = (BTreeSet::new(), BTreeMap::new(), 0);
    for key in keys {
        let mut next = Some(None);
        while let Some(before) = next {
            let found: Found =
                client.post(&["api", "archive", "recover"], &Recovery { owner: key.public().to_string(), before })?;
            problems.extend(found.unanswered);
            containers.extend(found.containers);
            next = found.next.map(Some);
        }
    }
    let count = containers.len();
    for id in containers {
        let index = || -> Result<usize> {
            let manifest = read_manifest(&mut container::open(download(client, id)?, keys)?.entries()?)?;
            client.post::<Value>(&["api", "archive", "containers", &id.to_string(), "entries"], &manifest.entries)?;
            Ok(manifest.entries.len())
        };
        match index() {
            Ok(more) => entries += more,
            Err(error) => _ = problems.insert(id.to_string(), format!("{error:#}")),
        }
    }
    output::either(client.settings, json!({ "containers": count, "entries": entries, "problems": problems }), |_| {
        output::line(format_args!("Found {count} containers, and indexed {entries} instances and files."));
        problems.iter().for_each(|(subject, why)| output::line(format_args!("{subject}: {why}")));
    });
    if problems.is_empty() {
        Ok(())
    } else {
        Err(Shown("some may be missing; run this again once that is mended".into()).into())
    }
}

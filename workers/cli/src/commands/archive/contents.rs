//! Putting, finding, checking and deleting.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail};
use indicatif::DecimalBytes;
use reqwest::Method;
use reqwest::blocking::Body;
use serde_json::Value;
use staffel_archive::keys::SecretKey;
use staffel_archive::{ContainerDetail, ContainerRow, Deleted, Stored};
use staffel_custody::Entry;
use staffel_space::EntryFilter;
use uuid::Uuid;

use crate::arguments::Limit;
use crate::client::Client;
use crate::output::{self, Shown};

pub fn key(text: &str) -> Result<String, &'static str> {
    text.contains('=').then(|| text.to_owned()).ok_or("write it like loan=4711")
}

/// The container that has an instance. Any other id is taken to be a container's own.
pub fn container_of(client: &Client, id: Uuid) -> Result<Uuid> {
    let found: Vec<Entry> =
        client.fetch(client.request(Method::GET, &["api", "archive", "entries"]).query(&[("id", id)]))?;
    Ok(found.first().map_or(id, |entry| entry.container))
}

pub fn put(client: &Client, path: &Path, keys: &[String]) -> Result<()> {
    let about = std::fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
    if !about.is_file() {
        bail!("{} is no plain file; pack a folder with tar first", path.display());
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    // A refusal that comes while a large body is being sent may never be read.
    client.fetch::<Value>(client.request(Method::GET, &["api", "archive", "room"]).query(&[("bytes", about.len())]))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let query = Vec::from_iter(keys.iter().map(|key| ("key", &**key)).chain([("name", &*name)]));
    let request = client.request(Method::POST, &["api", "archive", "containers"]).query(&query);
    output::either(
        client.settings,
        client.fetch(request.body(Body::sized(file, about.len())))?,
        |Stored { id, holders }| {
            output::line(format_args!("Archived as {id}, with verified copies at {}.", holders.join(", ")))
        },
    );
    Ok(())
}

pub fn search(client: &Client, filter: &EntryFilter, limit: Limit) -> Result<()> {
    let entries = client.list(&["api", "archive", "entries"], filter, limit, |entry: &Entry| entry.id)?;
    output::either(client.settings, entries, |entries| {
        if entries.is_empty() {
            return output::line("Nothing in this domain's index matches.");
        }
        let rows = entries.into_iter().map(|Entry { id, container, name, status, at, keys, .. }| {
            let keys = output::pairs(keys.iter().map(|key| (&key.name, &key.value)));
            [id.to_string(), name, status.unwrap_or("file".into()), output::time(at), container.to_string(), keys]
        });
        output::listing(["ID", "NAME", "STATUS", "AT", "CONTAINER", "KEYS"], rows);
    });
    Ok(())
}

pub fn list(client: &Client, at_risk: bool, limit: Limit) -> Result<()> {
    let rows =
        client.list(&["api", "archive", "containers"], &[("at_risk", at_risk)], limit, |row: &ContainerRow| {
            row.label.id
        })?;
    output::either(client.settings, rows, |rows| {
        if rows.is_empty() {
            return output::line(if at_risk { "No container is at risk." } else { "This domain has no container." });
        }
        let rows = rows.into_iter().map(|ContainerRow { label, state, holders, trouble }| {
            let (holders, size) = (Vec::from_iter(holders).join(","), DecimalBytes(label.bytes).to_string());
            [
                label.id.to_string(),
                label.origin,
                output::time(label.sealed_at),
                size,
                state,
                holders,
                trouble.unwrap_or_default(),
            ]
        });
        output::listing(["CONTAINER", "ORIGIN", "SEALED", "SIZE", "STATE", "HOLDERS", "TROUBLE"], rows);
    });
    Ok(())
}

pub fn check(client: &Client, id: Uuid) -> Result<()> {
    let id = container_of(client, id)?.to_string();
    let detail: ContainerDetail = client.post(&["api", "archive", "containers", &id, "check"], &())?;
    let ContainerRow { state, trouble, .. } = &detail.container;
    let verdict = format!("{id} is {state}{}", trouble.iter().map(|why| format!(": {why}")).collect::<String>());
    let is_safe = state == "safe";
    output::either(client.settings, detail, |detail| {
        let rows = detail.copies.into_iter().map(|row| [row.node, row.copy, row.trouble.unwrap_or_default()]);
        output::listing(["NODE", "COPY", "TROUBLE"], rows);
    });
    if is_safe { Ok(()) } else { Err(Shown(verdict).into()) }
}

pub fn delete(client: &Client, id: Uuid, keys: &[SecretKey]) -> Result<()> {
    let container = container_of(client, id)?;
    if container != id {
        bail!(
            "{id} is an instance, and only its whole container {container} can be deleted; \
             `staffel archive search --container {container}` shows all that is in it"
        );
    }
    let path = ["api", "archive", "containers", &id.to_string(), "delete"];
    let label = client.get::<ContainerDetail>(&path[..4])?.container.label;
    let key = keys.iter().find(|key| label.owners.contains(&key.public().signer)).unwrap_or(&keys[0]);
    output::either(client.settings, client.post(&path, &key.order_deletion(&label))?, |Deleted { to_follow }| {
        output::line(format_args!("Deleted {id}."));
        if !to_follow.is_empty() {
            output::line(format_args!("These nodes follow when they are back: {}.", to_follow.join(", ")));
        }
    });
    Ok(())
}

//! What a container holds of instances.

use std::collections::BTreeMap;
use std::io;

use bytes::Bytes;
use serde::{Deserialize, Serialize};
use staffel_archive::Draft;
use staffel_archive::container::{Sealer, path_of};
use staffel_bpel::model::{Message, Response, Sources};
use staffel_bpel::wire::element;
use staffel_custody::{Entry, Key};
use staffel_space::Ended;
use staffel_space::listing::{HistoryRow, InstanceRow, VariableRow};
use uuid::Uuid;

use crate::codec;

/// One instance, as `instances show --json` had it.
#[derive(Serialize, Deserialize)]
pub struct Dossier {
    #[serde(flatten)]
    pub instance: InstanceRow,
    /// The container's folder with the files of its bundle.
    pub definition: String,
    pub variables: Vec<VariableRow>,
    pub history: Vec<HistoryRow>,
    pub replies: Vec<KeptReply>,
}

/// The XML of each part, or of the fault.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum KeptReply {
    Parts(BTreeMap<String, String>),
    Fault(String),
}

/// By bundle and version.
pub type Definitions = BTreeMap<(String, i32), Sources>;

pub fn entry(container: Uuid, Ended { instance, .. }: &Ended) -> Entry {
    let InstanceRow { id, process, bundle, status, ended_at, keys, .. } = instance.clone();
    let keys = keys.into_iter().map(|key| Key { name: key.name, value: key.value }).collect();
    Entry {
        id,
        container,
        name: process,
        bundle: Some(bundle),
        status: Some(status),
        at: ended_at.expect("it has ended"),
        keys,
    }
}

/// The manifest must have an entry for each instance, in their order.
pub fn seal(draft: &Draft, all: Vec<Ended>, definitions: &Definitions) -> io::Result<Bytes> {
    let (mut sealer, mut folders) = (Sealer::new(&draft.owners, &draft.manifest)?, BTreeMap::new());
    for (key @ (bundle, version), Sources { files, .. }) in definitions {
        // Files from outside the bundle's folder need folders above it, or their imports would not be found.
        let climbs = |path: &str| path.split('/').take_while(|step| *step == "..").count();
        let depth = files.keys().map(|path| climbs(path)).max().unwrap_or(0);
        let folder = |depth| format!("definitions/{}@{version}{}", bundle.replace('/', "_"), "/_".repeat(depth));
        for (path, bytes) in files {
            sealer.add(&format!("{}/{}", folder(depth - climbs(path)), path.trim_start_matches("../")), bytes)?;
        }
        folders.insert(key.clone(), folder(depth));
    }
    for (entry, Ended { instance, variables, history, replies, .. }) in draft.manifest.entries.iter().zip(all) {
        let definition = folders[&(instance.bundle.clone(), instance.version)].clone();
        let replies = replies.iter().map(|reply| kept_reply(reply)).collect::<io::Result<_>>()?;
        sealer.add(
            &path_of(entry),
            &serde_json::to_vec(&Dossier { instance, definition, variables, history, replies })?,
        )?;
    }
    sealer.finish()
}

fn kept_reply(stored: &[u8]) -> io::Result<KeptReply> {
    Ok(match codec::decode::<Response>(stored, "a reply").map_err(io::Error::other)? {
        Ok(Message { parts }) => {
            KeptReply::Parts(parts.into_iter().map(|(name, part)| (name, part.to_xml())).collect())
        }
        Err(fault) => {
            KeptReply::Fault(element::write_fault(&fault).map_err(|error| io::Error::other(error.0))?.to_xml())
        }
    })
}

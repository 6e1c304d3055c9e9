//! New containers. One rests in this node's vault first, and its review takes it to where it belongs.

use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_custody::{Condition, Entry, FORMAT, Key, Label, OwnCopy, Ownership, Record};
use staffel_limits::{ARCHIVED_FILE_BYTES_MAX, ARCHIVED_FILE_KEYS_MAX};
use staffel_space::{Contents, Swap};
use tokio::time::sleep;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::container::{Manifest, Sealer, path_of};
use crate::keys::PublicKey;
use crate::membership::check_word;
use crate::node::{ArchiveError, Node, Result, refusal};
use crate::transfer::Fingerprint;
use crate::upkeep::CLAIM_TIME;

const ARRIVAL_PAUSE: Duration = Duration::from_millis(250);
/// What file systems take, or `tar` could not unpack it.
const FILE_NAME_BYTES_MAX: usize = 255;

pub struct NewFile {
    pub name: String,
    pub keys: Vec<Key>,
    pub bytes: u64,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = StoredContainer)]
pub struct Stored {
    pub id: Uuid,
    /// Each has verified its copy.
    pub holders: Vec<String>,
}

/// A container that is about to be sealed.
pub struct Draft {
    pub manifest: Manifest,
    pub owners: Vec<PublicKey>,
    copies: u32,
}

impl Node<'_> {
    /// Refused unless enough nodes have room for so many bytes.
    pub async fn draft(self, bytes: u64) -> Result<Draft> {
        if bytes > ARCHIVED_FILE_BYTES_MAX {
            return Err(ArchiveError::Invalid(format!(
                "a file may have {} GiB at most",
                ARCHIVED_FILE_BYTES_MAX >> 30
            )));
        }
        let member = self.member_with_vault().await?;
        let no_owner = || refusal("the archive has no owner to seal containers for; see `staffel archive own`");
        let Ownership { owners, copies } = member.state.ownership.clone().ok_or_else(no_owner)?;
        let view = self.view(&member, Vec::new()).await;
        let objections = view.objections(bytes.max(1));
        let fit = view.nodes.len() - objections.len();
        if fit < copies as usize {
            let few = format!("too few nodes for {copies} copies: {fit} of {} can take one", view.nodes.len());
            return Err(refusal(objections.values().fold(few, |all, why| all + "; " + why)));
        }
        let (id, origin) = (self.site.new_id(), self.site.domain().to_owned());
        let manifest = Manifest { format: FORMAT, id, origin, sealed_at: member.state.now, entries: Vec::new() };
        let owners = owners.iter().map(|owner| owner.parse().map_err(refusal)).collect::<Result<_>>()?;
        Ok(Draft { manifest, owners, copies })
    }

    /// Returns once all copies are verified.
    pub async fn put(self, file: NewFile, content: BoxStream<'_, Result<Bytes>>) -> Result<Stored> {
        file.check()?;
        let mut draft = self.draft(file.bytes).await?;
        let Manifest { id, sealed_at: at, .. } = draft.manifest;
        let entry = Entry { id, container: id, name: file.name, bundle: None, status: None, at, keys: file.keys };
        draft.manifest.entries.push(entry);
        let mut sealer = Sealer::new(&draft.owners, &draft.manifest).map_err(unsealable)?;
        sealer.begin(&path_of(&draft.manifest.entries[0]), file.bytes).map_err(unsealable)?;
        let sealed = sealing(sealer, content, file.bytes);
        self.deposit(&draft, sealed, Vec::new(), at + CLAIM_TIME).await?;
        loop {
            let member = self.member().await?;
            let (record, view) = (self.record(id).await?, self.view(&member, vec![id]).await);
            let verdict = self.review(&member, &view, &record, true).await?;
            if verdict.confirmed.len() >= draft.copies as usize {
                return Ok(Stored { id, holders: verdict.confirmed });
            } else if !verdict.is_arriving {
                let why = verdict.trouble.unwrap_or_default();
                return Err(refusal(format!(
                    "keep the file: {why}. The container {id} stays, and gets its copies when it can"
                )));
            }
            sleep(ARRIVAL_PAUSE).await;
        }
    }

    /// The instances are purged once all copies are verified. False if another worker has sealed one of them.
    pub async fn deposit_instances(self, draft: &Draft, sealed: Bytes, marks: Vec<(Uuid, i64)>) -> Result<bool> {
        // Ahead of all repairs, which may be millions.
        self.deposit(draft, stream::iter([Ok(sealed)]).boxed(), marks, Timestamp::UNIX_EPOCH).await
    }

    async fn deposit(
        self,
        Draft { manifest, owners, copies }: &Draft,
        sealed: BoxStream<'_, Result<Bytes>>,
        instances: Vec<(Uuid, i64)>,
        due_at: Timestamp,
    ) -> Result<bool> {
        let Manifest { format, id, origin, sealed_at, entries } = manifest.clone();
        let (vault, file, mut seen) = (&self.archive.vault, self.new_file(), Fingerprint::new());
        vault.write(id, file, sealed.inspect_ok(|piece| seen.add(piece)).boxed()).await?;
        let (sha256, owners) = (seen.sha256(), owners.iter().map(|owner| owner.signer.clone()).collect());
        let record = Record {
            copy: Some(OwnCopy { file, condition: Condition::Unchecked }),
            holders: [origin.clone()].into(),
            is_watched: true,
            is_unconfirmed: !instances.is_empty(),
            due_at: Some(due_at),
            ..Record::new(Label { format, id, origin, sealed_at, bytes: seen.bytes, sha256, copies: *copies, owners })
        };
        // Its label is written when it is verified, so a file that is never recorded is never taken for a copy.
        let swap = Swap { earlier: None, record: &record, contents: &Contents { entries, instances } };
        let is_recorded = self.site.store().swap(swap).await?;
        if !is_recorded {
            vault.remove(id, file).await?;
        }
        self.archive.bell.notify_one();
        Ok(is_recorded)
    }
}

impl NewFile {
    fn check(&self) -> Result<()> {
        check_word("a file's name", &self.name)?;
        if self.name.contains('/') || self.name.len() > FILE_NAME_BYTES_MAX || [".", ".."].contains(&&*self.name) {
            return Err(ArchiveError::Invalid(format!(
                "a file's name has no folder, and {FILE_NAME_BYTES_MAX} bytes at most"
            )));
        }
        if self.keys.len() > ARCHIVED_FILE_KEYS_MAX {
            return Err(ArchiveError::Invalid(format!("a file may have {ARCHIVED_FILE_KEYS_MAX} keys at most")));
        }
        self.keys.iter().flat_map(|key| [&key.name, &key.value]).try_for_each(|word| check_word("a key", word))
    }
}

fn sealing(sealer: Sealer, content: BoxStream<'_, Result<Bytes>>, bytes: u64) -> BoxStream<'_, Result<Bytes>> {
    let pieces = stream::try_unfold(Some((sealer, content, bytes)), |state| async move {
        let Some((mut sealer, mut content, left)) = state else { return Ok(None) };
        // Compressing keeps its thread busy.
        tokio::task::yield_now().await;
        match content.try_next().await? {
            Some(piece) if let Some(left) = left.checked_sub(piece.len() as u64) => {
                sealer.write(&piece).map_err(unsealable)?;
                Ok(Some((sealer.take(), Some((sealer, content, left)))))
            }
            None if left == 0 => Ok(Some((sealer.finish().map_err(unsealable)?, None))),
            _ => Err(ArchiveError::Invalid("the file is not as long as was announced".into())),
        }
    });
    pieces.boxed()
}

fn unsealable(error: std::io::Error) -> ArchiveError {
    refusal(format!("it cannot be sealed: {error}"))
}

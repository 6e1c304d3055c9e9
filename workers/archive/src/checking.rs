//! Verifying this node's own copies, and removing its rubbish.

use std::sync::atomic::Ordering::Relaxed;

use futures_util::{FutureExt, StreamExt, TryStreamExt, stream};
use staffel_custody::{Condition, FileId, Holding, Label, OwnCopy};
use uuid::Uuid;

use crate::node::{ArchiveError, Node, Result};
use crate::transfer::{PIECE_BYTES, checked, offsets};

impl Node<'_> {
    /// A sound copy that was about to be trimmed stays, since the asker may be about to trim its own.
    pub(crate) async fn verify(self, id: Uuid) -> Result<Holding> {
        let record = self.record(id).await?;
        let (label, vault) = (&record.label, &self.archive.vault);
        let finding = match record.copy {
            Some(OwnCopy { file, .. }) => Some((file, self.read_through(label, file).await)),
            None => None,
        };
        // A store that is not there says nothing about its files.
        let membership = self.member_with_vault().await?.membership;
        if let Some((file, Ok(()))) = finding
            && vault.label(id, file).await?.as_ref() != Some(label)
        {
            vault.write_label(label, file).await?;
        }
        let (holding, is_news) = self
            .update(label, |record, now| {
                let mut is_news = false;
                match (&finding, &mut record.copy) {
                    (Some((file, Ok(()))), Some(copy)) if copy.file == *file => {
                        copy.condition = Condition::Verified(now.max(membership.doubted_at));
                    }
                    (Some((file, Err(_))), Some(copy)) if copy.file == *file => {
                        is_news = std::mem::replace(&mut copy.condition, Condition::Damaged) != Condition::Damaged;
                    }
                    _ => {}
                }
                if is_news {
                    record.holders.remove(self.site.domain());
                    record.review_by(now);
                }
                (record.holding(&membership, now), is_news)
            })
            .await?;
        if let Some((_, Err(why))) = finding.filter(|_| is_news) {
            self.archive.counts.damaged.fetch_add(1, Relaxed);
            tracing::warn!(container = %id, %why, "a copy in the archive is damaged");
        }
        Ok(holding)
    }

    pub(crate) async fn read_through(self, label: &Label, file: FileId) -> Result<()> {
        let (vault, id, bytes) = (&self.archive.vault, label.id, label.bytes);
        if vault.size(id, file).await? != bytes {
            return Err(ArchiveError::Damaged(id));
        }
        let read = move |offset: u64| vault.read(id, file, offset..bytes.min(offset + PIECE_BYTES)).boxed();
        let mut pieces = checked(label, stream::iter(offsets(label)).map(read).buffered(2).boxed());
        while pieces.try_next().await?.is_some() {}
        Ok(())
    }

    pub(crate) async fn remove_rubbish(self, label: &Label) -> Result<()> {
        for file in self.record(label.id).await?.rubbish {
            self.archive.vault.remove(label.id, file).await?;
            self.update(label, |record, _| _ = record.rubbish.remove(&file)).await?;
        }
        Ok(())
    }
}

//! Joining and retiring, and whom containers are sealed for.

use std::collections::BTreeSet;
use std::time::Duration;

use futures_util::TryStreamExt;
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use staffel_custody::{Condition, FileId, Holding, Label, Membership, OwnCopy, Ownership, Profile};
use staffel_limits::{ARCHIVE_WORD_BYTES_MAX, COPIES_MAX, OWNERS_MAX};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::container::encryptor;
use crate::keys::PublicKey;
use crate::node::{ArchiveError, Node, Result};
use crate::{Request, Response};

const SECONDS_MAX: u64 = 365 * 86_400;
const HAZARDS_MAX: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Joining {
    pub region: String,
    pub operator: String,
    #[serde(default)]
    pub hazards: Vec<String>,
    pub quota_bytes: u64,
    /// How often each copy is verified.
    #[serde(default = "Joining::usual_check_every")]
    pub check_every_seconds: u64,
    /// How long another node may be silent before its copies are replaced.
    #[serde(default = "Joining::usual_lost_after")]
    pub lost_after_seconds: u64,
}

impl Joining {
    pub fn usual_check_every() -> u64 {
        86_400
    }

    pub fn usual_lost_after() -> u64 {
        3600
    }
}

pub(crate) fn check_word(what: &str, word: &str) -> Result<()> {
    match word.trim().is_empty() || word.len() > ARCHIVE_WORD_BYTES_MAX || word.contains(char::is_control) {
        true => Err(ArchiveError::Invalid(format!(
            "{what} has 1 to {ARCHIVE_WORD_BYTES_MAX} bytes, and no control character"
        ))),
        false => Ok(()),
    }
}

impl Node<'_> {
    /// Also takes over the copies that are in its store.
    pub async fn join(self, joining: Joining) -> Result<()> {
        let Joining { region, operator, hazards, quota_bytes, check_every_seconds, lost_after_seconds } = joining;
        [&region, &operator].into_iter().chain(&hazards).try_for_each(|word| check_word("a risk", word))?;
        if hazards.len() > HAZARDS_MAX {
            return Err(ArchiveError::Invalid(format!("a node may declare {HAZARDS_MAX} hazards at most")));
        }
        if [check_every_seconds, lost_after_seconds].iter().any(|seconds| !(1..=SECONDS_MAX).contains(seconds)) {
            return Err(ArchiveError::Invalid("the archive's times range from 1s to 365d".into()));
        }
        let (state, vault) = (self.site.store().state().await?, &self.archive.vault);
        let (incarnation, doubted_at) = match state.membership {
            Some(earlier) if vault.is_marked(earlier.incarnation).await? => (earlier.incarnation, earlier.doubted_at),
            _ => (self.site.new_id(), state.now),
        };
        vault.mark(incarnation).await?;
        let plain = |word: &String| word.trim().to_lowercase();
        let (region, operator, hazards) = (plain(&region), plain(&operator), hazards.iter().map(plain).collect());
        let profile = Profile { region, operator, hazards, quota_bytes, is_retiring: false };
        let [check_every, lost_after] = [check_every_seconds, lost_after_seconds].map(Duration::from_secs);
        self.site
            .store()
            .set_membership(&Membership { profile, incarnation, check_every, lost_after, doubted_at })
            .await?;
        self.survey().await?;
        let mut files = vault.inventory()?;
        while let Some((id, file)) = files.try_next().await? {
            self.adopt(id, file).await?;
        }
        self.announce().await
    }

    pub async fn retire(self) -> Result<()> {
        let mut membership = self.member().await?.membership;
        membership.profile.is_retiring = true;
        self.site.store().set_membership(&membership).await?;
        self.announce().await
    }

    /// Has all of this node's copies verified now.
    pub async fn doubt(self) -> Result<()> {
        let member = self.member_with_vault().await?;
        self.site.store().set_membership(&Membership { doubted_at: member.state.now, ..member.membership }).await?;
        self.archive.bell.notify_one();
        Ok(())
    }

    pub async fn own(self, Ownership { owners, copies }: Ownership) -> Result<()> {
        let invalid = |why: &str| ArchiveError::Invalid(why.into());
        if !(1..=COPIES_MAX).contains(&copies) || !(1..=OWNERS_MAX).contains(&owners.len()) {
            return Err(invalid(&format!("an archive has 1 to {COPIES_MAX} copies, and 1 to {OWNERS_MAX} owners")));
        }
        let keys = owners.iter().map(|owner| owner.parse().map_err(invalid)).collect::<Result<Vec<PublicKey>>>()?;
        encryptor(&keys).map_err(|error| invalid(&format!("these keys cannot be used together: {error}")))?;
        let owners = BTreeSet::from_iter(keys.iter().map(PublicKey::to_string)).into_iter().collect();
        Ok(self.site.store().set_ownership(&Ownership { owners, copies }).await?)
    }

    async fn announce(self) -> Result<()> {
        let member = self.member().await?;
        let present = member.state.nodes.iter().filter(|(_, node)| node.silence.is_none());
        // One that misses this finds out in its next survey.
        join_all(Vec::from_iter(present.map(|(name, _)| self.ask(name, Request::Announce(member.status()))))).await;
        self.archive.bell.notify_one();
        Ok(())
    }

    async fn find_label(self, id: Uuid, file: FileId) -> Result<Option<Label>> {
        if let Some(label) = self.archive.vault.label(id, file).await? {
            return Ok(Some(label));
        }
        let nodes = self.member().await?.state.nodes;
        let present = nodes.iter().filter(|(_, node)| node.silence.is_none()).map(|(name, _)| &**name);
        for name in Vec::from_iter([self.site.domain()].into_iter().chain(present)) {
            if let Ok(Response::Label(label)) = self.ask(name, Request::Label(id)).await {
                return Ok(Some(label));
            }
        }
        Ok(None)
    }

    /// For a database that is new, or older than the store.
    async fn adopt(self, id: Uuid, file: FileId) -> Result<()> {
        let own = self.site.store().records(&[id]).await?.1.pop().and_then(|it| it.record.copy);
        if own.is_some_and(|own| own.file == file) {
            return Ok(());
        }
        let Some(label) = self.find_label(id, file).await? else { return Ok(()) };
        let has_better = own.is_some() && self.verify(id).await? == Holding::Sound;
        let adopted = self.update(&label, |record, now| {
            let files = [record.copy.map(|it| it.file), record.arrival.map(|it| it.file)];
            if files.contains(&Some(file)) || record.rubbish.contains(&file) {
                return;
            }
            if record.deletion.is_some() || has_better && record.copy.is_some() {
                record.rubbish.insert(file);
            } else if record.copy.is_none_or(|copy| copy.condition == Condition::Damaged) {
                // The damaged one is left in the store, since this one is yet to prove better.
                record.copy = Some(OwnCopy { file, condition: Condition::Unchecked });
            }
            record.review_by(now);
        });
        adopted.await
    }
}

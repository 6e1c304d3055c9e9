//! Finding an owner's containers again, for a domain that knows nothing of them.

use std::collections::BTreeMap;

use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use staffel_custody::{Deletion, Entry, Label};
use staffel_space::{Contents, Swap};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::keys::{PublicKey, is_by_an_owner};
use crate::node::{ArchiveError, Node, Result, confused};
use crate::{Request, Response};

const LISTED_AT_ONCE_MAX: u32 = 500;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Recovery {
    /// A public key.
    pub owner: String,
    /// The `next` of the page before.
    pub before: Option<Uuid>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = FoundContainers)]
pub struct Found {
    /// This domain watches them from now on. Their entries are sealed inside them.
    pub containers: Vec<Uuid>,
    pub next: Option<Uuid>,
    /// By node, why it has not answered.
    pub unanswered: BTreeMap<String, String>,
}

impl Node<'_> {
    pub async fn recover(self, Recovery { owner, before }: Recovery) -> Result<Found> {
        let owner = owner.parse::<PublicKey>().map_err(|why| ArchiveError::Invalid(why.into()))?.signer;
        // A domain that has never answered this one may be a node all the same.
        let mut unanswered = if before.is_none() { self.survey().await? } else { BTreeMap::new() };
        let nodes = self.member().await?.state.nodes;
        unanswered.extend(nodes.iter().filter_map(|(name, node)| Some((name.clone(), node.silence.clone()?.1))));
        let present = nodes.keys().filter(|name| !unanswered.contains_key(*name)).map(String::as_str);
        let (present, request) = (
            Vec::from_iter(present.chain([self.site.domain()])),
            Request::List { owner, before: before.unwrap_or(Uuid::max()) },
        );
        let pages = join_all(Vec::from_iter(present.iter().map(|name| self.ask(name, request.clone())))).await;
        let (mut found, mut next) = (BTreeMap::<Uuid, (Label, Option<Deletion>)>::new(), None);
        for (name, page) in present.into_iter().zip(pages) {
            let Ok(Response::List(page, last)) = page else {
                unanswered.insert(name.to_owned(), page.err().unwrap_or_else(|| confused(name)).to_string());
                continue;
            };
            next = next.max(last);
            for (label, deletion) in page {
                let (label, known) = found.entry(label.id).or_insert((label, None));
                *known = known.take().or(deletion.filter(|deletion| is_by_an_owner(deletion, label)));
            }
        }
        let mut containers = Vec::new();
        // Below `next`, some node has more to say.
        for (label, deletion) in found.split_off(&next.unwrap_or_default()).into_values().rev() {
            if let Some(deletion) = deletion {
                self.bury(&label, &deletion).await?;
                continue;
            }
            let watched = self.update(&label, |record, now| {
                if !std::mem::replace(&mut record.is_watched, true) {
                    record.review_by(now);
                }
                record.deletion.is_none()
            });
            containers.extend(watched.await?.then_some(label.id));
        }
        Ok(Found { containers, next, unanswered })
    }

    /// For the entries that an owner has read in a container.
    pub async fn index(self, id: Uuid, entries: Vec<Entry>) -> Result<()> {
        if entries.iter().any(|entry| entry.container != id) {
            return Err(ArchiveError::Invalid("an entry names another container".into()));
        }
        let contents = Contents { entries, instances: Vec::new() };
        loop {
            let earlier = self
                .site
                .store()
                .records(&[id])
                .await?
                .1
                .pop()
                .filter(|it| it.record.is_watched && it.record.deletion.is_none());
            let earlier = earlier.ok_or_else(|| ArchiveError::NotFound(format!("there is no container {id}")))?;
            if self
                .site
                .store()
                .swap(Swap { earlier: Some(&earlier), record: &earlier.record, contents: &contents })
                .await?
            {
                return Ok(());
            }
        }
    }

    pub(crate) async fn list(self, owner: &String, before: Uuid) -> Result<Response> {
        let page = self.site.store().containers(before, false, LISTED_AT_ONCE_MAX).await?;
        let last = page.get(LISTED_AT_ONCE_MAX as usize - 1).map(|record| record.label.id);
        let owned = page
            .into_iter()
            .filter(|it| it.label.owners.contains(owner) && (it.is_of_interest() || it.deletion.is_some()));
        Ok(Response::List(owned.map(|record| (record.label, record.deletion)).collect(), last))
    }
}

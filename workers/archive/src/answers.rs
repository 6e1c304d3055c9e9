//! What this node answers to each request.

use std::collections::{BTreeMap, BTreeSet};

use staffel_custody::{Holding, KnownNode};
use uuid::Uuid;

use crate::node::{Node, Result};
use crate::{Request, Response};

impl Node<'_> {
    pub async fn answer(self, asker: &str, request: Request) -> Result<Response> {
        Ok(match request {
            Request::Status if self.site.store().state().await?.membership.is_none() => Response::Status(None),
            Request::Status => Response::Status(Some(self.member_with_vault().await?.status())),
            Request::Announce(status) => {
                let earlier = self.member().await?.state.nodes.remove(asker);
                self.note_node(asker, earlier.as_ref(), Some(&KnownNode::present(status))).await?;
                Response::Done
            }
            Request::Report(ids) => self.report(&ids).await?,
            Request::Verify(id) => Response::Holding(self.verify(id).await?),
            Request::Read { id, offset } => Response::Piece(self.read_piece(id, offset).await?),
            Request::Keep { label, sources } => Response::Holding(self.keep(label, sources).await?),
            Request::Tell { id, holders, is_surplus } => self.hear(id, holders, is_surplus).await?,
            Request::Label(id) => Response::Label(self.record(id).await?.label),
            Request::Delete(label, deletion) => {
                self.member().await?;
                self.bury(&label, &deletion).await.map(|()| Response::Done)?
            }
            Request::List { owner, before } => self.list(&owner, before).await?,
        })
    }

    async fn report(self, ids: &[Uuid]) -> Result<Response> {
        let (member, (now, found)) = (self.member_with_vault().await?, self.site.store().records(ids).await?);
        let found = BTreeMap::from_iter(
            found.iter().map(|it| (it.record.label.id, it.record.holding(&member.membership, now))),
        );
        let holdings = ids.iter().map(|id| found.get(id).cloned().unwrap_or(Holding::Unknown));
        Ok(Response::Report(member.status(), holdings.collect()))
    }

    async fn hear(self, id: Uuid, holders: BTreeSet<String>, is_surplus: bool) -> Result<Response> {
        let label = self.record(id).await?.label;
        self.update(&label, |record, now| {
            if record.is_of_interest() {
                record.holders.clone_from(&holders);
                // Trimming is left to its own review, which takes nobody's word for it.
                is_surplus.then(|| record.review_by(now + crate::review::RETRY_PAUSE_MIN / 4));
            }
        })
        .await?;
        Ok(Response::Done)
    }
}

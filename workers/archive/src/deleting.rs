//! Deleting. Every node keeps the owner's signed order for ever, so none takes the container back from one that was away.

use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use staffel_custody::{Deletion, Holding, Label, Record};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::Request;
use crate::keys::is_by_an_owner;
use crate::node::{Node, Result, refusal};
use crate::survey::View;

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[schema(as = DeletedContainer)]
pub struct Deleted {
    /// The nodes that delete it when they are back.
    pub to_follow: Vec<String>,
}

impl Node<'_> {
    pub async fn delete(self, id: Uuid, deletion: &Deletion) -> Result<Deleted> {
        let (member, label) = (self.member().await?, self.record(id).await?.label);
        self.bury(&label, deletion).await?;
        self.spread_deletion(&self.view(&member, vec![id]).await, &label, deletion).await
    }

    /// The order must fit the label that this node has, whatever label comes with it.
    pub(crate) async fn bury(self, label: &Label, deletion: &Deletion) -> Result<()> {
        let is_ordered = self.update(label, |record, now| {
            let is_ordered = is_by_an_owner(deletion, &record.label);
            if is_ordered && record.deletion.is_none() {
                record.delete(deletion.clone());
                record.review_by(now);
            }
            is_ordered
        });
        if !is_ordered.await? {
            return Err(refusal(format!(
                "only an owner can delete the container {}, and this key is not one",
                label.id
            )));
        }
        self.member_with_vault().await?;
        self.remove_rubbish(label).await
    }

    pub(crate) async fn find_deletion(self, view: &View, record: &Record) -> Result<Option<Deletion>> {
        let mut heard = view.holdings(record.label.id).filter_map(|(_, holding)| match holding {
            Holding::Deleted(deletion) => Some(deletion),
            _ => None,
        });
        let deletion = record.deletion.as_ref().or_else(|| heard.find(|it| is_by_an_owner(it, &record.label))).cloned();
        if let Some(deletion) = &deletion {
            self.bury(&record.label, deletion).await?;
        }
        Ok(deletion)
    }

    pub(crate) async fn spread_deletion(self, view: &View, label: &Label, deletion: &Deletion) -> Result<Deleted> {
        let others = view.nodes.iter().filter(|(name, _)| *name != self.site.domain());
        let told = others.map(|(name, seen)| async move {
            let is_done = match seen.holdings.as_ref().map(|all| all.get(&label.id)) {
                Ok(Some(Holding::Deleted(_))) => true,
                Ok(_) => self.ask(name, Request::Delete(label.clone(), deletion.clone())).await.is_ok(),
                Err(_) => false,
            };
            (!is_done).then(|| name.clone())
        });
        Ok(Deleted { to_follow: join_all(Vec::from_iter(told)).await.into_iter().flatten().collect() })
    }
}

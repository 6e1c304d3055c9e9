//! What operators see of the archive.

use std::collections::BTreeSet;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use staffel_custody::{KnownNode, Label, Ownership, Profile, Record, Standing, Totals};
use staffel_space::filter::page_size;
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::node::{Node, Result};

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ArchiveStatus {
    /// This domain first. Empty unless it has joined.
    pub nodes: Vec<NodeRow>,
    pub ownership: Option<Ownership>,
    /// Why instances are not being archived.
    pub trouble: Option<String>,
}

/// The figures of another node are as it last gave them.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct NodeRow {
    pub name: String,
    pub standing: Standing,
    pub profile: Profile,
    pub totals: Totals,
    pub silent_since: Option<Timestamp>,
    pub trouble: Option<String>,
}

#[derive(Debug, Default, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ContainerPaging {
    #[serde(default)]
    pub at_risk: bool,
    pub before: Option<Uuid>,
    pub limit: Option<u32>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ContainerRow {
    pub label: Label,
    /// `safe`, `at risk`, `lost` if no copy is within reach, or `deleted`.
    pub state: String,
    /// As last found.
    pub holders: BTreeSet<String>,
    pub trouble: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ContainerDetail {
    pub container: ContainerRow,
    /// As each node says now.
    pub copies: Vec<CopyRow>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct CopyRow {
    pub node: String,
    /// `sound`, `unchecked`, `damaged`, `arriving`, `deleted`, `none`, or `unknown` if it has not answered.
    pub copy: String,
    pub trouble: Option<String>,
}

impl From<Record> for ContainerRow {
    fn from(record: Record) -> ContainerRow {
        let state = match (&record.deletion, record.holders.is_empty(), record.is_at_risk()) {
            (Some(_), ..) => "deleted",
            (_, true, _) => "lost",
            (_, _, true) => "at risk",
            _ => "safe",
        };
        let trouble = record.trouble.filter(|_| state != "safe").map(|(_, why)| why);
        ContainerRow { label: record.label, state: state.into(), holders: record.holders, trouble }
    }
}

impl Node<'_> {
    pub async fn status(self) -> Result<ArchiveStatus> {
        let state = self.site.store().state().await?;
        let row = |(name, KnownNode { status, standing, silence }): (String, KnownNode)| {
            let (silent_since, trouble) = silence.unzip();
            NodeRow { name, standing, profile: status.profile, totals: status.totals, silent_since, trouble }
        };
        let mut nodes = Vec::new();
        if state.membership.is_some() {
            let own = row((self.site.domain().to_owned(), KnownNode::present(self.member().await?.status())));
            nodes.push(NodeRow { trouble: self.member_with_vault().await.err().map(|why| why.to_string()), ..own });
            nodes.extend(state.nodes.into_iter().map(row));
        }
        let mut trouble = state.trouble;
        if state.totals.unconfirmed > 0 {
            let at_risk = self.site.store().containers(Uuid::max(), true, page_size(None)).await?.into_iter();
            let stuck = at_risk.filter(|it| it.is_unconfirmed).find_map(|it| Some((it.label.id, it.trouble?.1)));
            trouble = trouble
                .or(stuck.map(|(id, why)| format!("the instances of the container {id} stay in Postgres: {why}")));
        }
        Ok(ArchiveStatus { nodes, ownership: state.ownership, trouble })
    }

    /// Those that this domain holds or has in its index, the newest first.
    pub async fn containers(
        self,
        ContainerPaging { at_risk, before, limit }: ContainerPaging,
    ) -> Result<Vec<ContainerRow>> {
        let (mut before, most, mut rows) = (before.unwrap_or(Uuid::max()), page_size(limit) as usize, Vec::new());
        while rows.len() < most
            && let page = self.site.store().containers(before, at_risk, page_size(None)).await?
            && let Some(last) = page.last()
        {
            before = last.label.id;
            rows.extend(page.into_iter().filter(Record::is_of_interest).map(ContainerRow::from));
        }
        rows.truncate(most);
        Ok(rows)
    }

    pub async fn container(self, id: Uuid) -> Result<ContainerDetail> {
        let (record, view) = (self.record(id).await?, self.view(&self.member().await?, vec![id]).await);
        let copies = view.nodes.into_iter().map(|(node, seen)| {
            let copy = seen.holdings.as_ref().ok().and_then(|all| all.get(&id)).map_or("unknown", |it| it.name());
            CopyRow { node, copy: copy.into(), trouble: seen.holdings.err() }
        });
        Ok(ContainerDetail { container: record.into(), copies: copies.collect() })
    }

    /// Has all its copies verified now, and repaired if need be.
    pub async fn check(self, id: Uuid) -> Result<ContainerDetail> {
        let (member, record) = (self.member_with_vault().await?, self.record(id).await?);
        self.review(&member, &self.view(&member, vec![id]).await, &record, true).await?;
        self.container(id).await
    }
}

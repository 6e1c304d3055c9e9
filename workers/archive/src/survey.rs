//! Finding out which nodes there are, and what they have.

use std::collections::{BTreeMap, BTreeSet};

use futures_util::future::join_all;
use staffel_custody::{Holding, KnownNode, NodeStatus, Standing};
use uuid::Uuid;

use crate::node::{Member, Node, Result, confused};
use crate::{Request, Response};

/// What all nodes, this one too, have just said of some containers.
pub(crate) struct View {
    pub nodes: BTreeMap<String, Seen>,
}

pub(crate) struct Seen {
    pub status: NodeStatus,
    pub is_lost: bool,
    /// Or why it has not answered.
    pub holdings: std::result::Result<BTreeMap<Uuid, Holding>, String>,
}

impl View {
    /// Of the nodes that have answered.
    pub fn holdings(&self, id: Uuid) -> impl Iterator<Item = (&str, &Holding)> {
        self.nodes.iter().filter_map(move |(name, seen)| Some((&**name, seen.holdings.as_ref().ok()?.get(&id)?)))
    }

    pub fn silences(&self) -> Vec<String> {
        self.nodes.values().filter_map(|seen| seen.holdings.as_ref().err().cloned()).collect()
    }

    /// Why each node cannot take so many more bytes.
    pub fn objections(&self, bytes: u64) -> BTreeMap<&str, String> {
        let objections = self.nodes.iter().filter_map(|(name, seen)| {
            let full = || seen.status.objection(bytes).map(|why| format!("{name} takes no copy: {why}"));
            Some((&**name, seen.holdings.as_ref().err().cloned().or_else(full)?))
        });
        objections.collect()
    }
}

impl Node<'_> {
    /// Asks every added domain whether it is a node. Gives those that do not say, and why.
    pub(crate) async fn survey(self) -> Result<BTreeMap<String, String>> {
        let (peers, start) = (self.site.peers().await?, self.member().await?.state);
        let answers = join_all(peers.iter().map(|name| self.ask(name, Request::Status))).await;
        let failures =
            peers.iter().zip(&answers).filter_map(|(name, it)| Some((name.clone(), it.as_ref().err()?.to_string())));
        let failures = failures.collect();
        let (mut answers, member) = (BTreeMap::from_iter(peers.iter().zip(answers)), self.member().await?);
        for name in BTreeSet::from_iter(peers.iter().chain(start.nodes.keys())) {
            let earlier = member.state.nodes.get(name);
            let later = match answers.remove(name) {
                // Somebody has had newer word of it.
                _ if earlier != start.nodes.get(name) => continue,
                Some(Ok(Response::Status(status))) => status.map(KnownNode::present),
                Some(failed) => {
                    let why = failed.err().unwrap_or_else(|| confused(name)).to_string();
                    earlier.map(|it| it.silent(why, start.now, member.membership.lost_after))
                }
                None => None,
            };
            self.note_node(name, earlier, later.as_ref()).await?;
        }
        Ok(failures)
    }

    pub(crate) async fn note_node(
        self,
        name: &str,
        earlier: Option<&KnownNode>,
        later: Option<&KnownNode>,
    ) -> Result<()> {
        if earlier == later {
            return Ok(());
        }
        let is_upset = KnownNode::upsets(earlier, later);
        self.site.store().set_node(name, later, is_upset).await?;
        match (later.map(|it| it.standing), is_upset) {
            (_, false) => return Ok(()),
            (Some(Standing::Lost), _) => {
                tracing::warn!(node = name, "a node of the archive is lost; its copies will be replaced")
            }
            (standing, _) => tracing::info!(
                node = name,
                now = standing.map_or("gone", Standing::name),
                "the archive's nodes have changed"
            ),
        }
        self.archive.bell.notify_one();
        Ok(())
    }

    /// Waits for no node that the last survey has found silent.
    pub(crate) async fn view(self, member: &Member, ids: Vec<Uuid>) -> View {
        let own = (self.site.domain().to_owned(), KnownNode::present(member.status()));
        let nodes = member.state.nodes.clone().into_iter().chain([own]).map(
            |(name, KnownNode { mut status, standing, silence })| {
                let ids = ids.clone();
                async move {
                    let holdings = match silence {
                        Some((_, why)) => Err(why),
                        None => match self.ask(&name, Request::Report(ids.clone())).await {
                            Ok(Response::Report(newer, holdings)) => {
                                status = newer;
                                Ok(ids.into_iter().zip(holdings).collect())
                            }
                            failed => Err(failed.err().unwrap_or_else(|| confused(&name)).to_string()),
                        },
                    };
                    (name, Seen { status, is_lost: standing == Standing::Lost, holdings })
                }
            },
        );
        View { nodes: join_all(nodes).await.into_iter().collect() }
    }
}

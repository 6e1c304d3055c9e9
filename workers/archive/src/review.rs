//! Bringing one container's copies to what they should be. Several nodes may do that at once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::future::join_all;
use staffel_custody::{Candidate, Condition, Holding, Label, Record, choose};

use crate::Request;
use crate::node::{Member, Node, Result};
use crate::survey::View;
use crate::transfer::PIECE_BYTES;

/// The pause grows with the age of the trouble.
pub(crate) const RETRY_PAUSE_MIN: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Verdict {
    /// The nodes that should have a copy and have a sound one.
    pub confirmed: Vec<String>,
    pub is_arriving: bool,
    pub trouble: Option<String>,
}

struct Review<'a> {
    node: Node<'a>,
    view: &'a View,
    label: &'a Label,
    /// Of the nodes that have answered.
    holdings: BTreeMap<&'a str, Holding>,
    /// Those that are away, and had a copy.
    presumed: BTreeSet<&'a str>,
    /// Those that have failed to take one, and why.
    failures: BTreeMap<&'a str, String>,
}

impl<'a> Node<'a> {
    /// With `is_strict`, only copies count that are verified now. `record` is as it was claimed.
    pub(crate) async fn review(
        self,
        member: &Member,
        view: &View,
        record: &Record,
        is_strict: bool,
    ) -> Result<Verdict> {
        let (label, here, membership) = (&record.label, self.site.domain(), &member.membership);
        if let Some(deletion) = self.find_deletion(view, record).await? {
            let is_known_to_all = self.spread_deletion(view, label, &deletion).await?.to_follow.is_empty();
            self.put_off(member, record, (!is_known_to_all).then(|| "some nodes are yet to delete it".into()), |_| {})
                .await?;
            return Ok(Verdict { trouble: Some("its owner has deleted it".into()), ..Verdict::default() });
        }
        self.clear_up(label).await?;
        if !record.is_of_interest() {
            return self.put_off(member, record, None, |_| {}).await.map(|()| Verdict::default());
        }

        let is_strict = is_strict || record.is_unconfirmed;
        let is_away = |name: &&String| view.nodes.get(*name).is_some_and(|it| it.holdings.is_err() && !it.is_lost);
        let mut review = Review {
            node: self,
            view,
            label,
            holdings: view.holdings(label.id).map(|(name, holding)| (name, holding.clone())).collect(),
            presumed: record.holders.iter().filter(|_| !is_strict).filter(is_away).map(String::as_str).collect(),
            failures: BTreeMap::new(),
        };
        if is_strict {
            review.verify(review.having(&[Holding::Sound, Holding::Unchecked, Holding::Damaged])).await;
        } else if record.check_due(membership).is_some_and(|due| due <= member.state.now) {
            review.verify(vec![here]).await;
            review.compare_with_own().await;
        }
        if record.is_unconfirmed && review.has_no_hope() {
            let given_up = self.update(label, |record, now| {
                record.give_up();
                record.review_by(now);
            });
            return given_up.await.map(|()| Verdict::default());
        }
        let wanted = review.replicate().await;
        let confirmed = Vec::from_iter(wanted.iter().filter(|it| review.is_sound(it)).map(|it| it.to_string()));
        let is_whole = confirmed.len() >= label.copies as usize;
        if is_whole && record.is_unconfirmed {
            self.update(label, |record, _| record.is_unconfirmed = false).await?;
            self.archive.confirmations.notify_one();
        }
        let is_surplus = !wanted.contains(&here) && record.copy.is_some();
        let has_trimmed = is_whole && is_surplus && review.trim(&wanted).await?;

        let all =
            review.having(&[Holding::Sound, Holding::Unchecked]).into_iter().chain(review.presumed.iter().copied());
        let holders: BTreeSet<_> = all.filter(|it| !is_whole || wanted.contains(it)).map(String::from).collect();
        let is_settled = wanted.iter().all(|it| review.is_sound(it)) && is_whole && has_trimmed == is_surplus;
        let trouble = (!is_settled).then(|| review.explain(&wanted));
        self.put_off(member, record, trouble.clone(), |record| record.holders.clone_from(&holders)).await?;
        review.tell(&holders, is_whole, holders != record.holders).await;
        Ok(Verdict { confirmed, is_arriving: !review.having(&[Holding::Arriving]).is_empty(), trouble })
    }

    async fn put_off(
        self,
        member: &Member,
        claimed: &Record,
        trouble: Option<String>,
        note: impl Fn(&mut Record),
    ) -> Result<()> {
        let membership = &member.membership;
        let put_off = self.update(&claimed.label, |record, now| {
            if record.deletion.is_none() {
                note(record);
            }
            let since = record.trouble.as_ref().map_or(now, |(since, _)| *since);
            record.trouble = trouble.clone().map(|why| (since, why));
            let next = match record.arrival {
                _ if trouble.is_some() || !record.rubbish.is_empty() => {
                    let age = Duration::try_from(now.duration_since(since)).unwrap_or_default();
                    Some(now + (age / 2).min(membership.check_every).max(RETRY_PAUSE_MIN))
                }
                Some(arrival) => Some(arrival.lapses_at),
                None if record.is_of_interest() || record.deletion.is_some() => Some(
                    record.check_due(membership).unwrap_or(now + membership.check_every).max(now + RETRY_PAUSE_MIN),
                ),
                None => None,
            };
            // Whoever has made it due meanwhile knows something that this review did not.
            record.due_at = record.due_at.filter(|_| record.due_at != claimed.due_at);
            next.inspect(|next| record.review_by(*next));
        });
        put_off.await
    }
}

impl<'a> Review<'a> {
    fn having(&self, kinds: &[Holding]) -> Vec<&'a str> {
        self.holdings.iter().filter(|(_, holding)| kinds.contains(holding)).map(|(name, _)| *name).collect()
    }

    fn is_sound(&self, node: &str) -> bool {
        self.holdings.get(node) == Some(&Holding::Sound)
    }

    fn has_no_hope(&self) -> bool {
        let is_empty =
            |name: &str| matches!(self.holdings.get(name), Some(Holding::Unknown | Holding::Absent | Holding::Damaged));
        self.view.nodes.iter().all(|(name, seen)| seen.is_lost || is_empty(name))
    }

    /// One that does not answer has no say in the rest of this review.
    async fn ask_all(&mut self, nodes: Vec<&'a str>, request: Request) {
        let answers = join_all(nodes.iter().map(|name| self.node.ask_holding(name, request.clone()))).await;
        for (name, answer) in nodes.into_iter().zip(answers) {
            match answer {
                Ok(holding) => _ = self.holdings.insert(name, holding),
                Err(error) => {
                    self.holdings.remove(name);
                    self.failures.insert(name, error.to_string());
                }
            }
        }
    }

    async fn verify(&mut self, nodes: Vec<&'a str>) {
        self.ask_all(nodes, Request::Verify(self.label.id)).await;
    }

    /// Has each other holder verify its copy if a piece of that, drawn at random, is not like this node's.
    async fn compare_with_own(&mut self) {
        let (node, id, here) = (self.node, self.label.id, self.node.site.domain());
        let offset = u64::from(node.new_file()) % self.label.bytes.div_ceil(PIECE_BYTES).max(1) * PIECE_BYTES;
        let Some(Ok(own)) = (if self.is_sound(here) { Some(node.read_piece(id, offset).await) } else { None }) else {
            return;
        };
        let mut suspects = Vec::new();
        for other in self.having(&[Holding::Sound]).into_iter().filter(|other| *other != here) {
            suspects.extend((!node.piece_of(other, id, offset).await.is_ok_and(|piece| piece == own)).then_some(other));
        }
        self.verify(suspects).await;
    }

    /// Gives the nodes that should have a copy, once each has one or none else can take it.
    async fn replicate(&mut self) -> Vec<&'a str> {
        let mut asked = BTreeSet::new();
        loop {
            let holders = self.having(&[Holding::Sound, Holding::Unchecked, Holding::Arriving]);
            let candidates = self.view.nodes.iter().filter_map(|(name, seen)| {
                let (name, holding) = (&**name, self.holdings.get(&**name));
                let has_copy = holders.contains(&name) || self.presumed.contains(name);
                let more = if has_copy || holding == Some(&Holding::Damaged) { 0 } else { self.label.bytes };
                let is_fit =
                    seen.status.objection(more).is_none() && (has_copy || holding.is_some() && !asked.contains(name));
                is_fit.then_some(Candidate { name, profile: &seen.status.profile, has_copy })
            });
            let mut wanted = choose(self.label.id, self.label.copies as usize, candidates.collect());
            // Where no other node can take it, a copy stays at one that is full or retiring.
            let damaged = self.having(&[Holding::Damaged]).into_iter().filter(|it| !asked.contains(it));
            let stopgaps = Vec::from_iter(holders.iter().copied().chain(damaged).filter(|it| !wanted.contains(it)));
            wanted.extend(stopgaps.into_iter().take(self.label.copies as usize - wanted.len()));
            let lacking = Vec::from_iter(
                wanted.iter().copied().filter(|it| !holders.contains(it) && !self.presumed.contains(it)),
            );
            let mut sources = Vec::from_iter(self.having(&[Holding::Sound]).into_iter().map(String::from));
            if lacking.is_empty() || sources.is_empty() {
                return wanted;
            }
            // So that no one holder serves all repairs.
            let first = self.label.id.as_u128() as usize % sources.len();
            sources.rotate_left(first);
            asked.extend(lacking.iter().copied());
            self.ask_all(lacking, Request::Keep { label: self.label.clone(), sources }).await;
        }
    }

    /// Gives up this node's copy before it asks whether enough others have theirs, and keeps it if anyone relies on it
    /// meanwhile. So of two nodes that trim at once, at most one counts the other, and then that other keeps its copy.
    async fn trim(&mut self, others: &[&'a str]) -> Result<bool> {
        let (node, label, leaving) = (self.node, self.label, Condition::Leaving(self.node.site.new_id()));
        let earlier = node
            .update(label, |record, _| record.copy.as_mut().map(|it| std::mem::replace(&mut it.condition, leaving)));
        let Some(earlier) = earlier.await? else { return Ok(true) };
        self.verify(others.to_vec()).await;
        let is_safe = others.iter().filter(|it| self.is_sound(it)).count() >= label.copies as usize;
        let has_trimmed = node.update(label, |record, _| match &mut record.copy {
            Some(copy) if copy.condition == leaving && is_safe => {
                record.replace_copy(None);
                true
            }
            Some(copy) if copy.condition == leaving => {
                copy.condition = if matches!(earlier, Condition::Leaving(_)) { Condition::Unchecked } else { earlier };
                false
            }
            _ => false,
        });
        if !has_trimmed.await? {
            return Ok(false);
        }
        self.holdings.insert(node.site.domain(), Holding::Absent);
        node.archive.counts.trimmed.fetch_add(1, Relaxed);
        tracing::debug!(container = %label.id, "trimmed a copy in the archive");
        node.remove_rubbish(label).await.map(|()| true)
    }

    async fn tell(&self, holders: &BTreeSet<String>, is_whole: bool, is_news: bool) {
        let others =
            self.holdings.iter().filter(|(name, it)| **name != self.node.site.domain() && **it != Holding::Unknown);
        let told = others.filter_map(|(name, holding)| {
            let is_surplus = is_whole && *holding != Holding::Absent && !holders.contains(*name);
            let request = Request::Tell { id: self.label.id, holders: holders.clone(), is_surplus };
            (is_news || is_surplus).then(|| self.node.ask(name, request))
        });
        join_all(Vec::from_iter(told)).await;
    }

    fn explain(&self, wanted: &[&str]) -> String {
        let (sound, copies) = (self.having(&[Holding::Sound]).len(), self.label.copies);
        let objections = self.view.objections(self.label.bytes);
        let reasons = self.view.nodes.keys().filter(|name| !self.is_sound(name)).filter_map(|name| {
            match self.holdings.get(&**name) {
                Some(it @ (Holding::Damaged | Holding::Arriving | Holding::Unchecked)) => {
                    Some(format!("the copy at {name} is {}", it.name()))
                }
                _ => self.failures.get(&**name).or(objections.get(&**name)).cloned(),
            }
        });
        let few = (wanted.len() < copies as usize).then(|| "too few nodes can hold one".to_owned());
        few.into_iter().chain(reasons).fold(format!("{sound} of {copies} copies are sound"), |all, it| all + "; " + &it)
    }
}

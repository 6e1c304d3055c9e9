//! What every worker of a node does all the time: surveying the others, reviewing what is due, and taking copies.

use std::time::Duration;

use futures_util::{FutureExt, StreamExt, stream};
use tokio::time::{sleep, timeout};

use crate::node::{Node, Result};

/// After this long, another worker may review the same container. That is safe, only wasteful.
pub(crate) const CLAIM_TIME: Duration = Duration::from_secs(30);
const CLAIMED_AT_ONCE_MAX: u32 = 32;
const REVIEWS_AT_ONCE_MAX: usize = 4;
const IDLE_PAUSE: Duration = Duration::from_millis(500);
const SURVEY_PAUSE_MAX: Duration = Duration::from_secs(10);

impl Node<'_> {
    pub async fn tend(self) {
        tokio::join!(biased; self.keep_surveying(), self.keep_reviewing(), self.take_arrivals());
    }

    async fn keep_surveying(self) {
        loop {
            // The lease reports an outage.
            _ = self.survey().await;
            sleep(self.member().await.map_or(IDLE_PAUSE, |it| SURVEY_PAUSE_MAX.min(it.membership.lost_after / 2)))
                .await;
        }
    }

    async fn keep_reviewing(self) {
        let mut last_trouble = None;
        loop {
            let outcome = self.review_some().await;
            let trouble = outcome.as_ref().err().map(ToString::to_string);
            if let Some(why) = trouble.as_ref().filter(|_| trouble != last_trouble) {
                tracing::warn!(why, "the archive's containers will be reviewed later");
            }
            last_trouble = trouble;
            if !outcome.unwrap_or(false) {
                _ = timeout(IDLE_PAUSE, self.archive.bell.notified()).await;
            }
        }
    }

    /// False if none was due.
    async fn review_some(self) -> Result<bool> {
        self.require_vault().await?;
        let due = self.site.store().claim_due(CLAIMED_AT_ONCE_MAX, CLAIM_TIME).await?;
        if due.is_empty() {
            return Ok(false);
        }
        let member = self.member_with_vault().await?;
        let view = self.view(&member, due.iter().map(|record| record.label.id).collect()).await;
        let reviews = Vec::from_iter(due.iter().map(|record| self.review(&member, &view, record, false).boxed()));
        let verdicts: Vec<_> = stream::iter(reviews).buffer_unordered(REVIEWS_AT_ONCE_MAX).boxed().collect().await;
        verdicts.into_iter().try_for_each(|verdict| verdict.map(drop)).map(|()| true)
    }
}

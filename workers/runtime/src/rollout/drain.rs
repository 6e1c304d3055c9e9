//! Finding out that nothing of a retired split version is left in any domain.

use futures_util::future::join_all;
use staffel_space::{Phase, Result, Split};
use uuid::Uuid;

use crate::Worker;
use crate::border::{Answer, Question, Refusal};

/// The domains are not asked at one instant, so work could slip from one that is yet to be asked to one that has
/// been. It would leave an instance there, so two rounds that count the same instances rule that out. Counting is
/// costly, and waits for a round without it.
pub async fn is_over(worker: &Worker, split: &Split) -> bool {
    if survey(worker, split, false).await.is_none() {
        return false;
    }
    let counts = survey(worker, split, true).await;
    counts.is_some() && counts == survey(worker, split, true).await
}

pub async fn standing(worker: &Worker, asker: &str, key: Uuid, counting: bool) -> std::result::Result<Answer, Refusal> {
    let phase = worker.fragment_shared_with(asker, key).await?.map_or(Phase::Abandoned, |version| version.phase);
    let at_rest = match phase {
        Phase::Staged | Phase::Active => None,
        Phase::Retired | Phase::Drained => at_rest(worker, key, counting).await?,
        Phase::Abandoned => Some(0),
    };
    Ok(Answer::Standing { phase, at_rest })
}

/// What each domain has counted, if all have retired it and are at rest.
async fn survey(worker: &Worker, split: &Split, counting: bool) -> Option<(u64, Vec<u64>)> {
    let here = at_rest(worker, split.key, counting).await.ok()??;
    let question = Question::Standing { key: split.key, counting };
    let answers = join_all(split.others.iter().map(|other| worker.ask(other, question.clone()))).await;
    let counts = answers.into_iter().map(|answer| match answer {
        Ok(Answer::Standing { at_rest, .. }) => at_rest,
        _ => None,
    });
    Some((here, counts.collect::<Option<_>>()?))
}

async fn at_rest(worker: &Worker, key: Uuid, counting: bool) -> Result<Option<u64>> {
    let store = worker.store.border();
    if store.is_busy(key).await? {
        return Ok(None);
    }
    Ok(Some(if counting { store.count_instances(key).await? } else { 0 }))
}

//! What this domain answers to each question.

use std::time::Duration;

use super::{Answer, Question, inquiry, offers};
use crate::{Worker, queues, rollout};

/// Its text is sent to the asker.
pub(crate) type Refusal = Box<dyn std::error::Error + Send + Sync>;

impl Question {
    /// How long a silence the asker puts up with, and how long it waits in all.
    pub(super) fn patience(&self) -> (Duration, Duration) {
        let (silence, all) = match self {
            Question::Ping | Question::Offers | Question::Standing { .. } => (3, 10),
            Question::Instance(_) | Question::Recent { .. } | Question::Tally(_) | Question::Flows(_) => (3, 20),
            Question::Follow(..) => (5, 30),
            Question::Freight(_) | Question::History { .. } => (5, 120),
            Question::Archive(request) => (3, request.time_max().as_secs()),
            Question::Readiness { .. } => (10, 15),
            Question::Stage { .. } | Question::Descriptor(_) => (10, 240),
        };
        (Duration::from_secs(silence), Duration::from_secs(all))
    }
}

pub async fn consider(worker: &Worker, asker: &str, question: Question) -> Result<Answer, Refusal> {
    match question {
        Question::Ping => Ok(Answer::Done),
        Question::Readiness { release, bundle, peers } => rollout::readiness(worker, &release, &bundle, peers).await,
        Question::Stage { release, key, digest } => rollout::stage(worker, asker, &release, key, digest).await,
        Question::Descriptor(key) => rollout::descriptor(worker, asker, key).await,
        Question::Follow(key, phase) => rollout::follow(worker, asker, key, phase).await,
        Question::Standing { key, counting } => rollout::standing(worker, asker, key, counting).await,
        Question::Instance(id) => Ok(Answer::Instance(inquiry::report(worker, asker, id).await?.map(Box::new))),
        Question::Recent { bundle, process } => {
            Ok(Answer::Recent(worker.store.recent(&bundle, &process, Some(asker)).await?.instances))
        }
        Question::Tally(instances) => Ok(Answer::Tally(worker.store.tally(&instances, Some(asker)).await?)),
        Question::Freight(row) => {
            let row = worker.store.work(&[row]).await?.into_iter().find(|row| row.is_parcel_for(asker));
            Ok(Answer::Freight(row.map(|row| row.body)))
        }
        Question::Flows(bundle) => queues::flows_for(worker, asker, &bundle).await.map(Answer::Flows),
        Question::History { key, after, taken } => {
            queues::moving::hand_over(worker, asker, key, after, &taken).await.map(Answer::History)
        }
        Question::Archive(request) => Ok(Answer::Archive(Box::new(worker.archive().answer(asker, *request).await?))),
        Question::Offers => Ok(Answer::Offers(offers::own(worker, asker).await?)),
    }
}

//! What this domain answers to each question.

use std::sync::Arc;
use std::time::Duration;

use super::{Answer, Question};
use crate::Worker;

impl Question {
    /// How long a silence the asker puts up with.
    pub(super) fn patience(&self) -> Duration {
        Duration::from_secs(3)
    }

    pub(super) fn takes_long(&self) -> bool {
        false
    }
}

pub async fn consider(_worker: &Arc<Worker>, _asker: &str, question: Question) -> Result<Answer, String> {
    match question {
        Question::Ping => Ok(Answer::Done),
    }
}

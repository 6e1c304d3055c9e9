//! What simulated workers have for ids, partners and spare threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use axum::http::StatusCode;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use staffel_runtime::{Answered, Post, Unanswered, World};
use tokio::time::{sleep, timeout};
use uuid::{Builder, Uuid};

use crate::common::Answer;
use crate::dice::Dice;
use crate::storm::Storm;
use crate::trace::Trace;

/// Answers every call, given its path and its body.
pub type Partner = Arc<dyn Fn(String, String) -> BoxFuture<'static, Answer> + Send + Sync>;

pub struct SimulatedWorld {
    pub dice: Dice,
    pub trace: Trace,
    pub storm: Storm,
    partner: Partner,
    ids_made: AtomicU32,
}

impl SimulatedWorld {
    pub fn new(seed: u64, partner: Partner) -> SimulatedWorld {
        let dice = Dice::new(seed);
        SimulatedWorld {
            storm: Storm::new(dice.clone()),
            dice,
            trace: Trace::begin(),
            partner,
            ids_made: AtomicU32::new(0),
        }
    }

    async fn call(&self, Post { url, headers, body, .. }: Post) -> Answered {
        sleep(self.dice.milliseconds(0..=3)).await;
        let body = String::from_utf8(body).expect("Staffel writes UTF-8");
        self.trace.note(format_args!("call to {url} {headers:?} {body}"));
        // Like a real service, it finishes its work even if the caller has gone.
        let answer = tokio::spawn((self.partner)(url.path().to_owned(), body)).await;
        let Answer { status, content_type, body } = answer.expect("the partner should not panic");
        sleep(self.dice.milliseconds(0..=3)).await;
        let status = StatusCode::from_u16(status).unwrap();
        Answered { status, content_type: Some(content_type.into()), body: body.into() }
    }
}

impl World for SimulatedWorld {
    fn new_id(&self) -> Uuid {
        // The first three bytes stay clear of the bits for version and variant.
        let [a, b, c, d] = self.ids_made.fetch_add(1, Ordering::Relaxed).to_be_bytes();
        let [x, y, z] = self.dice.bytes();
        let milliseconds = self.trace.now().as_millisecond() as u64;
        Builder::from_unix_timestamp_millis(milliseconds, &[0, 0, 0, a, b, c, d, x, y, z]).into_uuid()
    }

    fn post(&self, post: Post) -> BoxFuture<'_, Result<Answered, Unanswered>> {
        timeout(post.timeout, self.call(post)).map(|answered| answered.map_err(|_| Unanswered::TimedOut)).boxed()
    }

    fn offload(&self, job: Box<dyn FnOnce() + Send>) {
        job();
    }
}

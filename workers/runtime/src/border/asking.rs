//! Questions to other domains, and the way back of their answers, in pieces that a broker takes.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use bytes::Bytes;
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::time::{Instant, sleep, timeout_at};

use super::dispatch::{Piece, Ticket};
use super::{Answer, Dispatch, Question, questions};
use crate::lock::locked;
use crate::rollout::not_added;
use crate::{Worker, codec};

/// Small, so that even a slow line shows progress, and other dispatches get in between.
const PIECE_BYTES_MAX: usize = 256 << 10;
/// Doubles with each repeat.
const FIRST_REPEAT_PAUSE: Duration = Duration::from_millis(500);
const LINE_PAUSE: Duration = Duration::from_millis(20);
const PENDING_PAUSE: Duration = Duration::from_secs(1);

/// An answer, or why the domain refuses.
type Reply = Result<Answer, String>;
/// By ticket: who was asked, and who waits.
type Open = BTreeMap<Ticket, (String, UnboundedSender<Piece>)>;

#[derive(Default)]
pub struct Asks {
    tickets: AtomicU64,
    open: Mutex<Open>,
}

impl Asks {
    pub fn hear(&self, from: &str, ticket: Ticket, piece: Piece) {
        if let Some((_, waiter)) = self.open().get(&ticket).filter(|(asked, _)| asked == from) {
            _ = waiter.send(piece);
        }
    }

    fn open(&self) -> MutexGuard<'_, Open> {
        locked(&self.open)
    }
}

struct Waiting<'a>(&'a Asks, Ticket);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        self.0.open().remove(&self.1);
    }
}

impl Worker {
    /// Gives up once that domain has been silent for the question's patience. An error names the domain and the cause.
    pub async fn ask(&self, to: &str, question: Question) -> Result<Answer, String> {
        let (ticket, (patience, time_max), start) = (self.ticket(), question.patience(), Instant::now());
        let (waiter, mut pieces) = mpsc::unbounded_channel();
        self.border.asks.open().insert(ticket, (to.to_owned(), waiter));
        let _waiting = Waiting(&self.border.asks, ticket);
        let question = Dispatch::Question(ticket, question);

        let mut pause = FIRST_REPEAT_PAUSE / 2;
        let mut piece = None;
        while piece.is_none() && start.elapsed() < patience && self.border.neighbour(to).is_some() {
            let sent = self.dispatch(to, &question);
            pause *= if sent { 2 } else { 1 };
            let repeat = Instant::now() + if sent { pause } else { LINE_PAUSE };
            piece = timeout_at(repeat.min(start + patience), pieces.recv()).await.ok().flatten();
        }
        let mut answers = BTreeMap::<Ticket, BTreeMap<usize, Bytes>>::new();
        while let Some(heard) = piece {
            if let Piece::Part { answer, index, count, bytes } = heard {
                let parts = answers.entry(answer).or_default();
                parts.insert(index, bytes);
                if parts.len() == count {
                    return assemble(to, parts);
                }
            }
            let deadline = (Instant::now() + patience).min(start + time_max);
            piece = timeout_at(deadline, pieces.recv()).await.ok().flatten();
        }
        Err(self.explain_silence(to, patience))
    }

    fn ticket(&self) -> Ticket {
        Ticket { worker: self.id, number: self.border.asks.tickets.fetch_add(1, Ordering::Relaxed) }
    }

    fn explain_silence(&self, domain: &str, patience: Duration) -> String {
        let here = &self.settings.domain;
        let Some(neighbour) = self.border.neighbour(domain) else { return not_added(here, domain) };
        let wrong_key = neighbour.bad_signature().map(|_| {
            format!(
                "{here} drops the messages of {domain} for their signature, so one has added the other with a wrong \
                 key: compare `staffel domains key` at each with `staffel domains list` at the other, and add it again"
            )
        });
        match (neighbour.line.trouble(), wrong_key) {
            (Some(why), Some(wrong_key)) => format!("{domain} cannot be reached: {why}; also, {wrong_key}"),
            (Some(why), None) => format!("{domain} cannot be reached: {why}"),
            (None, Some(wrong_key)) => wrong_key,
            (None, None) => format!(
                "{domain} did not answer within {patience:?}: it needs a running worker, and {here} and {domain} \
                 must each have added the other under its own name, with its broker and key"
            ),
        }
    }
}

fn assemble(from: &str, parts: &BTreeMap<usize, Bytes>) -> Reply {
    let whole = parts.values().map(|part| &part[..]).collect::<Vec<_>>().concat();
    let reply: Reply = codec::decode(&whole, "it").map_err(|_| format!("{from} runs another version of Staffel"))?;
    reply.map_err(|why| format!("{from} refuses: {why}"))
}

pub async fn answer(worker: &Worker, asker: &str, ticket: Ticket, question: Question) {
    let (patience, _) = question.patience();
    let reassure = async {
        sleep(FIRST_REPEAT_PAUSE / 2).await;
        loop {
            worker.dispatch(asker, &Dispatch::Answer(ticket, Piece::Pending));
            sleep(PENDING_PAUSE).await;
        }
    };
    let reply: Reply = tokio::select! {
        biased;
        reply = questions::consider(worker, asker, question) => reply.map_err(|refusal| refusal.to_string()),
        never = reassure => never,
    };
    let whole = codec::encode(&reply);
    let (answer, count) = (worker.ticket(), whole.len().div_ceil(PIECE_BYTES_MAX));
    for (index, part) in whole.chunks(PIECE_BYTES_MAX).enumerate() {
        let piece = Dispatch::Answer(ticket, Piece::Part { answer, index, count, bytes: whole.slice_ref(part) });
        // The line may be full of the earlier pieces, or only just coming up.
        let start = Instant::now();
        while !worker.dispatch(asker, &piece) {
            if start.elapsed() > patience {
                return;
            }
            sleep(LINE_PAUSE).await;
        }
    }
}

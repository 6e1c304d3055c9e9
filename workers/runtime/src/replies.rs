//! Callers who wait at this worker. A reply is committed first, so any worker can find it, told or not.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use staffel_bpel::model::Response;
use tokio::sync::{Notify, oneshot};
use tokio::time::{Instant, interval};
use uuid::Uuid;

use crate::lock::locked;
use crate::{Worker, codec};

/// How often the store is asked for replies that no notice has announced.
const POLL_PAUSE: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Reply {
    pub instance: Option<Uuid>,
    pub response: Response,
}

/// Since when a request is waited for, and by whom: its repeats wait too.
type Callers = (Instant, Vec<oneshot::Sender<Reply>>);

#[derive(Default)]
pub struct Waiters {
    waiting: Mutex<BTreeMap<Uuid, Callers>>,
    announced: Mutex<Vec<Uuid>>,
    announcement: Notify,
}

pub struct Waiter<'a> {
    waiters: &'a Waiters,
    request: Uuid,
    pub reply: oneshot::Receiver<Reply>,
}

impl Waiters {
    pub fn register(&self, request: Uuid) -> Waiter<'_> {
        let (sender, reply) = oneshot::channel();
        locked(&self.waiting).entry(request).or_insert_with(|| (Instant::now(), Vec::new())).1.push(sender);
        Waiter { waiters: self, request, reply }
    }

    pub fn deliver(&self, request: Uuid, reply: &Reply) {
        let senders = locked(&self.waiting).remove(&request).map(|(_, senders)| senders);
        senders.into_iter().flatten().for_each(|sender| _ = sender.send(reply.clone()));
    }

    pub fn count(&self) -> usize {
        locked(&self.waiting).len()
    }

    pub fn dismiss(&self) {
        locked(&self.waiting).clear();
    }

    pub fn look_for(&self, requests: Vec<Uuid>) {
        locked(&self.announced).extend(requests);
        self.announcement.notify_one();
    }

    fn overdue(&self) -> Vec<Uuid> {
        let waiting = locked(&self.waiting);
        waiting.iter().filter(|(_, (since, _))| since.elapsed() >= POLL_PAUSE).map(|(request, _)| *request).collect()
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        self.reply.close();
        let mut waiting = locked(&self.waiters.waiting);
        if let Some((_, senders)) = waiting.get_mut(&self.request) {
            senders.retain(|sender| !sender.is_closed());
            if senders.is_empty() {
                waiting.remove(&self.request);
            }
        }
    }
}

pub async fn poll(worker: Arc<Worker>) {
    let waiters = &worker.waiters;
    let mut ticks = interval(POLL_PAUSE);
    ticks.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        let requests = tokio::select! {
            biased;
            _ = ticks.tick() => waiters.overdue(),
            () = waiters.announcement.notified() => std::mem::take(&mut *locked(&waiters.announced)),
        };
        if requests.is_empty() {
            continue;
        }
        // After a failure, the next tick asks again.
        for request in worker.store.requests(&requests).await.unwrap_or_default() {
            match request.reply.map(|reply| codec::decode(&reply, "a reply")) {
                Some(Ok(response)) => waiters.deliver(request.id, &Reply { instance: request.instance, response }),
                Some(Err(error)) => {
                    tracing::error!(instance = ?request.instance, %error, "a caller cannot be answered")
                }
                None => {}
            }
        }
    }
}

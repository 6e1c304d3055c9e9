//! Requests that wait at this worker for a tuple. They are woken by key, when any worker has committed one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use staffel_space::Notice;
use staffel_tuples::{Key, Position, Probe, Template};
use tokio::sync::futures::OwnedNotified;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};
use tokio_util::sync::CancellationToken;

use crate::Worker;
use crate::lock::locked;

/// Of the requests that are alike, only the first few are woken. If those find nothing, so would the others.
const LISTENERS_PER_LINE_MAX: usize = 16;
/// A listener looks again after this long even if nobody wakes it, since the exchange may lose a notice.
const SAFETY_PAUSE: Duration = Duration::from_secs(5);
/// Beyond this, a notice wakes every line.
const KEYS_PER_NOTICE_MAX: usize = 4096;

/// Each with its space.
pub type Awaited = Vec<(String, Template)>;

/// Only a match after this position can end a request's wait.
pub struct News {
    pub awaited: Arc<Awaited>,
    pub after: Position,
}

#[derive(Default)]
pub struct Lines {
    tables: Mutex<Tables>,
    pub dismissal: CancellationToken,
}

#[derive(Default)]
struct Tables {
    /// By the fingerprint of their requests, with how many wait.
    lines: BTreeMap<i64, (Arc<Line>, usize)>,
    /// Under the last key of each probe.
    by_key: BTreeSet<(Key, i64)>,
}

struct Line {
    awaited: Arc<Awaited>,
    /// Of its listeners.
    marks: Mutex<Vec<Weak<AtomicI64>>>,
    probes: Vec<Probe>,
    bell: Arc<Notify>,
    listeners: Arc<Semaphore>,
}

pub struct Place<'l> {
    lines: &'l Lines,
    name: i64,
    line: Arc<Line>,
    listening: Option<OwnedSemaphorePermit>,
    /// The first position that has been announced since its last attempt began.
    mark: Arc<AtomicI64>,
    /// When it looks at all tuples again.
    review_at: Instant,
}

impl Lines {
    pub fn join(&self, name: i64, awaited: impl FnOnce() -> Awaited) -> Place<'_> {
        let Tables { lines, by_key } = &mut *locked(&self.tables);
        let (line, count) = lines.entry(name).or_insert_with(|| {
            let awaited = Arc::new(awaited());
            let probes: Vec<_> = awaited.iter().map(|(space, template)| template.probe(space)).collect();
            let listeners = Arc::new(Semaphore::new(LISTENERS_PER_LINE_MAX));
            by_key.extend(probes.iter().map(|probe| (probe.last(), name)));
            (Arc::new(Line { awaited, marks: Mutex::default(), probes, bell: Arc::default(), listeners }), 0)
        });
        *count += 1;
        Place {
            lines: self,
            name,
            line: line.clone(),
            listening: None,
            mark: Arc::default(),
            review_at: Instant::now() + SAFETY_PAUSE,
        }
    }

    pub fn waiting(&self) -> usize {
        locked(&self.tables).lines.values().map(|(_, count)| count).sum()
    }

    /// The keys are in order. With none, all are woken. No tuple with them lies before `first`.
    pub fn wake(&self, keys: &[Key], first: Position) {
        let Tables { lines, by_key } = &*locked(&self.tables);
        if keys.is_empty() {
            return lines.values().for_each(|(line, _)| line.ring(first));
        }
        let is_served = |probe: &Probe| probe.0.iter().flatten().all(|key| keys.binary_search(key).is_ok());
        let near = keys.iter().flat_map(|key| by_key.range((*key, i64::MIN)..=(*key, i64::MAX)));
        let woken = near.map(|(_, name)| &lines[name].0).filter(|line| line.probes.iter().any(is_served));
        woken.for_each(|line| line.ring(first));
    }
}

impl Line {
    fn ring(&self, first: Position) {
        locked(&self.marks)
            .iter()
            .filter_map(Weak::upgrade)
            .for_each(|mark| _ = mark.fetch_min(first, Ordering::Relaxed));
        self.bell.notify_waiters();
    }
}

impl Place<'_> {
    /// Before an attempt, so that what is written during it is not missed. News spare evaluating old tuples again.
    pub fn listen(&mut self) -> (OwnedNotified, Option<News>) {
        let rung = self.line.bell.clone().notified_owned();
        let first = if self.listening.is_some() { self.mark.swap(Position::MAX, Ordering::Relaxed) } else { 0 };
        if first == 0 || first == Position::MAX || Instant::now() >= self.review_at {
            self.review_at = Instant::now() + SAFETY_PAUSE;
            return (rung, None);
        }
        let is_costly = self.line.awaited.iter().any(|(_, template)| template.is_costly());
        (rung, is_costly.then(|| News { awaited: self.line.awaited.clone(), after: first - 1 }))
    }

    /// Returns when another attempt is worth making.
    pub async fn await_turn(&mut self, rung: OwnedNotified, lapse_in: Option<Duration>) {
        if self.listening.is_none() {
            let at_once = self.line.listeners.clone().try_acquire_owned().ok();
            let has_queued = at_once.is_none();
            self.listening = if has_queued { self.line.listeners.clone().acquire_owned().await.ok() } else { at_once };
            let mut marks = locked(&self.line.marks);
            marks.retain(|mark| mark.strong_count() > 0);
            marks.push(Arc::downgrade(&self.mark));
            if has_queued {
                return;
            }
        }
        _ = timeout_at(lapse_in.map_or(self.review_at, |time| self.review_at.min(Instant::now() + time)), rung).await;
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        let Tables { lines, by_key } = &mut *locked(&self.lines.tables);
        let (_, count) = lines.get_mut(&self.name).expect("it has joined");
        *count -= 1;
        if *count == 0 {
            lines.remove(&self.name);
            self.line.probes.iter().for_each(|probe| _ = by_key.remove(&(probe.last(), self.name)));
        }
    }
}

impl Worker {
    /// Wakes those who wait at any worker for these keys, or with none, all.
    pub(crate) fn announce_tuples(&self, mut keys: Vec<Key>, first: Position) {
        keys.sort_unstable();
        keys.dedup();
        if keys.len() > KEYS_PER_NOTICE_MAX {
            keys.clear();
        }
        self.lines.wake(&keys, first);
        self.exchange.notify(None, Notice::Written { by: self.id, keys, first });
    }
}

//! Requests that wait at this worker for a tuple. They are woken by key, when any worker has committed one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use staffel_space::Notice;
use staffel_tuples::{Key, Probe};
use tokio::sync::futures::OwnedNotified;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::Worker;
use crate::lock::locked;

/// Of the requests that are alike, only the first few are woken. If those find nothing, so would the others.
const LISTENERS_PER_LINE_MAX: usize = 16;
/// Beyond this, a notice wakes every line.
const KEYS_PER_NOTICE_MAX: usize = 4096;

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
    probes: Vec<Probe>,
    bell: Arc<Notify>,
    listeners: Arc<Semaphore>,
}

pub struct Place<'l> {
    lines: &'l Lines,
    name: i64,
    line: Arc<Line>,
    listening: Option<OwnedSemaphorePermit>,
}

impl Lines {
    pub fn join(&self, name: i64, probes: impl FnOnce() -> Vec<Probe>) -> Place<'_> {
        let Tables { lines, by_key } = &mut *locked(&self.tables);
        let (line, count) = lines.entry(name).or_insert_with(|| {
            let (probes, listeners) = (probes(), Arc::new(Semaphore::new(LISTENERS_PER_LINE_MAX)));
            by_key.extend(probes.iter().map(|probe| (probe.last(), name)));
            (Arc::new(Line { probes, bell: Arc::default(), listeners }), 0)
        });
        *count += 1;
        Place { lines: self, name, line: line.clone(), listening: None }
    }

    pub fn waiting(&self) -> usize {
        locked(&self.tables).lines.values().map(|(_, count)| count).sum()
    }

    /// The keys are in order. With none, all are woken.
    pub fn wake(&self, keys: &[Key]) {
        let Tables { lines, by_key } = &*locked(&self.tables);
        if keys.is_empty() {
            return lines.values().for_each(|(line, _)| line.bell.notify_waiters());
        }
        let is_served = |probe: &Probe| probe.0.iter().flatten().all(|key| keys.binary_search(key).is_ok());
        let near = keys.iter().flat_map(|key| by_key.range((*key, i64::MIN)..=(*key, i64::MAX)));
        let woken = near.map(|(_, name)| &lines[name].0).filter(|line| line.probes.iter().any(is_served));
        woken.for_each(|line| line.bell.notify_waiters());
    }
}

impl Place<'_> {
    pub fn rung(&self) -> OwnedNotified {
        self.line.bell.clone().notified_owned()
    }

    /// Returns when another attempt is worth making.
    pub async fn await_turn(&mut self, rung: OwnedNotified, pause_max: Duration) {
        self.listening = self.listening.take().or_else(|| self.line.listeners.clone().try_acquire_owned().ok());
        match self.listening {
            Some(_) => _ = timeout(pause_max, rung).await,
            None => self.listening = self.line.listeners.clone().acquire_owned().await.ok(),
        }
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
    pub(crate) fn announce_tuples(&self, mut keys: Vec<Key>) {
        keys.sort_unstable();
        keys.dedup();
        if keys.len() > KEYS_PER_NOTICE_MAX {
            keys.clear();
        }
        self.lines.wake(&keys);
        self.exchange.notify(None, Notice::Written { by: self.id, keys });
    }
}

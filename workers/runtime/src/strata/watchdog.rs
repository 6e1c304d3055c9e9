//! Noticing a step that never ends, because its work is not counted.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use tokio::time::sleep;

use crate::limits::STEP_TIME_MAX;

/// Looks are counted, and not time, so that a frozen worker is not taken for a stuck one.
const LOOKS_MAX: u64 = 4 * STEP_TIME_MAX.as_secs();

/// Counts the starts and ends of steps, so it is odd during one.
#[derive(Default)]
pub struct Watchdog(AtomicU64);

pub struct Watched<'a>(&'a Watchdog);

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, Relaxed);
    }
}

impl Watchdog {
    pub(super) fn watch(&self) -> Watched<'_> {
        self.0.fetch_add(1, Relaxed);
        Watched(self)
    }

    /// Returns once a step has gone on for a minute. Only ending the process stops that, and gets the step parked.
    pub async fn barks(&self) {
        let (mut seen, mut looks) = (0, 0);
        while looks < LOOKS_MAX {
            sleep(Duration::from_secs(1)).await;
            let count = self.0.load(Relaxed);
            looks = if count % 2 == 1 && std::mem::replace(&mut seen, count) == count { looks + 1 } else { 0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::timeout;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn it_barks_at_one_endless_step_but_not_at_idleness_or_at_many_long_ones() {
        let (watchdog, hour) = (Watchdog::default(), Duration::from_secs(3600));
        assert!(timeout(hour, watchdog.barks()).await.is_err());
        let long_steps = async {
            for _ in 0..10 {
                let _step = watchdog.watch();
                sleep(STEP_TIME_MAX).await;
            }
        };
        tokio::select! { () = long_steps => {}, () = watchdog.barks() => panic!("each step ended") }
        let _step = watchdog.watch();
        assert!(timeout(5 * STEP_TIME_MAX, watchdog.barks()).await.is_ok());
    }
}

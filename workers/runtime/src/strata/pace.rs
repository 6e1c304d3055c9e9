//! How long the loop lets a small batch grow.
//!
//! A batch costs about as much as ten of its tasks. While the machine has time to spare, that is well spent on starting
//! at once. When it has none, it is better saved. So the pause grows until some idle time appears, and no further.

use std::collections::HashSet;
use std::time::Duration;

use tokio::time::Instant;

use crate::task::Task;

/// The system counts time in hundredths of a second.
const SAMPLE_TIME_MIN: Duration = Duration::from_millis(100);
const IDLE_SHARE_AIMED_AT: f64 = 0.06;
/// A sample changes the pause by this, times the share by which it misses the aim.
const CORRECTION: Duration = Duration::from_millis(60);
/// Where few tasks come, a pause would only delay them.
const PAUSE_PER_TASK: Duration = Duration::from_millis(1);
/// A shorter one gathers too little.
const PAUSE_MIN: Duration = Duration::from_millis(4);
const PAUSE_MAX: Duration = Duration::from_millis(30);
/// Waiting for more would save little.
const SIZE_AWAITED_MAX: usize = 56;
/// Tasks of one instance share its row.
const FURTHER_TASKS_PER_UNIT: usize = 3;

#[derive(Default)]
pub struct Pace {
    sampled_at: Option<Instant>,
    /// The longest pause that leaves the cores busy.
    affordable: Duration,
    /// The longest that the last few batches were large enough for.
    earned: Duration,
}

/// The next batch starts when it has this size, or after this time.
#[derive(Default)]
pub struct Pause {
    pub size: usize,
    pub time: Duration,
}

impl Pace {
    /// Takes the share of the cores' time that has been idle since it last asked.
    pub fn note_batch(&mut self, tasks: usize, now: Instant, idle_share: impl FnOnce() -> f64) {
        self.earned = (self.earned * 7 + (PAUSE_PER_TASK * tasks as u32).min(2 * PAUSE_MAX)) / 8;
        if self.earned >= PAUSE_MIN && self.sampled_at.is_none_or(|then| now - then >= SAMPLE_TIME_MIN) {
            let longer = self.affordable + CORRECTION.mul_f64(IDLE_SHARE_AIMED_AT);
            self.affordable = longer.saturating_sub(CORRECTION.mul_f64(idle_share())).min(PAUSE_MAX);
            self.sampled_at = Some(now);
        }
    }

    /// A caller who waits sends nothing, so once nearly all have a task in the batch it grows no more.
    pub fn pause(&self, callers: usize) -> Pause {
        let (size, time) = ((callers - callers / 8).min(SIZE_AWAITED_MAX), self.affordable.min(self.earned));
        if time < PAUSE_MIN { Pause::default() } else { Pause { size, time } }
    }
}

/// In units of one task that has an instance to itself. It is not counted far past what a pause awaits.
pub fn size<'t>(tasks: impl IntoIterator<Item = &'t Task>) -> usize {
    let mut owners = HashSet::new();
    let tasks = tasks.into_iter().take(2 * SIZE_AWAITED_MAX * FURTHER_TASKS_PER_UNIT);
    let is_first = |task: &Task| task.work().is_none_or(|work| owners.insert(work.owner));
    let parts = tasks.map(is_first).map(|is_first| if is_first { FURTHER_TASKS_PER_UNIT } else { 1 });
    parts.sum::<usize>() / FURTHER_TASKS_PER_UNIT
}

#[cfg(test)]
mod tests {
    use staffel_space::WorkId;
    use uuid::Uuid;

    use super::*;

    /// The pause after so many samples.
    fn after(pace: &mut Pace, samples: usize, tasks: usize, idle_share: f64) -> Duration {
        for _ in 0..samples {
            let now = pace.sampled_at.map_or_else(Instant::now, |then| then + SAMPLE_TIME_MIN);
            pace.note_batch(tasks, now, || idle_share);
        }
        pace.pause(256).time
    }

    #[test]
    fn only_busy_cores_and_many_tasks_bring_a_pause() {
        let pace = &mut Pace::default();
        assert_eq!(after(pace, 50, 40, 0.1), Duration::ZERO);
        assert_eq!(after(pace, 1, 40, 0.0), Duration::ZERO, "one busy moment is not enough");
        assert_eq!(after(pace, 50, 40, 0.0), PAUSE_MAX);
        assert_eq!(after(pace, 50, 3, 0.0), Duration::ZERO, "something else keeps the cores busy");
        assert_eq!(after(pace, 50, 40, 0.0), PAUSE_MAX);
        assert_eq!(after(pace, 1, 1, 1.0), Duration::ZERO, "a quiet spell ends it at once");
    }

    #[test]
    fn a_pause_awaits_no_more_than_the_callers_can_bring() {
        let mut pace = Pace::default();
        after(&mut pace, 50, 16, 0.0);
        assert_eq!([16, 5000].map(|callers| pace.pause(callers).size), [14, SIZE_AWAITED_MAX]);
    }

    #[test]
    fn further_tasks_of_an_instance_count_for_less() {
        let due = |owner, serial| Task::Due(WorkId { owner: Uuid::from_u128(owner), serial });
        assert_eq!(size(&Vec::from_iter((0..7).map(|number| due(number, 0)))), 7);
        assert_eq!(size(&Vec::from_iter((0..7).map(|number| due(0, number)))), 3);
    }
}

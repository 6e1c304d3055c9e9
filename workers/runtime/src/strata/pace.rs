//! How long the loop lets a small batch grow.
//!
//! A batch costs about as much as ten of its tasks. While the machines have time to spare, that is well spent on
//! starting at once. When they have none, as shows in round trips that take longer than they need, it is better saved.

use std::time::Duration;

/// What locking and reading takes for each task, generously.
const TIME_PER_TASK: Duration = Duration::from_micros(10);
/// With each batch, since the database may have moved.
const QUICKEST_RISE: Duration = Duration::from_nanos(100);
/// So that one outage or long lock does not count for much.
const DELAY_COUNTED_MAX: Duration = Duration::from_millis(8);
/// Round trips vary by this much even where cores are idle.
const DELAY_IGNORED: Duration = Duration::from_micros(300);
const PAUSE_PER_DELAY: u32 = 24;
/// The timer cannot make a shorter one.
const PAUSE_MIN: Duration = Duration::from_millis(2);
const PAUSE_MAX: Duration = Duration::from_millis(20);

#[derive(Default)]
pub struct Pace {
    quickest: Option<Duration>,
    /// By how much the last few round trips took longer.
    delay: Duration,
}

impl Pace {
    /// After a batch whose first round trip took so long.
    pub fn pause(&mut self, tasks: usize, round_trip: Duration) -> Duration {
        let quickest = *self.quickest.insert(self.quickest.map_or(round_trip, |it| round_trip.min(it + QUICKEST_RISE)));
        let delay = round_trip.saturating_sub(quickest + TIME_PER_TASK * tasks as u32);
        self.delay = (self.delay * 7 + delay.min(DELAY_COUNTED_MAX)) / 8;
        let pause = (self.delay.saturating_sub(DELAY_IGNORED) * PAUSE_PER_DELAY).min(PAUSE_MAX);
        // A lone caller has nobody to wait for.
        if tasks > 1 && pause >= PAUSE_MIN { pause } else { Duration::ZERO }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_round_trips_that_have_become_slower_bring_a_pause() {
        let mut pace = Pace::default();
        let mut after =
            |tasks, milliseconds| [(); 40].map(|()| pace.pause(tasks, Duration::from_millis(milliseconds)))[39];
        assert_eq!(after(10, 5), Duration::ZERO, "a distant database is not a busy one");
        assert_eq!(after(10, 8), PAUSE_MAX);
        assert_eq!(after(1, 8), Duration::ZERO);
        assert_eq!(after(10, 5), Duration::ZERO);
        assert_eq!(after(500, 9), Duration::ZERO, "a large batch takes longer");
    }
}

//! What happened in a run, and when by its clock.

use std::fmt::Display;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use jiff::Timestamp;
use tokio::time::Instant;

const EPOCH: Timestamp = Timestamp::constant(1_735_689_600, 0);

/// Clones write to the same lines.
#[derive(Clone)]
pub struct Trace {
    start: Instant,
    lines: Arc<Mutex<Vec<String>>>,
}

impl Trace {
    pub fn begin() -> Trace {
        Trace { start: Instant::now(), lines: Arc::default() }
    }

    pub fn now(&self) -> Timestamp {
        EPOCH + self.start.elapsed()
    }

    pub fn note(&self, event: impl Display) {
        self.lines.lock().unwrap().push(line(self.start.elapsed(), event));
    }

    /// Puts what is learnt afterwards among the lines of its time.
    pub fn note_earlier(&self, at: Timestamp, event: impl Display) {
        self.lines.lock().unwrap().push(line(at.duration_since(EPOCH).unsigned_abs(), event));
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines = self.lines.lock().unwrap().clone();
        lines.sort_by(|one, other| one[..TIME_WIDTH].cmp(&other[..TIME_WIDTH]));
        lines
    }
}

const TIME_WIDTH: usize = 9;

fn line(since_start: Duration, event: impl Display) -> String {
    format!("{:TIME_WIDTH$.3} {event}", since_start.as_secs_f64())
}

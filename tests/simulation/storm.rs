//! When faults strike. They come with the work and not with time, most of which is spent waiting.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::dice::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weather {
    /// Messages between domains are delayed by milliseconds, reordered and repeated.
    Calm,
    /// They are also lost or delayed by seconds, domains are cut off for seconds, and workers are killed and replaced.
    Rough,
}

pub struct Storm {
    dice: Dice,
    is_raging: AtomicBool,
    /// Around each commit.
    pub kill: Fault,
    /// These come with each message between domains.
    pub loss: Fault,
    pub delay: Fault,
    pub cut: Fault,
}

/// Its odds at each opportunity, and how often it may still strike, so that every run gets to its end.
pub struct Fault {
    one_in: u64,
    left: AtomicU32,
}

impl Storm {
    pub fn new(dice: Dice) -> Storm {
        let fault = |one_in, times| Fault { one_in: dice.number(one_in), left: AtomicU32::new(times) };
        // A call that has lapsed `LAPSES_MAX` times would be parked.
        let kill = fault(3..=40, staffel_runtime::limits::LAPSES_MAX - 1);
        let (loss, delay, cut) = (fault(3..=20, 20), fault(5..=40, 5), fault(5..=60, 3));
        Storm { kill, loss, delay, cut, is_raging: AtomicBool::new(false), dice }
    }

    pub fn begin(&self) {
        self.is_raging.store(true, Relaxed);
    }

    pub fn strikes(&self, fault: &Fault) -> bool {
        self.is_raging.load(Relaxed)
            && self.dice.one_in(fault.one_in)
            && fault.left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok()
    }
}

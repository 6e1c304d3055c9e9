//! Counts the work and the memory of one evaluation, and stops it at their limits.
//!
//! The XPath library has loops that call nothing that can fail, so an evaluation is stopped by unwinding. It changes
//! nothing outside itself, and no panic hook runs.

use std::cell::Cell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use staffel_limits::{EVALUATION_BYTES_MAX, EVALUATION_STEPS_MAX, INTEGER_DIGITS_MAX, VALUE_BYTES_MAX};

/// Calling a function, or allocating, takes about as long as this many moves from node to node.
pub const STEPS_PER_CALL: usize = 8;
pub const BYTES_PER_STEP: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Steps,
    Memory,
    Value,
    Integer,
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Excess::Steps => write!(f, "it takes more than {} million steps", EVALUATION_STEPS_MAX / 1_000_000),
            Excess::Memory => write!(f, "it needs more than {} MiB of memory", EVALUATION_BYTES_MAX >> 20),
            Excess::Value => write!(f, "the result would be larger than {} MiB", VALUE_BYTES_MAX >> 20),
            Excess::Integer => write!(f, "an integer would have more than {INTEGER_DIGITS_MAX} digits"),
        }
    }
}

struct Meter {
    is_running: Cell<bool>,
    steps_left: Cell<usize>,
    /// Of what tells when it is dropped.
    lent_bytes: Cell<usize>,
    /// An estimate for the rest, which counts until a function has used it up.
    held_bytes: Cell<usize>,
    /// Whether the text of a node that is read now may be kept. Outside functions the library drops it at once.
    keeps_text: Cell<bool>,
}

thread_local! {
    static METER: Meter = const {
        Meter {
            is_running: Cell::new(false),
            steps_left: Cell::new(0),
            lent_bytes: Cell::new(0),
            held_bytes: Cell::new(0),
            keeps_text: Cell::new(false),
        }
    };
}

/// An evaluation inside another, by an extension function, draws on the allowance of the outer one.
pub fn metered<T>(steps: usize, evaluate: impl FnOnce() -> T) -> Result<T, Excess> {
    METER.with(|meter| {
        if meter.is_running.replace(true) {
            return Ok(evaluate());
        }
        meter.steps_left.set(steps);
        meter.lent_bytes.set(0);
        meter.held_bytes.set(0);
        meter.keeps_text.set(false);
        let outcome = catch_unwind(AssertUnwindSafe(evaluate));
        meter.is_running.set(false);
        outcome.map_err(|cause| *cause.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// Ends the evaluation, if one is running.
#[cold]
pub fn stop(excess: Excess) {
    if METER.with(|meter| meter.is_running.get()) {
        resume_unwind(Box::new(excess));
    }
}

pub fn steps_left() -> usize {
    METER.with(|meter| if meter.is_running.get() { meter.steps_left.get() } else { EVALUATION_STEPS_MAX })
}

#[inline]
pub fn spend(steps: usize) {
    METER.with(|meter| match meter.steps_left.get().checked_sub(steps) {
        Some(left) => meter.steps_left.set(left),
        None => stop(Excess::Steps),
    });
}

/// Counts memory that the evaluation under way keeps.
pub fn hold(bytes: usize) {
    METER.with(|meter| meter.grow(&meter.held_bytes, bytes));
}

pub fn release(bytes: usize) {
    METER.with(|meter| meter.held_bytes.set(meter.held_bytes.get().saturating_sub(bytes)));
}

/// For the text of a node that has been copied.
pub fn hold_text(bytes: usize) {
    if METER.with(|meter| meter.keeps_text.get()) {
        hold(bytes);
    }
}

/// Runs a function, which keeps nothing but its result.
pub fn transient<T>(function: impl FnOnce() -> T) -> T {
    METER.with(|meter| {
        let (held, kept_text) = (meter.held_bytes.get(), meter.keeps_text.replace(true));
        let result = function();
        meter.held_bytes.set(held);
        meter.keeps_text.set(kept_text);
        result
    })
}

impl Meter {
    #[inline]
    fn grow(&self, account: &Cell<usize>, bytes: usize) {
        account.set(account.get().saturating_add(bytes));
        if self.held_bytes.get().saturating_add(self.lent_bytes.get()) > EVALUATION_BYTES_MAX {
            stop(Excess::Memory);
        }
    }
}

/// Counts as memory for as long as it lives.
pub struct Loan<const BYTES: usize>(());

impl<const BYTES: usize> Loan<BYTES> {
    #[inline]
    pub fn new() -> Self {
        spend(1);
        METER.with(|meter| meter.grow(&meter.lent_bytes, BYTES));
        Loan(())
    }
}

impl<const BYTES: usize> Clone for Loan<BYTES> {
    fn clone(&self) -> Self {
        Loan::new()
    }
}

impl<const BYTES: usize> Drop for Loan<BYTES> {
    fn drop(&mut self) {
        METER.with(|meter| meter.lent_bytes.set(meter.lent_bytes.get().saturating_sub(BYTES)));
    }
}

#[cfg(test)]
mod tests;

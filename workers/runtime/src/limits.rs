//! The ceilings of a worker, each with what happens when it is reached. Those that users meet are in `staffel_limits`.

use std::time::Duration;

pub use staffel_limits::{
    DEATHS_MAX, LAPSES_MAX, MESSAGE_BYTES_MAX, STEP_TIME_MAX, UNCOMMITTED_REQUESTS_MAX, UNMATCHED_MESSAGES_MAX,
};

/// Among the uncommitted requests, one counts once more for each so many bytes.
pub(crate) const UNCOMMITTED_REQUEST_UNIT_BYTES: usize = 16 << 10;
/// After firing for this long, a batch cuts its strata short and leaves its remaining tasks to the next.
pub(crate) const BATCH_TIME_MAX: Duration = Duration::from_millis(500);
/// What does not fit waits for the next batch.
pub(crate) const TASKS_PER_BATCH_MAX: usize = 512;
/// Once a batch has written about this much, its remaining tasks wait for the next.
pub(crate) const BATCH_BYTES_MAX: usize = 32 << 20;
/// The sweep goes on as soon as the inbox has room.
pub(crate) const ROWS_PER_SWEEP_MAX: u32 = 1024;
/// Larger mail to another domain is cut into several parcels, since a broker limits its messages.
pub(crate) const PARCEL_BYTES_MAX: usize = 3 << 20;
/// More calls to one partner are spread over several broker messages, and so over the fleet.
pub(crate) const CALLS_PER_MESSAGE_MAX: u32 = 64;
/// A batch or a claim that finds the database away is tried again after this long.
pub(crate) const OUTAGE_PAUSE: Duration = Duration::from_millis(100);
/// Further ones wait for the next claim.
pub(crate) const LOTS_PER_CLAIM_MAX: usize = 256;
/// A longer value of a property is no business key. It still correlates.
pub(crate) const BUSINESS_KEY_BYTES_MAX: usize = 512;
/// Retention deletes so many instances in one transaction, and resuming a process releases so many rows.
pub(crate) const ROWS_PER_CHORE_MAX: u32 = 500;
/// How long a request with no key is remembered beyond its caller's patience, in case its commit was in doubt.
pub(crate) const REQUEST_AFTERLIFE: Duration = Duration::from_secs(3600);

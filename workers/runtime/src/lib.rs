//! Staffel's worker loop: strata, outbox, timers, partner calls and parking.

//! Rules, through the crate's interface and with a store that is a list.

mod agreement;
mod cascades;
mod fixture;
mod placing;
mod random_rules;
mod reading;
mod serial;

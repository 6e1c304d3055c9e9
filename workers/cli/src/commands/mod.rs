//! One module for each command.

pub mod actions;
pub mod ad_hoc;
pub mod archive;
pub mod bench;
pub mod check;
pub mod completions;
pub mod deploy;
pub mod domains;
pub mod graph;
pub mod instances;
pub mod messages;
pub mod new;
pub mod partition;
pub mod partners;
pub mod poison;
pub mod processes;
pub mod providers;
pub mod queues;
pub mod run;
pub mod send;
pub mod space;
pub mod status;
pub mod token;
pub mod worker;

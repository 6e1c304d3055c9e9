//! Runs small processes through the firing function, with their tuples stored between any two strata.

mod federation;
mod fixture;
mod keeper;
mod race_free;
mod random_process;
mod script;
mod shorthand;

mod assign;
mod compensation;
mod control;
mod correlation;
mod events;
mod faults;
mod for_each;
mod invoke;
mod isolation;
mod links;
mod ode_data;
mod properties;
mod races;
mod refusals;
mod requests;
mod scale;
mod split;
mod split_properties;
mod termination;
mod validate;
mod xslt;

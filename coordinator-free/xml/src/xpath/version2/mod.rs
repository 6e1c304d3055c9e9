//! XPath 2.0. Values have types as it says, but where it would refuse to mix a string with another type, the string
//! is converted.

mod analysis;
mod binding;
mod builtins;
mod costly;
mod evaluate;
mod operators;
mod patterns;

pub(super) use analysis::analyse;
pub(super) use binding::bind;
pub(super) use evaluate::{Operation, Outcome, Sequence, run};
pub(super) use operators::holds;

const FUNCTIONS_NAMESPACE: &str = "http://www.w3.org/2005/xpath-functions";

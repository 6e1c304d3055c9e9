//! What people tell the partitioner about a process. None of it changes what the process does.

use std::collections::{BTreeMap, BTreeSet};

use super::{LinkId, PartnerLinkId, VariableId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Parameters {
    /// By the offset of the process, activity or event handler.
    pub activities: BTreeMap<u32, ActivityParameters>,
    pub variables: BTreeMap<VariableId, VariableParameters>,
    /// The probability that the transition condition holds.
    pub links: BTreeMap<LinkId, f64>,
    pub partners: BTreeMap<PartnerLinkId, PartnerParameters>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActivityParameters {
    pub home: Option<Pin>,
    /// That it runs, with each loop around it counted as one round. For a handler: that it runs if its scope does.
    pub probability: Option<f64>,
    /// That it passes no fault on.
    pub success: Option<f64>,
    /// Of an `if` or a `pick`, in the order of the file.
    pub branches: Option<Vec<f64>>,
    pub iterations: Option<f64>,
    /// At most one of its transition conditions holds.
    pub exclusive_links: bool,
    /// The size of each variable that it uses.
    pub bytes: Option<f64>,
    /// The same by the variable's name, or as `inputVariable` and `outputVariable`.
    pub bytes_of: BTreeMap<String, f64>,
    pub requires: Option<Policy>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct VariableParameters {
    pub home: Option<Pin>,
    pub bytes: Option<f64>,
    /// By part, where it has been measured.
    pub part_bytes: BTreeMap<usize, f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PartnerParameters {
    pub home: Option<Pin>,
    /// Whether all its calls go to one provider. They do unless this says otherwise.
    pub one_service_only: Option<bool>,
    pub requires: Option<Policy>,
}

/// A home that a person has chosen.
#[derive(Clone, Debug, PartialEq)]
pub struct Pin {
    pub domain: String,
    /// "file:line".
    pub stated_at: String,
}

/// In WS-Policy's normal form: alternatives, each a set of assertions.
pub type Policy = Vec<BTreeSet<String>>;

/// Each alternative of one together with each of the other.
pub fn both_policies(one: &Policy, other: &Policy) -> Policy {
    let pairs = one.iter().flat_map(|first| other.iter().map(move |second| first | second));
    pairs.collect::<BTreeSet<_>>().into_iter().collect()
}

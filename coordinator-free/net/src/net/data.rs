//! The data of a net, and how it moves between domains.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use staffel_bpel::model::{CorrelationSetId, PartnerLinkId, ScopeId};
use staffel_bpel::placement::DomainId;

use super::{PlaceId, SlotId};
use crate::abroad::Domains;

/// Where one value is kept: a part of a message variable, or a whole variable of another kind.
#[derive(Debug, Serialize, Deserialize)]
pub struct Slot {
    pub scope: String,
    pub variable: String,
    pub part: Option<String>,
    pub(crate) owner: ScopeId,
}

/// How data moves between domains.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Routes {
    /// Those that more than one domain uses.
    pub cells: BTreeMap<Cell, Plan>,
    /// For a place that control leaves this domain for: what may be read after it, and where. For a `Finish` in this
    /// domain: what is needed of its scope once that has ended.
    pub due: BTreeMap<PlaceId, Vec<(Cell, Domains)>>,
    /// By variable, the domains that may see it.
    pub viewers: Vec<Domains>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Plan {
    pub home: DomainId,
    pub users: Domains,
    /// Whether one domain may write it while another uses it.
    pub is_shared: bool,
}

/// A piece of data in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell {
    Value(SlotId),
    Set(CorrelationSetId),
    Endpoint(PartnerLinkId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Access {
    Read,
    Write,
}

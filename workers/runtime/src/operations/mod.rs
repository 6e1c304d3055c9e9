//! What operators see and do. The management API is a thin layer over this.

mod diagram;
mod explanation;
mod nearest;
mod orders;
mod overview;
mod parked;
mod selection;
mod steering;

pub use explanation::{Cause, Explanation};
pub use nearest::{Difference, Mismatch, Neighbour};
pub use orders::{Action, Edit, NewFault, Outcome, Reason, Redelivery};
pub(crate) use orders::{Obedience, Order, Target};
pub use overview::{FleetHealth, PartnerHealth, PartnerState, ProcessHealth, WorkerHealth};
pub(crate) use overview::{age_in_seconds, outages};
pub use parked::{ParkedCall, ParkedDetail, ParkedMessages};
pub(crate) use selection::Premise;
pub use selection::{Chosen, Selection};
pub use staffel_net::{Assignment, FrameId};
pub use steering::{PartnerChange, ProcessChange, Steered};

/// Why a request of an operator is not carried out at all.
#[derive(Debug, thiserror::Error)]
pub enum OperationError {
    #[error("{0}")]
    Invalid(String),
    #[error(transparent)]
    Store(#[from] staffel_space::Error),
}

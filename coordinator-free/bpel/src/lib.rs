//! Reads WS-BPEL, WSDL and descriptors into Staffel's checked model.

mod deployment;
mod finding;
pub mod model;
mod namespace;
pub mod openapi;
mod parameters;
pub mod placement;
mod process;
mod queues;
mod read;
mod rules;
mod source;
pub mod wire;
mod wsdl;
mod xpath;

pub use finding::{Finding, Severity};
pub use namespace::ODE_SESSION as ODE_SESSION_NAMESPACES;
pub use namespace::{BPEL as BPEL_NAMESPACE, ODE_RECOVERY as ODE_RECOVERY_NAMESPACE};
pub use parameters::is_policy_file;
pub use read::read;
pub use source::imports;

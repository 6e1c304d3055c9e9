//! What WSDL and schema files define. Most definitions are checked only when a process uses them.

mod addressing;
mod binding;
mod catalog;
mod conflicts;
mod definitions;
mod port_type;
mod property;
mod publish;
mod schemas;
mod skeleton;

pub use binding::{BoundOperation, Obstacle, Port};
pub use catalog::{Catalog, Kind};
pub use definitions::Definitions;
pub use port_type::PortType;
pub use publish::publish;

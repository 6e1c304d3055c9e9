//! Reads WS-BPEL, WSDL and descriptors into Staffel's checked model.

pub mod model;
pub mod wire;

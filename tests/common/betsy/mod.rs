//! betsy, the BPEL Engine Test System. The suite is not part of this repository.

pub mod judge;
pub mod partner;
pub mod report;
pub mod suite;

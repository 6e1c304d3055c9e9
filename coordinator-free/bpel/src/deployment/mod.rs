//! What a bundle deploys and how its roles are bound: `deploy.xml`, `staffel.toml` and the defaults.

mod descriptor;
mod further_ports;
mod selection;
mod services;
mod settings;

pub use descriptor::{Descriptor, Endpoint};
pub use selection::{Selected, select_processes};
pub use services::{Call, Services};
pub use settings::{Settings, has_credentials, is_smtp_url};

//! A whole bundle: its processes, and the services that they provide and call.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use staffel_rules::Application;
use staffel_xml::{Schemas, Shapes};

use super::{Choice, Process, Service};

/// A bundle's files as the user saved them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    pub name: String,
    /// By normalised path, with `/`, relative to the bundle's folder. Files imported from outside start with `../`.
    pub files: BTreeMap<String, Vec<u8>>,
}

#[derive(Clone, Debug)]
pub struct Bundle {
    pub name: String,
    pub processes: Vec<Process>,
    /// Indexed by `ServiceId`. A service that one process provides and another calls is here once.
    pub services: Vec<Service>,
    /// What the schemas say about the shape of elements and types.
    pub shapes: Shapes,
    pub schemas: Schemas,
    /// Present if it declares a queue.
    pub rules: Option<Rules>,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub application: Application,
    /// By queue: how an outgoing gateway is called.
    pub gateways: Vec<Option<PartnerSettings>>,
}

/// How to call a partner: `staffel.toml` laid over the WSDL.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartnerSettings {
    /// Set only by `staffel.toml`. It wins over a deployed provider, which wins over the WSDL's address.
    pub url: Option<String>,
    pub format: Format,
    pub idempotent: bool,
    pub timeout: Duration,
    pub retry_for: Duration,
    /// How many calls one worker makes to this partner at once.
    pub concurrency: u32,
    /// Only a schema-valid reply with status 200 counts.
    pub strict_replies: bool,
    /// Whether calls carry WS-Addressing headers. If unset, they do where the WSDL asks for them or the process has
    /// assigned the address.
    pub addressing: Option<bool>,
    /// The names of the worker's environment variables that hold the login for basic authentication: both or neither.
    pub username_env: Option<String>,
    pub password_env: Option<String>,
    /// Among the providers in a space. If unset, whichever asks first gets the call.
    #[serde(default)]
    pub choose: Option<Choice>,
    /// Scores a bid.
    #[serde(default)]
    pub best: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Soap,
    Json,
}

//! The suite's `cases.json` as types.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Cases {
    pub tests: Vec<Case>,
}

#[derive(Deserialize)]
pub struct Case {
    pub name: String,
    pub dir: String,
    pub partners: Vec<PartnerLink>,
    pub steps: Vec<Step>,
}

#[derive(Deserialize)]
pub struct PartnerLink {
    pub partner_link: String,
    pub served_by: String,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Step {
    Deploy { dir: String },
    Retire { dir: String },
    Send(Box<Send>),
}

#[derive(Deserialize)]
pub struct Send {
    pub service: String,
    pub operation: String,
    #[serde(default)]
    pub output_parts: Vec<Part>,
    /// Absent if no WSDL of the bundle binds the service.
    pub soap: Option<Soap>,
    pub delay_ms: u64,
    pub after_previous: bool,
    /// In ODE's internal form.
    pub body: Option<String>,
    /// An envelope.
    pub body_file: Option<String>,
    pub expect: Expectation,
}

#[derive(Deserialize)]
pub struct Part {
    pub name: String,
}

#[derive(Deserialize)]
pub struct Soap {
    pub style: String,
    pub action: Option<String>,
    pub namespace: Option<String>,
}

#[derive(Deserialize)]
pub struct Expectation {
    pub outcome: String,
    pub regex: Option<String>,
    #[serde(default)]
    pub min_ms: u64,
}

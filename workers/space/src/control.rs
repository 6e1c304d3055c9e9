//! What operators set for a process or a partner, in all versions of its bundle.

use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub struct Subject {
    pub bundle: String,
    pub process: String,
    /// A partner link, or empty for the process itself.
    pub partner: String,
}

impl std::fmt::Display for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Subject { bundle, process, partner } = self;
        write!(f, "{bundle}/{process}{}{partner}", if partner.is_empty() { "" } else { "/" })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    Paused,
    /// In seconds.
    Retention,
    Address,
    MaxCalls,
    /// In seconds.
    ArchiveAfter,
}

impl Setting {
    pub fn name(self) -> &'static str {
        ["paused", "retention", "address", "max_calls", "archive_after"][self as usize]
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Control {
    #[serde(flatten)]
    pub subject: Subject,
    pub setting: Setting,
    pub value: String,
}

/// What operators call a bundle. All ad-hoc processes have one such name, with an id after a slash.
pub fn family_of(bundle: &str) -> &str {
    bundle.split_once('/').map_or(bundle, |(family, _)| family)
}

//! The life of a bundle's versions in one domain. Both stores apply these rules under their catalog's lock.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// It runs the tokens that reach it, but starts no instance and holds no service name.
    Staged,
    Active,
    Retired,
    Drained,
    /// Its deploy failed, and its number is free again.
    Abandoned,
}

impl Phase {
    pub(crate) const ALL: [Phase; 5] = [Phase::Staged, Phase::Active, Phase::Retired, Phase::Drained, Phase::Abandoned];

    pub(crate) fn name(self) -> &'static str {
        ["staged", "active", "retired", "drained", "abandoned"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub bundle: String,
    /// A split version has the same in all its domains, above all that they had, so it also says which is newer.
    pub number: i32,
    pub phase: Phase,
    pub split: Option<Split>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// Names the version in all its domains.
    pub key: Uuid,
    /// The domain that deployed it, unless this one did.
    pub origin: Option<String>,
    /// Its domains, without this one.
    pub others: Vec<String>,
    /// Those to which this domain owes word of its phase.
    pub untold: Vec<String>,
}

impl Version {
    pub(crate) fn staged(bundle: &str, number: i32, split: Split) -> Version {
        Version { bundle: bundle.to_owned(), number, phase: Phase::Staged, split: Some(split) }
    }

    pub fn key(&self) -> Option<Uuid> {
        self.split.as_ref().map(|split| split.key)
    }

    pub fn others(&self) -> &[String] {
        self.split.as_ref().map_or(&[], |split| &split.others)
    }

    /// The `spared` domains will hear of a newer version instead, and must serve this one until then.
    fn enter(&mut self, phase: Phase, spared: &[String]) {
        self.phase = phase;
        if let Some(Split { others, untold, .. }) = &mut self.split {
            *untold = others.iter().filter(|other| !spared.contains(other)).cloned().collect();
        }
    }
}

pub(crate) fn latest_number<'v>(versions: impl IntoIterator<Item = &'v Version>) -> i32 {
    let numbered = versions.into_iter().filter(|version| version.phase != Phase::Abandoned);
    numbered.map(|version| version.number).max().unwrap_or(0)
}

/// Returns the number of the one that was active.
pub(crate) fn retire_active(versions: &mut [Version], spared: &[String]) -> Option<i32> {
    let active = versions.iter_mut().find(|version| version.phase == Phase::Active)?;
    active.enter(Phase::Retired, spared);
    Some(active.number)
}

/// Whether it has yet to be added.
pub(crate) fn admit(versions: &[Version], new: &Version) -> Result<bool> {
    if versions.iter().any(|version| version.key() == new.key()) {
        return Ok(false);
    }
    if new.number <= latest_number(versions) { Err(overtaken(new)) } else { Ok(true) }
}

/// Versions only move forward, so a repeated or late change does nothing.
pub(crate) fn advance(versions: &mut [Version], key: Uuid, to: Phase) -> Result<()> {
    let Some(index) = versions.iter().position(|version| version.key() == Some(key)) else { return Ok(()) };
    let this = versions[index].clone();
    let others = this.others();
    // The domain that deploys it tells the others how that ended.
    let is_origin = this.split.as_ref().is_some_and(|split| split.origin.is_none());
    let spared = if is_origin && this.phase == Phase::Staged { &[] } else { others };
    match (this.phase, to) {
        (Phase::Staged, Phase::Active | Phase::Retired) => {
            let served = versions.iter().filter(|version| !matches!(version.phase, Phase::Staged | Phase::Abandoned));
            match served.filter(|version| version.number > this.number).max_by_key(|version| version.number).cloned() {
                Some(_) if is_origin => return Err(overtaken(&this)),
                Some(newer) => versions[index].enter(Phase::Retired, newer.others()),
                None => {
                    retire_active(versions, others);
                    versions[index].enter(to, spared);
                }
            }
        }
        (Phase::Staged, Phase::Abandoned) | (Phase::Active, Phase::Retired) | (Phase::Retired, Phase::Drained) => {
            versions[index].enter(to, spared);
        }
        _ => {}
    }
    Ok(())
}

fn overtaken(version: &Version) -> Error {
    Error::Refused(format!("another deploy of {} has come in between; try again", version.bundle))
}

pub(crate) fn domain_is_needed(domain: &str, bundle: &str) -> Error {
    Error::Refused(format!(
        "the active version of {bundle} runs partly in {domain}; first run `staffel undeploy {bundle}`, or deploy it \
         without that domain, and let its running instances end"
    ))
}

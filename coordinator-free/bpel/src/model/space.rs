//! Services that are reached through a tuple space.

use serde::{Deserialize, Serialize};

use super::Operation;

const NAME_BYTES_MAX: usize = 100;

/// `ts://SPACE/SERVICE`, or `ts://HOST/SPACE/SERVICE`. The space is always in the domain that uses the address.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SpaceAddress {
    pub space: String,
    pub service: String,
}

/// Who gets a request, and what comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pattern {
    InOnly,
    InOut,
    InOptionalOut,
    RobustInOnly,
    OneToMany,
    ReplicatedWorker,
    RequestForBid,
}

/// How one of several providers is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Cost,
    Load,
    Latency,
    /// All are asked, and the best answer counts.
    All,
}

impl SpaceAddress {
    /// None if it has another scheme.
    pub fn parse(address: &str) -> Option<Result<SpaceAddress, String>> {
        let (_, path) = address.trim().split_once("://").filter(|(scheme, _)| scheme.eq_ignore_ascii_case("ts"))?;
        Some(match path.split('/').collect::<Vec<_>>()[..] {
            [space, service] | [_, space, service] => SpaceAddress::new(space, service),
            _ => Err("an address in a space is ts://SPACE/SERVICE or ts://HOST/SPACE/SERVICE".into()),
        })
    }

    pub fn new(space: &str, service: &str) -> Result<SpaceAddress, String> {
        check_name("space", space)?;
        check_name("service", service)?;
        Ok(SpaceAddress { space: space.into(), service: service.into() })
    }
}

impl std::fmt::Display for SpaceAddress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "ts://{}/{}", self.space, self.service)
    }
}

/// Of a space, a service in it or a provider. Such a name is the same in a URL, a token and a shell.
pub fn check_name(what: &str, name: &str) -> Result<(), String> {
    let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it));
    if is_plain && name.len() <= NAME_BYTES_MAX && name.starts_with(|it: char| !"-.".contains(it)) {
        return Ok(());
    }
    Err(format!(
        "{:?} cannot name a {what}: use up to {NAME_BYTES_MAX} ASCII letters, digits, `_`, and after the first also `-` and `.`",
        format!("{name:.120}")
    ))
}

impl Pattern {
    pub const ALL: [Pattern; 7] = {
        use Pattern::*;
        [InOnly, InOut, InOptionalOut, RobustInOnly, OneToMany, ReplicatedWorker, RequestForBid]
    };

    pub fn name(self) -> &'static str {
        [
            "in-only",
            "in-out",
            "in-optional-out",
            "robust-in-only",
            "one-to-many",
            "replicated-worker",
            "request-for-bid",
        ][self as usize]
    }

    pub fn of(operation: &Operation) -> Pattern {
        operation.soap.pattern.unwrap_or(if operation.output.is_some() { Pattern::InOut } else { Pattern::InOnly })
    }

    pub fn fits(self, has_output: bool) -> bool {
        match self {
            Pattern::InOnly | Pattern::RobustInOnly | Pattern::OneToMany => !has_output,
            Pattern::InOut | Pattern::InOptionalOut | Pattern::RequestForBid => has_output,
            Pattern::ReplicatedWorker => true,
        }
    }
}

//! The nodes of an archive.

use std::collections::BTreeSet;
use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

/// What a node's operator declares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Profile {
    pub region: String,
    pub operator: String,
    pub hazards: BTreeSet<String>,
    pub quota_bytes: u64,
    /// It takes no copies, and hands its own on.
    pub is_retiring: bool,
}

/// This domain's part in the archive.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Membership {
    pub profile: Profile,
    /// Also written into its store, so that another folder is not taken for one that has lost everything.
    pub incarnation: Uuid,
    pub check_every: Duration,
    pub lost_after: Duration,
    /// A copy that was last verified before this counts as unchecked.
    pub doubted_at: Timestamp,
}

/// How this domain seals its own containers.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Ownership {
    /// As `staffel archive keygen` prints them.
    pub owners: Vec<String>,
    pub copies: u32,
}

/// Over the containers that one node holds or watches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Totals {
    /// With those of the copies that are arriving.
    pub bytes: i64,
    pub copies: i64,
    pub at_risk: i64,
    pub arriving: i64,
    /// Those whose instances stay in Postgres until all copies are confirmed.
    pub unconfirmed: i64,
}

/// What a node says of itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeStatus {
    pub profile: Profile,
    pub incarnation: Uuid,
    pub totals: Totals,
}

/// What this node has last found of another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownNode {
    pub status: NodeStatus,
    pub standing: Standing,
    /// Since when it has not answered, and why.
    pub silence: Option<(Timestamp, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = NodeStanding)]
pub enum Standing {
    Present,
    /// Its copies still count.
    Away,
    Lost,
}

impl Standing {
    pub const ALL: [Standing; 3] = [Standing::Present, Standing::Away, Standing::Lost];

    pub fn name(self) -> &'static str {
        ["present", "away", "lost"][self as usize]
    }
}

impl Totals {
    pub fn minus(self, other: Totals) -> Totals {
        self.combined(other, |one, other| one - other)
    }

    pub fn plus(self, other: Totals) -> Totals {
        self.combined(other, |one, other| one + other)
    }

    fn combined(self, other: Totals, combine: fn(i64, i64) -> i64) -> Totals {
        Totals {
            bytes: combine(self.bytes, other.bytes),
            copies: combine(self.copies, other.copies),
            at_risk: combine(self.at_risk, other.at_risk),
            arriving: combine(self.arriving, other.arriving),
            unconfirmed: combine(self.unconfirmed, other.unconfirmed),
        }
    }
}

impl NodeStatus {
    /// Why it should not have so many more bytes, if that is so.
    pub fn objection(&self, bytes: u64) -> Option<String> {
        let (used, quota) = (self.totals.bytes.max(0) as u64, self.profile.quota_bytes);
        match self.profile.is_retiring {
            true => Some("it is retiring".into()),
            false => (used.saturating_add(bytes) > quota)
                .then(|| format!("its store is full: it holds {used} bytes, and its quota is {quota}")),
        }
    }
}

impl KnownNode {
    pub fn present(status: NodeStatus) -> KnownNode {
        KnownNode { status, standing: Standing::Present, silence: None }
    }

    pub fn silent(&self, why: String, now: Timestamp, lost_after: Duration) -> KnownNode {
        let since = self.silence.as_ref().map_or(now, |(since, _)| *since);
        let is_lost = self.standing == Standing::Lost || since + lost_after <= now;
        let standing = if is_lost { Standing::Lost } else { Standing::Away };
        KnownNode { status: self.status.clone(), standing, silence: Some((since, why)) }
    }

    /// Whether copies may belong elsewhere after this change.
    pub fn upsets(earlier: Option<&KnownNode>, later: Option<&KnownNode>) -> bool {
        let Some((earlier, later)) = earlier.zip(later) else { return earlier.is_some() || later.is_some() };
        (earlier.standing != later.standing && later.standing != Standing::Away)
            || earlier.status.profile != later.status.profile
            || earlier.status.incarnation != later.status.incarnation
    }
}

//! Which rows a listing wants. Listings are newest first. To go on, pass the last id as `before`.

use std::ops::Range;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

pub const ROWS_PER_PAGE_MAX: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum StatusFilter {
    Running,
    Suspended,
    Completed,
    Faulted,
    Terminated,
    /// Running or suspended.
    Unfinished,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct InstanceFilter {
    pub process: Option<String>,
    #[param(inline)]
    pub status: Option<StatusFilter>,
    /// A token rests at this activity now.
    pub activity: Option<String>,
    /// A business key, as `VALUE` or `NAME=VALUE`.
    pub key: Option<String>,
    /// It started at this time or later.
    pub since: Option<Timestamp>,
    /// It started before this time.
    pub until: Option<Timestamp>,
    /// The last id of the previous page.
    pub before: Option<Uuid>,
    /// At most 1,000.
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PoisonFilter {
    pub id: Option<Uuid>,
    pub instance: Option<Uuid>,
    pub process: Option<String>,
    pub activity: Option<String>,
    /// Any part of the cause's text.
    pub cause: Option<String>,
    /// The last id of the previous page.
    pub before: Option<Uuid>,
    /// At most 1,000.
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, IntoParams, ToSchema)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct MessageFilter {
    pub service: Option<String>,
    pub operation: Option<String>,
    /// As `VALUE` or `NAME=VALUE`.
    pub key: Option<String>,
    /// The last id of the previous page.
    pub before: Option<Uuid>,
    /// At most 1,000.
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Paging {
    /// The last id of the previous page.
    pub before: Option<Uuid>,
    /// At most 1,000.
    pub limit: Option<u32>,
}

/// A value, under a name or under any.
pub type KeyPattern = (Option<String>, String);

/// An [`InstanceFilter`] as the indexes answer it. Of `activities` and of `keys`, any one is enough.
#[derive(Clone, Debug)]
pub struct Search {
    pub process: Option<String>,
    pub statuses: Vec<&'static str>,
    pub activities: Option<Vec<String>>,
    pub keys: Option<Vec<KeyPattern>>,
    pub ids: Range<Uuid>,
    pub limit: u32,
}

impl From<&InstanceFilter> for Search {
    fn from(InstanceFilter { process, status, activity, key, since, until, before, limit }: &InstanceFilter) -> Search {
        let statuses = match status {
            None => 0..5,
            Some(StatusFilter::Unfinished) => 0..2,
            Some(one) => *one as usize..*one as usize + 1,
        };
        let end = [until.map(first_id_at), *before].into_iter().flatten().min();
        Search {
            process: process.clone(),
            statuses: crate::STATUSES[statuses].to_vec(),
            activities: activity.clone().map(|activity| vec![activity]),
            keys: key.as_deref().map(key_patterns),
            ids: since.map_or(Uuid::nil(), first_id_at)..end.unwrap_or(Uuid::max()),
            limit: page_size(*limit),
        }
    }
}

/// A value may itself hold an equals sign, so both readings count.
pub(crate) fn key_patterns(key: &str) -> Vec<KeyPattern> {
    let named = key.split_once('=').map(|(name, value)| (Some(name.to_owned()), value.to_owned()));
    named.into_iter().chain([(None, key.to_owned())]).collect()
}

/// An id starts with the millisecond in which it was made.
fn first_id_at(time: Timestamp) -> Uuid {
    Uuid::from_u128((time.as_millisecond().max(0) as u128) << 80)
}

pub fn page_size(limit: Option<u32>) -> u32 {
    limit.unwrap_or(ROWS_PER_PAGE_MAX).min(ROWS_PER_PAGE_MAX)
}

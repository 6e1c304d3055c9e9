//! The providers of a service. Each is a tuple in the engine's part of the service's space.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::json;
use staffel_bpel::model::{SpaceAddress, check_name};
use staffel_limits::{CONFLICTS_PER_PROVIDER_MAX, MESSAGE_BYTES_MAX, PROVIDERS_MAX, TUPLES_AT_ONCE_MAX};
use staffel_space::engine_part;
use staffel_tuples::{Expression, Field, Halt, Outcome, Position, Row, Shelf, Template, Tuple};
use utoipa::ToSchema;

use super::message::{self, REQUEST};
use super::{Act, Asking, SpaceError};
use crate::Worker;

/// Beyond this many open calls, providers count as equally loaded.
const LOAD_COUNTED_MAX: usize = 100;
const KEY_BYTES_MAX: usize = 1000;

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Registration {
    /// Of one call, in any unit.
    pub cost: f64,
    pub conflicts: Vec<Conflict>,
}

/// The order of two calls matters if they have these operations, which may be one and the same, and the same key.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Conflict {
    pub operations: [String; 2],
    /// XPath 2.0 on the first part of a request, such as `*:account`.
    pub key: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ProviderRow {
    pub space: String,
    pub service: String,
    pub name: String,
    /// An offline provider is not chosen, and the calls that only it can take wait.
    pub online: bool,
    pub cost: f64,
    /// From a call's offer to its answer: a moving average.
    pub latency_ms: Option<f64>,
    /// How many calls it has been chosen for and has not answered, up to 100.
    pub load: usize,
    pub conflicts: Vec<Conflict>,
}

pub struct Provider {
    position: Position,
    pub row: ProviderRow,
}

fn row_in(tuple: &Tuple) -> Result<ProviderRow, String> {
    let Some(Field::Json(row)) = tuple.fields().last() else { return Err("a provider is damaged".into()) };
    ProviderRow::deserialize(row).map_err(|error| format!("a provider cannot be decoded: {error}"))
}

impl Provider {
    fn read(row: &Row) -> Result<Provider, String> {
        Ok(Provider { position: row.position, row: row_in(&row.tuple)? })
    }

    pub fn amend(&self, shelf: &mut Shelf, change: impl FnOnce(&mut ProviderRow)) {
        let mut row = self.row.clone();
        change(&mut row);
        shelf.remove(self.position);
        shelf.write(&engine_part(&row.space), row.tuple(), None);
    }

    pub fn load(&self, shelf: &mut Shelf) -> Result<usize, Halt> {
        let ProviderRow { space, service, name, .. } = &self.row;
        let template = Template::of([Some("assigned"), Some(service), Some(name)]);
        Ok(shelf.find(&engine_part(space), &template, LOAD_COUNTED_MAX)?.len())
    }
}

impl ProviderRow {
    fn tuple(&self) -> Tuple {
        ["provider", &self.service, &self.name].map(Field::from).into_iter().chain([Field::Json(json!(self))]).collect()
    }
}

/// Counts towards that provider's load.
pub fn assignment(service: &str, provider: &str) -> Tuple {
    ["assigned", service, provider].map(Field::from).into_iter().collect()
}

/// By name.
pub fn find(shelf: &mut Shelf, space: &str, service: Option<&str>, name: Option<&str>) -> Result<Vec<Provider>, Halt> {
    let rows =
        shelf.find(&engine_part(space), &Template::of([Some("provider"), service, name, None]), TUPLES_AT_ONCE_MAX)?;
    let mut providers = rows.iter().map(Provider::read).collect::<Result<Vec<_>, _>>()?;
    providers.sort_by(|a, b| (&a.row.service, &a.row.name).cmp(&(&b.row.service, &b.row.name)));
    Ok(providers)
}

/// All that they lack is asked for in one round.
pub fn loads<'p>(shelf: &mut Shelf, providers: impl IntoIterator<Item = &'p Provider>) -> Result<Vec<usize>, Halt> {
    providers.into_iter().map(|provider| provider.load(shelf)).collect::<Vec<_>>().into_iter().collect()
}

impl Registration {
    fn check(&self) -> Result<(), String> {
        if self.conflicts.len() > CONFLICTS_PER_PROVIDER_MAX {
            return Err(format!("a provider may declare {CONFLICTS_PER_PROVIDER_MAX} conflicts at most"));
        }
        if self.conflicts.iter().flat_map(|it| it.operations.iter().chain([&it.key])).any(|it| it.len() > KEY_BYTES_MAX)
        {
            return Err(format!("the operations and the key of a conflict may have {KEY_BYTES_MAX} bytes each"));
        }
        self.conflicts.iter().try_for_each(|conflict| Expression::new(&conflict.key, &BTreeMap::new()).map(drop))
    }
}

impl Worker {
    /// A provider that is known keeps its state and its measured latency.
    pub async fn register(&self, at: SpaceAddress, name: String, new: Registration) -> Result<(), SpaceError> {
        check_name("provider", &name).and(new.check()).map_err(SpaceError::Invalid)?;
        // A misspelt operation would silently go without isolation.
        let catalog = self.refresh_catalog().await?;
        let is_unknown = |name: &&String| catalog.spaces.operations(&at, name).next().is_none();
        let unknown = new.conflicts.iter().flat_map(|conflict| &conflict.operations).find(is_unknown);
        if let Some(unknown) = unknown.filter(|_| catalog.spaces.of_service(&at).next().is_some()) {
            return Err(SpaceError::Invalid(format!("{at} has no operation {unknown}")));
        }
        self.in_registry(at.space.clone(), move |shelf| {
            let (SpaceAddress { space, service }, Registration { cost, conflicts }) = (at.clone(), new.clone());
            let known = find(shelf, &space, Some(&service), None)?;
            match known.iter().find(|known| known.row.name == name) {
                Some(known) => known.amend(shelf, |row| (row.cost, row.conflicts) = (cost, conflicts)),
                None if known.len() >= PROVIDERS_MAX => {
                    Err(format!("a service has {PROVIDERS_MAX} providers at most"))?
                }
                None => {
                    let (name, part) = (name.clone(), engine_part(&space));
                    let row =
                        ProviderRow { space, service, name, online: true, cost, latency_ms: None, load: 0, conflicts };
                    shelf.write(&part, row.tuple(), None);
                }
            }
            Ok(Vec::new())
        })
        .await
        .map(drop)
    }

    pub async fn set_online(&self, at: SpaceAddress, name: String, online: bool) -> Result<(), SpaceError> {
        self.with_provider(at, name, move |shelf, provider| {
            if provider.row.online != online {
                provider.amend(shelf, |row| row.online = online);
            }
        })
        .await
    }

    /// The requests that wait for it go to others, also if an earlier removal was cut short.
    pub async fn remove_provider(&self, at: SpaceAddress, name: String) -> Result<(), SpaceError> {
        check_name("provider", &name).map_err(SpaceError::Invalid)?;
        let removed = self.with_provider(at.clone(), name.clone(), |shelf, it| shelf.remove(it.position)).await;
        loop {
            let (space, template) = (at.space.clone(), message::template(REQUEST, Some(&at.service), &name, None));
            let moved = self.in_registry(at.space.clone(), move |shelf| {
                let page = shelf.page(&space, &template, TUPLES_AT_ONCE_MAX, MESSAGE_BYTES_MAX)?;
                for row in &page.rows {
                    shelf.remove(row.position);
                    shelf.write(&space, message::without_addressee(&row.tuple), None);
                }
                Ok(page.rows.into_iter().take(1).map(|row| row.tuple).collect())
            });
            if moved.await?.is_empty() {
                return removed;
            }
        }
    }

    async fn with_provider(
        &self,
        at: SpaceAddress,
        name: String,
        act: impl Fn(&mut Shelf, &Provider) + Send + Sync + 'static,
    ) -> Result<(), SpaceError> {
        let unknown = format!("{name} is no provider of {at}; register it with `staffel providers register`");
        let found = self.in_registry(at.space.clone(), move |shelf| {
            let found = find(shelf, &at.space, Some(&at.service), Some(&name))?;
            found.iter().for_each(|provider| act(shelf, provider));
            Ok(found.iter().map(|provider| provider.row.tuple()).collect())
        });
        if found.await?.is_empty() { Err(SpaceError::NotFound(unknown)) } else { Ok(()) }
    }

    /// Of all spaces, by name.
    pub async fn providers(&self) -> Result<Vec<ProviderRow>, SpaceError> {
        let mut all = Vec::new();
        for space in self.store.spaces(None, false).await? {
            let listed = self.in_registry(space.name.clone(), move |shelf| {
                let found = find(shelf, &space.name, None, None)?;
                let loads = loads(shelf, &found)?;
                Ok(found.into_iter().zip(loads).map(|(it, load)| ProviderRow { load, ..it.row }.tuple()).collect())
            });
            match listed.await {
                // It has just been removed.
                Err(SpaceError::NotFound(_)) => {}
                listed => all.extend(listed?.iter().flat_map(row_in)),
            }
        }
        Ok(all)
    }

    async fn in_registry(
        &self,
        space: String,
        act: impl Fn(&mut Shelf) -> Result<Vec<Tuple>, Halt> + Send + Sync + 'static,
    ) -> Result<Vec<Tuple>, SpaceError> {
        let act = Act::new(move |shelf| Ok(vec![Outcome { tuples: act(shelf)?, ..Outcome::default() }]));
        let outcomes = self.act(BTreeSet::from([space]), act, Vec::new, Asking::default()).await?;
        Ok(outcomes.into_iter().flatten().flat_map(|outcome| outcome.tuples).collect())
    }
}

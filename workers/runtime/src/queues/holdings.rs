//! Where the history of a bundle's queues lies, and what a new version has to fetch.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use staffel_net::Program;
use staffel_space::{DeclaredQueues, Result};

use crate::{DeployError, Worker, codec};

/// By the latest version that has been served.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Holdings {
    version: i32,
    queues: BTreeMap<String, Holding>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Holding {
    domains: Vec<String>,
    /// If there are several, the slicings by whose keys they share the messages.
    slicings: Vec<i64>,
}

impl Worker {
    pub(crate) async fn holdings(&self, bundle: &str) -> Result<Holdings> {
        let Some((version, program)) = self.store.latest_program(bundle).await? else { return Ok(Holdings::default()) };
        let program: Program = self.compute(move || codec::decode(&program, "the bundle's last version")).await?;
        Ok(Holdings { version, queues: holdings(&program).map(|(name, _, holding)| (name.clone(), holding)).collect() })
    }

    /// A domain that has been removed is given up, with all that it holds.
    pub(crate) async fn require_none_behind(
        &self,
        left: Vec<(String, String)>,
    ) -> std::result::Result<(), DeployError> {
        if !left.is_empty() {
            self.refresh_peers().await?;
        }
        let Some((queue, domain)) = left.into_iter().find(|(_, domain)| self.key_of(domain).is_some()) else {
            return Ok(());
        };
        Err(DeployError::Refused(format!(
            "{domain} has history of the queue {queue}, which its slices would lack. Deploy with a placement that lists \
             {domain} under `domains`, so that the history can move; the next one may leave it out"
        )))
    }
}

impl Holdings {
    pub fn update(&mut self, other: Holdings) {
        if other.version > self.version {
            *self = other;
        }
    }

    /// Queues, each with a domain that has history for its slices and no part in the new version.
    pub fn left_behind_by(&self, new: &Program) -> Vec<(String, String)> {
        let all = self.changed_in(new).flat_map(|(name, old, _)| old.domains.iter().map(move |it| (name, it)));
        all.filter(|(_, domain)| !new.domains.contains(domain)).map(|(name, it)| (name.clone(), it.clone())).collect()
    }

    pub fn declare(&self, new: &Program) -> DeclaredQueues {
        let Some(application) = &new.rules else { return DeclaredQueues::default() };
        let here = &new.domains[new.here];
        let gained = self.changed_in(new).filter(|(_, _, now)| now.domains.contains(here));
        let sources = gained.flat_map(|(_, old, _)| &old.domains).filter(|it| *it != here && new.domains.contains(it));
        let slicings = application.slicings.iter().flat_map(|slicing| {
            slicing.sources.iter().map(|(queue, _)| (slicing.key, slicing.name.clone(), application.queues[*queue].key))
        });
        DeclaredQueues {
            queues: application.queues.iter().map(|queue| (queue.key, queue.name.clone())).collect(),
            slicings: slicings.collect(),
            sources: BTreeSet::from_iter(sources).into_iter().cloned().collect(),
        }
    }

    /// The queues with slices whose messages may belong elsewhere now.
    fn changed_in<'a>(&'a self, new: &'a Program) -> impl Iterator<Item = (&'a String, &'a Holding, Holding)> {
        let sliced = holdings(new).filter(|(_, is_sliced, _)| *is_sliced);
        sliced.filter_map(|(name, _, now)| Some((name, self.queues.get(name).filter(|old| **old != now)?, now)))
    }
}

/// The domains that have messages of slices.
pub fn holders(program: &Program) -> Vec<String> {
    let sliced = holdings(program).filter(|(_, is_sliced, _)| *is_sliced);
    BTreeSet::from_iter(sliced.flat_map(|(_, _, holding)| holding.domains)).into_iter().collect()
}

/// With whether it is in a slicing.
fn holdings(program: &Program) -> impl Iterator<Item = (&String, bool, Holding)> {
    program.rules.iter().flat_map(move |application| {
        application.queues.iter().enumerate().map(move |(index, queue)| {
            let domains = queue.homes.iter().map(|home| program.domains[*home as usize].clone()).collect();
            let slicings = application.slicings_of(index).filter(|_| queue.homes.len() > 1).map(|it| it.key).collect();
            (&queue.name, application.slicings_of(index).next().is_some(), Holding { domains, slicings })
        })
    })
}

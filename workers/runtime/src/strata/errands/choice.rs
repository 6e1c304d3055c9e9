//! Which provider gets a call.

use std::time::Duration;

use staffel_bpel::model::{Choice, Pattern};
use staffel_space::engine_part;
use staffel_tuples::{Field, Halt, Link, Row, Shelf, Template, Until};

use super::Errand;
use crate::spaces::providers::{self, Provider};

const CONVERSATION: &str = "conversation";
/// How much the latest call counts in a provider's latency.
const LATENCY_WEIGHT: f64 = 0.25;

impl Errand<'_> {
    /// None if it is for whoever comes first.
    pub(super) fn choose(&self, shelf: &mut Shelf, providers: &[Provider]) -> Result<Option<String>, Halt> {
        if let Some(name) = self.partner_in_conversation(shelf, providers)? {
            return Ok(Some(name));
        }
        let is_fit = |provider: &&Provider| provider.row.online && !self.progress.tried.contains(&provider.row.name);
        let fit: Vec<_> = providers.iter().filter(is_fit).collect();
        let scores: Vec<f64> = match self.settings.choose {
            _ if self.pattern() == Pattern::ReplicatedWorker => return Ok(None),
            None | Some(Choice::All) => return Ok(None),
            Some(Choice::Cost) => fit.iter().map(|provider| provider.row.cost).collect(),
            // One that has not been measured gets its chance.
            Some(Choice::Latency) => fit.iter().map(|provider| provider.row.latency_ms.unwrap_or(0.0)).collect(),
            Some(Choice::Load) => providers::loads(shelf, fit.clone())?.into_iter().map(|load| load as f64).collect(),
        };
        let best = fit.into_iter().zip(scores).min_by(|(_, a), (_, b)| a.total_cmp(b));
        Ok(best.map(|(provider, _)| provider.row.name.clone()))
    }

    /// The provider with which this instance has dealt before, unless it has been removed since.
    pub(super) fn partner_in_conversation(
        &self,
        shelf: &mut Shelf,
        providers: &[Provider],
    ) -> Result<Option<String>, Halt> {
        if self.pattern() == Pattern::ReplicatedWorker || (providers.is_empty() && self.processes.is_empty()) {
            return Ok(None);
        }
        let name = self.conversation(shelf)?.map(|row| row.tuple.text(3).to_owned());
        Ok(name.filter(|name| self.processes.contains(name) || providers.iter().any(|it| it.row.name == *name)))
    }

    pub(super) fn stay_with(&self, shelf: &mut Shelf, provider: &str) -> Result<(), Halt> {
        if provider.is_empty() || self.pattern() == Pattern::ReplicatedWorker {
            return Ok(());
        }
        match self.conversation(shelf)? {
            Some(old) if old.tuple.text(3) == provider => return Ok(()),
            Some(old) => shelf.remove(old.position),
            None => {}
        }
        let instance = self.work.id.owner;
        let tuple = [CONVERSATION, &self.at.service, &instance.to_string(), provider].map(Field::from);
        shelf.write(
            &engine_part(&self.at.space),
            tuple.into_iter().collect(),
            Some(Link { instance, until: Until::End }),
        );
        Ok(())
    }

    pub(super) fn time_answer_of(&self, shelf: &mut Shelf, provider: &str, time: Duration) -> Result<(), Halt> {
        let latest = time.as_secs_f64() * 1000.0;
        for provider in providers::find(shelf, &self.at.space, Some(&self.at.service), Some(provider))? {
            let average = provider.row.latency_ms.map_or(latest, |old| old + LATENCY_WEIGHT * (latest - old));
            provider.amend(shelf, |row| row.latency_ms = Some(average));
        }
        Ok(())
    }

    fn conversation(&self, shelf: &mut Shelf) -> Result<Option<Row>, Halt> {
        let instance = self.work.id.owner.to_string();
        let template = Template::of([Some(CONVERSATION), Some(&self.at.service), Some(&instance), None]);
        Ok(shelf.find(&engine_part(&self.at.space), &template, 1)?.pop())
    }
}

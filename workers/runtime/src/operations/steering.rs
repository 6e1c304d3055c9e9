//! Changing the controls of processes and partners.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use staffel_net::RULES_PROCESS;
use staffel_space::{Setting, Subject};
use utoipa::ToSchema;

use super::OperationError::{self, Invalid};
use crate::Worker;
use crate::calls::address;
use crate::catalog::Process;

const PURGEABLE_COUNTED_MAX: u32 = 100_000;

/// What is left out stays as it is.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ProcessChange {
    /// Each `bundle/process`, or only `process` if that is clear.
    pub names: Vec<String>,
    #[serde(default)]
    pub dry_run: bool,
    pub paused: Option<bool>,
    /// How long ended instances are kept: such as `30d` or `12h`, or `forever`.
    pub retention: Option<String>,
    /// How long after their end they move to the archive: such as `30d`, or `never`. It replaces a retention.
    pub archive_after: Option<String>,
}

/// What is left out stays as it is.
#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PartnerChange {
    /// Each `bundle/process/partner`, or as much of the end of that as is clear.
    pub names: Vec<String>,
    #[serde(default)]
    pub dry_run: bool,
    pub paused: Option<bool>,
    /// For all calls from now on, parked ones too. Empty for the deployed one.
    pub address: Option<String>,
    /// At once, in the whole fleet. 0 for no cap.
    pub max_calls: Option<u32>,
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Steered {
    pub dry_run: bool,
    pub changed: Vec<String>,
    pub unchanged: Vec<String>,
    /// How many ended instances a new retention deletes now. Counting stops at 100,000 for each process.
    pub purgeable: Option<usize>,
    /// The same for those that move to the archive.
    pub archivable: Option<usize>,
}

type Change = (Setting, Option<String>);

impl Worker {
    pub async fn steer_processes(&self, change: ProcessChange) -> Result<Steered, OperationError> {
        let retention = change.retention.as_deref().map(|text| age(text, "forever")).transpose()?;
        let archiving = change.archive_after.as_deref().map(|text| age(text, "never")).transpose()?;
        let known = self.store.pulse().await?.processes.into_iter().filter(|it| it.process != RULES_PROCESS);
        let known = known.map(|it| Subject { bundle: it.bundle, process: it.process, partner: String::new() });
        let subjects = resolve(&change.names, &known.collect(), "process")?;
        let controls = &self.refresh_catalog().await?.controls;
        let is_archived =
            |it: &&Subject| archiving.map_or(controls.get(it, Setting::ArchiveAfter).is_some(), |age| age.is_some());
        if let Some(subject) = subjects.iter().find(is_archived).filter(|_| retention.flatten().is_some()) {
            return Err(Invalid(format!(
                "{subject} cannot be both archived and purged; to purge it, set archive-after to `never`"
            )));
        }
        let archive = self.store.archive().state().await?;
        if archiving.flatten().is_some() && (archive.membership.is_none() || archive.ownership.is_none()) {
            return Err(Invalid(
                "this domain cannot archive yet; see `staffel archive join` and `staffel archive own`".into(),
            ));
        }
        let (purgeable, archivable) =
            (self.count_older(&subjects, retention).await?, self.count_older(&subjects, archiving).await?);
        let retention = if archiving.flatten().is_some() { Some(None) } else { retention };
        let ages = [(Setting::Retention, retention), (Setting::ArchiveAfter, archiving)];
        let ages = ages.map(|(setting, age)| Some((setting, age?.map(|age| age.as_secs().to_string()))));
        let steered =
            self.steer(subjects, ages.into_iter().chain([change.paused.map(pausing)]).flatten(), change.dry_run);
        Ok(Steered { purgeable, archivable, ..steered.await? })
    }

    async fn count_older(
        &self,
        subjects: &BTreeSet<Subject>,
        age: Option<Option<Duration>>,
    ) -> Result<Option<usize>, OperationError> {
        let mut count = None;
        for (subject, age) in subjects.iter().filter_map(|subject| Some((subject, age??))) {
            *count.get_or_insert(0) += self.store.expired(subject, age, PURGEABLE_COUNTED_MAX).await?.len();
        }
        Ok(count)
    }

    pub async fn steer_partners(&self, change: PartnerChange) -> Result<Steered, OperationError> {
        let address = change.address.map(|address| Some(address.trim().to_owned()).filter(|it| !it.is_empty()));
        address.iter().flatten().try_for_each(|address| address::check(address)).map_err(Invalid)?;
        let known = self.refresh_catalog().await?.partners().into_keys().cloned().collect();
        let changes = [
            change.paused.map(pausing),
            address.map(|address| (Setting::Address, address)),
            change.max_calls.map(|most| (Setting::MaxCalls, (most > 0).then(|| most.to_string()))),
        ];
        let subjects = resolve(&change.names, &known, "partner")?;
        let (catalog, is_capping) = (self.catalog(), change.max_calls.is_some_and(|most| most > 0));
        let is_in_space = |(process, link): &(&Process, u32)| process.partner_controls(*link).space.is_some();
        let partners = catalog.partners();
        if let Some(it) = subjects.iter().find(|it| is_capping && partners.get(it).is_some_and(is_in_space)) {
            return Err(Invalid(format!("{it} cannot be capped: its providers fetch their calls from a space")));
        }
        self.steer(subjects, changes.into_iter().flatten(), change.dry_run).await
    }

    async fn steer(
        &self,
        subjects: BTreeSet<Subject>,
        changes: impl Iterator<Item = Change>,
        dry_run: bool,
    ) -> Result<Steered, OperationError> {
        let (catalog, changes) = (self.refresh_catalog().await?, changes.collect::<Vec<_>>());
        if changes.is_empty() {
            return Err(Invalid("say what to change".into()));
        }
        let mut steered = Steered { dry_run, ..Steered::default() };
        for subject in subjects {
            let is_new = |(setting, value): &&Change| catalog.controls.get(&subject, *setting) != value.as_deref();
            let new: Vec<_> = changes.iter().filter(is_new).collect();
            if new.is_empty() { &mut steered.unchanged } else { &mut steered.changed }.push(subject.to_string());
            for (setting, value) in new.into_iter().filter(|_| !dry_run) {
                self.store.set_control(&subject, *setting, value.as_deref()).await?;
                let (action, detail) = describe(*setting, value.as_deref());
                self.record(action, subject.to_string(), detail, 1).await;
            }
        }
        if !dry_run {
            self.announce_catalog().await;
            // Calls that were put off while they could not be made get their turn now.
            self.store.hasten_calls().await?;
            self.alarm.ring_within(Duration::ZERO);
            self.chores.notify_one();
        }
        Ok(steered)
    }
}

fn pausing(paused: bool) -> Change {
    (Setting::Paused, paused.then(|| "true".into()))
}

fn describe(setting: Setting, value: Option<&str>) -> (&'static str, Option<String>) {
    match (setting, value) {
        (Setting::Paused, Some(_)) => ("pause", None),
        (Setting::Paused, None) => ("resume", None),
        (_, None) => ("reset", Some(setting.name().into())),
        (Setting::Address, Some(url)) => ("set", Some(format!("address {}", address::without_credentials(url)))),
        (Setting::Retention | Setting::ArchiveAfter, Some(seconds)) => {
            ("set", Some(format!("{} {seconds}s", setting.name())))
        }
        (Setting::MaxCalls, Some(most)) => ("set", Some(format!("max_calls {most}"))),
    }
}

/// None for the word that switches it off.
fn age(text: &str, off: &str) -> Result<Option<Duration>, OperationError> {
    match staffel_xml::parse_duration(text) {
        _ if text == off => Ok(None),
        Some(age) if age.as_secs() > 0 => Ok(Some(age)),
        _ => Err(Invalid(format!("{text} is no retention: write it like 12h or 30d, from 1s to 3650d, or `{off}`"))),
    }
}

fn resolve(names: &[String], known: &BTreeSet<Subject>, noun: &str) -> Result<BTreeSet<Subject>, OperationError> {
    let listed =
        |subjects: &mut dyn Iterator<Item = &Subject>| subjects.map(Subject::to_string).collect::<Vec<_>>().join(", ");
    let resolve = |name: &String| {
        let fitting: Vec<_> = known.iter().filter(|it| format!("/{it}").ends_with(&format!("/{name}"))).collect();
        match fitting[..] {
            [only] => Ok(only.clone()),
            [] if known.is_empty() => Err(format!("there is no {noun} {name}, nor any other")),
            [] => Err(format!("there is no {noun} {name}; these are deployed: {}", listed(&mut known.iter()))),
            _ => Err(format!("{name} could be any of {}; name one in full", listed(&mut fitting.into_iter()))),
        }
    };
    names.iter().map(resolve).collect::<Result<_, _>>().map_err(Invalid)
}

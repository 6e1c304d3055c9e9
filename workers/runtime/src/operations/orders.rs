//! Carrying an action out on many things at once.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use staffel_bpel::wire::Correction;
use staffel_net::Assignment;
use staffel_space::listing::ActionRow;
use staffel_space::{Error, Result, WorkId};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{OperationError, Premise, Selection};
use crate::calls::address;
use crate::task::Task;
use crate::{Worker, strata};

/// Fewer than a batch takes, so that the instances' own work gets in between.
const ORDERS_AT_ONCE_MAX: usize = 256;
const REASONS_MAX: usize = 100;
const ROUTING_PATIENCE: Duration = Duration::from_secs(5);
const ROUTING_PAUSE: Duration = Duration::from_millis(5);

#[derive(Clone)]
pub enum Action {
    Suspend {
        reason: Option<String>,
    },
    Resume {
        reason: Option<String>,
    },
    Terminate {
        reason: Option<String>,
    },
    Set(Assignment),
    Replay,
    Edit(Edit),
    Answer(Option<Correction>),
    Fault(NewFault),
    /// Of parked work, or of a message.
    Discard,
    Redeliver(Redelivery),
}

#[derive(Clone)]
pub struct Edit {
    pub payload: Option<Correction>,
    pub address: Option<String>,
    pub variable: Option<Assignment>,
    pub replay: bool,
}

#[derive(Clone)]
pub struct NewFault {
    pub name: Option<String>,
    pub message: Option<String>,
    /// JSON.
    pub data: Option<String>,
}

#[derive(Clone)]
pub struct Redelivery {
    pub payload: Option<Correction>,
    /// New values of properties.
    pub keys: BTreeMap<String, String>,
}

pub(crate) struct Order {
    pub target: Target,
    pub action: Arc<Action>,
    pub premise: Option<Arc<Premise>>,
    pub obeyed: oneshot::Sender<Obedience>,
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Instance(Uuid),
    Parked { work: WorkId, id: Uuid },
    Message(Uuid),
}

pub(crate) enum Obedience {
    /// With the status that its instance has now.
    Done(Option<&'static str>),
    /// That message is owed a routing.
    Routed(Uuid),
    Unchanged(String),
    Refused(String),
}

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Outcome {
    pub dry_run: bool,
    pub done: u64,
    /// How many were so already.
    pub unchanged: u64,
    pub refused: u64,
    /// For the first 100 that were refused or unchanged.
    pub reasons: Vec<Reason>,
    /// The instances of those that were done, by status. For messages, `delivered` and `unmatched`.
    pub became: BTreeMap<String, u64>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Reason {
    pub id: Uuid,
    pub why: String,
    pub is_refusal: bool,
}

impl Outcome {
    pub fn add(&mut self, other: Outcome) {
        (self.done, self.unchanged) = (self.done + other.done, self.unchanged + other.unchanged);
        self.refused += other.refused;
        self.reasons.extend(other.reasons);
        self.reasons.sort_by_key(|reason| !reason.is_refusal);
        self.reasons.truncate(REASONS_MAX);
        other.became.into_iter().for_each(|(what, count)| *self.became.entry(what).or_default() += count);
    }

    fn count(&mut self, id: Uuid, obedience: Obedience) {
        let is_refusal = matches!(obedience, Obedience::Refused(_));
        match obedience {
            Obedience::Done(_) | Obedience::Routed(_) => self.done += 1,
            Obedience::Unchanged(why) | Obedience::Refused(why) => {
                *if is_refusal { &mut self.refused } else { &mut self.unchanged } += 1;
                self.reasons.push(Reason { id, why, is_refusal });
            }
        }
    }
}

impl Action {
    /// Its name and detail, for the record. No value is in it.
    fn describe(&self) -> (&'static str, Option<String>) {
        match self {
            Action::Suspend { reason } => ("suspend", reason.clone()),
            Action::Resume { reason } => ("resume", reason.clone()),
            Action::Terminate { reason } => ("terminate", reason.clone()),
            Action::Set(assignment) => ("set", Some(assignment.variable.clone())),
            Action::Replay => ("replay", None),
            Action::Edit(edit) => (if edit.replay { "edit and replay" } else { "edit" }, None),
            Action::Answer(_) => ("answer", None),
            Action::Fault(fault) => ("fault", fault.name.clone()),
            Action::Discard => ("discard", None),
            Action::Redeliver(_) => ("redeliver", None),
        }
    }
}

impl Worker {
    /// The action must be one for that kind of selection. Each thing changes in one transaction, but not all in the same.
    pub async fn order(
        &self,
        mut selection: Selection,
        action: Action,
        dry_run: bool,
    ) -> std::result::Result<Outcome, OperationError> {
        self.check(&mut selection).await?;
        if let Action::Edit(edit) = &action {
            edit.address
                .as_deref()
                .filter(|it| !it.is_empty())
                .map(address::check)
                .transpose()
                .map_err(OperationError::Invalid)?;
            if edit.payload.is_none() && edit.address.is_none() && edit.variable.is_none() {
                return Err(OperationError::Invalid(
                    "say what to correct: the payload, the address or a variable".into(),
                ));
            }
        }
        let (action, mut outcome) = (Arc::new(action), Outcome { dry_run, ..Outcome::default() });
        let ids = Vec::from_iter(self.ids_of(&selection).await?);
        let all = async {
            for ids in ids.chunks(ORDERS_AT_ONCE_MAX) {
                outcome.add(self.order_some(&selection, ids, &action, dry_run).await?);
            }
            Ok(())
        };
        let finished: Result<()> = all.await;
        if !dry_run && outcome.done > 0 {
            let (name, detail) = action.describe();
            self.record(name, selection.describe(), detail, outcome.done).await;
        }
        finished?;
        Ok(outcome)
    }

    async fn order_some(
        &self,
        selection: &Selection,
        ids: &[Uuid],
        action: &Arc<Action>,
        dry_run: bool,
    ) -> Result<Outcome> {
        let (mut outcome, premise) = (Outcome::default(), selection.premise().map(Arc::new));
        let targets: Vec<_> = match selection {
            Selection::Instances(_) => ids.iter().map(|id| (*id, Target::Instance(*id))).collect(),
            Selection::Messages(_) => ids.iter().map(|id| (*id, Target::Message(*id))).collect(),
            Selection::Parked(_) => {
                let rows = self.store.parked_work(ids).await?;
                let found: Vec<_> = rows.iter().filter_map(|work| Some((work.parked_id()?, work.id))).collect();
                let known: BTreeSet<_> = found.iter().flat_map(|(id, work)| [*id, work.owner]).collect();
                for id in ids.iter().filter(|id| !known.contains(id)) {
                    let gone = premise.as_ref().map(|_| Obedience::Unchanged("it is no longer parked".into()));
                    outcome.count(*id, gone.unwrap_or_else(|| Obedience::Refused(self.not_parked(*id))));
                }
                found.into_iter().map(|(id, work)| (id, Target::Parked { work, id })).collect()
            }
        };
        let (tasks, answers): (Vec<_>, Vec<_>) = (targets.into_iter())
            .map(|(id, target)| {
                let (obeyed, answer) = oneshot::channel();
                let order = Order { target, action: action.clone(), premise: premise.clone(), obeyed };
                (Task::Order(Box::new(order)), (id, target, answer))
            })
            .unzip();
        match dry_run {
            true => strata::rehearse(self, tasks).await?,
            false => tasks.into_iter().for_each(|task| self.inbox.push(task)),
        }
        let (mut routings, mut statuses) = (Vec::new(), BTreeMap::new());
        for (id, target, answer) in answers {
            let obedience = answer.await.map_err(|_| Error::Unavailable("the worker is stopping".into()))?;
            match (&obedience, target) {
                (Obedience::Routed(routing), _) if !dry_run => routings.push(*routing),
                (Obedience::Done(Some(status)), Target::Parked { work, .. }) => {
                    _ = statuses.insert(work.owner, *status)
                }
                (Obedience::Done(Some(status)), _) => _ = statuses.insert(id, *status),
                _ => {}
            }
            outcome.count(id, obedience);
        }
        statuses.into_values().for_each(|status| *outcome.became.entry(status.into()).or_default() += 1);
        if !routings.is_empty() {
            outcome.became = self.await_routing(&routings).await?;
        }
        Ok(outcome)
    }

    /// Tells how many of the messages have been taken, once their routings are over and have led to no more.
    async fn await_routing(&self, messages: &[Uuid]) -> Result<BTreeMap<String, u64>> {
        let over = async {
            while self.store.is_routing(messages).await.unwrap_or(false) {
                sleep(ROUTING_PAUSE).await;
            }
        };
        _ = timeout(ROUTING_PATIENCE, over).await;
        let unmatched = self.store.messages(messages).await?.len();
        let counts = [("delivered", messages.len() - unmatched), ("unmatched", unmatched)];
        Ok(counts
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(what, count)| (what.into(), count as u64))
            .collect())
    }

    /// The change has been made, so a failure to record it is only logged.
    pub async fn record(&self, action: &str, subject: String, detail: Option<String>, count: u64) {
        tracing::info!(action, subject, detail, count, "an operator has acted");
        let row = ActionRow {
            id: self.world.new_id(),
            at: Default::default(),
            action: action.into(),
            subject,
            detail,
            count,
        };
        if let Err(error) = self.store.record(row).await {
            tracing::warn!(%error, "the action could not be added to the list of actions");
        }
    }
}

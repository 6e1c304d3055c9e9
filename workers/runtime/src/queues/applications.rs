//! The rules of the catalog's bundles.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use staffel_bpel::model::{Message, Operation};
use staffel_bpel::wire::element;
use staffel_net::{Program, Requester};
use staffel_rules::{Application, Context, Kind, Pending, Queue};
use staffel_space::{Result, Store, Work, WorkKind};

use super::{Caller, QueueBody};
use crate::catalog::Process;
use crate::{Catalog, Worker};

#[derive(Default)]
pub struct Applications {
    /// By bundle.
    active: BTreeMap<String, Served>,
    /// Of all versions, by deployment.
    versions: BTreeMap<i32, Process>,
    /// By service and operation: the bundle and queue that take the calls.
    services: BTreeMap<String, BTreeMap<String, (String, usize)>>,
    pub(crate) is_catching_up: bool,
}

/// The active version of one bundle's rules. It processes all their messages, whichever version has enqueued them.
pub struct Served {
    pub(crate) process: Process,
    pub version: i32,
    deployment: i32,
    /// The queues whose slices lack some of the history as yet.
    pub(crate) unready: BTreeSet<usize>,
}

impl Applications {
    pub(crate) fn add(&mut self, process: &Process, deployment: i32, version: i32, is_active: bool) {
        let Some(application) = process.rules() else { return };
        self.versions.insert(deployment, process.clone());
        if !is_active {
            return;
        }
        let bundle = &process.program.name;
        for (index, queue) in application.queues.iter().enumerate() {
            if let Kind::FromProcess(it) = &queue.kind {
                self.services.entry(it.service.clone()).or_default().insert(it.name.clone(), (bundle.clone(), index));
            }
        }
        self.active
            .insert(bundle.clone(), Served { process: process.clone(), version, deployment, unready: BTreeSet::new() });
    }

    pub(crate) async fn note_progress(&mut self, store: &dyn Store) -> Result<()> {
        if self.versions.is_empty() {
            return Ok(());
        }
        let progress = store.catching_up().await?;
        self.is_catching_up = progress.moves.len() + progress.unindexed.len() > 0;
        for Served { process, deployment, unready, .. } in self.active.values_mut() {
            let application = process.rules().expect("it was added for them");
            for unindexed in progress.unindexed.iter().filter(|it| it.deployment == *deployment) {
                let reads =
                    |queue: &Queue| queue.reads.iter().any(|it| application.slicings[*it].key == unindexed.slicing);
                unready.extend((0..application.queues.len()).filter(|index| reads(&application.queues[*index])));
            }
            // New messages must come after those that are on their way here.
            if progress.moves.iter().any(|it| it.deployment == *deployment) {
                unready.extend(application.fragments().into_iter().filter(|it| it.has_slices).flat_map(|it| it.queues));
            }
        }
        Ok(())
    }

    pub fn get(&self, bundle: &str) -> Option<&Served> {
        self.active.get(bundle)
    }

    pub fn all(&self) -> impl Iterator<Item = &Served> {
        self.active.values()
    }

    pub(crate) fn of_deployment(&self, deployment: i32) -> Option<&Process> {
        self.versions.get(&deployment)
    }

    pub(crate) fn serving(&self, service: &str, operation: &str) -> Option<(&Served, usize)> {
        let (bundle, queue) = self.services.get(service)?.get(operation)?;
        Some((&self.active[bundle], *queue))
    }
}

impl Served {
    pub fn program(&self) -> &Program {
        &self.process.program
    }

    pub fn application(&self) -> &Application {
        self.process.rules().expect("it was added for them")
    }

    pub(crate) fn deployment(&self) -> i32 {
        self.deployment
    }

    pub(crate) fn context(&self, now: Timestamp) -> Context<'_> {
        Context { unready: &self.unready, ..self.process.context(now) }
    }

    /// For the `invoke` of a process.
    pub(crate) fn posting_of_call(
        &self,
        queue: usize,
        worker: &Worker,
        operation: &Operation,
        message: &Message,
        requester: Requester,
    ) -> std::result::Result<QueueBody, String> {
        let tree = element::write_message(&operation.name, &operation.input, message).map_err(|error| error.0)?;
        let (id, name) = (worker.world.new_id(), &self.application().queues[queue].name);
        let caller = operation.output.as_ref().map(|_| Caller::new(worker, requester, id, Some(operation.clone())));
        Ok(QueueBody::new(&self.program().name, Pending::new(id, name, staffel_rules::Message::of(tree)), caller))
    }
}

impl Process {
    /// It must stand for rules.
    pub(crate) fn context(&self, now: Timestamp) -> Context<'_> {
        static NONE: BTreeSet<usize> = BTreeSet::new();
        let (application, Program { shapes, schemas, here, .. }) =
            (self.rules().expect("it has rules"), &*self.program);
        Context { application, shapes, schemas, here: here.0, unready: &NONE, now }
    }

    pub(crate) fn queue_named(&self, name: &str) -> Option<&Queue> {
        self.rules()?.queues.iter().find(|queue| queue.name == name)
    }
}

impl Catalog {
    /// The version that would see to a row: for a call the one that made it, and else the active one.
    pub(crate) fn process_of_row(&self, row: &Work, body: &QueueBody) -> Option<&Process> {
        match row.kind {
            WorkKind::Call => self.process(row.process?),
            _ => self.applications.get(&body.bundle).map(|served| &served.process),
        }
    }
}

//! Parcels: an instance's mail on its way to another domain. Each stays in the outbox until its receipt comes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use bytes::Bytes;
use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use staffel_bpel::placement::DomainId;
use staffel_net::Postmark;
use staffel_space::{Work, WorkId};
use tokio::sync::{Notify, oneshot};
use tokio::task::JoinSet;
use uuid::Uuid;

use super::Dispatch;
use super::petitions::{self, Petition};
use super::shipments::{self, Shipment};
use crate::catalog::Process;
use crate::limits::PARCEL_BYTES_MAX;
use crate::lock::locked;
use crate::task::{Arrival, Task};
use crate::{Catalog, Trace, Worker, codec};

/// The serial numbers of these rows lie above those of tokens, and are made of a domain and a parcel's number.
pub const OUTGOING: u64 = 1 << 62;
const INCOMING: u64 = 1 << 63;
const NUMBER_BITS: u32 = 54;
/// The number of a parcel which says that its sender has terminated an instance whose state it could not read. The
/// counters were lost with that state, so it is taken out of turn.
pub const LAST_WORD: u64 = (1 << NUMBER_BITS) - 1;

const ROWS_RESENT_AT_ONCE_MAX: usize = 32;
const LINE_PAUSE: Duration = Duration::from_millis(20);

/// The body of a row that is bound for another domain.
#[derive(Serialize, Deserialize)]
pub enum Freight {
    Parcel(Parcel),
    Petition(Petition),
    Messages(Shipment),
    /// Takes the place of messages that no dispatch could hold. Their recipient asks for them.
    TooLarge(WorkId),
}

#[derive(Serialize, Deserialize)]
pub struct Parcel {
    /// The deployment's key, and the index of the process in it.
    pub process: (Uuid, usize),
    pub instance: Uuid,
    pub mark: Postmark,
    /// That of the sender's history.
    pub clock: u64,
    pub piece: Bytes,
    /// Whether this piece completes some mail.
    pub is_last: bool,
    /// The petitions whose messages the instance has taken.
    pub withdrawals: Vec<Uuid>,
    pub trace: Option<Trace>,
}

impl Parcel {
    pub fn id_at_sender(&self) -> WorkId {
        row_id(self.instance, OUTGOING, self.mark.to, self.mark.number)
    }

    pub fn id_at_recipient(&self) -> WorkId {
        Parcel::arrival_id(self.instance, self.mark.from, self.mark.number)
    }

    pub fn arrival_id(instance: Uuid, sender: DomainId, number: u64) -> WorkId {
        row_id(instance, INCOMING, sender, number)
    }

    /// Its process, if that runs here and the parcel is from where it says.
    fn process_in<'c>(&self, catalog: &'c Catalog, sender: &str) -> Option<&'c Process> {
        catalog.fragment(self.process.0, self.process.1).filter(|Process { program, .. }| {
            self.mark.to == program.here
                && program.domains.get(self.mark.from.0 as usize).is_some_and(|it| it == sender)
        })
    }
}

fn row_id(owner: Uuid, direction: u64, domain: DomainId, number: u64) -> WorkId {
    WorkId { owner, serial: direction | u64::from(domain.0) << NUMBER_BITS | number }
}

/// The rows that are to be sent again, by domain. Only their ids wait here.
#[derive(Default)]
pub struct Backlog {
    rows: Mutex<BTreeMap<String, BTreeSet<WorkId>>>,
    added: Notify,
}

impl Backlog {
    fn rows(&self) -> MutexGuard<'_, BTreeMap<String, BTreeSet<WorkId>>> {
        locked(&self.rows)
    }

    /// The next few, each instance's in their order.
    fn take(&self, domain: &str) -> Vec<WorkId> {
        let mut rows = self.rows();
        let ids = rows.get_mut(domain).map(|ids| std::iter::from_fn(|| ids.pop_first()).take(ROWS_RESENT_AT_ONCE_MAX));
        ids.into_iter().flatten().collect()
    }
}

impl Worker {
    /// Sends rows that have just been committed.
    pub(crate) fn send_parcels(&self, rows: Vec<&Work>) {
        let mut by_domain = BTreeMap::<_, Vec<_>>::new();
        rows.into_iter()
            .for_each(|row| by_domain.entry(row.domain.as_deref().unwrap_or_default()).or_default().push(row));
        for (domain, rows) in by_domain {
            self.count_hops(domain, rows.iter().filter(|row| row.activity.is_some()).count());
            for (ids, dispatch) in packed(rows) {
                if !self.dispatch(domain, &dispatch) {
                    self.resend_parcels(domain, ids);
                }
            }
        }
    }

    /// Those for a domain that is out of reach are left, and hastened when it is back.
    pub(crate) fn resend_parcels(&self, domain: &str, ids: impl IntoIterator<Item = WorkId>) {
        if self.can_reach(domain) {
            self.border.backlog.rows().entry(domain.to_owned()).or_default().extend(ids);
            self.border.backlog.added.notify_one();
        }
    }
}

fn packed<'w>(rows: impl IntoIterator<Item = &'w Work>) -> impl Iterator<Item = (Vec<WorkId>, Dispatch)> {
    let (mut packs, mut bytes) = (Vec::<(Vec<_>, Vec<_>)>::new(), 0);
    for row in rows {
        let is_too_large = row.id.is_of_queues() && row.body.len() > PARCEL_BYTES_MAX;
        let body = if is_too_large { codec::encode(&Freight::TooLarge(row.id)) } else { row.body.clone() };
        bytes += body.len();
        if packs.is_empty() || bytes > PARCEL_BYTES_MAX {
            packs.push(Default::default());
            bytes = body.len();
        }
        packs.last_mut().expect("one was begun").extend([(row.id, body)]);
    }
    packs.into_iter().map(|(ids, bodies)| (ids, Dispatch::Parcels(bodies)))
}

/// Works the backlog off, as fast as each line takes it. A slow one holds up no other.
pub async fn resend(worker: &Arc<Worker>) {
    let (mut tasks, mut served) = (JoinSet::new(), BTreeSet::new());
    loop {
        worker.border.backlog.rows().retain(|_, ids| !ids.is_empty());
        let waiting: Vec<_> = worker.border.backlog.rows().keys().cloned().collect();
        for domain in waiting.into_iter().filter(|domain| served.insert(domain.clone())) {
            tasks.spawn(resend_to(worker.clone(), domain));
        }
        tokio::select! {
            biased;
            Some(Ok(domain)) = tasks.join_next() => drop(served.take(&domain)),
            () = worker.border.backlog.added.notified() => {}
        }
    }
}

/// What cannot be read or sent now is left to the sweep.
async fn resend_to(worker: Arc<Worker>, domain: String) -> String {
    while let ids = worker.border.backlog.take(&domain)
        && !ids.is_empty()
    {
        let rows =
            if worker.can_reach(&domain) { worker.store.work(&ids).await.unwrap_or_default() } else { Vec::new() };
        for (_, dispatch) in packed(&rows) {
            while worker.can_reach(&domain) && !worker.dispatch(&domain, &dispatch) {
                tokio::time::sleep(LINE_PAUSE).await;
            }
        }
    }
    domain
}

/// Answers with receipts for those that are committed here, now or earlier.
pub async fn receive(worker: &Worker, from: &str, bodies: Vec<Bytes>) {
    let (mut parcels, mut petitions, mut shipments) = (Vec::new(), Vec::new(), Vec::new());
    for freight in bodies.iter().filter_map(|body| codec::decode(body, "a parcel").ok()) {
        match freight {
            Freight::Parcel(parcel) => parcels.push(parcel),
            Freight::Petition(petition) => petitions.push(petition),
            Freight::Messages(shipment) => shipments.push(Ok(shipment)),
            Freight::TooLarge(row) => shipments.push(Err(row)),
        }
    }
    let mut catalog = worker.catalog();
    if parcels.iter().any(|parcel| parcel.process_in(&catalog, from).is_none()) {
        catalog = worker.refresh_catalog().await.unwrap_or(catalog);
    }
    let mut commits = Vec::new();
    for parcel in parcels {
        let Some(process) = parcel.process_in(&catalog, from).cloned() else { continue };
        let (committed, commit) = oneshot::channel();
        commits.push((parcel.id_at_sender(), commit));
        worker.inbox.push(Task::Arrival(Box::new(Arrival { parcel, process, trouble: None, committed })));
    }
    if commits.len() + petitions.len() + shipments.len() < bodies.len() {
        tracing::warn!(domain = from, "parcels stay with their sender, since their process is not deployed here");
    }
    let petitions = petitions.into_iter().map(async |petition| {
        let id = petitions::row_id(petition.id);
        petitions::receive(worker, from, petition).await.then_some(id)
    });
    let mut receipts: Vec<_> = join_all(petitions).await.into_iter().flatten().collect();
    receipts.extend(shipments::receive(worker, from, shipments).await);
    for (id, commit) in commits {
        receipts.extend(commit.await.is_ok().then_some(id));
    }
    if !receipts.is_empty() {
        worker.dispatch(from, &Dispatch::Receipts(receipts));
    }
}

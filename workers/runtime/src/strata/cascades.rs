//! Running the rules of queues within a batch, and turning what they leave into rows.

use std::collections::BTreeMap;
use std::time::Duration;

use staffel_bpel::placement::DomainId;
use staffel_limits::READ_SLICES_BYTES_MAX;
use staffel_rules::{Cascade, Consignment, History, Leaving, Part, Processed, Sequel, Stratum};
use staffel_space::{Queued, Request, Result, Turn, Work, WorkId, WorkKind};
use tokio::time::Instant;

use super::batch::{Batch, Fate, Move};
use crate::border::parcels::Freight;
use crate::border::shipments::Shipment;
use crate::calls::Failure;
use crate::limits::BATCH_TIME_MAX;
use crate::queues::{Caller, QueueBody, Served};
use crate::task::{Origin, Posting};
use crate::{Refusal, codec};

/// What a message counts towards the size of a batch besides its bytes. It keeps a batch within its positions.
const MESSAGE_WEIGHT: usize = 512;
const UNREADY_PAUSE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Cascades {
    pub history: History,
    /// The index of the task that is being planned.
    pub task: usize,
    /// By task, with how long each has run.
    under_way: BTreeMap<usize, (Cascade, Duration)>,
    /// Whether an earlier task waits for a slice, or has been put off. They finish in order.
    is_behind: bool,
    has_put_off: bool,
}

impl Cascades {
    pub fn begin_round(&mut self) {
        self.is_behind = false;
    }
}

/// Why a task's rules have not finished.
enum Unfinished {
    /// It, or an earlier one, lacks a slice.
    Waiting,
    PutOff,
}

impl From<Unfinished> for Move {
    fn from(unfinished: Unfinished) -> Move {
        match unfinished {
            Unfinished::Waiting => Move::Wait,
            Unfinished::PutOff => Move::Settle(Fate::Again),
        }
    }
}

impl Batch<'_> {
    pub(super) fn plan_posting(
        &mut self,
        Posting { body, generation, origin, remembered_for }: &Posting,
    ) -> Result<Move> {
        let refuse = |refusal, why: String| match origin {
            Origin::Client(_) => Ok(Move::Settle(Fate::Admitted(Err(refusal)))),
            _ => Ok(Move::Settle(Fate::Bounced(Failure::NoEffect(why)))),
        };
        // One that is in doubt may yet be committed by its first attempt, so it is never refused.
        let (is_checked, (may_be_refused, trouble)) = (
            *generation == Some(self.catalog.generation),
            match origin {
                Origin::Client(client) if let Some(fate) = self.as_repeat(client)? => return Ok(Move::Settle(fate)),
                Origin::Client(client) => (!client.in_doubt, client.trouble.clone()),
                Origin::Call(call) if self.is_owed(call) => (true, None),
                _ => return Ok(Move::Settle(Fate::Done)),
            },
        );
        let is_served = self.catalog.applications.get(&body.bundle).is_some();
        if may_be_refused && (!is_served || (generation.is_some() && !is_checked)) {
            return refuse(Refusal::Outdated, format!("{} is not deployed", body.bundle));
        }
        let stratum = match trouble.map_or_else(|| self.run_rules(body, is_checked), |why| Ok(parked(body, why))) {
            Ok(stratum) if may_be_refused && stratum.leaving.iter().any(|it| it.sequel == Sequel::Unready) => {
                return refuse(
                    Refusal::Outdated,
                    format!("the queues of {} are catching up with their history", body.bundle),
                );
            }
            Ok(stratum) => stratum,
            Err(unfinished) => return Ok(unfinished.into()),
        };
        let (id, mut fate) = (Some(body.first().id), Fate::Done);
        match origin {
            Origin::Client(client) => {
                let row = Request { id: client.request, fingerprint: client.fingerprint, instance: id, reply: None };
                self.changes.requests.insert(row.id, (row, Some(self.now + *remembered_for)));
                fate = Fate::Admitted(Ok(id));
            }
            Origin::Call(call) => self.sign_for_call(call, body.caller.is_none()),
            Origin::Stored(_) => unreachable!("no row is that"),
        }
        self.take_stratum(body, stratum, None);
        Ok(Move::Settle(fate))
    }

    pub(super) fn plan_waiting_messages(&mut self, row: &Work) -> Result<Move> {
        Ok(self.process_in_place_of(row, &QueueBody::of(row)?))
    }

    pub(super) fn process_in_place_of(&mut self, row: &Work, body: &QueueBody) -> Move {
        self.run_rules(body, false).map_or_else(Move::from, |stratum| {
            self.remove_work(row.id);
            self.take_stratum(body, stratum, Some(row).filter(|row| row.kind == WorkKind::Message));
            Move::Settle(Fate::Done)
        })
    }

    fn run_rules(&mut self, body: &QueueBody, is_checked: bool) -> std::result::Result<Stratum, Unfinished> {
        let Some(served) = self.catalog.applications.get(&body.bundle) else {
            return Ok(parked(body, format!("{} is not deployed here; deploy it, then replay this", body.bundle)));
        };
        let Cascades { history, task, under_way, is_behind, has_put_off } = &mut self.cascades;
        // The slices of several tasks must not bring the first to its limit.
        *has_put_off |= *task > 0 && history.bytes() > READ_SLICES_BYTES_MAX / 4;
        if *has_put_off && *task > 0 {
            return Err(Unfinished::PutOff);
        }
        let (mut cascade, mut spent) = under_way.remove(task).unwrap_or_else(|| {
            let domain = |caller: &Caller| served.program().domains.iter().position(|name| *name == caller.domain);
            let caller = body.caller.as_ref().and_then(domain).map(|index| index as u32);
            (Cascade::new(body.consignment.clone(), is_checked, caller), Duration::ZERO)
        });
        let (context, start) = (served.context(self.now), Instant::now());
        *is_behind |= !cascade.run(context, history, || (spent + start.elapsed()).div_duration_f64(BATCH_TIME_MAX));
        spent += start.elapsed();
        if *is_behind {
            under_way.insert(*task, (cascade, spent));
            return Err(Unfinished::Waiting);
        }
        Ok(cascade.finish(context, history))
    }

    /// `earlier` is the row in which the messages have waited.
    fn take_stratum(&mut self, body: &QueueBody, Stratum { processed, leaving }: Stratum, earlier: Option<&Work>) {
        let served = self.catalog.applications.get(&body.bundle);
        for Processed { queue, pending, slices, handled_bytes } in processed {
            let queue = served.expect("it has processed them").application().queues[queue].key;
            let (id, cause, handled_bytes) = (pending.id, pending.cause, handled_bytes.min(i32::MAX as usize) as u32);
            self.weight += MESSAGE_WEIGHT + pending.bytes() + slices.iter().map(|it| 64 + it.key.len()).sum::<usize>();
            self.changes
                .queued
                .push((Queued { queue, at: self.now, id, cause, handled_bytes, message: pending.message }, slices));
        }
        let callers = self.pass_caller_on(body.caller.as_ref(), served, &leaving);
        for (Leaving { consignment, sequel }, caller) in leaving.into_iter().zip(callers) {
            let body = QueueBody { bundle: body.bundle.clone(), consignment, caller, corrected: None };
            self.add_leaving(body, sequel, served, earlier);
        }
    }

    fn add_leaving(&mut self, body: QueueBody, sequel: Sequel, served: Option<&Served>, earlier: Option<&Work>) {
        if sequel == Sequel::Reply {
            return;
        }
        let mut row = self.row_of(&body, served);
        let due_at = |row, at| Work { not_before: at, turn: Turn::Due(at), ..row };
        match (sequel, served) {
            (Sequel::Delay(due), _) => self.add_work(due_at(row, due)),
            (Sequel::Unready, _) => self.add_work(due_at(row, self.now + UNREADY_PAUSE)),
            (Sequel::Send, _) => self.add_work(Work { kind: WorkKind::Call, partner: row.activity, ..row }),
            (Sequel::Abroad(home), Some(served)) => {
                let (id, process) = (self.worker.world.new_id(), served.process.shared_name().expect("it is split"));
                self.add_work(Work {
                    id: WorkId::of_queues(id),
                    kind: WorkKind::Parcel,
                    activity: None,
                    partner: row.activity,
                    domain: Some(served.program().domains[DomainId(home)].clone()),
                    body: codec::encode(&Freight::Messages(Shipment { id, version: served.version, process, body })),
                    ..row
                });
            }
            (Sequel::Park(culprit, why), _) => {
                if let Some(earlier) = earlier.filter(|earlier| earlier.id == row.id) {
                    (row.attempts, row.failures) = (earlier.attempts, earlier.failures.clone());
                    (row.process, row.activity) = if row.activity.is_some() {
                        (row.process, row.activity)
                    } else {
                        (earlier.process, earlier.activity)
                    };
                }
                row.activity = culprit.zip(served).map(|(part, it)| it.application().number(part)).or(row.activity);
                row.note_failure(&why, self.now);
                self.park(row);
            }
            _ => self.add_work(row),
        }
    }

    /// A row that has the messages processed at once.
    pub(super) fn row_of(&mut self, body: &QueueBody, served: Option<&Served>) -> Work {
        let number =
            |it: &Served| Some(it.application().number(Part::Queue(it.application().queue(&body.first().queue)?)));
        let row = Work::new(WorkId::of_queues(body.first().id), 0, WorkKind::Message, self.now);
        let row = Work {
            process: served.map(|it| it.process.id),
            activity: served.and_then(number),
            body: codec::encode(body),
            ..row
        };
        self.weight += row.body.len();
        row
    }
}

fn parked(body: &QueueBody, why: String) -> Stratum {
    let consignment: Consignment = body.consignment.clone();
    Stratum { processed: Vec::new(), leaving: vec![Leaving { consignment, sequel: Sequel::Park(None, why) }] }
}

//! Turning the effects of a stratum into rows.

use staffel_bpel::model::Response;
use staffel_net::{Call, Effect, Output, Receiver, Requester, Signal, TokenId};
use staffel_space::{KeyKind, Request, Subscription, Turn, Work, WorkId, WorkKind};
use staffel_tuples::{Link, Until};
use uuid::Uuid;

use super::batch::{Batch, Replied};
use crate::calls::address;
use crate::catalog::Process;
use crate::codec::{self, CallBody};
use crate::limits::BUSINESS_KEY_BYTES_MAX;

/// What a step of history counts towards the size of a batch: mostly for the time that it took.
const STEP_WEIGHT: usize = 512;

impl Batch<'_> {
    pub(super) fn take_effect(&mut self, instance: Uuid, output: Output) {
        let open = self.instances.get_mut(instance);
        let process = open.process.clone();
        self.weight += output.history.len() * STEP_WEIGHT;
        output.history.into_iter().for_each(|record| open.note(record.activity.0, record.event, record.detail));
        let keys =
            output.business_keys.into_iter().filter(|(name, it)| name.len().max(it.len()) <= BUSINESS_KEY_BYTES_MAX);
        self.changes.business_keys.extend(keys.map(|(name, value)| (instance, name, value)));
        for effect in output.effects {
            let work = |token, kind| Work { process: Some(process.id), ..work_for(instance, token, kind, self) };
            match effect {
                Effect::Call(call) => {
                    let row = work(call.token, WorkKind::Call);
                    self.add_call(row, call, &process);
                }
                Effect::SetTimer { token, activity, due } => {
                    let timer = work(token, WorkKind::Timer);
                    self.add_work(Work { activity: Some(activity.0), not_before: due, turn: Turn::Due(due), ..timer });
                }
                Effect::Continue(token) => self.add_work(work(token, WorkKind::Timer)),
                Effect::Cancel(token) => {
                    self.remove_work(WorkId { owner: instance, serial: token.serial });
                    let link = Link { instance, until: Until::Call(token.serial) };
                    self.changes.withdrawn.extend(process.controls.calls_through_spaces.then_some(link));
                }
                Effect::Signal { to, signal } => self.signal(to, &signal),
                Effect::Reply { to, response } => self.reply(to, Some(instance), response),
                Effect::Subscribe { receiver, key } => {
                    self.subscriptions.insert(subscription(instance, receiver, key));
                    self.changes.subscriptions.insert(subscription(instance, receiver, key));
                    self.changes.touched_keys.insert(key, KeyKind::Routing);
                }
                Effect::Unsubscribe { receiver, key } => self.unsubscribe(subscription(instance, receiver, key)),
                Effect::GiveBack { service, operation, incoming } => {
                    let service = &process.program.services[service];
                    self.take_back(&service.name.local, &service.operations[operation], incoming);
                }
                Effect::Send { to, mail } => {
                    self.weight += mail.weight();
                    self.instances.get_mut(instance).unsent.mail.entry(to).or_default().append(mail);
                }
                Effect::Release(key) => {
                    self.held_conversations.remove(&key);
                    if self.changes.conversations.remove(&key).is_none() {
                        self.changes.released_conversations.push(key);
                    }
                    self.changes.touched_keys.insert(key, KeyKind::Conversation);
                }
            }
        }
    }

    pub(super) fn reply(&mut self, to: Requester, instance: Option<Uuid>, response: Response) {
        let mut body = || {
            let body = codec::encode(&response);
            self.weight += body.len();
            body
        };
        match to {
            Requester::Space(to) => self.reply_in_space(&to, instance, &response),
            Requester::Queue(awaited) => self.reply_to_gateway(&awaited, &response),
            Requester::Client { request, worker } => {
                let body = body();
                let row = self.request_row(request);
                (row.instance, row.reply) = (instance, Some(body));
                self.replies.push(Replied { request, worker, instance, response });
            }
            Requester::Instance { instance, token } => {
                let body = body();
                self.add_work(Work { body, ..work_for(instance, token, WorkKind::Answer, self) });
            }
        }
    }

    pub(super) fn signal(&mut self, to: Uuid, signal: &Signal) {
        self.add_work(Work { body: codec::encode(signal), ..self.row_apart(to, WorkKind::Signal) });
    }

    /// A new row whose serial is random, and apart from those of tokens and those that the store gives.
    pub(super) fn row_apart(&self, owner: Uuid, kind: WorkKind) -> Work {
        let serial = (1 << 61) | (self.worker.world.new_id().as_u64_pair().1 % (1 << 61));
        Work::new(WorkId { owner, serial }, 0, kind, self.now)
    }

    pub(super) fn request_row(&mut self, id: Uuid) -> &mut Request {
        match self.changes.requests.get_mut(&id) {
            Some((new, _)) => new,
            None => self.changes.updated_requests.entry(id).or_insert(Request { id, ..Request::default() }),
        }
    }

    pub(super) fn add_work(&mut self, work: Work) {
        self.changes.work.insert(work.id, work);
    }

    pub(super) fn remove_work(&mut self, id: WorkId) {
        self.work.remove(&id);
        if self.changes.work.remove(&id).is_none() {
            self.changes.removed_work.insert(id);
        }
    }

    /// The new row is unclaimed.
    pub(super) fn replace_work(&mut self, work: Work) {
        self.remove_work(work.id);
        self.add_work(work);
    }

    pub(super) fn unsubscribe(&mut self, subscription: Subscription) {
        self.subscriptions.remove(&subscription);
        if !self.changes.subscriptions.remove(&subscription) {
            self.changes.removed_subscriptions.push(subscription);
        }
    }

    fn add_call(&mut self, row: Work, call: Call, process: &Process) {
        let Call { activity, partner_link, operation, address, message, .. } = call;
        let trace = self.instances.get_mut(row.id.owner).trace.clone();
        let call = CallBody { operation, address, local: false, message, corrected: None, trace, progress: None };
        let body =
            codec::encode(&CallBody { local: address::is_local(self.catalog, process, partner_link.0, &call), ..call });
        self.weight += body.len();
        self.add_work(Work { activity: Some(activity.0), partner: Some(partner_link.0), body, ..row });
    }
}

fn work_for(owner: Uuid, token: TokenId, kind: WorkKind, batch: &Batch) -> Work {
    Work::new(WorkId { owner, serial: token.serial }, token.frame.0, kind, batch.now)
}

fn subscription(instance: Uuid, Receiver { token, arm }: Receiver, key: Uuid) -> Subscription {
    Subscription { key, instance, serial: token.serial, arm, frame: token.frame.0 }
}

//! The gateways of queues within a batch: what their partners answer, and what their callers are told.

use bytes::Bytes;
use staffel_bpel::model::{Fault, Message, Response};
use staffel_bpel::wire::element;
use staffel_net::STAFFEL_NAMESPACE;
use staffel_rules::{Kind, Leaving, Sequel};
use staffel_space::{Result, Turn, Work, WorkId, WorkKind};
use staffel_xml::{QName, Tree};

use super::batch::{Batch, Fate, Move};
use crate::calls::Failure;
use crate::calls::policy::{self, Rules};
use crate::codec;
use crate::queues::{Awaited, Caller, QueueBody, Served};

const DONE: Move = Move::Settle(Fate::Done);

impl Batch<'_> {
    /// An answer counts even if its claim has lapsed and its call is parked.
    pub(super) fn plan_gateway_answer(&mut self, call: WorkId, response: &Response) -> Result<Move> {
        let Some((row @ Work { kind: WorkKind::Call, .. }, _)) = self.work.get(&call).cloned() else { return Ok(DONE) };
        Ok(match self.answer_as_message(&row, response)? {
            Some(body) => self.process_in_place_of(&row, &body),
            None => {
                self.remove_work(call);
                DONE
            }
        })
    }

    /// For a call whose answer cannot be committed, so that a replay does not call again.
    pub(super) fn keep_gateway_answer(&mut self, row: &mut Work, answer: &Bytes) {
        let body = codec::decode(answer, "the answer").and_then(|response| self.answer_as_message(row, &response));
        if let Ok(Some(body)) = body {
            (row.kind, row.partner, row.body) = (WorkKind::Message, None, codec::encode(&body));
        }
    }

    fn answer_as_message(&self, call: &Work, response: &Response) -> Result<Option<QueueBody>> {
        let process = call.process.and_then(|id| self.catalog.process(id)).zip(call.partner);
        let Some(((process, link), (_, answer))) = process.zip(response.as_ref().ok().and_then(|it| it.parts.first()))
        else {
            return Ok(None);
        };
        Ok(QueueBody::of(call)?.answered(process, link, staffel_rules::Message::of(answer.clone())))
    }

    /// No handler could catch a failure, so it ends in parking.
    pub(super) fn fail_gateway(&mut self, mut call: Work, failure: &Failure) -> Move {
        let process = call.process.and_then(|id| self.catalog.process(id)).expect("a call keeps its version");
        let mut rules = Rules::of(process, &call, &self.worker.settings);
        let gateway = process.rules().zip(call.partner).map(|(it, link)| &it.queues[link as usize].kind);
        rules.repeatable |= matches!(gateway, Some(Kind::ToProcess(_)));
        match policy::judge(&mut call, failure, rules, self.now) {
            policy::Sequel::Retry(at) => self.replace_work(Work { not_before: at, turn: Turn::Due(at), ..call }),
            policy::Sequel::Park | policy::Sequel::GiveUp => {
                // Only a process can wait for an operator.
                if let Ok(mut body) = QueueBody::of(&call)
                    && let Some(caller) = body.caller.take_if(|caller| caller.operation.is_none())
                {
                    self.dismiss_caller(&caller, "its call is parked");
                    call.body = codec::encode(&body);
                }
                self.park(call)
            }
        }
        DONE
    }

    /// A process has replied to a gateway's call.
    pub(super) fn reply_to_gateway(&mut self, awaited: &Bytes, response: &Response) {
        let Awaited { mut body, name, output } =
            codec::decode(awaited, "a gateway's call").expect("a gateway wrote it");
        let reply = match response {
            Ok(message) => element::write_message(&name, &output, message),
            Err(fault) => element::write_fault(fault),
        };
        let reply =
            reply.or_else(|error| element::write_fault(&failure(format!("its reply cannot be queued: {error}"))));
        body.consignment.messages[0].message = staffel_rules::Message::of(reply.expect("it has no data"));
        let row = self.row_of(&body, self.catalog.applications.get(&body.bundle));
        self.add_work(row);
    }

    /// Answers the caller if a stratum has its reply, or leaves it no hope of one. Otherwise says who has it from now on.
    pub(super) fn pass_caller_on(
        &mut self,
        caller: Option<&Caller>,
        served: Option<&Served>,
        all: &[Leaving],
    ) -> Vec<Option<Caller>> {
        let Some(caller) = caller else { return vec![None; all.len()] };
        if let Some((reply, served)) = all.iter().find(|it| it.sequel == Sequel::Reply).zip(served) {
            self.answer_caller(caller, served, reply.consignment.messages[0].message.tree());
            return vec![None; all.len()];
        }
        let may_reply = |Leaving { consignment, sequel }: &Leaving| {
            let queue = |name: &str| served.and_then(|it| it.process.queue_named(name));
            let mut queues = consignment.messages.iter().filter_map(|it| queue(&it.queue));
            match sequel {
                // Only a process can wait for an operator.
                Sequel::Park(..) => caller.operation.is_some(),
                Sequel::Send => queues
                    .filter_map(|it| it.response)
                    .any(|it| served.is_some_and(|served| served.application().queues[it].leads_to_reply)),
                _ => queues.any(|it| it.leads_to_reply),
            }
        };
        let heirs = all.iter().filter(|it| may_reply(it)).count();
        if heirs == 0 {
            self.dismiss_caller(caller, "the rules have enqueued no reply");
        }
        let heir = Caller { is_sole_hope: caller.is_sole_hope && heirs == 1, ..caller.clone() };
        all.iter().map(|it| may_reply(it).then(|| heir.clone())).collect()
    }

    /// For one whose reply cannot come by this way. That is known to be the only way only in its own domain.
    pub(super) fn dismiss_caller(&mut self, caller: &Caller, why: &str) {
        if caller.is_sole_hope && caller.domain == self.worker.settings.domain {
            self.reply(caller.requester.clone(), Some(caller.message), Err(failure(why.into())));
        }
    }

    fn answer_caller(&mut self, caller: &Caller, served: &Served, reply: std::result::Result<&Tree, String>) {
        let misfit = |why: String| failure(format!("the reply of the rules does not fit: {why}"));
        let response = match (reply, &caller.operation) {
            (Ok(tree), None) => Ok(Message { parts: vec![(String::new(), tree.clone())] }),
            (Ok(tree), Some(operation)) => match element::read_response(&served.program().shapes, operation, tree) {
                Ok(response) => response,
                Err(error) => Err(misfit(error.0)),
            },
            (Err(why), _) => Err(misfit(why)),
        };
        self.reply(caller.requester.clone(), Some(caller.message), response);
    }
}

fn failure(explanation: String) -> Fault {
    Fault { name: QName::new(STAFFEL_NAMESPACE, "invokeFailure"), data: None, explanation }
}

//! Orders about the parked messages of queues.

use staffel_bpel::wire::Correction;
use staffel_rules::Message;
use staffel_space::{Work, WorkKind};

use super::batch::{Batch, Move};
use super::orders::obeyed;
use crate::catalog::Process;
use crate::codec;
use crate::operations::{Action, Edit, Obedience};
use crate::queues::QueueBody;

type Refusal = String;

impl<'a> Batch<'a> {
    pub(super) fn repair_queued(&mut self, mut row: Work, action: &Action) -> Result<Move, Refusal> {
        match (action, QueueBody::of(&row).map_err(|error| error.to_string())) {
            (Action::Discard, body) => {
                self.remove_work(row.id);
                let caller = body.ok().and_then(|body| body.caller);
                caller.inspect(|caller| self.dismiss_caller(caller, "an operator has discarded its message"));
            }
            (Action::Replay, body) => {
                if let Ok(mut body) = body {
                    body.consignment.renew();
                    row.body = codec::encode(&body);
                }
                self.replay(row);
            }
            (Action::Edit(edit), body) => self.edit_queued(row, body?, edit)?,
            (Action::Answer(payload), body) => self.answer_gateway(&row, &body?, payload.as_ref())?,
            _ => return Err("a message of a queue cannot fault; edit, replay or discard it".into()),
        }
        Ok(obeyed(Obedience::Done(None)))
    }

    fn edit_queued(&mut self, mut row: Work, mut body: QueueBody, edit: &Edit) -> Result<(), Refusal> {
        if edit.variable.is_some() {
            return Err("a message of a queue has no variables; correct its payload".into());
        }
        if let Some(payload) = &edit.payload {
            let (process, first) = (self.version_for(&row, &body)?, body.first());
            body.consignment.messages[0].message = corrected(process, &first.queue, payload, Some(&first.message))?;
        }
        if let Some(address) = &edit.address {
            let process = self.version_for(&row, &body)?;
            row.partner
                .and_then(|link| body.address(process, link))
                .ok_or("only a call over HTTP or SMTP has an address")?;
            body.corrected = Some(address.clone()).filter(|address| !address.is_empty());
        }
        body.consignment.renew();
        row.body = codec::encode(&body);
        self.weight += row.body.len();
        if edit.replay {
            self.replay(row)
        } else {
            self.replace_work(row)
        }
        Ok(())
    }

    /// For a call that has reached its partner after all.
    fn answer_gateway(&mut self, row: &Work, body: &QueueBody, payload: Option<&Correction>) -> Result<(), Refusal> {
        let link =
            row.partner.filter(|_| row.kind == WorkKind::Call).ok_or("only the call of a gateway can be answered")?;
        let process = self.version_for(row, body)?;
        let queues = &process.rules().expect("it has a gateway").queues;
        let answer = match (queues[link as usize].response.map(|index| &queues[index].name), payload) {
            (Some(queue), Some(payload)) => body.answered(process, link, corrected(process, queue, payload, None)?),
            (Some(queue), None) => return Err(format!("its answer goes into {queue}, so give its payload")),
            (None, Some(_)) => return Err("its gateway has no `response`, so its answer has no payload".into()),
            (None, None) => None,
        };
        self.remove_work(row.id);
        if let Some(answer) = answer {
            let row = self.row_of(&answer, self.catalog.applications.get(&body.bundle));
            self.add_work(row);
        }
        Ok(())
    }

    fn version_for(&self, row: &Work, body: &QueueBody) -> Result<&'a Process, Refusal> {
        self.catalog.process_of_row(row, body).ok_or_else(|| format!("{} is not deployed here", body.bundle))
    }
}

fn corrected(process: &Process, queue: &str, payload: &Correction, old: Option<&Message>) -> Result<Message, Refusal> {
    let queue = process.queue_named(queue).ok_or_else(|| format!("the bundle no longer has the queue {queue}"))?;
    let message = payload.queued(&process.program.shapes, queue, old).map_err(|error| error.0)?;
    queue.admit(&message, &process.program.shapes, &process.program.schemas).map(|()| message)
}

//! Orders about parked work.

use serde_json::json;
use staffel_bpel::model::{Fault, Message, Operation};
use staffel_bpel::placement::DomainId;
use staffel_bpel::wire::{Correction, json};
use staffel_net::{Effect, Event, Intervention, Output, STAFFEL_NAMESPACE};
use staffel_space::{Result, SWEEP_GRACE, Turn, Work, WorkKind};
use staffel_xml::{QName, Shapes, is_element_name, parse_json, without_forbidden};

use super::batch::{Batch, Move, Then};
use super::orders::{Rest, intervene, obeyed, refused};
use super::outbox::token;
use crate::calls::address;
use crate::codec::{self, CallBody};
use crate::operations::{Action, Edit, NewFault, Obedience};

type Refusal = String;

/// A parked call, with what it takes to read and write its messages.
struct Call<'c> {
    body: CallBody,
    operation: &'c Operation,
    shapes: &'c Shapes,
}

impl<'a> Batch<'a> {
    pub(super) fn plan_repair(&mut self, work: Work, action: &Action) -> Result<Move> {
        let owner = work.id.owner;
        match (action, work.kind) {
            _ if work.id.is_of_queues() => return Ok(self.repair_queued(work, action).unwrap_or_else(refused)),
            (Action::Discard, WorkKind::Route) => return self.plan_for_message(owner, action),
            (Action::Discard, _) => return self.plan_discard(work),
            _ => {}
        }
        let is_open = self.instances.open(owner, self.catalog)?;
        let planned = match action {
            Action::Replay => {
                self.replay(work);
                Ok(obeyed(Obedience::Done(self.instances.status_of(owner))))
            }
            _ if work.kind == WorkKind::Route => {
                Err(format!("it is a message, so correct it with `staffel messages redeliver {owner}`"))
            }
            _ if !is_open || self.instances.has_ended(owner) => {
                Err("its instance is not running here, so it can only be replayed or discarded".into())
            }
            Action::Edit(edit) => self.plan_edit(work, edit),
            Action::Answer(payload) => self.plan_answer(work, payload.as_ref()),
            Action::Fault(fault) => self.plan_fault(work, fault),
            _ => unreachable!("the action is not one on parked work"),
        };
        Ok(planned.unwrap_or_else(refused))
    }

    pub(super) fn replay(&mut self, work: Work) {
        self.note_on(&work, "replayed", None);
        // Whoever makes work sees to it at once, but for a stored parcel.
        let due = if work.kind == WorkKind::Arrival { self.now } else { self.now + SWEEP_GRACE };
        self.replace_work(Work { not_before: self.now, turn: Turn::Due(due), failing_since: None, lapses: 0, ..work });
    }

    fn plan_edit(&mut self, mut work: Work, edit: &Edit) -> std::result::Result<Move, Refusal> {
        if edit.payload.is_some() || edit.address.is_some() {
            let Call { mut body, operation, shapes } = self.call_in(&work, "has a payload and an address")?;
            if let Some(payload) = &edit.payload {
                body.message = payload.request(shapes, operation, &body.message).map_err(|error| error.0)?;
            }
            body.corrected = edit.address.clone().or(body.corrected).filter(|address| !address.is_empty());
            work.body = codec::encode(&body);
            self.weight += work.body.len();
        }
        let (owner, keeps_payload, replay) = (work.id.owner, edit.payload.is_some(), edit.replay);
        let Some(assignment) = edit.variable.clone() else {
            self.conclude_edit(work, keeps_payload, replay, &mut Output::default());
            return Ok(obeyed(Obedience::Done(self.instances.status_of(owner))));
        };
        let call = (work.kind == WorkKind::Call).then(|| token(&work));
        Ok(intervene(owner, Intervention::Set { assignment, call }, Rest::Edit { work, keeps_payload, replay }))
    }

    /// If setting a variable has made the call up afresh, that gives the parked row its message.
    pub(super) fn conclude_edit(&mut self, mut work: Work, keeps_payload: bool, replay: bool, output: &mut Output) {
        let is_remade = |effect: &mut Effect| matches!(effect, Effect::Call(call) if call.token == token(&work));
        let remade = output.effects.extract_if(.., is_remade).next().filter(|_| !keeps_payload);
        let mut changed = Vec::new();
        if let Ok(Call { mut body, .. }) = self.call_in(&work, "") {
            changed.extend((keeps_payload || remade.is_some()).then(|| "the payload".to_owned()));
            changed.extend(
                body.corrected.as_deref().map(|it| format!("the address is {}", address::without_credentials(it))),
            );
            if let Some(Effect::Call(call)) = remade {
                body.message = call.message;
                work.body = codec::encode(&body);
            }
        }
        self.note_on(&work, "edited", Some(changed.join("; ")).filter(|detail| !detail.is_empty()));
        if replay { self.replay(work) } else { self.replace_work(work) }
    }

    fn plan_answer(&mut self, work: Work, payload: Option<&Correction>) -> std::result::Result<Move, Refusal> {
        let Call { operation, shapes, .. } = self.call_in(&work, "can be answered")?;
        let message = match payload {
            Some(payload) => payload.reply(shapes, operation).map_err(|error| error.0)?,
            None if operation.output.is_none() => Message::default(),
            None => return Err(format!("{} has a reply, so give its payload", operation.name)),
        };
        let event = Event::Answer { token: token(&work), response: Ok(message) };
        Ok(Move::Fire(work.id.owner, event, Then::Order(Box::new(Rest::Remove(work, Some("answered"))))))
    }

    fn plan_fault(&mut self, work: Work, new: &NewFault) -> std::result::Result<Move, Refusal> {
        if work.kind == WorkKind::Arrival {
            return Err("it is mail from another domain, so it can only be replayed or discarded".into());
        }
        let call = self.call_in(&work, "can fault with data");
        let name = fault_name(new.name.as_deref(), call.as_ref().ok().map(|call| call.operation))?;
        let explanation = new.message.as_deref().or(work.error()).unwrap_or_default();
        let explanation = format!("raised by an operator: {}", without_forbidden(explanation));
        let data = new.data.as_ref().map(|data| {
            let Call { operation, shapes, .. } = call?;
            let data = parse_json(data.as_bytes()).map_err(|error| format!("the fault's data is not JSON: {error}"))?;
            let whole = json!({ "fault": name.local, "namespace": name.namespace, "data": data }).to_string();
            let read = json::read_fault(shapes, operation, whole.as_bytes()).ok_or("that is no fault")?;
            read.data.ok_or(format!("the data does not fit {name} {}", read.explanation))
        });
        let fault = Box::new(Fault { data: data.transpose()?, name, explanation });
        Ok(intervene(work.id.owner, Intervention::Raise { token: token(&work), fault }, Rest::Remove(work, None)))
    }

    /// An instance cannot go on without a piece of its work.
    fn plan_discard(&mut self, work: Work) -> Result<Move> {
        let (owner, process) = (work.id.owner, work.process.and_then(|process| self.catalog.process(process)));
        let sender =
            process.and_then(|it| it.program.domains.iter().position(|name| Some(name) == work.domain.as_ref()));
        if let Some(process) = process.filter(|_| sender.is_some() && self.instances.status_of(owner).is_none()) {
            self.instances.open_or_admit(owner, process, self.catalog)?;
        }
        if self.instances.has_ended(owner) || self.instances.status_of(owner).is_none() {
            self.remove_work(work.id);
            return Ok(obeyed(Obedience::Done(self.instances.status_of(owner))));
        }
        let reason = format!("an operator discarded its parked {}", work.kind.name());
        Ok(self.terminate(owner, reason, sender.map(|it| DomainId(it as u32)), Rest::Remove(work, Some("discarded"))))
    }

    fn call_in(&self, work: &Work, privilege: &str) -> std::result::Result<Call<'a>, Refusal> {
        let process = work.process.and_then(|process| self.catalog.process(process));
        let Some((process, link)) = process.zip(work.partner).filter(|_| work.kind == WorkKind::Call) else {
            return Err(format!("only a call {privilege}, and this is parked as a {}", work.kind.name()));
        };
        let body: CallBody = codec::decode(&work.body, "the call").map_err(|error| error.to_string())?;
        let operation = &process.program.services[process.partner(link).1.service].operations[body.operation];
        Ok(Call { body, operation, shapes: &process.program.shapes })
    }
}

/// A name with no namespace is that of a fault which the operation declares.
fn fault_name(given: Option<&str>, operation: Option<&Operation>) -> std::result::Result<QName, Refusal> {
    let given = given.unwrap_or("invokeFailure");
    if let Some((namespace, local)) = given.strip_prefix('{').and_then(|rest| rest.split_once('}'))
        && is_element_name(namespace, local)
    {
        return Ok(QName::new(namespace, local));
    }
    let declared = operation.into_iter().flat_map(|operation| &operation.faults).map(|fault| fault.name.clone());
    let known: Vec<_> = declared.chain([QName::new(STAFFEL_NAMESPACE, "invokeFailure")]).collect();
    known.iter().find(|name| name.local == given).cloned().ok_or_else(|| {
        let known: Vec<_> = known.iter().map(|name| &*name.local).collect();
        format!("no fault {given} is declared here; use {}, or write any name as {{namespace}}name", known.join(", "))
    })
}

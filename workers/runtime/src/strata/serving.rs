//! Taking in what has been written into a space for the engine, and writing the replies of processes.

use std::collections::BTreeMap;

use staffel_bpel::model::{Fault, Response, SpaceAddress};
use staffel_net::{Requester, STAFFEL_NAMESPACE, SpaceRequester};
use staffel_space::{Work, WorkKind};
use staffel_tuples::{Field, Halt, Link, Page, Row, Tuple, Until};
use staffel_xml::QName;
use uuid::Uuid;

use super::batch::Batch;
use crate::ad_hoc::RESULTS;
use crate::calls::call_of_key;
use crate::catalog::DeadEnd;
use crate::codec::{self, AnswerBody, MessageBody};
use crate::spaces::message::{self, DONE, FAULT, Head, REPLY};
use crate::spaces::tending;
use crate::spaces::usage::User;

/// For each template. The rest are taken by the next batch.
const TUPLES_PER_TENDING_MAX: usize = 256;
const BYTES_PER_TENDING_MAX: usize = 1 << 20;

impl Batch<'_> {
    pub(super) fn tend(&mut self, space: &str) -> Result<(), Halt> {
        let users = self.catalog.spaces.of(space).iter().filter(|_| self.lack_of_room().is_none());
        let requests = users.flat_map(|user| tending::requests_for(user).into_iter().map(move |it| (it, Some(user))));
        let wanted: Vec<_> = tending::answers().map(|template| (template, None)).chain(requests).collect();
        let pages: Vec<_> = self.spaces.attempt(|shelf| {
            let page =
                |(template, _): &(_, _)| shelf.page(space, template, TUPLES_PER_TENDING_MAX, BYTES_PER_TENDING_MAX);
            wanted.iter().map(page).collect::<Vec<_>>().into_iter().collect()
        })?;
        // In the order of writing, up to where a search was cut short, and by the newest version that takes each.
        let horizon = pages.iter().filter_map(Page::cut_at).min();
        let found = pages.into_iter().zip(&wanted).rev();
        let found = found.flat_map(|(page, (_, user))| page.rows.into_iter().map(|row| (row.position, (row, *user))));
        let found: BTreeMap<_, _> =
            found.filter(|(position, _)| horizon.is_none_or(|last| *position <= last)).collect();
        for (Row { position, tuple, .. }, user) in found.values() {
            self.spaces.shelf.remove(*position);
            match user {
                Some(user) => self.take_request(space, user, tuple),
                None => self.pass_on_answer(space, tuple.clone()),
            }
        }
        if found.is_empty() { Err(Halt::NoMatch) } else { Ok(()) }
    }

    /// Its instance is not locked, so it goes by way of the outbox.
    pub(super) fn pass_on_answer(&mut self, space: &str, answer: Tuple) {
        let Some(call) = call_of_key(Head::of(&answer).id) else {
            return self.spaces.shelf.write(space, message::refused(&answer), None);
        };
        let answer = serde_json::to_string(&answer).expect("its keys are strings");
        let body = codec::encode(&AnswerBody { space: space.to_owned(), call: call.serial, answer });
        self.add_work(Work { body, ..self.row_apart(call.owner, WorkKind::Reply) });
    }

    /// From here on it is a stored message like any other.
    fn take_request(&mut self, space: &str, user: &User, request: &Tuple) {
        let (head, content, service) = (Head::of(request), message::content(request), &user.service().name.local);
        let reply_to = SpaceRequester {
            address: SpaceAddress { space: space.into(), service: user.name.clone() },
            service: service.clone(),
            operation: head.operation.into(),
            format: message::format_of(content),
            sender: head.from.into(),
            id: head.id.into(),
            pattern: head.pattern.into(),
        };
        match self.store_request(service, head.operation, content, &reply_to) {
            Ok(false) if !head.from.is_empty() => {
                self.spaces.shelf.write(space, head.answer(DONE, service).with("".into()), None);
            }
            Ok(_) => {}
            Err(explanation) => {
                tracing::warn!(space, service, why = explanation, "a request in a space was refused");
                self.spaces.shelf.write(space, message::refused(request), None);
                let fault = Fault { name: QName::new(STAFFEL_NAMESPACE, "requestRefused"), data: None, explanation };
                self.reply_in_space(&reply_to, None, &Err(fault));
            }
        }
    }

    /// Returns whether the operation has a reply.
    fn store_request(
        &mut self,
        service: &str,
        name: &str,
        content: &Field,
        reply_to: &SpaceRequester,
    ) -> Result<bool, String> {
        let mut readings = self.catalog.offers(service).iter().filter_map(|offer| {
            let operation = offer.service().operations.iter().find(|operation| operation.name == name)?;
            Some(message::read_request(offer.program(), operation, content).map(|message| (operation, message)))
        });
        let newest = readings.next().ok_or_else(|| format!("{service} has no operation {name:.100}"))?;
        let (operation, message) = newest.or_else(|why| readings.find_map(Result::ok).ok_or(why))?;
        let message_type = operation.input.name.clone();
        let routing = self.catalog.route(service, name, &message_type, &message, None);
        if let Some(DeadEnd::Undeployed(why) | DeadEnd::Unroutable(why)) = routing.dead_end {
            return Err(why);
        }
        let requester = operation.output.as_ref().map(|_| Requester::Space(Box::new(reply_to.clone())));
        let body = MessageBody { message_type, message, requester, request: None, trace: None, remark: None };
        let id = self.worker.world.new_id();
        self.add_message(id, (service, name), &body, &routing.keys);
        self.add_work(self.routing_of(id));
        Ok(operation.output.is_some())
    }

    pub(super) fn reply_in_space(&mut self, to: &SpaceRequester, instance: Option<Uuid>, response: &Response) {
        let SpaceRequester { address, service, operation, format, sender, id, pattern } = to;
        let own = instance.and_then(|id| self.instances.if_open(id)).map(|open| open.process.program.clone());
        let programs = own.as_deref().into_iter().chain(self.catalog.offers(service).iter().map(|it| it.program()));
        let mut contents = programs.filter_map(|program| {
            let operations = &program.services.iter().find(|known| known.name.local == *service)?.operations;
            // A fault can be written in the terms of any operation.
            let known = operations.iter().find(|known| known.name == *operation).or(operations.first())?;
            Some(message::write_response(program, known, response, *format))
        });
        let Some(content) = contents.next().filter(|_| !sender.is_empty()) else { return };
        let link = instance.filter(|_| address.space == RESULTS).map(|instance| Link { instance, until: Until::Purge });
        let id = link.map_or_else(|| id.clone(), |link| link.instance.to_string());
        let kind = if response.is_ok() { REPLY } else { FAULT };
        let head = Head { kind, service: &address.service, to: sender, operation, id: &id, from: service, pattern };
        self.spaces.shelf.write(&address.space, head.with(content), link);
    }
}

//! `reply`, and the open requests that it answers.

use staffel_bpel::model::{ExchangeId, FaultData, PartnerLinkId, Reply};

use super::session;
use crate::marking::Exchange;
use crate::net::PlaceId;
use crate::step::{Fired, Step};
use crate::{Effect, requests};

pub fn fire(reply: &Reply, next: PlaceId, step: &mut Step) -> Fired {
    let (_, operation) = step.own_operation(reply.partner_link, reply.operation);
    let exchange = exchange(reply.partner_link, reply.operation, reply.exchange, step);
    if !requests::is_open(exchange, step) {
        return Err(step
            .fault("missingRequest", format!("no request {} is waiting for a reply", operation.name))
            .into());
    }
    let declared = reply.fault.map(|fault| &operation.faults[fault]);
    let message_type = declared.map(|fault| &fault.message).or(operation.output.as_ref()).expect("it is two-way");
    let mut message = step.compose(&reply.payload, message_type)?;
    step.correlate(&reply.correlations, &message)?;
    let response = match declared {
        None => {
            session::stamp(reply.partner_link, &mut message, step);
            Ok(message)
        }
        Some(declared) => {
            let mut fault = step.named_fault(declared.name.clone(), "the process replied with this fault");
            fault.data = Some(FaultData::Message { message_type: message_type.name.clone(), message });
            Err(*fault)
        }
    };
    let to = requests::close(exchange, step);
    step.emit(Effect::Reply { to, response });
    step.complete(next);
    Ok(())
}

pub fn exchange(link: PartnerLinkId, operation: usize, exchange: ExchangeId, step: &Step) -> Exchange {
    let declarations = &step.net.declarations;
    Exchange {
        partner_link: (step.frame_of(declarations.partner_links[link].scope), link),
        operation,
        exchange: (step.frame_of(declarations.exchanges[exchange].scope), exchange),
    }
}

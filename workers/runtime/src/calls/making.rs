//! Making one call that has been claimed.

use std::time::Duration;

use staffel_bpel::model::Response;
use staffel_net::Requester;
use staffel_space::Work;
use tokio::time::Instant;

use super::breaker::Breaker;
use super::gate::Gate;
use super::http::Attempt;
use super::policy::Rules;
use super::{Failure, address, gateway, idempotency_key};
use crate::catalog::Process;
use crate::codec::{self, CallBody};
use crate::lease::Term;
use crate::task::{Claimed, Letter, Origin, Posting, Task};
use crate::{Trace, Worker};

/// If this panics, the sweep finds the claim with no call under way, and treats it as lapsed.
pub async fn make(worker: &Worker, work: &Work, call: Claimed, gate: &Gate, term: Term) -> Task {
    let over = |call, result| Task::Called(Box::new((call, result)));
    let (catalog, link) = (worker.catalog(), work.partner.expect("a call has a partner"));
    let process = work.process.and_then(|process| catalog.process(process));
    let Some(process) = process.filter(|process| !process.partner_controls(link).is_paused) else {
        return over(call, Err(Failure::NotStarted));
    };
    if work.id.is_of_queues() {
        return gateway::make(worker, &catalog, process, work, call, (gate, term)).await;
    }
    let body: CallBody = match codec::decode(&work.body, "the call") {
        Ok(body) => body,
        Err(error) => return Task::Park { work: work.id, why: error.to_string(), answer: None, call: Some(call) },
    };
    let (name, partner) = process.partner(link);
    let service = &process.program.services[partner.service];
    let operation = &service.operations[body.operation];
    let trace_id = body.trace.as_ref().map(Trace::id);
    tracing::debug!(instance = %work.id.owner, partner = name, operation = operation.name, trace_id, "calling");

    if let Some(space) = address::space(process, link, &body) {
        return Task::Errand { call, space: space.to_owned() };
    }
    if !address::is_local(&catalog, process, link, &body) {
        return over(call, post(worker, process, work, &body, gate, term).await);
    }
    let (service, input) = (&service.name.local, &operation.input.name);
    let requester = Requester::Instance { instance: work.id.owner, token: call.token() };
    if let Some((application, queue)) = catalog.applications.serving(service, &operation.name) {
        return match application.posting_of_call(queue, worker, operation, &body.message, requester) {
            Ok(body) => {
                let origin = Origin::Call(call);
                Task::Posting(Box::new(Posting { body, generation: None, origin, remembered_for: Duration::ZERO }))
            }
            Err(why) => over(call, Err(Failure::Wrong(why))),
        };
    }
    Task::Letter(Box::new(Letter {
        routing: catalog.route(service, &operation.name, input, &body.message, work.process),
        service: service.clone(),
        operation: operation.name.clone(),
        message_type: input.clone(),
        message: body.message,
        requester: operation.output.as_ref().map(|_| requester),
        request: None,
        origin: Origin::Call(call),
        trace: body.trace,
        remark: None,
    }))
}

async fn post(
    worker: &Worker,
    process: &Process,
    work: &Work,
    body: &CallBody,
    gate: &Gate,
    term: Term,
) -> Result<Response, Failure> {
    let link = work.partner.expect("a call has a partner");
    let url = address::resolve(process, link, body, &worker.settings)?;
    let (program, (_, partner)) = (&*process.program, process.partner(link));
    let attempt = Attempt {
        url,
        is_assigned: body.goes_where_assigned(),
        key: idempotency_key(work.id),
        trace: body.trace.as_ref(),
        program,
        partner,
        operation: &program.services[partner.service].operations[body.operation],
    };
    let is_to_partner = body.address.is_none() && body.corrected.is_none();
    watched(worker, process, work, is_to_partner, (gate, term), attempt.make(&*worker.world, &body.message)).await
}

/// Makes an attempt, unless the worker or the partner is in no state for it, and notes how it went. A call to an
/// address of its own says nothing of the partner's health.
pub async fn watched(
    worker: &Worker,
    process: &Process,
    work: &Work,
    is_to_partner: bool,
    (gate, term): (&Gate, Term),
    attempt: impl Future<Output = Result<Response, Failure>>,
) -> Result<Response, Failure> {
    let link = work.partner.expect("a call has a partner");
    if !worker.lease.has_lasted(term) {
        return Err(Failure::NotStarted);
    }
    if is_to_partner
        && !gate.with_breaker(process, link, Breaker::admits)
        && Rules::of(process, work, &worker.settings).may_spare(work)
    {
        return Err(Failure::Spared);
    }
    worker.metrics.calls.inc();
    let (start, result) = (Instant::now(), attempt.await);
    gate.durations.observe(start.elapsed().as_secs_f64());
    if result.is_err() {
        worker.metrics.count_failure(&process.partner_controls(link).subject);
    }
    if is_to_partner {
        gate.with_breaker(process, link, |breaker| match &result {
            Err(Failure::NoEffect(why) | Failure::Unknown(why)) => breaker.note_failure(why, work.not_before),
            _ => breaker.note_answer(work.not_before),
        });
    }
    result
}

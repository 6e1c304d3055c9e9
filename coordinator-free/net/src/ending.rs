//! How an instance ends, in every domain that it has been to.

use staffel_bpel::model::Fault;
use staffel_xml::QName;

use crate::abroad::Domains;
use crate::abroad::mail::Note;
use crate::activities::inbound;
use crate::lifecycle::Outcome;
use crate::step::Step;
use crate::{ActivityId, Effect, Ending, FrameId, STAFFEL_NAMESPACE, order, requests};

pub fn leave_process(outcome: Outcome, step: &mut Step) {
    requests::refuse(FrameId::PROCESS, &outcome, step);
    let (ending, event, fault) = match outcome {
        // Its data has gone to the callers, and is nobody else's business.
        Outcome::Fault(fault) => {
            (Ending::Faulted(fault.name.clone()), "faulted", Some(Box::new(Fault { data: None, ..*fault })))
        }
        _ => (Ending::Completed, "completed", None),
    };
    step.record_for(ActivityId(0), event, fault.as_ref().map(|fault| fault.name.local.clone()));
    follow(ending, fault, Domains::NONE, step);
}

/// Ends the instance at once, with no handler run.
pub fn terminate(why: String, step: &mut Step) {
    step.record_for(ActivityId(0), "terminated", Some(why.clone()));
    let fault = step.named_fault(QName::new(STAFFEL_NAMESPACE, "processTerminated"), why);
    follow(Ending::Terminated, Some(fault), Domains::NONE, step);
}

/// Ends it here, and tells those who have not been told. After an `exit`, no one domain may know them all.
pub fn follow(ending: Ending, fault: Option<Box<Fault>>, told: Domains, step: &mut Step) {
    if step.marking.head.opening.is_some() || !step.marking.head.requests.is_empty() {
        let outcome = fault.clone().map_or(Outcome::Done { successful: true }, Outcome::Fault);
        requests::refuse_here(None, &requests::refusal(&outcome, step), step);
    }
    std::mem::take(&mut step.marking.head.undecided).into_iter().for_each(|message| inbound::give_back(message, step));
    let visited = step.marking.head.news.visited;
    for to in (visited - told - step.here()).iter() {
        step.tell(to, Note::End { ending: ending.clone(), fault: fault.clone(), told: told | visited });
    }
    order::end(step);
    step.ahead.clear();
    step.marking.clear_frames();
    let head = &mut step.marking.head;
    head.ending = Some(ending);
    head.agenda.clear();
    head.awaiting_start.clear();
    head.forgettings.clear();
    step.output.effects.extend(head.continuation.take().map(Effect::Cancel));
    step.output.effects.extend(head.conversations.drain(..).map(Effect::Release));
}

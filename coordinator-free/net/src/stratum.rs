//! The firing function.

use jiff::Timestamp;
use uuid::Uuid;

use crate::abroad::loans::{self, Purpose};
use crate::abroad::sending::Outgoing;
use crate::abroad::{arrival, data};
use crate::activities::{
    assign, branch, choice, compensate, events, flow, for_each, inbound, invoke, isolation, links, opening, reply,
    scope, throw, validate,
};
use crate::frame::{Token, Wait};
use crate::net::{Action, Cell, Transition};
use crate::step::{Fired, Halt, Step};
use crate::{
    Call, Effect, Event, FrameId, Marking, Missing, Net, Output, Program, TokenId, Verdict, chain, intervention,
    lifecycle, order,
};

/// After this many firings a stratum ends early and goes on in a later one.
pub const FIRINGS_PER_STRATUM_MAX: usize = 4096;
/// This many bytes to be stored count as one more firing, so that a fan-out of large values is spread out too.
const BYTES_PER_FIRING: usize = 4096;

/// Everything that one event lets an instance do, up to the point where it must wait.
pub struct Stratum {
    instance: Uuid,
    event: Event,
    verdict: Option<Verdict>,
    /// How many notes of the event's mail have taken effect.
    notes_read: usize,
    outgoing: Outgoing,
    budget: usize,
    /// What its firings have added to the commit, in values and messages.
    bytes: usize,
    is_late: Box<dyn Fn() -> bool + Send + Sync>,
}

impl Stratum {
    pub fn new(instance: Uuid, event: Event, budget: usize) -> Stratum {
        Stratum {
            instance,
            event,
            verdict: None,
            notes_read: 0,
            outgoing: Outgoing::default(),
            budget,
            bytes: 0,
            is_late: Box::new(|| false),
        }
    }

    /// Also ends it early once this holds, since the budget cannot tell how long a firing takes.
    pub fn until(self, is_late: impl Fn() -> bool + Send + Sync + 'static) -> Stratum {
        Stratum { is_late: Box::new(is_late), ..self }
    }

    /// Fires until the instance must wait. If tuples are missing, supply them and call again: nothing is repeated.
    pub fn fire(
        &mut self,
        program: &Program,
        net: &Net,
        marking: &mut Marking,
        now: Timestamp,
        output: &mut Output,
    ) -> Result<Verdict, Missing> {
        let token = Token::new(net.process.place, FrameId::PROCESS);
        let (instance, outgoing) = (self.instance, &mut self.outgoing);
        let mut step = Step { program, net, marking, output, outgoing, instance, now, token, ahead: Vec::new() };
        let verdict = match &self.verdict {
            Some(verdict) => verdict.clone(),
            None => self.verdict.insert(apply(&self.event, &mut self.notes_read, &mut step)?).clone(),
        };
        // Tokens left from the last stratum keep their turn.
        step.marking.head.agenda.extend(step.ahead.drain(..));
        loop {
            self.bytes += data::ship(&mut step)?;
            let has_budget = self.budget > self.bytes / BYTES_PER_FIRING && !step.marking.is_suspended();
            let Some(token) = step.marking.head.agenda.pop_front_if(|_| has_budget) else {
                if order::report(&mut step) { continue } else { break }
            };
            let (effects, written) = (step.output.effects.len(), step.marking.written_bytes);
            if let Err(missing) = move_token(token, &mut step) {
                step.marking.head.agenda.push_front(token);
                return Err(missing);
            }
            while let Some(token) = step.ahead.pop() {
                step.marking.head.agenda.push_front(token);
            }
            let sent: usize = step.output.effects[effects..].iter().map(weight).sum();
            self.bytes = (self.bytes + sent + step.marking.written_bytes).saturating_sub(written);
            self.budget = if (self.is_late)() { 0 } else { self.budget - 1 };
        }
        if !step.marking.head.agenda.is_empty() && step.marking.head.continuation.is_none() {
            let token = TokenId { frame: FrameId::PROCESS, serial: step.new_serial() };
            step.marking.head.continuation = Some(token);
            step.emit(Effect::Continue(token));
        }
        step.seal();
        Ok(verdict)
    }
}

fn weight(effect: &Effect) -> usize {
    match effect {
        Effect::Call(Call { message, .. }) | Effect::Reply { response: Ok(message), .. } => message.weight(),
        _ => 0,
    }
}

fn apply(event: &Event, notes_read: &mut usize, step: &mut Step) -> Result<Verdict, Missing> {
    if step.marking.ending().is_some() {
        return Ok(Verdict::Stale);
    }
    let fired = match event {
        Event::Start { inlet, incoming, conversations } => {
            step.marking.head.conversations.clone_from(conversations);
            opening::begin(*inlet, incoming, step);
            scope::enter_process(step);
            Ok(())
        }
        Event::Operator(order) => return intervention::apply(order, step),
        Event::Mail { from, mail } => Ok(arrival::read(*from, mail, notes_read, step)?),
        Event::Message { receivers, incoming } => {
            step.marking.require_pages(receivers.iter().map(|receiver| receiver.token.frame.page()))?;
            for receiver in receivers {
                step.marking.reach(receiver.token.frame)?;
            }
            let mut live = Vec::new();
            for receiver in receivers {
                if focus(receiver.token, step)? && choice::is_current(*receiver, step) {
                    live.push(*receiver);
                }
            }
            if live.is_empty() {
                return Ok(Verdict::Stale);
            }
            inbound::deliver(&live, incoming, step)
        }
        Event::Due(token) if step.marking.head.continuation == Some(*token) => {
            step.marking.head.continuation = None;
            step.emit(Effect::Cancel(*token));
            Ok(())
        }
        Event::Signal(signal) => {
            order::receive(signal.clone(), step);
            Ok(())
        }
        Event::Answer { token, .. }
        | Event::Failure { token, .. }
        | Event::Conflict { token, .. }
        | Event::Due(token)
            if !focus(*token, step)? =>
        {
            return Ok(Verdict::Stale);
        }
        Event::Answer { token, response } => invoke::answer(*token, response, step),
        Event::Conflict { token, earlier } => {
            order::ask(token.serial, earlier, step);
            Ok(())
        }
        Event::Failure { token, explanation } => match invoke::fail(*token, explanation, step) {
            Some(fault) => Err(fault.into()),
            None => return Ok(Verdict::Unhandled),
        },
        Event::Due(token) => match step.resting(*token).map(|rest| &rest.wait) {
            Some(&Wait::Choice { alarm: Some(alarm), .. }) => choice::ring(*token, alarm, step),
            Some(Wait::Alarm { .. }) => events::ring(*token, step),
            _ => return Ok(Verdict::Stale),
        },
    };
    conclude(fired, step).map(|()| Verdict::Taken)
}

/// Turns to a resting token. False if it is gone, or is dead and has now been removed.
pub fn focus(id: TokenId, step: &mut Step) -> Result<bool, Missing> {
    if !step.marking.reach(id.frame)? {
        return Ok(false);
    }
    let Some(rest) = step.resting(id) else { return Ok(false) };
    step.token = Token::new(rest.place, id.frame);
    let live = step.is_live(id.frame);
    if !live {
        step.terminate_resting(id);
    }
    Ok(live)
}

fn move_token(token: Token, step: &mut Step) -> Result<(), Missing> {
    let transition = step.net.transition(token.place);
    let may_move = match transition.action {
        // The frame may be one whose ancestors are gone.
        Action::Admit => {
            step.marking.require_pages([token.frame.page()])?;
            step.marking.find(token.frame).is_some()
        }
        // Links and loans still work in a stopped frame, since those who use them may lie in a handler that runs on.
        Action::Stop | Action::Settle | Action::Link(_) | Action::AwaitLinks { .. } | Action::UseLoans => {
            step.marking.reach(token.frame)?
        }
        _ => step.marking.reach(token.frame)? && step.is_live(token.frame),
    };
    if !may_move {
        return Ok(());
    }
    step.token = token;
    let destination = step.destination(token);
    if destination != step.here() {
        step.forward(token, destination);
    } else if !loans::defer(&transition.borrows, || Purpose::Fire { truth: token.truth }, step) {
        conclude(fire(transition, step), step)?;
    }
    Ok(())
}

pub fn fire(transition: &Transition, step: &mut Step) -> Fired {
    data::require(transition.reads.iter().map(|slot| (step.value_key(*slot).frame, Cell::Value(*slot))), step)?;
    act(&transition.action, step)
}

fn act(action: &Action, step: &mut Step) -> Fired {
    match action {
        Action::Assign { copies, validated, next } => assign::fire(copies, validated, *next, step)?,
        Action::Validate { variables, next } => validate::fire(variables, *next, step)?,
        Action::Branch { branches, otherwise, round } => branch::fire(branches, *otherwise, *round, step)?,
        Action::Choose(choice) => choice::open(choice, step)?,
        Action::Rekey { choice } => choice::rekey(*choice, step),
        Action::Empty { next } => step.complete(*next),
        Action::Exit => throw::exit(step),
        Action::Invoke { invoke, .. } => invoke::call(invoke, step)?,
        Action::Reply { reply, next } => reply::fire(reply, *next, step)?,
        Action::Rethrow => return Err(throw::caught(step).into()),
        Action::Throw { name, variable } => return Err(throw::fault(name, *variable, step)?.into()),
        Action::EnterScope(entry) => _ = scope::enter(*entry, step.token.frame, step),
        Action::Initialise { copies, next } => scope::initialise(copies, *next, step),
        Action::Begin { next } => scope::begin(*next, step)?,
        Action::Propagate => scope::propagate(step),
        Action::Finish => scope::finish(step)?,
        Action::Stop => lifecycle::sweep(step)?,
        Action::Settle => lifecycle::settle(step),
        Action::Compensate { region, owner, target } => compensate::start(*region, *owner, *target, step),
        Action::CompensateNext => compensate::next(step)?,
        Action::Discard => chain::discard_first(step),
        Action::Listen { region, handlers, body } => events::listen(*region, handlers, *body, step),
        Action::Alarm(alarm) => events::set_alarm(alarm, step)?,
        Action::StopListening { elsewhere } => events::stop_listening(elsewhere, step),
        Action::EndRun => events::end_run(step),
        Action::Isolate(isolation) => isolation::enter(isolation, step)?,
        Action::Admit => isolation::admit(step)?,
        Action::Lend => loans::lend(step)?,
        Action::UseLoans => loans::use_them(step)?,
        Action::Fork { region, branches } => flow::fork(*region, branches, step),
        Action::Merge => flow::merge(step),
        Action::EnterForEach { region, first, last, completion } => {
            for_each::enter(*region, first, last, completion.as_ref(), step)?;
        }
        Action::StartBranch => for_each::start_branch(step)?,
        Action::EndBranch => for_each::end_branch(step)?,
        Action::Join { targets, enter, skip } => links::join(targets, *enter, *skip, step)?,
        Action::SetLinks { sources, next } => links::set(sources, *next, step)?,
        Action::Link(link) => links::learn(step.token.frame, *link, step.token.truth, step),
        Action::Skip { paths, next } => links::skip(paths, *next, step),
        Action::AwaitLinks { links, then } => links::await_links(links, *then, step),
    }
    Ok(())
}

pub fn conclude(fired: Fired, step: &mut Step) -> Result<(), Missing> {
    match fired {
        Ok(()) => Ok(()),
        Err(Halt::Missing(missing)) => Err(missing),
        Err(Halt::Fault(mut fault)) => {
            step.record_fault(&mut fault);
            lifecycle::raise(step.token.frame, fault, step);
            Ok(())
        }
    }
}

//! The read arcs of a transition: every value that it may look at.

use staffel_bpel::model::{Copy, Expression, From, Payload, Timer, To, ValueRef, VariableId};

use crate::net::Action;
use crate::{Net, SlotId};

pub fn of(action: &Action, net: &Net) -> Vec<SlotId> {
    let mut reads = Reads { net, slots: Vec::new() };
    match action {
        Action::Assign { copies, validated, .. } => {
            copies.iter().for_each(|copy| reads.copy(copy));
            validated.iter().for_each(|variable| reads.variable(*variable));
        }
        Action::Initialise { copies, .. } => copies.iter().for_each(|copy| reads.copy(copy)),
        Action::Validate { variables, .. } => variables.iter().for_each(|variable| reads.variable(*variable)),
        Action::Branch { branches, .. } => reads.expressions(branches.iter().map(|(condition, _)| condition)),
        Action::Choose(choice) => {
            reads.expressions(choice.alarms.iter().map(|(timer, _)| timer.expression()));
        }
        Action::Alarm(alarm) => {
            let first = alarm.first.iter().map(Timer::expression);
            reads.expressions(first.chain(&alarm.every));
        }
        Action::Invoke { invoke, .. } => reads.payload(&invoke.input),
        Action::Reply { reply, .. } => reads.payload(&reply.payload),
        Action::Throw { variable, .. } => variable.iter().for_each(|variable| reads.variable(*variable)),
        Action::EnterForEach { first, last, completion, .. } => {
            reads
                .expressions([first, last].into_iter().chain(completion.iter().map(|completion| &completion.branches)));
        }
        Action::SetLinks { sources, .. } => reads.expressions(sources.iter().flat_map(|(_, condition)| condition)),
        Action::Empty { .. }
        | Action::Exit
        | Action::Rethrow
        | Action::Rekey { .. }
        | Action::EnterScope(_)
        | Action::Begin { .. }
        | Action::Propagate
        | Action::Compensate { .. }
        | Action::CompensateNext
        | Action::Discard
        | Action::Listen { .. }
        | Action::StopListening { .. }
        | Action::Lend
        | Action::UseLoans
        | Action::EndRun
        | Action::Isolate(_)
        | Action::Admit
        | Action::Finish
        | Action::Stop
        | Action::Settle
        | Action::Fork { .. }
        | Action::Merge
        | Action::StartBranch
        | Action::EndBranch
        | Action::Join { .. }
        | Action::Link(_)
        | Action::Skip { .. }
        | Action::AwaitLinks { .. } => {}
    }
    reads.slots.sort_unstable();
    reads.slots.dedup();
    reads.slots
}

struct Reads<'a> {
    net: &'a Net,
    slots: Vec<SlotId>,
}

impl Reads<'_> {
    fn copy(&mut self, copy: &Copy) {
        match &copy.from {
            From::Message(variable) => self.variable(*variable),
            From::Value { value, query } => self.value(*value, query.as_ref()),
            From::Expression(expression) => self.expressions([expression]),
            From::Element(_) | From::Text(_) | From::MyRole(_) | From::PartnerRole(_) => {}
        }
        match &copy.to {
            To::Value { value, query } => self.value(*value, query.as_ref()),
            To::Expression { value, expression } => self.value(*value, Some(expression)),
            To::Message(_) | To::PartnerRole(_) => {}
        }
    }

    fn payload(&mut self, payload: &Payload) {
        match payload {
            Payload::None => {}
            Payload::Variable(variable) => self.variable(*variable),
            Payload::Parts(parts) => parts.iter().for_each(|(_, variable)| self.variable(*variable)),
        }
    }

    fn variable(&mut self, variable: VariableId) {
        self.slots.extend(self.net.slots_of(variable));
    }

    fn value(&mut self, value: ValueRef, path: Option<&Expression>) {
        self.slots.push(self.net.slot(value));
        self.expressions(path);
    }

    fn expressions<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expression>) {
        for expression in expressions {
            let values = expression.variables.iter().chain(expression.properties.iter().map(|call| &call.value));
            self.slots.extend(values.map(|value| self.net.slot(*value)));
            expression.messages.iter().for_each(|index| self.variable(expression.variables[*index].variable));
        }
    }
}

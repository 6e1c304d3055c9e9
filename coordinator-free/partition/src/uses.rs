//! Which values a node reads and writes.

use std::collections::BTreeSet;

use staffel_bpel::model::{
    ActivityKind, Declarations, Expression, From, Payload, Timer, To, ValueRef, VariableId, VariableKind,
};
use staffel_bpel::placement::Subject;

use crate::tree::Tree;

/// A variable, and one of its parts.
pub type Slot = (VariableId, usize);

#[derive(Clone, Default)]
pub struct Uses {
    /// Without those that it has just written itself.
    pub reads: BTreeSet<Slot>,
    pub writes: BTreeSet<Slot>,
}

pub fn slots(declarations: &Declarations, variable: VariableId) -> impl Iterator<Item = Slot> + use<> {
    let parts = match &declarations.variables[variable].kind {
        VariableKind::Message(message) => message.parts.len(),
        VariableKind::Value(_) => 1,
    };
    (0..parts).map(move |part| (variable, part))
}

pub fn payload_variables(payload: &Payload) -> Vec<VariableId> {
    match payload {
        Payload::None => Vec::new(),
        Payload::Variable(variable) => vec![*variable],
        Payload::Parts(parts) => parts.iter().map(|(_, variable)| *variable).collect(),
    }
}

/// Collects uses, in the order in which they happen.
pub struct Recorder<'p> {
    declarations: &'p Declarations,
    pub uses: Uses,
    /// Also the messages that have no parts.
    variables: BTreeSet<VariableId>,
}

impl<'p> Recorder<'p> {
    pub fn new(tree: &Tree<'p>) -> Recorder<'p> {
        Recorder { declarations: &tree.process.declarations, uses: Uses::default(), variables: BTreeSet::new() }
    }

    /// Every variable that the node's home gets to see through it.
    pub fn variables_of(tree: &Tree, node: usize) -> BTreeSet<VariableId> {
        let mut recorder = Recorder::new(tree);
        recorder.initialisers(tree, node);
        recorder.own(tree, node);
        recorder.links(tree, node);
        let catches = tree.scope(node).into_iter().flat_map(|scope| &scope.catches);
        catches.filter_map(|catch| catch.variable).for_each(|variable| recorder.write_whole(variable));
        recorder.variables
    }

    pub fn initialisers(&mut self, tree: &Tree, node: usize) {
        for initialiser in tree.scope(node).into_iter().flat_map(|scope| &scope.initialisers) {
            self.from(&initialiser.from);
            self.write_whole(initialiser.variable);
        }
    }

    pub fn links(&mut self, tree: &Tree, node: usize) {
        self.expressions(tree.sources(node).iter().flat_map(|source| &source.transition_condition));
    }

    /// What it does itself, apart from what every scope and every source of a link does.
    pub fn own(&mut self, tree: &Tree, node: usize) {
        match (tree.subject(node), tree.kind(node)) {
            (Subject::OnEvent(handler), _) => self.receive(&handler.inbound.payload),
            (Subject::OnAlarm(handler), _) => {
                self.expressions(handler.timer.iter().map(Timer::expression).chain(&handler.repeat_every))
            }
            (_, Some(kind)) => self.activity(kind),
            (_, None) => {}
        }
    }

    fn activity(&mut self, kind: &ActivityKind) {
        match kind {
            ActivityKind::Assign { copies, validate } => {
                let targets: Vec<_> = copies.iter().filter_map(|copy| self.copy(&copy.from, &copy.to)).collect();
                targets.into_iter().filter(|_| *validate).for_each(|variable| self.read_whole(variable));
            }
            ActivityKind::ForEach(for_each) => {
                let completion = for_each.completion.iter().map(|completion| &completion.branches);
                self.expressions([&for_each.first, &for_each.last].into_iter().chain(completion));
                self.write_whole(for_each.counter);
            }
            ActivityKind::If { branches, .. } => self.expressions(branches.iter().map(|(condition, _)| condition)),
            ActivityKind::Invoke(invoke) => {
                self.send(&invoke.input);
                self.receive(&invoke.output);
            }
            ActivityKind::Pick { on_messages, on_alarms, .. } => {
                self.expressions(on_alarms.iter().map(|(timer, _)| timer.expression()));
                on_messages.iter().for_each(|(inbound, _)| self.receive(&inbound.payload));
            }
            ActivityKind::Receive { inbound, .. } => self.receive(&inbound.payload),
            ActivityKind::RepeatUntil { condition, .. } | ActivityKind::While { condition, .. } => {
                self.expressions([condition])
            }
            ActivityKind::Reply(reply) => self.send(&reply.payload),
            ActivityKind::Throw { variable, .. } => variable.iter().for_each(|variable| self.read_whole(*variable)),
            ActivityKind::Validate(variables) => variables.iter().for_each(|variable| self.read_whole(*variable)),
            ActivityKind::Wait(timer) => self.expressions([timer.expression()]),
            ActivityKind::Compensate { .. }
            | ActivityKind::Empty
            | ActivityKind::Exit
            | ActivityKind::Flow { .. }
            | ActivityKind::Rethrow
            | ActivityKind::Scope(_)
            | ActivityKind::Sequence(_) => {}
        }
    }

    /// Returns the variable that it changes.
    fn copy(&mut self, from: &From, to: &To) -> Option<VariableId> {
        self.from(from);
        let (value, path) = match to {
            To::Message(variable) => {
                self.write_whole(*variable);
                return Some(*variable);
            }
            To::Value { value, query } => (value, query.as_ref()),
            To::Expression { value, expression } => (value, Some(expression)),
            To::PartnerRole(_) => return None,
        };
        // Even a copy to a whole part keeps something of the old value, such as its attributes.
        self.read(*value);
        self.expressions(path);
        self.uses.writes.insert((value.variable, value.part));
        Some(value.variable)
    }

    fn from(&mut self, from: &From) {
        match from {
            From::Message(variable) => self.read_whole(*variable),
            From::Value { value, query } => {
                self.read(*value);
                self.expressions(query);
            }
            From::Expression(expression) => self.expressions([expression]),
            From::Element(_) | From::Text(_) | From::MyRole(_) | From::PartnerRole(_) => {}
        }
    }

    fn send(&mut self, payload: &Payload) {
        payload_variables(payload).into_iter().for_each(|variable| self.read_whole(variable));
    }

    pub fn receive(&mut self, payload: &Payload) {
        payload_variables(payload).into_iter().for_each(|variable| self.write_whole(variable));
    }

    fn expressions<'e>(&mut self, expressions: impl IntoIterator<Item = &'e Expression>) {
        for expression in expressions {
            let values = expression.variables.iter().chain(expression.properties.iter().map(|call| &call.value));
            values.for_each(|value| self.read(*value));
            expression.messages.iter().for_each(|index| self.read_whole(expression.variables[*index].variable));
        }
    }

    fn read(&mut self, ValueRef { variable, part }: ValueRef) {
        self.variables.insert(variable);
        if !self.uses.writes.contains(&(variable, part)) {
            self.uses.reads.insert((variable, part));
        }
    }

    fn read_whole(&mut self, variable: VariableId) {
        self.variables.insert(variable);
        slots(self.declarations, variable).for_each(|(variable, part)| self.read(ValueRef { variable, part }));
    }

    pub fn write_whole(&mut self, variable: VariableId) {
        self.variables.insert(variable);
        self.uses.writes.extend(slots(self.declarations, variable));
    }
}

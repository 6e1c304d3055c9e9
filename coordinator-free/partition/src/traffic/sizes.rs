//! How many bytes a value has.

use std::collections::HashMap;

use staffel_bpel::model::{ActivityKind, Content, Copy, From, Payload, To, VariableId, VariableKind};

use crate::tree::Tree;
use crate::uses::{Slot, payload_variables, slots};

const SIMPLE_BYTES: f64 = 100.0;
const DOCUMENT_BYTES: f64 = 1000.0;

pub struct Sizes<'t> {
    tree: &'t Tree<'t>,
    /// As stated or measured, or as taken over by a plain copy.
    known: HashMap<Slot, f64>,
}

impl<'t> Sizes<'t> {
    pub fn of(tree: &'t Tree) -> Sizes<'t> {
        let mut sizes = Sizes { tree, known: HashMap::new() };
        for (variable, parameters) in &tree.process.parameters.variables {
            for slot in slots(&tree.process.declarations, *variable) {
                let stated = parameters.bytes.map(|whole| sizes.part_of(whole, slot));
                sizes.known.extend(parameters.part_bytes.get(&slot.1).copied().or(stated).map(|bytes| (slot, bytes)));
            }
        }
        for node in tree.nodes() {
            if let Some(ActivityKind::Assign { copies, .. }) = tree.kind(node) {
                copies.iter().for_each(|copy| sizes.pass_on(copy));
            }
        }
        sizes
    }

    fn pass_on(&mut self, copy: &Copy) {
        let declarations = &self.tree.process.declarations;
        let pairs: Vec<_> = match (&copy.from, &copy.to) {
            (From::Message(from), To::Message(to)) => {
                slots(declarations, *from).zip(slots(declarations, *to)).collect()
            }
            (From::Value { value: from, query: None }, To::Value { value: to, query: None }) => {
                vec![((from.variable, from.part), (to.variable, to.part))]
            }
            _ => Vec::new(),
        };
        for (from, to) in pairs {
            if let Some(bytes) = self.known.get(&from).copied() {
                self.known.entry(to).or_insert(bytes);
            }
        }
    }

    /// As the node's own parameters have it.
    pub fn stated_at(&self, node: usize, slot: Slot) -> Option<f64> {
        let parameters = self.tree.parameters(node);
        let roles = self
            .tree
            .invoke(node)
            .into_iter()
            .flat_map(|it| [("inputVariable", &it.input), ("outputVariable", &it.output)]);
        let roles = roles.filter(|(_, payload)| payload_variables(payload).contains(&slot.0)).map(|(role, _)| role);
        let mut names = [self.tree.process.declarations.variables[slot.0].name.as_str()].into_iter().chain(roles);
        let whole = names.find_map(|name| parameters.bytes_of.get(name).copied()).or(parameters.bytes)?;
        Some(self.part_of(whole, slot))
    }

    pub fn usual(&self, slot: Slot) -> f64 {
        self.known.get(&slot).copied().unwrap_or_else(|| self.guess(slot))
    }

    pub fn of_variable(&self, node: usize, variable: VariableId) -> f64 {
        let parts = slots(&self.tree.process.declarations, variable);
        parts.map(|slot| self.stated_at(node, slot).unwrap_or_else(|| self.usual(slot))).sum()
    }

    pub fn of_payload(&self, node: usize, payload: &Payload) -> f64 {
        payload_variables(payload).into_iter().map(|variable| self.of_variable(node, variable)).sum()
    }

    fn part_of(&self, whole: f64, slot: Slot) -> f64 {
        let all: f64 = slots(&self.tree.process.declarations, slot.0).map(|slot| self.guess(slot)).sum();
        whole * self.guess(slot) / all.max(SIMPLE_BYTES)
    }

    fn guess(&self, (variable, part): Slot) -> f64 {
        let content = match &self.tree.process.declarations.variables[variable].kind {
            VariableKind::Message(message) => message.parts.get(part).map(|part| &part.content),
            VariableKind::Value(content) => Some(content),
        };
        match content {
            None | Some(Content::Type { simple: Some(_), .. }) => SIMPLE_BYTES,
            Some(_) => DOCUMENT_BYTES,
        }
    }
}

//! Most expressions are only names, as in `$order.body/item/@id`. Walking those takes a fraction of the time.

use xsd_schema::xpath::ast::{AstNode, Axis};

use super::program::Program;
use super::{Host, Selected, Value};
use crate::{Node, QName, Tree};

/// The walk recurses once for each step.
const STEPS_MAX: usize = 32;

pub(super) struct PlainPath {
    /// Without one, it starts at the context node.
    variable: Option<usize>,
    steps: Vec<Step>,
}

enum Step {
    Child(QName),
    Attribute(QName),
}

impl PlainPath {
    pub fn recognise(program: &Program) -> Option<PlainPath> {
        let steps = match program.arena.get(program.root) {
            AstNode::PathExpr(path) if !path.is_absolute && path.steps.len() <= STEPS_MAX => &path.steps[..],
            _ => return Some(PlainPath { variable: Some(program.variable_at(program.root)?), steps: Vec::new() }),
        };
        let (variable, steps) = match program.arena.get(steps[0]) {
            AstNode::Expr(start) => (Some(program.variable_at(start.items[0])?), &steps[1..]),
            _ => (None, steps),
        };
        let steps = steps.iter().map(|&id| {
            let test = program.name_tests.iter().find(|test| test.step == id)?;
            let name = QName::new(&test.namespace, test.local.as_ref()?);
            match program.arena.get(id) {
                AstNode::PathStep(step) if !step.predicates.is_empty() => None,
                AstNode::PathStep(step) if step.axis == Axis::Child => Some(Step::Child(name)),
                AstNode::PathStep(step) if step.axis == Axis::Attribute => Some(Step::Attribute(name)),
                _ => None,
            }
        });
        Some(PlainPath { variable, steps: steps.collect::<Option<_>>()? })
    }

    pub fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }

    /// `None` unless the path starts at exactly one node: anything else needs sorting, or is an error.
    pub fn walk<H: Host>(&self, context: Option<&Tree>, host: &H) -> Result<Option<Value>, H::Error> {
        let Some(variable) = self.variable else { return Ok(context.map(|tree| self.walk_from(tree, tree.root()))) };
        if self.steps.is_empty() {
            return host.variable(variable).map(Some);
        }
        Ok(match host.path_start(variable)? {
            Value::Nodes(nodes) if nodes.len() == 1 => Some(self.walk_from(&nodes[0].tree, nodes[0].node())),
            _ => None,
        })
    }

    fn walk_from(&self, tree: &Tree, start: Node) -> Value {
        let mut found = Vec::new();
        visit(start, &self.steps, &mut |node| found.push(Selected { tree: tree.clone(), id: node.id() }));
        Value::Nodes(found)
    }
}

fn visit(node: Node, steps: &[Step], found: &mut impl FnMut(Node)) {
    let [step @ (Step::Child(name) | Step::Attribute(name)), rest @ ..] = steps else { return found(node) };
    let go_on = |member: Node| {
        if member.has_name(&name.namespace, &name.local) {
            visit(member, rest, found);
        }
    };
    match step {
        Step::Child(_) => node.elements().for_each(go_on),
        Step::Attribute(_) => node.attributes().for_each(go_on),
    }
}

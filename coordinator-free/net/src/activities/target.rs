//! Finding the node that the path of a `to` selects, and making it where that is asked for.

use staffel_bpel::model::{Expression, Fault, ValueRef};
use staffel_xml::{LastStep, Node, NodeId, NodeKind, Selected, Tree, Value, XPath};

use crate::expression::{Variables, miscount};
use crate::step::OrFault;

pub struct Target<'t> {
    pub variables: &'t Variables<'t, 't>,
    pub value: ValueRef,
    pub path: &'t Expression,
    /// Whether the path starts at the value, rather than at a variable.
    pub is_query: bool,
    pub inserts_missing: bool,
}

impl Target<'_> {
    pub fn find(&self, tree: &mut Tree) -> OrFault<NodeId> {
        let mut xpath = &self.path.xpath;
        if let Some(relative) = xpath.relative()
            && !self.starts_at_root(xpath, tree)?
        {
            xpath = relative;
        }
        let nodes = self.reach(xpath, tree)?;
        let [node] = &nodes[..] else {
            return Err(miscount("to", self.path, nodes.len(), Some(tree), self.variables.step));
        };
        let is_target = node.tree.is_same(tree) && node.node().kind() != NodeKind::Other;
        if is_target { Ok(node.id) } else { Err(self.outside()) }
    }

    /// Whether an absolute path is meant as the standard means it, with the value's own element as its first step.
    fn starts_at_root(&self, xpath: &XPath, tree: &Tree) -> OrFault<bool> {
        match xpath.split_last_step() {
            Some((rest, _)) if rest.source() != "/" => self.starts_at_root(rest, tree),
            _ => Ok(!self.select(xpath, tree)?.is_empty()),
        }
    }

    fn reach(&self, xpath: &XPath, tree: &mut Tree) -> OrFault<Vec<Selected>> {
        let nodes = self.select(xpath, tree)?;
        let is_lenient = self.variables.step.net.declarations.ode.is_lenient;
        let may_make = |step: &LastStep| self.inserts_missing || is_lenient && *step == LastStep::Text;
        if !nodes.is_empty() || !(self.inserts_missing || is_lenient) {
            return Ok(nodes);
        }
        let Some((rest, step)) = xpath.split_last_step().filter(|(_, step)| may_make(step)) else { return Ok(nodes) };
        let parents = self.reach(rest, tree)?;
        let parent = match &parents[..] {
            [parent] if parent.tree.is_same(tree) && parent.node().kind() == NodeKind::Element => parent.node(),
            _ => return Ok(nodes),
        };
        let new = match step {
            LastStep::Child(name) => Ok(Selected::root(Tree::element(name, ""))),
            LastStep::Attribute(name) => Selected::attribute(name, ""),
            LastStep::Text => Ok(Selected::text(" ")),
        };
        let grown =
            new.and_then(|new| parent.with_members(&parent.members().chain([new.node()]).collect::<Vec<Node>>()));
        let grown = grown.map_err(|why| self.fault(&why))?;
        if !tree.has_room_for(parent.id(), grown.root()) {
            return Err(self.fault("the missing nodes would be nested too deeply"));
        }
        tree.replace_element(parent.id(), grown.root(), false);
        self.select(xpath, tree)
    }

    fn select(&self, xpath: &XPath, tree: &Tree) -> OrFault<Vec<Selected>> {
        let context = self.is_query.then_some(tree);
        match self.variables.evaluate_as(xpath, self.path, context, Some((self.value, tree)))? {
            Value::Nodes(nodes) => Ok(nodes),
            _ => Err(self.outside()),
        }
    }

    fn outside(&self) -> Box<Fault> {
        let (source, value) = (self.path.xpath.source().trim(), self.variables.step.describe(self.value));
        self.fault(&format!("`{source}` selects no node of {value}"))
    }

    fn fault(&self, why: &str) -> Box<Fault> {
        self.variables.step.fault_at(self.path.position.line, "selectionFailure", format!("to: {why}"))
    }
}

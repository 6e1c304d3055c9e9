//! Evaluating expressions over an instance's variables.

use std::cell::OnceCell;

use jiff::Timestamp;
use staffel_bpel::model::{Content, Expression, Fault, SimpleKind, ValueRef, VariableId, VariableKind};
use staffel_xml::{EvalError, Host, Language, NoHost, Node, QName, Selected, Tree, Value, XPath, XSD_NAMESPACE};

use crate::edit::Edit;
use crate::step::{OrFault, Step};
use crate::{SlotId, ValueKey, extensions};

/// The variables as a transition sees them: with its own writes, which take effect all together or not at all.
pub struct Variables<'s, 'a> {
    pub step: &'s Step<'a>,
    written: Vec<(SlotId, Write)>,
}

enum Write {
    Whole(Option<Tree>),
    /// Of the value in the marking. With the edited copy, if something has read it.
    Edit(Edit, OnceCell<Tree>),
}

/// Writes that are ready to take effect.
pub struct Writes(Vec<(ValueKey, Write)>);

impl Writes {
    pub fn apply(self, step: &mut Step) {
        for (key, write) in self.0 {
            let value = match write {
                Write::Whole(value) => value,
                Write::Edit(edit, copy) => Some(copy.into_inner().unwrap_or_else(|| {
                    let mut tree = step.marking.take_value(key);
                    edit.apply(&mut tree);
                    tree
                })),
            };
            step.write(key, value);
        }
    }
}

impl<'a> Step<'a> {
    pub fn variables(&self) -> Variables<'_, 'a> {
        Variables { step: self, written: Vec::new() }
    }

    pub fn evaluate(&self, expression: &Expression) -> OrFault<Value> {
        self.variables().evaluate(expression, None)
    }

    /// The name of the part or variable, and what it holds.
    pub fn declared(&self, value: ValueRef) -> (&'a str, &'a Content) {
        let variable = &self.net.declarations.variables[value.variable];
        match &variable.kind {
            VariableKind::Message(message) => {
                let header = || &self.net.declarations.ode.headers[value.part - message.parts.len()];
                let part = message.parts.get(value.part).unwrap_or_else(header);
                (&part.name, &part.content)
            }
            VariableKind::Value(content) => (&variable.name, content),
        }
    }

    pub fn is_header(&self, value: ValueRef) -> bool {
        let kind = &self.net.declarations.variables[value.variable].kind;
        matches!(kind, VariableKind::Message(message) if value.part >= message.parts.len())
    }

    /// As in `$order.header`.
    pub fn describe(&self, value: ValueRef) -> String {
        let slot = &self.net.slots[self.net.slot(value)];
        match &slot.part {
            Some(part) => format!("${}.{part}", slot.variable),
            None => format!("${}", slot.variable),
        }
    }
}

impl Variables<'_, '_> {
    pub fn find(&self, value: ValueRef) -> Option<&Tree> {
        let slot = self.step.net.slot(value);
        let before = || self.step.marking.value(self.step.value_key(slot));
        match self.written.iter().find(|(written, _)| *written == slot) {
            Some((_, Write::Whole(tree))) => tree.as_ref(),
            Some((_, Write::Edit(edit, copy))) => Some(copy.get_or_init(|| {
                let mut copy = before().expect("only a value is edited").clone();
                edit.apply(&mut copy);
                copy
            })),
            None => before(),
        }
    }

    pub fn read(&self, value: ValueRef) -> OrFault<&Tree> {
        let unset = || format!("{} is read before it has a value", self.step.describe(value));
        self.find(value).ok_or_else(|| self.step.fault("uninitializedVariable", unset()))
    }

    pub fn write(&mut self, value: ValueRef, tree: Option<Tree>) {
        let slot = self.step.net.slot(value);
        self.written.retain(|(written, _)| *written != slot);
        self.written.push((slot, Write::Whole(tree)));
    }

    /// The variable must have a value.
    pub fn edit(&mut self, value: ValueRef, edit: Edit) {
        let slot = self.step.net.slot(value);
        if self.written.iter().all(|(written, _)| *written != slot) {
            return self.written.push((slot, Write::Edit(edit, OnceCell::new())));
        }
        let mut tree = self.find(value).expect("only a value is edited").clone();
        // So that the copy has one owner.
        self.write(value, None);
        edit.apply(&mut tree);
        self.write(value, Some(tree));
    }

    pub fn into_writes(self) -> Writes {
        Writes(self.written.into_iter().map(|(slot, write)| (self.step.value_key(slot), write)).collect())
    }

    pub fn evaluate(&self, expression: &Expression, context: Option<&Tree>) -> OrFault<Value> {
        from_either_root(&expression.xpath, |xpath| self.evaluate_as(xpath, expression, context, None))
    }

    pub fn arguments_of_outer_call(&self, expression: &Expression) -> Option<Vec<Value>> {
        expression.xpath.arguments_of_outer_call(&Bindings { variables: self, expression, target: None })
    }

    /// Evaluates `xpath`, which is the expression or a piece of it. `target` stands in for the value that a `to` is
    /// about to change, and is a node whatever its type.
    pub fn evaluate_as(
        &self,
        xpath: &XPath,
        expression: &Expression,
        context: Option<&Tree>,
        target: Option<(ValueRef, &Tree)>,
    ) -> OrFault<Value> {
        xpath.evaluate(context, &Bindings { variables: self, expression, target }).map_err(|error| match error {
            EvalError::Host(fault) => fault,
            EvalError::Expression(why) => self.step.fault_at(
                expression.position.line,
                "subLanguageExecutionFault",
                format!("`{}` cannot be evaluated: {why}", expression.xpath.source().trim()),
            ),
        })
    }

    /// A message as ODE shows it: a `message` element, with a child named after each part that is set.
    fn whole_message(&self, variable: VariableId, line: u32) -> OrFault<Tree> {
        let values = (0..).map(|part| ValueRef { variable, part }).take_while(|value| !self.step.is_header(*value));
        let wrap = |name: &str, members: &[Node]| {
            let wrapped = Tree::element(&QName::new("", name), "").root().with_members(members);
            wrapped.map_err(|why| self.step.fault_at(line, "subLanguageExecutionFault", why))
        };
        let parts = values.filter_map(|value| {
            Some(match (self.find(value)?, self.step.declared(value)) {
                (tree, (name, Content::Element(_))) => wrap(name, &[tree.root()]),
                (tree, _) => Ok(tree.clone()),
            })
        });
        let parts = parts.collect::<OrFault<Vec<_>>>()?;
        if parts.is_empty() {
            self.read(ValueRef { variable, part: 0 })?;
        }
        wrap("message", &parts.iter().map(Tree::root).collect::<Vec<_>>())
    }
}

struct Bindings<'v> {
    variables: &'v Variables<'v, 'v>,
    expression: &'v Expression,
    target: Option<(ValueRef, &'v Tree)>,
}

impl Host for Bindings<'_> {
    type Error = Box<Fault>;

    fn variable(&self, index: usize) -> OrFault<Value> {
        let value = self.expression.variables[index];
        if self.expression.messages.contains(&index) {
            let message = self.variables.whole_message(value.variable, self.expression.position.line)?;
            return Ok(Value::Nodes(vec![Selected::root(message)]));
        }
        if let Some((_, tree)) = self.target.filter(|(target, _)| *target == value) {
            return Ok(Value::Nodes(vec![Selected::root(tree.clone())]));
        }
        let tree = self.variables.read(value)?;
        let Content::Type { simple: Some(kind), .. } = self.variables.step.declared(value).1 else {
            return Ok(Value::Nodes(vec![Selected::root(tree.clone())]));
        };
        let text = tree.root().text();
        Ok(match kind {
            SimpleKind::Boolean => Value::Boolean(matches!(text.trim(), "true" | "1")),
            // Not XPath's number(), which knows neither exponents nor INF.
            SimpleKind::Number => Value::Number(text.trim().parse().unwrap_or(f64::NAN)),
            _ => Value::String(text.into_owned()),
        })
    }

    fn path_start(&self, index: usize) -> OrFault<Value> {
        let is_standard = self.expression.xpath.language() == Language::XPath1
            && !self.variables.step.net.declarations.ode.is_lenient;
        if is_standard || self.simple_type(index).is_none() {
            return self.variable(index);
        }
        Ok(Value::Nodes(vec![Selected::root(self.variables.read(self.expression.variables[index])?.clone())]))
    }

    fn simple_type(&self, index: usize) -> Option<&str> {
        let value = self.expression.variables[index];
        let is_target = self.target.is_some_and(|(target, _)| target == value);
        let Content::Type { name, simple: Some(kind) } = self.variables.step.declared(value).1 else { return None };
        (!is_target && !self.expression.messages.contains(&index)).then_some(match kind {
            _ if name.namespace == XSD_NAMESPACE => &name.local,
            SimpleKind::String => "string",
            SimpleKind::Boolean => "boolean",
            SimpleKind::Number | SimpleKind::WideNumber => "decimal",
            SimpleKind::Other => "untypedAtomic",
        })
    }

    fn now(&self) -> Option<Timestamp> {
        Some(self.variables.step.now)
    }

    fn call(&self, name: &QName, arguments: &[Value]) -> OrFault<Value> {
        extensions::call(name, arguments, self.expression, self.variables)
    }
}

/// In the standard `/` is above a value's element, and in ODE it is that element. The standard is tried first.
fn from_either_root<E>(path: &XPath, evaluate: impl Fn(&XPath) -> Result<Value, E>) -> Result<Value, E> {
    match (evaluate(path)?, path.relative()) {
        (Value::Nodes(nodes), Some(relative)) if nodes.is_empty() => evaluate(relative),
        (value, _) => Ok(value),
    }
}

/// The fault for one side of a copy that selects no node, or several.
pub fn miscount(side: &str, path: &Expression, count: usize, searched: Option<&Tree>, step: &Step) -> Box<Fault> {
    let found = searched.map(|tree| format!("; {}", outline(tree))).unwrap_or_default();
    let why = format!("{side}: `{}` selects {count} nodes instead of one{found}", path.xpath.source().trim());
    step.fault_at(path.position.line, "selectionFailure", why)
}

/// The one node, or the simple value, that a property alias selects.
pub fn select_property(tree: &Tree, query: Option<&XPath>) -> Result<Value, String> {
    let Some(query) = query else { return Ok(Value::Nodes(vec![Selected::root(tree.clone())])) };
    match from_either_root(query, |query| query.evaluate(Some(tree), &NoHost)) {
        Ok(Value::Nodes(nodes)) if nodes.len() != 1 => {
            Err(format!("`{}` selects {} nodes instead of one; {}", query.source().trim(), nodes.len(), outline(tree)))
        }
        Ok(value) => Ok(value),
        Err(EvalError::Host(why) | EvalError::Expression(why)) => Err(format!("`{}`: {why}", query.source().trim())),
    }
}

/// Says what a value does contain, for someone whose path found something else.
fn outline(tree: &Tree) -> String {
    const NAMES_SHOWN_MAX: usize = 8;
    let mut names: Vec<_> = tree.root().elements().take(NAMES_SHOWN_MAX + 1).map(|e| e.name().to_string()).collect();
    if let Some(excess) = names.get_mut(NAMES_SHOWN_MAX) {
        *excess = "...".into();
    }
    let children = if names.is_empty() { "no child elements".into() } else { names.join(", ") };
    format!("{} holds {children}", tree.root().name())
}

//! From a syntax tree to a program: refuses what is not XPath 1.0, notes what the expression uses, and prepares
//! the tree for evaluation.

use xsd_schema::types::XmlValue;
use xsd_schema::xpath::ast::{
    AstNode, BinaryOpKind, BinaryOpNode, ContextItemNode, ExprNode, FunctionCallNode, KindTest, NodeTest, PathExprNode,
    PathStepNode, UnaryOpKind, ValueNode,
};
use xsd_schema::xpath::{AstArena, AstNodeId, SourceSpan, expression_depth};

use super::arithmetic::Operator;
use super::functions::{self, Function};
use super::plain_path::PlainPath;
use super::syntax::{TOO_DEEP, not_in_1_0, parse};
use super::{Call, value};
use crate::{QName, XML_NAMESPACE};

/// The library recurses, and in a debug build each level takes about 30 KB of a thread's 2 MB stack.
/// A row of operators counts as a few levels, however long it is.
const DEPTH_MAX: usize = 48;

#[derive(Default)]
pub(super) struct Program {
    pub arena: AstArena,
    pub root: AstNodeId,
    /// Every variable, function call and sum is now a call whose first argument is an index into this.
    pub callees: Vec<Callee>,
    pub name_tests: Vec<NameTest>,
    pub plain_path: Option<PlainPath>,
    pub variables: Vec<String>,
    pub calls: Vec<Call>,
    pub needs_context: bool,
    pub leading_variable: Option<usize>,
}

pub(super) enum Callee {
    Variable(usize),
    /// An index into the program's calls.
    Extension(usize),
    Core(&'static Function),
    /// The operators between the arguments, applied from left to right.
    Arithmetic(Vec<Operator>),
}

/// A step's test for a name, or with no local name for a whole namespace.
pub(super) struct NameTest {
    pub step: AstNodeId,
    pub namespace: String,
    pub local: Option<String>,
}

pub(super) fn analyse(source: &str, namespaces: &[(String, String)]) -> Result<Program, String> {
    let (arena, root) = parse(source)?;
    let mut analyser = Analyser { program: Program { arena, ..Program::default() }, namespaces, predicate_depth: 0 };
    let root = analyser.expression(root)?;
    if expression_depth(&analyser.program.arena, root) > DEPTH_MAX {
        return Err(TOO_DEEP.into());
    }
    let mut program = Program { root, ..analyser.program };
    program.leading_variable = program.leading_variable_of(root);
    program.plain_path = PlainPath::recognise(&program);
    Ok(program)
}

impl Program {
    /// The variable that a node is a reference to.
    pub fn variable_at(&self, id: AstNodeId) -> Option<usize> {
        let AstNode::FunctionCall(call) = self.arena.get(id) else { return None };
        let AstNode::Value(ValueNode::Typed(index)) = self.arena.get(call.args[0]) else { return None };
        match self.callees[index.as_double()? as usize] {
            Callee::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    fn leading_variable_of(&self, id: AstNodeId) -> Option<usize> {
        match self.arena.get(id) {
            AstNode::Expr(group) => self.leading_variable_of(group.items[0]),
            AstNode::FilterExpr(filter) => self.leading_variable_of(filter.base),
            AstNode::PathExpr(path) if !path.is_absolute => self.leading_variable_of(path.steps[0]),
            _ => self.variable_at(id),
        }
    }
}

struct Analyser<'a> {
    program: Program,
    namespaces: &'a [(String, String)],
    predicate_depth: usize,
}

impl Analyser<'_> {
    /// Returns the node that takes the place of `id`. The parser has bounded the depth.
    fn expression(&mut self, id: AstNodeId) -> Result<AstNodeId, String> {
        let mut node = self.program.arena.get(id).clone();
        match &mut node {
            AstNode::Expr(group) if group.items.len() == 1 => return self.expression(group.items[0]),
            AstNode::PathExpr(path) if self.is_only_a_wrapper(path) => return self.expression(path.steps[0]),
            AstNode::PathExpr(path) => self.path(path)?,
            AstNode::PathStep(step) => self.step(id, step)?,
            AstNode::FilterExpr(filter) => {
                filter.base = self.expression(filter.base)?;
                self.predicates(&mut filter.predicates)?;
            }
            AstNode::ContextItem(_) => self.use_context(),
            AstNode::Value(ValueNode::String(_)) => {}
            AstNode::Value(ValueNode::Integer(digits) | ValueNode::Decimal(digits)) => {
                node = number(value::parse_number(digits));
            }
            AstNode::Value(ValueNode::Double(_)) => return Err(not_in_1_0("an exponent")),
            AstNode::VarRef(variable) => node = self.variable(&variable.prefix, &variable.local_name),
            AstNode::FunctionCall(call) => node = self.call(call)?,
            AstNode::UnaryOp(operation) if operation.kind == UnaryOpKind::Negate => {
                let operands = vec![self.program.arena.add(number(-1.0)), self.expression(operation.operand)?];
                node = self.dispatch(Callee::Arithmetic(vec![Operator::Multiply]), operands);
            }
            AstNode::BinaryOp(operation) if Operator::of(operation.kind).is_some() => {
                let (operands, operators) = self.row(id, Operator::of)?;
                node = self.dispatch(Callee::Arithmetic(operators), operands);
            }
            AstNode::BinaryOp(operation) if is_associative(operation.kind) => {
                let (operands, _) = self.row(id, |kind| (kind == operation.kind).then_some(()))?;
                return Ok(self.balanced(operation, &operands));
            }
            AstNode::BinaryOp(operation) if is_comparison(operation.kind) => {
                operation.left = self.expression(operation.left)?;
                operation.right = self.expression(operation.right)?;
            }
            AstNode::UnaryOp(_) => return Err(not_in_1_0("a plus sign with one operand")),
            AstNode::Expr(_) | AstNode::Value(_) => return Err(not_in_1_0("sequences")),
            _ => return Err(not_in_1_0("the keywords and operators of XPath 2.0")),
        }
        *self.program.arena.get_mut(id) = node;
        Ok(id)
    }

    /// The operands and operators of `a + b - c`, which the parser nests to the left.
    fn row<T>(
        &mut self,
        mut id: AstNodeId,
        operator: impl Fn(BinaryOpKind) -> Option<T>,
    ) -> Result<(Vec<AstNodeId>, Vec<T>), String> {
        let (mut operands, mut operators) = (Vec::new(), Vec::new());
        while let AstNode::BinaryOp(operation) = self.program.arena.get(id)
            && let Some(operator) = operator(operation.kind)
        {
            operators.push(operator);
            operands.push(operation.right);
            id = operation.left;
        }
        operands.push(id);
        operators.reverse();
        let operands = operands.into_iter().rev().map(|operand| self.expression(operand));
        Ok((operands.collect::<Result<_, _>>()?, operators))
    }

    /// Joins the operands, still from left to right, in as few levels as can be.
    fn balanced(&mut self, operation: &BinaryOpNode, operands: &[AstNodeId]) -> AstNodeId {
        if let [only] = operands {
            return *only;
        }
        let (left, right) = operands.split_at(operands.len() / 2);
        let mut joined = operation.clone();
        (joined.left, joined.right) = (self.balanced(operation, left), self.balanced(operation, right));
        self.program.arena.add(AstNode::BinaryOp(joined))
    }

    /// The parser makes a path of every literal, variable and call.
    fn is_only_a_wrapper(&self, path: &PathExprNode) -> bool {
        !path.is_absolute && path.steps.len() == 1 && !self.is_step(path.steps[0])
    }

    fn is_step(&self, id: AstNodeId) -> bool {
        matches!(self.program.arena.get(id), AstNode::PathStep(_))
    }

    fn path(&mut self, path: &mut PathExprNode) -> Result<(), String> {
        if path.is_absolute || self.is_step(path.steps[0]) {
            self.use_context();
        }
        for (position, step) in path.steps.iter_mut().enumerate() {
            if self.is_step(*step) {
                self.expression(*step)?;
            } else if position == 0 && !path.is_absolute {
                // The library knows the start of a path by its kind, so it gets its parentheses back.
                let start = self.expression(*step)?;
                *step = self.program.arena.add(AstNode::Expr(ExprNode::single(start, path.span)));
            } else if !matches!(self.program.arena.get(*step), AstNode::ContextItem(_)) {
                return Err(not_in_1_0("a function, variable or parenthesis after `/`"));
            }
        }
        Ok(())
    }

    fn step(&mut self, id: AstNodeId, step: &mut PathStepNode) -> Result<(), String> {
        match &step.test {
            NodeTest::Name(test) => match (test.prefix.as_deref(), &test.local_name) {
                (None, None) => step.resolved_test = Some(xsd_schema::types::NameTest::Wildcard),
                (None, Some(_)) => return Err(not_in_1_0("`*` as a prefix")),
                (Some(prefix), local) => {
                    let namespace = self.namespace(prefix)?;
                    self.program.name_tests.push(NameTest { step: id, namespace, local: local.clone() });
                }
            },
            NodeTest::Kind(
                KindTest::AnyKind | KindTest::Text | KindTest::Comment | KindTest::ProcessingInstruction(_),
            ) => {}
            NodeTest::Kind(_) => return Err(not_in_1_0("the node tests of XPath 2.0")),
        }
        self.predicates(&mut step.predicates)
    }

    fn predicates(&mut self, predicates: &mut [AstNodeId]) -> Result<(), String> {
        self.predicate_depth += 1;
        for predicate in predicates {
            *predicate = self.expression(*predicate)?;
        }
        self.predicate_depth -= 1;
        Ok(())
    }

    fn variable(&mut self, prefix: &str, local: &str) -> AstNode {
        let name = if prefix.is_empty() { local.to_owned() } else { format!("{prefix}:{local}") };
        let variables = &mut self.program.variables;
        let index = variables.iter().position(|known| *known == name).unwrap_or_else(|| {
            variables.push(name);
            variables.len() - 1
        });
        self.dispatch(Callee::Variable(index), Vec::new())
    }

    fn call(&mut self, call: &FunctionCallNode) -> Result<AstNode, String> {
        let mut arguments = call.args.iter().map(|&it| self.expression(it)).collect::<Result<Vec<_>, _>>()?;
        if call.prefix.is_empty() {
            let function = functions::find(&call.local_name, arguments.len())?;
            if arguments.is_empty() && function.defaults_to_context_node() {
                self.use_context();
                arguments.push(self.program.arena.add(AstNode::ContextItem(ContextItemNode::new(call.span))));
            } else if function.reads_context() {
                self.use_context();
            }
            return Ok(self.dispatch(Callee::Core(function), arguments));
        }
        let literals = arguments.iter().map(|&argument| match self.program.arena.get(argument) {
            AstNode::Value(ValueNode::String(text)) => Some(text.clone()),
            _ => None,
        });
        let name = QName::new(self.namespace(&call.prefix)?, &call.local_name);
        let call = Call { name, arguments: literals.collect() };
        self.program.calls.push(call);
        Ok(self.dispatch(Callee::Extension(self.program.calls.len() - 1), arguments))
    }

    fn dispatch(&mut self, callee: Callee, mut arguments: Vec<AstNodeId>) -> AstNode {
        arguments.insert(0, self.program.arena.add(number(self.program.callees.len() as f64)));
        self.program.callees.push(callee);
        let mut call = FunctionCallNode::new(String::new(), String::new(), arguments, SourceSpan::at(0));
        // The library wants a handle. Which one does not matter, since every call goes to our evaluator.
        call.function_handle = Some(xsd_schema::xpath::FunctionId::True.into());
        AstNode::FunctionCall(call)
    }

    fn use_context(&mut self) {
        self.program.needs_context |= self.predicate_depth == 0;
    }

    fn namespace(&self, prefix: &str) -> Result<String, String> {
        match prefix {
            "" => Ok(String::new()),
            "xml" => Ok(XML_NAMESPACE.into()),
            _ => match self.namespaces.iter().find(|(declared, _)| declared == prefix) {
                Some((_, namespace)) => Ok(namespace.clone()),
                None => Err(format!("the prefix `{prefix}` is not declared")),
            },
        }
    }
}

fn number(value: f64) -> AstNode {
    AstNode::Value(ValueNode::Typed(XmlValue::double(value)))
}

fn is_associative(operator: BinaryOpKind) -> bool {
    matches!(operator, BinaryOpKind::Or | BinaryOpKind::And | BinaryOpKind::Union)
}

fn is_comparison(operator: BinaryOpKind) -> bool {
    use BinaryOpKind::*;
    matches!(operator, GeneralEq | GeneralNe | GeneralLt | GeneralLe | GeneralGt | GeneralGe)
}

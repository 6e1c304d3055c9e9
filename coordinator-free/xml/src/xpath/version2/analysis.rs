//! From XPath 2.0 or XQuery to a program: notes what it uses, and routes variables, calls and operators to us.

use staffel_limits::EXPRESSION_DEPTH_MAX;
use xsd_schema::namespace::NameTable;
use xsd_schema::xpath::ast::{
    AstNode, Axis, BinaryOpKind, BinaryOpNode, ExprNode, ForBinding, FunctionCallNode, ItemTypeNode, NodeTest,
    PathExprNode, PathStepNode, ValueNode, VarRefNode,
};
use xsd_schema::xpath::{AstNodeId, FUNCTION_REGISTRY, FunctionId, XPathMode, expression_depth};

use super::evaluate::is_integer_type;
use super::{FUNCTIONS_NAMESPACE, Operation, bind};
use crate::name::split_prefix;
use crate::xpath::plain_path::PlainPath;
use crate::xpath::program::{Callee, NameTest, Program};
use crate::xpath::syntax::{TOO_DEEP, parse_in};
use crate::xpath::xquery::{self, Constructor, Intrinsic, Module, RESERVED, rule_calls};
use crate::xpath::{Call, Language};
use crate::{QName, XML_NAMESPACE, XSD_NAMESPACE, XSI_NAMESPACE};

/// Prefixes that need no declaration.
const PREDECLARED: [(&str, &str); 5] = [
    ("xml", XML_NAMESPACE),
    ("xs", XSD_NAMESPACE),
    ("xsi", XSI_NAMESPACE),
    ("fn", FUNCTIONS_NAMESPACE),
    ("local", "http://www.w3.org/2005/xquery-local-functions"),
];
/// Drafts of XPath 2.0 had the duration types in namespaces of their own.
const TYPE_NAMESPACES: [&str; 3] =
    [XSD_NAMESPACE, "http://www.w3.org/2003/11/xpath-datatypes", "http://www.w3.org/2005/xpath-datatypes"];
const SAXON_NAMESPACE: &str = "http://saxon.sf.net/";
/// The library recurses for each variable that is bound.
const LOCALS_MAX: usize = 128;

pub fn analyse(language: Language, source: &str, namespaces: &[(String, String)]) -> Result<Program, String> {
    let predeclared = PREDECLARED.iter().map(|&(prefix, namespace)| (prefix.to_owned(), namespace.to_owned()));
    let declared = namespaces.iter().filter(|(prefix, _)| !prefix.is_empty());
    let module = match language {
        Language::XPath2 => Module { body: source.to_owned(), ..Module::default() },
        _ => xquery::translate(language, source)?,
    };
    let namespaces: Vec<_> = predeclared.chain(declared.chain(&module.namespaces).cloned()).collect();
    let (outer_namespaces, program) = (namespaces.len(), Program { language, namespaces, ..Program::default() });
    let mut analyser = Analyser {
        program,
        module: &module,
        outer_namespaces,
        declared: Vec::new(),
        locals: Vec::new(),
        focus_depth: 0,
        metered: Vec::new(),
    };
    analyser.prolog()?;
    let root = analyser.text(&module.body)?;
    let mut program = Program { root, ..analyser.program };
    program.leading_variable = program.leading_variable_of(root);
    program.plain_path = PlainPath::recognise(&program).filter(PlainPath::has_steps);
    bind(&program, &mut program.arena.clone(), &NameTable::new())?;
    Ok(program)
}

struct Analyser<'a> {
    program: Program,
    module: &'a Module,
    /// How many of the program's namespaces are declared outside any constructor.
    outer_namespaces: usize,
    /// The name and arity of each of the module's functions.
    declared: Vec<(QName, Option<usize>)>,
    /// The variables that the expression itself has bound here, and whether with `let`.
    locals: Vec<(String, bool)>,
    /// How many predicates and steps supply a context item here.
    focus_depth: usize,
    /// The nodes whose values are to pass through an operation, which is not to count as a level of nesting.
    metered: Vec<(AstNodeId, Operation)>,
}

impl Analyser<'_> {
    fn prolog(&mut self) -> Result<(), String> {
        for function in &self.module.functions {
            let (prefix, local) = split_prefix(&function.name);
            let declaration = (self.name(prefix, local)?, function.arity);
            if self.declared.contains(&declaration) {
                return Err(format!("`{}` is declared twice", function.name));
            }
            self.declared.push(declaration);
        }
        for function in &self.module.functions {
            let body = self.text(&function.body)?;
            self.program.bodies.push(body);
        }
        Ok(())
    }

    fn text(&mut self, source: &str) -> Result<AstNodeId, String> {
        let root = parse_in(source, XPathMode::XPath20, &mut self.program.arena)?;
        let root = self.expression(root)?;
        if expression_depth(&self.program.arena, root) > EXPRESSION_DEPTH_MAX {
            return Err(TOO_DEEP.into());
        }
        for (id, operation) in std::mem::take(&mut self.metered) {
            let moved = self.program.arena.add(self.program.arena.get(id).clone());
            *self.program.arena.get_mut(id) = self.operation(operation, vec![moved]);
        }
        self.program.depth = self.program.depth.max(expression_depth(&self.program.arena, root));
        Ok(root)
    }

    /// Returns the node that takes the place of `id`. The parser has bounded the depth.
    fn expression(&mut self, id: AstNodeId) -> Result<AstNodeId, String> {
        let mut node = self.program.arena.get(id).clone();
        match &mut node {
            AstNode::Expr(group) if group.items.len() == 1 => return self.expression(group.items[0]),
            AstNode::Expr(group) => self.each(&mut group.items)?,
            AstNode::PathExpr(path) if self.program.is_only_a_wrapper(path) => return self.expression(path.steps[0]),
            AstNode::PathExpr(path) => self.path(path)?,
            AstNode::PathStep(step) => self.step(id, step)?,
            AstNode::FilterExpr(filter) => {
                filter.base = self.expression(filter.base)?;
                self.focused(&mut filter.predicates)?;
            }
            AstNode::ContextItem(_) => self.use_context(),
            AstNode::Value(_) => {}
            AstNode::VarRef(variable) => {
                node = self.variable(variable)?;
                self.metered.extend(matches!(node, AstNode::VarRef(_)).then_some((id, Operation::Count)));
            }
            AstNode::FunctionCall(call) if call.prefix == RESERVED && self.program.language != Language::XPath2 => {
                return self.intrinsic(call);
            }
            AstNode::FunctionCall(call) => node = self.call(call)?,
            AstNode::If(choice) => self.each([&mut choice.test, &mut choice.then_branch, &mut choice.else_branch])?,
            AstNode::For(each) => {
                self.with_bindings(&mut each.bindings, &mut each.return_expr)?;
                if !matches!(self.program.arena.get(each.return_expr), AstNode::For(_)) {
                    self.metered.push((each.return_expr, Operation::Collect));
                }
            }
            AstNode::Quantified(each) => self.with_bindings(&mut each.bindings, &mut each.satisfies)?,
            AstNode::Range(range) => {
                self.each([&mut range.start, &mut range.end])?;
                node = self.operation(Operation::Range, vec![range.start, range.end]);
            }
            AstNode::UnaryOp(operation) => operation.operand = self.expression(operation.operand)?,
            AstNode::BinaryOp(operation) => return self.binary(id, operation),
            AstNode::TypeExpr(test) => {
                test.operand = self.expression(test.operand)?;
                if let Some(ItemTypeNode::Atomic(name)) = &mut test.target_type.item_type
                    && TYPE_NAMESPACES.contains(&self.namespace(&name.prefix)?)
                {
                    name.prefix = "xs".into();
                    self.metered.extend(is_integer_type(&name.local).then_some((test.operand, Operation::Numeral)));
                }
            }
        }
        *self.program.arena.get_mut(id) = node;
        Ok(id)
    }

    fn each<'a>(&mut self, ids: impl IntoIterator<Item = &'a mut AstNodeId>) -> Result<(), String> {
        ids.into_iter().try_for_each(|id| self.expression(*id).map(|analysed| *id = analysed))
    }

    fn focused(&mut self, ids: &mut [AstNodeId]) -> Result<(), String> {
        self.focus_depth += 1;
        self.each(ids)?;
        self.focus_depth -= 1;
        Ok(())
    }

    fn binary(&mut self, id: AstNodeId, operation: &mut BinaryOpNode) -> Result<AstNodeId, String> {
        use BinaryOpKind::*;
        let is_arithmetic = |kind| matches!(kind, Add | Sub | Mul | Div | IDiv | Mod);
        let (mut operands, operators) = match operation.kind {
            Or | And | Union => self.program.row(id, |kind| (kind == operation.kind).then_some(kind)),
            kind if is_arithmetic(kind) => self.program.row(id, |kind| is_arithmetic(kind).then_some(kind)),
            kind => (vec![operation.left, operation.right], vec![kind]),
        };
        self.each(&mut operands)?;
        let node = match operation.kind {
            Or | And | Is | Before | After => return Ok(self.program.balanced(operation, &operands)),
            Union | Intersect | Except => self.program.dispatch(Callee::Set(operation.kind), operands),
            kind if is_arithmetic(kind) => self.operation(Operation::Arithmetic(operators), operands),
            kind => self.operation(Operation::Comparison(kind), operands),
        };
        Ok(self.program.arena.add(node))
    }

    fn path(&mut self, path: &mut PathExprNode) -> Result<(), String> {
        if path.is_absolute || self.program.is_step(path.steps[0]) {
            self.use_context();
            return self.focused(&mut path.steps);
        }
        let start = self.expression(path.steps[0])?;
        self.program.start_path_at(start);
        // The library knows the start of a path by its kind, so it gets its parentheses back.
        path.steps[0] = self.program.arena.add(AstNode::Expr(ExprNode::single(start, path.span)));
        for step in &mut path.steps[1..] {
            let is_step = self.program.is_step(*step);
            self.focused(std::slice::from_mut(step))?;
            if !is_step {
                self.metered.push((*step, Operation::Collect));
                *step = self.program.arena.add(AstNode::Expr(ExprNode::single(*step, path.span)));
            }
        }
        Ok(())
    }

    fn step(&mut self, id: AstNodeId, step: &mut PathStepNode) -> Result<(), String> {
        if let NodeTest::Name(test) = &mut step.test
            && let Some(prefix) = &mut test.prefix
        {
            let takes_no_default = prefix.is_empty() && matches!(step.axis, Axis::Attribute | Axis::Namespace);
            let namespace = if takes_no_default { "" } else { self.namespace(prefix)? }.to_owned();
            self.program.name_tests.push(NameTest { step: id, namespace, local: test.local_name.clone() });
            prefix.clear();
        }
        self.focused(&mut step.predicates)
    }

    fn with_bindings(&mut self, bindings: &mut [ForBinding], body: &mut AstNodeId) -> Result<(), String> {
        let outer = self.locals.len();
        for binding in bindings {
            binding.in_expr = self.expression(binding.in_expr)?;
            binding.local_name = self.name(&std::mem::take(&mut binding.prefix), &binding.local_name)?.to_string();
            let callee = self.program.callee_at(binding.in_expr).map(|index| &self.program.callees[index]);
            let is_let = matches!(callee, Some(Callee::Version2(Operation::Intrinsic(Intrinsic::Let))));
            if !matches!(callee, Some(Callee::Version2(_))) {
                let counted = self.operation(Operation::Count, vec![binding.in_expr]);
                binding.in_expr = self.program.arena.add(counted);
            }
            self.locals.push((binding.local_name.clone(), is_let));
            if self.locals.len() > LOCALS_MAX {
                return Err(TOO_DEEP.into());
            }
        }
        *body = self.expression(*body)?;
        self.locals.truncate(outer);
        Ok(())
    }

    fn variable(&mut self, variable: &VarRefNode) -> Result<AstNode, String> {
        let name = self.name(&variable.prefix, &variable.local_name)?;
        let local_name = name.to_string();
        if let Some(&(_, is_let)) = self.locals.iter().rfind(|(known, _)| *known == local_name) {
            let reference = AstNode::VarRef(VarRefNode { prefix: String::new(), local_name, ..variable.clone() });
            if !is_let {
                return Ok(reference);
            }
            let tuple = self.program.arena.add(reference);
            return Ok(self.operation(Operation::Intrinsic(Intrinsic::Field), vec![tuple]));
        }
        Ok(match self.declaration(&name, None) {
            Some(index) => self.operation(Operation::Variable(index), Vec::new()),
            None => self.program.host_variable(name),
        })
    }

    fn declaration(&self, name: &QName, arity: Option<usize>) -> Option<usize> {
        self.declared.iter().position(|declared| declared.0 == *name && declared.1 == arity)
    }

    /// A call that the translation of XQuery has written.
    fn intrinsic(&mut self, call: &mut FunctionCallNode) -> Result<AstNodeId, String> {
        if call.local_name == "scope" {
            let (index, outer) = (self.expression(call.args[0])?, self.program.namespaces.len());
            let AstNode::Value(ValueNode::Integer(index)) = self.program.arena.get(index) else {
                unreachable!("an index")
            };
            self.program.namespaces.extend_from_slice(&self.module.scopes[index.parse::<usize>().expect("an index")]);
            let inside = self.expression(call.args[1]);
            self.program.namespaces.truncate(outer);
            return inside;
        }
        self.each(&mut call.args)?;
        if rule_calls::ALL.contains(&&*call.local_name) {
            let name = QName::new("", &call.local_name);
            let node = self.program.extension(Call { name, arguments: Vec::new() }, call.args.clone());
            return Ok(self.program.arena.add(node));
        }
        let operation = match Intrinsic::named(&call.local_name) {
            Some(intrinsic) => Operation::Intrinsic(intrinsic),
            None => {
                let constructor =
                    Constructor::new(&call.local_name, self.program.namespaces.clone(), self.outer_namespaces);
                if let Some(name) = &self.program.literals(&call.args[..1])[0] {
                    constructor.resolve(name)?;
                }
                Operation::Construct(constructor)
            }
        };
        let node = self.operation(operation, call.args.clone());
        Ok(self.program.arena.add(node))
    }

    fn call(&mut self, call: &mut FunctionCallNode) -> Result<AstNode, String> {
        self.each(&mut call.args)?;
        let namespace = if call.prefix.is_empty() { FUNCTIONS_NAMESPACE } else { self.namespace(&call.prefix)? };
        let (name, arguments) = (QName::new(namespace, &call.local_name), call.args.clone());
        if let Some(index) = self.declaration(&name, Some(arguments.len())) {
            return Ok(self.operation(Operation::Function(index), arguments));
        }
        if TYPE_NAMESPACES.contains(&namespace) {
            call.prefix = "xs".into();
            if is_integer_type(&call.local_name) {
                self.metered.extend(arguments.into_iter().map(|argument| (argument, Operation::Numeral)));
            }
            return Ok(AstNode::FunctionCall(call.clone()));
        }
        if name.is(SAXON_NAMESPACE, "parse") && arguments.len() == 1 {
            return Ok(self.operation(Operation::Parse, arguments));
        }
        if namespace != FUNCTIONS_NAMESPACE {
            let call = Call { name, arguments: self.program.literals(&arguments) };
            return Ok(self.program.extension(call, arguments));
        }
        let Some(function) = FUNCTION_REGISTRY.lookup(FUNCTIONS_NAMESPACE, &name.local, arguments.len()) else {
            let plural = if arguments.len() == 1 { "" } else { "s" };
            return Err(format!("there is no function {}() with {} argument{plural}", name.local, arguments.len()));
        };
        if arguments.is_empty() && reads_context(function.id) {
            self.use_context();
        }
        Ok(self.operation(Operation::Builtin(function), arguments))
    }

    fn operation(&mut self, operation: Operation, arguments: Vec<AstNodeId>) -> AstNode {
        self.program.dispatch(Callee::Version2(operation), arguments)
    }

    fn use_context(&mut self) {
        self.program.needs_context |= self.focus_depth == 0;
    }

    /// A name that the default namespace does not apply to.
    fn name(&self, prefix: &str, local: &str) -> Result<QName, String> {
        Ok(QName::new(if prefix.is_empty() { "" } else { self.namespace(prefix)? }, local))
    }

    fn namespace(&self, prefix: &str) -> Result<&str, String> {
        match self.program.namespaces.iter().rfind(|(declared, _)| declared == prefix) {
            Some((_, namespace)) => Ok(namespace),
            None if prefix.is_empty() => Ok(""),
            None => Err(format!("the prefix `{prefix}` is not declared")),
        }
    }
}

/// When it is called with no argument.
fn reads_context(function: FunctionId) -> bool {
    use FunctionId::*;
    matches!(
        function,
        Position | Last | Name | LocalName | NamespaceUri | Root | Number | String | StringLength | NormalizeSpace
    )
}

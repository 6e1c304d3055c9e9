//! Running a program in the library, and converting between its sequences and the host's values.

use xsd_schema::types::{XmlTypeCode, XmlValue};
use xsd_schema::xpath::ast::BinaryOpKind;
use xsd_schema::xpath::cast::cast_to;
use xsd_schema::xpath::functions::{FunctionEntry, FunctionEvaluator, FunctionHandle, atomize_to_string};
use xsd_schema::xpath::{AstNodeId, DomNavigator, DynamicContext, XPathError, XPathValue, XmlItem, eval_node};

use super::binding::static_context;
use super::{builtins, operators};
use crate::characters::trim;
use crate::xpath::cache::Compiled;
use crate::xpath::cursor::{Cursor, Documents, host_failed};
use crate::xpath::program::{Callee, Program};
use crate::xpath::xquery::{Constructor, Intrinsic, Memory};
use crate::xpath::{Host, Selected, Value, cost, sets};
use crate::{Tree, work};

pub type Sequence = XPathValue<Cursor>;
pub type Outcome = Result<Sequence, XPathError>;

pub enum Operation {
    Builtin(&'static FunctionEntry),
    /// The operators between the arguments, applied from left to right.
    Arithmetic(Vec<BinaryOpKind>),
    Comparison(BinaryOpKind),
    Range,
    /// These three give their argument. The first counts it as work, the second also as part of a loop's result, and the
    /// third checks that it is short enough to be cast to an integer.
    Count,
    Collect,
    Numeral,
    /// Saxon's `parse`, which makes a document of a string.
    Parse,
    Intrinsic(Intrinsic),
    Construct(Constructor),
    /// These two have an index into the program's bodies.
    Function(usize),
    Variable(usize),
}

pub fn run(
    program: &Program,
    compiled: &Compiled,
    context: Option<&Tree>,
    host: &dyn Host<Error = ()>,
) -> Result<Value, XPathError> {
    let message = context.filter(|_| program.language.is_for_rules()).map(|tree| Documents::ranked((0, tree.clone())));
    let (documents, memory) = Default::default();
    let evaluation = Evaluation { program, compiled, host, documents, memory, message };
    let statics = static_context(program, &compiled.names);
    let mut dynamics = DynamicContext::new(&statics, compiled.locals).with_function_evaluator(&evaluation);
    if let Some(tree) = context {
        let root = || evaluation.documents.cursor(Selected::root(tree.clone()), None);
        dynamics = dynamics.with_context_node(evaluation.message.clone().unwrap_or_else(root));
    }
    eval_node(&compiled.arena, program.root, &mut dynamics).map(to_value)
}

struct Evaluation<'a> {
    program: &'a Program,
    compiled: &'a Compiled,
    host: &'a dyn Host<Error = ()>,
    documents: Documents,
    memory: Memory,
    /// The context of rules, which their whole prolog has too.
    message: Option<Cursor>,
}

impl FunctionEvaluator<Cursor> for Evaluation<'_> {
    fn eval(&self, _: FunctionHandle, context: &mut DynamicContext<Cursor>, mut arguments: Vec<Sequence>) -> Outcome {
        let callee = arguments.remove(0).as_f64().expect("the analysis put the callee first");
        let result = match self.program.callees[callee as usize] {
            Callee::Version2(ref operation) => self.operate(operation, context, arguments),
            Callee::Variable(index) => match self.host.simple_type(index) {
                Some(name) => self.host.path_start(index).map(|it| typed(it.string(), name)).map_err(host_failed),
                None => self.documents.supplied(self.host.variable(index), Some(index)),
            },
            Callee::PathStart(index) => self.documents.supplied(self.host.path_start(index), Some(index)),
            Callee::Extension(index) => cost::consuming(arguments, |all| self.ask_host(index, all)),
            Callee::Set(operator) => cost::consuming(arguments, |operands| sets::combine(operator, operands)),
            Callee::Core(_) | Callee::Arithmetic(_) => unreachable!("they belong to XPath 1.0"),
        };
        result.inspect(cost::produced)
    }
}

impl Evaluation<'_> {
    fn operate(&self, operation: &Operation, context: &mut DynamicContext<Cursor>, mut all: Vec<Sequence>) -> Outcome {
        use cost::consuming;
        match operation {
            Operation::Builtin(function) => {
                consuming(all, |all| builtins::call(function, context, all, self.host.now()))
            }
            Operation::Arithmetic(operators) => consuming(all, |all| operators::calculate(operators, all)),
            Operation::Comparison(operator) => {
                consuming(all, |mut all| operators::compare(*operator, all.remove(0), all.remove(0)))
            }
            Operation::Count => Ok(all.remove(0)),
            Operation::Collect => consuming(all, |mut all| Ok(all.remove(0))).inspect(cost::collected),
            Operation::Numeral => {
                if all[0].len() == 1 {
                    cost::check_numeral(&atomize_to_string(all[0].clone())?);
                }
                Ok(all.remove(0))
            }
            Operation::Range => operators::range(all.remove(0), all.remove(0)),
            Operation::Intrinsic(intrinsic) => self.memory.apply(*intrinsic, all),
            Operation::Construct(constructor) => {
                consuming(all, |all| constructor.construct(all, &self.compiled.names, &self.documents))
            }
            Operation::Function(index) => {
                let bytes = cost::spend_on(&all);
                self.memory
                    .call(all, || self.body(self.program.bodies[*index], context))
                    .inspect(|_| work::release(bytes))
            }
            Operation::Variable(index) => {
                self.memory.variable(*index, || self.body(self.program.bodies[*index], context))
            }
            Operation::Parse => consuming(all, |mut all| self.parse(all.remove(0))),
        }
    }

    fn ask_host(&self, call: usize, arguments: Vec<Sequence>) -> Outcome {
        let (name, arguments) = (&self.program.calls[call].name, arguments.into_iter().map(|it| self.argument(it)));
        let arguments = Vec::from_iter(arguments);
        let Some(documents) = self.host.documents(name, &arguments).map_err(host_failed)? else {
            return self.documents.supplied(self.host.call(name, &arguments), None);
        };
        work::spend(documents.len() * work::STEPS_PER_CALL);
        Ok(XPathValue::from_sequence(documents.into_iter().map(|it| XmlItem::Node(Documents::ranked(it))).collect()))
    }

    fn parse(&self, text: Sequence) -> Outcome {
        let tree = Tree::parse(trim(&atomize_to_string(text)?));
        let tree = tree.map_err(|error| XPathError::Internal(format!("parse() was given no XML: {error}")))?;
        work::spend(tree.root().node_count() * work::STEPS_PER_CALL);
        let mut document = self.documents.fresh(Selected::root(tree));
        document.move_to_root();
        Ok(XPathValue::from_node(document))
    }

    fn body(&self, root: AstNodeId, caller: &DynamicContext<Cursor>) -> Outcome {
        let mut context =
            DynamicContext::new(caller.static_context, self.compiled.locals).with_function_evaluator(self);
        if let Some(message) = &self.message {
            context = context.with_context_node(message.clone());
        }
        self.program.with_stack(|| eval_node(&self.compiled.arena, root, &mut context))
    }

    /// The host gets an `xs:QName` as `{namespace}local`.
    fn argument(&self, argument: Sequence) -> Value {
        if let [XmlItem::Atomic(atom)] = argument.as_slice()
            && let Some(name) = atom.as_qname()
        {
            let text = |id| self.compiled.names.try_resolve(id).unwrap_or_default();
            let namespace = name.namespace_uri.map(text).unwrap_or_default();
            return Value::String(format!("{{{namespace}}}{}", text(name.local_name)));
        }
        to_value(argument)
    }
}

pub fn is_integer_type(builtin_type: &str) -> bool {
    use XmlTypeCode::{Decimal, Double, Float};
    XmlTypeCode::from_local_name(builtin_type)
        .is_some_and(|it| it.is_numeric() && ![Decimal, Double, Float].contains(&it))
}

/// Text that its type does not allow is left untyped, or is nothing if it is blank.
fn typed(text: String, builtin_type: &str) -> Sequence {
    let untyped = XmlValue::untyped(&text);
    if is_integer_type(builtin_type) {
        cost::check_numeral(&text);
    }
    match XmlTypeCode::from_local_name(builtin_type).and_then(|code| cast_to(&untyped, code).ok()) {
        Some(value) => XPathValue::from_atomic(value),
        None if trim(&text).is_empty() => XPathValue::empty(),
        None => XPathValue::from_atomic(untyped),
    }
}

/// In a sequence of several items, the atomic ones become text nodes.
fn to_value(sequence: Sequence) -> Value {
    if let [XmlItem::Atomic(atom)] = sequence.as_slice() {
        let text = atom.to_string_value();
        let is_floating = matches!(atom.type_code, XmlTypeCode::Double | XmlTypeCode::Float);
        return match text.parse::<f64>() {
            _ if atom.type_code == XmlTypeCode::Boolean => Value::Boolean(text == "true"),
            Ok(number) if is_floating && !number.is_infinite() => Value::Number(number),
            // A decimal that a double cannot hold keeps its digits.
            Ok(number) if atom.type_code.is_numeric() && number.to_string() == text => Value::Number(number),
            _ => Value::String(text),
        };
    }
    let nodes = sequence.into_vec().into_iter().map(|item| match item {
        XmlItem::Node(cursor) => cursor.into_selected(),
        XmlItem::Atomic(atom) => Selected::text(&atom.to_string_value()),
    });
    Value::Nodes(nodes.collect())
}

//! Running a program in the library, which calls back for every variable and function.

use std::cell::Cell;

use jiff::Timestamp;
use staffel_limits::EVALUATION_STEPS_MAX;
use xsd_schema::navigator::DomNavigator;
use xsd_schema::types::value::TimezoneOffset;
use xsd_schema::xpath::functions::{DynamicFunctionSignature, FunctionCatalog, FunctionEvaluator, FunctionHandle};
use xsd_schema::xpath::{DynamicContext, XPathContext, XPathError, XPathMode, XPathValue, XmlItem, eval_node};

use super::arithmetic::calculate;
use super::cache::Compiled;
use super::cursor::{Cursor, Documents};
use super::program::{Callee, Program};
use super::{EvalError, Host, Language, Ranked, Selected, Value, cost, sets, version2};
use crate::{QName, Tree, work};

pub(super) fn run<H: Host>(
    program: &Program,
    compiled: &Compiled,
    context: Option<&Tree>,
    host: &H,
) -> Result<Value, EvalError<H::Error>> {
    let host = Keeping { host, error: Cell::new(None) };
    let evaluate = || match program.language {
        Language::XPath1 => Dispatcher { program, host: &host, documents: Documents::default() }.run(compiled, context),
        _ => version2::run(program, compiled, context, &host),
    };
    let outcome = work::metered(EVALUATION_STEPS_MAX, || program.with_stack(evaluate))
        .map_err(|it| EvalError::Expression(it.to_string()))?;
    outcome.map_err(|error| host.error.take().map_or_else(|| EvalError::Expression(explain(error)), EvalError::Host))
}

fn explain(error: XPathError) -> String {
    match error {
        XPathError::Internal(message) => message,
        XPathError::XPDY0002 { .. } => "there is no context node here; start the path with a variable".into(),
        XPathError::XPTY0019 => "only a node-set can be followed by `/`, not a string, number or boolean".into(),
        other => other.to_string(),
    }
}

/// Keeps the host's error, which cannot travel through the library.
struct Keeping<'a, H: Host> {
    host: &'a H,
    error: Cell<Option<H::Error>>,
}

impl<H: Host> Host for Keeping<'_, H> {
    type Error = ();

    fn variable(&self, index: usize) -> Result<Value, ()> {
        self.host.variable(index).map_err(|error| self.error.set(Some(error)))
    }

    fn call(&self, name: &QName, arguments: &[Value]) -> Result<Value, ()> {
        self.host.call(name, arguments).map_err(|error| self.error.set(Some(error)))
    }

    fn documents(&self, name: &QName, arguments: &[Value]) -> Result<Option<Vec<Ranked>>, ()> {
        self.host.documents(name, arguments).map_err(|error| self.error.set(Some(error)))
    }

    fn path_start(&self, index: usize) -> Result<Value, ()> {
        self.host.path_start(index).map_err(|error| self.error.set(Some(error)))
    }

    fn simple_type(&self, index: usize) -> Option<&str> {
        self.host.simple_type(index)
    }

    fn now(&self) -> Option<Timestamp> {
        self.host.now()
    }
}

/// Knows no function, so the library converts no argument by its own rules.
#[derive(Debug)]
struct NoSignatures;

impl FunctionCatalog for NoSignatures {
    fn lookup(&self, _: &str, _: &str, _: usize) -> Option<FunctionHandle> {
        None
    }

    fn get_signature(&self, _: FunctionHandle) -> Option<DynamicFunctionSignature> {
        None
    }
}

struct Dispatcher<'a> {
    program: &'a Program,
    host: &'a dyn Host<Error = ()>,
    documents: Documents,
}

impl Dispatcher<'_> {
    fn run(&self, compiled: &Compiled, context: Option<&Tree>) -> Result<Value, XPathError> {
        // Without a time zone the library would ask the clock for one.
        let statics = XPathContext::new(&compiled.names)
            .with_mode(XPathMode::XPath10)
            .with_function_catalog(&NoSignatures)
            .with_implicit_timezone(TimezoneOffset::UTC);
        let mut dynamics = DynamicContext::new(&statics, 0).with_function_evaluator(self);
        if let Some(tree) = context {
            dynamics = dynamics.with_context_node(self.documents.cursor(Selected::root(tree.clone()), None));
        }
        eval_node(&compiled.arena, self.program.root, &mut dynamics).map(to_value)
    }
}

impl FunctionEvaluator<Cursor> for Dispatcher<'_> {
    fn eval(
        &self,
        _: FunctionHandle,
        context: &mut DynamicContext<'_, Cursor>,
        mut arguments: Vec<XPathValue<Cursor>>,
    ) -> Result<XPathValue<Cursor>, XPathError> {
        let callee = arguments.remove(0).as_f64().expect("the analysis put the callee first");
        let result = match self.program.callees[callee as usize] {
            Callee::Core(function) => cost::consuming(arguments, |arguments| function.call(context, arguments)),
            Callee::Arithmetic(ref operators) => cost::consuming(arguments, |operands| {
                Ok(XPathValue::double(calculate(operators, operands.into_iter().map(|it| to_scalar(it).number()))))
            }),
            Callee::Set(operator) => cost::consuming(arguments, |operands| sets::combine(operator, operands)),
            Callee::Variable(index) => self.documents.supplied(self.host.variable(index), Some(index)),
            Callee::PathStart(index) => self.documents.supplied(self.host.path_start(index), Some(index)),
            Callee::Version2(_) => unreachable!("it belongs to XPath 2.0"),
            Callee::Extension(index) => {
                let name = &self.program.calls[index].name;
                let call = |all: Vec<_>| self.host.call(name, &all.into_iter().map(to_value).collect::<Vec<_>>());
                self.documents.supplied(cost::consuming(arguments, call), None)
            }
        };
        result.inspect(cost::produced)
    }
}

/// What has the same string and number as the value.
pub(super) fn to_scalar(value: XPathValue<Cursor>) -> Value {
    match value.first() {
        Some(XmlItem::Node(first)) => Value::String(first.value()),
        _ => to_value(value),
    }
}

/// Converting a node-set to another type looks no further than its first node.
pub(super) fn first_of(value: XPathValue<Cursor>) -> XPathValue<Cursor> {
    match value {
        XPathValue::Sequence(items) => items.into_iter().next().map_or(XPathValue::Empty, XPathValue::Item),
        single => single,
    }
}

pub(super) fn to_value(value: XPathValue<Cursor>) -> Value {
    if let Some(XmlItem::Atomic(atom)) = value.first() {
        return match (atom.as_boolean(), atom.as_double()) {
            (Some(truth), _) => Value::Boolean(truth),
            (_, Some(number)) => Value::Number(number),
            _ => Value::String(atom.to_string_value()),
        };
    }
    let nodes = value.into_vec().into_iter().filter_map(|item| match item {
        XmlItem::Node(cursor) => Some(cursor.into_selected()),
        XmlItem::Atomic(_) => None,
    });
    Value::Nodes(nodes.collect())
}

//! An expression that is one call of an extension function, for a host that would rather have its arguments.

use std::cell::Cell;

use jiff::Timestamp;

use super::program::Callee;
use super::{Host, Value, XPath};
use crate::QName;

impl XPath {
    /// The function, unless its arguments call it too.
    pub fn outer_call(&self) -> Option<&QName> {
        let program = self.0.program.as_ref().ok()?;
        let Callee::Extension(index) = program.callees[program.callee_at(program.root)?] else { return None };
        let name = &program.calls[index].name;
        (program.calls.iter().filter(|call| call.name == *name).count() == 1).then_some(name)
    }

    /// None if there is no such call, or its arguments cannot be evaluated.
    pub fn arguments_of_outer_call(&self, host: &impl Host) -> Option<Vec<Value>> {
        let intercepting = Intercepting { host, function: self.outer_call()?, arguments: Cell::new(None) };
        self.evaluate(None, &intercepting).ok()?;
        intercepting.arguments.take()
    }
}

struct Intercepting<'a, H> {
    host: &'a H,
    function: &'a QName,
    arguments: Cell<Option<Vec<Value>>>,
}

impl<H: Host> Host for Intercepting<'_, H> {
    type Error = H::Error;

    fn call(&self, name: &QName, arguments: &[Value]) -> Result<Value, H::Error> {
        if name != self.function {
            return self.host.call(name, arguments);
        }
        self.arguments.set(Some(arguments.to_vec()));
        Ok(Value::Nodes(Vec::new()))
    }

    fn variable(&self, index: usize) -> Result<Value, H::Error> {
        self.host.variable(index)
    }

    fn path_start(&self, index: usize) -> Result<Value, H::Error> {
        self.host.path_start(index)
    }

    fn simple_type(&self, index: usize) -> Option<&str> {
        self.host.simple_type(index)
    }

    fn now(&self) -> Option<Timestamp> {
        self.host.now()
    }
}

//! XPath 1.0. The library `xsd-schema` parses and evaluates it; this module hides the library and mends its corners.

mod analysis;
mod arithmetic;
mod cache;
mod comparisons;
mod cursor;
mod evaluate;
mod functions;
mod plain_path;
mod syntax;
mod value;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use analysis::Program;
pub use value::{Selected, Value};

use crate::{QName, Tree};

/// An XPath 1.0 expression, with the namespaces that its prefixes stand for.
#[derive(Clone)]
pub struct XPath(Arc<Parsed>);

struct Parsed {
    source: String,
    namespaces: Vec<(String, String)>,
    program: Result<Program, String>,
}

/// A call of an extension function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub name: QName,
    /// `Some` for a string literal.
    pub arguments: Vec<Option<String>>,
}

/// Supplies variables and extension functions. It is asked only for what evaluation really reaches.
pub trait Host {
    type Error;

    /// `index` is into `XPath::variables`.
    fn variable(&self, index: usize) -> Result<Value, Self::Error>;

    fn call(&self, name: &QName, arguments: &[Value]) -> Result<Value, Self::Error>;
}

/// Refuses every variable and extension function.
pub struct NoHost;

impl Host for NoHost {
    type Error = String;

    fn variable(&self, _: usize) -> Result<Value, String> {
        Err("variables cannot be used here".into())
    }

    fn call(&self, name: &QName, _: &[Value]) -> Result<Value, String> {
        Err(format!("the function {name} cannot be used here"))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvalError<E> {
    #[error("{0}")]
    Host(E),
    #[error("{0}")]
    Expression(String),
}

impl XPath {
    /// Never fails: an error is kept for `error` and `evaluate`. `namespaces` pairs prefixes with their namespaces;
    /// the default namespace does not apply.
    pub fn new(source: &str, namespaces: Vec<(String, String)>) -> XPath {
        let program = analysis::analyse(source, &namespaces);
        XPath(Arc::new(Parsed { source: source.to_owned(), namespaces, program }))
    }

    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// Bad syntax, an unbound prefix, an unknown core function, or the wrong number of arguments for one.
    pub fn error(&self) -> Option<&str> {
        self.0.program.as_ref().err().map(String::as_str)
    }

    /// Distinct, in order of first use. `v.part` is one name.
    pub fn variables(&self) -> &[String] {
        self.0.program.as_ref().map_or(&[], |program| &program.variables)
    }

    pub fn calls(&self) -> &[Call] {
        self.0.program.as_ref().map_or(&[], |program| &program.calls)
    }

    /// Whether it has a location path, or `.`, `position()` and the like, outside any predicate.
    pub fn needs_context(&self) -> bool {
        self.0.program.as_ref().is_ok_and(|program| program.needs_context)
    }

    /// The variable that a path expression starts with.
    pub fn leading_variable(&self) -> Option<&str> {
        Some(&self.variables()[self.0.program.as_ref().ok()?.leading_variable?])
    }

    /// The context node is the root element of `context`, and `/` is the document above it.
    pub fn evaluate<H: Host>(&self, context: Option<&Tree>, host: &H) -> Result<Value, EvalError<H::Error>> {
        let program = self.0.program.as_ref().map_err(|error| EvalError::Expression(error.clone()))?;
        if let Some(path) = &program.plain_path
            && let Some(value) = path.walk(context, host).map_err(EvalError::Host)?
        {
            return Ok(value);
        }
        evaluate::run(program, &cache::compiled(self, program), context, host)
    }
}

impl fmt::Debug for XPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "XPath({:?})", self.source())
    }
}

impl Serialize for XPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.0.source, &self.0.namespaces).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for XPath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<XPath, D::Error> {
        let (source, namespaces): (String, _) = Deserialize::deserialize(deserializer)?;
        Ok(XPath::new(&source, namespaces))
    }
}

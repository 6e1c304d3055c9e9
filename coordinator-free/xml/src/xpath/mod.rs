//! XPath and XQuery. The library `xsd-schema` parses and evaluates XPath; this module hides it and mends its corners.

mod analysis;
mod arithmetic;
mod cache;
mod comparisons;
mod cost;
mod cursor;
mod evaluate;
mod functions;
mod last_step;
mod outer_call;
mod plain_path;
mod program;
mod sets;
mod syntax;
mod value;
mod version2;
mod xquery;

use std::fmt;
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use last_step::LastStep;
use program::Program;
pub use value::{Selected, Value};
pub use xquery::{Outline, Scanner, SliceRead, rule_calls};

use crate::{QName, Tree, XML_NAMESPACE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[default]
    XPath1,
    XPath2,
    XQuery1,
    /// XQuery with `enqueue message`: a prolog, then expressions that each end in `;`. The context is a document.
    Rules,
    /// The same, where an expression that is written twice is evaluated twice.
    UnsharedRules,
}

impl Language {
    fn is_for_rules(self) -> bool {
        matches!(self, Language::Rules | Language::UnsharedRules)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Language::XPath1 => "XPath 1.0",
            Language::XPath2 => "XPath 2.0",
            Language::XQuery1 | Language::Rules | Language::UnsharedRules => "XQuery 1.0",
        })
    }
}

/// An expression, with the namespaces that its prefixes stand for.
#[derive(Clone)]
pub struct XPath(Arc<Parsed>);

struct Parsed {
    language: Language,
    source: String,
    namespaces: Vec<(String, String)>,
    program: Result<Program, String>,
    relative: OnceLock<Option<XPath>>,
    split: OnceLock<Option<(XPath, LastStep)>>,
}

/// A call of an extension function. A variable with a prefix counts as one too, whose local name starts with `$`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub name: QName,
    /// `Some` for a string literal.
    pub arguments: Vec<Option<String>>,
}

/// A document, and a number below 2^62 that tells it from others and orders it. The context has the number 0.
pub type Ranked = (u64, Tree);

/// Supplies variables and extension functions. It is asked only for what evaluation really reaches.
pub trait Host {
    type Error;

    /// `index` is into `XPath::variables`.
    fn variable(&self, index: usize) -> Result<Value, Self::Error>;

    fn call(&self, name: &QName, arguments: &[Value]) -> Result<Value, Self::Error>;

    /// For a function of rules that gives documents, where `call` could give only their root elements.
    fn documents(&self, _name: &QName, _arguments: &[Value]) -> Result<Option<Vec<Ranked>>, Self::Error> {
        Ok(None)
    }

    /// A variable that `/` follows, for a host that can show a simple value as a node.
    fn path_start(&self, index: usize) -> Result<Value, Self::Error> {
        self.variable(index)
    }

    /// The built-in type that XPath 2.0 is to give to the text of `path_start`, wherever no `/` follows.
    fn simple_type(&self, _index: usize) -> Option<&str> {
        None
    }

    /// What `current-dateTime()` and its kin give.
    fn now(&self) -> Option<Timestamp> {
        None
    }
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
        XPath::in_language(Language::XPath1, source, namespaces)
    }

    pub fn in_language(language: Language, source: &str, namespaces: Vec<(String, String)>) -> XPath {
        let program = match language {
            Language::XPath1 => analysis::analyse(source, &namespaces),
            _ => version2::analyse(language, source, &namespaces),
        };
        let (source, relative, split) = (source.to_owned(), OnceLock::new(), OnceLock::new());
        XPath(Arc::new(Parsed { language, source, namespaces, program, relative, split }))
    }

    fn with_source(&self, source: &str) -> XPath {
        XPath::in_language(self.language(), source, self.0.namespaces.clone())
    }

    pub fn language(&self) -> Language {
        self.0.language
    }

    /// What a prefix stands for where the expression is written.
    pub fn namespace(&self, prefix: &str) -> Option<&str> {
        let declared = self.0.namespaces.iter().find(|(declared, _)| declared == prefix);
        declared.map(|(_, namespace)| namespace.as_str()).or((prefix == "xml").then_some(XML_NAMESPACE))
    }

    /// For a path that begins with `/`, the same path from the context node.
    pub fn relative(&self) -> Option<&XPath> {
        let relative = || self.source().starts_with('/').then(|| self.with_source(&format!(".{}", self.source())));
        self.0.relative.get_or_init(|| relative().filter(|path| path.error().is_none())).as_ref()
    }

    /// For a path that ends in a plain name or in `text()`, the path before that, and that step. The shorter path
    /// numbers its variables as this one does.
    pub fn split_last_step(&self) -> Option<&(XPath, LastStep)> {
        self.0.split.get_or_init(|| last_step::split(self)).as_ref()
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
        (&self.0.source, &self.0.namespaces, self.0.language).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for XPath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<XPath, D::Error> {
        let (source, namespaces, language): (String, _, _) = Deserialize::deserialize(deserializer)?;
        Ok(XPath::in_language(language, &source, namespaces))
    }
}

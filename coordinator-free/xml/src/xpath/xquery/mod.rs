//! XQuery 1.0, translated to XPath 2.0. What XPath lacks becomes a call of one of the `Intrinsic` functions.

mod clauses;
mod constructors;
mod expressions;
mod intrinsics;
mod nodes;
mod prolog;
mod scanner;

pub(super) use intrinsics::{Intrinsic, Memory};
pub(super) use nodes::Constructor;
use scanner::Scanner;

/// The prefix of the intrinsic functions, and the start of the names of the translation's own variables.
pub(super) const RESERVED: &str = "_q_";

/// A query, with every expression in it as XPath 2.0.
#[derive(Default)]
pub(super) struct Module {
    pub namespaces: Vec<(String, String)>,
    /// The namespaces that direct constructors declare. `_q_:scope(INDEX, expression)` puts them in force.
    pub scopes: Vec<Vec<(String, String)>>,
    pub functions: Vec<Function>,
    pub body: String,
}

/// A function of the prolog, or one of its variables.
pub(super) struct Function {
    pub name: String,
    /// `None` for a variable.
    pub arity: Option<usize>,
    pub body: String,
}

struct Translator<'a> {
    input: Scanner<'a>,
    module: Module,
    keeps_boundary_space: bool,
    sorts_empty_greatest: bool,
    depth: usize,
}

type Translated = Result<String, String>;

pub(super) fn translate(source: &str) -> Result<Module, String> {
    let (input, module) = (Scanner(source), Module::default());
    let mut translator =
        Translator { input, module, keeps_boundary_space: false, sorts_empty_greatest: false, depth: 0 };
    translator.prolog()?;
    let body = translator.expression()?;
    translator.input.end()?;
    Ok(Module { body, ..translator.module })
}

fn intrinsic(name: &str, arguments: &[String]) -> String {
    format!("{RESERVED}:{name}({})", arguments.join(", "))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

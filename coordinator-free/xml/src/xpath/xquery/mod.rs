//! XQuery 1.0, translated to XPath 2.0. What XPath lacks becomes a call of one of the `Intrinsic` functions.

mod clauses;
mod constructors;
mod expressions;
mod intrinsics;
mod nodes;
mod prolog;
mod rules;
mod scanner;
mod sharing;

pub(super) use intrinsics::{Intrinsic, Memory};
pub(super) use nodes::Constructor;
pub use rules::{Outline, SliceRead, rule_calls};
pub use scanner::Scanner;
use sharing::Sharing;

use super::Language;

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
    is_for_rules: bool,
    sharing: Sharing,
    outline: Outline,
}

type Translated = Result<String, String>;

pub(super) fn translate(language: Language, source: &str) -> Result<Module, String> {
    let translate = |sharing| {
        let mut translator = Translator::new(source, language.is_for_rules(), sharing);
        translator.prolog()?;
        translator.module.body = if translator.is_for_rules { translator.rules() } else { translator.expression() }?;
        translator.input.end().map(|()| translator)
    };
    let sharing = match language {
        Language::Rules => translate(Sharing::finding())?.sharing.into_replacing(),
        _ => Sharing::default(),
    };
    Ok(translate(sharing)?.module)
}

impl Translator<'_> {
    fn new(source: &str, is_for_rules: bool, sharing: Sharing) -> Translator<'_> {
        Translator {
            input: Scanner(source),
            module: Module::default(),
            keeps_boundary_space: false,
            sorts_empty_greatest: false,
            depth: 0,
            is_for_rules,
            sharing,
            outline: Outline::default(),
        }
    }
}

fn intrinsic(name: &str, arguments: &[String]) -> String {
    format!("{RESERVED}:{name}({})", arguments.join(", "))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

//! Counts the work of a regular expression before the library does it.
//!
//! The library backtracks, and can be neither counted nor stopped. So a model of its search goes first, which spends
//! steps, and so ends the evaluation where the library would take too long. Results are always the library's.

mod bound;
mod class;
mod program;
mod search;
mod syntax;

use class::Class;
use program::Program;
use search::Search;
use syntax::Node;

use crate::work;

/// The library allocates for each part of a pattern that it tries.
const STEPS_PER_PART: usize = 3;
const STEPS_PER_REPETITION: usize = 2;
/// A match that cannot take more steps is not rehearsed.
const UNREHEARSED_STEPS_MAX: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect<'a> {
    Schema,
    XPath { flags: &'a str },
}

impl Dialect<'_> {
    fn has(self, flag: char) -> bool {
        matches!(self, Dialect::XPath { flags } if flags.contains(flag))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    WholeText,
    FirstMatch,
    AllMatches,
}

pub struct Pattern {
    root: Node,
    classes: Vec<Class>,
    program: Program,
    is_multi_line: bool,
    ignores_case: bool,
}

impl Pattern {
    /// None only for what the library refuses too.
    pub fn new(source: &str, dialect: Dialect) -> Option<Pattern> {
        let syntax = syntax::parse(source, dialect)?;
        Some(Pattern {
            program: Program::new(&syntax, dialect.has('m')),
            classes: syntax.classes.iter().map(|source| Class::new(source, dialect)).collect(),
            root: syntax.root,
            is_multi_line: dialect.has('m'),
            ignores_case: dialect.has('i'),
        })
    }

    /// Spends the steps that the library will take.
    pub fn weigh(&self, text: &str, goal: Goal) {
        let bound = bound::steps(self, text.len(), goal);
        if bound <= UNREHEARSED_STEPS_MAX.min(64 + 16 * text.len()) {
            // Few texts come near the bound, and a large message of ordinary ones must not use up the steps.
            work::spend(bound / 4);
        } else {
            self.rehearse(text, goal);
        }
    }

    pub fn steps_to_compile(&self) -> usize {
        bound::steps_to_compile(&self.root)
    }

    /// How many matches there are.
    fn rehearse(&self, text: &str, goal: Goal) -> usize {
        Search::new(self, text, goal).count()
    }

    fn starts_once(&self, goal: Goal) -> bool {
        goal == Goal::WholeText || (self.program.is_anchored && !self.is_multi_line)
    }
}

#[cfg(test)]
mod tests;

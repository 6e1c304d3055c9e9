//! The library tests names through a table that threads cannot share, so each thread compiles for itself.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use xsd_schema::namespace::{NameTable, QualifiedName};
use xsd_schema::types::NameTest;
use xsd_schema::xpath::{AstArena, AstNode};

use super::program::Program;
use super::{Language, Parsed, XPath, version2};

/// At this many, a thread forgets them all, and their names too.
const EXPRESSIONS_PER_THREAD_MAX: usize = 4096;

pub(super) struct Compiled {
    pub arena: AstArena,
    pub names: Rc<NameTable>,
    /// How many variables the expression binds itself.
    pub locals: usize,
    /// Keeps the address that is this entry's key from being used again.
    _expression: XPath,
}

#[derive(Default)]
struct Cache {
    names: Rc<NameTable>,
    entries: HashMap<*const Parsed, Rc<Compiled>>,
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

/// The cache is not borrowed afterwards, so an extension function may evaluate other expressions.
pub(super) fn compiled(expression: &XPath, program: &Program) -> Rc<Compiled> {
    CACHE.with_borrow_mut(|cache| {
        let key = Arc::as_ptr(&expression.0);
        if let Some(compiled) = cache.entries.get(&key) {
            return compiled.clone();
        }
        if cache.entries.len() == EXPRESSIONS_PER_THREAD_MAX {
            *cache = Cache::default();
        }
        let (arena, locals) = with_names(program, &cache.names);
        let compiled = Rc::new(Compiled { arena, locals, names: cache.names.clone(), _expression: expression.clone() });
        cache.entries.insert(key, compiled.clone());
        compiled
    })
}

fn with_names(program: &Program, names: &NameTable) -> (AstArena, usize) {
    let mut arena = program.arena.clone();
    let locals = match program.language {
        Language::XPath1 => 0,
        _ => version2::bind(program, &mut arena, names).expect("the analysis has tried it"),
    };
    for test in &program.name_tests {
        let AstNode::PathStep(step) = arena.get_mut(test.step) else { unreachable!("only steps test names") };
        let namespace = names.add(&test.namespace);
        step.resolved_test = Some(match &test.local {
            None => NameTest::LocalWildcard(namespace),
            Some(local) => {
                let namespace = (!test.namespace.is_empty()).then_some(namespace);
                NameTest::QName(QualifiedName::new(namespace, names.add(local), None))
            }
        });
    }
    (arena, locals)
}

//! Weighs the regular expression of `matches`, `replace` or `tokenize`.

use std::cell::RefCell;
use std::rc::Rc;

use staffel_limits::PATTERN_CLASSES_MAX;
use xsd_schema::xpath::XPathError;

use crate::pattern::{Dialect, Goal, Pattern};
use crate::work;

/// At this many, a thread forgets the one that it read first.
const PATTERNS_PER_THREAD_MAX: usize = 32;
/// The library's time to compile grows with the square of a pattern's parts. For this many bytes it does not matter.
const SHORT_PATTERN_BYTES: usize = 1024;

struct Known {
    source: String,
    flags: String,
    pattern: Rc<Pattern>,
}

thread_local! {
    static CACHE: RefCell<Vec<Known>> = RefCell::default();
}

pub fn weigh(text: &str, source: &str, flags: &str, goal: Goal) -> Result<(), XPathError> {
    let is_class = |pair: &&[u8]| pair[0] == b'\\' && b"cdipw".contains(&pair[1].to_ascii_lowercase());
    if source.as_bytes().windows(2).filter(is_class).count() > PATTERN_CLASSES_MAX {
        return Err(XPathError::Internal(format!(
            "a pattern may have at most {PATTERN_CLASSES_MAX} classes such as \\w"
        )));
    }
    let pattern = if source.len() > SHORT_PATTERN_BYTES {
        work::spend(source.len().saturating_mul(work::STEPS_PER_CALL * 2));
        Pattern::new(source, Dialect::XPath { flags }).inspect(|it| work::spend(it.steps_to_compile())).map(Rc::new)
    } else {
        cached(source, flags)
    };
    if let Some(pattern) = pattern {
        // The library tries each pattern that it compiles on the empty text.
        pattern.weigh("", Goal::FirstMatch);
        pattern.weigh(text, goal);
    }
    Ok(())
}

fn cached(source: &str, flags: &str) -> Option<Rc<Pattern>> {
    CACHE.with_borrow_mut(|cache| {
        if let Some(known) = cache.iter().find(|it| it.source == source && it.flags == flags) {
            return Some(known.pattern.clone());
        }
        let pattern = Rc::new(Pattern::new(source, Dialect::XPath { flags })?);
        if cache.len() == PATTERNS_PER_THREAD_MAX {
            cache.remove(0);
        }
        cache.push(Known { source: source.to_owned(), flags: flags.to_owned(), pattern: pattern.clone() });
        Some(pattern)
    })
}

//! The functions whose work or result can be far larger than their arguments. Each is weighed before it runs.

use std::collections::HashSet;

use staffel_limits::VALUE_BYTES_MAX;
use xsd_schema::xpath::functions::{atomize_sequence, atomize_to_string, eval_function};
use xsd_schema::xpath::{DynamicContext, FunctionId, XPathError, XPathValue, XmlItem};

use super::evaluate::{Outcome, Sequence};
use super::operators::is_text;
use super::patterns;
use crate::pattern::Goal;
use crate::work::{self, Excess, STEPS_PER_CALL};
use crate::xpath::cost::ITEM_BYTES;
use crate::xpath::cursor::Cursor;

type Context<'a> = DynamicContext<'a, Cursor>;

/// For a shorter text, the worst case is assumed instead of counting the matches.
const UNCOUNTED_TEXT_BYTES: usize = 64 << 10;

pub fn call(function: FunctionId, context: &mut Context, arguments: Vec<Sequence>) -> Outcome {
    let text = |index: usize| atomize_to_string(arguments[index].clone());
    if matches!(function, FunctionId::Matches | FunctionId::Replace | FunctionId::Tokenize) {
        let flags = if function == FunctionId::Replace { 3 } else { 2 };
        let flags = if flags < arguments.len() { text(flags)? } else { String::new() };
        let goal = if function == FunctionId::Matches { Goal::FirstMatch } else { Goal::AllMatches };
        let input = text(0)?;
        // The library first copies the text, character by character.
        work::spend(input.len());
        patterns::weigh(&input, &text(1)?, &flags, goal)?;
    }
    match function {
        FunctionId::DistinctValues => return distinct_values(context, arguments),
        FunctionId::StringToCodepoints => work::hold(text(0)?.chars().count().saturating_mul(ITEM_BYTES)),
        FunctionId::StringJoin if arguments.len() == 2 => {
            let separators = arguments[0].len().saturating_sub(1);
            if separators.saturating_mul(text(1)?.len()) > VALUE_BYTES_MAX {
                work::stop(Excess::Value);
            }
        }
        FunctionId::Tokenize if text(0)?.len() > UNCOUNTED_TEXT_BYTES => {
            work::hold(matches(context, &arguments[..2], arguments.get(2))?.0.saturating_mul(ITEM_BYTES));
        }
        FunctionId::Replace => {
            let (length, replacement) = (text(0)?.len(), text(2)?);
            if length.saturating_mul(replacement.len()) > VALUE_BYTES_MAX {
                let (count, matched_bytes) = matches(context, &arguments[..2], arguments.get(3))?;
                let copies = matched_bytes.saturating_mul(replacement.matches('$').count());
                work::hold(count.saturating_mul(replacement.len()).saturating_add(copies));
            }
        }
        _ => {}
    }
    eval_function(function, context, arguments)
}

/// How often the pattern matches, and how many bytes in all.
fn matches(
    context: &mut Context,
    text_and_pattern: &[Sequence],
    flags: Option<&Sequence>,
) -> Result<(usize, usize), XPathError> {
    let mut length_with = |replacement: &str| {
        let arguments = text_and_pattern.iter().cloned().chain([XPathValue::string(replacement)]).chain(flags.cloned());
        atomize_to_string(eval_function(FunctionId::Replace, context, arguments.collect())?).map(|text| text.len())
    };
    let unmatched = length_with("")?;
    Ok((length_with("x")? - unmatched, atomize_to_string(text_and_pattern[0].clone())?.len() - unmatched))
}

/// The library compares each value with every other. Texts need none of that, and other values only once each.
fn distinct_values(context: &mut Context, mut arguments: Vec<Sequence>) -> Outcome {
    let mut values = atomize_sequence(arguments.remove(0))?;
    let are_texts = arguments.is_empty() && values.iter().all(is_text);
    let mut seen = HashSet::new();
    values.retain(|value| seen.insert(((!are_texts).then_some(value.type_code), value.to_string_value())));
    let count = values.len();
    let values = XPathValue::from_sequence(values.into_iter().map(XmlItem::Atomic).collect());
    if are_texts {
        return Ok(values);
    }
    work::spend(count.saturating_mul(count).saturating_mul(STEPS_PER_CALL) / 2);
    arguments.insert(0, values);
    eval_function(FunctionId::DistinctValues, context, arguments)
}

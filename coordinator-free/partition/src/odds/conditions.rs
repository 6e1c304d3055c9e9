//! What can be told of a condition from its text.

use std::collections::HashMap;

use staffel_bpel::model::Expression;
use staffel_xml::{Host, NoHost, QName, Value, XPath};

use super::events::{ALWAYS, Event, Events, NEVER};

/// A join condition that is more than `and`, `or` and `not` is tried on every combination of this many links.
const LINKS_TRIED_MAX: usize = 12;
const NESTING_MAX: usize = 200;
const OPPOSITES: [(&str, &str); 3] = [("!=", "="), (">=", "<"), ("<=", ">")];

pub fn constant(expression: &Expression) -> Option<Value> {
    let xpath = &expression.xpath;
    (xpath.variables().is_empty() && xpath.calls().is_empty()).then(|| xpath.evaluate(None, &NoHost).ok())?
}

/// The same text for a condition and its opposite, and which of the two it is.
pub fn normal_form(condition: &Expression) -> (String, bool) {
    let mut tokens = &tokens(condition.xpath.source())[..];
    let mut is_affirmed = true;
    while let ["not", "(", inner @ .., ")"] = tokens
        && outermost(inner).is_some()
    {
        (tokens, is_affirmed) = (inner, !is_affirmed);
    }
    let mut tokens = tokens.to_vec();
    let is_operator = |at: &usize| ["and", "or", "=", "!=", "<", "<=", ">", ">="].contains(&tokens[*at]);
    if let [at] = outermost(&tokens).unwrap_or_default().into_iter().filter(is_operator).collect::<Vec<_>>()[..]
        && let Some((_, opposite)) = OPPOSITES.iter().find(|(operator, _)| *operator == tokens[at])
    {
        (tokens[at], is_affirmed) = (opposite, !is_affirmed);
    }
    (tokens.join(" "), is_affirmed)
}

/// The indices of the tokens outside all brackets, unless a bracket closes that was never opened.
fn outermost(tokens: &[&str]) -> Option<Vec<usize>> {
    let (mut depth, mut indices) = (0usize, Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match *token {
            "(" | "[" => depth += 1,
            ")" | "]" => depth = depth.checked_sub(1)?,
            _ if depth == 0 => indices.push(index),
            _ => {}
        }
    }
    Some(indices)
}

fn tokens(text: &str) -> Vec<&str> {
    let (mut rest, mut tokens) = (text.trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let tail = &rest[first.len_utf8()..];
        let length = match first {
            '\'' | '"' => tail.find(first).map_or(tail.len(), |end| end + 1),
            '!' | '<' | '>' => usize::from(tail.starts_with('=')),
            '(' | ')' | '[' | ']' | '=' => 0,
            _ => tail.find(|it: char| it.is_whitespace() || "()[]=!<>'\"$".contains(it)).unwrap_or(tail.len()),
        };
        tokens.push(&rest[..first.len_utf8() + length]);
        rest = tail[length..].trim_start();
    }
    tokens
}

/// Where a join condition holds, given where each link is true. `None` if it is too intricate to tell.
pub fn join(condition: &XPath, links: &HashMap<&str, Event>, events: &mut impl Events) -> Option<Event> {
    let mut formula = Formula { rest: &tokens(condition.source()), links, events };
    if let Some(event) = formula.any(0).filter(|_| formula.rest.is_empty()) {
        return Some(event);
    }
    let used: Vec<_> =
        condition.variables().iter().map(|name| links.get(name.as_str()).copied()).collect::<Option<_>>()?;
    (used.len() <= LINKS_TRIED_MAX).then(|| try_all(condition, &used, &mut Statuses(Vec::new()), events))
}

struct Formula<'f, E> {
    rest: &'f [&'f str],
    links: &'f HashMap<&'f str, Event>,
    events: &'f mut E,
}

impl<E: Events> Formula<'_, E> {
    fn takes(&mut self, tokens: &[&str]) -> bool {
        let does = self.rest.starts_with(tokens);
        self.rest = &self.rest[if does { tokens.len() } else { 0 }..];
        does
    }

    fn any(&mut self, depth: usize) -> Option<Event> {
        let mut event = self.all(depth)?;
        while self.takes(&["or"]) {
            let other = self.all(depth)?;
            event = self.events.or(other, event);
        }
        Some(event)
    }

    fn all(&mut self, depth: usize) -> Option<Event> {
        let mut event = self.operand(depth)?;
        while self.takes(&["and"]) {
            let other = self.operand(depth)?;
            event = self.events.and(other, event);
        }
        Some(event)
    }

    fn operand(&mut self, depth: usize) -> Option<Event> {
        let is_negated = self.takes(&["not"]);
        let event = if self.takes(&["true", "(", ")"]) {
            ALWAYS
        } else if self.takes(&["false", "(", ")"]) {
            NEVER
        } else if depth < NESTING_MAX && self.takes(&["("]) {
            self.any(depth + 1).filter(|_| self.takes(&[")"]))?
        } else {
            *self.links.get(self.rest.split_off_first()?.strip_prefix('$')?)?
        };
        Some(if is_negated { self.events.unless(ALWAYS, event) } else { event })
    }
}

fn try_all(condition: &XPath, links: &[Event], statuses: &mut Statuses, events: &mut impl Events) -> Event {
    let Some(link) = links.get(statuses.0.len()) else {
        return if condition.evaluate(None, statuses).is_ok_and(|value| value.boolean()) { ALWAYS } else { NEVER };
    };
    let [then, otherwise] = [true, false].map(|status| {
        statuses.0.push(status);
        let event = try_all(condition, links, statuses, events);
        statuses.0.pop();
        event
    });
    events.choose(*link, then, otherwise)
}

struct Statuses(Vec<bool>);

impl Host for Statuses {
    type Error = ();

    fn variable(&self, index: usize) -> Result<Value, ()> {
        Ok(Value::Boolean(self.0[index]))
    }

    fn call(&self, _: &QName, _: &[Value]) -> Result<Value, ()> {
        Err(())
    }
}

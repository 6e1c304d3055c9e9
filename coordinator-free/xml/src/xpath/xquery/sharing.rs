//! Evaluating an expression once, however often the rules of a queue use it.
//!
//! An expression is *closed* if its value depends on nothing but the message. A first translation finds those. In the
//! second, each that is used twice, or in a loop, becomes a variable of the prolog, which is evaluated when first needed.

use std::collections::HashMap;

use super::{Function, RESERVED, Translator};

/// A variable with a longer value is not looked through, or a chain of them could double the text again and again.
const ALIAS_BYTES_MAX: usize = 2000;

#[derive(Default)]
pub struct Sharing {
    pass: Pass,
    /// The variables in scope, each with a closed expression that can stand for it.
    pub locals: Vec<(String, Option<String>)>,
    /// How many things have been met that keep the expression around them from being closed.
    pub openings: usize,
    /// How many predicates, steps and functions supply another context here.
    pub focus_depth: usize,
}

/// Both passes offer the same expressions in the same order.
#[derive(Default)]
enum Pass {
    #[default]
    Plain,
    /// The text of each that is closed, and how many uses it counts for.
    Finding(Vec<Option<(String, usize)>>),
    /// The variable of each that is shared.
    Replacing(std::vec::IntoIter<Option<usize>>),
}

impl Sharing {
    pub fn finding() -> Sharing {
        Sharing { pass: Pass::Finding(Vec::new()), ..Sharing::default() }
    }

    pub fn into_replacing(self) -> Sharing {
        let Pass::Finding(offers) = self.pass else { return Sharing::default() };
        let mut uses = HashMap::new();
        for (number, (text, count)) in offers.iter().flatten().enumerate() {
            uses.entry(text).or_insert((number, 0)).1 += count;
        }
        let variable = |(text, _): &(String, usize)| Some(uses[text]).filter(|(_, count)| *count > 1).map(|it| it.0);
        let plan: Vec<_> = offers.iter().map(|offer| offer.as_ref().and_then(variable)).collect();
        Sharing { pass: Pass::Replacing(plan.into_iter()), ..Sharing::default() }
    }

    pub fn offered(&self) -> usize {
        if let Pass::Finding(offers) = &self.pass { offers.len() } else { 0 }
    }

    /// For expressions that have turned out to lie where prefixes mean something else.
    pub fn withdraw_since(&mut self, offered: usize) {
        if let Pass::Finding(offers) = &mut self.pass {
            offers[offered..].fill(None);
        }
    }

    /// Whether all that has been read since there were so many openings is closed.
    pub fn is_closed_since(&self, openings: usize) -> bool {
        self.focus_depth == 0 && self.openings == openings
    }
}

impl Translator<'_> {
    /// Returns what takes the expression's place.
    pub fn offer(&mut self, openings: usize, text: String) -> String {
        let is_in_loop = self.sharing.locals.iter().any(|(_, alias)| alias.is_none());
        let is_worth_it = self.sharing.is_closed_since(openings) && text.contains(['/', '(', '[']);
        self.share(&text, is_worth_it.then_some(1 + usize::from(is_in_loop))).unwrap_or(text)
    }

    /// For `let`. Returns what takes the value's place.
    pub fn bind_value(&mut self, variable: &str, openings: usize, value: String) -> String {
        let is_alias = self.sharing.is_closed_since(openings) && value.len() <= ALIAS_BYTES_MAX;
        let shared = self.share(&value, is_alias.then_some(2));
        let alias = match self.sharing.pass {
            // The line end tells it from the same text as written there, which may have another focus.
            Pass::Finding(_) => is_alias.then(|| format!("({value}\n)")),
            _ => shared.clone(),
        };
        self.sharing.locals.push((variable.to_owned(), alias));
        shared.unwrap_or(value)
    }

    pub fn bind_item(&mut self, variable: &str) {
        self.sharing.locals.push((variable.to_owned(), None));
    }

    /// Returns what takes the variable's place.
    pub fn refer_to(&mut self, variable: String) -> String {
        match self.sharing.locals.iter().rfind(|(name, _)| *name == variable) {
            // Two prefixes may stand for one namespace.
            Some((_, Some(alias))) if !variable.contains(':') => return alias.clone(),
            None if !variable.contains(':') => self.outline.uses_prolog = true,
            found => {
                self.outline.uses_prolog |= found.is_none();
                self.sharing.openings += 1;
            }
        }
        variable
    }

    pub fn with_other_focus<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.sharing.focus_depth += 1;
        let outcome = read(self);
        self.sharing.focus_depth -= 1;
        outcome
    }

    fn share(&mut self, text: &str, uses: Option<usize>) -> Option<String> {
        let number = match &mut self.sharing.pass {
            Pass::Plain => None,
            Pass::Finding(offers) => {
                offers.push(uses.map(|uses| (text.to_owned(), uses)));
                None
            }
            Pass::Replacing(plan) => plan.next().flatten(),
        };
        let name = format!("{RESERVED}shared{}", number?);
        if self.module.functions.iter().all(|known| known.name != name) {
            self.module.functions.push(Function { name: name.clone(), arity: None, body: text.to_owned() });
        }
        Some(format!("${name}"))
    }
}

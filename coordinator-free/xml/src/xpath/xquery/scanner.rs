//! The characters of a query. XQuery has no reserved words, so the parser asks for what it expects.

use super::{RESERVED, Translated};
use crate::characters::{is_forbidden, is_space};

/// What is left to read.
#[derive(Clone, Copy)]
pub struct Scanner<'a>(pub &'a str);

fn starts_name(character: char) -> bool {
    character.is_alphabetic() || character == '_'
}

fn continues_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-' | '.' | '\u{b7}' | '\u{300}'..='\u{36f}')
}

/// The length of the name without a colon that the text begins with.
fn name_length(text: &str) -> usize {
    if text.starts_with(starts_name) { text.find(|it| !continues_name(it)).unwrap_or(text.len()) } else { 0 }
}

impl<'a> Scanner<'a> {
    /// Passes white space and comments. A comment that never ends stays, and fails whatever is expected.
    pub fn skip(&mut self) -> &'a str {
        let (mut rest, mut depth) = (self.0, 0);
        loop {
            if depth == 0 {
                rest = rest.trim_start_matches(is_space);
                self.0 = rest;
            }
            let mut characters = rest.chars();
            (rest, depth) = match (rest.strip_prefix("(:"), rest.strip_prefix(":)")) {
                (Some(inside), _) => (inside, depth + 1),
                _ if depth == 0 || characters.next().is_none() => return self.0,
                (_, Some(after)) => (after, depth - 1),
                _ => (characters.as_str(), depth),
            };
        }
    }

    pub fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }

    /// Takes this text if it comes at once, with nothing skipped.
    pub fn eat_here(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text).map(|rest| self.0 = rest).is_some()
    }

    /// Takes these words and symbols, which spaces separate, if they all come next.
    pub fn eat(&mut self, tokens: &str) -> bool {
        let mut ahead = *self;
        let is_next = tokens.split(' ').all(|token| {
            let length = name_length(ahead.skip());
            (!token.starts_with(starts_name) || length == token.len()) && ahead.eat_here(token)
        });
        if is_next {
            *self = ahead;
        }
        is_next
    }

    pub fn eat_any<'t>(&mut self, choices: &[&'t str]) -> Option<&'t str> {
        choices.iter().copied().find(|tokens| self.eat(tokens))
    }

    pub fn sees(mut self, tokens: &str) -> bool {
        self.eat(tokens)
    }

    pub fn expect(&mut self, tokens: &str) -> Result<(), String> {
        if self.eat(tokens) { Ok(()) } else { Err(self.expected(&format!("`{tokens}`"))) }
    }

    pub fn end(&mut self) -> Result<(), String> {
        if self.skip().is_empty() { Ok(()) } else { Err(self.expected("the end")) }
    }

    pub fn expected(mut self, what: &str) -> String {
        match self.skip().lines().next() {
            None => format!("syntax error: expected {what}, but the query ends"),
            Some(line) => format!("syntax error: expected {what} at `{}`", line.chars().take(30).collect::<String>()),
        }
    }

    /// A name, which may have a prefix.
    pub fn name(&mut self) -> Result<&'a str, String> {
        let mut length = name_length(self.skip());
        if length == 0 || self.0.starts_with(RESERVED) {
            return Err(self.expected("a name"));
        }
        if let Some(local @ 1..) = self.0[length..].strip_prefix(':').map(name_length) {
            length += 1 + local;
        }
        Ok(self.take(length))
    }

    pub fn variable(&mut self) -> Translated {
        self.expect("$")?;
        Ok(format!("${}", self.name()?))
    }

    pub fn number(&mut self) -> &'a str {
        let digits = |text: &str| text.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(text.len());
        let mut length = digits(self.0);
        if let Some(exponent) = self.0[length..].strip_prefix(['e', 'E']) {
            let unsigned = exponent.trim_start_matches(['+', '-']);
            if digits(unsigned) > 0 {
                length = self.0.len() - unsigned.len() + digits(unsigned);
            }
        }
        self.take(length)
    }

    /// The value of a string literal.
    pub fn string(&mut self) -> Result<String, String> {
        let quote = self.eat_any(&["\"", "'"]).ok_or_else(|| self.expected("a string"))?;
        let mut value = String::new();
        while !self.eat_here(quote) || self.0.starts_with(quote) {
            value.push(self.character(quote)?);
        }
        Ok(value)
    }

    /// One character, or what a reference stands for, in a text that `end` closes.
    pub fn character(&mut self, end: &str) -> Result<char, String> {
        let first = self.0.chars().next().ok_or_else(|| self.expected(&format!("`{end}`")))?;
        if first != '&' {
            self.take(first.len_utf8());
            return Ok(first);
        }
        let name = self.0[1..].split_once(';').map_or("", |(name, _)| name);
        let code = |digits: &str, radix| char::from_u32(u32::from_str_radix(digits, radix).ok()?);
        let meaning = match name {
            "lt" => Some('<'),
            "gt" => Some('>'),
            "amp" => Some('&'),
            "quot" => Some('"'),
            "apos" => Some('\''),
            _ if let Some(digits) = name.strip_prefix("#x") => code(digits, 16),
            _ => name.strip_prefix('#').and_then(|digits| code(digits, 10)),
        };
        let meaning =
            meaning.filter(|it| !is_forbidden(*it)).ok_or_else(|| self.expected("a reference like `&amp;`"))?;
        self.take(name.len() + 2);
        Ok(meaning)
    }

    /// All up to `end`, which is passed too.
    pub fn until(&mut self, end: &str) -> Result<&'a str, String> {
        let (before, after) = self.0.split_once(end).ok_or_else(|| Scanner("").expected(&format!("`{end}`")))?;
        self.0 = after;
        Ok(before)
    }

    /// From a parenthesis to its match, as it is written.
    pub fn parenthesised(&mut self) -> Result<&'a str, String> {
        let mut depth = 0;
        let end = self.skip().bytes().position(|byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth == 0
        });
        Ok(self.take(end.ok_or_else(|| Scanner("").expected("`)`"))? + 1))
    }
}

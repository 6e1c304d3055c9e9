//! What XQuery shares with XPath. It is read only closely enough to find the clauses and constructors inside it.

use staffel_limits::EXPRESSION_DEPTH_MAX;

use super::{RESERVED, Translated, Translator, quoted};
use crate::xpath::syntax::TOO_DEEP;

/// Each comes before those that it begins with.
const OPERATORS: [&str; 28] = [
    "!=",
    "<=",
    "<<",
    "<",
    ">=",
    ">>",
    ">",
    "=",
    "+",
    "-",
    "*",
    "|",
    "or",
    "and",
    "div",
    "idiv",
    "mod",
    "eq",
    "ne",
    "lt",
    "le",
    "gt",
    "ge",
    "is",
    "to",
    "union",
    "intersect",
    "except",
];
const TYPE_OPERATORS: [&str; 4] = ["instance of", "treat as", "castable as", "cast as"];
const KIND_TESTS: [&str; 9] = [
    "node",
    "text",
    "comment",
    "processing-instruction",
    "element",
    "attribute",
    "document-node",
    "schema-element",
    "schema-attribute",
];

/// The type after `as`, if there is one: its item type and its occurrence indicator.
pub struct DeclaredType(Option<(String, &'static str)>);

impl DeclaredType {
    pub fn is_given(&self) -> bool {
        self.0.is_some()
    }

    /// An expression that has this type or fails. Atomic values are cast to it.
    pub fn convert(&self, expression: String) -> String {
        match &self.0 {
            None => expression,
            Some((item, occurrence)) if item.ends_with(')') => format!("(({expression}) treat as {item}{occurrence})"),
            Some((item, occurrence)) if item.ends_with(":anyAtomicType") => {
                format!("(data({expression}) treat as {item}{occurrence})")
            }
            Some((item, occurrence)) => {
                let it = format!("${RESERVED}item");
                let cast = format!("if ({it} instance of {item}) then {it} else {it} cast as {item}");
                format!("((for {it} in data({expression}) return {cast}) treat as {item}{occurrence})")
            }
        }
    }
}

impl Translator<'_> {
    pub fn expression(&mut self) -> Translated {
        let mut items = vec![self.single()?];
        while self.input.eat(",") {
            items.push(self.single()?);
        }
        Ok(format!("({})", items.join(", ")))
    }

    /// `{ expression }`, which may be empty.
    pub fn enclosed(&mut self) -> Translated {
        self.between("{", "}")
    }

    pub fn between(&mut self, open: &str, close: &str) -> Translated {
        self.input.expect(open)?;
        let inside = if self.input.sees(close) { "()".into() } else { self.expression()? };
        self.input.expect(close).map(|()| inside)
    }

    pub fn nested(&mut self, read: fn(&mut Self) -> Translated) -> Translated {
        self.depth += 1;
        let translated = if self.depth > 2 * EXPRESSION_DEPTH_MAX { Err(TOO_DEEP.into()) } else { read(self) };
        self.depth -= 1;
        translated
    }

    /// An expression with no comma at its top.
    pub fn single(&mut self) -> Translated {
        let outer = self.sharing.locals.len();
        let text = self.nested(|this| match this.input {
            input if input.sees("for $") || input.sees("let $") => this.flwor(),
            input if input.sees("some $") || input.sees("every $") => this.quantified(),
            input if input.sees("typeswitch (") => this.typeswitch(),
            input if input.sees("if (") => this.conditional(),
            input if this.is_for_rules && input.sees("enqueue message") => this.enqueue(),
            _ => this.operations(),
        });
        self.sharing.locals.truncate(outer);
        text
    }

    fn operations(&mut self) -> Translated {
        let mut text = self.operand()?;
        loop {
            text += &if let Some(operator) = self.input.eat_any(&TYPE_OPERATORS) {
                format!(" {operator} {}", self.sequence_type()?)
            } else if let Some(operator) = self.input.eat_any(&OPERATORS) {
                format!(" {operator} {}", self.operand()?)
            } else {
                return Ok(text);
            };
        }
    }

    fn operand(&mut self) -> Translated {
        let signs: String = std::iter::from_fn(|| self.input.eat_any(&["-", "+"])).collect();
        Ok(signs + &self.path()?)
    }

    fn path(&mut self) -> Translated {
        let (openings, root) = (self.sharing.openings, self.input.eat_any(&["//", "/"]).unwrap_or_default());
        let is_step_next = self.input.skip().starts_with(|it: char| it.is_alphabetic() || "_*@.($".contains(it));
        let mut text = match root {
            "" => self.step()?,
            "/" if !is_step_next => "(/)".into(),
            _ => root.to_owned() + &self.with_other_focus(Self::step)?,
        };
        loop {
            while self.input.sees("[") {
                text += &format!("[{}]", self.with_other_focus(|this| this.between("[", "]"))?);
            }
            text = self.offer(openings, text);
            let Some(slash) = self.input.eat_any(&["//", "/"]) else { return Ok(text) };
            text += &format!("{slash}{}", self.with_other_focus(Self::step)?);
        }
    }

    fn step(&mut self) -> Translated {
        match self.input.skip().as_bytes() {
            [b'(', b'#', ..] => Err("pragmas are not supported".into()),
            [b'(', ..] => self.between("(", ")"),
            [b'$', ..] => self.input.variable().map(|variable| self.refer_to(variable)),
            [b'"' | b'\'', ..] => Ok(quoted(&self.input.string()?)),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => Ok(self.input.number().into()),
            [b'.', b'.', ..] => Ok(self.input.take(2).into()),
            [b'.', ..] => Ok(self.input.take(1).into()),
            [b'@', ..] => Ok(self.input.take(1).to_owned() + &self.node_test()?),
            [b'*', ..] => self.node_test(),
            [b'<', ..] => self.direct_constructor(),
            _ => self.computed_constructor()?.map_or_else(|| self.named_step(), Ok),
        }
    }

    fn named_step(&mut self) -> Translated {
        let (mut ahead, start) = (self.input, self.input.0.len());
        let name = ahead.name().map_err(|_| ahead.expected("an expression"))?;
        if ahead.eat("::") {
            self.input = ahead;
            return Ok(format!("{name}::{}", self.node_test()?));
        }
        if KIND_TESTS.contains(&name) || !ahead.eat("(") {
            return self.node_test();
        }
        self.input = ahead;
        let mut arguments = Vec::new();
        while if arguments.is_empty() { !self.input.sees(")") } else { self.input.eat(",") } {
            arguments.push(self.argument()?);
        }
        self.note_call(name, &arguments, start);
        let arguments = Vec::from_iter(arguments.into_iter().map(|(text, _)| text));
        self.input.expect(")").map(|()| format!("{name}({})", arguments.join(", ")))
    }

    fn node_test(&mut self) -> Translated {
        if self.input.eat("*") {
            return Ok(if self.input.eat_here(":") { format!("*:{}", self.input.name()?) } else { "*".into() });
        }
        let name = self.input.name()?.to_owned();
        Ok(match () {
            () if self.input.eat_here(":*") => name + ":*",
            () if self.input.sees("(") => name + self.input.parenthesised()?,
            () => name,
        })
    }

    pub fn declared_type(&mut self) -> Result<DeclaredType, String> {
        Ok(DeclaredType(self.input.eat("as").then(|| self.item_and_occurrence()).transpose()?))
    }

    pub fn sequence_type(&mut self) -> Translated {
        self.item_and_occurrence().map(|(item, occurrence)| item + occurrence)
    }

    fn item_and_occurrence(&mut self) -> Result<(String, &'static str), String> {
        Ok((self.node_test()?, self.input.eat_any(&["?", "*", "+"]).unwrap_or_default()))
    }
}

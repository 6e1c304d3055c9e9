//! The statements of one file, as they are written.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use staffel_xml::{Outline, Scanner, parse_duration};

use crate::Place;

const NAME_BYTES_MAX: usize = 128;
const QUEUE_OPTIONS: [&str; 12] = [
    "kind",
    "mode",
    "interface",
    "url",
    "format",
    "from",
    "service",
    "operation",
    "element",
    "schema",
    "response",
    "retain for",
];
const QUOTED_OPTIONS: [&str; 4] = ["url", "from", "schema", "retain for"];

/// An error in a file of rules.
#[derive(Clone, Debug)]
pub struct Problem {
    pub file: String,
    pub range: Range<usize>,
    pub message: String,
    pub hint: String,
}

/// A name or a string.
#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub place: Place,
}

pub struct Expression {
    /// With its line ends as XQuery reads them.
    pub source: String,
    pub outline: Outline,
}

pub enum Statement {
    Queue { options: BTreeMap<&'static str, Word> },
    Slicing { sources: Vec<(Vec<Word>, Expression)>, last: Option<u32>, retention: Option<Word> },
    Rule { queue: Word, body: Expression, forwards_to: Option<String> },
}

#[derive(Default)]
pub struct File {
    pub path: String,
    length: usize,
    /// XQuery's own declarations. They hold for the whole file.
    pub prolog: Vec<(Range<usize>, Expression)>,
    pub namespaces: BTreeMap<String, String>,
    pub statements: Vec<(Word, Statement)>,
}

struct Parser<'a> {
    text: &'a str,
    input: Scanner<'a>,
    file: File,
    /// An offset, and its line.
    counted: (usize, u32),
}

/// Goes on after an error with the next line that begins a statement.
pub fn parse(path: &str, text: &str, problems: &mut Vec<Problem>) -> File {
    let file = File { path: path.to_owned(), length: text.len(), ..File::default() };
    let mut parser = Parser { text, input: Scanner(text), file, counted: (0, 1) };
    while !parser.input.skip().is_empty() {
        let start = parser.offset();
        let Err(message) = parser.statement() else { continue };
        let rest = parser.input.skip();
        let range = parser.offset()..parser.offset() + rest.chars().next().map_or(0, char::len_utf8);
        let hint = "docs/rules.md has the grammar; every statement ends in `;`".into();
        problems.push(Problem { file: path.to_owned(), range, message, hint });
        let mut lines = text[start..].match_indices('\n').map(|(at, _)| &text[start + at..]);
        let begins = |line: &&str| ["\ncreate ", "\ndeclare "].iter().any(|word| line.starts_with(word));
        parser.input = Scanner(lines.find(begins).unwrap_or_default());
    }
    parser.file
}

impl Parser<'_> {
    fn offset(&self) -> usize {
        self.text.len() - self.input.0.len()
    }

    fn statement(&mut self) -> Result<(), String> {
        let read = match self.input.eat_any(&["create queue", "create slicing", "create rule"]) {
            Some("create queue") => Self::queue,
            Some("create slicing") => Self::slicing,
            Some(_) => Self::rule,
            None => return self.declaration(),
        };
        let statement = (self.name()?, read(self)?);
        self.input.expect(";")?;
        self.file.statements.push(statement);
        Ok(())
    }

    fn declaration(&mut self) -> Result<(), String> {
        let (mut ahead, start) = (self.input, self.offset());
        let declaration = self.expression(Scanner::pass_declaration)?;
        if declaration.source.is_empty() {
            return Err(self.input.expected("`create queue`, `create slicing`, `create rule` or `declare`"));
        }
        self.file.prolog.push((start..self.offset(), declaration));
        if ahead.eat("declare default element namespace") {
            self.file.namespaces.insert(String::new(), ahead.string()?);
        } else if ahead.eat("declare namespace") {
            let prefix = ahead.name()?.to_owned();
            self.file.namespaces.insert(prefix, ahead.expect("=").and_then(|()| ahead.string())?);
        }
        self.input.expect(";")
    }

    fn queue(&mut self) -> Result<Statement, String> {
        let mut options = BTreeMap::new();
        while !self.input.sees(";") {
            let before = self.input;
            let expected = || before.expected(&format!("`;` or one of `{}`", QUEUE_OPTIONS.join("`, `")));
            let option = self.input.eat_any(&QUEUE_OPTIONS).ok_or_else(expected)?;
            let value = match QUOTED_OPTIONS.contains(&option) {
                true => self.word(Scanner::string),
                false => self.word(|input| input.name().map(str::to_owned)),
            };
            if options.insert(option, value?).is_some() {
                self.input = before;
                return Err(format!("`{option}` is given twice"));
            }
        }
        Ok(Statement::Queue { options })
    }

    fn slicing(&mut self) -> Result<Statement, String> {
        let (mut sources, mut last, mut retention) = (Vec::new(), None, None);
        while sources.is_empty() || self.input.sees("on") {
            self.input.expect("on")?;
            let mut queues = vec![self.name()?];
            while self.input.eat(",") {
                queues.push(self.name()?);
            }
            self.input.expect("key")?;
            sources.push((queues, self.expression(Scanner::pass_single)?));
        }
        loop {
            if retention.is_none() && self.input.eat("retain for") {
                retention = Some(self.word(Scanner::string)?);
            } else if last.is_none() && self.input.eat("retain last") {
                self.input.skip();
                let mut ahead = self.input;
                let count = ahead.number().parse().ok().filter(|count| (1..=i32::MAX as u32).contains(count));
                last = Some(count.ok_or_else(|| self.input.expected("a whole number above 0"))?);
                self.input = ahead;
            } else {
                return Ok(Statement::Slicing { sources, last, retention });
            }
        }
    }

    fn rule(&mut self) -> Result<Statement, String> {
        self.input.expect("for")?;
        let queue = self.name()?;
        let mut ahead = self.input;
        let is_unchanged =
            ahead.eat_any(&["enqueue message . into", "enqueue message qs : message ( ) into"]).is_some();
        let forwards_to = ahead.name().ok().filter(|_| is_unchanged && ahead.sees(";")).map(str::to_owned);
        Ok(Statement::Rule { queue, body: self.expression(Scanner::pass_rule)?, forwards_to })
    }

    fn name(&mut self) -> Result<Word, String> {
        self.word(|input| {
            let mut ahead = *input;
            let name = ahead.name()?;
            if name.contains(':') || name.len() > NAME_BYTES_MAX {
                return Err(input.expected(&format!("a name with no colon and at most {NAME_BYTES_MAX} bytes")));
            }
            *input = ahead;
            Ok(name.to_owned())
        })
    }
}

impl<'a> Parser<'a> {
    fn word(&mut self, read: impl FnOnce(&mut Scanner<'a>) -> Result<String, String>) -> Result<Word, String> {
        self.input.skip();
        let (start, text) = (self.offset(), read(&mut self.input)?);
        // After an error it may have gone back.
        let (from, line) = if self.counted.0 <= start { self.counted } else { (0, 1) };
        self.counted = (start, line + self.text[from..start].matches('\n').count() as u32);
        let place = Place { file: self.file.path.clone(), range: start..self.offset(), line: self.counted.1 };
        Ok(Word { text, place })
    }

    fn expression(&mut self, pass: fn(&mut Scanner<'a>) -> Result<Outline, String>) -> Result<Expression, String> {
        let (start, outline) = (self.offset(), pass(&mut self.input)?);
        Ok(Expression { source: self.text[start..self.offset()].trim().replace("\r\n", "\n"), outline })
    }
}

impl File {
    /// For a place of an outline.
    pub fn problem(&self, place: &Range<usize>, message: String, hint: impl Into<String>) -> Problem {
        let range = self.length - place.end..self.length - place.start;
        Problem { file: self.path.clone(), range, message, hint: hint.into() }
    }

    /// The declarations whose effects an expression may have.
    pub fn outlines<'f>(&'f self, expression: &'f Expression) -> impl Iterator<Item = &'f Outline> {
        let prolog = self.prolog.iter().filter(|_| expression.outline.uses_prolog).map(|(_, it)| &it.outline);
        prolog.chain([&expression.outline])
    }
}

impl Place {
    pub(crate) fn problem(&self, message: impl Into<String>, hint: impl Into<String>) -> Problem {
        Problem { file: self.file.clone(), range: self.range.clone(), message: message.into(), hint: hint.into() }
    }
}

impl Word {
    pub fn retention(&self) -> Result<Duration, Problem> {
        let wrong = || self.place.problem("this is no retention", r#"write it like "12h" or "30d", from 1s to 3650d"#);
        parse_duration(&self.text).filter(|age| age.as_secs() > 0).ok_or_else(wrong)
    }
}

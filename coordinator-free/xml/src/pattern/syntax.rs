//! Reads the structure of a pattern. It takes more than the library does, which has the last word on errors.

use std::collections::HashMap;

use super::Dialect;

/// More than the library allows.
const DEPTH_MAX: usize = 80;
pub const UNBOUNDED: usize = usize::MAX;

/// What one character must be.
#[derive(Clone, Copy)]
pub enum Test {
    Is(char),
    InClass(usize),
}

#[derive(Clone, Copy)]
pub struct Times {
    pub min: usize,
    pub max: usize,
    pub is_greedy: bool,
    pub gives_back: bool,
}

pub enum Node {
    One { test: Test, is_literal: bool },
    Start,
    End,
    BackReference(usize),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Group(usize, Box<Node>),
    Repeat(Box<Node>, Times),
}

pub struct Syntax {
    pub root: Node,
    pub classes: Vec<String>,
    pub groups: usize,
    pub has_back_references: bool,
}

impl Node {
    /// The characters in a match, if all have equally many.
    pub fn width(&self) -> Option<usize> {
        match self {
            Node::One { .. } => Some(1),
            Node::Start | Node::End => Some(0),
            Node::BackReference(_) => None,
            Node::Sequence(parts) => parts.iter().try_fold(0, |sum, it| Some(it.width()?.saturating_add(sum))),
            Node::Choice(branches) => branches.iter().map(Node::width).reduce(|a, b| a.filter(|_| a == b))?,
            Node::Group(_, body) => body.width(),
            Node::Repeat(body, times) => {
                Some(body.width()?.saturating_mul(times.min)).filter(|_| times.min == times.max)
            }
        }
    }

    pub fn least_width(&self) -> usize {
        match self {
            Node::One { .. } => 1,
            Node::Start | Node::End | Node::BackReference(_) => 0,
            Node::Sequence(parts) => parts.iter().map(Node::least_width).fold(0, usize::saturating_add),
            Node::Choice(branches) => branches.iter().map(Node::least_width).min().unwrap_or(0),
            Node::Group(_, body) => body.least_width(),
            Node::Repeat(body, times) => body.least_width().saturating_mul(times.min),
        }
    }

    fn begins_with_exact_character(&self) -> bool {
        match self {
            Node::One { test, .. } => matches!(test, Test::Is(_)),
            Node::Sequence(parts) => parts.first().is_some_and(Node::begins_with_exact_character),
            Node::Choice(branches) => branches.iter().all(Node::begins_with_exact_character),
            Node::Group(_, body) => body.begins_with_exact_character(),
            _ => false,
        }
    }

    fn is_optional(&self) -> bool {
        match self {
            Node::One { .. } | Node::Start | Node::End | Node::BackReference(_) => false,
            Node::Sequence(parts) => parts.iter().all(Node::is_optional),
            Node::Choice(branches) => branches.iter().any(Node::is_optional),
            Node::Group(_, body) => body.is_optional(),
            Node::Repeat(body, times) => times.min == 0 || body.is_optional(),
        }
    }
}

pub fn parse(source: &str, dialect: Dialect) -> Option<Syntax> {
    let source = if dialect.has('x') { without_spaces(source) } else { source.to_owned() };
    let mut reader = Reader { rest: &source, dialect, classes: HashMap::new(), groups: 0, has_back_references: false };
    let root = reader.choice(0).filter(|_| reader.rest.is_empty())?;
    let mut classes = vec![String::new(); reader.classes.len()];
    for (source, index) in reader.classes {
        classes[index] = source.to_owned();
    }
    Some(Syntax { root, classes, groups: reader.groups, has_back_references: reader.has_back_references })
}

fn without_spaces(source: &str) -> String {
    let (mut brackets, mut is_escaped) = (0, false);
    let is_kept = |&character: &char| {
        if brackets == 0 && matches!(character, ' ' | '\t' | '\n' | '\r') {
            return false;
        }
        if !is_escaped {
            brackets += i32::from(character == '[') - i32::from(character == ']');
        }
        is_escaped = !is_escaped && character == '\\';
        true
    };
    source.chars().filter(is_kept).collect()
}

struct Reader<'a> {
    rest: &'a str,
    dialect: Dialect<'a>,
    classes: HashMap<&'a str, usize>,
    groups: usize,
    has_back_references: bool,
}

impl<'a> Reader<'a> {
    fn take(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn skip(&mut self, character: char) -> bool {
        self.rest.strip_prefix(character).map(|rest| self.rest = rest).is_some()
    }

    fn until_brace(&mut self) -> Option<&'a str> {
        let (inside, rest) = self.rest.split_once('}')?;
        self.rest = rest;
        Some(inside)
    }

    fn choice(&mut self, depth: usize) -> Option<Node> {
        let mut branches = Vec::new();
        while branches.is_empty() || self.skip('|') {
            let mut parts = Vec::new();
            while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
                let atom = self.atom(depth)?;
                let part = self.repeated(atom)?;
                // A flaw of the library: with this flag, it thinks that no class holds a character without case.
                if self.dialect.has('i')
                    && part.begins_with_exact_character()
                    && let Some(Node::Repeat(body, times)) = parts.last_mut()
                    && matches!(**body, Node::One { .. })
                {
                    (times.is_greedy, times.gives_back) = (true, false);
                }
                parts.push(part);
            }
            branches.push(Node::Sequence(parts));
        }
        if branches.len() == 1 { branches.pop() } else { Some(Node::Choice(branches)) }
    }

    fn atom(&mut self, depth: usize) -> Option<Node> {
        let (from, is_xpath) = (self.rest, self.dialect != Dialect::Schema);
        let literal = match self.take()? {
            '(' if depth == DEPTH_MAX => return None,
            '(' => {
                self.groups += 1;
                let group = Node::Group(self.groups, Box::new(self.choice(depth + 1)?));
                return self.skip(')').then_some(group);
            }
            '^' if is_xpath => return Some(Node::Start),
            '$' if is_xpath => return Some(Node::End),
            '.' => None,
            '[' => self.brackets().map(|()| None)?,
            '\\' => match self.take()? {
                digit @ '1'..='9' => return self.back_reference(digit),
                'p' | 'P' => self.until_brace().map(|_| None)?,
                'n' => Some('\n'),
                'r' => Some('\r'),
                't' => Some('\t'),
                other => Some(other).filter(|it| !it.is_ascii_alphabetic()),
            },
            other => Some(other),
        };
        let is_caseless = |it: &char| it.to_lowercase().eq([*it]) && it.to_uppercase().eq([*it]);
        let test = literal.filter(|it| !self.dialect.has('i') || is_caseless(it)).map(Test::Is).unwrap_or_else(|| {
            let next = self.classes.len();
            Test::InClass(*self.classes.entry(&from[..from.len() - self.rest.len()]).or_insert(next))
        });
        Some(Node::One { test, is_literal: literal.is_some() })
    }

    fn brackets(&mut self) -> Option<()> {
        let mut open = 1;
        while open > 0 {
            match self.take()? {
                '[' => open += 1,
                ']' => open -= 1,
                '\\' => drop(self.take()?),
                _ => {}
            }
        }
        Some(())
    }

    /// Further digits belong to it as long as there is such a group.
    fn back_reference(&mut self, first: char) -> Option<Node> {
        let value = |digit: char| digit.to_digit(10).map(|it| it as usize);
        let mut group = value(first)?;
        while let Some(digit) = self.rest.chars().next().and_then(value).filter(|it| group * 10 + it <= self.groups) {
            group = group * 10 + digit;
            self.take();
        }
        self.has_back_references = true;
        (group <= self.groups).then_some(Node::BackReference(group))
    }

    fn repeated(&mut self, body: Node) -> Option<Node> {
        if !self.rest.starts_with(['?', '*', '+', '{']) {
            return Some(body);
        }
        let (min, max) = match self.take()? {
            '?' if body.is_optional() => (1, 1),
            '?' => (0, 1),
            '*' => (0, UNBOUNDED),
            '+' => (1, UNBOUNDED),
            _ => {
                let inside = self.until_brace()?;
                let (min, max) = inside.split_once(',').unwrap_or((inside, inside));
                (min.parse().ok()?, if max.is_empty() { UNBOUNDED } else { max.parse().ok()? })
            }
        };
        let (is_greedy, is_empty) = (!self.skip('?'), body.width() == Some(0));
        // The library makes the same simplifications, and they change the order of its search.
        Some(if max == 0 || (is_empty && min == 0) {
            Node::Sequence(Vec::new())
        } else if is_empty || (min, max) == (1, 1) {
            body
        } else {
            let min = min.max(body.is_optional().into());
            Node::Repeat(Box::new(body), Times { min, max, is_greedy, gives_back: true })
        })
    }
}

//! Asks the library whether a character is in a class, so that Unicode's tables are not needed twice.

use std::cell::{Cell, OnceCell};

use regexml::Regex;

use super::Dialect;

pub struct Class {
    source: String,
    /// None in a schema.
    flags: Option<String>,
    compiled: OnceCell<Option<Regex>>,
    ascii: [Cell<Option<bool>>; 128],
}

impl Class {
    pub fn new(source: &str, dialect: Dialect) -> Class {
        let flags = (dialect != Dialect::Schema).then(|| "is".chars().filter(|it| dialect.has(*it)).collect());
        Class { source: source.to_owned(), flags, compiled: OnceCell::new(), ascii: [const { Cell::new(None) }; 128] }
    }

    #[inline]
    pub fn contains(&self, character: char) -> bool {
        let known = self.ascii.get(character as usize);
        known.and_then(Cell::get).unwrap_or_else(|| {
            let answer = self.ask(character);
            known.inspect(|it| it.set(Some(answer)));
            answer
        })
    }

    fn ask(&self, character: char) -> bool {
        let compiled = self.compiled.get_or_init(|| match &self.flags {
            Some(flags) => Regex::xpath20(&self.source, flags).ok(),
            // XML Schema 1.1 allows the names of unknown blocks.
            None => Regex::xsd(&self.source, ";k").ok(),
        });
        compiled.as_ref().is_some_and(|it| it.is_full_match(character.encode_utf8(&mut [0; 4])))
    }
}

//! The model is of use only while it finds what the library finds.

use regexml::Regex;

use super::{Dialect, Goal, Pattern};
use crate::work::{Excess, metered};

struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % sides
    }

    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.roll(choices.len())]
    }

    fn pattern(&mut self, depth: usize) -> String {
        let mut pattern = String::new();
        for _ in 0..1 + self.roll(3) {
            if depth > 0 && self.roll(3) == 0 {
                pattern += &format!("({})", self.pattern(depth - 1));
            } else {
                pattern += self.pick(&[
                    "a",
                    "a",
                    "b",
                    "ab",
                    ".",
                    "[^a]",
                    "[a-cé-[b]]",
                    r"\s",
                    r"\n",
                    "É",
                    "^",
                    "$",
                    r"\1",
                    " ",
                ]);
            }
            pattern += self.pick(&["", "", "", "", "*", "+", "?", "{2}", "{0,2}", "{2,}", "*?", "+?", "??"]);
            pattern += self.pick(&["", "", "", "", "|"]);
        }
        pattern
    }

    fn text(&mut self) -> String {
        (0..self.roll(9)).map(|_| self.pick(&["a", "a", "a", "b", "b", "A", "é", "\n", " "])).collect()
    }
}

#[test]
fn the_model_finds_what_the_library_finds() {
    let mut disagreements = Vec::new();
    for seed in 0..3000 {
        let mut dice = Dice(seed);
        let (source, flags) = (dice.pattern(2), dice.pick(&["", "", "m", "s", "i", "x"]));
        for dialect in [Dialect::Schema, Dialect::XPath { flags }] {
            let library =
                if dialect == Dialect::Schema { Regex::xsd(&source, "") } else { Regex::xpath20(&source, flags) };
            let Ok(library) = library else { continue };
            let model = Pattern::new(&source, dialect).expect(&source);
            for text in (0..6).map(|_| dice.text()) {
                let agrees = metered(1_000_000, || {
                    let count = |goal| model.rehearse(&text, goal);
                    if dialect == Dialect::Schema {
                        return count(Goal::WholeText) == usize::from(library.is_full_match(&text));
                    }
                    count(Goal::FirstMatch) == usize::from(library.is_match(&text))
                        && (library.is_match("")
                            || library.tokenize(&text).unwrap().skip(1).count() == count(Goal::AllMatches))
                });
                // With back-references the model has no shortcuts, and may give up.
                let agrees = agrees.unwrap_or(source.contains(r"\1"));
                disagreements.extend((!agrees).then(|| format!("{source:?} with {flags:?} on {text:?}")));
            }
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}

fn weigh(source: &str, text: &str, goal: Goal) -> Result<(), Excess> {
    metered(1_000_000, || Pattern::new(source, Dialect::XPath { flags: "" }).unwrap().weigh(text, goal))
}

#[test]
fn searches_that_grow_faster_than_their_text_are_stopped() {
    for (source, unit, times, goal) in [
        (r"^(.*)(.*)(.*)(.*)(.*)\1\2\3\4\5$", "a", 61, Goal::FirstMatch),
        (r"a.*b", "a", 2000, Goal::FirstMatch),
        (r"a(.*b)?", "a", 2000, Goal::AllMatches),
        (r"(ab|c)+", "ab ", 6000, Goal::AllMatches),
    ] {
        assert_eq!(weigh(source, &unit.repeat(times), goal), Err(Excess::Steps), "{source}");
        assert_eq!(weigh(source, unit, goal), Ok(()), "{source}");
    }
}

#[test]
fn usual_patterns_take_a_few_steps_for_each_character() {
    let (words, base64) = ("a pear, ".repeat(8000), "QUJD".repeat(16_000));
    for source in [r"\s+", r",\s*", r"\r?\n", "[^a-z]", r"^\s+|\s+$", r"(\w+), (\w+)", ".*fig.*", "^.*pear.*$"] {
        let text = if source.contains(['|', '(']) { &words[..30_000] } else { &words };
        assert_eq!(weigh(source, text, Goal::AllMatches), Ok(()), "{source}");
    }
    for source in ["[^<]*", "[A-Za-z0-9+/]*={0,2}", "([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?"] {
        assert_eq!(weigh(source, &base64, Goal::WholeText), Ok(()), "{source}");
    }
}

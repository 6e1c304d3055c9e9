//! Fitting text into boxes. The viewer chooses the font, so widths are generous estimates.

const CODE_LINE_CHARACTERS_MAX: usize = 30;
const CODE_LINES_MAX: usize = 3;

#[derive(Clone, Copy)]
pub enum Font {
    Name,
    Small,
    Code,
}

impl Font {
    pub fn pixels(self, text: &str) -> i32 {
        let percent_of_size = |character: char| match (self, character) {
            (_, '…') => 100,
            (_, '\u{1100}'..) => 105,
            (Font::Code, _) => 61,
            (_, 'i' | 'j' | 'l' | 'I' | 'f' | 't' | 'r' | ' ' | '.' | ',' | ':' | '\'' | '-' | '(' | ')' | '/') => 36,
            (_, 'm' | 'w' | 'M' | 'W' | '@' | '%') => 95,
            _ if character.is_uppercase() => 76,
            _ => 61,
        };
        let size = match self {
            Font::Name => 13,
            Font::Small | Font::Code => 11,
        };
        (text.chars().map(percent_of_size).sum::<i32>() * size + 99) / 100
    }
}

/// On one line. The middle goes, since names that are alike mostly differ at an end.
pub fn shorten(text: &str, characters_max: usize) -> String {
    let characters = squeeze(text);
    if characters.len() <= characters_max {
        return String::from_iter(characters);
    }
    let tail = characters_max / 3;
    let (head, tail) = (&characters[..characters_max - tail - 1], &characters[characters.len() - tail..]);
    head.iter().chain(&['…']).chain(tail).collect()
}

/// An expression on a few short lines, broken between its tokens if possible.
pub fn wrap(text: &str) -> Vec<String> {
    let characters = squeeze(text);
    let (mut rest, mut lines) = (&characters[..], Vec::new());
    while rest.len() > CODE_LINE_CHARACTERS_MAX && lines.len() + 1 < CODE_LINES_MAX {
        let places = CODE_LINE_CHARACTERS_MAX / 2..=CODE_LINE_CHARACTERS_MAX;
        let end = places.max_by_key(|at| merit_of_break(&rest[*at..]));
        let (line, after) = rest.split_at(end.unwrap_or(CODE_LINE_CHARACTERS_MAX));
        lines.push(String::from_iter(line));
        rest = after.strip_prefix(&[' ']).unwrap_or(after);
    }
    lines.push(shorten(&String::from_iter(rest), CODE_LINE_CHARACTERS_MAX));
    lines
}

fn merit_of_break(after: &[char]) -> u8 {
    match after {
        [' ', 'a', 'n', 'd', ' ', ..] | [' ', 'o', 'r', ' ', ..] => 4,
        ['[', ..] | [' ', '<' | '>' | '=' | '!', ..] => 3,
        [' ', ..] => 2,
        [next, ..] if !next.is_alphanumeric() => 1,
        _ => 0,
    }
}

fn squeeze(text: &str) -> Vec<char> {
    text.split_whitespace().collect::<Vec<_>>().join(" ").chars().collect()
}

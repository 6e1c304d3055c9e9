//! XPath 1.0 lets comparisons follow one another, as in `$a = $b = true()`. The library's grammar is that of
//! XPath 2.0, which does not, so the parentheses are spelt out for it.

use xsd_schema::xpath::Token;

/// The comparisons since the last bracket, comma, `and` or `or`. Positions count characters.
struct Chain {
    start: usize,
    has_equality: bool,
    /// `<` and its kin bind tighter than `=` and `!=`, so they form chains of their own.
    relation_start: usize,
    has_relation: bool,
}

impl Chain {
    fn at(start: usize) -> Chain {
        Chain { start, has_equality: false, relation_start: start, has_relation: false }
    }

    fn last_relation(&self, end: usize) -> Option<(usize, usize)> {
        (self.has_equality && self.has_relation).then_some((self.relation_start, end))
    }
}

pub(super) fn parenthesise(source: &str, tokens: &[(usize, Token, usize)]) -> String {
    let length = source.chars().count();
    let (mut chain, mut outer_chains, mut groups) = (Chain::at(0), Vec::new(), Vec::new());
    for &(start, ref token, end) in tokens {
        match token {
            Token::LessThan | Token::LessEquals | Token::GreaterThan | Token::GreaterEquals => {
                groups.extend(chain.has_relation.then_some((chain.relation_start, start)));
                chain.has_relation = true;
            }
            Token::Equals | Token::NotEquals => {
                groups.extend(chain.has_relation.then_some((chain.relation_start, start)));
                groups.extend(chain.has_equality.then_some((chain.start, start)));
                chain = Chain { start: chain.start, has_equality: true, ..Chain::at(end) };
            }
            Token::LParen | Token::LBracket => outer_chains.push(std::mem::replace(&mut chain, Chain::at(end))),
            Token::RParen | Token::RBracket => {
                groups.extend(chain.last_relation(start));
                chain = outer_chains.pop().unwrap_or(Chain::at(end));
            }
            Token::And | Token::Or | Token::Comma => {
                groups.extend(chain.last_relation(start));
                chain = Chain::at(end);
            }
            _ => {}
        }
    }
    groups.extend(chain.last_relation(length));

    let mut marks: Vec<_> = groups.iter().flat_map(|&(start, end)| [(start, '('), (end, ')')]).collect();
    marks.sort_unstable();
    let mut marks = marks.into_iter().peekable();
    let mut text = String::with_capacity(source.len());
    for (position, character) in source.chars().enumerate() {
        while let Some((_, mark)) = marks.next_if(|mark| mark.0 == position) {
            text.push(mark);
        }
        text.push(character);
    }
    text.extend(marks.map(|(_, mark)| mark));
    text
}

//! From source text to the library's syntax tree, with errors that speak of the source.

use xsd_schema::xpath::parser::parse_expr_with_mode;
use xsd_schema::xpath::{AstArena, AstNodeId, Lexer, ParseError, Token, XPathMode};

use super::comparisons::parenthesise;
use crate::characters::trim;

pub(super) const TOO_DEEP: &str = "the expression is nested too deeply";

pub(super) fn parse(source: &str) -> Result<(AstArena, AstNodeId), String> {
    if trim(source).is_empty() {
        return Err("the expression is empty".into());
    }
    let tokens: Result<Vec<_>, _> = Lexer::new_with_mode(source, XPathMode::XPath10).collect();
    let tokens =
        tokens.map_err(|error| format!("syntax error at character {}: {}", error.position + 1, error.message))?;
    let characters: Vec<char> = source.chars().collect();
    for (start, token, _) in &tokens {
        if matches!(token, Token::StringLiteral(text) if text.contains(characters[*start])) {
            return Err(not_in_1_0("a doubled quote inside a string"));
        }
    }
    let mut arena = AstArena::new();
    let root = parse_in(&parenthesise(source, &tokens), XPathMode::XPath10, &mut arena)?;
    Ok((arena, root))
}

pub(super) fn parse_in(text: &str, mode: XPathMode, arena: &mut AstArena) -> Result<AstNodeId, String> {
    parse_expr_with_mode(text, mode, arena).map_err(|error| match error {
        _ if trim(text).is_empty() => "the expression is empty".into(),
        ParseError::LimitExceeded { .. } => TOO_DEEP.into(),
        ParseError::Parser { location: Some(at), .. } => {
            match trim(&text.chars().skip(at).take(30).collect::<String>()) {
                "" => "syntax error: the expression ends too early".into(),
                rest => format!("syntax error at `{rest}`"),
            }
        }
        other => format!("syntax error: {other}"),
    })
}

pub(super) fn not_in_1_0(what: &str) -> String {
    format!("syntax error: XPath 1.0 does not allow {what}")
}

//! Direct and computed constructors. Each becomes a call with the node's name, and then the pieces of its content.

use super::{Translated, Translator, intrinsic, quoted};
use crate::characters::is_space;
use crate::name::split_prefix;

impl Translator<'_> {
    /// `None` if none comes next.
    pub fn computed_constructor(&mut self) -> Result<Option<String>, String> {
        let mut ahead = self.input;
        let Ok(kind) = ahead.name() else { return Ok(None) };
        let has_name = matches!(kind, "element" | "attribute" | "processing-instruction" | "validate");
        let written = if has_name { ahead.name().ok() } else { None };
        if !ahead.sees("{") {
            return Ok(None);
        }
        self.input = ahead;
        // Each evaluation makes another node.
        self.sharing.openings += 1;
        Ok(Some(match kind {
            "ordered" | "unordered" => self.enclosed()?,
            "text" | "comment" | "document" => intrinsic(kind, &[quoted(""), self.enclosed()?]),
            "element" | "attribute" | "processing-instruction" => {
                let name = written.map_or_else(|| self.enclosed(), |name| Ok(quoted(name)))?;
                intrinsic(kind, &[name, self.enclosed()?])
            }
            _ => return Err(format!("`{kind} {{ }}` is not supported")),
        }))
    }

    pub fn direct_constructor(&mut self) -> Translated {
        self.sharing.openings += 1;
        if self.input.eat_here("<!--") {
            return Ok(intrinsic("comment", &[quoted(""), quoted(self.input.until("-->")?)]));
        }
        if self.input.eat_here("<?") {
            let (target, text) = (self.input.name()?, self.input.until("?>")?);
            return Ok(intrinsic("processing-instruction", &[quoted(target), quoted(text)]));
        }
        self.nested(Self::element)
    }

    fn element(&mut self) -> Translated {
        self.input.expect("<")?;
        let (name, offered) = (self.input.name()?, self.sharing.offered());
        let (mut arguments, mut declarations) = (vec![quoted(name)], Vec::new());
        while !self.input.sees("/>") && !self.input.sees(">") {
            let attribute = self.input.name()?;
            self.input.expect("=")?;
            match split_prefix(attribute) {
                ("", "xmlns") => declarations.push((String::new(), self.input.string()?)),
                ("xmlns", prefix) => declarations.push((prefix.to_owned(), self.input.string()?)),
                _ => arguments.push(self.attribute(attribute)?),
            }
        }
        if !self.either("/>", ">")? {
            self.content(&mut arguments)?;
            let end_tag = self.input;
            if !(self.input.eat_here("</") && self.input.name() == Ok(name) && self.input.eat(">")) {
                return Err(end_tag.expected(&format!("`</{name}>`")));
            }
        }
        let element = intrinsic("element", &arguments);
        if declarations.is_empty() {
            return Ok(element);
        }
        self.sharing.withdraw_since(offered);
        self.module.scopes.push(declarations);
        Ok(intrinsic("scope", &[(self.module.scopes.len() - 1).to_string(), element]))
    }

    fn attribute(&mut self, name: &str) -> Translated {
        let quote = self.input.eat_any(&["\"", "'"]).ok_or_else(|| self.input.expected("a value in quotes"))?;
        let (mut arguments, mut text) = (vec![quoted(name)], String::new());
        while !self.input.eat_here(quote) || self.input.0.starts_with(quote) {
            if self.sees_enclosed() {
                arguments.extend([quoted(&std::mem::take(&mut text)), self.enclosed()?]);
            } else {
                let is_blank = self.input.0.starts_with(is_space);
                let character = self.literal_character(quote)?;
                text.push(if is_blank { ' ' } else { character });
            }
        }
        arguments.push(quoted(&text));
        Ok(intrinsic("attribute", &arguments))
    }

    /// Reads up to the end tag.
    fn content(&mut self, pieces: &mut Vec<String>) -> Result<(), String> {
        loop {
            let (mut text, mut is_kept) = (String::new(), self.keeps_boundary_space);
            loop {
                is_kept |= !self.input.0.starts_with(is_space) && !self.sees_boundary();
                if self.input.eat_here("<![CDATA[") {
                    text += self.input.until("]]>")?;
                } else if self.sees_boundary() {
                    break;
                } else {
                    text.push(self.literal_character("</")?);
                }
            }
            pieces.extend((is_kept && !text.is_empty()).then(|| quoted(&text)));
            match self.input.0 {
                rest if rest.starts_with("</") => return Ok(()),
                rest if rest.starts_with('<') => pieces.push(self.direct_constructor()?),
                _ => pieces.push(self.enclosed()?),
            }
        }
    }

    fn sees_boundary(&self) -> bool {
        self.sees_enclosed() || self.input.0.starts_with('<') && !self.input.0.starts_with("<![CDATA[")
    }

    fn sees_enclosed(&self) -> bool {
        self.input.0.starts_with('{') && !self.input.0.starts_with("{{")
    }

    fn literal_character(&mut self, end: &str) -> Result<char, String> {
        match () {
            () if self.input.eat_here("{{") => Ok('{'),
            () if self.input.eat_here("}}") => Ok('}'),
            () if self.input.0.starts_with('}') => Err(self.input.expected("`}}`")),
            () => self.input.character(end),
        }
    }
}

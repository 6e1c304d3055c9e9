//! The declarations before a query's body.

use super::{Function, Translator, intrinsic};

const UNSUPPORTED: [&str; 7] = [
    "module namespace",
    "import module",
    "import schema",
    "declare default function",
    "declare default collation",
    "declare base-uri",
    "declare copy-namespaces",
];

impl Translator<'_> {
    pub fn prolog(&mut self) -> Result<(), String> {
        while self.declaration()? {
            self.input.expect(";")?;
        }
        Ok(())
    }

    /// False if none comes next.
    pub fn declaration(&mut self) -> Result<bool, String> {
        let input = &mut self.input;
        if let Some(words) = input.eat_any(&UNSUPPORTED) {
            return Err(format!("`{words}` is not supported"));
        } else if input.eat("xquery version") {
            if input.string()? != "1.0" {
                return Err("only version 1.0 is supported".into());
            }
            input.eat("encoding").then(|| input.string()).transpose()?;
        } else if input.eat("declare namespace") {
            let prefix = input.name()?.to_owned();
            input.expect("=")?;
            self.module.namespaces.push((prefix, input.string()?));
        } else if input.eat("declare default element namespace") {
            self.module.namespaces.push((String::new(), input.string()?));
        } else if input.eat("declare boundary-space") {
            self.keeps_boundary_space = self.either("preserve", "strip")?;
        } else if input.eat("declare default order empty") {
            self.sorts_empty_greatest = self.either("greatest", "least")?;
        } else if input.eat("declare construction") {
            // No node has a type to preserve.
            self.either("preserve", "strip")?;
        } else if input.eat("declare ordering") {
            self.either("ordered", "unordered")?;
        } else if input.eat("declare option") {
            // The standard has unknown options ignored.
            input.name()?;
            input.string()?;
        } else if input.eat("declare variable") {
            self.variable_declaration()?;
        } else if input.eat("declare function") {
            self.function_declaration()?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Whether it is the first of the two words that comes next.
    pub fn either(&mut self, first: &str, second: &str) -> Result<bool, String> {
        let word = self.input.eat_any(&[first, second]);
        word.map(|word| word == first).ok_or_else(|| self.input.expected(&format!("`{first}` or `{second}`")))
    }

    fn variable_declaration(&mut self) -> Result<(), String> {
        self.input.expect("$")?;
        let (name, declared) = (self.input.name()?.to_owned(), self.declared_type()?);
        // The host's variables are visible whether they are declared or not.
        if !self.input.eat("external") {
            self.input.expect(":=")?;
            let body = declared.convert(self.with_other_focus(Self::single)?);
            self.module.functions.push(Function { name, arity: None, body });
        }
        Ok(())
    }

    fn function_declaration(&mut self) -> Result<(), String> {
        let name = self.input.name()?.to_owned();
        self.input.expect("(")?;
        let mut bindings = Vec::new();
        while !self.input.eat(")") {
            if !bindings.is_empty() {
                self.input.expect(",")?;
            }
            let parameter = self.input.variable()?;
            let argument = self.declared_type()?.convert(intrinsic("argument", &[bindings.len().to_string()]));
            bindings.push(format!("{parameter} in {}", intrinsic("let", &[argument])));
        }
        let result = self.declared_type()?;
        if !self.input.eat("external") {
            let body = result.convert(self.with_other_focus(Self::enclosed)?);
            let body = if bindings.is_empty() { body } else { format!("for {} return {body}", bindings.join(", ")) };
            self.module.functions.push(Function { name, arity: Some(bindings.len()), body });
        }
        Ok(())
    }
}

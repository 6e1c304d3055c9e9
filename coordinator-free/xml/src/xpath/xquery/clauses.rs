//! FLWOR and the other expressions that begin with a keyword.

use super::{RESERVED, Translated, Translator, intrinsic, quoted};

impl Translator<'_> {
    /// Every clause becomes a binding of one `for`. To be sorted, each result is put in a tuple with its keys.
    pub fn flwor(&mut self) -> Translated {
        let mut bindings = Vec::new();
        // What binds variables is not shared as a whole.
        self.sharing.openings += 1;
        while self.input.sees("for $") || self.input.sees("let $") {
            let read = if self.either("for", "let")? { Self::for_binding } else { Self::let_binding };
            bindings.push(self.bindings(read)?);
        }
        let condition = self.input.eat("where").then(|| self.single()).transpose()?;
        let (mut keys, mut orders) = (Vec::new(), Vec::new());
        let mut has_key = self.input.eat_any(&["order by", "stable order by"]).is_some();
        while has_key {
            keys.push(self.single()?);
            orders.extend(self.order()?.map(|flag| format!("{flag}()")));
            has_key = self.input.eat(",");
        }
        self.input.expect("return")?;
        let mut body = self.single()?;
        if !keys.is_empty() {
            keys.insert(0, body);
            body = intrinsic("tuple", &keys);
        }
        if let Some(condition) = condition {
            body = format!("if ({condition}) then {body} else ()");
        }
        let all = format!("(for {} return {body})", bindings.join(", "));
        Ok(if orders.is_empty() { all } else { intrinsic("sort", &[vec![all], orders].concat()) })
    }

    /// Whether a key descends, and whether an empty one is the greatest.
    fn order(&mut self) -> Result<[bool; 2], String> {
        let descends = self.input.eat_any(&["ascending", "descending"]) == Some("descending");
        let greatest =
            if self.input.eat("empty") { self.either("greatest", "least")? } else { self.sorts_empty_greatest };
        if self.input.eat("collation") {
            return Err(format!("the collation {} is not supported", quoted(&self.input.string()?)));
        }
        Ok([descends, greatest])
    }

    fn bindings(&mut self, read: fn(&mut Self) -> Translated) -> Translated {
        let mut bindings = vec![read(self)?];
        while self.input.eat(",") {
            bindings.push(read(self)?);
        }
        Ok(bindings.join(", "))
    }

    fn for_binding(&mut self) -> Translated {
        let (variable, declared) = (self.input.variable()?, self.declared_type()?);
        let position = self.input.eat("at").then(|| self.input.variable()).transpose()?;
        self.input.expect("in")?;
        let items = self.single()?;
        [&variable].into_iter().chain(&position).for_each(|name| self.bind_item(name));
        if position.is_none() && !declared.is_given() {
            return Ok(format!("{variable} in {items}"));
        }
        let pair = format!("${RESERVED}pair");
        let field = |index: usize| intrinsic("field", &[pair.clone(), index.to_string()]);
        let position = position.map(|name| format!(", {name} in {}", field(1))).unwrap_or_default();
        Ok(format!(
            "{pair} in {}, {variable} in {}{position}",
            intrinsic("number", &[items]),
            declared.convert(field(0))
        ))
    }

    fn let_binding(&mut self) -> Translated {
        let (variable, declared) = (self.input.variable()?, self.declared_type()?);
        self.input.expect(":=")?;
        let (openings, value) = (self.sharing.openings, declared.convert(self.single()?));
        Ok(format!("{variable} in {}", intrinsic("let", &[self.bind_value(&variable, openings, value)])))
    }

    pub fn quantified(&mut self) -> Translated {
        let (quantifier, bindings) = (self.input.name()?, self.bindings(Self::for_binding)?);
        self.input.expect("satisfies")?;
        self.sharing.openings += 1;
        Ok(format!("({quantifier} {bindings} satisfies {})", self.single()?))
    }

    pub fn conditional(&mut self) -> Translated {
        self.input.expect("if")?;
        let condition = self.between("(", ")")?;
        self.input.expect("then")?;
        let consequence = self.single()?;
        self.input.expect("else")?;
        Ok(format!("if ({condition}) then {consequence} else {}", self.single()?))
    }

    pub fn typeswitch(&mut self) -> Translated {
        self.input.expect("typeswitch")?;
        self.sharing.openings += 1;
        let subject = format!("${RESERVED}subject");
        let mut text = format!("(for {subject} in {} return ", intrinsic("let", &[self.between("(", ")")?]));
        loop {
            let is_case = self.either("case", "default")?;
            let variable = self.input.sees("$").then(|| self.input.variable()).transpose()?;
            if is_case && variable.is_some() {
                self.input.expect("as")?;
            }
            let wanted = is_case.then(|| self.sequence_type()).transpose()?;
            self.input.expect("return")?;
            variable.iter().for_each(|name| self.bind_item(name));
            let mut body = self.single()?;
            if let Some(variable) = variable {
                self.sharing.locals.pop();
                body =
                    format!("(for {variable} in {} return {body})", intrinsic("let", std::slice::from_ref(&subject)));
            }
            let Some(wanted) = wanted else { return Ok(text + &body + ")") };
            text += &format!("if ({subject} instance of {wanted}) then {body} else ");
        }
    }
}

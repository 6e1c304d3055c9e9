//! Templates: which tuples they match, and what of those they return.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Number, Value};
use staffel_xml::{Language, NoHost, NodeKind, Tree, XPath};

use crate::field::{TYPES, read_fields};
use crate::{Field, Probe, Tuple};

/// The values of join variables.
pub(crate) type Bindings = BTreeMap<String, Field>;

#[derive(Clone, Debug)]
pub struct Template(Vec<Matcher>);

#[derive(Clone, Debug, Default)]
struct Matcher {
    value: Option<Field>,
    type_name: Option<String>,
    variable: Option<String>,
    condition: Option<Expression>,
    projection: Option<Expression>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMatcher {
    #[serde(rename = "type")]
    type_name: Option<String>,
    var: Option<String>,
    #[serde(rename = "where")]
    condition: Option<String>,
    select: Option<String>,
    #[serde(default)]
    namespaces: BTreeMap<String, String>,
}

/// XPath 2.0 on one document, whose root element is the context.
#[derive(Clone, Debug)]
pub struct Expression(XPath);

impl Expression {
    pub fn new(source: &str, namespaces: &BTreeMap<String, String>) -> Result<Expression, String> {
        let path = XPath::in_language(Language::XPath2, source, namespaces.clone().into_iter().collect());
        match path.error() {
            Some(why) => Err(format!("`{source:.200}` is not XPath: {why}")),
            None if !path.variables().is_empty() || !path.calls().is_empty() => {
                Err(format!("`{source:.200}` may use no variable and no extension function"))
            }
            None => Ok(Expression(path)),
        }
    }

    pub fn evaluate(&self, document: &Tree) -> Result<staffel_xml::Value, String> {
        let failed = |why| format!("`{:.200}` cannot be evaluated: {why}", self.0.source());
        self.0.evaluate(Some(document), &NoHost).map_err(failed)
    }

    /// One element is XML, any other node its text, and several nodes or none a JSON array of those.
    fn project(&self, document: &Tree) -> Result<Field, String> {
        use staffel_xml::Value::*;
        let of_node = |selected: &staffel_xml::Selected| match selected.node() {
            node if node.kind() == NodeKind::Element => Field::Xml(node.to_tree().to_xml()),
            node => Field::String(node.text().into_owned()),
        };
        Ok(match self.evaluate(document)? {
            Boolean(truth) => Field::Boolean(truth),
            Nodes(nodes) if nodes.len() == 1 => of_node(&nodes[0]),
            Nodes(nodes) => Field::Json(serde_json::json!(nodes.iter().map(of_node).collect::<Vec<_>>())),
            number @ Number(_) if let Ok(number) = number.string().parse::<self::Number>() => Field::Number(number),
            other => Field::String(other.string()),
        })
    }
}

impl Matcher {
    fn read(value: Value) -> Result<Matcher, String> {
        let written: WrittenMatcher = match value {
            Value::Null => return Ok(Matcher::default()),
            Value::Object(ref object) if !object.contains_key("xml") && !object.contains_key("json") => {
                serde_json::from_value(value).map_err(|error| error.to_string())?
            }
            _ => return Ok(Matcher { value: Some(Field::read(value)?), ..Matcher::default() }),
        };
        if let Some(name) = written.type_name.as_deref().filter(|name| !TYPES.contains(name)) {
            return Err(format!("{:?} is no type; there are {}", format!("{name:.60}"), TYPES.join(", ")));
        }
        let compile = |source: Option<String>| source.map(|it| Expression::new(&it, &written.namespaces)).transpose();
        Ok(Matcher {
            value: None,
            type_name: written.type_name,
            variable: written.var,
            condition: compile(written.condition)?,
            projection: compile(written.select)?,
        })
    }

    fn known<'m>(&'m self, bindings: &'m Bindings) -> Option<&'m Field> {
        let variable = self.variable.as_ref().filter(|_| self.projection.is_none());
        self.value.as_ref().or_else(|| bindings.get(variable?))
    }

    fn fits_plainly(&self, field: &Field) -> bool {
        self.value.as_ref().is_none_or(|value| value == field)
            && self.type_name.as_ref().is_none_or(|name| name == field.type_name())
            && (matches!(field, Field::Xml(_)) || (self.condition.is_none() && self.projection.is_none()))
    }

    fn project(&self, field: &Field) -> Result<Field, String> {
        self.projection.as_ref().map_or_else(|| Ok(field.clone()), |projection| projection.project(&document(field)?))
    }
}

pub(crate) fn document(field: &Field) -> Result<Tree, String> {
    let Field::Xml(text) = field else { return Err(format!("a field of the type {} is no XML", field.type_name())) };
    Tree::parse(text).map_err(|error| error.to_string())
}

impl Template {
    pub fn read(value: Value) -> Result<Template, String> {
        read_fields("template", value, Matcher::read).map(Template)
    }

    /// Of strings and wildcards.
    pub fn of<const N: usize>(fields: [Option<&str>; N]) -> Template {
        Template(fields.map(|text| Matcher { value: text.map(Field::from), ..Matcher::default() }).into())
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }

    pub fn probe(&self, space: &str) -> Probe {
        self.probe_given(space, &Bindings::new())
    }

    pub(crate) fn probe_given(&self, space: &str, bindings: &Bindings) -> Probe {
        Probe::new(space, self.0.iter().map(|matcher| matcher.known(bindings)))
    }

    /// If it matches, the bindings with those that this adds. A variable stands for its field after any projection.
    /// A tuple on which a condition cannot be evaluated does not match, so that it holds up none behind it.
    pub(crate) fn bind(&self, tuple: &Tuple, bindings: &Bindings) -> Option<Bindings> {
        let pairs = || self.0.iter().zip(tuple.fields());
        if self.0.len() != tuple.fields().len() || !pairs().all(|(matcher, field)| matcher.fits_plainly(field)) {
            return None;
        }
        let mut bindings = bindings.clone();
        for (matcher, field) in pairs() {
            if let Some(condition) = &matcher.condition {
                condition.evaluate(&document(field).ok()?).ok().filter(staffel_xml::Value::boolean)?;
            }
            if let Some(name) = &matcher.variable {
                let value = matcher.project(field).ok()?;
                (*bindings.entry(name.clone()).or_insert_with(|| value.clone()) == value).then_some(())?;
            }
        }
        Some(bindings)
    }

    /// What is returned of a tuple that it matches.
    pub(crate) fn project(&self, tuple: &Tuple) -> Result<Tuple, String> {
        if self.0.iter().all(|matcher| matcher.projection.is_none()) {
            return Ok(tuple.clone());
        }
        self.0.iter().zip(tuple.fields()).map(|(matcher, field)| matcher.project(field)).collect()
    }
}

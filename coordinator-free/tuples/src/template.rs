//! Templates: which tuples they match, and what of those they return.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Number, Value};
use staffel_xml::{Language, NoHost, NodeKind, Tree, XPath};

use crate::field::{TYPES, read_fields};
use crate::{Field, Probe, Tuple};

/// The values of join variables.
pub(crate) type Bindings = BTreeMap<String, Field>;

#[derive(Clone, Debug, PartialEq)]
pub struct Template(Vec<Matcher>);

#[derive(Clone, Debug, Default, PartialEq)]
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
pub struct Expression(XPath, BTreeMap<String, String>);

impl PartialEq for Expression {
    fn eq(&self, other: &Expression) -> bool {
        (self.0.source(), &self.1) == (other.0.source(), &other.1)
    }
}

impl Expression {
    pub fn new(source: &str, namespaces: &BTreeMap<String, String>) -> Result<Expression, String> {
        let path = XPath::in_language(Language::XPath2, source, namespaces.clone().into_iter().collect());
        match path.error() {
            Some(why) => Err(format!("`{source:.200}` is not XPath: {why}")),
            None if !path.variables().is_empty() || !path.calls().is_empty() => {
                Err(format!("`{source:.200}` may use no variable and no extension function"))
            }
            None => Ok(Expression(path, namespaces.clone())),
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
            && (matches!(field, Field::Xml(_)) || !self.is_costly())
    }

    fn is_costly(&self) -> bool {
        self.condition.is_some() || self.projection.is_some()
    }

    /// What it returns of a field, unless its condition does not hold or an expression cannot be evaluated.
    fn show(&self, field: &Field) -> Option<Field> {
        let document = document(field).ok()?;
        if let Some(condition) = &self.condition {
            condition.evaluate(&document).ok().filter(staffel_xml::Value::boolean)?;
        }
        self.projection.as_ref().map_or_else(|| Some(field.clone()), |projection| projection.project(&document).ok())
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

    /// Whether it evaluates XPath.
    pub fn is_costly(&self) -> bool {
        self.0.iter().any(Matcher::is_costly)
    }

    /// If it matches: what it returns of the tuple, and the bindings with its own. Each field that has had XPath
    /// evaluated is charged for.
    pub(crate) fn bind(
        &self,
        tuple: &Tuple,
        bindings: &Bindings,
        mut charge: impl FnMut(Option<&Field>) -> Result<(), String>,
    ) -> Result<Option<(Tuple, Bindings)>, String> {
        let pairs = || self.0.iter().zip(tuple.fields());
        if self.0.len() != tuple.fields().len() || !pairs().all(|(matcher, field)| matcher.fits_plainly(field)) {
            return Ok(None);
        }
        let (mut shown, mut bindings) = (tuple.clone(), bindings.clone());
        for (index, (matcher, field)) in pairs().enumerate() {
            if matcher.is_costly() {
                let field = matcher.show(field);
                charge(field.as_ref().filter(|_| matcher.projection.is_some()))?;
                let Some(field) = field else { return Ok(None) };
                shown.set(index, field);
            }
            let value = &shown.fields()[index];
            if matcher
                .variable
                .as_ref()
                .is_some_and(|name| bindings.entry(name.clone()).or_insert(value.clone()) != value)
            {
                return Ok(None);
            }
        }
        Ok(Some((shown, bindings)))
    }
}

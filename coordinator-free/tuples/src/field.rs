//! Tuples and their typed fields, and both as JSON.

use std::sync::Arc;

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Number, Value};
use staffel_limits::{JSON_FIELD_DEPTH_MAX, TUPLE_FIELDS_MAX};
use staffel_xml::{Tree, describe_json};

pub(crate) const TYPES: [&str; 5] = ["string", "number", "boolean", "xml", "json"];

#[derive(Clone, Debug)]
pub enum Field {
    String(String),
    Number(Number),
    Boolean(bool),
    Xml(String),
    Json(Value),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuple(Arc<[Field]>);

impl Field {
    /// Refuses what could not be matched or loaded later.
    pub fn read(value: Value) -> Result<Field, String> {
        // Postgres could read nothing of such a tuple, so it would fail every query of the view.
        if holds_nul(&value) {
            return Err("a string must not hold the NUL character".into());
        }
        let field = Field::of(value)?;
        match &field {
            Field::Xml(text) if let Err(error) = Tree::parse(text) => Err(format!("the XML is malformed: {error}")),
            Field::Json(value) if depth(value) > JSON_FIELD_DEPTH_MAX => {
                Err(format!("the JSON is nested more than {JSON_FIELD_DEPTH_MAX} deep"))
            }
            _ => Ok(field),
        }
    }

    fn of(value: Value) -> Result<Field, String> {
        match value {
            Value::String(text) => Ok(Field::String(text)),
            Value::Number(number) => Ok(Field::Number(number)),
            Value::Bool(truth) => Ok(Field::Boolean(truth)),
            Value::Object(mut only) if only.len() == 1 && only.contains_key("json") => {
                Ok(Field::Json(only["json"].take()))
            }
            Value::Object(ref only) if let (1, Some(Value::String(text))) = (only.len(), only.get("xml")) => {
                Ok(Field::Xml(text.clone()))
            }
            other => Err(format!(
                r#"expected a string, a number, a boolean, {{"xml": "<a/>"}} or {{"json": ...}}, found {}"#,
                describe_json(&other)
            )),
        }
    }

    pub fn type_name(&self) -> &'static str {
        TYPES[match self {
            Field::String(_) => 0,
            Field::Number(_) => 1,
            Field::Boolean(_) => 2,
            Field::Xml(_) => 3,
            Field::Json(_) => 4,
        }]
    }

    pub(crate) fn weight(&self) -> usize {
        match self {
            Field::String(text) | Field::Xml(text) => text.len(),
            Field::Json(value) => weight(value),
            Field::Number(number) => number.as_str().len(),
            Field::Boolean(_) => 1,
        }
    }
}

impl From<&str> for Field {
    fn from(text: &str) -> Field {
        Field::String(text.to_owned())
    }
}

impl PartialEq for Field {
    fn eq(&self, other: &Field) -> bool {
        match (self, other) {
            (Field::String(a), Field::String(b)) | (Field::Xml(a), Field::Xml(b)) => a == b,
            (Field::Number(a), Field::Number(b)) => a == b || exact_value(a) == exact_value(b),
            (Field::Boolean(a), Field::Boolean(b)) => a == b,
            (Field::Json(a), Field::Json(b)) => a == b,
            _ => false,
        }
    }
}

/// The same for every way to write a number, such as `70`, `70.0` and `7e1`, and with no digit lost.
pub(crate) fn exact_value(number: &Number) -> String {
    let written = number.as_str();
    let (mantissa, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
    let (whole, fraction) = mantissa.trim_start_matches('-').split_once('.').unwrap_or((mantissa, ""));
    let all = format!("{}{fraction}", whole.trim_start_matches('-'));
    let digits = all.trim_end_matches('0');
    let shift = (all.len() - digits.len()) as i128 - fraction.len() as i128;
    match (digits.trim_start_matches('0'), exponent.parse::<i64>()) {
        ("", _) => "0".into(),
        (digits, Ok(exponent)) => {
            format!("{}{digits}e{}", if written.starts_with('-') { "-" } else { "" }, i128::from(exponent) + shift)
        }
        (_, Err(_)) => written.into(),
    }
}

fn members(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|object| object.values()))
}

fn depth(value: &Value) -> usize {
    members(value).map(|member| 1 + depth(member)).max().unwrap_or(0)
}

fn names(value: &Value) -> impl Iterator<Item = &str> {
    value.as_object().into_iter().flat_map(|object| object.keys()).map(String::as_str)
}

fn holds_nul(value: &Value) -> bool {
    names(value).chain(value.as_str()).any(|text| text.contains('\0')) || members(value).any(holds_nul)
}

fn weight(value: &Value) -> usize {
    let names = names(value).map(str::len);
    let text = value.as_str().or(value.as_number().map(Number::as_str)).unwrap_or_default();
    size_of::<Value>() + text.len() + names.chain(members(value).map(weight)).sum::<usize>()
}

/// Reads each field of a tuple or a template. An error names the field.
pub(crate) fn read_fields<T>(
    what: &str,
    value: Value,
    read: impl Fn(Value) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    match value {
        Value::Array(fields) if (1..=TUPLE_FIELDS_MAX).contains(&fields.len()) => {
            let numbered = fields.into_iter().zip(1..);
            numbered.map(|(field, at)| read(field).map_err(|why| format!("field {at} of the {what}: {why}"))).collect()
        }
        Value::Array(fields) => Err(format!("a {what} has 1 to {TUPLE_FIELDS_MAX} fields, not {}", fields.len())),
        other => Err(format!(r#"a {what} is an array such as ["job", 7], but found {}"#, describe_json(&other))),
    }
}

impl Tuple {
    pub fn read(value: Value) -> Result<Tuple, String> {
        read_fields("tuple", value, Field::read).map(Tuple::from_iter)
    }

    pub fn fields(&self) -> &[Field] {
        &self.0
    }

    pub(crate) fn set(&mut self, index: usize, field: Field) {
        Arc::make_mut(&mut self.0)[index] = field;
    }

    /// Empty unless that field is a string.
    pub fn text(&self, index: usize) -> &str {
        if let Some(Field::String(text)) = self.0.get(index) { text } else { "" }
    }

    /// Roughly, its size in bytes.
    pub fn weight(&self) -> usize {
        128 + self.0.iter().map(Field::weight).sum::<usize>()
    }
}

impl FromIterator<Field> for Tuple {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Tuple {
        Tuple(fields.into_iter().collect())
    }
}

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn wrapped<S: Serializer>(name: &str, value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
            let mut object = serializer.serialize_map(Some(1))?;
            object.serialize_entry(name, value)?;
            object.end()
        }
        match self {
            Field::String(text) => text.serialize(serializer),
            Field::Number(number) => number.serialize(serializer),
            Field::Boolean(truth) => truth.serialize(serializer),
            Field::Xml(text) => wrapped("xml", text, serializer),
            Field::Json(value) => wrapped("json", value, serializer),
        }
    }
}

/// For tuples that have been checked before.
impl<'de> Deserialize<'de> for Tuple {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Tuple, D::Error> {
        let fields = Vec::<Value>::deserialize(deserializer)?.into_iter().map(Field::of);
        fields.collect::<Result<_, _>>().map_err(serde::de::Error::custom)
    }
}

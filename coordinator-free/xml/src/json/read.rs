//! From JSON to a tree. The recursion is as deep as the JSON, which its parser has bounded.

use std::borrow::Cow;
use std::{fmt, slice};

use serde_json::{Map, Value};
use staffel_limits::ATTRIBUTES_PER_ELEMENT_MAX;
use xsd_schema::namespace::is_ncname;

use super::arrange::{Given, Placement, arrange};
use super::{JsonError, TEXT_KEY, TYPE_KEY, describe_json, number, shortened};
use crate::characters::{as_local_name, first_forbidden};
use crate::name::{is_element_name, split_braces};
use crate::shapes::{Complex, Element, Scalar, Shape, UNDECLARED};
use crate::tree::{Builder, Name};
use crate::work::Excess;
use crate::{QName, Shapes, Tree, XSI_NAMESPACE};

type Object = Map<String, Value>;
type Outcome<T = ()> = Result<T, JsonError>;

impl Shapes {
    /// Makes the element `name` with `value` as its content. It follows `type_name` if given, else the element's
    /// declaration. `path` is where errors say that the value is, `$` for a whole document.
    pub fn read_json(&self, name: &QName, type_name: Option<&QName>, value: &Value, path: &str) -> Outcome<Tree> {
        let declared = self.declaration(name, type_name);
        let mut reader = Reader { shapes: self, builder: Builder::with_capacity(16, 256) };
        let local = as_local_name(&name.local);
        let name = Name::unprefixed(&name.namespace, &local);
        reader.element(name, &declared, value, &Path::Root(path))?;
        Ok(reader.builder.finish())
    }
}

/// Lives on the stack, and becomes text only for an error.
enum Path<'a> {
    Root(&'a str),
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Path::Root(root) => f.write_str(root),
            Path::Key(outer, key) => write!(f, "{outer}.{}", shortened(key).escape_debug()),
            Path::Index(outer, index) => write!(f, "{outer}[{index}]"),
        }
    }
}

impl Path<'_> {
    fn error(&self, message: impl Into<String>) -> JsonError {
        JsonError { path: self.to_string(), message: message.into() }
    }

    fn expected(&self, what: &str, found: &Value) -> JsonError {
        self.error(format!("expected {what}, found {}", describe_json(found)))
    }
}

struct Reader<'a> {
    shapes: &'a Shapes,
    builder: Builder,
}

impl Reader<'_> {
    fn element(&mut self, name: Name, declared: &Element, value: &Value, path: &Path) -> Outcome {
        // An unprefixed `xsi:type` names a type in no namespace only where there is no default namespace.
        let needs_prefix = name.prefix.is_empty() && value.get(TYPE_KEY).is_some();
        self.builder
            .open(if needs_prefix { Name { prefix: "ns", ..name } } else { name }, needs_prefix.then_some(("", "")));
        let derived = match (&declared.shape, value.get(TYPE_KEY)) {
            (Shape::Any | Shape::Complex(_), Some(it)) => Some(self.derived_type(it, &Path::Key(path, TYPE_KEY))?),
            _ => None,
        };
        match (derived.as_ref().unwrap_or(&declared.shape), value) {
            (_, Value::Null) if declared.nillable => self.nil(),
            (Shape::Any, Value::Null) => self.nil(),
            (Shape::Any, Value::Object(object)) => self.undeclared_object(object, path)?,
            (Shape::Any, _) => self.builder.text(&text_of(value, "anySimpleType", path)?),
            (Shape::Simple(builtin), _) => self.builder.text(&text_of(value, builtin, path)?),
            (&Shape::Complex(index), _) => {
                let complex = self.shapes.complex(index);
                match (complex.bare_value().filter(|_| derived.is_none()), value) {
                    (Some(builtin), _) => self.builder.text(&text_of(value, builtin, path)?),
                    (None, Value::Object(object)) => self.object(complex, declared.nillable, object, path)?,
                    (None, _) => return Err(path.expected(&format!("an object with {}", known_keys(complex)), value)),
                }
            }
        }
        self.builder.close();
        // An array repeats its key for each item, so a small message can stand for a huge value.
        if self.builder.is_too_large() { Err(path.error(format!("as XML, {}", Excess::Value))) } else { Ok(()) }
    }

    fn nil(&mut self) {
        self.builder.attribute(Name { prefix: "xsi", namespace: XSI_NAMESPACE, local: "nil" }, "true");
    }

    fn derived_type(&mut self, value: &Value, path: &Path) -> Outcome<Shape> {
        let (namespace, local) = value.as_str().map_or(("", ""), |name| split_braces(name).unwrap_or(("", name)));
        let Some(shape @ Shape::Complex(_)) = self.shapes.shape_of_type(namespace, local) else {
            return Err(path.expected("a complex type of the schema, as \"{namespace}name\"", value));
        };
        let prefixed = match namespace {
            "" => local.to_owned(),
            _ => format!("{}:{local}", self.builder.prefix_for(namespace)),
        };
        self.builder.attribute(Name { prefix: "xsi", namespace: XSI_NAMESPACE, local: "type" }, &prefixed);
        Ok(shape)
    }

    fn object(&mut self, complex: &Complex, nillable: bool, object: &Object, path: &Path) -> Outcome {
        let mut given = vec![Given::default(); complex.fields.len()];
        let (mut undeclared, mut undeclared_attributes) = (Vec::new(), Vec::new());
        for (key, value) in object {
            if let Some(index) = complex.fields.iter().position(|field| field.key == *key) {
                given[index].values = match (complex.fields[index].repeatable, value) {
                    (true, Value::Array(items)) => items,
                    (true, _) => return Err(Path::Key(path, key).expected("an array", value)),
                    (false, _) => slice::from_ref(value),
                };
                continue;
            }
            let takes_text = complex.text.is_some() || complex.mixed || (nillable && value.is_null());
            match key.as_str() {
                TYPE_KEY => {}
                TEXT_KEY if takes_text => {}
                _ if complex.attributes.iter().any(|attribute| attribute.key == *key) => {}
                _ if key.starts_with('@') && complex.any_attribute => undeclared_attributes.push((key, value)),
                _ if !key.starts_with(['@', '#']) && complex.any_element => undeclared.push((key, value)),
                _ => return Err(Path::Key(path, key).error(format!("unknown key; expected {}", known_keys(complex)))),
            }
        }
        self.attributes(complex, object, path)?;
        self.undeclared_attributes(undeclared_attributes, path)?;
        let builtin = complex.text.as_deref();
        match object.get(TEXT_KEY) {
            Some(Value::Null) if nillable && undeclared.is_empty() && given.iter().all(|it| it.values.is_empty()) => {
                self.nil();
                return Ok(());
            }
            Some(text) => self.builder.text(&text_of(text, builtin.unwrap_or("string"), &Path::Key(path, TEXT_KEY))?),
            None if builtin.is_none_or(|builtin| matches!(Scalar::of(builtin), Scalar::String | Scalar::Any)) => {}
            None => return Err(path.error(format!("the required key {TEXT_KEY:?} is missing"))),
        }
        for placement in arrange(complex, &mut given, !undeclared.is_empty()).map_err(|why| path.error(why))? {
            let Placement::Field { field, start, end } = placement else {
                undeclared.iter().try_for_each(|(key, value)| self.undeclared_elements(key, value, path))?;
                continue;
            };
            let (values, field) = (given[field].values, &complex.fields[field]);
            let (name, path) =
                (Name::unprefixed(&field.name.namespace, &field.name.local), Path::Key(path, &field.key));
            for (index, value) in (start..).zip(&values[start..end]) {
                let item = Path::Index(&path, index);
                self.element(name, &field.element, value, if field.repeatable { &item } else { &path })?;
            }
        }
        Ok(())
    }

    fn attributes(&mut self, complex: &Complex, object: &Object, path: &Path) -> Outcome {
        for attribute in &complex.attributes {
            if let Some(value) = object.get(&attribute.key) {
                let text = text_of(value, &attribute.builtin, &Path::Key(path, &attribute.key))?;
                self.builder.attribute(Name::unprefixed(&attribute.name.namespace, &attribute.name.local), &text);
            } else if attribute.required {
                return Err(path.error(format!("the required key {:?} is missing", attribute.key)));
            }
        }
        Ok(())
    }

    fn undeclared_object(&mut self, object: &Object, path: &Path) -> Outcome {
        self.undeclared_attributes(object.iter().filter(|(key, _)| key.starts_with('@')), path)?;
        if object.get(TEXT_KEY).is_some_and(Value::is_null) {
            self.nil();
        }
        for (key, value) in object.iter().filter(|(key, _)| !key.starts_with('@')) {
            if key != TEXT_KEY {
                self.undeclared_elements(key, value, path)?;
            } else if !value.is_null() {
                self.builder.text(&text_of(value, "anySimpleType", &Path::Key(path, key))?);
            }
        }
        Ok(())
    }

    fn undeclared_attributes<'v>(
        &mut self,
        entries: impl IntoIterator<Item = (&'v String, &'v Value)>,
        path: &Path,
    ) -> Outcome {
        for (count, (key, value)) in entries.into_iter().enumerate() {
            let (local, path) = (&key[1..], Path::Key(path, key));
            if !is_ncname(local) || local == "xmlns" {
                return Err(path.error("expected a key that can be the name of an XML attribute"));
            }
            if count == ATTRIBUTES_PER_ELEMENT_MAX {
                return Err(path.error(format!("expected at most {ATTRIBUTES_PER_ELEMENT_MAX} attributes")));
            }
            self.builder.attribute(Name::unprefixed("", local), &text_of(value, "anySimpleType", &path)?);
        }
        Ok(())
    }

    fn undeclared_elements(&mut self, key: &str, value: &Value, path: &Path) -> Outcome {
        let path = Path::Key(path, key);
        let (namespace, local) = split_braces(key).unwrap_or(("", key));
        if !is_element_name(namespace, local) {
            return Err(path.error("expected a key that can be the name of an XML element"));
        }
        let name = Name::unprefixed(namespace, local);
        let Value::Array(items) = value else { return self.element(name, &UNDECLARED, value, &path) };
        (0..).zip(items).try_for_each(|(index, item)| self.element(name, &UNDECLARED, item, &Path::Index(&path, index)))
    }
}

fn text_of<'v>(value: &'v Value, builtin: &str, path: &Path) -> Outcome<Cow<'v, str>> {
    let scalar = Scalar::of(builtin);
    let text = match (scalar, value) {
        (Scalar::String | Scalar::Any, Value::String(text)) => match first_forbidden(text) {
            None => Some(text.into()),
            Some(it) => {
                let code = u32::from(it);
                return Err(path.error(format!("expected only characters that XML allows, found U+{code:04X}")));
            }
        },
        (Scalar::Float, Value::String(text)) if matches!(text.as_str(), "INF" | "-INF" | "NaN") => Some(text.into()),
        (Scalar::Boolean | Scalar::Any, Value::Bool(truth)) => Some(if *truth { "true" } else { "false" }.into()),
        (_, Value::Number(digits)) => number::to_xml(digits.as_str(), scalar),
        _ => None,
    };
    text.ok_or_else(|| path.expected(&expectation(scalar, builtin), value))
}

fn expectation(scalar: Scalar, builtin: &str) -> String {
    match scalar {
        Scalar::Any => "a string, number or boolean".into(),
        Scalar::Boolean => "true or false".into(),
        Scalar::String => format!("a string (xsd:{builtin})"),
        Scalar::Decimal | Scalar::Float => format!("a number (xsd:{builtin})"),
        Scalar::Integer { min, max } if min > i128::MIN && max < i128::MAX => {
            format!("an integer from {min} to {max} (xsd:{builtin})")
        }
        Scalar::Integer { .. } => format!("an integer (xsd:{builtin})"),
    }
}

fn known_keys(complex: &Complex) -> String {
    let attributes = complex.attributes.iter().map(|attribute| attribute.key.as_str());
    let text = (complex.text.is_some() || complex.mixed).then_some(TEXT_KEY);
    let fields = complex.fields.iter().map(|field| field.key.as_str());
    let keys: Vec<_> = attributes.chain(text).chain(fields).map(|key| format!("{key:?}")).collect();
    match keys.len() {
        0 if complex.any_element => "element names as keys".into(),
        0 => "no keys".into(),
        1 => format!("the key {}", keys[0]),
        _ => format!("the keys {}", keys.join(", ")),
    }
}

//! What `update` makes of a tuple.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use staffel_xml::NodeKind;

use crate::field::read_fields;
use crate::template::document;
use crate::{Expression, Field, Tuple};

#[derive(Clone, Debug)]
pub struct Replacement(Vec<Change>);

#[derive(Clone, Debug)]
enum Change {
    Keep,
    Set(Field),
    /// Of one node within XML.
    SetNode(Expression, Field),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenEdit {
    at: String,
    set: Value,
    #[serde(default)]
    namespaces: BTreeMap<String, String>,
}

impl Change {
    fn read(value: Value) -> Result<Change, String> {
        if value.is_null() {
            return Ok(Change::Keep);
        }
        if value.get("at").is_none() {
            return Field::read(value).map(Change::Set);
        }
        let WrittenEdit { at, set, namespaces } = serde_json::from_value(value).map_err(|error| error.to_string())?;
        Ok(Change::SetNode(Expression::new(&at, &namespaces)?, Field::read(set)?))
    }

    fn apply(&self, old: &Field) -> Result<Field, String> {
        let (path, new) = match self {
            Change::Keep => return Ok(old.clone()),
            Change::Set(new) => return Ok(new.clone()),
            Change::SetNode(path, new) => (path, new),
        };
        let mut tree = document(old)?;
        let target = match path.evaluate(&tree)? {
            staffel_xml::Value::Nodes(nodes) if nodes.len() == 1 && nodes[0].tree.is_same(&tree) => nodes[0].id,
            _ => return Err("`at` must select exactly one node of the field".into()),
        };
        match new {
            Field::Xml(_) if tree.node(target).kind() != NodeKind::Element => {
                return Err("only an element can be set to XML".into());
            }
            Field::Xml(_) => tree.replace_element(target, document(new)?.root(), true),
            Field::String(text) => tree.replace_text(target, text),
            other => tree.replace_text(target, &serde_json::json!(other).to_string()),
        }
        Field::read(serde_json::json!({ "xml": tree.to_xml() }))
    }
}

impl Replacement {
    pub fn read(value: Value) -> Result<Replacement, String> {
        read_fields("tuple", value, Change::read).map(Replacement)
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn apply(
        &self,
        old: &Tuple,
        mut check_time: impl FnMut() -> Result<(), String>,
    ) -> Result<Tuple, String> {
        let changed = self.0.iter().zip(old.fields()).zip(1..);
        changed
            .map(|((change, old), at)| {
                check_time()?;
                change.apply(old).map_err(|why| format!("field {at}: {why}"))
            })
            .collect()
    }
}

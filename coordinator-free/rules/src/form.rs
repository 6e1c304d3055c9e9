//! What a queue takes, and its messages as JSON.

use serde_json::Value;
use staffel_limits::MESSAGE_BYTES_MAX;
use staffel_xml::{QName, Schemas, Shapes, Tree, describe_json, is_element_name, write_json_string};

use crate::{Message, Queue};

impl Queue {
    pub fn admit(&self, message: &Message, shapes: &Shapes, schemas: &Schemas) -> Result<(), String> {
        let refuse = |why: String| format!("the queue {} does not take this message: {why}", self.name);
        if message.text().len() > MESSAGE_BYTES_MAX {
            return Err(refuse(format!("as XML it is larger than {} MiB", MESSAGE_BYTES_MAX >> 20)));
        }
        if self.element.is_none() && self.schema.is_none() {
            return Ok(());
        }
        let tree = message.tree()?;
        match (tree.root().name(), &self.element, &self.schema) {
            (found, Some(wanted), _) if found != *wanted => {
                Err(format!("expected the element {wanted}, found {found}"))
            }
            (found, _, Some(schema)) if found.namespace != schema.namespace || !shapes.has_element(&found) => {
                Err(format!("{} declares no element {found}", schema.location))
            }
            (_, _, Some(_)) => schemas.validate_element(tree),
            _ => Ok(()),
        }
        .map_err(refuse)
    }

    /// The value is the content of the queue's element. If the queue has none, its only key names the root, which is in
    /// the namespace of `like` if it has that one's name.
    pub fn read_json(&self, value: &Value, shapes: &Shapes, like: Option<&QName>) -> Result<Message, String> {
        let (name, content, path) = match (&self.element, value.as_object()) {
            (Some(element), _) => (element.clone(), value, "$".into()),
            (None, Some(object)) if let [(key, content)] = Vec::from_iter(object)[..] => {
                let like = like.filter(|like| like.local == *key).map(|like| &*like.namespace);
                let usual = like.or(self.schema.as_ref().map(|schema| &*schema.namespace)).unwrap_or_default();
                let (namespace, local) =
                    key.strip_prefix('{').and_then(|it| it.split_once('}')).unwrap_or((usual, key));
                if !is_element_name(namespace, local) {
                    return Err(format!(
                        "at $: the key {:?} cannot be the name of an XML element",
                        format!("{key:.60}")
                    ));
                }
                (QName::new(namespace, local), content, format!("$.{local:.60}"))
            }
            (None, object) => {
                let found = object.map_or_else(|| describe_json(value), |object| format!("{} keys", object.len()));
                return Err(format!(
                    "at $: expected an object with one key that names the message, such as {{\"order\": ...}}, found \
                     {found}; or declare the `element` of the queue {}",
                    self.name
                ));
            }
        };
        shapes.read_json(&name, None, content, &path).map(Message::of).map_err(|error| error.to_string())
    }

    pub fn write_json(&self, message: &Message, shapes: &Shapes) -> Result<Vec<u8>, String> {
        Ok(self.tree_as_json(message.tree()?, shapes))
    }

    pub fn tree_as_json(&self, tree: &Tree, shapes: &Shapes) -> Vec<u8> {
        let (root, mut out) = (tree.root(), Vec::with_capacity(256));
        if self.element.is_none() {
            out.push(b'{');
            write_json_string(root.local(), &mut out);
            out.push(b':');
        }
        shapes.write_json(root, None, &mut out);
        out.extend(self.element.is_none().then_some(b'}'));
        out
    }
}

//! A message. It is parsed and written at most once, however many queues it passes.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use staffel_xml::Tree;

#[derive(Clone)]
pub struct Message(Arc<Forms>);

struct Forms {
    text: String,
    tree: OnceLock<Result<Tree, String>>,
}

impl Message {
    pub fn of(tree: Tree) -> Message {
        Message(Arc::new(Forms { text: tree.to_xml(), tree: OnceLock::from(Ok(tree)) }))
    }

    /// For what [`Message::text`] has given.
    pub fn stored(text: String) -> Message {
        Message(Arc::new(Forms { text, tree: OnceLock::new() }))
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    pub fn tree(&self) -> Result<&Tree, String> {
        let parse = || Tree::parse(self.text()).map_err(|error| format!("a stored message is damaged: {error}"));
        self.0.tree.get_or_init(parse).as_ref().map_err(String::clone)
    }

    pub fn is_parsed(&self) -> bool {
        self.0.tree.get().is_some()
    }

    /// Identity, not equality.
    pub fn is_same(&self, other: &Message) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl Serialize for Message {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.text())
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Message, D::Error> {
        String::deserialize(deserializer).map(Message::stored)
    }
}

//! Validation against XML Schema, by the library `xsd-schema`.

mod compiled;
mod costs;
mod documents;
mod errors;
mod walk;
mod watch;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use documents::SchemaSource;

use crate::{QName, Tree};

/// Schemas that refer to nothing but one another. They are kept as text, and each thread compiles them when it first
/// needs them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Schemas(Arc<Vec<Document>>);

#[derive(Debug, Serialize, Deserialize)]
struct Document {
    /// The file that it came from, for messages.
    path: String,
    text: String,
    /// Whether it counts only as another schema includes or redefines it.
    is_fragment: bool,
}

impl Schemas {
    pub fn new(sources: &[SchemaSource]) -> Schemas {
        Schemas(Arc::new(documents::write(sources)))
    }

    /// Why nothing can be validated against them.
    pub fn error(&self) -> Option<String> {
        compiled::of(self).err()
    }

    /// Judges an element by the declaration of its own name. One that no schema declares passes.
    pub fn validate_element(&self, value: &Tree) -> Result<(), String> {
        compiled::of(self)?.validate_element(value)
    }

    /// Judges an element's attributes and content, whatever its name. With a type that no schema defines, all pass.
    pub fn validate_as_type(&self, value: &Tree, name: &QName) -> Result<(), String> {
        compiled::of(self)?.validate_as_type(value, name)
    }
}

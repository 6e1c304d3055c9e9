//! A bundle's files as XML, the imports between them, and the means to report on a place in one.
//!
//! Readers keep going after an error, so that one run shows them all. A reader that returns `None` for something that
//! had to be there has reported why, and its callers stay silent.

mod element;
mod file;
mod import;
mod library;
mod location;
mod stylesheet;

pub use element::Element;
pub use file::{Document, File, Reported, Span};
pub use import::{Import, imports, schemas_in};
pub use library::{FileSet, Library};
pub use location::{bundle_path, is_http_url};
pub use stylesheet::{stylesheets_named_in, transformation_files};

//! XML values, XPath and the JSON mapping of Staffel.

mod characters;
mod decode;
mod json;
mod limits;
mod name;
mod parse;
mod pattern;
mod schemas;
mod shapes;
mod stack;
mod time;
mod tree;
mod work;
mod xpath;
mod xslt;

pub use characters::{escape_attribute, escape_text, without_forbidden};
pub use decode::decode;
pub use json::{JsonError, JsonSchemas, describe_json, parse_json, write_json_string};
pub use name::{QName, XML_NAMESPACE, XSD_NAMESPACE, XSI_NAMESPACE, is_element_name};
pub use parse::{XmlError, parse_document};
pub use schemas::{SchemaSource, Schemas};
pub use shapes::Shapes;
pub use stack::on_large_stack;
pub use staffel_limits::XML_DEPTH_MAX;
pub use time::{add_duration, parse_deadline, parse_duration};
pub use tree::{Node, NodeId, NodeKind, Tree};
pub use work::hold;
pub use xpath::{Call, EvalError, Host, Language, LastStep, NoHost, Selected, Value, XPath};
pub use xpath::{Outline, Ranked, Scanner, SliceRead, rule_calls};
pub use xslt::{Stylesheets, XsltError};

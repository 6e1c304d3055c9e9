//! What Apache ODE adds to expressions and copies.

use serde::{Deserialize, Serialize};
use staffel_xml::{QName, Tree};

use super::Part;
use crate::namespace;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OdeData {
    /// Whether a `deploy.xml` lists the process, which may then rely on what ODE tolerates.
    pub is_lenient: bool,
    /// The `<property>` elements of that entry.
    pub properties: Vec<(QName, Tree)>,
    /// The SOAP headers that copies name. Every message variable has room for them after its own parts.
    pub headers: Vec<Part>,
}

/// ODE's functions, and its `$ode:` variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OdeFunction {
    InsertBefore,
    InsertAfter,
    InsertFirst,
    InsertLast,
    Delete,
    Rename,
    Split,
    CombineUrl,
    ComposeUrl,
    ExpandTemplate,
    DomToString,
    ProcessProperty,
    InstanceId,
    ProcessName,
    EventTime,
}

impl OdeFunction {
    pub fn named(name: &QName) -> Option<OdeFunction> {
        let function = match name.local.as_str() {
            "insert-before" => OdeFunction::InsertBefore,
            "insert-after" => OdeFunction::InsertAfter,
            "insert-as-first-into" => OdeFunction::InsertFirst,
            "insert-as-last-into" => OdeFunction::InsertLast,
            "delete" => OdeFunction::Delete,
            "rename" => OdeFunction::Rename,
            "split-to-elements" | "splitToElements" => OdeFunction::Split,
            "combine-url" | "combineUrl" => OdeFunction::CombineUrl,
            "compose-url" | "composeUrl" => OdeFunction::ComposeUrl,
            "expand-template" | "expandTemplate" => OdeFunction::ExpandTemplate,
            "dom-to-string" | "domToString" => OdeFunction::DomToString,
            "process-property" => OdeFunction::ProcessProperty,
            "$pid" => OdeFunction::InstanceId,
            "$processQName" => OdeFunction::ProcessName,
            "$currentEventDateTime" => OdeFunction::EventTime,
            _ => return None,
        };
        namespace::is_ode(&name.namespace).then_some(function)
    }

    /// Fails with the arguments that it does take.
    pub fn check_arguments(self, count: usize) -> Result<(), &'static str> {
        use OdeFunction::*;
        let (fits, wanted) = match self {
            InstanceId | ProcessName | EventTime => (count == 0, "no argument"),
            DomToString | ProcessProperty => (count == 1, "1 argument"),
            Delete => ((1..=2).contains(&count), "1 or 2 arguments"),
            InsertFirst | InsertLast | CombineUrl => (count == 2, "2 arguments"),
            InsertBefore | InsertAfter | Rename => ((2..=3).contains(&count), "2 or 3 arguments"),
            Split => ((3..=4).contains(&count), "3 or 4 arguments"),
            ComposeUrl | ExpandTemplate => {
                (count == 2 || count % 2 == 1 && count > 2, "a template, and then an element or names with values")
            }
        };
        if fits { Ok(()) } else { Err(wanted) }
    }
}

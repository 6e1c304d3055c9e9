//! Extensions of the language (section 14): those that must be understood, and those that may be passed over.

use crate::namespace::{BPEL, ODE_RECOVERY};
use crate::source::Element;

/// The extensions that Staffel has.
const UNDERSTOOD: [&str; 2] = [ODE_RECOVERY, "http://www.apache.org/ode/type/extension"];

pub fn check_declaration(extension: Element) {
    if let (Some(namespace), true) = (extension.required("namespace"), extension.is_yes("mustUnderstand"))
        && !UNDERSTOOD.contains(&namespace)
    {
        extension
            .at("namespace")
            .error(format!("the extension `{namespace}` must be understood, and Staffel does not have it"))
            .rule("SA00009")
            .hint("if the process is right without it, write `mustUnderstand=\"no\"`");
    }
}

/// The foreign element in an `extensionActivity` or `extensionAssignOperation`.
pub fn content(wrapper: Element<'_>) -> Option<Element<'_>> {
    wrapper.elements().find(|child| !child.is(BPEL, "documentation"))
}

/// An operation of an extension that is declared as optional does nothing (sections 8.4 and 10.9).
pub fn check_use(wrapper: Element) {
    let Some(content) = content(wrapper) else {
        wrapper.error(format!("{wrapper} is empty")).hint("remove it");
        return;
    };
    let namespace = content.namespace();
    let name = format!("{wrapper} `{{{namespace}}}{}`", content.tag());
    let mut declarations = wrapper.root().listed("extensions", "extension");
    match declarations.find(|declaration| declaration.attribute("namespace") == Some(namespace)) {
        Some(declaration) if !declaration.is_yes("mustUnderstand") => {
            wrapper
                .warning(format!("the {name} does nothing, as Staffel lacks this optional extension"))
                .hint("if the process needs it, use standard activities, or call a partner");
        }
        // It is refused where it is declared.
        Some(_) if !UNDERSTOOD.contains(&namespace) => {}
        _ => {
            wrapper.error(format!("the {name} is not supported")).hint("use standard activities, or call a partner");
        }
    }
}

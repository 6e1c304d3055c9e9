//! What can be told of `keepSrcElementName` before a copy runs. These are warnings, as the standard also has the fault.

use staffel_xml::Shapes;

use crate::model::{Content, Copy, Declarations, From, To, ValueRef, VariableKind};
use crate::source::Element;

pub fn check_kept_name(element: Element, copy: &Copy, declarations: &Declarations, shapes: &Shapes) {
    if !copy.options.keep_source_name {
        return;
    }
    let content = |value: &ValueRef| match &declarations.variables[value.variable].kind {
        VariableKind::Message(message) => &message.parts[value.part].content,
        VariableKind::Value(content) => content,
    };
    let source = if let From::Value { value, query: None } = &copy.from { Some(content(value)) } else { None };
    let target = if let To::Value { value, query: None } = &copy.to { Some(content(value)) } else { None };
    let at = element.at("keepSrcElementName");
    let is_simple = |side| matches!(side, Some(&Content::Type { simple: Some(_), .. }));
    if matches!(copy.from, From::Text(_) | From::Message(_)) || is_simple(source) || is_simple(target) {
        at.warning("this copy is not from one element to another, so it has no name to keep").rule("SA00042");
        return;
    }
    let Some(Content::Element(declared)) = target else { return };
    let fits = |name| shapes.substitution_steps(name, declared).is_some();
    let misfit = match (&copy.from, source) {
        (From::Element(literal), _) => {
            Some(literal.root().name()).filter(|name| shapes.substitution_steps(name, declared).is_none())
        }
        // A variable of the group's head may hold the member that is wanted.
        (_, Some(Content::Element(name))) if !fits(name) && shapes.substitution_steps(declared, name).is_none() => {
            Some(name.clone())
        }
        _ => None,
    };
    if let Some(name) = misfit {
        at.warning(format!("a `{name}` cannot stand for a `{declared}`, and raises `mismatchedAssignmentFailure`"))
            .rule("SA00094");
    }
}

//! A copy of `ode:insert-as-last-into(X, ...)` to X itself, which is how processes build lists. Taken literally, it would
//! copy the whole list for each item.

use staffel_bpel::model::{Content, Copy, From, OdeFunction, To, ValueRef};
use staffel_xml::{NodeId, NodeKind, Selected, Value};

use super::target::Target;
use crate::edit::Edit;
use crate::expression::Variables;

/// None for any other copy, and for one that might fault.
pub fn recognise(copy: &Copy, variables: &Variables) -> Option<(ValueRef, Edit)> {
    let From::Expression(from) = &copy.from else { return None };
    if OdeFunction::named(from.xpath.outer_call()?) != Some(OdeFunction::InsertLast) || copy.options.keep_source_name {
        return None;
    }
    let (value, path, is_query) = match &copy.to {
        To::Value { value, query } => (*value, query.as_ref(), true),
        To::Expression { value, expression } => (*value, Some(expression), false),
        To::Message(_) | To::PartnerRole(_) => return None,
    };
    let mut tree = variables.find(value)?.clone();
    let target = path.map(|path| Target { variables, value, path, is_query, inserts_missing: false });
    let parent = target.map_or(Ok(NodeId::ROOT), |target| target.find(&mut tree)).ok()?;
    let arguments: [Value; 2] = variables.arguments_of_outer_call(from)?.try_into().ok()?;
    let [Value::Nodes(lists), Value::Nodes(elements)] = arguments else { return None };
    let is_element = |it: &Selected| it.node().kind() == NodeKind::Element;
    let is_own_list = matches!(&lists[..], [list] if list.tree.is_same(&tree) && list.id == parent && is_element(list));
    let holds_text = matches!(variables.step.declared(value).1, Content::Type { simple: Some(_), .. });
    let fit = elements.iter().all(|it| is_element(it) && tree.has_room_below(parent, it.node()));
    let edit = Edit::Append { parent, elements };
    (is_own_list && !holds_text && fit && edit.surely_fits(&tree)).then_some((value, edit))
}

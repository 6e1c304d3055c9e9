//! ODE's functions that give a changed copy of an element.

use std::collections::BTreeSet;

use staffel_xml::{Node, NodeKind, QName, Selected, Tree, Value, XPath};

/// `(parent?, children, new)`: before the first of the children, or after the last.
pub fn insert_beside(arguments: &[Value], after: bool) -> Result<Tree, String> {
    let (places, new) = arguments.split_at(arguments.len() - 1);
    let (parent, children) = family(places)?;
    let mut members: Vec<_> = parent.members().collect();
    let position = |child: &Selected| members.partition_point(|member| member.id() < child.id);
    let at = match after {
        true => children.last().map_or(members.len(), |last| position(last) + 1),
        false => children.first().map_or(0, position),
    };
    let new = as_nodes(&new[0]);
    members.splice(at..at, new.iter().map(Selected::node));
    parent.with_members(&members)
}

/// `(parent, new)`
pub fn insert_into(arguments: &[Value], last: bool) -> Result<Tree, String> {
    let (parent, new) = (only_element(&arguments[0])?, as_nodes(&arguments[1]));
    let mut members: Vec<_> = parent.members().collect();
    let at = if last { members.len() } else { 0 };
    members.splice(at..at, new.iter().map(Selected::node));
    parent.with_members(&members)
}

/// `(parent?, children)`
pub fn delete(arguments: &[Value]) -> Result<Tree, String> {
    let (parent, children) = family(arguments)?;
    let deleted: BTreeSet<_> = children.iter().map(|child| child.id).collect();
    parent.with_members(&parent.members().filter(|member| !deleted.contains(&member.id())).collect::<Vec<_>>())
}

/// `(element, name, type?)`. Like the others it gives the parent, if there is one.
pub fn rename(arguments: &[Value], xpath: &XPath) -> Result<Tree, String> {
    let element = only_element(&arguments[0])?;
    let name = |value: &Value| match only_element(value) {
        Ok(model) => Ok(model.name()),
        Err(_) => qualified_name(value.string().trim(), |prefix| {
            element.resolve_prefix(prefix).or_else(|| xpath.namespace(prefix))
        }),
    };
    let renamed = element.renamed(&name(&arguments[1])?, arguments.get(2).map(name).transpose()?.as_ref())?;
    let Some(parent) = element.parent() else { return Ok(renamed) };
    let members = parent.members().map(|member| if member.id() == element.id() { renamed.root() } else { member });
    parent.with_members(&members.collect::<Vec<_>>())
}

/// Reads `{namespace}local`, `prefix:local` or `local`.
pub fn qualified_name<'a>(written: &str, resolve: impl Fn(&str) -> Option<&'a str>) -> Result<QName, String> {
    if let Some((namespace, local)) = written.strip_prefix('{').and_then(|rest| rest.rsplit_once('}')) {
        return Ok(QName::new(namespace, local));
    }
    let Some((prefix, local)) = written.split_once(':') else {
        return Ok(QName::new(resolve("").unwrap_or_default(), written));
    };
    Ok(QName::new(resolve(prefix).ok_or_else(|| format!("the prefix of `{written}` is not declared"))?, local))
}

pub fn only_element(value: &Value) -> Result<Node<'_>, String> {
    match value {
        Value::Nodes(nodes) if nodes.len() != 1 => Err(format!("it needs one element, and got {} nodes", nodes.len())),
        Value::Nodes(nodes) if nodes[0].node().kind() == NodeKind::Element => Ok(nodes[0].node()),
        other => Err(format!("it needs one element, and got the text \"{}\"", other.string())),
    }
}

/// The nodes of the last argument, and the parent that they share. If there are none, the first argument is the parent.
fn family(arguments: &[Value]) -> Result<(Node<'_>, &[Selected]), String> {
    let Some(Value::Nodes(children)) = arguments.last() else { return Err("it needs nodes, and got text".into()) };
    let Some(first) = children.first() else { return Ok((only_element(&arguments[0])?, children)) };
    let parent = first.node().parent().ok_or_else(|| format!("{} has no parent", first.node().name()))?;
    let is_child =
        |it: &Selected| it.tree.is_same(&first.tree) && it.node().parent().map(Node::id) == Some(parent.id());
    if children.iter().all(is_child) { Ok((parent, children)) } else { Err("the nodes have different parents".into()) }
}

fn as_nodes(value: &Value) -> Vec<Selected> {
    match value {
        Value::Nodes(nodes) => nodes.clone(),
        other => vec![Selected::text(&other.string())],
    }
}

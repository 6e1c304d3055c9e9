//! Leads the library's validator through a tree. Its own drivers want text, or take no hook that could stop them.

use std::rc::Rc;

use xsd_schema::SchemaSet;
use xsd_schema::namespace::NamespaceContextSnapshot;
use xsd_schema::validation::ValidationRuntime;

use super::errors::Errors;
use super::watch::Watch;
use crate::{Node, NodeKind, Tree, XSI_NAMESPACE};

type Run<'set, 'run> = ValidationRuntime<'set, &'run Errors>;
type Namespaces = Rc<NamespaceContextSnapshot>;

pub fn through(value: &Tree, set: &SchemaSet, mut run: Run, mut watch: Watch) -> Result<(), String> {
    let mut open: Vec<(Node, Namespaces)> = Vec::new();
    for node in value.root().subtree() {
        while open.pop_if(|(element, _)| node.parent().map(Node::id) != Some(element.id())).is_some() {
            run.validate_end_element_novalue();
            watch.leave();
        }
        match node.kind() {
            NodeKind::Element => {
                let outer = open.last().map_or_else(Namespaces::default, |(_, namespaces)| namespaces.clone());
                let namespaces = in_scope(node, outer, set);
                start(node, &namespaces, &mut run, &mut watch)?;
                open.push((node, namespaces));
            }
            NodeKind::Text if node.value().is_empty() => {}
            // By Unicode, since `validate_text` overlooks such a text even where none may be.
            NodeKind::Text if node.value().trim().is_empty() => run.validate_whitespace(node.value()),
            NodeKind::Text => run.validate_text(node.value()),
            NodeKind::Attribute | NodeKind::Other => {}
        }
    }
    open.iter().for_each(|_| _ = run.validate_end_element_novalue());
    run.end_validation().map_err(|error| error.to_string())
}

fn start(element: Node, namespaces: &NamespaceContextSnapshot, run: &mut Run, watch: &mut Watch) -> Result<(), String> {
    let [named_type, nil] = ["type", "nil"].map(|name| element.attribute(XSI_NAMESPACE, name));
    watch.enter(element, &run.validate_element(element.local(), element.namespace(), named_type, nil, namespaces))?;
    for attribute in element.attributes() {
        watch.before_attribute(element, attribute)?;
        run.validate_attribute(attribute.local(), attribute.namespace(), attribute.value());
    }
    let chosen = run.validate_end_of_attributes().schema_type;
    // They would pile up.
    drop(run.take_deferred_attribute_results());
    watch.before_text(element, chosen)
}

fn in_scope(element: Node, mut namespaces: Namespaces, set: &SchemaSet) -> Namespaces {
    for (prefix, name) in element.declarations() {
        let (namespaces, name) = (Rc::make_mut(&mut namespaces), (!name.is_empty()).then(|| set.name_table.add(name)));
        if prefix.is_empty() {
            namespaces.default_ns = name;
        } else {
            let prefix = set.name_table.add(prefix);
            namespaces.bindings.retain(|(bound, _)| *bound != prefix);
            namespaces.bindings.extend(name.map(|name| (prefix, name)));
        }
    }
    namespaces
}

//! Apache ODE's functions and variables, with the faults that ODE raises for them.

use staffel_bpel::BPEL_NAMESPACE;
use staffel_bpel::model::{Expression, OdeFunction};
use staffel_xml::{QName, Selected, Tree, Value, XPath};

use super::{nodes, text};
use crate::step::{OrFault, Step};

pub fn call(
    function: OdeFunction,
    name: &QName,
    arguments: &[Value],
    expression: &Expression,
    step: &Step,
) -> OrFault<Value> {
    use OdeFunction::*;
    let element = |tree: Tree| Value::Nodes(vec![Selected::root(tree)]);
    let outcome = match function {
        InsertBefore | InsertAfter => nodes::insert_beside(arguments, function == InsertAfter).map(element),
        InsertFirst | InsertLast => nodes::insert_into(arguments, function == InsertLast).map(element),
        Delete => nodes::delete(arguments).map(element),
        Rename => nodes::rename(arguments, &expression.xpath).map(element),
        Split => text::split(arguments).map(element),
        CombineUrl => text::combine_url(arguments).map(Value::String),
        ComposeUrl | ExpandTemplate => text::expand(arguments, function == ExpandTemplate).map(Value::String),
        DomToString => nodes::only_element(&arguments[0]).map(|it| Value::String(it.to_tree().to_xml())),
        ProcessProperty => process_property(&arguments[0], &expression.xpath, step),
        InstanceId => Ok(Value::String(step.instance.to_string())),
        ProcessName => Ok(Value::String(step.net.name.to_string())),
        EventTime => Ok(Value::String(format!("{:.3}", step.now))),
    };
    outcome.map_err(|why| {
        let fault = match function {
            Split => QName::new(&name.namespace, "splitInvalidSource"),
            CombineUrl => QName::new(&name.namespace, "combineUrlInvalidSource"),
            ComposeUrl => QName::new(&name.namespace, "composeUrlInvalidSource"),
            ExpandTemplate => QName::new(&name.namespace, "expandTemplateInvalidSource"),
            DomToString => QName::new(BPEL_NAMESPACE, "xsltInvalidSource"),
            _ => QName::new(BPEL_NAMESPACE, "selectionFailure"),
        };
        let why = format!("{}() in `{}`: {why}", name.local, expression.xpath.source().trim());
        let mut explained = step.fault_at(expression.position.line, &fault.local, why);
        explained.name = fault;
        explained
    })
}

/// Nothing, if the descriptor has no such property. A name with no prefix matches in any namespace.
fn process_property(name: &Value, xpath: &XPath, step: &Step) -> Result<Value, String> {
    let name = nodes::qualified_name(name.string().trim(), |prefix| xpath.namespace(prefix))?;
    let properties = &step.net.declarations.ode.properties;
    let by_local_name = || properties.iter().find(|(known, _)| name.is("", &known.local));
    let found = properties.iter().find(|(known, _)| *known == name).or_else(by_local_name);
    let value = found.map(|(_, property)| match property.root().elements().next() {
        Some(element) => Selected { tree: property.clone(), id: element.id() },
        None => Selected::text(&property.root().text()),
    });
    Ok(Value::Nodes(value.into_iter().collect()))
}

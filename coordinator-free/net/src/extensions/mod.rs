//! The extension functions that an expression can call. The reader has checked their names and argument counts.

mod nodes;
mod ode;
mod text;
mod xslt;

use staffel_bpel::model::{Expression, OdeFunction};
use staffel_xml::{QName, Value};

use crate::expression::{Variables, select_property};
use crate::step::OrFault;

pub fn call(name: &QName, arguments: &[Value], expression: &Expression, variables: &Variables) -> OrFault<Value> {
    match OdeFunction::named(name) {
        Some(function) => ode::call(function, name, arguments, expression, variables.step),
        None if name.local == "doXslTransform" => xslt::transform(arguments, expression, variables.step),
        None => variable_property(name, arguments, expression, variables),
    }
}

/// `getVariableProperty` and `getVariableData`, whose literal arguments the reader has resolved.
fn variable_property(
    name: &QName,
    arguments: &[Value],
    expression: &Expression,
    variables: &Variables,
) -> OrFault<Value> {
    let arguments: Vec<_> = arguments.iter().map(Value::string).collect();
    let call = expression.properties.iter().find(|call| call.function == name.local && call.arguments == arguments);
    let call = call.expect("no other function is deployed");
    select_property(variables.read(call.value)?, call.query.as_ref()).map_err(|why| {
        let kind = if name.local == "getVariableData" { "part" } else { "property" };
        let why = format!("{kind} {} of ${}: {why}", arguments[1], arguments[0]);
        variables.step.fault_at(expression.position.line, "selectionFailure", why)
    })
}

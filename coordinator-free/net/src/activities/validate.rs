//! `validate`, and the same check at the end of an `assign`.

use staffel_bpel::model::{Copy, To, ValueRef, VariableId, VariableKind};
use staffel_xml::Tree;

use crate::expression::Variables;
use crate::net::PlaceId;
use crate::step::{Fired, OrFault, Step};

pub fn fire(variables: &[VariableId], next: PlaceId, step: &mut Step) -> Fired {
    let values = step.variables();
    for value in variables.iter().flat_map(|variable| parts(*variable, step)) {
        check(value, values.read(value)?, step)?;
    }
    step.complete(next);
    Ok(())
}

/// The variables that copies write to.
pub fn targets(copies: &[Copy]) -> Vec<VariableId> {
    let targets = copies.iter().filter_map(|copy| match &copy.to {
        To::Message(variable) => Some(*variable),
        To::Value { value, .. } | To::Expression { value, .. } => Some(value.variable),
        _ => None,
    });
    let mut targets: Vec<_> = targets.collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}

/// Judges variables as an `assign` is about to leave them. A message may be filled part by part, so an unset one passes.
pub fn written(variables: &[VariableId], values: &Variables) -> OrFault<()> {
    let mut all = variables.iter().flat_map(|variable| parts(*variable, values.step));
    all.try_for_each(|value| values.find(value).map_or(Ok(()), |tree| check(value, tree, values.step)))
}

fn parts(variable: VariableId, step: &Step) -> impl Iterator<Item = ValueRef> + use<> {
    let count = match &step.net.declarations.variables[variable].kind {
        VariableKind::Message(message) => message.parts.len(),
        VariableKind::Value(_) => 1,
    };
    (0..count).map(move |part| ValueRef { variable, part })
}

fn check(value: ValueRef, tree: &Tree, step: &Step) -> OrFault<()> {
    let verdict = step.program.validate_value(tree, step.declared(value).1);
    verdict.map_err(|why| step.fault("invalidVariables", format!("{} is invalid: {why}", step.describe(value))))
}

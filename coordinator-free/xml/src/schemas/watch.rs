//! Follows a validation, and ends it before the library does something that would take too long.

use staffel_limits::{EVALUATION_BYTES_MAX, VALIDATION_STEPS_MAX};
use xsd_schema::SchemaSet;
use xsd_schema::ids::TypeKey;
use xsd_schema::types::facets::normalize_whitespace;
use xsd_schema::validation::SchemaInfo;

use super::costs::{Catalog, Cause, Cost};
use super::errors::{Errors, shortened};
use crate::pattern::Goal;
use crate::work::{self, Excess};
use crate::{Node, NodeKind};

/// An integer of n digits takes n * n / this many steps.
const SQUARED_DIGITS_PER_STEP: usize = 1024;
/// For each element, the library copies every namespace in scope. As many as are usual go uncounted.
const UNCOUNTED_NAMESPACE_STEPS: usize = 96;
const STEPS_PER_NAMESPACE: usize = 4;
const NAMESPACE_BYTES_PER_STEP: usize = 64;

pub struct Watch<'a> {
    set: &'a SchemaSet,
    catalog: &'a mut Catalog,
    errors: &'a Errors,
    /// Of the latest element. More than one while its attributes have yet to choose among alternatives.
    types: Vec<Option<TypeKey>>,
    /// For each open element.
    namespace_steps: Vec<usize>,
    steps_left: usize,
}

impl<'a> Watch<'a> {
    pub fn new(set: &'a SchemaSet, catalog: &'a mut Catalog, errors: &'a Errors) -> Self {
        Watch { set, catalog, errors, types: Vec::new(), namespace_steps: Vec::new(), steps_left: VALIDATION_STEPS_MAX }
    }

    pub fn enter(&mut self, element: Node, info: &SchemaInfo) -> Result<(), String> {
        let alternatives = info.element_decl.iter().flat_map(|it| &self.set.arenas.elements[*it].alternatives);
        self.types.clear();
        self.types.extend(alternatives.map(|it| it.resolved_type).chain([info.schema_type]));

        let cost =
            |(prefix, name): (&str, &str)| STEPS_PER_NAMESPACE + (prefix.len() + name.len()) / NAMESPACE_BYTES_PER_STEP;
        let steps = self.namespace_steps.last().unwrap_or(&0) + element.declarations().map(cost).sum::<usize>();
        self.namespace_steps.push(steps);
        let left = self.steps_left.checked_sub(steps.saturating_sub(UNCOUNTED_NAMESPACE_STEPS));
        self.steps_left =
            left.ok_or_else(|| explain(element, "looking up so many namespaces for each element", Excess::Steps))?;
        self.check_errors()
    }

    pub fn before_attribute(&mut self, element: Node, attribute: Node) -> Result<(), String> {
        for index in 0..self.types.len() {
            let (key, namespace) = (self.types[index], attribute.namespace());
            if let Some(costs) = self.catalog.of_attribute(self.set, key, namespace, attribute.local()) {
                self.weigh(element, &costs, attribute.value())?;
            }
        }
        self.check_errors()
    }

    pub fn before_text(&mut self, element: Node, chosen: Option<TypeKey>) -> Result<(), String> {
        let Some(key) = chosen.or(self.types.last().copied().flatten()) else { return Ok(()) };
        let costs = self.catalog.of_value(self.set, key);
        if costs.is_empty() {
            return Ok(());
        }
        let text: String = element.children().filter(|it| it.kind() == NodeKind::Text).map(Node::value).collect();
        self.weigh(element, &costs, &text)
    }

    pub fn leave(&mut self) {
        self.namespace_steps.pop();
    }

    fn weigh(&mut self, element: Node, costs: &[Cost], value: &str) -> Result<(), String> {
        for cost in costs {
            let one = |text: &str| match &cost.cause {
                Cause::Pattern(pattern) => {
                    pattern.1.weigh(&normalize_whitespace(text, cost.whitespace), Goal::WholeText)
                }
                Cause::Integer => {
                    let digits = text.bytes().filter(u8::is_ascii_digit).count();
                    work::spend(digits.saturating_mul(digits) / SQUARED_DIGITS_PER_STEP);
                }
            };
            let outcome = work::metered(self.steps_left, || {
                if cost.is_per_item {
                    value.split_ascii_whitespace().for_each(one)
                } else {
                    one(value)
                }
                work::steps_left()
            });
            self.steps_left = outcome.map_err(|excess| match &cost.cause {
                Cause::Pattern(pattern) => explain(
                    element,
                    &format!("checking the value against the pattern `{}`", shortened(&pattern.0)),
                    excess,
                ),
                Cause::Integer => explain(element, "reading an integer of so many digits", excess),
            })?;
        }
        Ok(())
    }

    fn check_errors(&self) -> Result<(), String> {
        if self.errors.are_too_many() { Err("there are too many errors".to_owned()) } else { Ok(()) }
    }
}

fn explain(element: Node, cause: &str, excess: Excess) -> String {
    let name = shortened(element.local());
    match excess {
        Excess::Memory => format!("in `{name}`: {cause} needs more than {} MiB of memory", EVALUATION_BYTES_MAX >> 20),
        _ => format!(
            "in `{name}`: {cause} takes too many steps (a validation may take {} million)",
            VALIDATION_STEPS_MAX / 1_000_000
        ),
    }
}

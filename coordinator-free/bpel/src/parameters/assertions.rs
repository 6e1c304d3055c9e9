//! The parameters as WS-Policy assertions. They are known by their local names.

use super::value::{Parameter, amount, probability};
use crate::model::Pin;
use crate::placement::check_domain_name;
use crate::source::Element;

pub const PROCESS_SPACE: &str = "http://www.iaas.uni-stuttgart.de/ns/2009/process-space";
const NAMES: [&str; 12] = [
    "ConfinedTo",
    "ExecutionProbability",
    "FixedAssignment",
    "FixedNode",
    "LinkProbability",
    "NumberOfIterations",
    "OneServiceOnly",
    "Probability",
    "ProbabilityList",
    "SuccessProbability",
    "VariableAccessCost",
    "VariableAccessCostList",
];

pub fn is_parameter(assertion: Element) -> bool {
    assertion.namespace() == PROCESS_SPACE || NAMES.contains(&assertion.tag())
}

/// Fails with what to say after the assertion's name.
pub fn parameters(assertion: Element) -> Result<Vec<Parameter>, String> {
    let number = |element: Element| value(element).parse().ok();
    let cost = |cost: Element| {
        let bytes = cost.attribute("Cost").map_or_else(|| number(cost), |bytes| bytes.parse().ok());
        Ok(Parameter::Bytes(cost.attribute("VariableName").map(str::to_owned), amount(bytes)?))
    };
    let parameter = match assertion.tag() {
        "ConfinedTo" => Parameter::ConfinedTo(items(assertion).iter().map(|it| domain(it)).collect::<Result<_, _>>()?),
        "FixedNode" | "FixedAssignment" => {
            Parameter::Home(Pin { domain: domain(&value(assertion))?, stated_at: assertion.place() })
        }
        "Probability" | "ExecutionProbability" | "LinkProbability" => {
            Parameter::Probability(probability(number(assertion))?)
        }
        "SuccessProbability" => Parameter::Success(probability(number(assertion))?),
        "ProbabilityList" => Parameter::Branches(
            items(assertion).iter().map(|it| probability(it.parse().ok())).collect::<Result<_, _>>()?,
        ),
        "NumberOfIterations" => Parameter::Iterations(amount(number(assertion))?),
        "OneServiceOnly" => Parameter::OneServiceOnly(match value(assertion).as_str() {
            "" | "true" | "1" => true,
            "false" | "0" => false,
            _ => return Err("must be true or false".into()),
        }),
        "VariableAccessCost" => return Ok(vec![cost(assertion)?]),
        "VariableAccessCostList" => return assertion.elements().map(cost).collect(),
        _ => return Err(format!("is no parameter; there are {}", crate::finding::listing(NAMES))),
    };
    Ok(vec![parameter])
}

/// Its `Value`, or else all the text in it.
fn value(element: Element) -> String {
    let text = || element.descendants().map(Element::text).collect::<String>().trim().to_owned();
    element.attribute("Value").map_or_else(text, str::to_owned)
}

/// One for each child, or for each word.
fn items(list: Element) -> Vec<String> {
    match list.elements().next() {
        Some(_) => list.elements().map(value).collect(),
        None => value(list).split_whitespace().map(str::to_owned).collect(),
    }
}

/// A partition is a domain's name, or a URL such as `ps://bank` with that name as its host.
fn domain(partition: &str) -> Result<String, String> {
    let name = partition.split_once("://").and_then(|(_, rest)| rest.split('/').next()).unwrap_or(partition);
    check_domain_name(name).map(|()| name.to_owned()).map_err(|problem| format!("is wrong: {problem}"))
}

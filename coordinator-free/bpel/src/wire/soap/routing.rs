//! Which operation a request is for.

use super::addressing;
use super::envelope::{Envelope, elements, error_at, name_of};
use super::layout::Layout;
use crate::model::{Operation, SoapVersion};
use crate::wire::WireError;

const EMPTY_BODY: &str = "an empty body";

pub(super) fn choose_operation(
    service: &str,
    operations: &[Operation],
    envelope: &Envelope,
    action: Option<&str>,
) -> Result<usize, WireError> {
    let layout = |index: usize| Layout::of_request(&operations[index]);
    let first = elements(envelope.body).next();
    let mut candidates: Vec<_> = (0..operations.len()).filter(|&it| layout(it).starts_with(first)).collect();
    let action = action.map(|action| action.trim().trim_matches('"'));
    narrow(&mut candidates, |index| layout(index).fills(envelope.body));
    let addressed = addressing::value(envelope, "Action");
    narrow(&mut candidates, |index| Some(&operations[index].soap.addressing.input_action) == addressed.as_ref());
    narrow(&mut candidates, |index| Some(operations[index].soap.action.as_str()) == action);
    if let [only] = candidates[..] {
        return Ok(only);
    }
    let found = first.map_or(EMPTY_BODY.into(), |element| name_of(element).to_string());
    let message = if candidates.is_empty() {
        let accepted = operations.iter().map(|operation| {
            let element = Layout::of_request(operation).first_element();
            format!("{} ({})", element.map_or(EMPTY_BODY.into(), |name| name.to_string()), operation.name)
        });
        format!("{} has no operation for {found}; it accepts {}", service, list(accepted))
    } else {
        let tied = candidates.iter().map(|&index| &operations[index]);
        let actions = tied.map(|operation| format!("{:?} ({})", operation.soap.action, operation.name));
        let means = match envelope.version {
            SoapVersion::V1_1 => "the SOAPAction header",
            SoapVersion::V1_2 => "the action parameter of the Content-Type",
        };
        format!("several operations accept {found}; choose one with {means}: {}", list(actions))
    };
    Err(error_at(first.unwrap_or(envelope.body), message))
}

/// Keeps the candidates that are preferred, if there are any.
fn narrow(candidates: &mut Vec<usize>, is_preferred: impl Fn(usize) -> bool) {
    if candidates.len() > 1 && candidates.iter().any(|&index| is_preferred(index)) {
        candidates.retain(|&index| is_preferred(index));
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

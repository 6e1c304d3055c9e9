//! The correlations of messaging activities.

use super::{Reader, all};
use crate::model::{Alias, Correlation, CorrelationSetId, Initiate, MessageType, Operation};
use crate::source::Element;

/// A `<correlation>`, before it is applied to a message.
#[derive(Clone, Copy)]
struct Use<'e> {
    element: Element<'e>,
    set: CorrelationSetId,
    initiate: Initiate,
}

impl Reader<'_, '_> {
    /// For an activity with one message. That is `None` after an error, and then only the names are checked.
    pub(super) fn correlations(
        &mut self,
        activity: Element,
        message: Option<&MessageType>,
    ) -> Option<Vec<Correlation>> {
        let event_rule = (activity.tag() == "onEvent").then_some("SA00088");
        let uses = all(activity.listed("correlations", "correlation").map(|element| {
            refuse_pattern(element);
            self.correlation_use(element, event_rule)
        }));
        self.apply(&uses?, message?, event_rule.unwrap_or("SA00021"))
    }

    /// Those of the request, and those of the response.
    pub(super) fn invoke_correlations(
        &mut self,
        invoke: Element,
        operation: &Operation,
    ) -> Option<(Vec<Correlation>, Vec<Correlation>)> {
        let Some(output) = &operation.output else {
            return Some((self.correlations(invoke, Some(&operation.input))?, Vec::new()));
        };
        let (mut request, mut response) = (Vec::new(), Vec::new());
        let read = all(invoke.listed("correlations", "correlation").map(|element| {
            let used = self.correlation_use(element, None)?;
            match pattern(element) {
                None => {}
                Some("request") => request.push(used),
                Some("response") => response.push(used),
                Some(_) => {
                    request.push(used);
                    response.push(Use { initiate: Initiate::No, ..used });
                }
            }
            Some(())
        }));
        let request = self.apply(&request, &operation.input, "SA00021");
        let response = self.apply(&response, output, "SA00021");
        read.and(request.zip(response))
    }

    fn correlation_use<'e>(&mut self, element: Element<'e>, rule: Option<&'static str>) -> Option<Use<'e>> {
        let set = self.look_up(element.required("set")?, element.at("set"), rule);
        let initiate = match element.attribute("initiate") {
            Some("yes") => Initiate::Yes,
            Some("join") => Initiate::Join,
            Some("no") | None => Initiate::No,
            Some(other) => {
                let message = format!("`initiate` cannot be `{other}`");
                return element.at("initiate").error(message).hint("write `yes`, `join` or `no`").none();
            }
        };
        Some(Use { element, set: set?, initiate })
    }

    fn apply(&self, uses: &[Use], message: &MessageType, alias_rule: &'static str) -> Option<Vec<Correlation>> {
        if !message.is_known() {
            return None;
        }
        all(uses.iter().enumerate().map(|(index, &Use { element, set, initiate })| {
            let (declared, at) = (&self.declarations.correlation_sets[set], element.at("set"));
            if uses[..index].iter().any(|earlier| earlier.set == set) {
                at.error(format!("the correlation set `{}` is already applied to this message", declared.name))
                    .hint("remove one of the two");
            }
            let aliases = all(declared.properties.iter().map(|property| {
                let place = self.definitions.property_of_message(&property.name, message, at, alias_rule)?;
                let part = message.parts.iter().chain(&self.declarations.ode.headers).nth(place.part)?;
                Some(Alias { part: part.name.clone(), query: place.query })
            }))?;
            Some(Correlation { set, initiate, aliases })
        }))
    }
}

/// ODE also knows the words of BPEL4WS 1.1, and applies a set with no pattern to neither message.
fn pattern(correlation: Element<'_>) -> Option<&str> {
    let at = correlation.at("pattern");
    let message = "`pattern` must be `request`, `response` or `request-response` when a call has an answer";
    let meant = match correlation.attribute("pattern") {
        standard @ Some("request" | "response" | "request-response") => return standard,
        Some("out") => "request",
        Some("in") => "response",
        Some("out-in" | "in-out") => "request-response",
        None => return at.breach(message).rule("SA00046").hint("without a pattern, this has no effect").none(),
        Some(_) => return at.error(message).rule("SA00046").none(),
    };
    at.breach(message).rule("SA00046").hint(format!("Apache ODE reads this as `pattern=\"{meant}\"`"));
    Some(meant)
}

fn refuse_pattern(correlation: Element) {
    if correlation.has("pattern") {
        correlation
            .at("pattern")
            .breach("`pattern` is only for an <invoke> of a request-response operation")
            .rule("SA00046")
            .hint("remove it");
    }
}

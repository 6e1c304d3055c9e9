//! Whether what came back is what the suite expects. An error says what came instead.

use roxmltree::{Document, Node};

use super::partner::Probes;
use super::suite::{ExpectedProbes, ExpectedReply, INTERFACE_NAMESPACE};

const FAULT: (&str, &str) = ("http://schemas.xmlsoap.org/soap/envelope/", "Fault");
const DEFINITIONS: (&str, &str) = ("http://schemas.xmlsoap.org/wsdl/", "definitions");
const SIGNS_OF_EXIT: [&str; 3] =
    ["processTerminated", "terminating the process instance", "process instance is being terminated"];

/// The status and the body of a response, or why there was none.
pub type Received = Result<(u16, String), String>;

pub fn wsdl(response: &Received) -> Result<(), String> {
    let is_wsdl = |body| Document::parse(body).is_ok_and(|it| it.root_element().has_tag_name(DEFINITIONS));
    verdict(response.as_ref().is_ok_and(|(status, body)| *status == 200 && is_wsdl(body)), response)
}

pub fn reply(expected: &ExpectedReply, response: &Received) -> Result<(), String> {
    let holds = match response {
        Ok(response) => matches_reply(expected, response),
        Err(_) => matches!(expected, ExpectedReply::Exit { exit: true }),
    };
    verdict(holds, response)
}

pub fn probes(expected: &ExpectedProbes, probes: Probes) -> Result<(), String> {
    let holds = match *expected {
        ExpectedProbes::Calls(calls) => probes.calls == calls,
        ExpectedProbes::ConcurrentCallsAtLeast(calls) => probes.concurrent_calls >= calls,
    };
    if holds { Ok(()) } else { Err(format!("the partner saw {probes:?}")) }
}

fn matches_reply(expected: &ExpectedReply, (status, body): &(u16, String)) -> bool {
    let document = Document::parse(body).ok();
    let find = |name| document.as_ref()?.descendants().find(|node| node.has_tag_name(name));
    let number = find((INTERFACE_NAMESPACE, "testElementSyncResponse")).and_then(|it| text(it).trim().parse().ok());
    let string = find((INTERFACE_NAMESPACE, "testElementSyncStringResponse")).map(text);
    let is_fault = find(FAULT).is_some();
    // An error page is no SOAP fault either, but must not pass for a reply.
    let is_normal = !is_fault && (200..300).contains(status);
    match expected {
        ExpectedReply::Accepted { accepted } => *accepted == (*status == 202),
        ExpectedReply::Output { output } => is_normal && number == Some(f64::from(*output)),
        ExpectedReply::OutputAtLeast { output_at_least } => is_normal && number >= Some(f64::from(*output_at_least)),
        ExpectedReply::OutputString { output_string } => is_normal && string.as_ref() == Some(output_string),
        ExpectedReply::NotFault { not_fault } => *not_fault == is_normal,
        ExpectedReply::Fault { fault_contains, fault_data } => {
            is_fault && body.contains(fault_contains) && fault_data.is_none_or(|data| number == Some(data.into()))
        }
        ExpectedReply::Exit { exit } => {
            let is_empty = *status == 200 && body.is_empty();
            *exit == (is_empty || *status == 500 || SIGNS_OF_EXIT.iter().any(|sign| body.contains(sign)))
        }
    }
}

fn text(element: Node) -> String {
    element.descendants().filter(Node::is_text).filter_map(|node| node.text()).collect()
}

fn verdict(holds: bool, response: &Received) -> Result<(), String> {
    match response {
        _ if holds => Ok(()),
        Ok((status, body)) => Err(format!("got {status} {body}")),
        Err(error) => Err(format!("got no response: {error}")),
    }
}

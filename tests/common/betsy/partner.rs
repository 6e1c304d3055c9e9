//! The service that the suite's processes call.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use roxmltree::Document;

use crate::common::Answer;

const NAMESPACE: &str = "http://dsg.wiai.uniba.de/betsy/activities/wsdl/testpartner";
const BODY: (&str, &str) = ("http://schemas.xmlsoap.org/soap/envelope/", "Body");

// Inputs with a meaning. Any other is echoed.
const UNDECLARED_FAULT: i32 = -5;
const DECLARED_FAULT: i32 = -6;
const PROBE: i32 = 100;

const PROBE_HOLD: Duration = Duration::from_secs(1);

/// Clones count together.
#[derive(Clone, Default)]
pub struct TestPartner {
    probes: Arc<Mutex<Probes>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Probes {
    pub calls: u32,
    pub concurrent_calls: u32,
    held: u32,
}

impl TestPartner {
    pub async fn answer(self, path: String, body: String) -> Answer {
        answer(&path, &body, &self.probes).await
    }

    pub fn probes(&self) -> Probes {
        *self.probes.lock().unwrap()
    }

    pub fn reset(&self) {
        let mut probes = self.probes.lock().unwrap();
        (probes.calls, probes.concurrent_calls) = (0, 0);
    }
}

enum Message {
    Sync(i32),
    Async(i32),
    Empty,
}

async fn answer(path: &str, body: &str, probes: &Mutex<Probes>) -> Answer {
    let element = |name: &str, text: &str| format!(r#"<{name} xmlns="{NAMESPACE}">{text}</{name}>"#);
    let output = |value: i32| Answer::soap(&element("testElementSyncResponse", &value.to_string()));
    let fault = |name, text| Answer::soap_fault("Server", "expected Error", &element(name, text));

    let is_assigned_partner = match path {
        "/bpel-testpartner" => false,
        "/bpel-assigned-testpartner" => true,
        _ => return Answer::empty(404),
    };
    match read(body) {
        None => Answer::soap_fault("Client", "the request does not fit TestPartner.wsdl", ""),
        Some(Message::Sync(_)) if is_assigned_partner => output(0),
        Some(Message::Sync(UNDECLARED_FAULT)) => fault("Error", ""),
        Some(Message::Sync(DECLARED_FAULT)) => fault("testElementFault", "-6"),
        Some(Message::Sync(PROBE)) => output(if probe(probes).await { PROBE } else { 0 }),
        Some(Message::Sync(input)) => output(input),
        // betsy's own partner ignores one-way probes, although two of its tests count them.
        Some(Message::Async(PROBE)) => {
            probe(probes).await;
            Answer::empty(202)
        }
        Some(Message::Async(_) | Message::Empty) => Answer::empty(202),
    }
}

fn read(envelope: &str) -> Option<Message> {
    let document = Document::parse(envelope).ok()?;
    let body = document.root_element().children().find(|node| node.has_tag_name(BODY))?;
    let Some(element) = body.first_element_child() else { return Some(Message::Empty) };
    let input = element.text()?.trim().parse().ok()?;
    match (element.tag_name().namespace()?, element.tag_name().name()) {
        (NAMESPACE, "testElementSyncRequest") => Some(Message::Sync(input)),
        (NAMESPACE, "testElementAsyncRequest") => Some(Message::Async(input)),
        _ => None,
    }
}

/// Holds a call, and tells whether another one is still held at the end.
async fn probe(probes: &Mutex<Probes>) -> bool {
    {
        let mut probes = probes.lock().unwrap();
        probes.calls += 1;
        probes.held += 1;
    }
    tokio::time::sleep(PROBE_HOLD).await;
    let mut probes = probes.lock().unwrap();
    probes.held -= 1;
    let is_concurrent = probes.held > 0;
    probes.concurrent_calls += u32::from(is_concurrent);
    is_concurrent
}

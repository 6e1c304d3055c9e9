//! Queues and rules.

mod commands;
mod domains;
mod history;
mod incoming;
mod mail;
mod outgoing;
mod parking;
mod processes;
#[allow(dead_code, reason = "the tests of the rules use the rest")]
#[path = "../../../coordinator-free/rules/tests/rules/random_rules.rs"]
mod random_rules;
#[allow(dead_code, reason = "the tests of the rules use the rest")]
#[path = "../../../coordinator-free/rules/tests/rules/serial.rs"]
mod serial;
mod stored;
mod workers;

use crate::support::{Bundle, Fleet, Request, Response, Worker, eventually};

const SHOP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/order-rules/shop");

/// A domain with one worker.
struct Office {
    worker: Worker,
    fleet: Fleet,
}

/// Besides these statements, it has the gateway `in` and the queue `out`.
fn bundle(rules: &str) -> Bundle {
    let usual = "create queue in kind incoming interface http;\ncreate queue out;\n";
    Bundle::new("test").with("test.rules", format!("{usual}{rules}"))
}

impl Office {
    fn with(rules: &str) -> Office {
        Office::serving(&bundle(rules))
    }

    fn serving(bundle: &Bundle) -> Office {
        let fleet = Fleet::new();
        let worker = fleet.worker();
        worker.deploy(bundle);
        Office { worker, fleet }
    }

    #[track_caller]
    fn send(&self, text: &str) {
        let response = self.worker.to_queue("in", text).send();
        assert_eq!(response.status, 202, "{response:?}");
    }

    /// Waits until so many are parked, and gives the activity and error of the newest.
    #[track_caller]
    fn parked(&self, count: i64) -> String {
        self.fleet.await_count("staffel.poisoned", count);
        self.fleet.column("SELECT concat(activity, ': ', error) FROM staffel.poisoned ORDER BY id DESC").remove(0)
    }

    #[track_caller]
    fn poison(&self, arguments: &[&str]) -> String {
        self.worker.staffel(&[&["poison"], arguments, &["--all"]].concat()).succeed()
    }
}

impl Worker {
    fn to_queue(&self, queue: &str, text: &str) -> Request {
        let content_type = if text.starts_with('<') { "application/xml" } else { "application/json" };
        Request::post(&self.url(&format!("/queues/test/{queue}")), content_type, text)
    }
}

impl Fleet {
    fn history(&self, queue: &str) -> Vec<String> {
        self.column(&format!("SELECT source FROM staffel.queue_messages WHERE queue = '{queue}' ORDER BY position"))
    }

    /// Waits until the queue has as many messages.
    #[track_caller]
    fn expect_history(&self, queue: &str, expected: &[&str]) {
        eventually(&format!("{queue} has {expected:?}"), || self.history(queue).len() >= expected.len());
        assert_eq!(self.history(queue), expected);
    }

    #[track_caller]
    fn await_empty_outbox(&self) {
        self.await_count("staffel_private.outbox", 0);
    }
}

#[track_caller]
fn assert_refused(response: Response, status: u16, cause: &str) {
    assert!(response.status == status && response.json()["error"].as_str().unwrap().contains(cause), "{response:?}");
}

//! Tuple spaces, the services in them, their providers, and ad-hoc processes.

mod access;
mod ad_hoc;
mod commands;
mod competing;
mod isolation;
mod jobs;
mod operations;
mod patterns;
mod providers;
mod stored;

use serde_json::{Value, json};

use crate::common::crew;
use crate::support::{Bundle, Fleet, Request, Response, Worker, eventually};

const CREW: &str = "field/services/Crew";

/// A program that talks to one worker.
#[derive(Clone)]
struct Program {
    url: String,
    token: String,
}

/// A domain with one worker.
struct Field {
    program: Program,
    worker: Worker,
    fleet: Fleet,
}

impl Program {
    fn at(worker: &Worker, token: &str) -> Program {
        Program { url: worker.url("/api/spaces"), token: token.into() }
    }

    fn authorised(&self, request: Request) -> Request {
        request.header("Authorization", &format!("Bearer {}", self.token))
    }

    fn request(&self, path: &str, body: &Value) -> Request {
        self.authorised(Request::post(&format!("{}/{path}", self.url), "application/json", body.to_string()))
    }

    fn post(&self, path: &str, body: Value) -> Response {
        self.request(path, &body).send()
    }

    /// In the space `s`, without waiting. Null if there is no match.
    #[track_caller]
    fn operate(&self, operation: &str, mut body: Value) -> Value {
        body["timeout"] = "0s".into();
        outcome(self.post(&format!("s/{operation}"), body))
    }

    #[track_caller]
    fn write(&self, tuples: Value) {
        assert_eq!(self.operate("write", json!({ "tuples": tuples }))["count"], tuples.as_array().unwrap().len());
    }

    #[track_caller]
    fn matching(&self, operation: &str, template: Value) -> Value {
        self.operate(operation, json!({ "template": template }))["tuples"].take()
    }

    /// Waits for a job of the crew.
    #[track_caller]
    fn fetch(&self, wish: Value) -> Value {
        let job = outcome(self.post(&format!("{CREW}/fetch"), wish));
        assert!(job.is_object(), "no job came");
        job
    }

    #[track_caller]
    fn has_job_for(&self, provider: &str) -> bool {
        !outcome(self.post(&format!("{CREW}/fetch"), json!({ "provider": provider, "timeout": "0s" }))).is_null()
    }

    fn try_to_end(&self, job: &Value, ending: &str, body: Value) -> Response {
        self.post(&format!("{CREW}/jobs/{}/{ending}", job["job"].as_str().unwrap()), body)
    }

    #[track_caller]
    fn end(&self, job: &Value, ending: &str, body: Value) {
        let response = self.try_to_end(job, ending, body);
        assert_eq!(response.status, 204, "{response:?}");
    }

    /// Fetches a job as that provider, and replies with its name and a value.
    #[track_caller]
    fn serve(&self, provider: &str, value: i64) -> Value {
        let job = self.fetch(json!({ "provider": provider }));
        self.end(&job, "reply", item(provider, value));
        job
    }
}

impl Field {
    /// With the space `s`.
    fn new() -> Field {
        let fleet = Fleet::new();
        let worker = fleet.worker();
        worker.staffel(&["space", "create", "s"]).succeed();
        Field { program: Program::at(&worker, &fleet.token()), worker, fleet }
    }

    /// With a process whose activities follow `start`. Its settings are those of the partner `crew`.
    fn with_caller(body: &str, settings: &str) -> Field {
        let field = Field::new();
        field
            .worker
            .staffel(&["deploy", bundle("caller", &crew::caller("start", &["crew"], body), settings).path()])
            .succeed();
        field
    }

    fn register(&self, name: &str, flags: &[&str]) {
        self.worker.staffel(&[&["providers", "register", name, "field/Crew"], flags].concat()).succeed();
    }

    #[track_caller]
    fn start(&self, key: &str) -> String {
        let response = self.worker.json("Front", "start", &item(key, 0)).send();
        response.header("staffel-instance").unwrap_or_else(|| panic!("{response:?}")).to_owned()
    }

    #[track_caller]
    fn await_rows(&self, rows: &str, count: i64) {
        eventually(&format!("there are {count} of {rows}"), || self.fleet.count(rows) == count);
    }

    /// Waits for its end, and gives that or its fault, with its variable `out`.
    #[track_caller]
    fn ending(&self, instance: &str) -> (String, Value) {
        let ended = format!("staffel.instances WHERE id = '{instance}' AND ended_at IS NOT NULL");
        self.await_rows(&ended, 1);
        let out = format!("SELECT json::text FROM staffel.variables WHERE instance_id = '{instance}' AND name = 'out'");
        let out = self.fleet.column::<String>(&out).pop().map(|json| serde_json::from_str(&json).unwrap());
        (self.fleet.column(&format!("SELECT coalesce(fault, status) FROM {ended}")).remove(0), out.unwrap_or_default())
    }

    #[track_caller]
    fn assert_nothing_is_left(&self) {
        self.await_rows("staffel_private.outbox", 0);
        self.await_rows("staffel_private.tuple WHERE fields::json ->> 0 <> 'provider'", 0);
    }
}

fn bundle(name: &str, process: &str, settings: &str) -> Bundle {
    let bundle = Bundle::new(name).with("crew.wsdl", crew::WSDL).with("p.bpel", process);
    if settings.is_empty() { bundle } else { bundle.with("staffel.toml", format!("[partners.crew]\n{settings}")) }
}

fn call(operation: &str) -> String {
    crew::invoke("crew", operation, "in", "")
}

fn item(key: &str, value: i64) -> Value {
    json!({ "key": key, "value": value })
}

fn completed(out: Value) -> (String, Value) {
    ("completed".into(), out)
}

#[track_caller]
fn outcome(response: Response) -> Value {
    assert!([200, 204].contains(&response.status), "{response:?}");
    if response.status == 204 { Value::Null } else { response.json() }
}

#[track_caller]
fn assert_refused(response: Response, status: u16, cause: &str) {
    assert!(response.status == status && response.json()["error"].as_str().unwrap().contains(cause), "{response:?}");
}

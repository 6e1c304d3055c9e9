//! Apache ODE's own test bundles, over SOAP, with none of their files edited. They are not part of this repository.

mod cases;
mod message_form;
mod partners;

use std::io::Write;
use std::path::Path;
use std::sync::Mutex;
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use regex::Regex;
use walkdir::WalkDir;

use crate::shop::in_parallel;
use crate::support::{Bundle, Fleet, Partner, Request, Worker};
use cases::{Case, Cases, Send, Step};

const CASES_AT_ONCE: i64 = 6;
const ANSWER_TIMEOUT: Duration = Duration::from_secs(60);

#[test]
fn ode_bundles_run_unchanged() {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/conformance/ode");
    // Unlike `eprintln!`, this is seen when the test passes, too.
    let show = |text: &str| writeln!(std::io::stderr(), "\nODE: {text}").unwrap();
    let Ok(cases) = std::fs::read_to_string(suite.join("cases.json")) else {
        return show("SKIPPED, because ../shared/conformance/ode is absent");
    };
    let Cases { tests } = serde_json::from_str(&cases).unwrap();
    let failures = Mutex::new(Vec::new());
    in_parallel(tests.len() as i64, CASES_AT_ONCE, |index| {
        let case = &tests[index as usize];
        if let Err(cause) = run(&suite, case) {
            failures.lock().unwrap().push(format!("--- {}: {cause}", case.name));
        }
    });
    let failures = failures.into_inner().unwrap();
    show(&format!("{} of {} bundles passed", tests.len() - failures.len(), tests.len()));
    assert!(failures.is_empty() && !tests.is_empty(), "{}", failures.join("\n"));
}

fn run(suite: &Path, case: &Case) -> Result<(), String> {
    let (worker, partner) = (Fleet::new().worker(), Partner::start(async |call| partners::answer(&call)));
    let copy = copy(suite, case);
    let mocked = case.partners.iter().filter(|partner| partner.served_by != "bundle");
    let settings: String =
        mocked.map(|mock| format!("[partners.{}]\nurl = \"{}\"\n", mock.partner_link, partner.url())).collect();
    thread::scope(|scope| {
        let mut open: Vec<ScopedJoinHandle<Result<(), String>>> = Vec::new();
        for step in &case.steps {
            let command = match step {
                Step::Deploy { dir } => {
                    std::fs::write(format!("{}/{dir}/staffel.toml", copy.path()), &settings).unwrap();
                    worker.staffel(&["deploy", &format!("{}/{dir}", copy.path())])
                }
                Step::Retire { dir } => {
                    open.drain(..).try_for_each(|answer| answer.join().unwrap())?;
                    worker.staffel(&["undeploy", dir.rsplit('/').next().unwrap()])
                }
                Step::Send(send) => {
                    if let Some(previous) = open.pop_if(|_| send.after_previous) {
                        previous.join().unwrap()?;
                    }
                    thread::sleep(Duration::from_millis(send.delay_ms));
                    open.push(scope.spawn(|| {
                        exchange(suite, send, &worker).map_err(|cause| format!("{}: {cause}", send.operation))
                    }));
                    continue;
                }
            };
            let outcome = command.run();
            if outcome.status != Some(0) {
                return Err(outcome.stderr);
            }
        }
        open.into_iter().try_for_each(|answer| answer.join().unwrap())
    })
    .map_err(|cause| format!("{cause}\n{}", worker.log()))
}

/// The case's folder, and the mocks' WSDLs that it imports from beside it.
fn copy(suite: &Path, case: &Case) -> Bundle {
    let files = [&*case.dir, "ProbeService", "FaultService"].into_iter().flat_map(|dir| WalkDir::new(suite.join(dir)));
    files.map(Result::unwrap).filter(|entry| entry.path().is_file()).fold(Bundle::new("ode"), |bundle, file| {
        bundle.with(file.path().strip_prefix(suite).unwrap().to_str().unwrap(), std::fs::read(file.path()).unwrap())
    })
}

fn exchange(suite: &Path, send: &Send, worker: &Worker) -> Result<(), String> {
    let path = format!("/services/{}", send.service.rsplit('}').next().unwrap());
    let binding = message_form::Binding::of(send, &worker.get(&format!("{path}?wsdl")).send().body);
    let request = match (&send.body, &send.body_file) {
        (Some(message), _) => Request::soap(&worker.url(&path), &binding.to_soap(send, message)),
        (_, file) => {
            Request::post(&worker.url(&path), "text/xml", std::fs::read(suite.join(file.as_ref().unwrap())).unwrap())
        }
    };
    let sent = Instant::now();
    let response = request
        .header("SOAPAction", &binding.action)
        .timeout(ANSWER_TIMEOUT)
        .try_send()
        .map_err(|error| error.to_string())?;
    let status = if send.expect.outcome == "accepted" { 202 } else { 200 };
    if send.expect.outcome != "any" && response.status != status {
        return Err(format!("status {}: {}", response.status, response.body));
    }
    // No upper bound is checked: that would time the machine.
    if sent.elapsed() < Duration::from_millis(send.expect.min_ms) {
        return Err(format!("the reply came after only {:?}", sent.elapsed()));
    }
    let Some(pattern) = &send.expect.regex else { return Ok(()) };
    let reply = if send.body.is_some() { binding.to_message(send, &response.body) } else { response.body };
    if matches_whole(pattern, &reply) { Ok(()) } else { Err(format!("{pattern} does not match {reply}")) }
}

/// Namespace declarations are left out of both, since where they stand is up to the serialiser.
fn matches_whole(pattern: &str, reply: &str) -> bool {
    let declarations = Regex::new(r#" xmlns(:[\w.-]+)?="[^"]*""#).unwrap();
    let (pattern, reply) = (declarations.replace_all(pattern, ""), declarations.replace_all(reply, ""));
    // The regex crate has no look-ahead, but one at the start is just a further pattern.
    let look_ahead = Regex::new(r"\(\?=([^)]*)\)").unwrap();
    let further = look_ahead.captures_iter(&pattern).map(|found| format!("{}.*", &found[1]));
    let mut patterns = further.chain([look_ahead.replace_all(&pattern, "").into_owned()]);
    patterns.all(|pattern| Regex::new(&format!("(?s)^(?:{pattern})$")).unwrap().is_match(&reply))
}

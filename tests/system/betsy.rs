//! The run-time groups of betsy, the BPEL Engine Test System, over SOAP. The suite is not part of this repository.

mod judge;
mod partner;
mod suite;
mod unsupported;

use std::io::{self, Write};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use crate::support::{Bundle, Fleet, Worker};
use partner::TestPartner;
use suite::{Operation, Step, Suite, Test};

const GROUPS: [&str; 4] = ["basic", "scopes", "structured", "cfpatterns"];
const TESTS_AT_ONCE: usize = 6;
const SERVICE: &str = "TestInterfaceService";
const REPLY_TIMEOUT: Duration = Duration::from_secs(15);

#[derive(PartialEq)]
enum Verdict {
    Passed,
    /// It needs something that Staffel does not run, and deploy said where.
    Refused,
    Failed(String),
}

#[test]
fn every_process_conforms_or_is_refused_as_unsupported() {
    let Some(suite) = Suite::find() else {
        return show("betsy: SKIPPED, because ../shared/conformance/betsy is absent");
    };
    let tests = suite.tests(&GROUPS);
    let queue = Mutex::new(tests.iter());
    let next = || queue.lock().unwrap().next();
    let verdicts = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..TESTS_AT_ONCE {
            scope.spawn(|| {
                while let Some(test) = next() {
                    let verdict = run(&suite, test).unwrap_or_else(Verdict::Failed);
                    verdicts.lock().unwrap().push((test, verdict));
                }
            });
        }
    });
    report(&verdicts.into_inner().unwrap());
}

/// All processes share one service name and reuse correlation values, so each gets a fleet of its own.
fn run(suite: &Suite, test: &Test) -> Result<Verdict, String> {
    let partner = TestPartner::start();
    let worker = Fleet::new().worker();
    let bundle = test.files.iter().chain([&test.bpel]).fold(Bundle::new("betsy"), |bundle, file| {
        let text = suite.read(file).replace("ENDPOINT_URL", &worker.url(&format!("/services/{SERVICE}")));
        bundle.with(file, text.replace("PARTNER_IP_AND_PORT", &partner.address().to_string()))
    });
    let deploy = worker.staffel(&["deploy", bundle.path()]).run();

    let lines = unsupported::lines(&suite.read(&test.bpel));
    if !lines.is_empty() {
        let names_a_line = lines.iter().any(|line| deploy.stderr.contains(&format!("{}:{line}:", test.bpel)));
        return match deploy.status {
            Some(1) if names_a_line => Ok(Verdict::Refused),
            _ => Err(format!("deploy should refuse one of the lines {lines:?}, but: {deploy:?}")),
        };
    }
    if deploy.status != Some(0) {
        return Err(format!("deploy failed:\n{}", deploy.stderr));
    }
    for (number, case) in (1..).zip(test.cases()) {
        for step in &case.steps {
            take(step, &worker, &partner)
                .map_err(|cause| format!("case {number}, {step:?}: {cause}\nthe worker's log:\n{}", worker.log()))?;
        }
    }
    Ok(Verdict::Passed)
}

fn take(step: &Step, worker: &Worker, partner: &TestPartner) -> Result<(), String> {
    let request = |operation: &Operation, input| {
        worker
            .soap(SERVICE, &operation.body(input))
            .header("SOAPAction", operation.soap_action())
            .timeout(REPLY_TIMEOUT)
    };
    match step {
        // The cases of a test share one deployment.
        Step::Deploy => return judge::wsdl(&worker.get(&format!("/services/{SERVICE}?wsdl")).try_send()),
        Step::Send { operation, input, leave_open: true, .. } => {
            let request = request(operation, *input);
            thread::spawn(|| request.try_send());
        }
        Step::Send { operation, input, expect, .. } => {
            return judge::reply(expect, &request(operation, *input).try_send());
        }
        Step::Wait { ms } => thread::sleep(Duration::from_millis(*ms)),
        Step::PartnerReset => partner.reset(),
        Step::PartnerCheck { expect } => return judge::probes(expect, partner.probes()),
    }
    Ok(())
}

fn report(verdicts: &[(&Test, Verdict)]) {
    let mut summary = String::new();
    for group in GROUPS {
        let group_verdicts: Vec<_> = verdicts.iter().filter(|(test, _)| test.group == group).collect();
        let count = |wanted| group_verdicts.iter().filter(|(_, verdict)| *verdict == wanted).count();
        let (passed, refused) = (count(Verdict::Passed), count(Verdict::Refused));
        let failed = group_verdicts.len() - passed - refused;
        summary +=
            &format!("\nbetsy {group:<10} {passed:3} passed, {refused:2} refused as unsupported, {failed} failed");
        assert!(!group_verdicts.is_empty(), "the suite has no group `{group}`");
    }
    show(&summary);
    let failures: Vec<String> = verdicts
        .iter()
        .filter_map(|(test, verdict)| match verdict {
            Verdict::Failed(cause) => Some(format!("--- {}: {cause}", test.bpel)),
            _ => None,
        })
        .collect();
    assert!(failures.is_empty(), "{} of {} tests failed:\n{}", failures.len(), verdicts.len(), failures.join("\n"));
}

/// Unlike `eprintln!`, this is seen when the test passes, too.
fn show(text: &str) {
    io::stderr().write_all(format!("{text}\n").as_bytes()).unwrap();
}

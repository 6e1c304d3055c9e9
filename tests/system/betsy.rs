//! The run-time groups of betsy, the BPEL Engine Test System, over SOAP. The suite is not part of this repository.

mod judge;
mod partner;
mod report;
mod suite;

use std::thread;
use std::time::Duration;

use crate::support::{Bundle, Fleet, RawPartner, Worker, free_port};
use partner::TestPartner;
use report::run_all;
use suite::{Network, Operation, PartnerResponse, Step, Suite, Test};

const GROUPS: [&str; 4] = ["basic", "scopes", "structured", "cfpatterns"];
const SERVICE: &str = "TestInterfaceService";
const REPLY_TIMEOUT: Duration = Duration::from_secs(15);
/// The worker is told that it has no address, so it is never looked up.
const UNRESOLVABLE_HOST: &str = "partner.invalid";
const STRICT_SETTINGS: &str = "[invoke]\ntimeout = \"5s\"\nretry_for = \"0s\"\nstrict_replies = true\n";

#[test]
fn every_process_conforms_on_real_servers() {
    let worker = Fleet::new().worker();
    run_all("on servers", &GROUPS, |suite, number, test| {
        let partner = TestPartner::start();
        let deployment = Deployment::new(suite, number, test, &partner.address().to_string());
        deployment.deploy_to(&worker)?;
        deployment.take_steps(test, &worker, Some(&partner))
    });
}

#[test]
fn every_process_conforms_in_memory() {
    run_all("in memory", &GROUPS, |suite, number, test| {
        let partner = TestPartner::start();
        let deployment = Deployment::new(suite, number, test, &partner.address().to_string());
        let worker = Worker::try_in_memory(deployment.bundle.path())?;
        deployment.take_steps(test, &worker, Some(&partner))
    });
}

#[test]
fn every_wrong_answer_of_a_partner_is_a_fault() {
    let worker = Fleet::new().worker_with(&["--resolve", &format!("{UNRESOLVABLE_HOST}=")], &[]);
    run_all("on servers", &["errors"], |suite, number, test| {
        let mock = |answer| {
            let partner = RawPartner::start(answer, None);
            (partner.address().to_string(), Some(partner))
        };
        let (address, partner) = match test.partner_response.as_ref().expect("the group describes its partners") {
            PartnerResponse::Http { http_status, body } => {
                mock(Some(RawPartner::response(*http_status, "text/xml; charset=utf-8", body)))
            }
            PartnerResponse::Network { network: Network::NeverAnswers } => mock(None),
            PartnerResponse::Network { network: Network::UnreachableHost } => {
                (format!("127.0.0.1:{}", free_port()), None)
            }
            PartnerResponse::Network { network: Network::UnresolvableHost } => (UNRESOLVABLE_HOST.into(), None),
        };
        let mut deployment = Deployment::new(suite, number, test, &address);
        deployment.bundle = deployment.bundle.with("staffel.toml", STRICT_SETTINGS);
        deployment.deploy_to(&worker)?;
        deployment.take_steps(test, &worker, None)?;
        // Nearly every test expects a fault, which a call that never arrived would also give.
        match partner.map(|partner| partner.heads().len()) {
            None | Some(1) => Ok(()),
            Some(calls) => Err(format!("the partner was called {calls} times")),
        }
    });
}

/// A test's files. The suite's processes all have one service name, which is numbered so that they can share a fleet.
struct Deployment {
    bundle: Bundle,
    service: String,
}

impl Deployment {
    fn new(suite: &Suite, number: usize, test: &Test, partner_address: &str) -> Deployment {
        let service = format!("{SERVICE}{number}");
        let bundle = test.files.iter().chain([&test.bpel]).fold(Bundle::new(&test.name), |bundle, file| {
            let text = suite.read(file).replace(SERVICE, &service).replace("PARTNER_IP_AND_PORT", partner_address);
            bundle.with(file, text.replace("ENDPOINT_URL", &format!("http://127.0.0.1:1/services/{service}")))
        });
        Deployment { bundle, service }
    }

    fn deploy_to(&self, worker: &Worker) -> Result<(), String> {
        let deploy = worker.staffel(&["deploy", self.bundle.path()]).run();
        if deploy.status == Some(0) { Ok(()) } else { Err(format!("deploy failed:\n{}", deploy.stderr)) }
    }

    fn take_steps(&self, test: &Test, worker: &Worker, partner: Option<&TestPartner>) -> Result<(), String> {
        for (number, case) in (1..).zip(test.cases()) {
            for step in &case.steps {
                self.take(step, worker, partner).map_err(|cause| format!("case {number}, {step:?}: {cause}"))?;
            }
        }
        Ok(())
    }

    fn take(&self, step: &Step, worker: &Worker, partner: Option<&TestPartner>) -> Result<(), String> {
        let request = |operation: &Operation, input| {
            let request = worker.soap(&self.service, &operation.body(input));
            request.header("SOAPAction", operation.soap_action()).timeout(REPLY_TIMEOUT)
        };
        let partner = || partner.expect("only the usual partner counts probes");
        match step {
            // The cases of a test share one deployment.
            Step::Deploy => return judge::wsdl(&worker.get(&format!("/services/{}?wsdl", self.service)).try_send()),
            Step::Send { operation, input, leave_open: true, .. } => {
                let request = request(operation, *input);
                thread::spawn(|| request.try_send());
            }
            Step::Send { operation, input, expect, .. } => {
                return judge::reply(expect, &request(operation, *input).try_send());
            }
            Step::Wait { ms } => thread::sleep(Duration::from_millis(*ms)),
            Step::PartnerReset => partner().reset(),
            Step::PartnerCheck { expect } => return judge::probes(expect, partner().probes()),
        }
        Ok(())
    }
}

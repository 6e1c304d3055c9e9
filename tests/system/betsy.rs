//! The run-time groups of betsy, the BPEL Engine Test System, over SOAP. The suite is not part of this repository.

use std::time::Duration;
use std::{fs, thread};

use crate::common::betsy::judge::{self, Received};
use crate::common::betsy::partner::TestPartner;
use crate::common::betsy::report::run_all;
use crate::common::betsy::suite::{
    Network, Operation, PartnerResponse, REPLY_TIMEOUT, RUN_TIME_GROUPS, SERVICE, Step, Suite, Test,
};
use crate::support::{Bundle, Domains, Fleet, Partner, RawPartner, Request, Worker, eventually, free_port, staffel};

const DOMAINS: [&str; 3] = ["north", "south", "west"];
/// The worker is told that it has no address, so it is never looked up.
const UNRESOLVABLE_HOST: &str = "partner.invalid";
const STRICT_SETTINGS: &str = "[invoke]\ntimeout = \"5s\"\nretry_for = \"0s\"\nstrict_replies = true\n";

#[test]
fn every_process_conforms_on_real_servers() {
    let worker = Fleet::new().worker();
    run_all("on servers", &RUN_TIME_GROUPS, |suite, number, test| {
        let (partner, server) = serve_partner();
        let deployment = Deployment::new(suite, number, test, &server.address().to_string());
        deployment.deploy_to(&worker, &[])?;
        deployment.take_steps(test, &worker, Some(&partner), || ())
    });
}

#[test]
fn every_process_conforms_when_shuffled_over_three_domains() {
    let domains = Domains::connected(&DOMAINS);
    run_all("on three domains", &RUN_TIME_GROUPS, |suite, number, test| {
        let (partner, server) = serve_partner();
        let deployment = Deployment::new(suite, number, test, &server.address().to_string());
        let entrance = &domains.0[number % DOMAINS.len()];
        let folder = Bundle::new("placing");
        let placement = deployment.shuffle(&entrance.name, number, folder.path());
        let passed = deployment.deploy_to(&domains[DOMAINS[0]].worker, &["--placement", &placement]).and_then(|()| {
            // The cases of a test use the same keys, and a reply can come before its instance has ended everywhere.
            deployment.take_steps(test, &entrance.worker, Some(&partner), || await_ends(test, &domains))
        });
        passed.map_err(|cause| format!("{cause}\n{}", fs::read_to_string(&placement).unwrap()))
    });
}

#[test]
fn every_process_conforms_in_memory() {
    run_all("in memory", &RUN_TIME_GROUPS, |suite, number, test| {
        let (partner, server) = serve_partner();
        let deployment = Deployment::new(suite, number, test, &server.address().to_string());
        let worker = Worker::try_in_memory(deployment.bundle.path())?;
        deployment.take_steps(test, &worker, Some(&partner), || ())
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
        deployment.deploy_to(&worker, &[])?;
        deployment.take_steps(test, &worker, None, || ())?;
        // Nearly every test expects a fault, which a call that never arrived would also give.
        match partner.map(|partner| partner.heads().len()) {
            None | Some(1) => Ok(()),
            Some(calls) => Err(format!("the partner was called {calls} times")),
        }
    });
}

fn serve_partner() -> (TestPartner, Partner) {
    let partner = TestPartner::default();
    (partner.clone(), Partner::start(move |call| partner.clone().answer(call.path, call.body)))
}

fn await_ends(test: &Test, domains: &Domains) {
    let running = "SELECT FROM staffel.instances WHERE bundle = $1 AND status = 'running'";
    eventually(&format!("the instances of {} have ended in every domain", test.bpel), || {
        domains.0.iter().all(|site| site.fleet.query(running, &[&test.name]).is_empty())
    });
}

fn send(request: Request) -> Received {
    request.try_send().map(|response| (response.status, response.body)).map_err(|error| format!("{error:?}"))
}

/// A test's files. The suite's processes all have one service name, which is numbered so that they can share a fleet.
struct Deployment {
    bundle: Bundle,
    service: String,
}

impl Deployment {
    fn new(suite: &Suite, number: usize, test: &Test, partner_address: &str) -> Deployment {
        let service = format!("{SERVICE}{number}");
        let files = suite.files(test, &service, partner_address).into_iter();
        let bundle = files.fold(Bundle::new(&test.name), |bundle, (file, text)| bundle.with(&file, text));
        Deployment { bundle, service }
    }

    /// Draws a placement in which `entrance` offers the service, and returns its file.
    fn shuffle(&self, entrance: &str, seed: usize, folder: &str) -> String {
        let (domains, placement) = (format!("{folder}/domains.toml"), format!("{folder}/placement.toml"));
        let tables = DOMAINS.map(|name| {
            let services = if name == entrance { vec![&self.service] } else { Vec::new() };
            format!("[domains.{name}]\nservices = {services:?}\n")
        });
        fs::write(&domains, tables.concat()).unwrap();
        let (bundle, seed) = (self.bundle.path(), seed.to_string());
        staffel(&["partition", bundle, "--domains", &domains, "--shuffle", &seed, "--out", &placement]).succeed();
        placement
    }

    fn deploy_to(&self, worker: &Worker, flags: &[&str]) -> Result<(), String> {
        let deploy = worker.staffel(&[&["deploy", self.bundle.path()], flags].concat()).run();
        if deploy.status == Some(0) { Ok(()) } else { Err(format!("deploy failed:\n{}", deploy.stderr)) }
    }

    fn take_steps(
        &self,
        test: &Test,
        worker: &Worker,
        partner: Option<&TestPartner>,
        after_each_case: impl Fn(),
    ) -> Result<(), String> {
        for (number, case) in (1..).zip(test.cases()) {
            for step in &case.steps {
                self.take(step, worker, partner).map_err(|cause| format!("case {number}, {step:?}: {cause}"))?;
            }
            after_each_case();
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
            Step::Deploy => return judge::wsdl(&send(worker.get(&format!("/services/{}?wsdl", self.service)))),
            Step::Send { operation, input, leave_open: true, .. } => {
                let request = request(operation, *input);
                thread::spawn(|| request.try_send());
            }
            Step::Send { operation, input, expect, .. } => {
                return judge::reply(expect, &send(request(operation, *input)));
            }
            Step::Wait { ms } => thread::sleep(Duration::from_millis(*ms)),
            Step::PartnerReset => partner().reset(),
            Step::PartnerCheck { expect } => return judge::probes(expect, partner().probes()),
        }
        Ok(())
    }
}

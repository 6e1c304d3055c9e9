//! Processes whose services are at three sites, and the two ways to deploy each.

use std::fs;
use std::net::Ipv4Addr;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

use crate::support::{Bundle, Worker, staffel};

/// Requests come to the first.
pub const SITES: [&str; 3] = ["bank", "risk", "board"];
pub const DOCUMENT_BYTES: usize = 100_000;

const CHAIN_DOMAINS: &str = "[domains]
    bank.services = ['Chain', 'First']
    risk.services = ['Second']
    board.services = ['Third']";

pub struct Workload {
    pub name: &'static str,
    /// One instance each, with the reply if there is one.
    pub requests: Vec<(Value, Option<Value>)>,
    service_and_operation: (&'static str, &'static str),
    files: Vec<(String, String)>,
    domains: String,
    /// For the partitioner, in `staffel.toml`.
    parameters: String,
    partners: Partners,
}

enum Partners {
    /// JSON services that add a sign to the document, on the links `first`, `second` and `third`.
    Outside { url: String, _runtime: Runtime },
    /// The bundle's own assessor and approver.
    Bundled,
}

impl Workload {
    pub fn all() -> [Workload; 5] {
        let confinement = read("examples/three-sites/staffel.toml");
        let referred = format!("{confinement}[activities]\nisSmall.branches = [0, 1]\nisLowRisk.branches = [0, 1]");
        let links = [("small", 1), ("large", 0), ("invalid", 0), ("lowRisk", 0), ("highRisk", 1)];
        let links = links.map(|(link, holds)| format!("[links.{link}]\nprobability = {holds}\n")).concat();
        [
            Workload::chain(),
            Workload::chain_with_reply(),
            Workload::loans("three-sites, 7,500", "three-sites", &[7500], referred),
            Workload::loans("three-sites, mixed", "three-sites", &[500, 500, 2000, 7500], confinement),
            Workload::loans("loan-approval, 7,500", "loan-approval", &[7500], links),
        ]
    }

    pub fn chain() -> Workload {
        let files = [("chain.bpel", include_str!("chain.bpel")), ("chain.wsdl", include_str!("chain.wsdl"))];
        Workload {
            name: "chain",
            requests: vec![(json!(document()), None)],
            service_and_operation: ("Chain", "tell"),
            files: files.map(|(name, text)| (name.to_owned(), text.to_owned())).into(),
            domains: CHAIN_DOMAINS.to_owned(),
            parameters: format!("[variables.document]\nbytes = {DOCUMENT_BYTES}"),
            partners: start_services(),
        }
    }

    pub fn chain_with_reply() -> Workload {
        let mut chain = Workload::chain();
        let reply = "<reply name='reply' partnerLink='client' operation='ask' variable='document'/></sequence>";
        chain.files[0].1 = chain.files[0].1.replace("\"tell\"", "'ask'").replace("</sequence>", reply);
        chain.requests[0].1 = Some(json!(document() + "+++"));
        Workload { name: "chain with reply", service_and_operation: ("Chain", "ask"), ..chain }
    }

    fn loans(name: &'static str, example: &str, amounts: &[u32], parameters: String) -> Workload {
        let files = ["loan-approval.bpel", "assessor.bpel", "approver.bpel", "loans.wsdl"];
        let apply = |amount| (json!({ "name": "Ada Lovelace", "amount": amount }), Some(json!({ "approved": true })));
        Workload {
            name,
            requests: amounts.iter().map(apply).collect(),
            service_and_operation: ("LoanService", "request"),
            files: files.map(|file| (file.to_owned(), read(&format!("examples/{example}/{file}")))).into(),
            domains: read("examples/three-sites/domains.toml"),
            parameters,
            partners: Partners::Bundled,
        }
    }

    /// Under the placement that `staffel partition` makes. Returns its forecast for the process that takes the requests.
    pub fn deploy_split(&self, first: &Worker) -> Value {
        let bundle = self.bundle(&(self.partner_settings(|_, url| url) + &self.parameters));
        let bundle = bundle.with("domains.toml", &self.domains);
        let [domains, placement] = ["domains", "placement"].map(|file| format!("{}/{file}.toml", bundle.path()));
        let printed = staffel(&["partition", bundle.path(), "--domains", &domains, "--out", &placement]).json();
        first.staffel(&["deploy", bundle.path(), "--placement", &placement]).succeed();
        let mut forecasts = printed["report"]["processes"].as_array().unwrap().iter();
        forecasts.find(|forecast| forecast["central_domain"] == SITES[0]).unwrap().clone()
    }

    /// Unsplit, at the first site. `cross` turns the URL of another site's service into the one to call.
    pub fn deploy_central(&self, workers: [&Worker; 3], mut cross: impl FnMut(&str) -> String) {
        let mut settings = self.partner_settings(|site, url| if site == 0 { url } else { cross(&url) });
        if let Partners::Bundled = self.partners {
            for (site, link, service) in [(1, "assessor", "AssessorService"), (2, "approver", "ApproverService")] {
                workers[site].staffel(&["deploy", self.bundle("").path()]).succeed();
                let url = cross(&workers[site].url(&format!("/services/{service}")));
                settings += &format!("[partners.{link}]\nurl = '{url}'\n");
            }
        }
        workers[0].staffel(&["deploy", self.bundle(&settings).path()]).succeed();
    }

    #[track_caller]
    pub fn send(&self, first: &Worker, (request, reply): &(Value, Option<Value>)) {
        let (service, operation) = self.service_and_operation;
        let response = first.json(service, operation, request).send();
        assert_eq!(response.status, if reply.is_some() { 200 } else { 202 }, "{response:?}");
        assert!(reply.as_ref().is_none_or(|reply| *reply == response.json()), "{response:?}");
    }

    fn partner_settings(&self, mut url_for: impl FnMut(usize, String) -> String) -> String {
        let Partners::Outside { url, .. } = &self.partners else { return String::new() };
        let links = ["first", "second", "third"].iter().enumerate();
        links
            .map(|(site, link)| format!("[partners.{link}]\nformat = 'json'\nurl = '{}'\n", url_for(site, url.clone())))
            .collect()
    }

    fn bundle(&self, settings: &str) -> Bundle {
        let bundle = Bundle::new("workload").with("staffel.toml", settings);
        self.files.iter().fold(bundle, |bundle, (name, text)| bundle.with(name, text))
    }
}

fn read(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Random, so that Postgres cannot compress it.
fn document() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    (0..DOCUMENT_BYTES).map(|_| random.alphanumeric()).collect()
}

/// Not a `Partner`, which would remember every document.
fn start_services() -> Partners {
    let work = async |body: String| {
        let document: String = serde_json::from_str(&body).unwrap();
        ([(CONTENT_TYPE, "application/json")], json!(document + "+").to_string())
    };
    let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).unwrap();
    let url = format!("http://{}/work", listener.local_addr().unwrap());
    runtime.spawn(axum::serve(listener, Router::new().fallback(work)).into_future());
    Partners::Outside { url, _runtime: runtime }
}

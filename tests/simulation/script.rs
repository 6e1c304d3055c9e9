//! Playing one of betsy's tests in the simulation.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::Request;
use futures_util::FutureExt;
use staffel_bpel::model::{Bundle, Sources};
use tokio::time::{sleep, timeout};

use crate::common::betsy::judge::{self, Received};
use crate::common::betsy::partner::TestPartner;
use crate::common::betsy::suite::{Operation, REPLY_TIMEOUT, SERVICE, Step, Suite, Test};
use crate::common::envelope;
use crate::domain::Domain;
use crate::layout::Layout;
use crate::simulation::{Run, Setting, Simulation, simulate};
use crate::storm::Weather;

/// Without this, the call of a worker that is killed would wait for a person.
const SETTINGS: &str = "[invoke]\nidempotent = true\n";

pub struct Script<'a> {
    test: &'a Test,
    sources: Sources,
    pub bundle: Bundle,
    /// Whether a delay of seconds could rightly change its outcome.
    pub depends_on_timing: bool,
}

impl Script<'_> {
    pub fn new<'a>(suite: &Suite, test: &'a Test) -> Script<'a> {
        let files = suite.files(test, SERVICE, "partner.invalid").into_iter();
        let files = files.chain([("staffel.toml".into(), SETTINGS.into())]).map(|(path, text)| (path, text.into()));
        let sources = Sources { name: test.name.clone(), files: files.collect() };
        Script {
            test,
            depends_on_timing: depends_on_timing(test, &sources),
            bundle: staffel_bpel::read(&sources).0.expect(&test.bpel),
            sources,
        }
    }

    pub fn play(&self, seed: u64, layout: &Layout, weather: Weather) -> Run {
        let partner = TestPartner::default();
        let answering = partner.clone();
        let answer = Arc::new(move |path, body| answering.clone().answer(path, body).boxed());
        simulate(Setting { seed, weather, layout, sources: &self.sources, partner: answer }, async |simulation| {
            let client = Client { simulation, domain: simulation.domain(layout.domain_of(SERVICE)), partner };
            for (number, case) in (1..).zip(self.test.cases()) {
                for step in &case.steps {
                    client.take(step).await.map_err(|cause| format!("case {number}, {step:?}: {cause}"))?;
                }
                simulation.settle().await;
            }
            Ok(())
        })
    }
}

fn depends_on_timing(test: &Test, sources: &Sources) -> bool {
    let process = String::from_utf8_lossy(&sources.files[&test.bpel]);
    let process = roxmltree::Document::parse(&process).unwrap();
    let mut steps = test.cases().iter().flat_map(|case| &case.steps);
    process.descendants().any(|node| matches!(node.tag_name().name(), "wait" | "onAlarm"))
        || steps.any(|step| matches!(step, Step::PartnerCheck { .. } | Step::Send { leave_open: true, .. }))
}

struct Client<'a> {
    simulation: &'a Simulation,
    domain: &'a Domain,
    partner: TestPartner,
}

impl Client<'_> {
    async fn take(&self, step: &Step) -> Result<(), String> {
        match step {
            Step::Deploy => {
                let request = || Request::get(format!("/services/{SERVICE}?wsdl")).body(Body::empty()).unwrap();
                return judge::wsdl(&Ok(self.ask(request).await?));
            }
            Step::Send { operation, input, leave_open: true, .. } => {
                tokio::spawn(self.domain.send(soap(operation, *input, None)));
            }
            Step::Send { operation, input, expect, .. } => {
                let key = self.is_rough().then(|| self.simulation.world.dice.number(0..=u64::MAX));
                // betsy would take silence for a sign of `exit`, but here it is the sign of a hang.
                return judge::reply(expect, &Ok(self.ask(|| soap(operation, *input, key)).await?));
            }
            // betsy waits so that the process gets as far as it can.
            Step::Wait { .. } if self.is_rough() => self.simulation.settle().await,
            Step::Wait { ms } => sleep(Duration::from_millis(*ms)).await,
            Step::PartnerReset => self.partner.reset(),
            Step::PartnerCheck { expect } => return judge::probes(expect, self.partner.probes()),
        }
        Ok(())
    }

    fn is_rough(&self) -> bool {
        self.simulation.weather == Weather::Rough
    }

    async fn ask(&self, request: impl Fn() -> Request<Body>) -> Received {
        if self.is_rough() {
            return Ok(self.domain.insist(request).await);
        }
        let received = timeout(REPLY_TIMEOUT, self.domain.send(request())).await;
        received.map_err(|_| format!("no response within {REPLY_TIMEOUT:?}"))?
    }
}

fn soap(operation: &Operation, input: i32, key: Option<u64>) -> Request<Body> {
    let request = Request::post(format!("/services/{SERVICE}"))
        .header("Content-Type", "text/xml; charset=utf-8")
        .header("SOAPAction", operation.soap_action());
    let request = key.into_iter().fold(request, |request, key| request.header("Idempotency-Key", key));
    request.body(envelope(&operation.body(input)).into()).unwrap()
}

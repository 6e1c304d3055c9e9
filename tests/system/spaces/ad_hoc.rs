//! Processes that are submitted with their input, and not deployed.

use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::{Field, Program, assert_refused, bundle, call, completed, item};
use crate::common::crew;
use crate::support::{Bundle, Domains, Request, eventually};

fn asking() -> Bundle {
    let body = call("ask") + r#"<reply partnerLink="front" operation="run" variable="out"/>"#;
    bundle("asking", &crew::caller("run", &["crew"], &body), "").with("request.json", item("a", 1).to_string())
}

#[test]
fn it_runs_beside_a_deployed_service_of_the_same_name_and_its_result_is_collected_later() {
    let mut field = Field::with_caller(&call("tell"), "");
    let id = field.worker.staffel(&["submit", asking().path()]).succeed().trim().to_owned();
    assert!(field.worker.staffel(&["collect", &id, "--timeout", "0"]).fail().contains("has not replied yet"));
    field.worker.kill();
    field.worker = field.fleet.worker();
    field.program = Program::at(&field.worker, &field.program.token);
    field.program.end(&field.program.fetch(json!({})), "reply", item("b", 2));
    eventually("its version is gone", || field.fleet.count("staffel_private.deployment WHERE status = 'drained'") == 1);
    for _ in 0..2 {
        assert_eq!(field.worker.staffel(&["collect", &id]).succeed(), "{\"key\":\"b\",\"value\":2}\n");
    }
    assert_eq!(field.ending(&field.start("c")), completed(json!(null)));

    field.worker.staffel(&["processes", "set", "ad-hoc/Caller", "--retention", "1s"]).succeed();
    field.await_rows("staffel_private.tuple WHERE space = '/ad-hoc'", 0);
    assert!(field.worker.staffel(&["collect", &id]).fail().contains("no ad-hoc process"));
}

#[test]
fn a_fault_is_its_result_and_bad_input_starts_nothing() {
    let field = Field::new();
    let wrong = asking().with("request.json", r#"{"kee": 1}"#);
    assert!(field.worker.staffel(&["submit", wrong.path()]).fail().contains("the input is no message for Front/run"));
    assert_eq!(
        field.fleet.count("staffel_private.deployment WHERE status = 'active'")
            + field.fleet.count("staffel.instances"),
        0
    );

    let in_xml = asking().with("request.xml", "<item xmlns='urn:crew'><key>a</key><value>1</value></item>");
    let id = field.worker.staffel(&["submit", in_xml.path()]).succeed();
    field.program.end(&field.program.fetch(json!({})), "fault", json!({ "fault": "refused" }));
    let collected = field.worker.staffel(&["collect", id.trim()]).run();
    assert!(collected.status == Some(1) && collected.stdout.contains("Fault>"), "{collected:?}");
}

#[test]
fn a_submission_with_a_key_starts_one_instance_and_a_paused_one_none() {
    let field = Field::new();
    let process = crew::caller("start", &["crew"], &call("ask"));
    let files = json!({ "crew.wsdl": BASE64_STANDARD.encode(crew::WSDL), "p.bpel": BASE64_STANDARD.encode(process) });
    let body = json!({ "files": files, "input": item("a", 1) }).to_string();
    let submit =
        || field.program.authorised(Request::post(&field.worker.url("/api/ad-hoc"), "application/json", &*body));
    let [first, second] = [(); 2].map(|()| submit().header("Idempotency-Key", "once").send());
    assert_eq!((first.status, first.json()), (201, second.json()));

    field.worker.staffel(&["processes", "pause", "ad-hoc/Caller"]).succeed();
    assert_refused(submit().send(), 409, "paused");
    assert_eq!([field.fleet.count("staffel.instances"), field.fleet.count("staffel.unmatched")], [1, 0]);
}

#[test]
fn it_travels_only_to_a_domain_that_admits_it() {
    let mut domains = Domains::connected(&["home", "away"]);
    domains["home"].worker.staffel(&["providers", "register", "bob", "unrelated/Crew"]).succeed();
    domains["away"].worker.staffel(&["providers", "register", "ada", "field/Crew"]).succeed();
    let refusal = domains["home"].worker.staffel(&["submit", asking().path()]).fail();
    assert!(refusal.contains("away offers ts://field/Crew, but it admits no ad-hoc processes from home"), "{refusal}");

    let away = domains.site_mut("away");
    away.worker.kill();
    away.worker = away.start_worker(&["--ad-hoc-from", "home"]);
    let (home, away) = (&domains["home"], &domains["away"]);
    away.await_answers();
    let submitted = home.worker.staffel(&["submit", asking().path()]).json();
    assert_eq!(submitted["domains"], json!(["away", "home"]));
    Program::at(&away.worker, &away.fleet.token()).serve("ada", 2);
    assert_eq!(
        home.worker.staffel(&["collect", submitted["instance"].as_str().unwrap()]).json()["reply"],
        item("ada", 2)
    );
    for site in [home, away] {
        eventually("its version is gone", || {
            site.fleet.count("staffel_private.deployment WHERE status = 'drained'") == 1
        });
    }
}

#[test]
fn the_demo_of_the_field_service_plays_through() {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/field-service/demo");
    let played = Command::new(demo).env("STAFFEL", env!("CARGO_BIN_EXE_staffel")).output().unwrap();
    let [stdout, stderr] = [&played.stdout, &played.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(played.status.success() && stdout.contains("All went as it should"), "{stdout}{stderr}");
}

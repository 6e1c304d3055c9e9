//! Job workers, their leases, and what operators can do about their calls.

use serde_json::{Value, json};

use super::{CREW, Field, Program, assert_refused, call, completed, item, outcome};
use crate::common::crew;
use crate::support::Request;

#[test]
fn a_job_is_fetched_extended_and_answered_in_xml_at_another_worker() {
    let mut field = Field::with_caller(&call("ask"), "");
    let instance = field.start("a");
    let job = field.program.fetch(json!({ "format": "xml", "lease_for": "1h" }));
    assert!(job["input"].as_str().unwrap().contains(">a</"), "{job}");
    field.worker.kill();
    field.worker = field.fleet.worker();
    let program = Program::at(&field.worker, &field.program.token);
    let extended = outcome(program.try_to_end(&job, "extend", json!({ "lease_for": "2d" })));
    assert!(extended["leased_until"].as_str() > job["leased_until"].as_str());
    let url = format!("{}/{CREW}/jobs/{}/reply", program.url, job["job"].as_str().unwrap());
    let reply = |xml: &str| program.authorised(Request::post(&url, "text/xml", xml)).send();
    assert_eq!(reply("<item xmlns='urn:crew'>").status, 400);
    assert_eq!(
        reply("\u{feff}<?xml version='1.0'?>\r\n<item xmlns='urn:crew'><key>b</key><value>2</value></item>").status,
        204
    );
    assert_eq!(field.ending(&instance), completed(item("b", 2)));
}

#[test]
fn a_wrong_answer_leaves_the_job_and_a_second_one_is_refused() {
    let field = Field::with_caller(&call("ask"), "");
    let (instance, job) = (field.start("a"), field.program.fetch(json!({})));
    assert_refused(field.program.try_to_end(&job, "reply", json!({ "key": "b", "valve": 1 })), 400, "valve");
    assert_refused(field.program.try_to_end(&job, "fault", json!("oops")), 400, "a fault is an object");
    field.program.end(&job, "reply", item("b", 1));
    assert_refused(field.program.try_to_end(&job, "reply", item("b", 2)), 409, "has been ended before");
    assert_eq!(field.ending(&instance), completed(item("b", 1)));
}

#[test]
fn when_a_lease_runs_out_an_idempotent_call_is_offered_again_under_its_key() {
    let field = Field::with_caller(&call("ask"), "idempotent = true");
    let (instance, lost) = (field.start("a"), field.program.fetch(json!({ "lease_for": "100ms" })));
    let again = field.program.fetch(json!({}));
    assert_eq!(again["key"], lost["key"]);
    assert_refused(field.program.try_to_end(&lost, "reply", item("late", 1)), 409, "has run out");
    field.program.end(&again, "reply", item("b", 2));
    assert_eq!(field.ending(&instance), completed(item("b", 2)));
}

#[test]
fn any_other_is_parked_until_it_is_replayed() {
    let field = Field::with_caller(&call("ask"), "");
    let (instance, lost) = (field.start("a"), field.program.fetch(json!({ "lease_for": "100ms" })));
    field.await_rows("staffel.poisoned WHERE error LIKE '%lease of a provider ran out; the call may have reached%'", 1);
    assert_eq!(field.fleet.count("staffel.tuples"), 0);
    field.worker.staffel(&["poison", "replay", "--all"]).succeed();
    let again = field.program.fetch(json!({}));
    assert_eq!(again["key"], lost["key"]);
    field.program.end(&again, "reply", item("b", 2));
    assert_eq!(field.ending(&instance), completed(item("b", 2)));
}

#[test]
fn a_call_whose_scope_or_instance_ends_is_withdrawn() {
    let alarm = r#"<eventHandlers><onAlarm><for>'PT2S'</for><scope><throw faultName="c:late"/></scope></onAlarm></eventHandlers>"#;
    let handlers = "<faultHandlers><catchAll><empty/></catchAll></faultHandlers>";
    let field = Field::with_caller(&format!("<scope>{handlers}{alarm}{}</scope>{}", call("ask"), call("maybe")), "");
    let instance = field.start("a");
    field.await_rows("staffel.tuples WHERE tuple ->> 3 = 'maybe'", 1);
    assert_eq!(field.fleet.count("staffel.tuples"), 1);
    let job = field.program.fetch(json!({}));
    field.worker.staffel(&["instances", "terminate", &instance]).succeed();
    assert_refused(field.program.try_to_end(&job, "done", Value::Null), 409, "withdrawn");
    field.assert_nothing_is_left();
}

#[test]
fn the_answer_to_a_suspended_instance_is_kept() {
    let field = Field::with_caller(&call("ask"), "");
    let (instance, job) = (field.start("a"), field.program.fetch(json!({})));
    field.worker.staffel(&["instances", "suspend", &instance]).succeed();
    field.program.end(&job, "reply", item("b", 2));
    field.await_rows("staffel_private.outbox WHERE kind = 'answer' AND held = 'suspended'", 1);
    field.worker.staffel(&["instances", "resume", &instance]).succeed();
    assert_eq!(field.ending(&instance), completed(item("b", 2)));
}

#[test]
fn a_program_can_pick_requests_by_their_content_and_answer_with_plain_tuples() {
    let field = Field::with_caller(&crew::invoke("crew", "ask", "in", ""), "");
    let [_, wanted] = ["a", "b"].map(|key| field.start(key));
    let template = json!(["request", "Crew", null, "ask", null, null, null, { "where": ".//*:key = 'b'" }]);
    let request = outcome(field.program.post("field/take", json!({ "template": template })))["tuples"][0].clone();
    let reply = json!(["reply", "Crew", request[5], "ask", request[4], "", "in-out", { "json": item("c", 3) }]);
    outcome(field.program.post("field/write", json!({ "tuples": [reply, reply] })));
    assert_eq!(field.ending(&wanted), completed(item("c", 3)));
    field.await_rows("staffel.history WHERE event = 'answered late'", 1);
}

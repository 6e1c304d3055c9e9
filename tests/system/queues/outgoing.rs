//! Messages that go out over HTTP.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::*;
use crate::support::{Answer, Partner, free_port};

fn calling(url: &str, options: &str, settings: &str) -> Office {
    let rules = format!(
        "create queue partner kind outgoing interface http url '{url}' {options}; create queue answers;
         create rule call for in enqueue message . into partner;
         create rule pair for answers enqueue message <pair>{{qs:request(), .}}</pair> into out;"
    );
    Office::serving(&bundle(&rules).with("staffel.toml", format!("[partners.partner]\n{settings}")))
}

#[test]
fn an_answer_of_any_type_comes_back_with_its_request() {
    let partner = Partner::start(async |call| match &*call.body {
        "<xml/>" => Answer { status: 200, content_type: "text/xml", body: "<fine/>".into() },
        "<list/>" => Answer::json(json!([1, 2])),
        "<text/>" => Answer { status: 201, content_type: "text/plain", body: "<ok".into() },
        _ => Answer::empty(204),
    });
    let office = calling(&partner.url(), "response answers", "");
    let pairs = [
        "<pair><xml/><fine/></pair>",
        "<pair><list/><response><item>1</item><item>2</item></response></pair>",
        "<pair><text/><response>&lt;ok</response></pair>",
        "<pair><none/><response/></pair>",
    ];
    for (index, text) in ["<xml/>", "<list/>", "<text/>", "<none/>"].into_iter().enumerate() {
        office.send(text);
        office.fleet.expect_history("out", &pairs[..=index]);
    }
    office.fleet.await_empty_outbox();
}

#[test]
fn a_busy_partner_is_called_again_under_the_same_key() {
    let turned_away = AtomicUsize::new(0);
    let partner = Partner::start(move |_| {
        std::future::ready(Answer::empty(if turned_away.fetch_add(1, Ordering::Relaxed) < 2 { 503 } else { 200 }))
    });
    let office = calling(&partner.url(), "format json", "");
    office.send("<order><id>7</id></order>");
    office.fleet.await_empty_outbox();
    let id =
        office.fleet.column::<String>("SELECT id::text FROM staffel.queue_messages WHERE queue = 'partner'").remove(0);
    let calls =
        partner.calls().into_iter().map(|call| (call.json(), call.header("Idempotency-Key").unwrap().to_owned()));
    assert_eq!(Vec::from_iter(calls), vec![(json!({ "order": { "id": "7" } }), id); 3]);
}

#[test]
fn a_call_in_doubt_is_parked_and_can_be_answered_by_hand() {
    let partner = Partner::start(async |_| Answer::empty(504));
    let office = calling(&partner.url(), "response answers", "");
    office.send("<a/>");
    assert!(office.parked(1).contains("may have reached the partner"));
    assert!(office.worker.staffel(&["poison", "answer", "--all"]).fail().contains("goes into answers"));
    office.worker.staffel(&["poison", "answer", "--all", "--payload", "-"]).stdin("<done/>").succeed();
    office.fleet.expect_history("out", &["<pair><a/><done/></pair>"]);
    assert_eq!(partner.calls().len(), 1);
}

#[test]
fn a_caller_does_not_wait_for_a_call_that_is_parked() {
    let partner = Partner::start(async |_| Answer::empty(400));
    let office = Office::with(&format!(
        "create queue ask kind incoming interface http response replies; create queue replies kind reply;
         create queue partner kind outgoing interface http url '{}' response replies;
         create rule pass for ask enqueue message . into partner;",
        partner.url()
    ));
    assert_eq!(office.worker.to_queue("ask", "<a/>").send().status, 202);
    assert!(office.parked(1).contains("400"));
}

#[test]
fn a_parked_call_outlasts_its_version_and_goes_where_it_is_sent() {
    let office = calling(&format!("http://127.0.0.1:{}/", free_port()), "", "retry_for = '0s'");
    office.send("<a/>");
    assert!(office.parked(1).contains("no connection"));
    office.worker.staffel(&["undeploy", "test"]).succeed();
    let partner = Partner::start(async |_| Answer::empty(200));
    office.poison(&["edit", "--address", &partner.url(), "--replay"]);
    office.fleet.await_count("staffel.deployments WHERE status = 'drained'", 1);
    assert_eq!(partner.calls()[0].body, "<a/>");
}

#[test]
fn a_gateway_is_paused_like_any_partner() {
    let partner = Partner::start(async |_| Answer::empty(200));
    let office = calling(&partner.url(), "", "");
    office.worker.staffel(&["partners", "pause", "partner"]).succeed();
    office.send("<a/>");
    let listed = office.worker.staffel(&["partners", "list"]).json();
    assert_eq!((&listed[0]["state"], &listed[0]["waiting"], partner.calls().len()), (&json!("paused"), &json!(1), 0));
    office.worker.staffel(&["partners", "resume", "partner"]).succeed();
    office.fleet.await_empty_outbox();
    assert_eq!((partner.calls().len(), office.worker.staffel(&["processes", "list"]).json()), (1, json!([])));
}

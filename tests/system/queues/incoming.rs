//! Messages that come in over HTTP.

use std::fs;

use serde_json::json;

use super::*;

const ECHO: &str = "create queue ask kind incoming interface http response answers; create queue answers kind reply;
    create rule now for ask if (/now) then enqueue message <heard>{/now}</heard> into answers else ();
    create rule later for ask if (/later) then enqueue message <late/> into answers after '300ms' else ();
    create rule never for ask if (/bad) then enqueue message error() into answers else ();";

#[test]
fn xml_and_json_become_the_same_message_and_bad_input_none() {
    let office = Office::with("");
    office.send("<order><id>7</id><tag>a</tag><tag>b</tag></order>");
    office.send("\u{feff}{\"order\": {\"id\": 7, \"tag\": [\"a\", \"b\"]}}");
    let latin = b"<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<a>\xe4</a>".to_vec();
    assert_eq!(Request::post(&office.worker.url("/queues/test/in"), "Text/XML", latin).send().status, 202);

    let send = |queue, text| office.worker.to_queue(queue, text).send();
    assert_refused(send("in", "<order>"), 400, "malformed XML at");
    assert_refused(send("in", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"), 400, "malformed XML");
    assert_refused(send("in", "{"), 400, "malformed JSON");
    assert_refused(send("in", r#"{"id": 7, "tag": "a"}"#), 400, "one key that names the message");
    assert_refused(send("in", r#"{"no name": 1}"#), 400, "cannot be the name");
    assert_refused(send("out", "<a/>"), 404, "no queue that takes messages over HTTP");
    assert_refused(
        Request::post(&office.worker.url("/queues/test/in"), "text/plain", "<a/>").send(),
        415,
        "Content-Type",
    );
    assert_refused(office.worker.get("/queues/test/in").send(), 405, "POST");
    let order = "<order><id>7</id><tag>a</tag><tag>b</tag></order>";
    assert_eq!(office.fleet.history("in"), [order, order, "<a>ä</a>"]);
}

#[test]
fn a_schema_shapes_json_and_refuses_what_breaks_it() {
    let rules = "create queue orders kind incoming interface http element order schema 'types/shop.xsd';
                 create queue any kind incoming interface http schema 'types/shop.xsd';
                 create rule r for in enqueue message . into any;";
    let office = Office::serving(&bundle(rules).with("types/shop.xsd", fs::read(format!("{SHOP}/shop.xsd")).unwrap()));
    let send = |queue, text: &str| office.worker.to_queue(queue, text).send();
    assert_eq!(send("any", r#"{"delivery": {"quantity": 2, "sku": "tea"}}"#).status, 202);
    assert_refused(send("any", "<delivery><sku>tea</sku><quantity>0</quantity></delivery>"), 400, "quantity");
    assert_refused(send("any", "<other/>"), 400, "declares no element other");
    assert_refused(send("orders", "<delivery/>"), 400, "expected the element order");
    assert_refused(send("orders", r#"{"orderID": "1", "kunde": 2}"#), 400, "$.kunde");
    office.send("<delivery/>");
    assert!(office.parked(1).starts_with("r: the queue any does not take this message"));
    assert_eq!(office.fleet.history("any"), ["<delivery><sku>tea</sku><quantity>2</quantity></delivery>"]);
}

#[test]
fn a_caller_gets_the_reply_in_its_own_format_or_202_if_none_will_come() {
    let office = Office::with(ECHO);
    let ask = |text| office.worker.to_queue("ask", text).send();
    assert_eq!(ask("<now>a &lt; b</now>").body, "<heard><now>a &lt; b</now></heard>");
    assert_eq!(ask(r#"{"now": "x"}"#).json(), json!({ "heard": { "now": "x" } }));
    assert_eq!(ask("<later/>").body, "<late/>");
    assert_eq!(["<other/>", "<bad/>"].map(|text| ask(text).status), [202, 202]);
}

#[test]
fn a_repeat_at_any_worker_takes_no_effect_and_gets_the_same_reply() {
    let office = Office::with(ECHO);
    let other = office.fleet.worker();
    let send = |worker: &Worker, queue, text| worker.to_queue(queue, text).header("Idempotency-Key", "one").send();
    for (queue, text) in [("in", "<a/>"), ("ask", "<now/>")] {
        let [first, second] = [&office.worker, &other].map(|worker| send(worker, queue, text));
        assert_eq!((first.header("staffel-message"), &first.body), (second.header("staffel-message"), &second.body));
        assert_refused(send(&other, queue, "<b/>"), 422, "another message");
        assert_eq!(office.fleet.history(queue), [text]);
    }
}

#[test]
fn a_queue_can_be_protected_like_a_service() {
    let fleet = Fleet::new();
    let worker = fleet.worker_with(&[], &[("STAFFEL_PROTECTED_SERVICES", "test/in")]);
    worker.deploy(&bundle(""));
    assert_refused(worker.to_queue("in", "<a/>").send(), 401, "staffel token --service test/in");
    let token = worker.staffel(&["token", "--service", "test/in"]).succeed();
    assert_eq!(
        worker.to_queue("in", "<a/>").header("Authorization", &format!("Bearer {}", token.trim())).send().status,
        202
    );
}

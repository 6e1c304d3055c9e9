//! Both versions of SOAP, headers and WS-Addressing, served and called.

use std::sync::atomic::{AtomicBool, Ordering};

use roxmltree::Document;

use crate::desk::*;
use crate::support::{Answer, Bundle, Fleet, Partner, Request, Response, Worker, staffel};

const SOAP_1_1: &str = "http://schemas.xmlsoap.org/soap/envelope/";
const CONTENT_TYPE_1_1: &str = "text/xml; charset=utf-8";

fn request(namespace: &str, header: &str, a: i32) -> String {
    envelope(namespace, &format!("<d:ticket>t-1</d:ticket>{header}"), &format!("<d:add><a>{a}</a><b>2</b></d:add>"))
}

fn post(worker: &Worker, content_type: &str, body: String) -> Response {
    Request::post(&worker.url("/services/Desk"), content_type, body).send()
}

#[track_caller]
fn texts<const N: usize>(xml: &str, names: [&str; N]) -> [String; N] {
    names.map(|name| text_in(xml, name).unwrap_or_else(|| "absent".into()))
}

#[test]
fn replies_faults_and_errors_come_in_the_version_of_the_request() {
    let adder = adder();
    let worker = Worker::in_memory(desk(&adder.url(), "").path());
    let versions =
        [(SOAP_1_1, CONTENT_TYPE_1_1, "faultcode", "Client"), (SOAP_1_2, CONTENT_TYPE_1_2, "Value", "Sender")];
    for (namespace, content_type, code, sender) in versions {
        let send = |body: String, status: u16| {
            let response = post(&worker, content_type, body);
            assert_eq!(
                (response.status, response.header("content-type")),
                (status, Some(content_type)),
                "{response:?}"
            );
            assert!(Document::parse(&response.body).unwrap().root_element().has_tag_name((namespace, "Envelope")));
            response.body
        };
        assert_eq!(texts(&send(request(namespace, "", 1), 200), ["sum", "note", "Action"]), ["3", "t-1", "absent"]);
        let fault = send(request(namespace, "", -1), 500);
        assert!(fault.contains(">fault:refused<") && texts(&fault, ["reason"]) == ["negative"], "{fault}");
        let unknown_header = send(request(namespace, r#"<d:other e:mustUnderstand="1"/>"#, 1), 500);
        assert_eq!(texts(&unknown_header, [code]), ["soapenv:MustUnderstand"]);
        for wrong in [envelope(namespace, "", "<d:subtract/>"), "<torn".into()] {
            assert_eq!(texts(&send(wrong, 400), [code]), [format!("soapenv:{sender}")]);
        }
    }
    let mislabelled = post(&worker, CONTENT_TYPE_1_1, envelope(SOAP_1_2, "", "<d:subtract/>"));
    assert_eq!(mislabelled.header("content-type"), Some(CONTENT_TYPE_1_2));

    let call = &adder.calls()[0];
    let content_type = format!("{CONTENT_TYPE_1_2}; action=\"urn:add\"");
    assert_eq!((call.header("content-type"), call.header("soapaction")), (Some(&*content_type), None));
    assert!(call.body.contains(SOAP_1_2) && adder.calls().len() == 4, "{call:?}");
}

#[test]
fn the_action_parameter_chooses_between_operations() {
    use crate::shop::{ANSWER, ASK, shop};
    let worker = Worker::in_memory(shop(&[ASK, ANSWER]).path());
    let ask = |content_type: &str| {
        let body = envelope(SOAP_1_2, "", r#"<item xmlns="urn:shop"><text>x</text></item>"#);
        Request::post(&worker.url("/services/Shop"), content_type, body).send()
    };
    assert_eq!(texts(&ask(r#"application/soap+xml;action="ask""#).body, ["text"]), ["x"]);
    assert!(ask("application/soap+xml").body.contains("the action parameter"));
}

#[test]
fn addressed_messages_are_related_and_keep_their_ids() {
    let is_first = AtomicBool::new(true);
    let adder = Partner::start(move |call| {
        std::future::ready(if is_first.swap(false, Ordering::Relaxed) { Answer::empty(503) } else { add(&call) })
    });
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&desk(&format!("{}/add", adder.url()), ""));
    let send = |header: &str| {
        let addressing =
            r#"<wsa:Action e:mustUnderstand="true">urn:add</wsa:Action><wsa:MessageID>urn:1</wsa:MessageID>"#;
        post(&worker, CONTENT_TYPE_1_2, request(SOAP_1_2, &format!("{addressing}{header}"), 1))
    };
    // A client may renew its headers when it repeats a request.
    for header in ["<d:nonce>1</d:nonce>", "<d:nonce>2</d:nonce>"] {
        assert_eq!(
            texts(&send(header).body, ["sum", "Action", "RelatesTo"]),
            ["3", "urn:desk:Adder:addResponse", "urn:1"]
        );
    }
    let elsewhere = send(&format!("<wsa:ReplyTo><wsa:Address>{}</wsa:Address></wsa:ReplyTo>", adder.url()));
    assert!(elsewhere.status == 400 && elsewhere.body.contains("OnlyAnonymousAddressSupported"), "{elsewhere:?}");
    fleet.await_completion(1);

    let calls = adder.calls();
    let id = format!("urn:staffel:call:{}", calls[0].header("idempotency-key").unwrap());
    let expected = [format!("{}/add", adder.url()), "urn:add".into(), id];
    let sent: Vec<_> = calls.iter().map(|call| texts(&call.body, ["To", "Action", "MessageID"])).collect();
    assert_eq!(sent, [expected.clone(), expected]);
}

#[test]
fn addressing_follows_the_settings_then_the_wsdl_and_the_source_of_the_address() {
    let adder = adder();
    let worker = Fleet::new().worker();
    let destination = |bundle: Bundle| {
        worker.deploy(&bundle);
        assert_eq!(post(&worker, CONTENT_TYPE_1_2, request(SOAP_1_2, "", 1)).status, 200);
        text_in(&adder.calls().last().unwrap().body, "To")
    };
    let unasked = |settings| {
        desk(&adder.url(), settings)
            .with("desk.wsdl", include_str!("desk/desk.wsdl").replace("<wsaw:UsingAddressing/>", ""))
    };
    let assign = format!(
        r#"<assign><copy><from><literal><service-ref xmlns="http://docs.oasis-open.org/wsbpel/2.0/serviceref">
        <EndpointReference xmlns="http://www.w3.org/2005/08/addressing"><Address>{}/other</Address></EndpointReference>
        </service-ref></literal></from><to partnerLink="adder"/></copy></assign><invoke"#,
        adder.url()
    );
    assert_eq!(destination(desk(&adder.url(), "addressing = false")), None);
    assert_eq!(destination(unasked("")), None);
    assert_eq!(destination(unasked("addressing = true")), Some(format!("{}/", adder.url())));
    let assigned = unasked("").with("desk.bpel", PROCESS.replace("<invoke", &assign));
    assert_eq!(destination(assigned), Some(format!("{}/other", adder.url())));
}

#[test]
fn strict_replies_must_have_status_200_and_fit_the_schema() {
    let adder = Partner::start(async |call| match text_in(&call.body, "a").unwrap().as_str() {
        "1" => Answer { status: 201, ..add(&call) },
        "2" => Answer { body: add(&call).body.replace("<sum>4", "<sum>four"), ..add(&call) },
        _ => add(&call),
    });
    let catching = PROCESS.replace("</faultHandlers>", r#"<catchAll><rethrow/></catchAll></faultHandlers>"#);
    let answers = |settings| {
        let worker = Worker::in_memory(desk(&adder.url(), settings).with("desk.bpel", &catching).path());
        [1, 2, 3].map(|a| {
            let body = post(&worker, CONTENT_TYPE_1_2, request(SOAP_1_2, "", a)).body;
            text_in(&body, "sum").or(text_in(&body, "Text")).unwrap()
        })
    };
    assert_eq!(answers(""), ["3", "four", "5"]);
    let [created, invalid, valid] = answers("strict_replies = true");
    assert!(created.contains("invokeFailure") && created.contains("HTTP 201"), "{created}");
    assert!(invalid.contains("invokeFailure") && invalid.contains("the part `sum` is invalid"), "{invalid}");
    assert_eq!(valid, "5");
}

#[test]
fn headers_from_other_messages_and_undeclared_ones_are_read_and_written() {
    let adder = Partner::start(async |call| {
        let answer = add(&call);
        Answer { body: answer.body.replace("<e:Header>", "<e:Header><d:load>high</d:load>"), ..answer }
    });
    let copies = r#"<assign>
        <copy><from variable="sum" header="load"/><to variable="sum" part="note"/></copy>
        <copy><from variable="terms" header="via"/><to variable="sum" header="via"/></copy></assign>"#;
    let reply = r#"<reply partnerLink="client" operation="add" variable="sum"/>"#;
    let process = PROCESS.replace(reply, &format!("{copies}{reply}"));
    let worker = Worker::in_memory(desk(&adder.url(), "").with("desk.bpel", process).path());
    let headers = r#"<d:trace e:mustUnderstand="true">front</d:trace><d:unused>1</d:unused>"#;
    let response = post(&worker, CONTENT_TYPE_1_2, request(SOAP_1_2, headers, 1));
    assert_eq!(texts(&response.body, ["sum", "note", "trace"]), ["3", "high", "front"], "{response:?}");
    assert_eq!(texts(&adder.calls()[0].body, ["ticket", "trace", "unused"]), ["t-1", "front", "absent"]);
}

#[test]
fn send_takes_an_envelope_in_soap_1_2_and_shows_its_fault() {
    let adder = adder();
    let worker = Worker::in_memory(desk(&adder.url(), "").path());
    let folder =
        Bundle::new("input").with("fine.xml", request(SOAP_1_2, "", 1)).with("negative.xml", request(SOAP_1_2, "", -1));
    let send = |file| {
        staffel(&["send", "Desk", "add", &format!("{}/{file}", folder.path())]).env("STAFFEL_URL", &worker.url(""))
    };
    assert_eq!(texts(&send("fine.xml").succeed(), ["sum"]), ["3"]);
    assert!(send("negative.xml").fail().contains("replied with a fault: {urn:desk}refused"));
}

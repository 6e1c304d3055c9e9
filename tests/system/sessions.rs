//! ODE's kind of correlation, and the addresses that a process gives out.

use crate::shop::*;
use crate::support::{Answer, Fleet, Partner, Request, eventually};

/// The shop as an ODE bundle, whose link `client` also has a partner that is a `Supplier`.
fn two_way_shop(activities: &[&str]) -> crate::support::Bundle {
    let bundle = shop(activities);
    let read = |file| std::fs::read_to_string(format!("{}/{file}", bundle.path())).unwrap();
    let roles = r#"<plnk:role name="shop" portType="s:Shop"/>"#;
    let wsdl =
        read("shop.wsdl").replace(roles, &format!(r#"{roles}<plnk:role name="supplier" portType="s:Supplier"/>"#));
    let process = read("sale.bpel").replace(r#"myRole="shop""#, r#"myRole="shop" partnerRole="supplier""#);
    let descriptor = r#"<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:s="urn:shop"><process name="s:Sale">
        <provide partnerLink="client"><service name="s:Shop" port="Shop"/></provide></process></deploy>"#;
    bundle.with("shop.wsdl", wsdl).with("sale.bpel", process).with("deploy.xml", descriptor)
}

const NOTIFY: &str = r#"<invoke partnerLink="client" operation="notify" inputVariable="item"/>"#;
const CALLBACK: &str = r#"<receive partnerLink="client" operation="add" variable="item"/>"#;

#[test]
fn a_partner_that_returns_the_session_reaches_that_very_instance() {
    let fleet = Fleet::new();
    let worker = fleet.worker_with(&["--public-url", "https://shop.example/bpel/"], &[]);
    let supplier = Partner::start(async |_| Answer::empty(202));
    let settings = format!("[partners.client]\nurl = \"{}\"", supplier.url());
    worker.deploy(&two_way_shop(&[OPEN, NOTIFY, CALLBACK, CLOSE]).with("staffel.toml", settings));
    (0..3).for_each(|id| _ = worker.tell("open", id, &format!("<{id}>")));
    eventually("every instance has called", || supplier.calls().len() == 3);

    // The newest first, since a message with no session would go to the oldest.
    for id in [2, 1] {
        let call = supplier.calls().into_iter().find(|call| call.body.contains(&format!("&lt;{id}&gt;"))).unwrap();
        let sent = roxmltree::Document::parse(&call.body).unwrap();
        let text = |name| sent.descendants().find(|node| node.tag_name().name() == name).unwrap().text().unwrap();
        assert_eq!(text("Address"), "https://shop.example/bpel/services/Shop");
        let callback = format!(
            r#"<e:Envelope xmlns:e="http://schemas.xmlsoap.org/soap/envelope/">
            <e:Header><session xmlns="http://www.intalio.com/type/session" e:mustUnderstand="1">{}</session></e:Header>
            <e:Body><item xmlns="urn:shop"><text>for {id}</text></item></e:Body></e:Envelope>"#,
            text("session")
        );
        let request = Request::post(&worker.url("/services/Shop"), "text/xml", callback);
        assert_eq!(request.header("SOAPAction", "add").send().status, 202);
    }
    worker.tell("add", 9, "for 0");
    (0..3).for_each(|id| assert_eq!(worker.ask("close", id, ""), format!("for {id}")));
    fleet.await_completion(3);
}

#[test]
fn a_process_learns_where_to_call_back_from_the_header_of_its_request() {
    let fleet = Fleet::new();
    let caller = Partner::start(async |_| Answer::empty(202));
    let worker = fleet.worker_with(&["--allowed-hosts", &caller.address().to_string()], &[]);
    let own_address = r#"<scope xmlns:a="http://www.w3.org/2005/08/addressing"><variables><variable name="own" element="a:EndpointReference"/></variables><assign>
        <copy><from partnerLink="client" endpointReference="myRole"/><to variable="own"/></copy>
        <copy><from>string($own/a:Address)</from><to>$item.body/s:text</to></copy></assign></scope>"#;
    worker.deploy(&two_way_shop(&[OPEN, own_address, NOTIFY]));
    let open = format!(
        r#"<e:Envelope xmlns:e="http://schemas.xmlsoap.org/soap/envelope/">
        <e:Header><callback xmlns="http://www.apache.org/ode/type/session">
            <Address xmlns="http://www.w3.org/2005/08/addressing">{}/back</Address><session>s-7</session></callback></e:Header>
        <e:Body><item xmlns="urn:shop"><id>1</id><text/></item></e:Body></e:Envelope>"#,
        caller.url()
    );
    assert_eq!(
        Request::post(&worker.url("/services/Shop"), "text/xml", open).header("SOAPAction", "open").send().status,
        202
    );
    fleet.await_completion(1);
    let call = &caller.calls()[0];
    assert_eq!(call.path, "/back");
    assert!(
        call.body.contains(">s-7</session>") && call.body.contains("<text>http://127.0.0.1:1/legacy/shop</text>"),
        "{call:?}"
    );
}

#[test]
fn only_an_ode_bundle_may_send_a_message_that_contradicts_its_correlation_set() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    let correlated = r#"><correlations><correlation set="order" initiate="join"/></correlations>"#;
    let activities = [
        &ASK.replace("/>", &format!("{correlated}</receive>")),
        "<assign><copy><from>2</from><to>$item.body/s:id</to></copy></assign>",
        &ANSWER.replace("/>", &format!("{correlated}</reply>")),
    ];
    worker.deploy(&shop(&activities));
    assert_eq!(worker.json("Shop", "ask", &item(1, "x")).send().json()["fault"], "correlationViolation");
    worker.deploy(&two_way_shop(&activities));
    assert_eq!(worker.ask("ask", 1, "x"), "x");
    assert_eq!(
        fleet.count("staffel.history WHERE event = 'tolerated' AND detail LIKE 'correlation set order holds%'"),
        1
    );
}

#[test]
fn an_endpoint_file_is_warned_of_and_not_stored() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    let bundle = two_way_shop(&[ASK, ANSWER]).with("shop.endpoint", "password=hunter2");
    let outcome = worker.staffel(&["deploy", bundle.path()]).run();
    assert!(outcome.status == Some(0) && outcome.stderr.contains("endpoint files are ignored"), "{outcome:?}");
    let holds =
        |text| fleet.count(&format!("staffel_private.deployment WHERE position('{text}'::bytea IN sources) > 0"));
    assert_eq!((holds("partnerLink"), holds("hunter2")), (1, 0));
}

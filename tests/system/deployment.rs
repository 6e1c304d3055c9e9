//! Deploying, redeploying and undeploying, and where services are found.

use std::io::Write;

use serde_json::json;

use crate::shop::*;
use crate::support::{Bundle, Fleet, Request};

fn version(number: u32) -> Bundle {
    shop(&[OPEN, ADD, &set_text(&format!("concat($item.body/s:text, ' v{number}')")), CLOSE])
}

#[test]
fn running_instances_finish_on_their_version() {
    let fleet = Fleet::new();
    let workers = [fleet.worker(), fleet.worker()];
    workers[0].deploy(&version(1));
    workers[1].tell("open", 1, "a");

    let broken = shop(&[OPEN, "<invoke partnerLink='nobody' operation='order'/>"]);
    assert!(workers[0].staffel(&["deploy", broken.path()]).fail().contains("sale.bpel:4:"));
    assert_eq!(workers[0].staffel(&["deploy", version(2).path()]).json()["version"], 2);
    workers[1].tell("open", 2, "a");
    for id in [1, 2] {
        workers[1].tell("add", id, "b");
        assert_eq!(workers[0].ask("close", id, ""), format!("ab v{id}"));
    }
    assert_eq!(fleet.column::<i32>("SELECT version FROM staffel.instances ORDER BY started_at"), [1, 2]);
    fleet.await_count("staffel.deployments WHERE (version, status) IN ((1, 'drained'), (2, 'active'))", 2);
}

#[test]
fn every_worker_serves_a_version_as_soon_as_deploy_returns() {
    let fleet = Fleet::new();
    let workers = [fleet.worker(), fleet.worker()];
    for number in 0..10 {
        workers[number % 2].deploy(&shop(&[ASK, &set_text(&number.to_string()), ANSWER]));
        assert_eq!(workers[1 - number % 2].ask("ask", 1, ""), number.to_string());
    }
}

#[test]
fn undeploying_frees_the_service_name_and_lets_instances_finish() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&version(1));
    (1..=2).for_each(|id| _ = worker.tell("open", id, "a"));
    let rival = shop_named("rival", &[ASK, ANSWER]);
    assert!(
        worker.staffel(&["deploy", rival.path()]).fail().contains("the service name Shop is held by the bundle shop")
    );
    assert!(worker.staffel(&["undeploy", "shpo"]).fail().contains("these are: shop"));

    worker.staffel(&["undeploy", "shop"]).succeed();
    assert_eq!(worker.json("Shop", "open", &item(3, "a")).send().status, 404);
    worker.tell("add", 1, "b");
    assert_eq!(worker.ask("close", 1, ""), "ab v1");

    worker.deploy(&rival);
    assert_eq!(worker.ask("ask", 4, "new"), "new");
    worker.tell("add", 2, "c");
    assert_eq!(worker.ask("close", 2, ""), "ac v1");
    fleet.await_completion(3);
}

#[test]
fn an_instance_of_an_undeployed_bundle_can_still_call_that_bundle() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    let provider = depot(&[&[ASK, &set_text("'supplied'"), ANSWER]
        .concat()
        .replace(r#"operation="ask""#, r#"operation="order""#)]);
    let provider = std::fs::read(format!("{}/depot.bpel", provider.path())).unwrap();
    worker.deploy(&shop(&[OPEN, ADD, ORDER, CLOSE]).with("depot.bpel", provider));
    worker.tell("open", 1, "a");
    worker.staffel(&["undeploy", "shop"]).succeed();
    assert_eq!(worker.json("Supplier", "order", &item(2, "x")).send().status, 404);
    worker.tell("add", 1, "b");
    assert_eq!(worker.ask("close", 1, ""), "supplied");
    fleet.await_completion(2);
}

#[test]
fn a_service_answers_at_all_its_addresses() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    worker.deploy(&shop(&[ASK, ANSWER]));
    for path in [
        "/services/Shop",
        "/ode/processes/Shop",
        "/legacy/shop",
        "/ode/processes/legacy/shop",
        "/ode/processes/Shop.Port/",
        "/ode/processes/Shop/ask",
    ] {
        let description = worker.get(&format!("{path}?wsdl")).send();
        assert!(description.body.contains(&format!("location=\"{}\"", worker.url(path))), "{description:?}");
        let ask = Request::soap(&worker.url(path), r#"<item xmlns="urn:shop"><text>hello</text></item>"#);
        assert!(ask.header("SOAPAction", "ask").send().body.contains("<text>hello</text>"), "{path}");
    }
}

#[test]
fn a_zip_and_a_folder_with_an_import_from_outside_are_deployed() {
    let fleet = Fleet::new();
    let worker = fleet.worker();
    let source = shop(&[ASK, ANSWER]);
    let read = |file| std::fs::read_to_string(format!("{}/{file}", source.path())).unwrap();

    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in [
        ("shop/sale.bpel", read("sale.bpel")),
        ("shop/shop.wsdl", read("shop.wsdl")),
        ("__MACOSX/._sale.bpel", "?".into()),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    let folder = Bundle::new("shop")
        .with("../upload.zip", zip.finish().unwrap().into_inner())
        .with("sale.bpel", read("sale.bpel").replace("shop.wsdl", "../common/shop.wsdl"))
        .with("../common/shop.wsdl", read("shop.wsdl"));

    let zipped = worker.staffel(&["deploy", &format!("{}/../upload.zip", folder.path())]).json();
    assert_eq!((&zipped["name"], &zipped["services"]), (&json!("shop"), &json!(["Shop"])));
    let packed = worker.staffel(&["deploy", folder.path()]).json();
    assert_eq!((&packed["version"], &packed["packed_from_outside"]), (&json!(2), &json!(["../common/shop.wsdl"])));
    assert_eq!(worker.ask("ask", 1, "x"), "x");
}

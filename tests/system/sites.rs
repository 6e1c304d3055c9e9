//! What an operator is told at one site of a split bundle.

use serde_json::json;
use uuid::Uuid;

use crate::shop::*;
use crate::support::{Domains, Site, staffel};

const IN_VAULT: &str = "domains = ['vault']\nservices.Shop = 'vault'\nprocesses.Sale.home = 'vault'\n";

#[test]
fn a_domain_that_the_placement_leaves_out_can_deploy_it_and_says_where_it_is_served() {
    let mut domains = Domains::connected(&["bank", "vault"]);
    let vault = domains.site_mut("vault");
    vault.worker.kill();
    vault.worker = vault.start_worker(&["--public-url", "https://vault.example/"]);
    let bank = &domains["bank"];
    let confined = shop(&[ASK, ANSWER]).with("staffel.toml", "[variables.item]\nconfined_to = ['vault']");
    assert_eq!(bank.deploy_placed(&confined, IN_VAULT).unwrap()["domains"], json!({ "bank": [], "vault": ["Shop"] }));
    assert_eq!(domains["vault"].worker.ask("ask", 1, "a"), "a");

    let asked = bank.worker.json("Shop", "ask", &item(1, "")).send();
    for answer in [asked, bank.worker.get("/services/Shop?wsdl").send()] {
        assert_eq!(answer.status, 404);
        assert!(answer.body.contains("domain vault, at https://vault.example/services/Shop"), "{}", answer.body);
    }
    assert!(bank.worker.get("/services/Shoe?wsdl").send().body.contains("offers its services in other domains"));
    assert!(bank.worker.staffel(&["undeploy", "shoe"]).fail().contains("these are: shop"));

    assert_eq!(bank.deploy_placed(&confined, IN_VAULT).unwrap()["retired_elsewhere"], json!(null));
    let printed = bank.worker.staffel(&["deploy", shop(&[ASK, ANSWER]).path()]).succeed();
    assert!(printed.contains("Retired version 2 in vault too"), "{printed}");
}

#[test]
fn a_domain_is_removed_from_under_running_instances_only_by_force() {
    let mut domains = Domains::connected(&["bank", "vault"]);
    let placement = IN_VAULT.replace("['vault']", "['bank', 'vault']") + "processes.Sale.activities.trip = 'bank'";
    domains["bank"].deploy_placed(&shop(&[OPEN, "<empty name='trip'/>", CLOSE]), &placement).unwrap();
    domains.site_mut("bank").cut_off();
    let vault = &domains["vault"];
    vault.worker.tell("open", 1, "a");
    let force = || vault.worker.staffel(&["domains", "remove", "bank", "--force"]);
    assert!(force().fail().contains("staffel undeploy shop"));
    vault.worker.staffel(&["undeploy", "shop"]).succeed();

    let stranded = "1 running instance and 1 unsent parcel of shop, version 1";
    let error = vault.worker.staffel(&["domains", "remove", "bank"]).fail();
    assert!(error.contains(stranded) && error.contains("--force"), "{error}");
    assert!(force().succeed().contains(stranded));
    assert!(vault.worker.staffel(&["domains", "remove", "bank"]).fail().contains("no domain named bank"));

    let id = vault.fleet.column::<String>("SELECT id::text FROM staffel.instances").remove(0);
    let show = || vault.worker.staffel(&["instances", "show", &id]);
    assert_eq!(show().json()["unanswered"], json!(["bank"]));
    assert!(show().json()["reasons"]["bank"].as_str().unwrap().starts_with("vault has not added bank"));
    assert!(show().succeed().contains("vault has not added bank"));
}

#[test]
fn a_placement_that_breaks_confinement_is_blamed_alike_by_graph_and_deploy() {
    let bundle = shop(&[ASK, ANSWER]).with("staffel.toml", "[variables.item]\nconfined_to = ['bank']");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, IN_VAULT).unwrap();
    let error = staffel(&["graph", bundle.path(), "--placement", file.path().to_str().unwrap()]).fail();
    assert!(error.contains("the placement is not allowed") && error.contains("item"), "{error}");
    assert_eq!(Site::start("bank").deploy_placed(&bundle, IN_VAULT).unwrap_err(), error);
}

#[test]
fn what_is_not_parked_here_may_be_parked_in_an_added_domain() {
    let (bank, risk, id) = (Site::start("bank"), Site::start("risk"), Uuid::nil().to_string());
    let errors = || ["show", "replay"].map(|verb| bank.worker.staffel(&["poison", verb, &id]).fail());
    assert!(errors().iter().all(|error| error.contains("nothing is parked") && !error.contains("domain")));
    bank.add(&risk);
    assert!(errors().iter().all(|error| error.contains("may be parked in another domain (risk)")));
}

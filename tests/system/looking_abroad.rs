//! `instances show` for instances of a split version.

use serde_json::{Value, json};
use uuid::Uuid;

use crate::shop::*;
use crate::support::{Answer, Domains, Partner, Site};

fn show(site: &Site, id: &str) -> (Value, String) {
    let show = || site.worker.staffel(&["instances", "show", id]);
    (show().json(), show().succeed())
}

fn only_instance(site: &Site) -> String {
    site.fleet.column::<String>("SELECT id::text FROM staffel.instances").remove(0)
}

#[test]
fn only_its_own_domains_are_told_of_an_instance_and_none_of_its_values() {
    let mut domains = Domains::connected(&["bank", "risk", "vault", "shop"]);
    let placement = "domains = ['bank', 'risk', 'vault']\nservices.Shop = 'vault'\nprocesses.Sale.home = 'vault'";
    domains["bank"].deploy_placed(&shop(&[OPEN, CLOSE]), placement).unwrap();
    domains["vault"].worker.tell("open", 1, "sesame");
    let id = only_instance(&domains["vault"]);

    let ((at_home, _), (abroad, text)) = (show(&domains["vault"], &id), show(&domains["bank"], &id));
    assert_eq!((&abroad["domains"], &abroad["unanswered"]), (&json!(["bank", "risk", "vault"]), &json!([])));
    assert_eq!([&abroad["tokens"][0]["activity"], &abroad["tokens"][0]["domain"]], ["close", "vault"]);
    assert_eq!((&abroad["history"], &abroad["status"]), (&at_home["history"], &json!("running")));
    assert!(at_home.to_string().contains("sesame") && !abroad.to_string().contains("sesame"));
    assert!(text.contains("vault  close"), "{text}");
    assert!(domains["shop"].worker.staffel(&["instances", "show", &id]).fail().contains("there is no instance"));

    domains.site_mut("risk").cut_off();
    domains.site_mut("shop").cut_off();
    let (partial, text) = show(&domains["bank"], &id);
    assert_eq!((&partial["unanswered"], &partial["history"]), (&json!(["risk"]), &at_home["history"]));
    assert!(text.contains("risk did not answer"), "{text}");
    let error = domains["bank"].worker.staffel(&["instances", "show", &Uuid::nil().to_string()]).fail();
    assert!(error.contains("did not answer: risk, shop"), "{error}");
}

#[test]
fn what_is_said_about_a_confined_value_stays_in_its_domain() {
    let supplier = Partner::start(async |_| Answer { body: "sesame is sold out".into(), ..Answer::empty(418) });
    let domains = Domains::connected(&["bank", "vault"]);
    let bundle = supplied(&[OPEN, ORDER], &supplier.url(), "[variables.item]\nconfined_to = ['vault']");
    let placement = "domains = ['bank', 'vault']\nservices.Shop = 'vault'\nprocesses.Sale.home = 'vault'";
    domains["bank"].deploy_placed(&bundle, placement).unwrap();
    domains["vault"].worker.tell("open", 1, "sesame");
    domains["vault"].fleet.await_count("staffel.poisoned", 1);

    let id = only_instance(&domains["vault"]);
    assert!(show(&domains["vault"], &id).0["poisoned"][0]["error"].as_str().unwrap().contains("sesame"));
    let (abroad, _) = show(&domains["bank"], &id);
    assert_eq!([&abroad["poisoned"][0]["domain"], &abroad["poisoned"][0]["error"]], ["vault", "(shown only in vault)"]);
    assert!(!abroad.to_string().contains("sesame"), "{abroad}");
}

#[test]
fn an_instance_that_is_not_split_is_shown_without_domains() {
    let domains = Domains::connected(&["bank", "risk"]);
    domains["bank"].worker.deploy(&shop(&[OPEN, CLOSE]));
    domains["bank"].worker.tell("open", 1, "a");
    let id = only_instance(&domains["bank"]);
    let (shown, text) = show(&domains["bank"], &id);
    assert_eq!([shown.get("domains"), shown.get("unanswered"), shown["tokens"][0].get("domain")], [None; 3]);
    assert!(!text.contains("bank"), "{text}");
    assert!(domains["risk"].worker.staffel(&["instances", "show", &id]).fail().contains("there is no instance"));
}

#[test]
fn histories_are_merged_in_causal_order_even_after_their_version_is_drained() {
    let domains = Domains::connected(&["bank", "risk", "vault"]);
    let step = |name: &str| format!("<empty name='{name}'/>");
    let placement = "domains = ['bank', 'risk', 'vault']\nservices.Shop = 'vault'\n[processes.Sale]\nhome = 'vault'\n\
                     activities = { one = 'risk', two = 'bank', three = 'risk' }";
    let bundle = shop(&[OPEN, &step("one"), &step("two"), CLOSE, &step("three")]);
    domains["bank"].deploy_placed(&bundle, placement).unwrap();
    let vault = &domains["vault"];
    vault.worker.tell("open", 1, "a");
    vault.worker.staffel(&["undeploy", "shop"]).succeed();
    assert_eq!(vault.worker.ask("close", 1, ""), "a");
    domains.0.iter().for_each(|site| site.fleet.await_count("staffel.deployments WHERE status = 'drained'", 1));

    let views = domains.0.iter().map(|site| show(site, &only_instance(vault)).0).collect::<Vec<_>>();
    let steps = views[0]["history"].as_array().unwrap().iter();
    let steps =
        steps.map(|step| format!("{}@{}", step["activity"].as_str().unwrap(), step["domain"].as_str().unwrap()));
    let mut steps: Vec<_> = steps.filter(|step| !step.contains(':') && !step.starts_with("Sale")).collect();
    steps.dedup();
    assert_eq!(steps, ["open@vault", "one@risk", "two@bank", "close@vault", "three@risk"]);
    for view in &views {
        assert_eq!((&view["status"], &view["history"]), (&json!("completed"), &views[0]["history"]));
    }
}

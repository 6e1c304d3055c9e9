//! Deploying a placement to several domains.

use std::{fs, thread};

use postgres::{Client, NoTls};
use serde_json::{Value, json};

use crate::shop::*;
use crate::support::{Bundle, Domains, Site, eventually};

const ALL: [&str; 3] = ["bank", "risk", "vault"];

/// A shop that answers with its own number.
fn version(number: u32) -> Bundle {
    shop(&[ASK, &set_text(&format!("'v{number}'")), ANSWER])
}

/// The whole shop is in the first domain.
fn placement(domains: &[&str]) -> String {
    let home = domains[0];
    format!("domains = {domains:?}\n[services]\nShop = {home:?}\n[processes.Sale]\nhome = {home:?}\n")
}

impl Site {
    /// What the command prints as JSON, or its error.
    pub fn deploy_placed(&self, bundle: &Bundle, placement: &str) -> Result<Value, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, placement).unwrap();
        let deploy = ["deploy", bundle.path(), "--json", "--placement", file.path().to_str().unwrap()];
        let outcome = self.worker.staffel(&deploy).run();
        match outcome.status {
            Some(0) => Ok(serde_json::from_str(&outcome.stdout).unwrap()),
            Some(1) => Err(outcome.stderr),
            _ => panic!("{outcome:?}"),
        }
    }

    fn shop_versions(&self, status: &str) -> Vec<i32> {
        self.fleet.column(&format!(
            "SELECT version FROM staffel.deployments WHERE name = 'shop' AND status = '{status}' ORDER BY version"
        ))
    }

    #[track_caller]
    fn await_versions(&self, status: &str, versions: &[i32]) {
        eventually(&format!("{} has {versions:?} {status}", self.name), || self.shop_versions(status) == versions);
    }
}

#[test]
fn a_version_has_one_key_and_number_in_all_domains_and_is_served_where_it_is_placed() {
    let domains = Domains::connected(&ALL);
    let (bank, risk) = (&domains["bank"], &domains["risk"]);
    risk.worker.deploy(&version(1));
    let saved_on_windows = format!("\u{feff}{}", placement(&["vault", "bank", "risk"]).replace('\n', "\r\n"));
    let deployed = bank.deploy_placed(&version(2), &saved_on_windows).unwrap();
    assert_eq!((&deployed["version"], &deployed["to_follow"]), (&json!(2), &json!([])));
    assert_eq!(deployed["domains"], json!({ "vault": ["Shop"], "bank": [], "risk": [] }));

    let key =
        |site: &Site| site.fleet.column::<String>("SELECT key::text FROM staffel_private.deployment WHERE version = 2");
    for site in &domains.0 {
        assert_eq!((site.shop_versions("active"), key(site)), (vec![2], key(bank)));
    }
    assert_eq!(domains["vault"].worker.ask("ask", 1, ""), "v2");
    assert_eq!(risk.worker.json("Shop", "ask", &item(1, "")).send().status, 404);
    assert!(risk.worker.staffel(&["domains", "remove", "vault"]).fail().contains("staffel undeploy shop"));

    assert_eq!(risk.worker.staffel(&["undeploy", "shop"]).json()["to_follow"], json!([]));
    assert!(domains.0.iter().all(|site| site.shop_versions("active").is_empty()));
    risk.await_versions("drained", &[1, 2]);
    bank.await_versions("drained", &[2]);
    risk.worker.staffel(&["domains", "remove", "vault"]).succeed();
}

#[test]
fn a_failed_deploy_names_the_domain_and_leaves_the_old_version_serving() {
    let mut domains = Domains::connected(&ALL);
    let bank = &domains["bank"];
    bank.deploy_placed(&version(1), &placement(&ALL)).unwrap();
    domains["vault"].worker.deploy(&shop_named("rival", &[ASK, ANSWER]));
    for (placement, cause) in [
        (placement(&["vault", "bank", "risk"]), "vault refuses: the service name Shop is held by the bundle rival"),
        (placement(&["risk"]) + "activities.ask = 'bank'", "unknown domain `bank`"),
        (placement(&["bank", "shop"]), "bank has not added shop"),
        (placement(&ALL) + "activities.nothing = 'risk'", "has no activity `nothing`"),
        ("\ndomains = 3".into(), "line 2"),
    ] {
        let error = bank.deploy_placed(&version(2), &placement).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    domains.site_mut("risk").cut_off();
    let error = domains["bank"].deploy_placed(&version(2), &placement(&ALL)).unwrap_err();
    assert!(error.contains("risk cannot be reached"), "{error}");
    for site in &domains.0 {
        assert_eq!((site.shop_versions("active"), site.shop_versions("staged")), (vec![1], vec![]));
    }
    assert_eq!(domains["bank"].worker.ask("ask", 1, ""), "v1");

    domains.site_mut("risk").restore();
    assert_eq!(domains["bank"].deploy_placed(&version(2), &placement(&ALL)).unwrap()["version"], 2);
}

#[test]
fn every_domain_must_have_added_every_other() {
    let [bank, risk, vault] = ALL.map(Site::start);
    for (site, other) in [(&bank, &risk), (&risk, &bank), (&bank, &vault), (&vault, &bank), (&vault, &risk)] {
        site.add(other);
    }
    let error = bank.deploy_placed(&version(1), &placement(&ALL)).unwrap_err();
    assert!(error.contains("risk has not added vault: run `staffel domains add vault"), "{error}");
    risk.add(&vault);
    bank.deploy_placed(&version(1), &placement(&ALL)).unwrap();
}

#[test]
fn a_domain_that_is_cut_off_after_staging_follows_when_it_returns() {
    let mut domains = Domains::connected(&ALL);
    let placement = placement(&["vault", "bank", "risk"]);
    domains["bank"].deploy_placed(&version(1), &placement).unwrap();
    let [bank, risk, vault] = &mut domains.0[..] else { unreachable!() };

    let mut delay = Client::connect(risk.fleet.database_url(), NoTls).unwrap();
    delay.batch_execute("BEGIN; LOCK staffel_private.slot").unwrap();
    let deployed = thread::scope(|scope| {
        let deploy = scope.spawn(|| bank.deploy_placed(&version(2), &placement).unwrap());
        vault.await_versions("staged", &[2]);
        vault.cut_off();
        delay.batch_execute("COMMIT").unwrap();
        deploy.join().unwrap()
    });
    assert_eq!(deployed["to_follow"][0]["domain"], "vault");
    assert_eq!((risk.shop_versions("active"), vault.worker.ask("ask", 1, "")), (vec![2], "v1".into()));

    bank.worker.kill();
    vault.restore();
    bank.worker = bank.start_worker(&[]);
    vault.await_versions("active", &[2]);
    assert_eq!(vault.worker.ask("ask", 1, ""), "v2");
    bank.fleet.await_count("staffel.deployments WHERE domains_to_follow <> '{}'", 0);
}

#[test]
fn a_domain_that_is_left_out_retires_its_fragment_and_none_drains_while_an_instance_runs_anywhere() {
    let mut domains = Domains::connected(&ALL);
    domains["bank"].deploy_placed(&shop(&[OPEN, CLOSE]), &placement(&["vault", "bank", "risk"])).unwrap();
    domains["vault"].worker.tell("open", 1, "a");
    domains.site_mut("vault").cut_off();
    let deployed = domains["risk"].deploy_placed(&version(2), &placement(&["risk", "bank"])).unwrap();
    assert_eq!(deployed["to_follow"][0]["domain"], "vault");
    domains.site_mut("vault").restore();
    domains["vault"].await_versions("retired", &[1]);

    domains["bank"].worker.deploy(&version(3));
    domains["risk"].await_versions("drained", &[2]);
    domains["bank"].await_versions("drained", &[2]);
    assert!(domains.0.iter().all(|site| site.shop_versions("retired") == [1]));
    assert_eq!(domains["vault"].worker.ask("close", 1, ""), "a");
    domains.0.iter().for_each(|site| site.await_versions("retired", &[]));
}

#[test]
fn a_bundle_that_is_larger_than_a_broker_message_reaches_a_fleet() {
    let domains = Domains::connected(&["bank", "risk"]);
    let _others = [domains["bank"].start_worker(&[]), domains["risk"].start_worker(&[])];
    let padding = format!("<schema xmlns='http://www.w3.org/2001/XMLSchema'/><!--{}-->", "x".repeat(17 << 20));
    domains["bank"].deploy_placed(&version(1).with("large.xsd", padding), &placement(&["risk", "bank"])).unwrap();
    assert_eq!(domains["risk"].worker.ask("ask", 1, ""), "v1");
    assert_eq!(domains["risk"].fleet.count("staffel_private.deployment WHERE length(sources) > 17 << 20"), 1);
}

#[test]
fn a_confined_variable_is_refused_elsewhere_but_can_be_checked_and_tried_out() {
    let site = Site::start("bank");
    let bundle = version(1).with("staffel.toml", "[variables.item]\nconfined_to = ['vault']");
    let bundle = bundle.with("request.json", item(1, "").to_string());
    site.worker.staffel(&["check", bundle.path()]).succeed();
    assert!(site.worker.staffel(&["run", bundle.path()]).succeed().contains("v1"));
    let error = site.worker.staffel(&["deploy", bundle.path()]).fail();
    assert!(error.contains("item") && error.contains("vault"), "{error}");
    assert!(error.contains("shop cannot run in bank alone"), "{error}");
    Site::start("vault").worker.deploy(&bundle);
}

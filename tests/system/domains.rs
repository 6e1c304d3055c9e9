//! Domains that add each other, and the transport between them.

use std::net::TcpListener;

use reqwest::Url;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::shop::*;
use crate::support::{Domains, Fleet, Relay, Site, Worker, certify, eventually, staffel};

fn only_peer(worker: &Worker) -> Value {
    let peers = worker.staffel(&["domains", "list"]).json();
    assert_eq!(peers.as_array().unwrap().len(), 1, "{peers}");
    peers[0].clone()
}

fn add(worker: &Worker, name: &str, url: &str, key: &str) {
    worker.staffel(&["domains", "add", name, "--amqp-url", url, "--key", key]).succeed();
}

#[test]
fn domains_answer_once_both_have_added_each_other_whichever_workers_are_involved() {
    let (bank, risk) = (Site::start("bank"), Site::start("risk"));
    let others = [bank.start_worker(&[]), bank.start_worker(&[]), risk.start_worker(&[])];
    assert_eq!(others[0].staffel(&["domains", "key"]).succeed(), bank.key() + "\n");
    assert_ne!(bank.key(), risk.key());

    bank.add(&risk);
    let peer = only_peer(&bank.worker);
    assert_eq!((&peer["reachable"], &peer["answers"]), (&json!(true), &json!(false)));
    assert!(peer["trouble"].as_str().unwrap().contains("must each have added the other"), "{peer}");

    risk.add(&bank);
    for worker in others.iter().chain([&bank.worker, &risk.worker]).cycle().take(15) {
        assert_eq!(only_peer(worker)["answers"], true);
    }
    let metrics = bank.worker.get("/metrics").send().body;
    let sent = |name| metrics.lines().find_map(|line| line.strip_prefix(name)?.parse::<u64>().ok()).unwrap();
    let messages = sent("staffel_border_messages_total{domain=\"risk\"} ");
    assert!(messages >= 3 && sent("staffel_border_bytes_total{domain=\"risk\"} ") > 64 * messages, "{metrics}");

    let password = Url::parse(bank.fleet.amqp_url()).unwrap().password().unwrap().to_owned();
    let listed = bank.worker.staffel(&["domains", "list"]).succeed();
    assert!(listed.contains(&risk.key()), "{listed}");
    for shown in [listed, only_peer(&bank.worker).to_string(), bank.worker.log()] {
        assert!(!shown.contains(&format!(":{password}")), "{shown}");
    }

    risk.worker.staffel(&["domains", "remove", "bank"]).succeed();
    eventually("risk no longer answers", || only_peer(&bank.worker)["answers"] == false);
    assert!(risk.worker.staffel(&["domains", "remove", "bank"]).fail().contains("no domain named bank"));
}

#[test]
fn a_namesake_on_the_same_broker_is_not_heard_until_its_key_is_added() {
    let domains = Domains::connected(&["bank", "risk"]);
    let (risk, namesake, stranger) = (&domains["risk"], Site::start("bank"), Site::start("shop"));
    for site in [&namesake, &stranger] {
        site.add(risk);
        assert_eq!(only_peer(&site.worker)["answers"], false);
    }
    assert!(risk.worker.log().contains("does not fit the key with which bank was added"), "{}", risk.worker.log());
    assert_eq!(only_peer(&domains["bank"].worker)["answers"], true);

    risk.add(&namesake);
    namesake.await_answers();
    assert_eq!(only_peer(&domains["bank"].worker)["answers"], false);
}

#[test]
fn a_wrong_key_is_named_as_the_cause_by_every_worker_until_it_is_put_right() {
    let [bank, risk, vault] = ["bank", "risk", "vault"].map(Site::start);
    let second = bank.start_worker(&[]);
    add(&bank.worker, "risk", &risk.inbound.url, &vault.key());
    let add_vault = ["domains", "add", "vault", "--amqp-url", &vault.inbound.url, "--key", &vault.key()];
    assert!(bank.worker.staffel(&add_vault).fail().contains("risk has been added with that key"));

    let cause = "bank drops the messages of risk for their signature";
    let trouble = |worker: &Worker| only_peer(worker)["trouble"].as_str().unwrap().to_owned();
    assert!(!trouble(&second).contains(cause), "nothing has come from risk yet");
    risk.add(&bank);
    eventually("both workers know", || [&bank.worker, &second].iter().all(|worker| trouble(worker).contains(cause)));
    let placement = "domains = ['risk']\nservices.Shop = 'risk'\nprocesses.Sale.home = 'risk'";
    assert!(bank.deploy_placed(&shop(&[ASK, ANSWER]), placement).unwrap_err().contains(cause));
    assert!(second.staffel(&["instances", "show", &uuid::Uuid::nil().to_string()]).fail().contains(cause));

    bank.add(&risk);
    bank.add(&risk);
    bank.await_answers();
    risk.worker.staffel(&["domains", "remove", "bank"]).succeed();
    assert!(trouble(&bank.worker).contains("must each have added the other"));
}

#[test]
fn a_domain_that_is_away_or_silent_holds_up_nothing_else() {
    let mut domains = Domains::connected(&["bank", "risk", "vault"]);
    domains.site_mut("risk").cut_off();
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let bank = &domains["bank"].worker;
    add(bank, "silent", &format!("amqp://{}/%2f", silent.local_addr().unwrap()), &format!("{}=", "A".repeat(43)));

    let peers = bank.staffel(&["domains", "list"]).json();
    let states: Vec<_> = peers
        .as_array()
        .unwrap()
        .iter()
        .map(|peer| json!([peer["name"], peer["reachable"], peer["answers"]]))
        .collect();
    assert_eq!(json!(states), json!([["risk", false, false], ["silent", false, false], ["vault", true, true]]));
    assert_eq!(bank.get("/readyz").send().status, 200);
    bank.deploy(&shop(&[ASK, ANSWER]));
    assert_eq!(bank.ask("ask", 1, "a"), "a");

    bank.staffel(&["domains", "remove", "silent"]).succeed();
    domains.site_mut("risk").restore();
    domains.0.iter().for_each(Site::await_answers);
}

#[test]
fn what_cannot_be_added_is_refused_with_its_cause() {
    let (bank, risk) = (Site::start("bank"), Site::start("risk"));
    let (url, key) = (risk.fleet.amqp_url(), &*risk.key());
    for (name, url, key, cause) in [
        ("risk", url, "abc", "that is no key"),
        ("risk", url, &bank.key(), "this domain's own key"),
        ("bank", url, key, "this domain's own name"),
        ("ri sk", url, key, "cannot name a domain"),
        ("risk", "http://ada:sesame@127.0.0.1/", key, "is not like amqp://"),
    ] {
        let error = bank.worker.staffel(&["domains", "add", name, "--amqp-url", url, "--key", key]).fail();
        assert!(error.contains(cause) && !error.contains("sesame"), "{error}");
    }
    let without_url = bank.worker.staffel(&["domains", "add", "risk", "--key", key]).env("STAFFEL_AMQP_URL", url);
    assert_eq!(without_url.run().status, Some(2), "the domain's own broker is no default for another's");
    assert_eq!(bank.worker.staffel(&["domains", "list"]).json(), json!([]));
}

#[test]
fn brokers_are_reached_over_tls_only_if_their_certificates_are_trusted() {
    let folder = TempDir::new().unwrap();
    let (bank, risk) = (Fleet::new(), Site::start("risk"));
    let listener = Relay::with_tls(bank.amqp_url(), 5672, certify(folder.path(), "IP:127.0.0.1"));
    let url = listener.url.replacen("amqp:", "amqps:", 1);
    let ca_file = folder.path().join("ca.pem");

    let distrustful = staffel(&["worker", "--startup-timeout", "0s", "--listen", "127.0.0.1:0", "--amqp-url", &url]);
    assert!(distrustful.env("STAFFEL_DATABASE_URL", bank.database_url()).fail().contains("certificate"));

    let bank =
        bank.worker_with(&["--domain", "bank", "--ca-file", ca_file.to_str().unwrap()], &[("STAFFEL_AMQP_URL", &url)]);
    add(&bank, "risk", &url, &risk.key());
    add(&risk.worker, "bank", &url, bank.staffel(&["domains", "key"]).succeed().trim());
    assert!(only_peer(&risk.worker)["trouble"].as_str().unwrap().contains("certificate"));

    let Site { worker: mut distrustful, fleet, .. } = risk;
    distrustful.kill();
    let risk = fleet.worker_with(&["--domain", "risk", "--ca-file", ca_file.to_str().unwrap()], &[]);
    eventually("both answer", || [&bank, &risk].iter().all(|worker| only_peer(worker)["answers"] == true));
}

#[test]
fn domains_publish_what_they_serve_and_what_their_operators_declare() {
    let mut domains = Domains::connected(&["bank", "risk", "vault"]);
    domains.site_mut("vault").cut_off();
    let (bank, risk) = (&domains["bank"], &domains["risk"].worker);
    risk.deploy(&shop(&[ASK, ANSWER]));
    let file = tempfile::NamedTempFile::new().unwrap();
    let publish = |text: &str| {
        std::fs::write(&file, text).unwrap();
        risk.staffel(&["domains", "publish", file.path().to_str().unwrap()])
    };
    let bearer = format!("Bearer {}", bank.fleet.token());
    let offers = || bank.worker.get("/api/domains/offers").header("authorization", &bearer).send().json();

    publish("\u{feff}services = ['Assessor']\r\ncost = 1.5\r\n").succeed();
    assert!(publish("cost = 2\nservice = 'Assessor'").fail().contains("line 2: unknown field `service`"));
    let published = json!([
        { "name": "bank", "services": [], "admits_ad_hoc": true, "description": null },
        {
            "name": "risk",
            "services": ["Assessor", "Shop"],
            "admits_ad_hoc": false,
            "description": { "services": ["Assessor"], "cost": 1.5 },
        },
    ]);
    assert_eq!(offers(), json!({ "domains": published, "unanswered": ["vault"] }));
    publish("").succeed();
    let withdrawn = json!({ "name": "risk", "services": ["Shop"], "admits_ad_hoc": false, "description": null });
    assert_eq!(offers()["domains"][1], withdrawn);
    assert_eq!(bank.worker.get("/api/domains/offers").send().status, 401);
}

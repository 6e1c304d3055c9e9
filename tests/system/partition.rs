//! `staffel partition`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Bundle, Domains, Fleet, Worker, eventually, staffel};

const LOANS: &str = "examples/loan-approval";
const THREE: &str = r#"
[domains.bank]
services = ["LoanService", "UnusedService"]
[domains.risk]
services = ["AssessorService"]
[domains.board]
services = ["ApproverService"]
"#;

/// A copy of the example, with a domains file in it.
fn loans() -> (Bundle, String) {
    let files = fs::read_dir(format!("{}/{LOANS}", env!("CARGO_MANIFEST_DIR"))).unwrap().map(Result::unwrap);
    let copy = |bundle: Bundle, file: fs::DirEntry| {
        bundle.with(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap())
    };
    let bundle = files.fold(Bundle::new("loans"), copy).with("domains.toml", THREE);
    let domains = format!("{}/domains.toml", bundle.path());
    (bundle, domains)
}

fn forecast(answer: &Value) -> &Value {
    answer["report"]["processes"].as_array().unwrap().iter().find(|it| it["process"] == "LoanApproval").unwrap()
}

#[test]
fn the_placement_goes_to_standard_output_or_to_a_file() {
    let (bundle, domains) = loans();
    let printed = staffel(&["partition", bundle.path(), "--domains", &domains]).run();
    assert_eq!(printed.status, Some(0), "{}", printed.stderr);
    assert!(printed.stdout.contains("\nassess = \"risk\" ") && printed.stdout.contains("\nreply = \"bank\" "));
    assert!(printed.stderr.contains("bank -> risk") && printed.stderr.contains("risk sees application, assessment"));

    let bundle = bundle.with("domains.toml", format!("\u{feff}{}", THREE.replace('\n', "\r\n")));
    let out = format!("{}/placement.toml", bundle.path());
    let told = staffel(&["partition", bundle.path(), "--domains", &domains, "--out", &out]).succeed();
    assert!(told.starts_with(&printed.stderr), "{told}");
    assert_eq!(fs::read_to_string(&out).unwrap(), printed.stdout);
    staffel(&["graph", bundle.path(), "--placement", &out]).succeed();
}

#[test]
fn a_shuffle_follows_its_seed() {
    let (bundle, domains) = loans();
    let shuffled = |seed| staffel(&["partition", bundle.path(), "--domains", &domains, "--shuffle", seed]).succeed();
    assert_eq!(shuffled("1"), shuffled("1"));
    assert_ne!(shuffled("1"), shuffled("2"));
}

#[test]
fn a_policy_attachment_in_the_folder_counts() {
    let attachment = r#"<PolicyAttachment xmlns="http://www.w3.org/ns/ws-policy" xmlns:ps="http://www.iaas.uni-stuttgart.de/ns/2009/process-space">
        <AppliesTo><ps:Reference process="LoanApproval" path="//process/variables/variable[@name='problem']"/></AppliesTo>
        <Policy><ps:FixedNode><ps:Partition>ps://board</ps:Partition></ps:FixedNode></Policy></PolicyAttachment>"#;
    let (bundle, domains) = loans();
    let bundle = bundle.with("hints/fixed.xml", attachment);
    let answer = staffel(&["partition", bundle.path(), "--domains", &domains]).json();
    assert_eq!(answer["placement"]["processes"]["LoanApproval"]["variables"]["problem"], "board");
    assert_eq!(forecast(&answer)["sees"]["board"], json!(["application", "decision", "problem"]));
}

#[test]
fn a_refusal_names_its_cause() {
    for (file, content, cause) in [
        (
            "staffel.toml",
            "\nactivities.asess.home = 'risk'",
            "staffel.toml:2:12: error: `asess` is not among the activities",
        ),
        ("staffel.toml", "activities.assess.home = 'moon'", "staffel.toml:1 names the unknown domain `moon`"),
        (
            "staffel.toml",
            "processes.LoanApproval.variables.assessment.confined_to = ['bank']",
            "`assessment` is confined to `bank`, and `assess`",
        ),
        ("domains.toml", "domains.bank.services = ['LoanService']", "no domain offers the service `AssessorService`"),
        ("domains.toml", "[domains.bank]\nservices = 'LoanService'", "domains.toml: line 2: "),
    ] {
        let (bundle, domains) = loans();
        let bundle = bundle.with(file, content);
        let said = staffel(&["partition", bundle.path(), "--domains", &domains]).fail();
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn json_lists_each_problem() {
    let (bundle, domains) = loans();
    let bundle = bundle.with("domains.toml", "domains.bank.services = ['LoanService', 'Assessor']");
    let printed = staffel(&["partition", bundle.path(), "--domains", &domains, "--json"]).run();
    let answer: Value = serde_json::from_str(&printed.stdout).unwrap();
    let problems = answer["problems"].as_array().unwrap();
    assert_eq!((printed.status, printed.stderr.matches("error: ").count()), (Some(1), problems.len()));
    assert_eq!(problems.last().unwrap(), "these `services` match none of the bundle's: `Assessor` in `bank`");
    assert!(
        answer["error"].as_str().is_some_and(|all| all.lines().count() == problems.len() && !all.contains("error:"))
    );
}

#[test]
fn a_domains_file_is_not_taken_for_a_placement() {
    let (bundle, domains) = loans();
    let worker = Worker::in_memory(bundle.path());
    let said = staffel(&["deploy", bundle.path(), "--placement", &domains]).env("STAFFEL_URL", &worker.url("")).fail();
    assert!(said.contains("domains.toml is not a placement: it is a domains file"), "{said}");
}

/// Of four requests, one is large and one is invalid.
fn apply_for_loans(worker: &Worker) {
    for amount in [100, 200, 50_000, 0] {
        let request = json!({ "name": "n".repeat(20_000), "amount": amount });
        assert_eq!(worker.json("LoanService", "request", &request).send().status == 200, amount > 0);
    }
}

fn learns_from_history(worker: &Worker, token: &str, bundle: &Bundle, domains: &str) {
    let arguments = ["partition", bundle.path(), "--domains", domains, "--from-history"];
    let learn = || staffel(&arguments).env("STAFFEL_URL", &worker.url("")).env("STAFFEL_TOKEN", token);
    assert!(learn().fail().contains("no instance of loans has ended"));
    apply_for_loans(worker);
    eventually("all four have ended", || learn().json()["instances"]["LoanApproval"] == 4);
    let answer = learn().json();
    let runs =
        ["assess", "askApprover", "refuse", "explain"].map(|name| forecast(&answer)["runs"][name].as_f64().unwrap());
    assert_eq!(runs, [0.5, 0.25, 0.25, 0.25]);
    assert!(answer["unmeasured"]["LoanApproval"].as_array().is_some_and(Vec::is_empty), "{answer}");
    // Three in four send the application somewhere.
    assert!((15_000.0..17_000.0).contains(&forecast(&answer)["central"]["bytes"].as_f64().unwrap()), "{answer}");
}

#[test]
fn history_comes_from_postgres() {
    let ((bundle, domains), fleet) = (loans(), Fleet::new());
    let worker = fleet.worker();
    worker.staffel(&["deploy", bundle.path()]).succeed();
    learns_from_history(&worker, &fleet.token(), &bundle, &domains);
}

#[test]
fn history_comes_from_memory() {
    let (bundle, domains) = loans();
    let worker = Worker::in_memory(bundle.path());
    let log = worker.log();
    let token = log.lines().find_map(|line| line.split_once("STAFFEL_TOKEN=")).unwrap().1;
    learns_from_history(&worker, token, &bundle, &domains);
}

#[test]
fn history_comes_from_all_the_domains_of_a_split_process() {
    let ((bundle, file), mut domains) = (loans(), Domains::connected(&["bank", "risk", "board"]));
    let out = format!("{}/placement.toml", bundle.path());
    staffel(&["partition", bundle.path(), "--domains", &file, "--out", &out]).succeed();
    domains["bank"].worker.staffel(&["deploy", bundle.path(), "--placement", &out]).succeed();
    learns_from_history(&domains["bank"].worker, &domains["bank"].fleet.token(), &bundle, &file);

    domains.site_mut("risk").cut_off();
    let said =
        domains["bank"].worker.staffel(&["partition", bundle.path(), "--domains", &file, "--from-history"]).fail();
    assert!(said.contains("risk did not answer"), "{said}");
}

#[test]
fn without_a_file_the_connected_domains_say_what_they_offer() {
    let ((bundle, file), domains) = (loans(), Domains::connected(&["bank", "risk", "board"]));
    let discover = || domains["bank"].worker.staffel(&["partition", bundle.path()]);
    assert!(discover().fail().contains("no domain offers the service `LoanService`"));
    for (site, service) in domains.0.iter().zip(["LoanService", "AssessorService", "ApproverService"]) {
        let offer = format!("{}/offer.toml", bundle.path());
        fs::write(&offer, format!("services = ['{service}']\ncost = 1.0")).unwrap();
        site.worker.staffel(&["domains", "publish", &offer]).succeed();
    }
    assert_eq!(discover().succeed(), staffel(&["partition", bundle.path(), "--domains", &file]).succeed());
}

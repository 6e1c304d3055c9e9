//! `examples/three-sites`, on three databases and three brokers.

use std::{fs, thread};

use serde_json::{Value, json};

use crate::support::{Domains, Request, Site, eventually, staffel};

const EXAMPLE: &str = "examples/three-sites";
const PLACEMENT: &str = "examples/three-sites/placement.toml";
const SITES: [&str; 3] = ["bank", "risk", "board"];

/// In `application`, which is confined to `bank` and `risk`.
const NAME: &str = "Lovelace";
/// In `creditFile`, which is confined to `risk`.
const DEBTS: &str = "Lovelace owes";
/// The end of every amount, which is confined nowhere. It is too long to be part of a time.
const CENTS: &str = ".7351937";

/// A loan's amount, the sites that it needs, and whether it is approved.
type Loan = (u32, &'static [&'static str], bool);
const LOANS: [Loan; 4] =
    [(500, &["bank"], true), (2_000, &["bank", "risk"], true), (7_500, &SITES, true), (90_000, &SITES, false)];
const LOANS_PER_WAVE: usize = 60;

fn committed(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_committed_placement_and_diagram_are_what_the_commands_make() {
    let partition = ["partition", EXAMPLE, "--domains", "examples/three-sites/domains.toml"];
    assert_eq!(staffel(&partition).succeed(), committed(PLACEMENT));
    let graph = ["graph", EXAMPLE, "--placement", PLACEMENT, "--process", "LoanApproval"];
    assert_eq!(staffel(&graph).succeed(), committed("examples/three-sites/loan-approval.svg"));
}

#[test]
fn all_loans_finish_and_secrets_stay_home_though_the_last_site_is_cut_off_midway() {
    lend_through_an_outage_of("board", "risk");
}

#[test]
fn all_loans_finish_and_secrets_stay_home_though_the_middle_site_is_cut_off_midway() {
    lend_through_an_outage_of("risk", "bank");
}

/// `sender` is the site from which tokens go to the `lost` one.
fn lend_through_an_outage_of(lost: &str, sender: &str) {
    let mut domains = Domains::apart(SITES);
    domains["bank"].worker.staffel(&["deploy", EXAMPLE, "--placement", PLACEMENT]).succeed();
    let url = domains["bank"].worker.url("/services/LoanService/request");
    let wave = |first: usize| {
        let applications = (first..first + LOANS_PER_WAVE).map(|number| {
            let (url, loan) = (url.clone(), LOANS[number % LOANS.len()]);
            (loan.1.contains(&lost), thread::spawn(move || apply(&url, number, loan)))
        });
        applications.collect::<Vec<_>>()
    };

    let mut applications = wave(0);
    eventually("a loan has reached the site", || domains[lost].fleet.count("staffel.instances") > 0);
    domains.site_mut(lost).worker.kill();
    domains.site_mut(lost).cut_off();
    applications.extend(wave(LOANS_PER_WAVE));
    let (held_up, free): (Vec<_>, Vec<_>) = applications.into_iter().partition(|(needs_it, _)| *needs_it);
    free.into_iter().for_each(|(_, application)| application.join().unwrap());
    let waiting = format!("staffel.tokens WHERE waiting_for = 'domain {lost}'");
    eventually("the second wave waits", || domains[sender].fleet.count(&waiting) >= held_up.len() as i64 / 2);

    assert!(tables_with(&domains[sender], CENTS).contains(&"outbox".to_owned()), "the search reads parcels");
    let loan = domains[sender].fleet.column::<String>(&format!("SELECT instance_id::text FROM {waiting}")).remove(0);
    assert_eq!(show(&domains["bank"], &loan)["unanswered"], json!([lost]));
    assert_confinement(&domains);

    let site = domains.site_mut(lost);
    site.restore();
    site.worker = site.start_worker(&[]);
    eventually("all are answered", || {
        assert_confinement(&domains);
        held_up.iter().all(|(_, application)| application.is_finished())
    });
    held_up.into_iter().for_each(|(_, application)| application.join().unwrap());
    for site in &domains.0 {
        let loans = LOANS.iter().cycle().take(2 * LOANS_PER_WAVE).filter(|loan| loan.1.contains(&&*site.name)).count();
        // A loan that comes to another site also runs that site's own process.
        site.fleet.await_completion(loans as i64 * if site.name == "bank" { 1 } else { 2 });
    }
    assert_that_showing_a_loan_keeps_its_secrets(&domains);
    assert_confinement(&domains);
    assert_that_the_searches_find_what_is_there(&domains);
}

/// Under one key until it is decided, since the bank lets a caller wait only so long.
fn apply(url: &str, number: usize, (amount, _, is_approved): Loan) {
    let body = format!(r#"{{"name": "{number} {NAME}", "amount": {amount}{CENTS}}}"#);
    let send = || {
        let request = Request::post(url, "application/json", &*body);
        request.header("Idempotency-Key", &number.to_string()).send()
    };
    let response = std::iter::repeat_with(send).take(4).find(|response| response.status != 504).unwrap();
    assert_eq!(response.json(), json!({ "approved": is_approved }), "{body}");
}

fn show(site: &Site, instance: &str) -> Value {
    site.worker.staffel(&["instances", "show", instance]).json()
}

fn assert_that_showing_a_loan_keeps_its_secrets(domains: &Domains) {
    let referred = "SELECT id::text FROM staffel.instances WHERE process = 'LoanApproval'";
    let loan = domains["board"].fleet.column::<String>(referred).remove(0);
    let shown = SITES.map(|site| show(&domains[site], &loan));
    for shown in &shown {
        let mut way: Vec<_> = shown["history"].as_array().unwrap().iter().map(|step| &step["domain"]).collect();
        way.dedup();
        assert_eq!(way, ["bank", "risk", "board", "bank"]);
    }
    let mention = |text| shown.each_ref().map(|shown| shown.to_string().contains(text));
    assert_eq!(mention(DEBTS), [false, true, false]);
    assert_eq!(mention(NAME), [true, true, false]);
}

#[track_caller]
fn assert_confinement(domains: &Domains) {
    for (site, secret) in [("bank", DEBTS), ("board", NAME)] {
        assert_eq!(tables_with(&domains[site], secret), [""; 0], "`{secret}` is in the database of {site}");
        assert!(!has_passed_broker(&domains[site], secret), "`{secret}` has passed the broker of {site}");
    }
}

fn assert_that_the_searches_find_what_is_there(domains: &Domains) {
    for (site, text) in [("risk", DEBTS), ("risk", NAME), ("bank", NAME), ("bank", CENTS), ("board", CENTS)] {
        assert!(!tables_with(&domains[site], text).is_empty(), "`{text}` should be in the database of {site}");
    }
    // Only what crosses a border goes through a broker, and only the decision crosses to the bank.
    for (site, text) in [("risk", NAME), ("board", CENTS), ("bank", "approved>false<")] {
        assert!(has_passed_broker(&domains[site], text), "`{text}` should have passed the broker of {site}");
    }
}

fn has_passed_broker(site: &Site, text: &str) -> bool {
    site.inbound.count(text) + site.outbound.count(text) > 0
}

/// Looks at whole rows as text, in which binary columns are hexadecimal.
fn tables_with(site: &Site, text: &str) -> Vec<String> {
    let searches = site.fleet.column::<String>(
        "SELECT format('SELECT %L FROM %I.%I AS r WHERE r::text ~ $1', tablename, schemaname, tablename)
         FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')",
    );
    let hexadecimal: String = text.bytes().map(|byte| format!("{byte:02x}")).collect();
    let rows = site.fleet.query(&searches.join(" UNION "), &[&format!("{}|{hexadecimal}", regex::escape(text))]);
    rows.iter().map(|row| row.get(0)).collect()
}

//! One instance in several domains, on real servers.

use serde_json::Value;

use crate::shop::*;
use crate::support::{Bundle, Domains, Partner, eventually};

const ALL: [&str; 3] = ["bank", "risk", "vault"];

/// The shop is offered in `bank`, and its process ends there.
fn placement(activities: &str) -> String {
    let head = format!("domains = {ALL:?}\n[services]\nShop = 'bank'\n[processes.Sale]\nhome = 'bank'\n");
    format!("{head}[processes.Sale.activities]\n{activities}")
}

fn deployed(bundle: &Bundle, activities: &str) -> Domains {
    let domains = Domains::connected(&ALL);
    domains["bank"].deploy_placed(bundle, &placement(activities)).unwrap();
    domains
}

fn append(name: &str, text: &str) -> String {
    set_text(&format!("concat($item.body/s:text, '{text}')")).replace("<assign>", &format!("<assign name='{name}'>"))
}

fn show(domains: &Domains, at: &str) -> Value {
    let id = domains["bank"].fleet.column::<String>("SELECT id::text FROM staffel.instances").remove(0);
    domains[at].worker.staffel(&["instances", "show", &id]).json()
}

#[test]
fn several_workers_in_each_domain_finish_every_instance_once() {
    let supplier = Partner::start(async |call| supply(&call));
    let flow = format!("<flow>{}{}{}</flow>", append("x", "."), append("y", "."), append("z", "."));
    let domains = deployed(
        &supplied(&[ASK, ORDER, &flow, ANSWER], &supplier.url(), ""),
        "order = 'risk'\nx = 'risk'\ny = 'vault'",
    );
    let _more: Vec<_> = domains.0.iter().map(|site| site.start_worker(&[])).collect();
    in_parallel(120, 12, |id| assert_eq!(domains["bank"].worker.ask("ask", id, "a"), "a+..."));
    domains.0.iter().for_each(|site| site.fleet.await_completion(120));
    assert_eq!(supplier.calls().len(), 120);
}

#[test]
fn histories_merge_in_the_order_of_cause_and_effect() {
    let steps = [ASK, &append("one", "1"), &append("two", "2"), &append("three", "3"), ANSWER];
    let domains = deployed(&shop(&steps), "one = 'vault'\ntwo = 'risk'\nthree = 'vault'");
    assert_eq!(domains["bank"].worker.ask("ask", 1, ""), "123");
    domains.0.iter().for_each(|site| site.fleet.await_completion(1));
    let shown = show(&domains, "risk");
    let steps = shown["history"].as_array().unwrap().iter();
    let steps: Vec<_> = steps.map(|step| format!("{}@{}", step["activity"], step["domain"]).replace('"', "")).collect();
    assert_eq!(steps.join(" "), "Sale@bank ask@bank one@vault two@risk three@vault answer@bank Sale@bank");
}

#[test]
fn a_token_waits_in_plain_sight_for_a_domain_that_is_cut_off() {
    let flow = format!("<flow><empty name='far'/>{}</flow>", append("near", "!"));
    let mut domains = deployed(&shop(&[OPEN, &flow]), "far = 'vault'\nnear = 'risk'");
    domains.site_mut("vault").cut_off();
    domains["bank"].worker.tell("open", 1, "");
    domains["risk"].fleet.await_count("staffel.history WHERE activity = 'near'", 1);
    domains["bank"].fleet.await_count("staffel.tokens", 1);
    domains["bank"].fleet.await_count("staffel.tokens WHERE activity = 'far' AND waiting_for = 'domain vault'", 1);
    domains.site_mut("vault").restore();
    domains.0.iter().for_each(|site| site.fleet.await_completion(1));
}

#[test]
fn a_document_larger_than_a_broker_s_message_crosses_whole() {
    let double = set_text("concat($item.body/s:text, $item.body/s:text)");
    let measure = set_text("string-length($item.body/s:text)").replace("<assign>", "<assign name='measure'>");
    let domains = deployed(&shop(&[ASK, &double, &measure, ANSWER]), "measure = 'risk'");
    assert_eq!(domains["bank"].worker.ask("ask", 1, &"x".repeat(9_000_000)), "18000000");
}

#[test]
fn an_instance_of_a_retired_version_still_moves_between_domains() {
    let steps = [OPEN, &append("one", "1"), ADD, &append("two", "2"), CLOSE];
    let domains = deployed(&shop(&steps), "one = 'risk'\ntwo = 'vault'");
    let bank = &domains["bank"].worker;
    bank.tell("open", 1, "");
    bank.staffel(&["undeploy", "shop"]).succeed();
    bank.tell("add", 1, "+");
    assert_eq!(bank.ask("close", 1, ""), "1+2");
    domains.0.iter().for_each(|site| site.fleet.await_completion(1));
}

#[test]
fn a_parcel_that_cannot_be_taken_is_parked_until_it_is_replayed() {
    let round = |name| format!("{ADD}<empty name='{name}'/>").replace("name=\"add\"", "");
    let steps = [OPEN, "<empty name='first'/>", &round("second"), CLOSE];
    let domains = deployed(&shop(&steps), "first = 'risk'\nsecond = 'risk'");
    let (bank, risk) = (&domains["bank"], &domains["risk"]);
    bank.worker.tell("open", 1, "");
    bank.fleet.await_count("staffel.tokens WHERE waiting_for = 'message'", 1);
    let flip = "UPDATE staffel_private.instance SET state = set_byte(state, 0, 255 - get_byte(state, 0))";
    risk.fleet.query(flip, &[]);
    bank.worker.tell("add", 1, "+");
    risk.fleet.await_count("staffel.poisoned WHERE kind = 'arrival' AND error LIKE '%format%'", 1);
    eventually("its sender has forgotten it", || bank.fleet.count("staffel_private.outbox") == 0);

    risk.fleet.query(flip, &[]);
    risk.worker.staffel(&["poison", "replay", "--all"]).succeed();
    assert_eq!(bank.worker.ask("close", 1, ""), "+");
    [bank, risk].iter().for_each(|site| site.fleet.await_completion(1));
}

/// The shop's service is in `bank`, the supplier's in `risk`, and the process ends in `vault`.
fn two_services(activities: &[&str]) -> Domains {
    let domains = Domains::connected(&ALL);
    let placement = placement("").replace("Shop = 'bank'", "Shop = 'bank'\nSupplier = 'risk'");
    domains["bank"]
        .deploy_placed(&wholesaler(activities), &placement.replace("home = 'bank'", "home = 'vault'"))
        .unwrap();
    domains
}

fn trade(operation: &str, attributes: &str, initiate: &str) -> String {
    format!(
        r#"<receive partnerLink="trade" operation="{operation}" variable="extra" {attributes}>
        <correlations><correlation set="order" initiate="{initiate}"/></correlations></receive>"#
    )
}

#[test]
fn a_message_finds_an_instance_that_another_domain_started_though_it_comes_first() {
    let reply = r#"<reply partnerLink="trade" operation="order" variable="item"/>"#;
    let domains = two_services(&[OPEN, &trade("notify", "", "no"), &trade("order", "", "no"), reply]);
    let risk = &domains["risk"].worker;
    in_parallel(20, 4, |id| {
        assert_eq!(risk.json("Supplier", "notify", &item(id, "")).send().status, 202);
        domains["bank"].worker.tell("open", id, &format!("of {id}"));
        assert_eq!(risk.json("Supplier", "order", &item(id, "")).send().json(), item(id, &format!("of {id}")));
    });
    domains.0.iter().for_each(|site| site.fleet.await_completion(20));
}

#[test]
fn start_messages_with_one_key_meet_in_one_instance_from_two_domains() {
    let starts =
        [OPEN.replace(r#"initiate="yes""#, r#"initiate="join""#), trade("notify", r#"createInstance="yes""#, "join")];
    let both = set_text("concat($item.body/s:text, $extra.body/s:text)");
    let domains = two_services(&[&format!("<flow>{}</flow>", starts.concat()), &both, CLOSE]);
    let (bank, risk) = (&domains["bank"].worker, &domains["risk"].worker);
    let open = |id, text| _ = bank.tell("open", id, text);
    let notify = |id, text| assert_eq!(risk.json("Supplier", "notify", &item(id, text)).send().status, 202);
    in_parallel(24, 6, |id| {
        match id % 4 {
            0 => {
                open(id, "a");
                notify(id, "1");
            }
            1 => {
                notify(id, "1");
                open(id, "a");
            }
            _ => std::thread::scope(|scope| {
                scope.spawn(|| open(id, "a"));
                notify(id, "1");
            }),
        }
        // Each of these must wait for the end of the instance that holds the key, and then start the next.
        notify(id, "2");
        notify(id, "3");
        assert_eq!(bank.ask("close", id, ""), "a1");
        for text in ["b2", "c3"] {
            open(id, &text[..1]);
            assert_eq!(bank.ask("close", id, ""), text);
        }
    });
    for site in &domains.0 {
        site.fleet.await_completion(72);
        assert_eq!(site.fleet.count("staffel.unmatched"), 0);
    }
}

#[test]
fn a_message_that_loses_the_race_for_a_set_stays_stored() {
    let add = r#"<receive partnerLink="client" operation="add" variable="item">
        <correlations><correlation set="order" initiate="join"/></correlations></receive>"#;
    let start = r#"<receive partnerLink="client" operation="open" variable="item" createInstance="yes"/>"#;
    let domains = two_services(&[start, &format!("<flow>{add}{}</flow>", trade("notify", "", "join"))]);
    let (bank, risk) = (&domains["bank"], &domains["risk"]);
    let notify = |id| assert_eq!(risk.worker.json("Supplier", "notify", &item(id, "")).send().status, 202);
    bank.worker.tell("add", 1, "");
    notify(2);
    bank.worker.tell("open", 0, "");
    let count = |rows: &str| bank.fleet.count(rows) + risk.fleet.count(rows);
    eventually("one has been taken", || count("staffel.history WHERE kind = 'receive' AND event = 'completed'") == 2);
    bank.worker.tell("add", 2, "");
    notify(1);
    bank.fleet.await_count("staffel.instances WHERE status = 'completed'", 1);
    eventually("the other two are stored", || count("staffel.unmatched") == 2);
}

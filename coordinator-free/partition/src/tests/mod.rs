//! Placements, refusals and forecasts, through the crate's public functions.

mod confinement;
mod history;
mod links;
mod queues;

use std::collections::BTreeSet;

use expect_test::{Expect, expect};
use staffel_bpel::placement::{Placement, ProcessPlacement};

use crate::fixture::{Generator, assign, call, read, sources};
use crate::{Domains, partition, report, shuffle};

const THREE: &str = r#"
    domains.a.services = ["Front"]
    domains.b.services = ["Service0"]
    domains.c.services = ["Service1", "Unused"]"#;

fn place(body: &str, settings: &str, domains: &str) -> ProcessPlacement {
    let placement = partition(&read(&sources(3, body, settings)), &Domains::parse(domains).unwrap(), 0).unwrap();
    placement.processes["P"].clone()
}

/// The report, or the refusal.
fn check(body: &str, settings: &str, domains: &str, expected: Expect) {
    let (bundle, domains) = (read(&sources(3, body, settings)), Domains::parse(domains).unwrap());
    let told = partition(&bundle, &domains, 0).map(|placement| report(&bundle, &domains, &placement).to_string());
    expected.assert_eq(&told.unwrap_or_else(|problems| problems.join("\n")));
}

fn chain() -> String {
    call("first", 0, 0, 1) + &call("second", 1, 1, 0)
}

#[test]
fn a_chain_passes_its_document_straight_on() {
    check(
        &chain(),
        "variables.v0.bytes = 100_000\nvariables.v1.bytes = 100_000",
        THREE,
        expect![[r#"
            P: expected for one instance, split and with one central engine in a
              border  messages   bytes  central messages  central bytes
              a -> b      1.00  100000              1.00         100000
              a -> c      0.00       0              1.00         100000
              b -> a      0.00       0              1.00         100000
              b -> c      1.00  100000              0.00              0
              c -> a      1.00  100000              1.00         100000
              total       3.00  300000              4.00         400000
              Split, it also sends 2.00 small notices of its end.
              a sees v0, v2
              b sees v0, v1
              c sees v0, v1"#]],
    );
}

#[test]
fn a_value_goes_once_to_each_domain_however_often_it_is_read() {
    let calls = call("first", 0, 0, 1) + &call("again", 0, 0, 1);
    let body = format!(r#"<while name="loop"><condition>$v1.text</condition><sequence>{calls}</sequence></while>"#);
    check(
        &body,
        "variables.v0.bytes = 5000\nactivities.loop.iterations = 50",
        THREE,
        expect![[r#"
            P: expected for one instance, split and with one central engine in a
              border  messages  bytes  central messages  central bytes
              a -> b      1.00   5000            100.00         500000
              b -> a      1.00      0            100.00          10000
              total       2.00   5000            200.00         510000
              Split, it also sends 1.00 small notices of its end.
              a sees v0, v2
              b sees v0, v1"#]],
    );
}

#[test]
fn a_variable_that_parallel_branches_write_is_lent() {
    let body = format!("<flow>{}{}</flow>", call("one", 0, 0, 1), call("other", 1, 0, 1));
    check(
        &body,
        "variables.v1 = { bytes = 7000, home = 'b' }",
        THREE,
        expect![[r#"
            P: expected for one instance, split and with one central engine in a
              border  messages  bytes  central messages  central bytes
              a -> b      1.00    100              1.00            100
              a -> c      1.00    100              1.00            100
              b -> a      0.00      0              1.00           7000
              b -> c      2.00   7000              0.00              0
              c -> a      1.00      0              1.00           7000
              c -> b      3.00   7000              0.00              0
              total       8.00  14200              4.00          14200
              Split, it also sends 2.00 small notices of its end.
              a sees v0, v2
              b sees v0, v1
              c sees v0, v1"#]],
    );
}

#[test]
fn a_light_activity_moves_to_the_larger_value() {
    let body = call("first", 0, 0, 1) + &assign("between", 1, 2) + &call("second", 1, 2, 0);
    assert_eq!(place(&body, "variables.v1.bytes = 9000", THREE).activities["between"], "b");
    assert_eq!(place(&body, "activities.second.bytes.inputVariable = 9000", THREE).activities["between"], "c");
    let confined = "variables.v1.bytes = 9000\nvariables.v2.confined_to = ['c']";
    assert_eq!(place(&body, confined, THREE).activities["between"], "c");
    assert_eq!(place(&body, "activities.between.home = 'a'", THREE).activities["between"], "a");
}

#[test]
fn providers_are_chosen_by_policy_then_by_number_then_by_cost() {
    let domains = r#"
        domains.a.services = ["Front"]
        domains.b = { services = ["Service0"], policies.Service0 = [["signed"], ["sealed"]], policy = ["eu"] }
        domains.c = { services = ["Service0", "Service1"], cost = 9 }
        domains.d = { services = ["Service0", "Service1"], cost = 9, cost_to.a = 2 }"#;
    let homes = |body: &str, settings: &str| {
        ["first", "second"].map(|it| place(body, settings, domains).activities[it].clone())
    };
    assert_eq!(homes(&chain(), ""), ["d", "d"]);
    assert_eq!(homes(&chain(), "partners.p0.requires = ['eu', 'sealed']"), ["b", "d"]);

    let twice = call("first", 0, 0, 1) + &call("second", 0, 1, 0);
    assert_eq!(homes(&twice, "activities.second.home = 'c'"), ["c", "c"]);
    let apart =
        "activities.second.home = 'c'\nactivities.first.requires = ['eu']\npartners.p0.one_service_only = false";
    assert_eq!(homes(&twice, apart), ["b", "c"]);
}

#[test]
fn refusals_name_their_cause() {
    check(
        &call("lost", 5, 0, 0),
        "",
        THREE,
        expect![[r#"
            no domain offers the service `Service5`, which `lost` (p.bpel:5) calls; add it to the `services` of a domain, or give the partner link `p5` a `home`
            these `services` match none of the bundle's: `Unused` in `c`"#]],
    );
    check(
        "",
        "",
        "domains.a.services = []",
        expect![
            "no domain offers the service `Front`, which the process `P` provides; add it to the `services` of a domain"
        ],
    );
    check(
        "",
        "activities.start.home = 'z'\nvariables.v1.confined_to = ['y']",
        THREE,
        expect![[r#"
        `confined_to` of the variable `v1` names the unknown domain `y`; the domains are `a`, `b`, `c`
        staffel.toml:1 names the unknown domain `z`; the domains are `a`, `b`, `c`"#]],
    );
    check(
        "",
        "activities.answer.home = 'b'",
        THREE,
        expect![[r#"
        these cannot all hold:
          - `Front`, which the process `P` provides, is offered only in `a`
          - `answer` (p.bpel:5) stays with `Front`, which it serves
          - staffel.toml:1 fixes `answer` (p.bpel:5) in `b`"#]],
    );
    check(
        &chain(),
        "variables.v1.confined_to = ['b']",
        THREE,
        expect![[r#"
        these cannot all hold:
          - `v1` is confined to `b`, and `second` (p.bpel:5) uses it
          - `Service1`, which `second` (p.bpel:5) calls, is offered only in `c`"#]],
    );
    check(
        &chain(),
        "partners.p1.requires = [['eu'], ['uk', 'signed']]",
        THREE,
        expect!["`second` (p.bpel:5) requires [eu] or [signed, uk] of `Service1`, which it lacks in `c`"],
    );
    let twice = call("first", 0, 0, 1) + &call("second", 0, 1, 0);
    check(
        &twice,
        "activities.first.home = 'b'\nactivities.second.home = 'c'",
        THREE,
        expect![[r#"
        these cannot all hold:
          - staffel.toml:1 fixes `first` (p.bpel:5) in `b`
          - `first` (p.bpel:5) and `second` (p.bpel:5) share the partner link `p0`, which has one home unless `one_service_only = false`
          - staffel.toml:2 fixes `second` (p.bpel:5) in `c`"#]],
    );
    let throw = r#"<throw name="oops" faultName="t:f" faultVariable="v1"/>"#;
    check(
        throw,
        "variables.v1.confined_to = ['b']",
        THREE,
        expect![[r#"
        these cannot all hold:
          - `Front`, which the process `P` provides, is offered only in `a`
          - `v1` is confined to `b`, and `oops` (p.bpel:5) may throw it to a caller of `Front`"#]],
    );
}

#[test]
fn a_wrong_domains_file_is_refused() {
    let files = [
        "",
        "\n[domains.a]\nservice = []",
        "[domains.'a b']",
        "domains.a.cost = -1",
        "domains.a.cost_to.b = 1",
        "domains.a.policies.S = []",
        "domains.a.policy = 1",
    ];
    expect![[r#"
        there must be 1 to 64 domains, each under [domains.NAME], not 0
        line 3: unknown field `service`, expected one of `services`, `policy`, `policies`, `cost`, `cost_to`
        "a b" cannot name a domain: use up to 63 letters, digits, `-`, `_` and `.`
        a cost of the domain `a` must be a number from 0 to 10^12, not -1
        `cost_to` of `a` names the unknown domain `b`; the domains are `a`
        the domain `a` has a policy for `S`, which is not among its `services`
        line 1: a policy is a list such as ["eu", "encrypted"], or a list of such lists"#]]
    .assert_eq(&files.map(|file| Domains::parse(file).unwrap_err()).join("\n"));
}

#[test]
fn a_shuffle_is_legal_and_reaches_everywhere_else() {
    let (bundle, domains) =
        (read(&sources(3, &chain(), "variables.v1.confined_to = ['b', 'c']")), Domains::parse(THREE).unwrap());
    let all: Vec<_> = (0..40).map(|seed| shuffle(&bundle, &domains, seed).unwrap()).collect();
    let homes = |of: &dyn Fn(&ProcessPlacement) -> &String| {
        BTreeSet::from_iter(all.iter().map(|it| of(&it.processes["P"]).as_str())).into_iter().collect::<String>()
    };
    assert_eq!([homes(&|it| &it.activities["start"]), homes(&|it| &it.activities["answer"])], ["a", "a"]);
    assert_eq!([homes(&|it| &it.activities["first"]), homes(&|it| &it.variables["v1"])], ["bc", "bc"]);
    assert_eq!([homes(&|it| &it.home), homes(&|it| &it.variables["v0"])], ["abc", "abc"]);
}

#[test]
fn one_seed_gives_one_file_that_reads_back() {
    let (sources, domains) = Generator { random: fastrand::Rng::with_seed(5), variables: 10, domains: 5 }.case(60);
    let bundle = read(&sources);
    let placement = partition(&bundle, &domains, 7).unwrap();
    assert_eq!(partition(&bundle, &domains, 7).unwrap(), placement);
    assert!(placement.resolve(&bundle).is_ok());
    let saved = format!("\u{feff}{}", placement.to_toml(&bundle).replace('\n', "\r\n"));
    assert_eq!(Placement::parse(&saved), Ok(placement));
    assert!(
        Placement::parse("domains = []\n\nservice = 1").unwrap_err().starts_with("line 3: unknown field `service`")
    );
}

#[test]
fn only_domains_that_hold_something_are_listed() {
    let domains = Domains::parse(THREE).unwrap();
    let bundle = read(&sources(3, &call("only", 1, 0, 0), ""));
    assert_eq!(partition(&bundle, &domains, 0).unwrap().domains, ["a", "c"]);
    assert_eq!(shuffle(&bundle, &domains, 0).unwrap().domains, ["a", "b", "c"]);
}

#[test]
fn a_service_needs_no_domain_if_it_is_not_called_or_its_link_has_a_home() {
    let front = "domains.a.services = ['Front']\n[domains.b]";
    assert_eq!(place("", "", front).home, "a");
    assert_eq!(place(&call("far", 5, 0, 0), "partners.p5.home = 'b'", front).activities["far"], "b");
}

#[test]
fn the_report_says_which_of_several_domains_provides_a_service() {
    check(
        &call("only", 0, 0, 0),
        "",
        "domains.a.services = ['Front']\ndomains.b.services = ['Front', 'Service0']",
        expect![[r#"
            P runs in b, and nothing crosses a border.
              b sees v0, v1, v2

            Front is listed in a and b, but only b will offer it."#]],
    );
}

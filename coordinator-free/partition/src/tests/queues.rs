//! Allocating the fragments of rules.

use expect_test::{Expect, expect};
use staffel_bpel::placement::Placement;
use staffel_rules::Optimisation;

use crate::{Domains, Flow, Method, allocate};

const TWO: &str = "[domains.east]\n[domains.west]";
/// Two pipelines that have nothing in common.
const PIPELINES: &str = "
    create queue a1; create queue a2; create queue b1; create queue b2;
    create rule a for a1 enqueue message . into a2; create rule b for b1 enqueue message . into b2;";

/// Each flow is a queue, the one that its messages came from, and their number.
fn check(rules: &str, domains: &str, flows: &[(&str, Option<&str>, u64)], expected: Expect) {
    let (application, problems) = staffel_rules::read("test", &[("test.rules", rules)], Optimisation::Full);
    assert!(problems.is_empty(), "{problems:?}");
    let flows = Vec::from_iter(flows.iter().map(|&(queue, from, count)| Flow {
        queue: queue.into(),
        from: from.map(String::from),
        count,
        bytes: 100 * count,
        handled_bytes: 100 * count,
    }));
    let method = Method::Cheapest { flows: (!flows.is_empty()).then_some(&flows), seed: 0 };
    let allocation = allocate(&application, &Domains::parse(domains).unwrap(), method, &mut Placement::default());
    expected.assert_eq(&allocation.map_or_else(|problems| problems.join("\n"), |it| it.to_string()));
}

#[test]
fn independent_pipelines_get_a_domain_each() {
    let flows = [("a1", None, 500), ("a2", Some("a1"), 500), ("b1", None, 500), ("b2", Some("b1"), 500)];
    check(
        PIPELINES,
        TWO,
        &flows,
        expect![[r#"
        The queues, in fragments that share no slice:
          a1 (25% of the load): in west
          a2 (25% of the load): in west
          b1 (25% of the load): in east
          b2 (25% of the load): in east
          Load: east 50%, west 50%. 0% of the messages cross a border."#]],
    );
}

#[test]
fn with_nothing_measured_a_pinned_queue_draws_the_others_to_it() {
    check(
        PIPELINES,
        "[domains.east]\n[domains.west]\nservices = ['b2']",
        &[],
        expect![[r#"
        The queues, in fragments that share no slice:
          a1: in west
          a2: in west
          b1: in west
          b2: in west"#]],
    );
}

#[test]
fn a_hot_queue_that_reads_slices_by_two_keys_stays_whole() {
    let rules = "create queue hot; create queue out; create slicing s on hot key /m/@a;
                 create rule r for hot enqueue message qs:slice(/m/@b, 's') into out;";
    check(
        rules,
        TWO,
        &[("hot", None, 1000), ("out", Some("hot"), 10)],
        expect![[r#"
        The queues, in fragments that share no slice:
          hot (99% of the load): in west
            It cannot be split: `hot` has slices with different keys: `/m/@a` and `/m/@b`.
          out (1% of the load): in east
          Load: east 1%, west 99%. 1% of the messages cross a border."#]],
    );
}

#[test]
fn queues_that_share_a_slice_cannot_be_pinned_apart() {
    let rules = "create queue one; create queue other; create slicing s on one, other key /m/@a;";
    check(
        rules,
        "domains.east.services = ['one']\ndomains.west.services = ['other']",
        &[],
        expect![
            "queues that share slices stay together, but `one` must live in `east`, and `other` must live in `west`"
        ],
    );
}

//! Forecasts for flows with links.

use super::THREE;
use crate::fixture::{assign, call, read, sources};
use crate::{Domains, Forecast, partition, report};

const CONDITION: &str = "<transitionCondition>$v0.text</transitionCondition>";

/// In a sequence whose name is `after` and the entering links. A leaving link comes with its transition condition.
fn linked(activity: &str, entering: &[&str], leaving: &[(&str, &str)]) -> String {
    let wrap = |tag: &str, all: String| if all.is_empty() { all } else { format!("<{tag}>{all}</{tag}>") };
    let targets = entering.iter().map(|link| format!(r#"<target linkName="{link}"/>"#));
    let sources = leaving.iter().map(|(link, condition)| format!(r#"<source linkName="{link}">{condition}</source>"#));
    format!(
        r#"<sequence name="after{}">{}{}{activity}</sequence>"#,
        entering.concat(),
        wrap("targets", targets.collect()),
        wrap("sources", sources.collect())
    )
}

fn forecast(links: &[&str], branches: &[String], settings: &str) -> Forecast {
    let links: String = links.iter().map(|link| format!(r#"<link name="{link}"/>"#)).collect();
    let body = format!(r#"<flow name="flow"><links>{links}</links>{}</flow>"#, branches.concat());
    let bundle = read(&sources(3, &body, &format!("activities.flow.home = 'a'\n{settings}")));
    let domains = Domains::parse(THREE).unwrap();
    report(&bundle, &domains, &partition(&bundle, &domains, 0).unwrap()).processes.remove(0)
}

#[test]
fn a_join_that_may_fail_is_at_its_flow_however_likely_it_is_to_hold() {
    let goes_straight_on = |first: String| {
        let branches = [first, linked(&call("second", 1, 0, 2), &["l"], &[])];
        let settings = "links.l.probability = 1\nactivities.after.home = 'b'\nactivities.afterl.home = 'c'";
        let borders = forecast(&["l"], &branches, settings).borders;
        borders.iter().any(|border| (border.from.as_str(), border.to.as_str()) == ("b", "c"))
    };
    let first = |condition| linked(&call("first", 0, 0, 1), &[], &[("l", condition)]);
    assert!(goes_straight_on(first("")));
    assert!(!goes_straight_on(first(CONDITION)));
    assert!(!goes_straight_on(format!("<scope>{}</scope>", first(""))));
    assert!(!goes_straight_on(format!("<if><condition>true()</condition>{}</if>", first(""))));
}

#[test]
fn a_value_that_either_of_two_branches_writes_is_sent_whenever_it_is_read() {
    let opposite = "<transitionCondition>not($v0.text)</transitionCondition>";
    let branches = [
        linked("<empty/>", &[], &[("yes", CONDITION), ("no", opposite)]),
        linked(&call("one", 0, 0, 1), &["yes"], &[("x", "")]),
        linked(&call("other", 0, 0, 1), &["no"], &[("y", "")]),
        linked(&assign("reader", 1, 2), &["x", "y"], &[]),
    ];
    let settings = "activities.reader.home = 'a'\nvariables.v1 = { bytes = 1000, home = 'b' }";
    let borders = forecast(&["yes", "no", "x", "y"], &branches, settings).borders;
    assert_eq!(borders.iter().find(|border| border.from == "b").unwrap().split.bytes, 1000.0);
}

//! Parameters from history.

use std::collections::BTreeMap;

use super::THREE;
use crate::fixture::{read, sources};
use crate::{Domains, History, StepCount, partition, report};

/// An activity, its kind, an event and how often that happened.
type Line<'l> = (&'l str, &'l str, &'l str, u64);

/// The expected runs, and the parameters of activities that were not measured.
fn learn(body: &str, settings: &str, instances: u64, lines: &[Line]) -> (BTreeMap<String, f64>, Vec<String>) {
    let (mut bundle, domains) = (read(&sources(1, body, settings)), Domains::parse(THREE).unwrap());
    let steps = lines.iter().map(|&(activity, kind, event, count)| StepCount {
        activity: activity.into(),
        kind: kind.into(),
        line: 0,
        event: event.into(),
        count,
    });
    let mut unmeasured =
        History { instances, steps: steps.collect(), sizes: Vec::new() }.teach(&mut bundle.processes[0]);
    assert_eq!(unmeasured.pop().unwrap(), "variables.v0.bytes");
    (report(&bundle, &domains, &partition(&bundle, &domains, 0).unwrap()).processes.remove(0).runs, unmeasured)
}

#[test]
fn history_replaces_what_was_stated() {
    let body = r#"
        <while name="loop"><condition>$v0.text</condition>
          <if name="if"><condition>$v0.text</condition><empty name="often"/><else><empty name="seldom"/></else></if>
        </while>
        <flow><links><link name="l"/></links>
          <empty name="source"><sources><source linkName="l"><transitionCondition>$v0.text</transitionCondition></source></sources></empty>
          <sequence name="target"><targets><target linkName="l"/></targets><empty name="inside"/></sequence>
        </flow>"#;
    let lines = [
        ("start", "receive", "completed", 10),
        ("often", "empty", "completed", 45),
        ("seldom", "empty", "completed", 5),
        ("source", "empty", "completed", 10),
        ("target", "sequence", "skipped", 7),
        ("inside", "empty", "completed", 2),
        ("inside", "empty", "faulted", 1),
        ("answer", "reply", "completed", 9),
    ];
    let (runs, unmeasured) = learn(body, "activities.loop.iterations = 99", 10, &lines);
    assert_eq!(["if", "often", "seldom", "inside", "answer"].map(|name| runs[name]), [5.0, 4.5, 0.5, 0.3, 0.9]);
    assert_eq!(unmeasured, [""; 0]);
}

const LOOP: &str = r#"<while name="loop"><condition>$v0.text</condition><empty name="inc"/></while>"#;

fn four_instances(other_branch: &str, settings: &str, small: u64, inc: u64) -> ([f64; 3], Vec<String>) {
    let body = format!(r#"<if name="big"><condition>$v0.text</condition>{LOOP}{other_branch}</if>"#);
    let counts = [("start", "receive", 4), ("inc", "empty", inc), ("small", "empty", small), ("answer", "reply", 4)];
    let (runs, unmeasured) =
        learn(&body, settings, 4, &counts.map(|(name, kind, count)| (name, kind, "completed", count)));
    (["loop", "small", "inc"].map(|name| runs[name]), unmeasured)
}

#[test]
fn a_branch_has_the_runs_that_its_siblings_leave() {
    assert_eq!(four_instances(r#"<else><empty name="small"/></else>"#, "", 3, 3), ([0.25, 0.75, 0.75], vec![]));
}

#[test]
fn what_cannot_be_inferred_stays_and_is_named() {
    let second = r#"<elseif><condition>$v0.text</condition><empty name="small"/></elseif>"#;
    assert_eq!(four_instances(second, "", 4, 0), ([0.0, 1.0, 0.0], vec![]));

    let stated = "activities.big.branches = [0.2, 0.2]\nactivities.loop.iterations = 8";
    let (runs, unmeasured) = four_instances(second, stated, 2, 3);
    assert_eq!(runs, [0.125, 0.5, 1.0]);
    assert_eq!(unmeasured, ["activities.big.branches", "activities.loop.iterations"]);
}

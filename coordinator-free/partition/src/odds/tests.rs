//! Probabilities against enumeration, and against examples worked by hand.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::*;
use crate::fixture::{read, sources};

fn runs(body: &str, settings: &str) -> (BTreeMap<String, f64>, bool) {
    let bundle = read(&sources(1, body, settings));
    let tree = Tree::of(&bundle.processes[0]);
    let odds = Odds::of(&tree);
    (
        tree.outline.nodes.iter().map(|node| node.key.clone()).zip(odds.counts.iter().map(|it| it.runs)).collect(),
        odds.are_exact,
    )
}

#[track_caller]
fn check(body: &str, settings: &str, expected: &[(&str, f64)]) {
    let (runs, are_exact) = runs(body, settings);
    assert!(are_exact);
    expected.iter().for_each(|(name, count)| assert!((runs[*name] - count).abs() < 1e-9, "{name}: {runs:?}"));
}

/// Activities `a0`, `a1` and so on, and the links `l0`, `l1` and so on, each with its source, target and condition.
fn flow(joins: &[String], links: &[(usize, usize, String)]) -> String {
    let mut ends = vec![[String::new(), String::new()]; joins.len()];
    for (index, (source, target, condition)) in links.iter().enumerate() {
        ends[*target][0] += &format!(r#"<target linkName="l{index}"/>"#);
        ends[*source][1] +=
            &format!(r#"<source linkName="l{index}"><transitionCondition>{condition}</transitionCondition></source>"#);
    }
    let wrap =
        |tag: &str, inner: &str| if inner.is_empty() { String::new() } else { format!("<{tag}>{inner}</{tag}>") };
    let activities = ends.iter().zip(joins).enumerate().map(|(index, ([targets, sources], join))| {
        let targets = wrap("targets", &(wrap("joinCondition", join) + targets));
        format!(r#"<empty name="a{index}">{targets}{}</empty>"#, wrap("sources", sources))
    });
    let declared: String = (0..links.len()).map(|index| format!(r#"<link name="l{index}"/>"#)).collect();
    format!("<flow>{}{}</flow>", wrap("links", &declared), activities.rev().collect::<String>())
}

fn own_condition(link: usize) -> String {
    format!("$v0.text = {link}")
}

#[test]
fn a_join_condition_is_exact_where_its_terms_overlap() {
    let joins = ["", "", "", "$l0 and ($l1 or not($l2))"].map(String::from);
    let body = flow(&joins, &[0, 1, 2].map(|link| (link, 3, own_condition(link))));
    check(
        &body,
        "links.l0.probability = 0.5\nlinks.l1.probability = 0.3\nlinks.l2.probability = 0.1",
        &[("a3", 0.465)],
    );
}

type Join = Box<dyn Fn(&[bool]) -> bool>;

fn random_join(links: &[usize], random: &mut Rng) -> (String, Join) {
    let (text, holds): (String, Join) = match *links {
        [link] => (format!("$l{link}"), Box::new(move |statuses| statuses[link])),
        _ => {
            let (left, right) = links.split_at(random.usize(1..links.len()));
            let ((left, one), (right, other)) = (random_join(left, random), random_join(right, random));
            match random.u8(..5) {
                0 | 1 => (format!("({left} and {right})"), Box::new(move |it| one(it) && other(it))),
                2 | 3 => (format!("({left} or {right})"), Box::new(move |it| one(it) || other(it))),
                _ => (format!("({left} != {right})"), Box::new(move |it| one(it) != other(it))),
            }
        }
    };
    if random.u8(..4) == 0 { (format!("not({text})"), Box::new(move |it| !holds(it))) } else { (text, holds) }
}

#[test]
fn correlated_links_agree_with_enumeration() {
    const ACTIVITIES: usize = 7;
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        let mut pairs: Vec<_> = (0..ACTIVITIES).flat_map(|to| (0..to).map(move |from| (from, to))).collect();
        random.shuffle(&mut pairs);
        let links: Vec<_> =
            pairs.iter().take(11).enumerate().map(|(link, (from, to))| (*from, *to, own_condition(link))).collect();
        let chances: Vec<_> = links.iter().map(|_| f64::from(random.u8(1..10)) / 10.0).collect();
        let (texts, joins): (Vec<String>, Vec<Join>) = (0..ACTIVITIES)
            .map(|activity| match Vec::from_iter((0..links.len()).filter(|link| links[*link].1 == activity)) {
                incoming if incoming.is_empty() => (String::new(), Box::new(|_: &[bool]| true) as Join),
                incoming => random_join(&incoming, &mut random),
            })
            .unzip();

        let mut expected = [0.0; ACTIVITIES];
        for outcome in 0..1 << links.len() {
            let holds = |link: usize| outcome >> link & 1 == 1;
            let weight: f64 =
                chances.iter().enumerate().map(|(link, it)| if holds(link) { *it } else { 1.0 - it }).product();
            let mut statuses = vec![false; links.len()];
            for (activity, join) in joins.iter().enumerate() {
                if join(&statuses) {
                    expected[activity] += weight;
                    (0..links.len())
                        .filter(|link| links[*link].0 == activity)
                        .for_each(|link| statuses[link] = holds(link));
                }
            }
        }
        let settings: String =
            chances.iter().enumerate().map(|(link, it)| format!("links.l{link}.probability = {it}\n")).collect();
        let names = [0, 1, 2, 3, 4, 5, 6].map(|activity| format!("a{activity}"));
        let body = flow(&texts, &links);
        check(&body, &settings, &Vec::from_iter(names.iter().map(String::as_str).zip(expected)));

        let bundle = read(&sources(1, &body, &settings));
        let tree = Tree::of(&bundle.processes[0]);
        let sampled = count(&tree, &moments(&tree), &mut Sampled::default());
        assert!(
            sampled.iter().zip(Odds::of(&tree).counts).all(|(sampled, exact)| (sampled.runs - exact.runs).abs() < 0.02)
        );
    }
}

#[test]
fn a_tangle_of_links_is_sampled() {
    let mut random = Rng::with_seed(1);
    let pairs = (4..300).flat_map(|to| (0..4).map(move |lane| (lane, to)));
    let links: Vec<_> = pairs
        .enumerate()
        .map(|(link, (lane, to))| (random.usize(..to / 4) * 4 + lane, to, own_condition(link)))
        .collect();
    let (runs, are_exact) = runs(&flow(&vec![String::new(); 300], &links), "");
    assert!(!are_exact);
    assert!((runs["a4"] - 15.0 / 16.0).abs() < 0.02 && runs["answer"] == 1.0);
}

#[test]
fn opposite_and_exclusive_conditions_never_hold_together() {
    let joins = ["", "", "", "$l2 and $l3"].map(String::from);
    let diamond = |one: &str, other: &str| {
        flow(&joins, &[(0, 1, one.into()), (0, 2, other.into()), (1, 3, "true()".into()), (2, 3, "true()".into())])
    };
    let stated = "links.l0.probability = 0.2\n";
    check(&diamond("$v0.text &lt; 5", "$v0.text>=5"), stated, &[("a2", 0.8), ("a3", 0.0)]);
    check(&diamond("$v0.text", "not($v0.text)"), stated, &[("a2", 0.8), ("a3", 0.0)]);
    check(&diamond("$v0.text", "$v0.text"), stated, &[("a2", 0.2), ("a3", 0.2)]);
    check(&diamond("$v0.text = 1", "$v0.text = 2"), stated, &[("a2", 0.5), ("a3", 0.1)]);
    let exclusive = "links.l0.probability = 0.2\nactivities.a0.exclusive_links = true";
    check(&diamond("$v0.text = 1", "$v0.text = 2"), exclusive, &[("a2", 0.8), ("a3", 0.0)]);
}

#[test]
fn branches_loops_faults_and_handlers_multiply() {
    let body = r#"
        <scope name="scope">
          <faultHandlers><catchAll><empty name="caught"/></catchAll></faultHandlers>
          <compensationHandler><empty name="undo"/></compensationHandler>
          <eventHandlers><onAlarm><repeatEvery>'PT1S'</repeatEvery><scope><empty name="tick"/></scope></onAlarm></eventHandlers>
          <sequence><empty name="shaky"/><empty name="after"/></sequence>
        </scope>
        <if name="if"><condition>$v0.text</condition>
          <while name="while"><condition>$v0.text</condition>
            <forEach counterName="i" parallel="no">
              <startCounterValue>2</startCounterValue><finalCounterValue>4</finalCounterValue>
              <scope><empty name="inner"/></scope>
            </forEach>
          </while>
          <elseif><condition>$v0.text</condition><exit name="exit"/></elseif>
        </if>"#;
    let settings = r#"[activities]
        shaky.success = 0.9
        undo.probability = 0.05
        "onAlarm:9".iterations = 4
        if.branches = [0.4]
        while.iterations = 5"#;
    let expected = [
        ("after", 0.9),
        ("caught", 0.1),
        ("undo", 0.05),
        ("tick", 4.0),
        ("inner", 6.0),
        ("exit", 0.3),
        ("answer", 0.7),
    ];
    check(body, settings, &expected);
}

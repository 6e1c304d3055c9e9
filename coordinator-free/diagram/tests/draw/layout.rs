use std::fs;
use std::path::Path;

use roxmltree::Document;
use staffel_bpel::model::Sources;

use crate::fixture::{central, node, of_class, orders, placed, texts};
use crate::geometry::{Area, check, check_complete};

/// A flow of `count` activities, named `a0` and so on, with these links among them.
fn flow(count: usize, links: &[(usize, usize)]) -> String {
    let (mut declared, mut ends) = (String::new(), vec![(String::new(), String::new()); count]);
    for (from, to) in links {
        declared += &format!("<link name='l{from}-{to}'/>");
        ends[*to].0 += &format!("<target linkName='l{from}-{to}'/>");
        ends[*from].1 += &format!("<source linkName='l{from}-{to}'/>");
    }
    let list =
        |tag: &str, items: &str| if items.is_empty() { String::new() } else { format!("<{tag}>{items}</{tag}>") };
    let activities = ends.iter().enumerate().map(|(index, (targets, sources))| {
        format!("<empty name='a{index}'>{}{}</empty>\n", list("targets", targets), list("sources", sources))
    });
    format!("<flow>{}{}</flow>", list("links", &declared), String::from_iter(activities))
}

#[test]
fn every_structure_and_handler_is_drawn_with_what_selects_it() {
    let bundle = orders(include_str!("structures.xml"));
    let svg = placed(&bundle, [("pay", "bank"), ("count", "stock"), ("pack", "stock"), ("tidy", "bank")]);
    check(&bundle, &svg);
    let svg = Document::parse(&svg).unwrap();
    let conditions: Vec<_> = of_class(svg.root(), "note").flat_map(|note| texts(note, "title")).collect();
    let expected = [
        "$order.id < 10",
        "$order.id < 5",
        "$order.id < 100",
        "until $order.id > 0",
        "else",
        "onMessage client.confirm",
        "$i from 1 to $order.id, until 2 succeed",
        "onAlarm until '2040-01-01'",
        "$i from 1 to 3",
    ];
    assert_eq!(conditions, expected);
    let handlers: Vec<_> = of_class(svg.root(), "handler").map(|handler| texts(handler, "text")[0]).collect();
    assert_eq!(handlers, ["compensationHandler", "onEvent", "onAlarm", "catch", "catchAll", "terminationHandler"]);
}

#[test]
fn links_into_and_out_of_nested_activities_go_around_the_boxes() {
    let bundle = orders(include_str!("links.xml"));
    check(&bundle, &central(&bundle));
}

#[test]
fn a_link_puts_its_target_below_its_source() {
    let pairs = (0..14).flat_map(|from| (0..from).map(move |to| (from, to)));
    let links: Vec<_> = pairs.filter(|(from, to)| (from * 7 + to * 3) % 4 == 0).collect();
    let bundle = orders(&flow(14, &links));
    let svg = central(&bundle);
    check(&bundle, &svg);
    let svg = Document::parse(&svg).unwrap();
    let area = |index| Area::of(node(&svg, &format!("a{index}")));
    assert!(links.iter().all(|(from, to)| area(from).bottom < area(to).top));
}

#[test]
fn links_too_long_to_search_for_still_go_around_the_boxes() {
    let chain = (1..150).map(|to| (to - 1, to));
    let fan = (150..250).map(|to| (0, to));
    let bundle = orders(&flow(250, &Vec::from_iter(chain.chain(fan).chain([(0, 149), (249, 149)]))));
    check(&bundle, &central(&bundle));
}

#[test]
fn the_drawing_grows_in_proportion_to_the_process() {
    let size = |count: usize| {
        let links = (1..count).flat_map(|to| [(to - 1, to), (0, to)]).skip(1);
        let bundle = orders(&flow(count, &Vec::from_iter(links)));
        let svg = central(&bundle);
        check_complete(&bundle, &Document::parse(&svg).unwrap());
        svg.len()
    };
    assert!(size(5000) < 12 * size(500));
}

#[test]
fn the_deepest_nesting_is_drawn() {
    let bundle = orders(&format!("{}<empty/>{}", "<scope>".repeat(190), "</scope>".repeat(190)));
    check(&bundle, &central(&bundle));
}

#[test]
fn all_of_betsys_processes_are_drawn_clear() {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/conformance/betsy");
    if !suite.is_dir() {
        return eprintln!("skipped: there is no betsy suite in {}", suite.display());
    }
    let mut drawn = 0;
    for group in ["basic", "scopes", "structured", "cfpatterns", "errors"] {
        let names = fs::read_dir(suite.join(group)).unwrap().map(|entry| entry.unwrap().file_name());
        for name in names.map(|name| name.into_string().unwrap()).filter(|name| name.ends_with(".bpel")) {
            let (mut sources, mut wanted) = (Sources::default(), vec![format!("{group}/{name}")]);
            while let Some(path) = wanted.pop() {
                if let Some(bytes) = fs::read(suite.join(&path)).ok().filter(|_| !sources.files.contains_key(&path)) {
                    wanted.extend(staffel_bpel::imports(&path, &bytes));
                    sources.files.insert(path, bytes);
                }
            }
            // A few are meant to be refused.
            if let (Some(bundle), _) = staffel_bpel::read(&sources) {
                check(&bundle, &central(&bundle));
                drawn += 1;
            }
        }
    }
    assert!(drawn > 350, "only {drawn} were drawn");
}

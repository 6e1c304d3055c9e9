use std::collections::BTreeSet;

use roxmltree::Document;
use staffel_bpel::placement::DOMAINS_MAX;

use crate::fixture::{central, node, of_class, orders, placed, texts};

/// Outside the legend.
fn crossings(svg: &str) -> Vec<String> {
    let svg = Document::parse(svg).unwrap();
    let crossings = of_class(svg.root(), "process").flat_map(|process| of_class(process, "crossing"));
    crossings.map(|line| line.attribute("data-link").unwrap_or("wire").to_owned()).collect()
}

#[test]
fn each_domain_has_a_colour_of_its_own_and_is_named_on_its_boxes_and_in_the_legend() {
    let names: Vec<_> = (1..DOMAINS_MAX).map(|index| format!("site{index}")).collect();
    let bundle = orders(&String::from_iter(names.iter().map(|name| format!("<empty name='{name}'/>"))));
    let svg = placed(&bundle, names.iter().map(|name| (name.as_str(), name.as_str())));
    let svg = Document::parse(&svg).unwrap();
    let legend = of_class(svg.root(), "legend").next().unwrap();
    let mut fills = BTreeSet::new();
    for name in &names {
        let activity = node(&svg, name);
        let outline = of_class(activity, "box").next().unwrap();
        assert_eq!(activity.attribute("data-domain"), Some(name.as_str()));
        assert_eq!(texts(activity, "text"), ["empty", name, name]);
        let entry = legend.children().find(|entry| entry.attribute("data-domain") == Some(name)).unwrap();
        assert_eq!(texts(entry, "text"), [name, "1 activity"]);
        assert_eq!(of_class(entry, "chip").next().unwrap().attribute("fill"), outline.attribute("stroke"));
        assert!(fills.insert(outline.attribute("fill").unwrap()), "{name} repeats a colour");
    }
}

#[test]
fn the_dark_scheme_covers_each_domain_and_the_light_one_needs_no_style_sheet() {
    let svg = placed(&orders("<empty name='a'/>"), [("a", "bank")]);
    let svg = Document::parse(&svg).unwrap();
    let style = texts(svg.root(), "style")[0].trim();
    assert!(style.starts_with("@media (prefers-color-scheme: dark)") && !style.contains("var("));
    assert!(style.contains(".domain-0 .tint") && style.contains(".domain-1 .tint"));
    assert!(
        of_class(svg.root(), "box").all(|outline| outline.has_attribute("fill") && outline.has_attribute("stroke"))
    );
}

#[test]
fn only_links_between_two_domains_are_marked() {
    let bundle = orders(include_str!("links.xml"));
    assert_eq!(
        crossings(&placed(&bundle, [("ship", "far"), ("close", "far")])),
        ["failed", "ordered", "skip", "checked"]
    );
    assert!(crossings(&central(&bundle)).is_empty());
}

#[test]
fn the_token_passes_through_a_sequence_but_visits_a_scope() {
    let inner = "<empty name='a'/></X><empty/>";
    let crossed = |tag: &str| {
        let bundle = orders(&format!("<X name='outer'>{inner}").replace('X', tag));
        crossings(&placed(&bundle, [("outer", "far"), ("a", "shop")])).len()
    };
    assert_eq!((crossed("sequence"), crossed("scope")), (0, 4));
}

#[test]
fn the_token_goes_on_from_the_end_of_a_branch() {
    let bundle =
        orders("<if><condition>1</condition><empty name='a'/><else><empty name='b'/></else></if><empty name='c'/>");
    // Into each branch, and back to the process's home at the end.
    assert_eq!(crossings(&placed(&bundle, [("a", "far"), ("b", "far"), ("c", "far")])).len(), 3);
}

use roxmltree::Document;
use staffel_bpel::placement::Homes;

use crate::fixture::{central, node, of_class, orders, texts};

#[test]
fn markup_in_conditions_and_names_stays_text() {
    let condition = r#"'</title><script>&"]]>' = 1"#;
    let escaped = condition.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let mut bundle = orders(&format!("<while><condition>{escaped}</condition><empty/></while>"));
    let odd = "a\"><script>&'";
    bundle.name = format!("{odd}\u{1}");
    bundle.processes[0].file = odd.to_owned();
    let svg = staffel_diagram::draw(&bundle, &Homes::central(&bundle, odd), None).unwrap();
    let svg = Document::parse(&svg).unwrap();
    assert!(!svg.descendants().any(|node| node.has_tag_name("script")));
    let note = of_class(svg.root(), "note").next().unwrap();
    assert_eq!((texts(note, "title"), texts(note, "text")), (vec![condition], vec![condition]));
    assert_eq!(node(&svg, "start").attribute("data-domain"), Some(odd));
    assert_eq!(node(&svg, "start").parent().unwrap().attribute("data-file"), Some(odd));
}

#[test]
fn long_names_and_conditions_are_shortened_and_whole_in_the_tooltip() {
    let (name, condition) = (format!("prüfe{}Ende", "Größe".repeat(40)), vec!["$order.id = 1"; 40].join("\n or "));
    let svg = central(&orders(&format!("<while><condition>{condition}</condition><empty name='{name}'/></while>")));
    let svg = Document::parse(&svg).unwrap();
    assert_eq!(texts(node(&svg, &name), "text"), ["empty", "prüfeGrößeGrößeGröß…eGrößeEnde"]);
    assert_eq!(texts(node(&svg, &name), "title"), [format!("empty {name}\nin main\norders.bpel:53")]);
    let note = of_class(svg.root(), "note").next().unwrap();
    assert_eq!(texts(note, "title"), [condition]);
    assert!(matches!(texts(note, "text")[..], ["$order.id = 1 or $order.id = 1", _, last] if last.contains('…')));
}

#[test]
fn an_unknown_process_is_refused_with_the_known_ones() {
    let bundle = orders("");
    let error = staffel_diagram::draw(&bundle, &Homes::central(&bundle, "main"), Some("Order")).unwrap_err();
    assert_eq!(error.to_string(), "the bundle has no process `Order`; it has `Orders`");
}

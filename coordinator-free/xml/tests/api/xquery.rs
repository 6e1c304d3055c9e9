use staffel_xml::Language;

use crate::xpath2::{check, expression};

#[test]
fn the_language() {
    check(Language::XQuery1, include_str!("xquery.txt"));
}

#[test]
fn it_includes_xpath_2() {
    check(Language::XQuery1, include_str!("xpath2.txt"));
}

#[test]
fn only_free_variables_are_reported() {
    let source = "declare variable $a := $b; declare variable $c external; declare function local:f($d) { $d, $e };
        let $f := $c return <g h='{$a}'>{ local:f($f), p:i('j') }</g>";
    let query = expression(Language::XQuery1, source);
    assert_eq!(query.variables(), ["b", "e", "c"]);
    assert_eq!(Vec::from_iter(query.calls().iter().map(|call| &call.name.local)), ["i"]);
    assert!(!query.needs_context());
}

#[test]
fn size_cannot_exhaust_the_stack() {
    let nested = |depth| format!("count({}{}//*)", "<a>".repeat(depth), "</a>".repeat(depth));
    let lets = |count| format!("let $a := 0 {}return $a", "let $a := $a + 1 ".repeat(count));
    let too_deep = "!nested too deeply";
    let cases = [(nested(30), "29"), (nested(5000), too_deep), (lets(100), "100"), (lets(5000), too_deep)];
    cases.iter().for_each(|(source, result)| check(Language::XQuery1, &format!("{source} => {result}")));
    check(Language::XQuery1, &format!("{} => {too_deep}", "(".repeat(5000)));
}

#[test]
fn a_query_that_is_cut_short_is_an_error() {
    let source = r#"declare function local:f($a as xs:int*) { <é b="{$a}&#65;"><!--c--><![CDATA[d]]>(: e :)</é> };"#;
    for (end, _) in source.char_indices().skip("declare ".len() + 1) {
        assert!(expression(Language::XQuery1, &source[..end]).error().is_some(), "{}", &source[..end]);
    }
}

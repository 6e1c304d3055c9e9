//! What is wrong with a file, and where.

use staffel_rules::{Optimisation, read};

/// Each with the text that it points at.
fn problems(text: &str) -> Vec<String> {
    let text = format!("create queue in;\n{text}");
    let problems = read("test", &[("test.rules", &text)], Optimisation::Full).1.into_iter();
    problems.map(|problem| format!("{}: {}", &text[problem.range], problem.message)).collect()
}

#[test]
fn each_mistake_is_found_at_its_place() {
    let cases = [
        ("create queue in;", "in: test.rules:1 has a queue `in` too"),
        ("create slicing s on in key qs:request()/*/@id;", "s: a key may depend on nothing but its message"),
        ("create queue a kind wierd;", "wierd: there is no kind `wierd`"),
        ("create queue a mode transient;", "transient: there is no mode `transient`"),
        ("create queue a kind outgoing;", "a: this gateway has no interface"),
        ("create queue a kind incoming interface smtp;", "smtp: there is no interface `smtp`"),
        ("create queue a kind incoming interface bpel;", "a: this gateway names no operation"),
        ("create queue a url 'http://a';", "'http://a': `url` is not for a queue of the kind `basic`"),
        ("create queue a kind basic kind basic;", "k: `kind` is given twice"),
        ("create queue a retain for '3 weeks';", "'3 weeks': this is no retention"),
        ("create queue a element p:a;", "p:a: the prefix `p` is not declared"),
        ("create queue a kind incoming interface http response in;", "in: the answers to callers need a queue"),
        ("create queue a kind reply; create slicing s on a key 1;", "a: a queue of replies has no rules"),
        ("create queue a", ": syntax error: expected `;` or one of `kind`"),
        ("create table a;", "c: syntax error: expected `create queue`"),
        ("create slicing s on none key 1;", "none: there is no queue `none`"),
        ("create slicing s on in, in key 1;", "in: the slicing has this queue already"),
        ("create slicing s on in key qs:slice(1, 's');", "s: a key may depend on nothing but its message"),
        ("create slicing s on in key 1 retain last 0;", "0: syntax error: expected a whole number above 0"),
        ("create rule r for none enqueue message . into in;", "none: there is no queue `none`"),
        ("create rule r for in enqueue message . into uot;", "uot: there is no queue `uot`"),
        ("create rule r for in enqueue message qs:slice(1, 'x') into in;", "qs:slice: there is no slicing `x`"),
        ("create rule r for in enqueue message qs:slice(1, //n) into in;", "qs:slice: the second argument"),
        ("create rule r for in enqueue message $m into in;", "r: there is no variable `$m`"),
        ("create rule r for in enqueue message qs:nothing() into in;", "r: there is no function nothing()"),
        ("create rule r for in enqueue message p:a into in;", "r: the prefix `p` is not declared"),
        ("create rule r for in if (1) then enqueue message . into in;", ";: syntax error: expected `else`"),
        ("create rule r for in <a/>;", "r: this rule enqueues nothing"),
        (
            "declare variable $a := 1;\ndeclare variable $b := sun(1);",
            "declare variable $b := sun(1): there is no function sun()",
        ),
    ];
    for (text, expected) in cases {
        let found = problems(text);
        assert!(found.len() == 1 && found[0].starts_with(expected), "{text}: {found:?}");
    }
}

#[test]
fn reading_goes_on_after_a_statement_that_cannot_be_read() {
    assert_eq!(problems("create rule a for in (;\ncreate queue;\ncreate queue fine;").len(), 2);
}

#[test]
fn no_part_of_a_file_makes_it_panic() {
    let whole = include_str!("../../../../examples/order-rules/shop/shop.rules").replace("Dear", "Grüß");
    let cuts = whole.char_indices().map(|(at, _)| at).step_by(7);
    let sound = cuts.flat_map(|at| [problems(&whole[..at]), problems(&whole[at..])]).filter(Vec::is_empty).count();
    assert!(sound > 0);
}

#[test]
fn a_slicing_keeps_its_index_unless_its_keys_change() {
    let key = |text: &str| read("test", &[("a.rules", text)], Optimisation::Full).0.slicings[0].key;
    let original = key("create queue q; create slicing s on q key\n//a\n/b;");
    let alike =
        "declare function local:f() { 1 }; create queue q; create slicing s on q key\r\n//a\r\n/b retain last 1;";
    assert_eq!(key(alike), original);
    assert_ne!(key("create queue q; create slicing s on q key\n//a\n/c;"), original);
    assert_ne!(
        key("declare default element namespace 'u'; create queue q; create slicing s on q key\n//a\n/b;"),
        original
    );
}

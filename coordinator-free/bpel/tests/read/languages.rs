use expect_test::expect;

use crate::fixture::{Fixture, after_start};

const ODE: &str = r#"<process xmlns:ode="http://www.apache.org/ode/type/extension""#;

fn copies(sides: &[&str]) -> Fixture {
    let copies: Vec<_> = sides.iter().map(|sides| format!("<copy>{sides}</copy>")).collect();
    after_start(&format!("<assign>{}</assign>", copies.join("\n"))).process("<process", ODE)
}

#[test]
fn the_nearest_language_counts() {
    copies(&[
        r#"<from>upper-case('a')</from><to variable="n"/>"#,
        r#"<from>upper-case()</from><to variable="n"/>"#,
        r#"<from expressionLanguage="urn:oasis:names:tc:wsbpel:2.0:sublang:xpath1.0">1 to 2</from><to variable="n"/>"#,
    ])
    .process("<assign", r#"<assign expressionLanguage="urn:oasis:names:tc:wsbpel:2.0:sublang:xpath2.0""#)
    .finds(expect![[r#"
        shop.bpel:19:7: error: `upper-case()` is not valid XPath 2.0: there is no function upper-case() with 0 arguments
          hint: correct it, or declare the language that it is written in
        shop.bpel:20:7: error: `1 to 2` is not valid XPath 1.0: syntax error at character 6: Unexpected character in operator context: '2'
          hint: correct it, or declare the language that it is written in
        refused
    "#]]);
}

#[test]
fn wrong_uses_of_odes_extensions_are_refused() {
    copies(&[
        r#"<from>ode:delete()</from><to variable="n"/>"#,
        r#"<from>ode:compose-url('a', 'b', 'c', 'd')</from><to variable="n"/>"#,
        r#"<from>$ode:nothing</from><to variable="n"/>"#,
        r#"<from>bpel:getVariableData($n)</from><to variable="n"/>"#,
        r#"<from>1</from><to variable="n" header="h"/>"#,
        r#"<from>1</from><to>$order/body</to>"#,
    ])
    .deployed("")
    .finds(expect![[r#"
        shop.bpel:18:19: error: ODE's function `delete` takes 1 or 2 arguments
          hint: correct the arguments
        shop.bpel:19:7: error: ODE's function `compose-url` takes a template, and then an element or names with values
          hint: correct the arguments
        shop.bpel:20:7: error: the variable `{http://www.apache.org/ode/type/extension}$nothing` is unknown
          hint: there are those of XPath, of WS-BPEL and of Apache ODE
        shop.bpel:21:7: error: `getVariableData` takes strings in quotes: a variable, a part and a path
          hint: or write `$variable.part/path`
        shop.bpel:22:38: error: only a message variable has headers
          hint: name a variable that is declared with `messageType`
        shop.bpel:23:21: error: a path in a <to> cannot begin with a whole message
          hint: write `$order.PART/...`
        refused
    "#]]);
}

#[test]
fn only_a_descriptor_excuses_what_ode_overlooks() {
    let sloppy =
        || copies(&[r#"<from>$n"</from><to variable="n">1</to>"#, r#"<from>upper-case('a')</from><to variable="n"/>"#]);
    sloppy().deployed("").finds(expect![[r#"
        shop.bpel:18:19: warning: `$n"` is not valid XPath 1.0, and is read as `$n`
          hint: syntax error at character 3: Unterminated string literal
        shop.bpel:18:35: warning[SA00032]: <to> has no form with `variable`, `expression`; as in ODE, its `variable` counts
          hint: write to a variable, a property, a partner link or a path
        shop.bpel:19:7: warning: `upper-case('a')` is not valid XPath 1.0, and is read as XPath 2.0
          hint: XPath 1.0 has no function upper-case()
        accepted
    "#]]);
    sloppy().finds(expect![[r#"
        shop.bpel:18:19: error: `$n"` is not valid XPath 1.0: syntax error at character 3: Unterminated string literal
          hint: correct it, or declare the language that it is written in
        shop.bpel:18:35: error[SA00032]: <to> has no form with just `variable`, `expression`
          hint: write one of: `variable` with `part` and <query> or with `property`; `partnerLink`; an expression
        shop.bpel:19:7: error: `upper-case('a')` is not valid XPath 1.0: XPath 1.0 has no function upper-case()
          hint: correct it, or declare the language that it is written in
        refused
    "#]]);
}

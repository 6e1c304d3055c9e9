//! What Apache ODE adds to expressions and copies.

use expect_test::{Expect, expect};
use staffel_bpel::model::{Message, Sources};
use staffel_net::{Event, FIRINGS_PER_STRATUM_MAX, Program};
use staffel_xml::Tree;

use crate::keeper::Keeper;

const DESCRIPTOR: &str = r#"<deploy xmlns="http://www.apache.org/ode/schemas/dd/2007/03" xmlns:t="urn:t">
<process name="t:P"><property name="t:greeting">hello</property><property name="home"><t:a>here</t:a></property>
</process></deploy>"#;
const ATTRIBUTES: &str = r#"<process xmlns:ode="http://www.apache.org/ode/type/extension"
expressionLanguage="urn:oasis:names:tc:wsbpel:2.0:sublang:xpath2.0" "#;
const START: &str = r#"<receive partnerLink="client" operation="start" variable="in" createInstance="yes"/>"#;
const FILL: &str = r#"<assign><copy><from><literal> <t:box k="v"><t:a>1</t:a><t:b>2</t:b><t:a>3</t:a></t:box> </literal>
</from><to variable="box"/></copy></assign>"#;

/// The activities follow a start message, and an assign that fills `$box`.
fn program(body: &str) -> Program {
    let process = include_str!("test.bpel").replacen("<process ", ATTRIBUTES, 1);
    let process = process.replace("</process>", &format!("<sequence>{START}{FILL}{body}</sequence></process>"));
    let process = process.replace('\n', " ");
    let files = [("p.bpel", process.as_str()), ("test.wsdl", include_str!("test.wsdl")), ("deploy.xml", DESCRIPTOR)];
    let sources = Sources { name: "test".into(), files: files.map(|(path, text)| (path.into(), text.into())).into() };
    let (bundle, findings) = staffel_bpel::read(&sources);
    let program = crate::fixture::in_one_domain(bundle.unwrap_or_else(|| panic!("{body}: {findings:#?}"))).unwrap();
    rmp_serde::from_slice(&rmp_serde::to_vec(&program).unwrap()).unwrap()
}

/// The fault, or else the variables that have changed.
fn outcome(copies: &str) -> String {
    let program = program(&format!("<assign>{copies}</assign>"));
    let mut keeper = Keeper::new(&program, FIRINGS_PER_STRATUM_MAX);
    keeper.run("start 7");
    if let Some((_, fault)) = keeper.news().split_once("faulted: ") {
        return fault.lines().next().unwrap().to_owned();
    }
    let state = keeper.state().replace("t:", "").replace(r#" box=<box k="v"><a>1</a><b>2</b><a>3</a></box>"#, "");
    state.strip_prefix("= completed in.value=7").unwrap().trim().to_owned()
}

#[track_caller]
fn check_copies(cases: &[&str], expected: Expect) {
    expected.assert_eq(&cases.iter().map(|copies| outcome(copies) + "\n").collect::<String>());
}

#[track_caller]
fn check_expressions(variable: &str, sources: &[&str], expected: Expect) {
    let copy = |source| format!(r#"<copy><from><![CDATA[{source}]]></from><to variable="{variable}"/></copy>"#);
    expected.assert_eq(&sources.iter().map(|source| outcome(&copy(source)) + "\n").collect::<String>());
}

#[test]
fn functions_give_changed_copies_of_elements() {
    check_expressions(
        "typed",
        &[
            "ode:insert-before($box, $box/t:a, $box/t:b)",
            "ode:insert-after($box/t:a, ($box/t:b, 'x'))",
            "ode:insert-after($box, $box/t:none, $box/t:b)",
            "ode:insert-as-first-into($box, $box/t:b)",
            "ode:insert-as-last-into($box/t:b, $box/t:a)",
            "ode:delete($box/t:a)",
            "ode:delete($box, $box/@k)",
            "ode:delete($box, $box/t:none)",
            "ode:rename($box/t:b, 't:c')",
            "ode:rename($box/t:b, QName('urn:t', 'c'), xs:QName('xsd:int'))",
            "ode:split-to-elements('a, b;;c,,', '[,;]', 'piece')",
            "ode:splitToElements($box/t:b, ',', 'piece', 'urn:t')/t:piece",
            "ode:delete(($box/t:b, $box/t:b/text()))",
            "ode:insert-as-last-into($box/t:a, 'x')",
            "ode:rename($box/t:b, '1')",
        ],
        expect![[r#"
            typed=<typed k="v"><b>2</b><a>1</a><b>2</b><a>3</a></typed>
            typed=<typed k="v"><a>1</a><b>2</b><a>3</a><b>2</b>x</typed>
            typed=<typed k="v"><a>1</a><b>2</b><a>3</a><b>2</b></typed>
            typed=<typed k="v"><b>2</b><a>1</a><b>2</b><a>3</a></typed>
            typed=<typed>2<a>1</a><a>3</a></typed>
            typed=<typed k="v"><b>2</b></typed>
            typed=<typed><a>1</a><b>2</b><a>3</a></typed>
            typed=<typed k="v"><a>1</a><b>2</b><a>3</a></typed>
            typed=<typed k="v"><a>1</a><c>2</c><a>3</a></typed>
            typed=<typed k="v"><a>1</a><c xsi:type="type:int">2</c><a>3</a></typed>
            typed=<typed><piece>a</piece><piece>b</piece><piece/><piece>c</piece></typed>
            typed=2
            selectionFailure: p.bpel:1: delete() in `ode:delete(($box/t:b, $box/t:b/text()))`: the nodes have different parents
            selectionFailure: p.bpel:1: insert-as-last-into() in `ode:insert-as-last-into($box/t:a, 'x')`: it needs one element, and got 2 nodes
            selectionFailure: p.bpel:1: rename() in `ode:rename($box/t:b, '1')`: `{http://docs.oasis-open.org/wsbpel/2.0/process/executable}1` is no name for a node
        "#]],
    );
}

#[test]
fn appending_in_place_gives_what_the_copy_would() {
    let copy = |from: &str, to: &str| format!("<copy><from>{from}</from><to>{to}</to></copy>");
    // A filter keeps the call from being recognised.
    let append = |list, new, filter| copy(&format!("ode:insert-as-last-into({list}, {new}){filter}"), list);
    let (count, fail) = (copy("count($box//*)", "$s"), copy("$box/t:none", "$s"));
    for (list, new) in [
        ("$box", "$box/t:b"),
        ("$box", "$box"),
        ("$box", "$box/t:none"),
        ("$box", "($box/t:a, 'x')"),
        ("$box/t:b", "$box/t:a"),
        ("$box/t:a[1]", "$box/@k"),
        ("$box/t:a", "$box/t:b"),
    ] {
        let cases = |it: String| [it.clone(), it.repeat(2), it.clone() + &count, count.clone() + &it, it + &fail];
        let outcomes = |filter| cases(append(list, new, filter)).map(|it| outcome(&it).replace(")[1]", ")"));
        assert_eq!(outcomes(""), outcomes("[1]"), "{new} into {list}");
    }
    let expected = r#"box=<box k="v"><a>1</a><b>2<a>1</a><a>3</a></b><a>3</a></box>"#;
    assert_eq!(outcome(&append("$box/t:b", "$box/t:a", "")), expected);
}

#[test]
fn functions_on_urls_and_text() {
    check_expressions(
        "s",
        &[
            "ode:combine-url('http://h.test/a/b?q', '../c')",
            "ode:combineUrl('http://h.test/a/', 'https://other.test/')",
            "ode:compose-url('/{a}/{b=x}/{c}.', 'a', 'ä /!')",
            "ode:composeUrl('/{a}/{b}', $box)",
            "ode:expand-template('/{b}/{c}', $box)",
            "ode:dom-to-string($box/t:b)",
            "ode:combine-url('nowhere', 'a')",
            "ode:compose-url('{-join|,|a}', $box)",
        ],
        expect![[r#"
            s=http://h.test/c
            s=https://other.test/
            s=/%C3%A4%20%2F!/x/.
            s=/3/2
            s=/2/{c}
            s=<b xmlns:ode="http://www.apache.org/ode/type/extension" xmlns="http://docs.oasis-open.org/wsbpel/2.0/process/executable" xmlns:bpel="http://docs.oasis-open.org/wsbpel/2.0/process/executable" xmlns:staffel="urn:staffel" xmlns:t="urn:t" xmlns:xsd="http://www.w3.org/2001/XMLSchema">2</b>
            combineUrlInvalidSource: p.bpel:1: combine-url() in `ode:combine-url('nowhere', 'a')`: [FORG0002] 'nowhere' is not a valid URI reference
            composeUrlInvalidSource: p.bpel:1: compose-url() in `ode:compose-url('{-join|,|a}', $box)`: `{-join|,|a}` has an operator, and only names can be filled in
        "#]],
    );
}

#[test]
fn an_expression_sees_its_instance_and_deployment() {
    check_expressions(
        "s",
        &[
            "$ode:pid",
            "$ode:processQName",
            "$ode:currentEventDateTime",
            "current-dateTime() + xs:dayTimeDuration('PT1H')",
            "ode:process-property('t:greeting')",
            "ode:process-property('home')/self::t:a",
            "empty(ode:process-property('t:home'))",
        ],
        expect![[r#"
            s=ffffffff-ffff-ffff-ffff-ffffffffffff
            s={urn:t}P
            s=1970-01-01T00:00:00.000Z
            s=1970-01-01T01:00:00Z
            s=hello
            s=here
            s=true
        "#]],
    );
}

#[test]
fn simple_values_and_whole_messages_are_shown_as_in_ode() {
    check_expressions(
        "s",
        &[
            "$in.value instance of xsd:int",
            "$in.value/text()",
            "$in/value + 1",
            "bpel:getVariableData('in', 'value') * 2",
            "bpel:getVariableData('box', '', '/t:b')",
            "$box",
            "$box/t:a/string()",
            "$out/value",
        ],
        expect![[r#"
            s=true
            s=7
            s=8
            s=14
            s=2
            s=<s k="v"><a>1</a><b>2</b><a>3</a></s>
            selectionFailure: p.bpel:1: from: `$box/t:a/string()` selects 2 nodes instead of one; {urn:t}box holds {urn:t}a, {urn:t}b, {urn:t}a
            uninitializedVariable: p.bpel:1: $out.value is read before it has a value
        "#]],
    );
}

#[test]
fn xquery_builds_values_from_variables_and_functions() {
    let copy = |query: &str| {
        let language = "urn:oasis:names:tc:wsbpel:2.0:sublang:xquery1.0";
        format!(r#"<copy><from expressionLanguage="{language}"><![CDATA[{query}]]></from><to>$parcel.body</to></copy>"#)
    };
    let queries = [
        "<any>{ for $a at $i in $box/t:a order by $a descending return <c i='{$i}'>{$a * $in.value}</c> }</any>",
        "ode:insert-as-last-into(<any/>, <id>{ bpel:getVariableProperty('in', 't:id') + 1 }</id>)",
        "declare variable $in.value external; let $zero := $in.value - 7 return <any>{ 1 div $zero }</any>",
    ];
    check_copies(
        &queries.map(copy).each_ref().map(String::as_str),
        expect![[r#"
        parcel.body=<ns1:box><c i="2">21</c><c i="1">7</c></ns1:box>
        parcel.body=<ns1:box><id>8</id></ns1:box>
        subLanguageExecutionFault: p.bpel:1: `declare variable $in.value external; let $zero := $in.value - 7 return <any>{ 1 div $zero }</any>` cannot be evaluated: [FOAR0001] Division by zero
    "#]],
    );
}

#[test]
fn missing_targets_are_inserted_on_request() {
    let inserting = |to: &str| format!(r#"<copy insertMissingToData="yes"><from>9</from>{to}</copy>"#);
    let targets = [
        "<to>$parcel.body/t:x/y/@z</to>",
        "<to>$box/t:a[2]/t:x/text()</to>",
        "<to>$box/t:b</to>",
        r#"<to variable="box"><query>t:x</query></to>"#,
        r#"<to variable="box"><query>/t:box/t:x</query></to>"#,
        r#"<to variable="box"><query>/t:x/t:y</query></to>"#,
        r#"<to variable="box" property="t:id"/>"#,
        "<to>$box/t:a/t:x</to>",
        "<to>$box/t:x[2]</to>",
    ];
    check_copies(
        &targets.map(inserting).each_ref().map(String::as_str),
        expect![[r#"
        parcel.body=<box><x><y z="9"/></x></box>
        box=<box k="v"><a>1</a><b>2</b><a>3<x>9</x></a></box>
        box=<box k="v"><a>1</a><b>9</b><a>3</a></box>
        box=<box k="v"><a>1</a><b>2</b><a>3</a><x>9</x></box>
        box=<box k="v"><a>1</a><b>2</b><a>3</a><x>9</x></box>
        box=<box k="v"><a>1</a><b>2</b><a>3</a><x><y>9</y></x></box>
        box=<box k="v"><a>1</a><b>2</b><a>3</a><id>9</id></box>
        selectionFailure: p.bpel:1: to: `$box/t:a/t:x` selects 0 nodes instead of one; {urn:t}box holds {urn:t}a, {urn:t}b, {urn:t}a
        selectionFailure: p.bpel:1: to: `$box/t:x[2]` selects 0 nodes instead of one; {urn:t}box holds {urn:t}a, {urn:t}b, {urn:t}a
    "#]],
    );
}

#[test]
fn copies_that_ode_tolerates() {
    check_copies(
        &[
            r#"<copy ignoreUninitializedFromVariable="yes"><from>$n + 1</from><to variable="s"/></copy>
               <copy ignoreUninitializedFromVariable="yes"><from variable="out"/><to variable="in"/></copy>
               <copy ignoreMissingFromData="yes"><from variable="in" header="h"/><to variable="s"/></copy>
               <copy><from>true()</from><to variable="b"/></copy>"#,
            r#"<copy ignoreUninitializedFromVariable="yes"><from>1</from><to>$box/t:a[$n]</to></copy>"#,
            r#"<copy ignoreMissingFromData="yes"><from>$n</from><to variable="s"/></copy>"#,
            "<copy><from>$in</from><to>$out</to></copy>",
            "<copy><from>8</from><to>$out.value/text()</to></copy>",
            r#"<copy><from variable="box"><query>/t:b</query></from><to variable="s">ignored</to></copy>"#,
            r#"<copy><from expressionLanguage="urn:oasis:names:tc:wsbpel:2.0:sublang:xpath1.0">$in.value/text()"</from>
               <to variable="s"/></copy>"#,
            "<copy><from>concat('a', codepoints-to-string(10), 'b')</from><to>$box/@k</to></copy>",
        ],
        expect![[r#"
            b=true
            uninitializedVariable: p.bpel:1: $n is read before it has a value
            uninitializedVariable: p.bpel:1: $n is read before it has a value
            out.value=7
            out.value=8
            s=2
            s=7
            box=<box k="a b"><a>1</a><b>2</b><a>3</a></box>
        "#]],
    );
}

#[test]
fn headers_travel_with_their_message() {
    let program = program(
        r#"<assign>
          <copy><from>$box/t:b</from><to variable="in" header="sent"/></copy>
          <copy><from>5</from><to variable="in" header="sent"><query>text()</query></to></copy>
        </assign>
        <invoke partnerLink="partner" operation="call" inputVariable="in" outputVariable="in"/>
        <assign>
          <copy><from variable="in"/><to variable="out"/></copy>
          <copy><from variable="out" header="got"><query>id</query></from><to variable="s"/></copy>
        </assign>"#,
    );
    let mut keeper = Keeper::new(&program, 1);
    keeper.run("start 7");
    assert!(keeper.news().ends_with("-> call(7, <t:b>5</t:b>)\n"));

    let parts = [("value", "<value>8</value>"), ("got", "<ticket><id>x</id></ticket>"), ("unused", "<unused/>")];
    let message = Message { parts: parts.map(|(name, xml)| (name.into(), Tree::parse(xml).unwrap())).into() };
    let token = keeper.calls.values().next().unwrap().token;
    keeper.stratum(Event::Answer { token, response: Ok(message) });
    keeper.settle();
    expect![[r#"
        = completed in.value=8 in.got=<ticket><id>x</id></ticket> out.value=8 out.got=<ticket><id>x</id></ticket> box=<t:box k="v"><t:a>1</t:a><t:b>2</t:b><t:a>3</t:a></t:box> s=x
    "#]].assert_eq(&keeper.state());
}

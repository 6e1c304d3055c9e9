//! `validate`, `assign validate="yes"`, and substitution groups.

use expect_test::expect;
use staffel_bpel::model::Message;
use staffel_xml::Tree;

use crate::fixture;
use crate::script::check;

#[test]
fn validate_passes_good_values_and_explains_bad_ones() {
    check(
        r#"{box <crate><carton></carton></crate>}
        <validate variables="in"/>
        <validate variables="in box"/>"#,
        "",
        expect![[r#"
            fill completed
            validate:2 completed
            validate:3 faulted: invalidVariables: p.bpel:3: $box is invalid: at /box/crate/carton: Element 'carton' content model is incomplete: expected more child elements
            P faulted: invalidVariables
            = faulted in.value=7 box=<box><crate><carton/></crate></box>
        "#]],
    );
    check(
        r#"<validate variables="n"/>"#,
        "",
        expect![[r#"
        validate:1 faulted: uninitializedVariable: p.bpel:1: $n is read before it has a value
        P faulted: uninitializedVariable
        = faulted in.value=7
    "#]],
    );
}

#[test]
fn an_assign_that_leaves_an_invalid_variable_changes_nothing() {
    check(
        r#"<assign validate="yes">
          <copy><from>'x'</from><to variable="n"/></copy><copy><from>1</from><to variable="n"/></copy>
          <copy><from>2</from><to variable="pair" part="value"/></copy></assign>
        <scope><faultHandlers><catch faultName="bpel:invalidVariables"><empty/></catch></faultHandlers>
          <assign validate="yes">
            <copy><from>'new'</from><to variable="s"/></copy><copy><from>1.5</from><to variable="n"/></copy></assign>
        </scope>"#,
        "",
        expect![[r#"
            assign:1 completed
            assign:5 faulted: invalidVariables: p.bpel:5: $n is invalid: at /n: Invalid int value '1.5': invalid digit found in string
            scope:4 caught: invalidVariables
            empty:4 completed
            P completed
            = completed in.value=7 pair.value=2 n=1
        "#]],
    );
}

#[test]
fn a_substitute_keeps_its_name_and_goes_to_the_nearest_catch() {
    check(
        r#"<scope><faultHandlers>
            <catch faultVariable="f" faultElement="t:box"><empty name="far"/></catch>
            <catch faultVariable="f" faultElement="t:crate"><empty name="unrelated"/></catch>
            <catch faultVariable="f" faultElement="t:carton"><empty name="near"/></catch></faultHandlers>
          <sequence>
            <assign><copy keepSrcElementName="yes"><from><literal><t:shoebox/></literal></from><to variable="box"/></copy></assign>
            <throw faultName="t:oops" faultVariable="box"/></sequence></scope>"#,
        "",
        expect![[r#"
            assign:6 completed
            throw:7 faulted: oops: p.bpel:7: thrown by the process
            scope:1 caught: oops
            near completed
            P completed
            = completed in.value=7 box=<t:shoebox/>
        "#]],
    );
}

#[test]
fn a_program_validates_messages() {
    let program = fixture::program("<empty/>");
    let operation = |name| program.services.iter().flat_map(|it| &it.operations).find(|it| it.name == name).unwrap();
    let judge = |name, parts: &[(&str, &str)]| {
        let parts = parts.iter().map(|(part, xml)| (part.to_string(), Tree::parse(xml).unwrap())).collect();
        program.validate(&Message { parts }, &operation(name).input).err().unwrap_or("valid".into()) + "\n"
    };
    let verdicts = [
        judge("swap", &[("value", "<value> 1 </value>"), ("other", "<other/>")]),
        judge("swap", &[("value", "<value>1</value>")]),
        judge("call", &[("value", "<value>one</value>")]),
        judge("ship", &[("body", "<crate xmlns='urn:t'/>")]),
        judge("ship", &[("body", "<carton xmlns='urn:t'/>")]),
    ];
    expect![[r#"
        valid
        the part `other` is missing
        the part `value` is invalid: at /value: Invalid int value 'one': invalid digit found in string
        the part `body` is invalid: it is a {urn:t}crate, which cannot stand for a {urn:t}box
        the part `body` is invalid: at /carton: Element 'carton' content model is incomplete: expected more child elements
    "#]].assert_eq(&verdicts.concat());
}

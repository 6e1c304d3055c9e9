//! `assign`, and the inline initialisation of variables.

use expect_test::expect;

use crate::script::check;

#[test]
fn copies_literals_expressions_parts_and_messages() {
    check(
        r#"<assign>
          <copy><from><literal> two  words </literal></from><to variable="s"/></copy>
          <copy><from>$in.value * 2</from><to variable="n"/></copy>
          <copy><from>$n = 14</from><to variable="b"/></copy>
          <copy><from variable="in"/><to variable="out"/></copy>
          <copy><from variable="in" part="value"/><to variable="pair" part="other"/></copy>
        </assign>"#,
        "",
        expect![[r#"
            assign:1 completed
            P completed
            = completed in.value=7 out.value=7 pair.other=7 n=14 s= two  words  b=true
        "#]],
    );
}

#[test]
fn copies_by_query_path_and_property() {
    check(
        r#"{box <id>1</id><a>x</a><b/>}
        <assign>
          <copy><from variable="box"><query>t:a</query></from><to variable="s"/></copy>
          <copy><from variable="box" property="t:id"/><to variable="n"/></copy>
          <copy><from variable="in" property="t:id"/><to variable="box" property="t:id"/></copy>
          <copy><from>bpel:getVariableProperty('box', 't:id') + 1</from><to>$box/t:a/text()</to></copy>
          <copy><from>$box/t:a</from><to variable="box"><query>t:b</query></to></copy>
        </assign>"#,
        "",
        expect![[r#"
            fill completed
            assign:2 completed
            P completed
            = completed in.value=7 box=<box><id>7</id><a>8</a><b>8</b></box> n=1 s=x
        "#]],
    );
}

#[test]
fn an_element_replaces_attributes_and_children_but_text_only_children() {
    check(
        r#"<assign>
          <copy><from><literal><t:x><t:a p="1"><t:old/></t:a><t:b q="2"><t:c/></t:b><t:d r="3"/></t:x></literal>
            </from><to variable="box"/></copy>
          <copy><from>$box/t:b</from><to>$box/t:a</to></copy>
          <copy><from>'text'</from><to>$box/t:b</to></copy>
          <copy><from>$box/t:b/@q</from><to>$box/t:d/@r</to></copy>
        </assign>"#,
        "",
        expect![[r#"
            assign:1 completed
            P completed
            = completed in.value=7 box=<t:box><t:a q="2"><t:c/></t:a><t:b q="2">text</t:b><t:d r="2"/></t:box>
        "#]],
    );
}

#[test]
fn the_source_name_is_kept_only_where_the_declaration_allows() {
    check(
        r#"{box <a>1</a><b>2</b>}
        <assign><copy keepSrcElementName="yes"><from>$box/t:a</from><to>$box/t:b</to></copy></assign>
        <assign><copy keepSrcElementName="yes">
          <from><literal><t:crate/></literal></from>
          <to variable="box"/>
        </copy></assign>"#,
        "",
        expect![[r#"
            fill completed
            assign:2 completed
            assign:3 faulted: mismatchedAssignmentFailure: p.bpel:3: a {urn:t}crate cannot stand for a {urn:t}box
            P faulted: mismatchedAssignmentFailure
            = faulted in.value=7 box=<box><a>1</a><a>1</a></box>
        "#]],
    );
    check(
        r#"<assign><copy keepSrcElementName="yes"><from>1</from><to variable="n"/></copy></assign>"#,
        "",
        expect![[r#"
            assign:1 faulted: mismatchedAssignmentFailure: p.bpel:1: keepSrcElementName needs an element on both sides
            P faulted: mismatchedAssignmentFailure
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn a_typed_value_stays_in_the_element_named_after_it() {
    check(
        r#"{box <a>1</a>}
        <assign><copy keepSrcElementName="yes"><from variable="box"/><to variable="typed"/></copy></assign>"#,
        "",
        expect![[r#"
            fill completed
            assign:2 completed
            P completed
            = completed in.value=7 box=<box><a>1</a></box> typed=<typed><a>1</a></typed>
        "#]],
    );
}

#[test]
fn a_failed_assign_changes_nothing() {
    check(
        r#"{set n 1}
        <scope>{catchAll}<assign>
          <copy><from>2</from><to variable="n"/></copy>
          <copy><from>'new'</from><to variable="s"/></copy>
          <copy><from><literal><e xmlns="http://www.w3.org/2005/08/addressing"><Address>x</Address></e></literal>
            </from><to partnerLink="partner"/></copy>
          <copy><from>$out.value</from><to variable="n"/></copy>
        </assign></scope>
        {call a}"#,
        "",
        expect![[r#"
            set n completed
            assign:2 faulted: uninitializedVariable: p.bpel:2: $out.value is read before it has a value
            scope:2 caught: uninitializedVariable
            handler completed
            a started
            -> call(7)
            a waits for: call
            = running in.value=7 n=1
        "#]],
    );
}

#[test]
fn a_selection_must_be_one_node() {
    check(
        "{box <a/><a/>}{set s $box/t:a}",
        "",
        expect![[r#"
            fill completed
            set s faulted: selectionFailure: p.bpel:1: from: `$box/t:a` selects 2 nodes instead of one; {urn:t}box holds {urn:t}a, {urn:t}a
            P faulted: selectionFailure
            = faulted in.value=7 box=<box><a/><a/></box>
        "#]],
    );
    check(
        "{box <a/>}{set box/t:b 1}",
        "",
        expect![[r#"
            fill completed
            set box/t:b faulted: selectionFailure: p.bpel:1: to: `$box/t:b` selects 0 nodes instead of one; {urn:t}box holds {urn:t}a
            P faulted: selectionFailure
            = faulted in.value=7 box=<box><a/></box>
        "#]],
    );
    check(
        "{box <a/>}{set n bpel:getVariableProperty('box', 't:id')}",
        "",
        expect![[r#"
            fill completed
            set n faulted: selectionFailure: p.bpel:1: property t:id of $box: `t:id` selects 0 nodes instead of one; {urn:t}box holds {urn:t}a
            P faulted: selectionFailure
            = faulted in.value=7 box=<box><a/></box>
        "#]],
    );
}

#[test]
fn missing_data_is_ignored_on_request_but_an_unset_variable_is_not() {
    check(
        r#"{box <a/>}
        <assign><copy ignoreMissingFromData="yes"><from>$box/t:b</from><to variable="s"/></copy></assign>
        <assign><copy ignoreMissingFromData="yes"><from>$typed/t:b</from><to variable="s"/></copy></assign>"#,
        "",
        expect![[r#"
            fill completed
            assign:2 completed
            assign:3 faulted: uninitializedVariable: p.bpel:3: $typed is read before it has a value
            P faulted: uninitializedVariable
            = faulted in.value=7 box=<box><a/></box>
        "#]],
    );
}

#[test]
fn a_message_fits_only_a_variable_of_its_type() {
    check(
        r#"<assign><copy><from variable="in"/><to variable="pair"/></copy></assign>"#,
        "",
        expect![[r#"
            assign:1 faulted: mismatchedAssignmentFailure: p.bpel:1: a {urn:t}Number cannot be copied to a {urn:t}Pair
            P faulted: mismatchedAssignmentFailure
            = faulted in.value=7
        "#]],
    );
    check(
        r#"<assign><copy><from variable="in"/><to variable="n"/></copy></assign>"#,
        "",
        expect![[r#"
            assign:1 faulted: mismatchedAssignmentFailure: p.bpel:1: a whole message can be copied only to a message variable
            P faulted: mismatchedAssignmentFailure
            = faulted in.value=7
        "#]],
    );
    check(
        r#"<assign><copy><from>1</from><to variable="out"/></copy></assign>"#,
        "",
        expect![[r#"
            assign:1 faulted: mismatchedAssignmentFailure: p.bpel:1: only a message can be copied to a whole message variable
            P faulted: mismatchedAssignmentFailure
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn a_message_is_copied_with_its_unset_parts_unless_all_are() {
    check(
        r#"<scope><variables><variable name="half" messageType="t:Pair"/></variables><sequence>
          {set pair.other 'old'}{set half.value 1}
          <assign><copy><from variable="half"/><to variable="pair"/></copy></assign>
          <assign><copy><from variable="out"/><to variable="in"/></copy></assign>
        </sequence></scope>"#,
        "",
        expect![[r#"
            set pair.other completed
            set half.value completed
            assign:3 completed
            assign:4 faulted: uninitializedVariable: p.bpel:4: $out.value is read before it has a value
            P faulted: uninitializedVariable
            = faulted in.value=7 pair.value=1
        "#]],
    );
}

#[test]
fn simple_variables_have_their_xpath_types() {
    check(
        "{set b 'false'}{set n '1e1'}{set s concat(not($b), ' ', $n + 1)}",
        "",
        expect![[r#"
            set b completed
            set n completed
            set s completed
            P completed
            = completed in.value=7 n=1e1 s=true 11 b=false
        "#]],
    );
}

#[test]
fn an_expression_that_cannot_be_evaluated_faults() {
    check(
        "{set n count(1)}",
        "",
        expect![[r#"
            set n faulted: subLanguageExecutionFault: p.bpel:1: `count(1)` cannot be evaluated: the argument of count() must be a node-set
            P faulted: subLanguageExecutionFault
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn an_endpoint_is_assigned_and_restored() {
    check(
        r#"<assign>
          <copy><from partnerLink="partner" endpointReference="partnerRole"/><to variable="typed"/></copy>
          <copy><from variable="typed"/><to variable="box"/></copy>
          <copy><from>'http://other.test/'</from><to>$box/*/*</to></copy>
          <copy><from variable="box"/><to partnerLink="partner"/></copy>
        </assign>
        {call a}
        <assign><copy><from variable="typed"/><to partnerLink="partner"/></copy></assign>
        {call b}"#,
        "answer a 1",
        expect![[r#"
            assign:1 completed
            a started
            -> call(7) at http://other.test/
            > answer a 1
            a completed
            assign:8 completed
            b started
            -> call(7)
            b waits for: call
            = running in.value=7 out.value=1 box=<ns1:box><EndpointReference><Address>http://other.test/</Address></EndpointReference></ns1:box> typed=<typed><EndpointReference><Address>http://partner.test/</Address></EndpointReference></typed>
        "#]],
    );
}

#[test]
fn a_reference_needs_an_address() {
    check(
        r#"{box <a/>}<assign><copy><from variable="box"/><to partnerLink="partner"/></copy></assign>"#,
        "",
        expect![[r#"
            fill completed
            assign:1 faulted: unsupportedReference: p.bpel:1: it holds no WS-Addressing Address or URL
            P faulted: unsupportedReference
            = faulted in.value=7 box=<box><a/></box>
        "#]],
    );
}

#[test]
fn variables_are_initialised_in_order_and_hide_outer_ones() {
    check(
        r#"{set n 1}
        <scope><variables>
          <variable name="m" messageType="t:Number"><from variable="in"/></variable>
          <variable name="n" type="xsd:int"><from>$m.value + 1</from></variable>
        </variables>{set s $n}</scope>"#,
        "",
        expect![[r#"
            set n completed
            set s completed
            P completed
            = completed in.value=7 n=1 s=8
        "#]],
    );
}

#[test]
fn a_failed_initialisation_goes_to_the_parent() {
    check(
        r#"<scope name="outer">{catchAll}<scope name="inner">
          <variables><variable name="x" type="xsd:int"><from>$n</from></variable></variables>
          {catchAll}{do never}
        </scope></scope>"#,
        "",
        expect![[r#"
            inner faulted: scopeInitializationFailure: uninitializedVariable: p.bpel:1: $n is read before it has a value
            outer caught: scopeInitializationFailure
            handler completed
            P completed
            = completed in.value=7
        "#]],
    );
}

//! Correlation sets, and the keys by which messages find their receivers.

use expect_test::expect;

use crate::script::check;

#[test]
fn a_message_is_matched_by_value_not_by_spelling() {
    check(
        "<sequence>{start start key=yes}{receive tell key=no}</sequence>",
        "start 7; tell 8; tell +007",
        expect![[r#"
            > start 7
            P started
            start completed
            tell started
            > tell 8 (no taker)
            > tell +007
            tell completed
            P completed
            = completed in.value=+007
        "#]],
    );
}

#[test]
fn a_set_must_be_initiated_before_use_and_only_once() {
    check(
        "{receive tell key=no}",
        "",
        expect![[r#"
            tell faulted: correlationViolation: p.bpel:1: correlation set key has not been initiated
            P faulted: correlationViolation
            = faulted in.value=7
        "#]],
    );
    check(
        "{receive tell key=yes}{receive tell key=yes}",
        "tell 1; tell 1",
        expect![[r#"
            tell started
            > tell 1
            tell completed
            tell started
            > tell 1
            tell faulted: correlationViolation: p.bpel:1: correlation set key is already initiated
            P faulted: correlationViolation
            = faulted in.value=1
        "#]],
    );
}

#[test]
fn join_initiates_or_matches() {
    check(
        "{receive tell key=join}{receive tell key=join}",
        "tell 1; tell 2; tell 1",
        expect![[r#"
            tell started
            > tell 1
            tell completed
            tell started
            > tell 2 (no taker)
            > tell 1
            tell completed
            P completed
            = completed in.value=1
        "#]],
    );
}

#[test]
fn a_waiting_join_narrows_when_another_branch_initiates() {
    check(
        "<flow>{receive tell key=join}{receive ask key=yes}</flow>{reply key=no}",
        "ask 1; tell 2; tell 1",
        expect![[r#"
            tell started
            ask started
            > ask 1
            ask completed
            > tell 2 (no taker)
            > tell 1
            tell completed
            reply completed
            P completed
            -> caller 1 gets 1
            = completed in.value=1
        "#]],
    );
}

#[test]
fn every_set_with_values_must_match() {
    check(
        r#"{receive tell key=yes}
        <receive name="a" partnerLink="client" operation="pair" variable="pair">
          {correlate key=no tag=yes}</receive>
        <receive name="b" partnerLink="client" operation="pair" variable="pair">
          {correlate tag=no key=no}</receive>"#,
        "tell 1; pair 2 x; pair 1 x; pair 1 y; pair 2 x; pair 1 x",
        expect![[r#"
            tell started
            > tell 1
            tell completed
            a started
            > pair 2 x (no taker)
            > pair 1 x
            a completed
            b started
            > pair 1 y (no taker)
            > pair 2 x (no taker)
            > pair 1 x
            b completed
            P completed
            = completed in.value=1 pair.value=1 pair.other=x
        "#]],
    );
}

#[test]
fn a_set_of_a_scope_is_fresh_in_each_branch() {
    check(
        r#"<forEach name="each" counterName="i" parallel="yes">{count 1 2}<scope>
          <correlationSets><correlationSet name="own" properties="t:id"/></correlationSets>
          <sequence>{receive ask own=yes}{reply}{receive tell own=no}{set n $i}</sequence>
        </scope></forEach>"#,
        "ask 10; ask 20; tell 20",
        expect![[r#"
            ask started
            ask started
            > ask 10
            ask completed
            reply completed
            tell started
            -> caller 10 gets 10
            > ask 20
            ask completed
            reply completed
            tell started
            -> caller 20 gets 20
            > tell 20
            tell completed
            set n completed
            tell waits for: message
            = running in.value=20 n=2 i=1
        "#]],
    );
}

#[test]
fn an_invoke_initiates_by_its_request_or_its_response() {
    check(
        r#"<invoke name="a" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out">
          <correlations><correlation set="key" initiate="yes" pattern="request"/></correlations>
        </invoke>{receive tell key=no}"#,
        "answer a 1; tell 1; tell 7",
        expect![[r#"
            a started
            -> call(7)
            > answer a 1
            a completed
            tell started
            > tell 1 (no taker)
            > tell 7
            tell completed
            P completed
            = completed in.value=7 out.value=1
        "#]],
    );
    check(
        r#"<invoke name="a" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out">
          <correlations><correlation set="key" initiate="yes" pattern="response"/></correlations>
        </invoke>{receive tell key=no}"#,
        "answer a 1; tell 7; tell 1",
        expect![[r#"
            a started
            -> call(7)
            > answer a 1
            a completed
            tell started
            > tell 7 (no taker)
            > tell 1
            tell completed
            P completed
            = completed in.value=1 out.value=1
        "#]],
    );
}

#[test]
fn answers_and_replies_must_agree_with_the_set() {
    check(
        r#"<invoke name="a" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out">
          <correlations><correlation set="key" initiate="yes" pattern="request-response"/></correlations>
        </invoke>"#,
        "answer a 1",
        expect![[r#"
            a started
            -> call(7)
            > answer a 1
            a faulted: correlationViolation: p.bpel:1: correlation set key holds ["7"], but the message has ["1"]
            P faulted: correlationViolation
            = faulted in.value=7
        "#]],
    );
    check(
        "{receive ask key=yes}{set in.value 2}{reply key=no}",
        "ask 1",
        expect![[r#"
            ask started
            > ask 1
            ask completed
            set in.value completed
            reply faulted: correlationViolation: p.bpel:1: correlation set key holds ["1"], but the message has ["2"]
            P faulted: correlationViolation
            -> caller 1 gets fault correlationViolation
            = faulted in.value=2
        "#]],
    );
}

#[test]
fn a_property_that_is_not_there_is_a_selection_failure() {
    check(
        r#"{box <a/>}
        <invoke partnerLink="partner" operation="ship" inputVariable="box">{correlate key=yes}</invoke>"#,
        "",
        expect![[r#"
            fill completed
            invoke:2 faulted: selectionFailure: p.bpel:2: property id: `t:id` selects 0 nodes instead of one; {urn:t}box holds {urn:t}a
            P faulted: selectionFailure
            = faulted in.value=7 box=<box><a/></box>
        "#]],
    );
}

const TWO_STARTS: &str = "<sequence><flow>{start start key=join}{start tell key=join}</flow>{call a}</sequence>";

#[test]
fn either_start_activity_may_come_first() {
    check(
        TWO_STARTS,
        "start 1; tell 2; tell 1; answer a 0",
        expect![[r#"
            > start 1
            P started
            start completed
            tell started
            > tell 2 (starts another instance)
            > tell 1
            tell completed
            a started
            -> call(1)
            > answer a 0
            a completed
            P completed
            = completed in.value=1 out.value=0
        "#]],
    );
    check(
        TWO_STARTS,
        "tell 1; tell 1; start 2; start 1; answer a 0; start 1",
        expect![[r#"
            > tell 1
            P started
            start started
            tell completed
            > tell 1 (kept for this instance)
            > start 2 (starts another instance)
            > start 1
            start completed
            a started
            -> call(1)
            > answer a 0
            a completed
            P completed
            > start 1 (starts another instance)
            = completed in.value=1 out.value=0
        "#]],
    );
}

#[test]
fn a_message_that_the_instance_will_receive_starts_no_other() {
    check(
        "<sequence>{start start key=yes}{call a}{receive start key=no}</sequence>",
        "start 1; start 1; start 2; answer a 0; start 1",
        expect![[r#"
            > start 1
            P started
            start completed
            a started
            -> call(1)
            > start 1 (kept for this instance)
            > start 2 (starts another instance)
            > answer a 0
            a completed
            start started
            > start 1
            start completed
            P completed
            = completed in.value=1 out.value=0
        "#]],
    );
}

#[test]
fn two_receivers_for_one_message_fault_when_it_arrives() {
    check(
        "<flow>{receive ask}{receive ask}</flow>",
        "ask 1",
        expect![[r#"
            ask started
            ask started
            > ask 1
            ask faulted: conflictingReceive: p.bpel:1: ask on line 1 waits for this message too
            ask terminated
            P faulted: conflictingReceive
            -> caller 1 gets fault conflictingReceive
            = faulted in.value=7
        "#]],
    );
    check(
        "{receive start key=yes twin=yes}<flow>{receive tell key=no}{receive tell twin=no}</flow>",
        "start 1; tell 1",
        expect![[r#"
            start started
            > start 1
            start completed
            tell started
            tell started
            > tell 1
            tell faulted: ambiguousReceive: p.bpel:1: tell on line 1 waits for this message too
            tell terminated
            P faulted: ambiguousReceive
            = faulted in.value=1
        "#]],
    );
}

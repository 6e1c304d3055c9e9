//! `invoke`: payloads, faults, failures and late answers.

use expect_test::expect;

use crate::script::check;

#[test]
fn parts_are_taken_from_and_put_into_variables() {
    check(
        r#"{set n 1}{set s 'x'}
        <invoke name="a" partnerLink="partner" operation="swap">
          <toParts><toPart part="other" fromVariable="s"/><toPart part="value" fromVariable="n"/></toParts>
          <fromParts><fromPart part="other" toVariable="s"/></fromParts>
        </invoke>"#,
        "answer a 2 y",
        expect![[r#"
            set n completed
            set s completed
            a started
            -> swap(1, x)
            > answer a 2 y
            a completed
            P completed
            = completed in.value=7 n=1 s=y
        "#]],
    );
}

#[test]
fn a_one_way_call_sends_an_element_variable_and_waits_until_it_is_taken() {
    check(
        r#"{box 1}<invoke name="a" partnerLink="partner" operation="ship" inputVariable="box"/>"#,
        "answer a",
        expect![[r#"
            fill completed
            a started
            -> ship(<box>1</box>)
            > answer a
            a completed
            P completed
            = completed in.value=7 box=<box>1</box>
        "#]],
    );
}

#[test]
fn a_message_with_an_unset_part_is_not_sent() {
    check(
        r#"{set pair.value 1}
        <invoke partnerLink="partner" operation="swap" inputVariable="pair" outputVariable="pair"/>"#,
        "",
        expect![[r#"
            set pair.value completed
            invoke:2 faulted: uninitializedVariable: p.bpel:2: $pair.other is read before it has a value
            P faulted: uninitializedVariable
            = faulted in.value=7 pair.value=1
        "#]],
    );
}

#[test]
fn an_inline_handler_gets_the_partners_fault() {
    check(
        r#"<invoke name="a" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out">
          <catch faultName="t:refused" faultVariable="v" faultMessageType="t:Number">{set n $v.value}</catch>
        </invoke>{do next}"#,
        "refuse invoke:1 3",
        expect![[r#"
            invoke:1 started
            -> call(7)
            > refuse invoke:1 3
            invoke:1 faulted: refused: p.bpel:1: the partner answered: no
            a caught: refused
            set n completed
            next completed
            P completed
            = completed in.value=7 n=3
        "#]],
    );
}

#[test]
fn a_failure_is_raised_if_a_handler_would_catch_it() {
    check(
        r#"<scope name="outer">
          <faultHandlers><catch faultName="staffel:invokeFailure">{do handler}</catch></faultHandlers>
          <scope>{call a}</scope>
        </scope>"#,
        "fail a",
        expect![[r#"
            a started
            -> call(7)
            > fail a
            a faulted: invokeFailure: p.bpel:3: no connection
            outer caught: invokeFailure
            handler completed
            P completed
            = completed in.value=7
        "#]],
    );
}

#[test]
fn an_unhandled_failure_leaves_the_call_to_be_replayed() {
    check(
        r#"<scope><faultHandlers><catch faultName="t:refused"><empty/></catch></faultHandlers>
          <flow>{call a}{call b}</flow>
        </scope>"#,
        "fail a; answer b 1; answer a 2",
        expect![[r#"
            a started
            b started
            -> call(7)
            -> call(7)
            > fail a (unhandled)
            > answer b 1
            b completed
            > answer a 2
            a completed
            P completed
            = completed in.value=7 out.value=2
        "#]],
    );
}

#[test]
fn a_handler_does_not_catch_its_own_failure() {
    check(
        r#"<scope name="scope"><faultHandlers><catchAll>{call a}</catchAll></faultHandlers>{throw t:f}</scope>"#,
        "fail a",
        expect![[r#"
            throw faulted: f: p.bpel:1: thrown by the process
            scope caught: f
            a started
            -> call(7)
            > fail a (unhandled)
            a waits for: call
            = running in.value=7
        "#]],
    );
}

#[test]
fn a_failure_that_termination_would_swallow_is_unhandled() {
    check(
        r#"<scope name="outer">{catchAll}<scope name="middle"><flow>
          <scope name="inner"><faultHandlers><catchAll>{call a}</catchAll></faultHandlers>{throw t:first}</scope>
          {call b}
        </flow></scope></scope>"#,
        "refuse b 1; fail a; answer a 2",
        expect![[r#"
            throw faulted: first: p.bpel:2: thrown by the process
            inner caught: first
            a started
            b started
            -> call(7)
            -> call(7)
            > refuse b 1
            b faulted: refused: p.bpel:3: the partner answered: no
            > fail a (unhandled)
            > answer a 2
            a completed
            outer caught: refused
            handler completed
            P completed
            = completed in.value=7 out.value=2
        "#]],
    );
}

#[test]
fn a_repeated_answer_is_not_taken_for_the_next_round() {
    check(
        "<repeatUntil>{call a}<condition>$out.value = 2</condition></repeatUntil>",
        "answer a 1; answer a#2 2; fail a#2",
        expect![[r#"
            a started
            -> call(7)
            > answer a 1
            a completed
            a started
            -> call(7)
            > answer a#2 2 (stale)
            > fail a#2 (stale)
            a waits for: call
            = running in.value=7 out.value=1
        "#]],
    );
}

#[test]
fn ode_s_fault_on_failure_is_inherited_and_needs_no_handler() {
    check(
        r#"<flow xmlns:r="http://ode.apache.org/activityRecovery">
          <r:failureHandling><r:faultOnFailure>true</r:faultOnFailure></r:failureHandling>
          <invoke name="a" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out">
            <r:failureHandling><r:retryFor>2</r:retryFor></r:failureHandling></invoke>
          <invoke name="b" partnerLink="partner" operation="call" inputVariable="in" outputVariable="out"/>
        </flow>"#,
        "fail a; fail b",
        expect![[r#"
            a started
            b started
            -> call(7)
            -> call(7)
            > fail a (unhandled)
            > fail b
            b faulted: activityFailure: p.bpel:5: no connection
            a terminated
            P faulted: activityFailure
            = faulted in.value=7
        "#]],
    );
}

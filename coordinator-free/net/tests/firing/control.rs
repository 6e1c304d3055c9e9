//! `if`, loops, `wait`, `pick` and `exit`.

use expect_test::expect;

use crate::script::check;

#[test]
fn if_takes_the_first_branch_that_holds() {
    check(
        "<if><condition>$in.value = 1</condition>{do first}
          <elseif><condition>$in.value = 7</condition>{do second}</elseif>
          <elseif><condition>$n</condition>{do third}</elseif></if>
        <if><condition>false()</condition>{do never}<else>{do otherwise}</else></if>
        <if><condition>false()</condition>{do never}</if>
        <if><condition>$n</condition>{do never}</if>",
        "",
        expect![[r#"
            second completed
            otherwise completed
            if:6 faulted: uninitializedVariable: p.bpel:6: $n is read before it has a value
            P faulted: uninitializedVariable
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn while_tests_before_and_repeat_until_after() {
    check(
        "{set n 0}
        <while><condition>false()</condition>{do never}</while>
        <repeatUntil>{do once}<condition>true()</condition></repeatUntil>
        <while><condition>2 > $n</condition>{set n $n + 1}</while>
        <repeatUntil>{set n $n + 10}<condition>$n > 20</condition></repeatUntil>",
        "",
        expect![[r#"
            set n completed
            once completed
            set n completed
            set n completed
            set n completed
            set n completed
            P completed
            = completed in.value=7 n=22
        "#]],
    );
}

#[test]
fn each_round_has_fresh_variables() {
    check(
        r#"{set n 0}
        <while><condition>true()</condition>
          <scope><variables><variable name="x" type="xsd:int"/></variables>
            <if><condition>$n = 0</condition><sequence>{set x 1}{set n $x}</sequence><else>{set n $x}</else></if>
          </scope>
        </while>"#,
        "",
        expect![[r#"
            set n completed
            set x completed
            set n completed
            set n faulted: uninitializedVariable: p.bpel:4: $x is read before it has a value
            P faulted: uninitializedVariable
            = faulted in.value=7 n=1
        "#]],
    );
}

#[test]
fn a_busy_loop_lets_its_sibling_run() {
    check(
        "{set b true()}
        <flow>
          <while><condition>$b</condition>{do spin}</while>
          {set b false()}
        </flow>",
        "",
        expect![[r#"
            set b completed
            set b completed
            spin completed
            P completed
            = completed in.value=7 b=false
        "#]],
    );
}

#[test]
fn wait_sets_a_timer_unless_its_time_is_past() {
    check(
        "{wait PT5S}{wait -PT5S}
        <wait><until>'1969-01-01'</until></wait>
        <wait><until>'1970-01-01T00:01:00Z'</until></wait>",
        "ring; ring",
        expect![[r#"
            wait started
            -> timer at 5s
            > ring
            wait completed
            wait completed
            wait:2 completed
            wait:3 started
            -> timer at 60s
            > ring
            wait:3 completed
            P completed
            = completed in.value=7
        "#]],
    );
}

#[test]
fn a_timer_needs_a_time() {
    check(
        "{wait soon}",
        "",
        expect![[r#"
            wait faulted: invalidExpressionValue: p.bpel:1: `'soon'` gives "soon", which is no xsd:duration, such as PT5M
            P faulted: invalidExpressionValue
            = faulted in.value=7
        "#]],
    );
    check(
        "<wait><until>'PT5S'</until></wait>",
        "",
        expect![[r#"
            wait:1 faulted: invalidExpressionValue: p.bpel:1: `'PT5S'` gives "PT5S", which is no xsd:dateTime or xsd:date
            P faulted: invalidExpressionValue
            = faulted in.value=7
        "#]],
    );
}

const PICK: &str = r#"<pick name="pick">
    <onMessage partnerLink="client" operation="tell" variable="out">{do told}</onMessage>
    <onMessage partnerLink="client" operation="pair" variable="pair">{do paired}</onMessage>
    <onAlarm><for>'PT9S'</for>{do late}</onAlarm>
    <onAlarm><for>'PT3S'</for>{do early}</onAlarm>
</pick>{call next}"#;

#[test]
fn a_message_ends_the_pick_for_all_its_arms() {
    check(
        PICK,
        "pair 1 x; tell 2; answer next 3",
        expect![[r#"
            pick started
            -> timer at 3s
            > pair 1 x
            pick completed
            paired completed
            next started
            -> call(7)
            > tell 2 (no taker)
            > answer next 3
            next completed
            P completed
            = completed in.value=7 out.value=3 pair.value=1 pair.other=x
        "#]],
    );
}

#[test]
fn the_earliest_alarm_ends_the_pick() {
    check(
        PICK,
        "ring; tell 2; answer next 3",
        expect![[r#"
            pick started
            -> timer at 3s
            > ring
            pick completed
            early completed
            next started
            -> call(7)
            > tell 2 (no taker)
            > answer next 3
            next completed
            P completed
            = completed in.value=7 out.value=3
        "#]],
    );
}

#[test]
fn a_pick_starts_an_instance_by_any_of_its_messages() {
    check(
        r#"<pick name="pick" createInstance="yes">
          <onMessage partnerLink="client" operation="start" variable="in">{do started}</onMessage>
          <onMessage partnerLink="client" operation="ask" variable="in">{reply}</onMessage>
        </pick>"#,
        "ask 4",
        expect![[r#"
            > ask 4
            P started
            pick completed
            reply completed
            P completed
            -> caller 4 gets 4
            = completed in.value=4
        "#]],
    );
}

#[test]
fn exit_runs_no_handler_and_answers_the_callers() {
    check(
        "{receive ask}
        <scope>{catchAll}<flow>{call a}{wait PT1S}<sequence>{call b}<exit/></sequence></flow></scope>",
        "ask 1; answer b 2; answer a 3",
        expect![[r#"
            ask started
            > ask 1
            ask completed
            a started
            wait started
            b started
            -> call(1)
            -> timer at 1s
            -> call(1)
            > answer b 2
            b completed
            exit:2 completed
            P terminated: the process reached an exit activity
            -> caller 1 gets fault processTerminated
            > answer a 3 (stale)
            = terminated in.value=1 out.value=2
        "#]],
    );
}

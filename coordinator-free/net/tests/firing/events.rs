//! Event handlers.

use expect_test::expect;

use crate::script::check;

#[test]
fn each_message_has_a_run_of_its_own_and_runs_outlast_the_body() {
    check(
        r#"<scope><eventHandlers><onEvent partnerLink="client" operation="ask" variable="v" messageType="t:Number">
          <scope>{local twice 2 * $v.value}<sequence>{call work}{set v.value $twice}
            <reply name="reply" partnerLink="client" operation="ask" variable="v"/></sequence></scope>
        </onEvent></eventHandlers>{call body}</scope>{do next}"#,
        "ask 1; ask 2; answer work#2 0; answer body 0; ask 3; answer work 0",
        expect![[r#"
            onEvent:1 started
            body started
            -> call(7)
            > ask 1
            onEvent:1 fired
            work started
            -> call(7)
            > ask 2
            onEvent:1 fired
            work started
            -> call(7)
            > answer work#2 0
            work completed
            set v.value completed
            reply completed
            -> caller 2 gets 4
            > answer body 0
            body completed
            onEvent:1 disabled
            > ask 3 (no taker)
            > answer work 0
            work completed
            set v.value completed
            reply completed
            next completed
            P completed
            -> caller 1 gets 2
            = completed in.value=7 out.value=0
        "#]],
    );
}

#[test]
fn a_run_has_its_own_correlation_sets() {
    check(
        r#"<scope><eventHandlers><onEvent partnerLink="client" operation="tell" variable="v" messageType="t:Number">
          {correlate own=yes}
          <scope><correlationSets><correlationSet name="own" properties="t:id"/></correlationSets>
            <sequence>{receive ask own=no}{reply}</sequence></scope>
        </onEvent></eventHandlers>{call body}</scope>"#,
        "tell 1; tell 2; ask 3; ask 2",
        expect![[r#"
            onEvent:1 started
            body started
            -> call(7)
            > tell 1
            onEvent:1 fired
            ask started
            > tell 2
            onEvent:1 fired
            ask started
            > ask 3 (no taker)
            > ask 2
            ask completed
            reply completed
            -> caller 2 gets 2
            onEvent:1 waits for: message
            body waits for: call
            ask waits for: message
            = running in.value=2 v.value=1
        "#]],
    );
}

#[test]
fn handlers_are_enabled_after_the_start_and_see_its_message() {
    check(
        r#"<eventHandlers><onEvent partnerLink="client" operation="tell" variable="v" messageType="t:Number">
          {correlate key=no}<scope>{set n $v.value}</scope></onEvent>
          <onAlarm><for>concat('PT', $in.value, 'S')</for><scope>{do late}</scope></onAlarm>
        </eventHandlers><sequence>{start start key=yes}{call body}</sequence>"#,
        "start 5; tell 6; tell 5; ring; answer body 0",
        expect![[r#"
            > start 5
            P started
            start completed
            onEvent:1 started
            onAlarm:3 started
            body started
            -> timer at 5s
            -> call(5)
            > tell 6 (no taker)
            > tell 5
            onEvent:1 fired
            set n completed
            > ring
            onAlarm:3 fired
            late completed
            > answer body 0
            body completed
            onEvent:1 disabled
            P completed
            = completed in.value=5 out.value=0 n=5
        "#]],
    );
}

#[test]
fn a_handler_takes_no_message_until_its_set_is_initiated() {
    check(
        r#"<scope><eventHandlers><onEvent partnerLink="client" operation="tell" variable="v" messageType="t:Number">
          {correlate key=no}<scope>{set n $v.value}</scope>
        </onEvent></eventHandlers><sequence>{receive ask key=yes}{reply}{call body}</sequence></scope>"#,
        "tell 4; ask 4; tell 4",
        expect![[r#"
            onEvent:1 started
            ask started
            > tell 4 (no taker)
            > ask 4
            ask completed
            reply completed
            body started
            -> caller 4 gets 4
            -> call(4)
            > tell 4
            onEvent:1 fired
            set n completed
            onEvent:1 waits for: message
            body waits for: call
            = running in.value=4 n=4
        "#]],
    );
}

#[test]
fn a_fault_in_taking_a_message_goes_to_the_run_first() {
    check(
        r#"<scope><eventHandlers><onEvent partnerLink="client" operation="tell" variable="v" messageType="t:Number">
          {correlate key=yes}
          <scope name="run">{local mine 3}<faultHandlers><catchAll>{set n $mine}</catchAll></faultHandlers>{do body}</scope>
        </onEvent></eventHandlers>{call body}</scope>"#,
        "tell 1; tell 1",
        expect![[r#"
            onEvent:1 started
            body started
            -> call(7)
            > tell 1
            onEvent:1 fired
            body completed
            > tell 1
            onEvent:1 fired
            run faulted: correlationViolation: p.bpel:1: correlation set key is already initiated
            run caught: correlationViolation
            set n completed
            onEvent:1 waits for: message
            body waits for: call
            = running in.value=7 n=3
        "#]],
    );
}

#[test]
fn a_handler_conflicts_with_a_receive() {
    check(
        r#"<scope name="outer">{catchAll}<eventHandlers><onEvent partnerLink="client" operation="ask" variable="v" messageType="t:Number">
          <scope name="run">{do never}</scope>
        </onEvent></eventHandlers>{receive ask}</scope>"#,
        "ask 1",
        expect![[r#"
            onEvent:1 started
            ask started
            > ask 1
            onEvent:1 fired
            run faulted: conflictingReceive: p.bpel:1: ask on line 3 waits for this message too
            onEvent:1 terminated
            ask terminated
            outer caught: conflictingReceive
            handler completed
            P completed
            -> caller 1 gets fault conflictingReceive
            = completed in.value=7
        "#]],
    );
}

#[test]
fn runs_that_share_an_exchange_conflict_and_its_scope_misses_the_reply() {
    check(
        r#"<scope name="outer"><messageExchanges><messageExchange name="shared"/></messageExchanges>
          <eventHandlers><onEvent partnerLink="client" operation="ask" variable="v" messageType="t:Number"
            messageExchange="shared"><scope name="run">{catchAll}{call work}</scope></onEvent></eventHandlers>
          {call body}
        </scope>"#,
        "ask 1; ask 2; answer work 0; answer body 0",
        expect![[r#"
            onEvent:2 started
            body started
            -> call(7)
            > ask 1
            onEvent:2 fired
            work started
            -> call(7)
            > ask 2
            onEvent:2 fired
            run faulted: conflictingRequest: p.bpel:2: an earlier request of this exchange has no reply yet
            run caught: conflictingRequest
            handler completed
            -> caller 2 gets fault conflictingRequest
            > answer work 0
            work completed
            > answer body 0
            body completed
            onEvent:2 disabled
            outer faulted: missingReply: p.bpel:1: the scope ends, but the request ask has no reply yet
            P faulted: missingReply
            -> caller 1 gets fault missingReply
            = faulted in.value=7 out.value=0
        "#]],
    );
}

#[test]
fn a_fault_in_a_run_terminates_the_body_and_the_other_runs_and_compensates() {
    check(
        r#"<scope name="outer"><eventHandlers><onEvent partnerLink="client" operation="tell" variable="v" messageType="t:Number">
          <scope name="run"><compensationHandler>{set n $v.value}</compensationHandler>
            <terminationHandler>{set s $v.value}</terminationHandler>{call work}</scope>
        </onEvent></eventHandlers>{call body}</scope>"#,
        "tell 1; tell 2; tell 3; answer work 0; refuse work 0; tell 4",
        expect![[r#"
            onEvent:1 started
            body started
            -> call(7)
            > tell 1
            onEvent:1 fired
            work started
            -> call(7)
            > tell 2
            onEvent:1 fired
            work started
            -> call(7)
            > tell 3
            onEvent:1 fired
            work started
            -> call(7)
            > answer work 0
            work completed
            > refuse work 0
            work faulted: refused: p.bpel:3: the partner answered: no
            onEvent:1 terminated
            body terminated
            work terminated
            run terminating
            set s completed
            run compensating
            set n completed
            run compensated
            P faulted: refused
            > tell 4 (no taker)
            = faulted in.value=7 out.value=0 n=1 s=3
        "#]],
    );
}

#[test]
fn an_alarm_repeats_at_its_first_interval_and_catches_up_once() {
    check(
        r#"{set s 'PT10S'}<scope><eventHandlers>
          <onAlarm><for>'PT3S'</for><repeatEvery>$s</repeatEvery><scope>{set s 'PT1S'}</scope></onAlarm>
        </eventHandlers>{call body}</scope>{call next}"#,
        "idle 4; ring; idle 60; ring; ring; answer body 0",
        expect![[r#"
            set s completed
            onAlarm:2 started
            body started
            -> timer at 3s
            -> call(7)
            > idle 4
            > ring
            onAlarm:2 fired
            set s completed
            -> timer at 13s
            > idle 60
            > ring
            onAlarm:2 fired
            set s completed
            -> timer at 74s
            > ring
            onAlarm:2 fired
            set s completed
            -> timer at 84s
            > answer body 0
            body completed
            onAlarm:2 disabled
            next started
            -> call(7)
            next waits for: call
            = running in.value=7 out.value=0 s=PT1S
        "#]],
    );
}

#[test]
fn a_deadline_in_the_past_fires_at_once_and_only_once() {
    check(
        r#"<scope><eventHandlers>
          <onAlarm><until>'1969-01-01'</until><scope>{do past}</scope></onAlarm>
          <onAlarm><repeatEvery>'PT5S'</repeatEvery><scope>{call beat}</scope></onAlarm>
        </eventHandlers>{call body}</scope>"#,
        "ring; ring; ring; refuse body 0",
        expect![[r#"
            onAlarm:2 started
            onAlarm:3 started
            body started
            -> timer at 0s
            -> timer at 5s
            -> call(7)
            > ring
            onAlarm:2 fired
            past completed
            > ring
            onAlarm:3 fired
            beat started
            -> timer at 10s
            -> call(7)
            > ring
            onAlarm:3 fired
            beat started
            -> timer at 15s
            -> call(7)
            > refuse body 0
            body faulted: refused: p.bpel:4: the partner answered: no
            onAlarm:3 terminated
            beat terminated
            beat terminated
            P faulted: refused
            = faulted in.value=7
        "#]],
    );
}

#[test]
fn an_interval_must_be_positive() {
    check(
        r#"<scope>{catchAll}<eventHandlers><onAlarm><repeatEvery>'PT0S'</repeatEvery><scope><empty/></scope></onAlarm>
        </eventHandlers>{do never}</scope><scope>{catchAll}<eventHandlers><onAlarm><repeatEvery>'-PT1S'</repeatEvery><scope><empty/></scope></onAlarm>
        </eventHandlers>{do never}</scope><scope>{catchAll}<eventHandlers><onAlarm><repeatEvery>'often'</repeatEvery><scope><empty/></scope></onAlarm>
        </eventHandlers>{do never}</scope>"#,
        "",
        expect![[r#"
            onAlarm:1 faulted: invalidExpressionValue: p.bpel:1: `'PT0S'` gives "PT0S", which is no positive xsd:duration, such as PT5M
            scope:1 caught: invalidExpressionValue
            handler completed
            onAlarm:2 faulted: invalidExpressionValue: p.bpel:2: `'-PT1S'` gives "-PT1S", which is no positive xsd:duration, such as PT5M
            scope:2 caught: invalidExpressionValue
            handler completed
            onAlarm:3 faulted: invalidExpressionValue: p.bpel:3: `'often'` gives "often", which is no positive xsd:duration, such as PT5M
            scope:3 caught: invalidExpressionValue
            handler completed
            P completed
            = completed in.value=7
        "#]],
    );
}

#[test]
fn a_run_has_its_own_partner_links() {
    check(
        r#"<scope><eventHandlers><onEvent partnerLink="own" operation="ask" variable="v" messageType="t:Number">
          <scope><partnerLinks><partnerLink name="own" partnerLinkType="t:Serving" myRole="server"/></partnerLinks>
            <sequence>{call work}<reply name="reply" partnerLink="own" operation="ask" variable="v"/></sequence></scope>
        </onEvent></eventHandlers>{call body}</scope>"#,
        "ask 1; ask 2; answer work#2 0; answer work 0",
        expect![[r#"
            onEvent:1 started
            body started
            -> call(7)
            > ask 1
            onEvent:1 fired
            work started
            -> call(7)
            > ask 2
            onEvent:1 fired
            work started
            -> call(7)
            > answer work#2 0
            work completed
            reply completed
            -> caller 2 gets 2
            > answer work 0
            work completed
            reply completed
            -> caller 1 gets 1
            onEvent:1 waits for: message
            body waits for: call
            = running in.value=7 out.value=0
        "#]],
    );
}

//! `reply`, message exchanges, and requests that get no reply.

use expect_test::expect;

use crate::script::check;

#[test]
fn a_request_is_answered_once() {
    check(
        "<sequence>{start ask}{set in.value 2}{reply}{reply}</sequence>",
        "ask 1",
        expect![[r#"
            > ask 1
            P started
            ask completed
            set in.value completed
            reply completed
            reply faulted: missingRequest: p.bpel:1: no request ask is waiting for a reply
            P faulted: missingRequest
            -> caller 1 gets 2
            = faulted in.value=2
        "#]],
    );
}

#[test]
fn a_reply_can_be_a_declared_fault() {
    check(
        r#"{receive ask}<reply partnerLink="client" operation="ask" variable="in" faultName="t:refused"/>"#,
        "ask 1",
        expect![[r#"
            ask started
            > ask 1
            ask completed
            reply:1 completed
            P completed
            -> caller 1 gets fault refused(1)
            = completed in.value=1
        "#]],
    );
}

#[test]
fn a_reply_that_faults_leaves_the_request_open() {
    check(
        r#"{receive ask}
        <scope>{catchAll}<reply partnerLink="client" operation="ask" variable="out"/></scope>{reply}"#,
        "ask 1",
        expect![[r#"
            ask started
            > ask 1
            ask completed
            reply:2 faulted: uninitializedVariable: p.bpel:2: $out.value is read before it has a value
            scope:2 caught: uninitializedVariable
            handler completed
            reply completed
            P completed
            -> caller 1 gets 1
            = completed in.value=1
        "#]],
    );
}

#[test]
fn a_second_open_request_conflicts() {
    check(
        "{receive ask}<scope>{catchAll}{receive ask}</scope>{reply}",
        "ask 1; ask 2",
        expect![[r#"
            ask started
            > ask 1
            ask completed
            ask started
            > ask 2
            ask faulted: conflictingRequest: p.bpel:1: an earlier request of this exchange has no reply yet
            scope:1 caught: conflictingRequest
            handler completed
            reply completed
            P completed
            -> caller 2 gets fault conflictingRequest
            -> caller 1 gets 1
            = completed in.value=1
        "#]],
    );
}

#[test]
fn exchanges_pair_replies_with_their_requests() {
    check(
        r#"<scope><messageExchanges><messageExchange name="x"/></messageExchanges><sequence>
          {receive ask}
          <receive name="inner" partnerLink="client" operation="ask" variable="out" messageExchange="x"/>
          {reply}
          <reply partnerLink="client" operation="ask" variable="out" messageExchange="x"/>
        </sequence></scope>"#,
        "ask 1; ask 2",
        expect![[r#"
            ask started
            > ask 1
            ask completed
            inner started
            > ask 2
            inner completed
            reply completed
            reply:5 completed
            P completed
            -> caller 1 gets 1
            -> caller 2 gets 2
            = completed in.value=1 out.value=2
        "#]],
    );
}

#[test]
fn parallel_branches_take_turns_and_have_their_own_exchanges() {
    check(
        r#"<forEach name="each" counterName="i" parallel="yes">{count 1 2}<scope>
          <sequence>{receive ask}{call a}{set in.value $i * 10}{reply}</sequence>
        </scope></forEach>"#,
        "ask 1; ask 2; answer a#2 0; answer a 0",
        expect![[r#"
            ask started
            ask started
            > ask 1
            ask completed
            a started
            -> call(1)
            > ask 2
            ask completed
            a started
            -> call(2)
            > answer a#2 0
            a completed
            set in.value completed
            reply completed
            -> caller 2 gets 20
            > answer a 0
            a completed
            set in.value completed
            reply completed
            P completed
            -> caller 1 gets 10
            = completed in.value=10 out.value=0
        "#]],
    );
}

#[test]
fn a_process_cannot_complete_with_an_open_request() {
    check(
        "{receive ask}",
        "ask 1",
        expect![[r#"
            ask started
            > ask 1
            ask completed
            P faulted: missingReply: p.bpel:1: the scope ends, but the request ask has no reply yet
            P faulted: missingReply
            -> caller 1 gets fault missingReply
            = faulted in.value=1
        "#]],
    );
}

#[test]
fn a_scope_can_catch_its_own_missing_reply() {
    check(
        r#"<scope name="scope"><messageExchanges><messageExchange name="x"/></messageExchanges>
          <faultHandlers><catch faultName="bpel:missingReply">
            <reply partnerLink="client" operation="ask" variable="out" messageExchange="x"/>
          </catch></faultHandlers>
          <receive name="inner" partnerLink="client" operation="ask" variable="out" messageExchange="x"/>
        </scope>"#,
        "ask 1",
        expect![[r#"
            inner started
            > ask 1
            inner completed
            scope faulted: missingReply: p.bpel:1: the scope ends, but the request ask has no reply yet
            scope caught: missingReply
            reply:3 completed
            P completed
            -> caller 1 gets 1
            = completed in.value=7 out.value=1
        "#]],
    );
}

#[test]
fn a_handler_that_does_not_reply_faults_the_parent() {
    check(
        r#"<scope name="parent">{catchAll}<scope name="scope">
          <messageExchanges><messageExchange name="x"/></messageExchanges>{catchAll}
          <sequence><receive name="inner" partnerLink="client" operation="ask" variable="out" messageExchange="x"/>
          {throw t:f}</sequence>
        </scope></scope>"#,
        "ask 1",
        expect![[r#"
            inner started
            > ask 1
            inner completed
            throw faulted: f: p.bpel:4: thrown by the process
            scope caught: f
            handler completed
            scope faulted: missingReply: p.bpel:1: the scope ends, but the request ask has no reply yet
            parent caught: missingReply
            handler completed
            P completed
            -> caller 1 gets fault missingReply
            = completed in.value=7 out.value=1
        "#]],
    );
}

#[test]
fn a_fault_that_leaves_the_scope_of_an_exchange_answers_its_request_and_the_parent_misses_the_reply() {
    check(
        r#"<scope name="parent">{catchAll}<scope>
          <messageExchanges><messageExchange name="x"/></messageExchanges>
          <sequence><receive name="inner" partnerLink="client" operation="ask" variable="out" messageExchange="x"/>
          {throw t:f}</sequence>
        </scope></scope>"#,
        "ask 1",
        expect![[r#"
            inner started
            > ask 1
            inner completed
            throw faulted: f: p.bpel:4: thrown by the process
            parent caught: f
            handler completed
            parent faulted: missingReply: p.bpel:1: the scope ends, but the request ask has no reply yet
            P faulted: missingReply
            -> caller 1 gets fault f
            = faulted in.value=7 out.value=1
        "#]],
    );
}

#[test]
fn the_first_caller_is_answered_even_if_no_start_activity_is_reached() {
    check(
        r#"<scope><variables><variable name="x" type="xsd:int"><from>$n</from></variable></variables>
          {start ask}
        </scope>"#,
        "ask 1",
        expect![[r#"
            > ask 1
            P started
            scope:1 faulted: scopeInitializationFailure: uninitializedVariable: p.bpel:1: $n is read before it has a value
            P faulted: scopeInitializationFailure
            -> caller 1 gets fault scopeInitializationFailure
            = faulted
        "#]],
    );
}

#[test]
fn the_request_of_a_terminated_scope_is_missed_once_by_the_scope_around_it() {
    check(
        r#"<scope name="parent"><faultHandlers><catch faultName="bpel:missingReply">{do handler}</catch></faultHandlers>
          <forEach counterName="i" parallel="yes">{count 1 2}
            <completionCondition><branches>1</branches></completionCondition>
            <scope><sequence>{receive ask}{call a}{reply}</sequence></scope>
          </forEach>
        </scope>"#,
        "ask 1; ask 2; answer a#2 0",
        expect![[r#"
            ask started
            ask started
            > ask 1
            ask completed
            a started
            -> call(1)
            > ask 2
            ask completed
            a started
            -> call(2)
            > answer a#2 0
            a completed
            reply completed
            a terminated
            parent faulted: missingReply: p.bpel:1: the scope ends, but the request ask has no reply yet
            parent caught: missingReply
            handler completed
            P completed
            -> caller 2 gets 2
            -> caller 1 gets fault missingReply
            = completed in.value=2 out.value=0
        "#]],
    );
}
